"""`fairgen warm`."""

from typing import Annotated

from fairgen.cli import console
from fairgen.cli.flags import flag
from fairgen.cli.kinds import find_kind
from fairgen.core.errors import FairgenError
from fairgen.core.registry import load_all
from fairgen.generating.warming import warm_kind
from fairgen.jit import stream
from fairgen.jit.policy import can_keep, has_compiler

_PUZZLE = flag("NAME", "A name from `fairgen list`, or module:Class. By default, all that are installed.")


def warm(puzzle: Annotated[list[str] | None, _PUZZLE] = None) -> None:
    """Fill the cache of compiled kernels, as when building a container image."""
    working, broken = ({name: find_kind(name) for name in puzzle}, {}) if puzzle else load_all()
    if not has_compiler():
        raise FairgenError("there is nothing to compile with: numba is missing or turned off")
    if not can_keep(stream):
        raise FairgenError("compiled kernels cannot be kept: set NUMBA_CACHE_DIR to a writable folder")
    for error in broken.values():
        console.warn(error)
    for number, kind in enumerate(working.values(), 1):
        warm_kind(kind)
        console.notice(f"Cached {kind.name}, {number} of {len(working)}.")
