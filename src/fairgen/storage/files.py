"""Making files: never over another by accident, and never at the cost of the old one."""

import errno
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from fairgen.core.errors import InputError


def refuse_existing(path: Path, force: bool) -> None:
    """Fail before any work is done if `path` cannot, or must not, be written."""
    try:
        path.stat()
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise InputError(f"{path} cannot be written: its links go round in a loop") from None
    if path.is_dir():
        raise InputError(f"{path} is a folder: name a file")
    for folder in path.parent, path.resolve().parent:
        if not folder.is_dir():
            raise InputError(f"{path} cannot be written: there is no folder {folder}")
    if os.path.lexists(path) and not force:
        raise InputError(f"{path} exists: choose another name, or overwrite it with --force")


@contextmanager
def new_file(path: Path, force: bool) -> Iterator[BinaryIO]:
    """A file that appears at `path` only once it is complete, so a failure loses nothing."""
    refuse_existing(path, force)
    if is_device(path):
        with path.open("ab") as file:
            yield file
        return
    target = path.resolve()
    draft = target.with_name(f".fairgen-{os.urandom(8).hex()}")
    try:
        with open_draft(draft, target, "xb") as file:
            yield file
        refuse_existing(path, force)
        put_in_place(draft, target)
    except OSError as error:
        if error.filename == os.fspath(draft):
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, data: bytes, force: bool) -> None:
    with new_file(path, force) as file:
        file.write(data)


def is_device(path: Path) -> bool:
    """Whether it is a device or a pipe, which is written to and never replaced."""
    is_stream = os.fspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))  # even if sent to a file
    return path.exists() and (is_stream or not path.is_file())


def open_draft(draft: Path, target: Path, mode: str) -> BinaryIO:
    """Open the file that is to replace `target`. Nobody may read it who could not read that."""
    allowed = stat.S_IMODE(target.stat().st_mode) | stat.S_IRUSR | stat.S_IWUSR if target.exists() else 0o666
    return cast(BinaryIO, open(draft, mode, opener=lambda name, flags: os.open(name, flags, allowed)))


def put_in_place(draft: Path, target: Path) -> None:
    """Replace `target` in one step, keeping its mode, and its owner where that is allowed."""
    if target.exists():
        with draft.open("r+b") as file:
            os.fsync(file.fileno())  # or a power cut could leave neither file
        old = target.stat()
        if hasattr(os, "chown"):
            with suppress(OSError):
                os.chown(draft, old.st_uid, old.st_gid)
        with suppress(OSError):  # some file systems have no modes
            shutil.copymode(target, draft)
    draft.replace(target)
