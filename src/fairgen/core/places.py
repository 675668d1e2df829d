"""What sentences call the parts of a board. Programs count rows and columns from 0, and players from 1."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from fairgen.core.board import Cell
from fairgen.core.shortcuts import is_replaced
from fairgen.core.words import alternatives

_first: ContextVar[int] = ContextVar("first", default=0)

_SPEAKERS = "deduce", "narrow", "rules", "constraints", "shared"  # the members of a solver that name places


def numeral(index: int) -> int:
    """The number by which the present reader knows that row or column."""
    return int(index) + _first.get()


def place(cell: Cell, *, in_full: bool = False) -> str:
    """Such as "(2, 3)", or in full "row 2, column 3"."""
    first = _first.get()
    row, column = int(cell[0]) + first, int(cell[1]) + first
    return f"row {row}, column {column}" if in_full else f"({row}, {column})"


class Places:
    """A board whose cells are its squares. A solver that has one numbers every place with `numeral`."""

    def size(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        """The height and the width that a player would give."""
        return shape

    def name(self, cells: Sequence[Cell], shape: tuple[int, ...], in_full: bool = False) -> str:
        """What a sentence calls one or more cells, which come in reading order."""
        return alternatives([place(cell, in_full=in_full) for cell in cells], "and")


def places_of(solver: object) -> Places:
    places = getattr(solver, "places", None)
    return places if isinstance(places, Places) else Places()


def first_for_players(solver: object) -> int:
    """1, unless the solver writes bare indices in its sentences. Then all must count from 0, as it does."""
    is_numbered = isinstance(getattr(solver, "places", None), Places)
    return int(is_numbered and not any(is_replaced(type(solver), each, since="places") for each in _SPEAKERS))


@contextmanager
def counting_from(first: int) -> Iterator[None]:
    token = _first.set(first)
    try:
        yield
    finally:
        _first.reset(token)
