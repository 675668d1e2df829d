"""Writes the files in `stored`. It is only ever run with the `src` of release 1.1 on the path."""

import json
from pathlib import Path

import fairgen
from tests.releases.surface import surface
from tests.releases.v1_0.store import STORED as EARLIER
from tests.releases.v1_1 import program

STORED = Path(__file__).with_name("stored")


def store():
    STORED.mkdir()
    for part in program.PARTS:
        (STORED / f"{part.__name__}.json").write_text(f"{json.dumps(part())}\n")
    (STORED / "saves.json").write_text(f"{json.dumps([game.save() for game in program.games()])}\n")
    earlier = (EARLIER / "surface.txt").read_text().splitlines()
    (STORED / "surface.txt").write_text("".join(f"{line}\n" for line in surface() if line not in earlier))
    for name, (sampler, settings) in program.PACKS.items():
        fairgen.write_pack(STORED / name, sampler, 4, **settings)


if __name__ == "__main__":
    store()
