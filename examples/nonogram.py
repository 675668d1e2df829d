"""A nonogram that takes at least six sweeps, saved in the .non format, read back and checked."""

import fairgen
from fairgen.puzzles.nonogram import Nonogram

result = fairgen.generate(Nonogram(width=12, height=8), seed="demo", bands={"sweeps": (6, None)})
saved = fairgen.write(result.puzzle, "non")
(puzzle,) = fairgen.parse(saved)

print(saved.decode())
print(f"fair: {fairgen.check(puzzle).verdict == 'fair'}, in {result.metrics['sweeps']} sweeps")
