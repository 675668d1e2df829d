"""The random stream: SplitMix64, owned here so that a seed outlives any library version.

`fairgen.jit` has the same stream for kernels.
"""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_WORD = 2**64 - 1
_GAMMA = 0x9E3779B97F4A7C15


def _scramble(word: int) -> int:
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    return word ^ word >> 31


class Rng:
    """The stream of one attempt. It is the only randomness that a plugin may use."""

    __slots__ = ("state",)

    def __init__(self, key: int, attempt: int = 0) -> None:
        self.state = _scramble((key + (attempt + 1) * _GAMMA) & _WORD)

    def __repr__(self) -> str:
        return "<Rng>"  # its state would give away the board that it draws

    def below(self, n: int) -> int:
        """A whole number from 0 to n - 1, each equally likely. `n` may be up to 2**32."""
        n = int(n)
        if not 0 < n <= 2**32:
            raise ValueError(f"below(n) needs n from 1 to 2**32; got {n}")
        while True:
            self.state = (self.state + _GAMMA) & _WORD
            value, rest = divmod((_scramble(self.state) >> 32) * n, 2**32)
            if rest >= 2**32 % n:  # Lemire's test: drop the few draws that would favour some values
                return value

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order, each order equally likely."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
