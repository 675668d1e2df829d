"""A program as somebody wrote it for 1.0, on public names alone. Each function returns what it saw."""

import json
import warnings
from contextlib import redirect_stdout
from dataclasses import astuple
from io import BytesIO, TextIOWrapper

import fairgen
from fairgen.cli import main
from fairgen.puzzles.minesweeper import Game, Minesweeper, review
from fairgen.puzzles.nonogram import Nonogram, picture
from tests.releases.v1_0.plugin import Trays
from tests.releases.v1_0.sudoku import Sudoku

MINES, PATTERN = Minesweeper(11, 7, 14, (0, 10)), Nonogram(9, 6)
KITE = b"#.......\n.#......\n..####..\n..####..\n..####..\n"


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


def records():
    return [result.record() for result in results()]


def reasoning():
    puzzles = [fairgen.generate(sampler, seed=2).puzzle for sampler in (MINES, PATTERN, Trays())]
    calls = fairgen.check, fairgen.hint, fairgen.explain
    return [call(puzzle).record() for puzzle in puzzles for call in calls]


def files():
    formats = {MINES: "json id tatham mine", PATTERN: "json id grid non nin mk tatham url"}
    return [
        fairgen.write(fairgen.generate(sampler, seed=3).puzzle, format).decode()
        for sampler, names in formats.items()
        for format in names.split()
    ]


def game():
    played = Game(Minesweeper(12, 7, 15), seed=4, level="local")
    played.open((6, 2))
    while hint := played.hint():
        for cell, is_mine in hint.cells.items():
            played.play("flag" if is_mine else "open", cell)
    verdict = review(played.puzzle, played.moves)
    return [played.moves, played.view.numbers.tolist(), verdict.state, verdict.guesses, verdict.safe]


def pictures():
    return [picture(KITE, keep=keep).record() for keep in (False, True)]


def measures():
    found = [fairgen.calibrate(sampler, samples=300, jobs=1) for sampler in (MINES, PATTERN, Trays())]
    found += fairgen.ladder(Trays, samples=200, rungs=2, jobs=1, pieces=5)
    return [[astuple(each.sampler), each.accepted, each.attempts_needed] for each in found]


def commands():
    trays = "tests.releases.v1_0.plugin:Trays"
    lines = [
        f"generate {trays} --pieces 5 --values 4 --ramp 0.8 --exact --seed 5 --count 2",
        f"generate {trays} --no-exact --band last=5: --daily 2027-01-01",
        "generate minesweeper --preset hard --width 12 --start 0,0 --method walk --seed 5",
        "check 5x4:0,0,u08050 4x3:1/1.1/1/1.1/2.1//3",
    ]
    with redirect_stdout(TextIOWrapper(printed := BytesIO())) as stdout:
        codes = [main([*line.split(), "--format", "json"]) for line in lines]
        stdout.flush()
        return [codes, [json.loads(line) for line in printed.getvalue().splitlines()]]


def objects():
    """What a program may well keep in a pickle."""
    result = fairgen.generate(MINES, seed=6, bands={"3bv": (10, None)})
    under_way = Game(Minesweeper(12, 7, 15), seed=6)
    under_way.open((6, 2))
    (clues,) = fairgen.parse("4x3:1/1.1/1/1.1/2.1//3")
    try:
        fairgen.generate(Minesweeper(8, 7, 26), seed=6, attempts=3, strict=True)
    except fairgen.FallbackError as error:
        fallback = error
    return {
        "result": result,
        "plugin's result": fairgen.generate(Trays(exact=True), seed=6),
        "report": fairgen.check(result.puzzle),
        "hint": fairgen.hint(result.puzzle),
        "explanation": fairgen.explain(result.puzzle),
        "calibration": fairgen.calibrate(PATTERN, samples=50, jobs=1),
        "picture": picture(KITE),
        "clues": clues,
        "game": under_way,
        "new game": Game(Minesweeper(12, 7, 15), seed=6, level="local"),
        "fallback": fallback,
        "values": [
            fairgen.Pack(3, 1, 0),
            fairgen.Dial("mines", range(5)),
            fairgen.Scene([[fairgen.Square("1")]]),
            review(under_way.puzzle, under_way.moves),
            fairgen.InputError,
            fairgen.Rng,
            fairgen.Source("name", b"data"),
            fairgen.generate,
            fairgen.write,
            fairgen.ladder,
        ],
    }


PARTS = records, reasoning, files, game, pictures, measures, commands
