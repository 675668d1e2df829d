"""Making files: never over another by accident, and never half of one."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from fairgen.core.errors import InputError


def refuse_existing(path: Path, force: bool) -> None:
    """Fail before any work is done if `path` cannot, or must not, be written."""
    if path.is_dir():
        raise InputError(f"{path} is a folder: name a file")
    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}")
    if os.path.lexists(path) and not force:
        raise InputError(f"{path} exists: choose another name, or overwrite it with --force")


@contextmanager
def new_file(path: Path, force: bool) -> Iterator[BinaryIO]:
    """A file that appears at `path` only once it is complete, so a failure loses nothing."""
    refuse_existing(path, force)
    if path.exists() and not path.is_file():  # a device or a pipe, which must not be replaced
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".fairgen-", dir=target.parent) as folder:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            yield file
        refuse_existing(path, force)
        draft.replace(target)
