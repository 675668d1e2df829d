"""The file of a pack: records, one to a line, which an interrupted run can carry on."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

from fairgen.core.errors import InputError
from fairgen.storage.reading import MAX_BYTES


class Survey(NamedTuple):
    """The whole records in a pack, the fallbacks among them, and the bytes that they take."""

    boards: int = 0
    fallbacks: int = 0
    size: int = 0


@contextmanager
def claim(path: Path, mode: str) -> Iterator[BinaryIO]:
    """Open a pack, unless another run is writing it. Windows has no such lock."""
    with cast(BinaryIO, path.open(mode)) as file:
        if sys.platform != "win32":
            import fcntl

            try:
                # lockf, since forked workers would inherit a flock and hold it after a kill.
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise InputError(f"another run is writing {path}") from None
            except OSError:
                pass  # this file system has no locks
        yield file


def first_seed(file: BinaryIO) -> str | None:
    seed = _as_record(file.readline(MAX_BYTES)).get("seed")
    return seed if isinstance(seed, str) else None


def survey(file: BinaryIO, count: int, expected: Callable[[int], dict[str, Any]]) -> Survey:
    """Refuses a file unless its nth record has the keys that are `expected` of it."""
    file.seek(0)
    boards, fallbacks, size = Survey()
    for line in iter(partial(file.readline, MAX_BYTES), b""):
        if boards == count:
            raise InputError(f"{file.name} already holds more than {count:,} boards")
        is_torn = not line.endswith(b"\n") and len(line) < MAX_BYTES
        record = _as_record(line)
        if fault := _fault(line, record, is_torn, expected(boards)):
            raise InputError(f"{file.name} cannot be resumed: line {boards + 1} {fault}")
        if not is_torn:
            boards, fallbacks, size = boards + 1, fallbacks + bool(record.get("missed")), size + len(line)
    return Survey(boards, fallbacks, size)


def _fault(line: bytes, record: dict[str, Any], is_torn: bool, expected: dict[str, Any]) -> str | None:
    if not record:
        heading = {name: expected[name] for name in ("format", "puzzle")}
        opening = json.dumps(heading).removesuffix("}").encode()
        written = line.rstrip(b"\0")  # a crash may leave zeros where the last write should be
        return (
            None
            if is_torn and opening.startswith(written[: len(opening)])
            else "is not a record of this pack"
        )
    for name, wanted in expected.items():
        if record.get(name) != wanted:
            return f"has {name} {json.dumps(record.get(name))}, and this run asks for {json.dumps(wanted)}"
    return None


def _as_record(line: bytes) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}
