"""Minesweeper inside your own program. Type moves such as `open 4 4`, `flag 0 2`, `chord 1 1` or `hint`."""

import sys

from fairgen import UNKNOWN
from fairgen.puzzles.minesweeper import Game, Minesweeper, review

game = Game(Minesweeper(width=12, height=8, mines=14), seed=sys.argv[1] if sys.argv[1:] else None)

for line in sys.stdin:
    try:
        if line.strip() == "hint":
            print(hint.reason if (hint := game.hint()) else "Open any cell: the first is always safe.")
            continue
        action, row, column = line.split()
        game.play(action, (int(row), int(column)))
    except ValueError as error:
        print(f"Try `open ROW COLUMN`. ({error})")
        continue
    for row, numbers in enumerate(game.view.numbers):
        covers = ["F" if (row, column) in game.flags else "#" for column in range(len(numbers))]
        print(*(cover if n == UNKNOWN else n or "." for cover, n in zip(covers, numbers, strict=True)))
    if game.state in ("won", "lost"):
        verdict = review(game.puzzle, game.moves)
        print(f"You {game.state}. Guesses: {len(verdict.guesses)}.")
        if verdict.safe:
            print(f"{verdict.safe} was provably safe.")
        break
