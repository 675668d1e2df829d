"""The constraint that lists every way to meet it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any

from fairgen.constraints.base import Constraint, Fact, Marks, Part, spots
from fairgen.core.errors import PluginError


@dataclass(frozen=True)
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
        for row in self.rows:
            if len(row) != len(self.cells):
                raise PluginError(f"Table {self.name!r} has {len(self.cells)} cells, but the row {row}")
        return set().union(*self.rows)

    def ways(self, marks: Marks) -> list[Sequence[int]]:
        """The rows that the marks still allow."""
        options = [marks[cell] for cell in self.cells]
        return [row for row in self.rows if all(map(frozenset.__contains__, options, row))]

    def strikes(self, marks: Marks) -> list[Fact] | None:
        if not (ways := self.ways(marks)):
            return None
        used = zip(self.cells, zip(*ways, strict=True), strict=True)
        return [(cell, value) for cell, column in used for value in marks[cell].difference(column)]
