"""Writes the files in `stored`. It is only ever run with the `src` of commit cfb87d0 on the path."""

import json
import os
import pickle
from pathlib import Path

import fairgen
from tests.releases.surface import surface
from tests.releases.v1_0 import program
from tests.releases.v1_0.plugin import Trays

STORED = Path(__file__).with_name("stored")
SECRET = "a secret of 1.0"
PACKS = {
    "minesweeper.jsonl": (program.MINES, {"seed": "pack", "bands": {"3bv": (15, None)}}),
    "fallbacks.jsonl": (program.Minesweeper(9, 8, 15), {"seed": "pack", "attempts": 1}),
    "trays.jsonl": (Trays(exact=True), {"seed": "pack"}),
    "dailies.jsonl": (program.PATTERN, {"daily": "2026-12-30"}),
}


def store():
    STORED.mkdir()
    for part in program.PARTS:
        (STORED / f"{part.__name__}.json").write_text(f"{json.dumps(part())}\n")
    (STORED / "surface.txt").write_text("".join(f"{line}\n" for line in surface()))
    (STORED / "objects.pickle").write_bytes(pickle.dumps(program.objects()))
    os.environ["FAIRGEN_SECRET"] = SECRET
    for name, (sampler, settings) in PACKS.items():
        fairgen.write_pack(STORED / name, sampler, 4, **settings)


if __name__ == "__main__":
    store()
