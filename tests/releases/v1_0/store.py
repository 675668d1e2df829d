"""What release 1.0, commit cfb87d0, was asked for when it wrote the files in `stored`."""

import warnings
from pathlib import Path

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from tests.releases.v1_0.plugin import Trays
from tests.releases.v1_0.sudoku import Sudoku

MINES, PATTERN = Minesweeper(11, 7, 14, (0, 10)), Nonogram(9, 6)
KITE = b"#.......\n.#......\n..####..\n..####..\n..####..\n"
FILES = {MINES: "json id tatham mine", PATTERN: "json id grid non nin mk tatham url"}
STORED = Path(__file__).with_name("stored")
SECRET = "a secret of 1.0"
PACKS = {
    "minesweeper.jsonl": (MINES, {"seed": "pack", "bands": {"3bv": (15, None)}}),
    "fallbacks.jsonl": (Minesweeper(9, 8, 15), {"seed": "pack", "attempts": 1}),
    "trays.jsonl": (Trays(exact=True), {"seed": "pack"}),
    "dailies.jsonl": (PATTERN, {"daily": "2026-12-30"}),
}


class Mirrored(Nonogram):
    """It replaces `draw`, and so loses the budget that it would inherit."""

    def draw(self, rng):
        return fairgen.Board(super().draw(rng).solution[:, ::-1])


def results():
    requests = [
        (MINES, {}),
        (MINES, {"min_level": "advanced", "bands": {"3bv": (20, None)}}),
        (MINES, {"method": "walk", "mix": 30, "index": 4}),
        (Minesweeper(8, 7, 26), {"attempts": 3}),
        (Minesweeper(16, 12, 90), {"method": "walk", "attempts": 40}),
        (PATTERN, {"level": "overlap"}),
        (Nonogram(20, 18, 0.3, "noise"), {"attempts": 100}),
        (PATTERN, {"bands": {"sweeps": (90, None)}, "attempts": 50}),
        (Mirrored(7, 5), {}),
        (Sudoku(36), {}),
        (Trays(), {}),
        (Trays(pieces=7, values=4, ramp=0.6, exact=True), {"min_level": "hard"}),
        (Trays.preset("small"), {"bands": {"last": (4, None)}}),
        (Trays(ramp=0.5), {"method": "walk"}),
        (Trays(ramp=0.1), {"attempts": 5}),
    ]
    with warnings.catch_warnings(action="ignore", category=fairgen.FallbackWarning):
        return [fairgen.generate(sampler, seed="1.0", **settings) for sampler, settings in requests]
