"""Many counts at once, from grids of labels. The kernels get them with no Python for each."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from fairgen.constraints.base import Constraint
from fairgen.constraints.counts import Count, Limit
from fairgen.core.cells import cells_of
from fairgen.core.errors import PluginError

_LARGEST_LABEL = 2**16


@dataclass(frozen=True, repr=False)
class Groups(Constraint):
    """A count for each group of cells that share a label. A cell with a negative label is in none.

    Given several grids, each cell has a count of those that share any label with it.
    """

    labels: Any = field(compare=False)
    value: int
    _: KW_ONLY
    exactly: int | None = None
    at_least: int | None = None
    at_most: int | None = None

    _contents: tuple[Any, bytes] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        try:
            labels = np.array(self.labels, np.int32, ndmin=3)
        except (TypeError, ValueError):
            labels = np.empty(0, np.int32)
        if labels.ndim != 3 or labels.max(initial=0) > _LARGEST_LABEL:
            raise PluginError(f"Groups {self.name!r} takes grids of labels up to {_LARGEST_LABEL}")
        if self.piece is not None or self.when is not None:
            raise PluginError(f"Groups {self.name!r} takes no piece or when")
        vars(self).update(labels=labels, _contents=(labels.shape, labels.tobytes()))

    def count(self, cells: Any, at: Any = None) -> Count:
        bounds = {"exactly": self.exactly, "at_least": self.at_least, "at_most": self.at_most}
        return Count(cells, self.value, **bounds, name=self.name, family=self.family, at=at)

    def counts(self) -> Iterator[Count]:
        is_in, seen = self.labels.min(axis=0) >= 0, set[int]()
        for cell in cells_of(is_in):
            own = self.labels[:, *cell]
            if len(own) > 1 or own[0] not in seen:
                seen.add(own[0])
                cells = cells_of((self.labels == own[:, None, None]).any(axis=0) & is_in)
                yield self.count(cells, cell if len(own) > 1 else None)

    def parts(self, values: Sequence[int]) -> Iterator[Limit]:
        return (limit for count in self.counts() for limit in count.parts(values))
