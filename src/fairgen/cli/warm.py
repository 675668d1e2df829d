"""`fairgen warm`."""

import os
from typing import Annotated, Any

from fairgen.cli import console
from fairgen.cli.flags import flag
from fairgen.cli.kinds import find_kind
from fairgen.core.errors import FairgenError, InputError
from fairgen.core.registry import load_all
from fairgen.generating.warming import warm_kind
from fairgen.jit import stream
from fairgen.jit.policy import has_compiler

_PUZZLE = flag("NAME", "A name from `fairgen list`, or module:Class. By default, all that are installed.")


def warm(puzzle: Annotated[list[str] | None, _PUZZLE] = None) -> None:
    """Fill the cache of compiled kernels, as when building a container image."""
    working, broken = ({name: find_kind(name) for name in puzzle}, {}) if puzzle else load_all()
    if not has_compiler():
        raise FairgenError("there is nothing to compile with: numba is missing or turned off")
    if not _is_writable(stream):
        raise FairgenError("compiled kernels cannot be kept: set NUMBA_CACHE_DIR to a writable folder")
    for error in broken.values():
        console.warn(error)
    for number, kind in enumerate(working.values(), 1):
        try:
            warm_kind(kind)
        except InputError as error:  # as for a kind that has no board without a parameter
            console.warn(f"{kind.name} is left out: {error}")
        else:
            console.notice(f"Cached {kind.name}, {number} of {len(working)}.")


def _is_writable(kernel: Any) -> bool:
    """Where NUMBA_CACHE_DIR is not, numba would quietly write somewhere else."""
    folder = kernel.stats.cache_path or ""
    return os.access(folder, os.W_OK) and folder.startswith(os.environ.get("NUMBA_CACHE_DIR", ""))
