"""What a plugin needs to write a compiled `judge` or `scan`. Importing this imports numba."""

from fairgen.jit import bits
from fairgen.jit.policy import brief_kernel, helper, inline, kernel, paste
from fairgen.jit.random import State, below, next_word, stream

__all__ = [
    "State",
    "below",
    "bits",
    "brief_kernel",
    "helper",
    "inline",
    "kernel",
    "next_word",
    "paste",
    "stream",
]
