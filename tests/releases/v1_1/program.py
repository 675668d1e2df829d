"""A program as somebody wrote it for 1.1, on public names alone. Each function returns what it saw."""

import fairgen
from fairgen.puzzles.minesweeper import Game, Minesweeper, review
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram, picture
from tests.releases.v1_1.plugin import Shelf

MINES, COLOUR = Minesweeper(11, 7, 14, (0, 10)), ColourNonogram(9, 6, 3)
KITE = b"#.......\n.#......\n..####..\n..####..\n..####..\n"
PACKS = {
    "campaign.jsonl": (MINES, {"seed": "pack", "ramp": {"subset": (1, 4)}}),
    "steered.jsonl": (Nonogram(9, 6), {"seed": "pack", "method": "steer", "bands": {"sweeps": (7, None)}}),
    "colour.jsonl": (COLOUR, {"seed": "pack"}),
    "dug.jsonl": (Shelf(), {"seed": "pack", "min_level": "hard"}),
}


def files():
    puzzle = fairgen.generate(COLOUR, seed=3).puzzle
    return {format: fairgen.write(puzzle, format).decode() for format in ("id", "non", "xml")}


def cover():
    return [result.record() for result in fairgen.cover(Minesweeper(7, 6, 6), seed=4, depth=2)]


def pictures():
    return [picture(KITE, title="Kite", locked=locked).record() for locked in ([], [(0, 0), (0, 1), (1, 0)])]


def games():
    """One that waits for its first click, and one that is under way."""
    waiting, begun = (Game(Minesweeper(12, 7, 15), seed=5, level="local") for _ in range(2))
    begun.open((6, 2))
    begun.play("flag", (0, 11))
    return waiting, begun


def played_out(game):
    game.open((6, 2))
    while hint := game.safe_hint():
        for cell in hint.cells:
            game.play("flag" if hint.mistake else "open", cell)
    return [game.state, game.moves, review(game.puzzle, game.moves, exact=True).guesses]


def endings():
    return [*map(played_out, games())]


PARTS = files, cover, pictures, endings
