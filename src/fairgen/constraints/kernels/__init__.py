"""The declared rules, compiled once for every puzzle. `arrays.py` describes what they read.

They see a solution, which only spares them work: they suppose no fact that it has, and add up only limits
that it meets exactly. Where there is none at hand, a search finds one.
"""

from fairgen.constraints.kernels.digging import dig
from fairgen.constraints.kernels.rounds import play, sift
from fairgen.constraints.kernels.search import NONE, SOLVED, count_solutions, draw

__all__ = ["NONE", "SOLVED", "count_solutions", "dig", "draw", "play", "sift"]
