"""Kernels: functions that numba compiles, and that run as plain Python until that pays.

policy                 the decorators
switch                 when to stop interpreting
interpreter, compiler  the two ways to run a kernel
background             compiling in other processes, for a server
cache, misses          compiled kernels on disk, and calls that want no others
bits, llvm             sets of cells, in each of those ways
"""

from fairgen.jit.policy import brief_kernel, helper, inline, kernel, paste
from fairgen.jit.random import State, below, next_word, shuffle, stream
from fairgen.jit.switch import Kernels

__all__ = [
    "Kernels",
    "State",
    "below",
    "brief_kernel",
    "helper",
    "inline",
    "kernel",
    "next_word",
    "paste",
    "shuffle",
    "stream",
]
