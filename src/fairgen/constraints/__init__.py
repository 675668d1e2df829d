"""Declare a puzzle's constraints, and get its rules, sentences, exact diagnosis and compiled speed.

base, counts, tables, links   the constraints, and what each proves alone
model                         all those of one board
rules, sums                   the three rules, as a player applies them
watching                      which parts a rule need not ask again
findings, deductions          what a rule proves, and what that rests on
words, sentences              how it is said
solver                        the class that a plugin inherits
encoding                      the constraints for a SAT solver
arrays, engine, kernels/      the same rules, compiled
"""

from fairgen.constraints.base import Helper
from fairgen.constraints.counts import Count, Distinct, Number
from fairgen.constraints.engine import uncovering
from fairgen.constraints.groups import Groups
from fairgen.constraints.links import Connected, Loop
from fairgen.constraints.rules import One, Sum, Suppose
from fairgen.constraints.solver import ConstraintSolver
from fairgen.constraints.tables import Table

__all__ = [
    "Connected",
    "ConstraintSolver",
    "Count",
    "Distinct",
    "Groups",
    "Helper",
    "Loop",
    "Number",
    "One",
    "Sum",
    "Suppose",
    "Table",
    "uncovering",
]
