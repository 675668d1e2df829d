"""The constraint that lists every way to meet it."""

from collections.abc import Collection, Iterable, Sequence, Set
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any

from fairgen.constraints.base import Constraint, Fact, Marks, Part, Spot, spots
from fairgen.core.errors import PluginError


@dataclass(frozen=True, repr=False)
class Table(Constraint, Part):
    """The cells' values, in order, are one of the rows."""

    cells: Any
    rows: Collection[Sequence[int]] = field(hash=False)
    _: KW_ONLY

    says: str = ""
    """Why it rules a value out, as in "bridges cannot cross at (2, 3)"."""

    broken: str = ""
    """What is wrong when no row is left, as in "two bridges cross at (2, 3)"."""

    def __post_init__(self) -> None:
        vars(self)["cells"] = spots(self, self.cells)
        try:
            vars(self)["rows"] = tuple(map(tuple, self.rows))
        except TypeError:
            raise PluginError(f"Table {self.name!r} takes a list of rows, each a tuple of values") from None

    def parts(self, values: Sequence[int]) -> Iterable[Part]:
        usable = frozenset(values).issuperset
        return [self if usable(self._values) else replace(self, rows=[*filter(usable, self.rows)])]

    @cached_property
    def _values(self) -> set[int]:
        for length in {*map(len, self.rows)} - {len(self.cells)}:
            row = next(row for row in self.rows if len(row) == length)
            raise PluginError(f"Table {self.name!r} has {len(self.cells)} cells, but the row {row}")
        return set().union(*self.rows)

    @cached_property
    def _users(self) -> list[dict[int, int]]:
        """For each cell and value, the rows that have it there, as bits."""
        columns = [[row[at] for row in self.rows] for at in range(len(self.cells))]
        return [
            {value: int("".join(["01"[bool(each == value)] for each in column]), 2) for value in {*column}}
            for column in columns
        ]

    def ways(self, marks: Marks) -> int:
        """The rows that the marks still allow, as bits."""
        ways = (1 << len(self.rows)) - 1
        for cell, users in zip(self.cells, self._users, strict=True):
            ways &= sum([users[value] for value in marks[cell] if value in users])
        return ways

    def strikes(self, marks: Marks) -> list[Fact] | None:
        if not (ways := self.ways(marks)):
            return None
        columns = zip(self.cells, self._users, strict=True)
        return [(at, value) for at, users in columns for value in marks[at] if not users.get(value, 0) & ways]

    def held(self, marks: Marks, wanted: Set[Fact]) -> list[Fact]:
        """Of the cells that lose those facts, each to which the other cells leave just one value."""
        held, losers = list[Fact](), dict(wanted)
        for cell, users in zip(self.cells, self._users, strict=True):
            if cell in losers:
                ways = self.ways(self._opened(marks, cell, self._values))
                left = [value for value, rows in users.items() if rows & ways]
                held += [(cell, value) for value in left if len(left) == 1]
        return held

    def basis(self, marks: Marks, values: Sequence[int], wanted: Set[Fact]) -> set[Fact]:
        """A value that is held must follow from the other cells alone."""
        held = dict(self.held(marks, wanted)) if len(values) > 2 else {}
        rest = {fact for fact in wanted if fact[0] not in held}
        basis = super().basis(marks, values, rest) if rest or not held else set()
        for cell, value in held.items():
            others = {(cell, other) for other in values if other != value}
            basis |= super().basis(self._opened(marks, cell, values), values, others)
        return basis

    def _opened(self, marks: Marks, cell: Spot, values: Iterable[int]) -> Marks:
        return {each: marks[each] for each in self.cells} | {cell: frozenset(values)}
