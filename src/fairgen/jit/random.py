"""`fairgen.Rng` for kernels. The state is passed by value, so that it lives in a register.

Every constant is a uint64, since numba turns a mix of signed and unsigned into a float. Every sum and
product that may overflow is cast, which is what wraps it on Python's integers.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairgen.jit.policy import brief_kernel, inline

State = np.uint64

_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FIRST_FACTOR, _SECOND_FACTOR = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_FIRST_SHIFT, _SECOND_SHIFT, _LAST_SHIFT = np.uint64(30), np.uint64(27), np.uint64(31)
_HALF = np.uint64(32)
_LOW_HALF = np.uint64(2**32 - 1)


@inline
def _scramble(word: State) -> State:
    word = np.uint64((word ^ word >> _FIRST_SHIFT) * _FIRST_FACTOR)
    word = np.uint64((word ^ word >> _SECOND_SHIFT) * _SECOND_FACTOR)
    return word ^ word >> _LAST_SHIFT


@inline
def next_word(state: State) -> tuple[State, np.uint64]:
    """The next state, and 64 random bits."""
    state = np.uint64(state + _GAMMA)
    return state, _scramble(state)


@brief_kernel
def stream(key: int, attempt: int) -> State:
    """The state of `Rng(key, attempt)`."""
    return _scramble(np.uint64(np.uint64(key) + np.uint64(attempt + 1) * _GAMMA))


@brief_kernel
def below(state: State, n: int) -> tuple[State, int]:
    """The next state, and what `Rng.below(n)` would return."""
    span = np.uint64(n)
    while True:
        state, word = next_word(np.uint64(state))
        product = (word >> _HALF) * span
        rest = product & _LOW_HALF
        # The first test nearly always spares the division.
        if rest >= span or rest >= np.uint64(2**32) % span:
            return state, np.int64(product >> _HALF)  # type: ignore[return-value]


@brief_kernel
def shuffle(state: State, items: NDArray[Any]) -> State:
    """Put them in the order that `Rng.shuffled` would, and return the next state."""
    for last in range(len(items) - 1, 0, -1):
        state, other = below(state, last + 1)
        items[last], items[other] = items[other], items[last]
    return state
