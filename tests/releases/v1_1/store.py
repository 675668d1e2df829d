"""Writes the files in `stored`. It is only ever run with the `src` of release 1.1 on the path."""

import json
from pathlib import Path

import fairgen
from tests.releases.v1_1 import program

STORED = Path(__file__).with_name("stored")


def store():
    STORED.mkdir()
    for part in program.PARTS:
        (STORED / f"{part.__name__}.json").write_text(f"{json.dumps(part())}\n")
    (STORED / "saves.json").write_text(f"{json.dumps([game.save() for game in program.games()])}\n")
    for name, (sampler, settings) in program.PACKS.items():
        fairgen.write_pack(STORED / name, sampler, 4, **settings)


if __name__ == "__main__":
    store()
