"""What a plugin needs to write a compiled `judge` or `scan`. Importing this imports numba."""

from fairgen.jit.policy import kernel
from fairgen.jit.random import below, stream

__all__ = ["below", "kernel", "stream"]
