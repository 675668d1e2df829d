"""A fair Expert board, and the first thing that a player could work out on it."""

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper

result = fairgen.generate(Minesweeper(width=30, height=16, mines=99, start=(8, 15)), seed="demo")

print("\n".join(result.record()["solution"]))
print(f"fair: {result.fair}, after {result.attempts} attempts, with 3BV {result.metrics['3bv']}")
print(fairgen.hint(result.puzzle).reason)
