"""A cover: a few layouts among which every first click finds a fair one, for a game with no generator."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import reduce
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairgen.core.board import Board, Cell, Mask
from fairgen.core.cells import cells_of, mask_of
from fairgen.core.errors import InputError, PluginError, whole_number
from fairgen.core.rng import Rng
from fairgen.core.sampler import Sampler
from fairgen.core.shortcuts import has
from fairgen.core.words import counted
from fairgen.generating.fallback import FallbackError, announce
from fairgen.generating.methods import find
from fairgen.generating.request import Request
from fairgen.generating.result import Result
from fairgen.generating.seeds import Origin, choose_origin
from fairgen.generating.settings import as_sampler, make_request
from fairgen.generating.workers.chunks import Progress
from fairgen.reasoning.assessment import fair_starts

_MOST_DEPTH = 1000

_MIRRORS = (), (0,), (1,), (0, 1)
"""The axes to flip."""

_CHOICES = 8  # for each layout. More would make a smaller cover, of boards with ever larger openings
_MOST_TRIES = 1000  # to find those, on a board so small that layouts repeat


@dataclass(frozen=True, repr=False)
class Layout(Result):
    starts: tuple[Cell, ...]
    """Every first click from which it is fair."""

    def record(self) -> dict[str, Any]:
        return {**super().record(), "starts": [list(cell) for cell in self.starts]}


def cover(
    sampler: Sampler | str,
    *,
    depth: int = 1,
    seed: str | int | None = None,
    level: str | None = None,
    method: str | None = None,
    attempts: int | None = None,
    progress: Progress | None = None,
) -> list[Layout]:
    """Layouts of which, as they are or mirrored, at least `depth` have any given cell among their `starts`.

    The sampler's own start plays no part. A cover never falls back: it raises FallbackError instead.
    """
    request = make_request(sampler := as_sampler(sampler), level, method=method, attempts=attempts)
    if not has(sampler, "starts"):
        raise InputError(f"{sampler.name} has no first click, so it needs no cover")
    origin = choose_origin(sampler, seed, None)
    origins = (origin._replace(index=index) for index in count())
    lacking = np.full(sampler.draw(Rng(0)).solution.shape, whole_number("depth", depth, 1, _MOST_DEPTH))
    chosen: list[Layout] = []
    taken: set[bytes] = set()
    while lacking.any():
        cell = cells_of(lacking == lacking.max())[0]
        tries = _fair_from(cell, request, islice(origins, _MOST_TRIES))
        choices = list(
            islice((each for each in tries if each.board.solution.tobytes() not in taken), _CHOICES)
        )
        if not choices:
            found = counted(depth - int(lacking[cell]), "layout")
            raise FallbackError(f"a click at {cell[0]},{cell[1]} has only {found}: lower the depth", None)
        best = max(map(_with_starts, choices), key=lambda each: lacking[_reach(each)].sum())
        if not lacking[_reach(best)].any():
            raise PluginError(f"{sampler.name}.starts must list the cell that a board was generated from")
        _require_symmetry(best)
        chosen.append(best)
        taken.update(np.flip(best.board.solution, axes).tobytes() for axes in _MIRRORS)
        lacking -= _reach(best) & (lacking > 0)
        if progress:
            progress(depth * lacking.size - int(lacking.sum()), depth * lacking.size)
    return chosen


def boards_per_click(layouts: Sequence[Layout]) -> NDArray[np.int64]:
    """How many different boards each cell can get, counting mirror images."""
    images = {
        np.flip(each.board.solution, axes).tobytes(): np.flip(_mask(each), axes)
        for each in layouts
        for axes in _MIRRORS
    }
    return np.array(list(images.values())).sum(axis=0, dtype=np.int64)  # type: ignore[no-any-return]


def _fair_from(cell: Cell, request: Request, origins: Iterator[Origin]) -> Iterator[Result]:
    moved, _ = request.sampler.start_at(request.sampler.draw(Rng(0)), cell)
    return (announce(find(request._replace(sampler=moved), origin), strict=True) for origin in origins)


def _with_starts(result: Result) -> Layout:
    values = {each.name: getattr(result, each.name) for each in fields(result)}
    return Layout(**values, starts=fair_starts(result.sampler, result.board, result.level))


def _require_symmetry(layout: Layout) -> None:
    """A kind's rules need not hold in a mirror, and nobody will judge the mirror images later."""
    board = layout.board
    for axes in _MIRRORS[1:]:
        extras = {name: np.flip(grid, axes) for name, grid in board.extras.items()}
        starts = fair_starts(layout.sampler, Board(np.flip(board.solution, axes), None, extras), layout.level)
        if list(starts) != cells_of(np.flip(_mask(layout), axes)):
            raise InputError(f"{layout.sampler.name} plays differently in a mirror, so it can have no cover")


def _mask(layout: Layout) -> Mask:
    return mask_of("a start", layout.starts, layout.board.solution.shape)


def _reach(layout: Layout) -> Mask:
    """The clicks that some mirror image can serve."""
    return reduce(np.logical_or, [np.flip(_mask(layout), axes) for axes in _MIRRORS])
