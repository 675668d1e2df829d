"""The file of a pack: records, one to a line, which an interrupted run can carry on."""

import hashlib
import os
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

from fairgen.core.errors import InputError
from fairgen.storage.files import is_device, open_draft, put_in_place

OPENING = b'{"format": '

_LONGEST_NAME = 255  # bytes


class PackFile(ExitStack):
    """A pack that is being written. Nothing on the disk changes until the first line is appended.

    A new pack grows in place. One that replaces another grows in `draft`, and takes over at `finish`.
    """

    def __init__(self, path: Path, force: bool) -> None:
        super().__init__()
        self.path, self._force = path, force
        self._target = path.resolve() if path.is_symlink() else path
        self.draft = self._target.with_name(_draft_name(self._target.name))
        self.growing = self.draft if force and path.is_file() and not is_device(path) else path
        """Where the lines go."""
        self._file: BinaryIO | None = None
        self._kept, self._newline = 0, b"\n"
        self._begun = False
        self._waiting: list[bytes] = []

    def resumable(self) -> list[Path]:
        """The files that an earlier run may have left, the newest first."""
        places = [self.draft] if self._force else [self.draft, self.path]
        return sorted(filter(Path.is_file, places), key=self._last_changed, reverse=True)

    @property
    def has_new_lines(self) -> bool:
        return self._file is not None

    def reopen(self, path: Path) -> BinaryIO:
        return self._locked(path.open("r+b"))

    def carry_on(self, path: Path, file: BinaryIO, kept: int, newline: bytes) -> None:
        """Append to a reopened file, after the first `kept` bytes."""
        if path == self.draft and self.resumable()[0] == self.path:
            raise InputError(
                f"{self.path} has changed since {self.draft} was left: add --force to replace it"
            )
        self.growing, self._file, self._kept, self._newline = path, file, kept, newline

    def append(self, line: bytes) -> None:
        if not self._begun:
            self._begin()
        self._waiting.append(line)

    def flush(self) -> None:
        """Write the lines that are waiting, all in one go."""
        data, self._waiting = b"".join(self._waiting), []
        if data and self._file is not None:
            self._file.write(data.replace(b"\n", self._newline) if self._newline != b"\n" else data)
            self._file.flush()

    def finish(self) -> None:
        self.close()
        if self.growing == self.draft:
            put_in_place(self.draft, self._target)

    def _last_changed(self, file: Path) -> int:
        """A file that is moved or copied to `path` may keep its old mtime, but not its ctime."""
        times = file.stat()
        return times.st_mtime_ns if file == self.draft else max(times.st_mtime_ns, times.st_ctime_ns)

    def _begin(self) -> None:
        if self.growing == self.draft:
            with suppress(PermissionError, FileNotFoundError):
                self.reopen(self.path)
            self._file = self._file or self._new_draft()
        else:
            self._file = self._file or self._locked(self.path.open("ab" if self._may_exist else "xb"))
        if not is_device(self.growing):
            self._file.seek(self._kept)
            self._file.truncate()
        self._begun = True
        self.callback(self.flush)

    @property
    def _may_exist(self) -> bool:
        return self._force and (is_device(self.path) or self.path.is_symlink())

    def _new_draft(self) -> BinaryIO:
        """It may replace the draft of an earlier run, but no other file of that name."""
        if self.draft.is_file():
            with self.reopen(self.draft) as earlier:
                opening = earlier.read(len(OPENING))
            if not OPENING.startswith(opening):
                raise InputError(f"{self.draft} is in the way of the new pack: move it")
            self.draft.unlink()
        return self._locked(open_draft(self.draft, self._target, "xb"))

    def _locked(self, file: BinaryIO) -> BinaryIO:
        """The file, unless another run is writing it."""
        from portalocker import AlreadyLocked, LockException, LockFlags, portalocker

        # lockf, since forked workers would inherit the usual flock and hold it after a kill.
        locker = portalocker if sys.platform == "win32" else portalocker.LockfLocker()
        try:
            locker.lock(self.enter_context(file), LockFlags.EXCLUSIVE | LockFlags.NON_BLOCKING)
        except AlreadyLocked:
            raise InputError(f"another run is writing {self.path}") from None
        except LockException:
            pass  # this file system has no locks
        return file


def _draft_name(name: str) -> str:
    if len(os.fsencode(f"{name}.partial")) > _LONGEST_NAME:
        name = hashlib.blake2b(os.fsencode(name), digest_size=8).hexdigest()
    return f"{name}.partial"
