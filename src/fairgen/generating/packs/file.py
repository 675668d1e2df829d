"""The file of a pack: records or tasks, one to a line, which an interrupted run can carry on."""

import hashlib
import io
import os
import re
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

from fairgen.core.errors import InputError
from fairgen.storage.files import is_device, open_draft, put_in_place, refuse_existing

OPENING = b'{"format": '

_OPENING_OF_TASK = re.compile(rb'\{"id": "[\w-]{1,64}\.A[\w-]{11}')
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
    def where_it_stops(self) -> str:
        if self.growing == self.path:
            return f"{self.path} stops short"
        return f"{self.path} is unchanged" + f", and the new boards are in {self.draft}" * bool(self._file)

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
                opening = earlier.read(100)
            if not (OPENING.startswith(opening[: len(OPENING)]) or _OPENING_OF_TASK.match(opening)):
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


class PackStream(ExitStack):
    """A pack that goes to a file which is open already, such as standard output."""

    def __init__(self, file: BinaryIO) -> None:
        super().__init__()
        self.path = getattr(file, "name", "the stream")
        self.append, self.flush, self.finish = file.write, file.flush, file.flush

    @property
    def where_it_stops(self) -> str:
        return "The output stops short"


def open_pack(target: str | os.PathLike[str] | BinaryIO, force: bool, resume: bool) -> PackFile | PackStream:
    if not isinstance(target, str | os.PathLike):
        if isinstance(target, io.TextIOBase) or not hasattr(target, "write"):
            raise InputError(
                f"a pack goes to a path, or to a file that is open for bytes; got {target!r:.60}"
            )
        if resume:
            raise InputError("resume carries on a file: give its path")
        return PackStream(target)
    refuse_existing(path := Path(target), force or resume)
    pack = PackFile(path, force)
    if resume and force and not pack.resumable():
        raise InputError("resume keeps the file and force replaces it: give one")
    return pack


def would_replace(path: Path, force: bool) -> bool:
    """Whether a pack that is written there, or resumed, takes the place of another file."""
    pack = PackFile(path, force)
    return path.is_file() and (force or pack.resumable()[0] == pack.draft)


def _draft_name(name: str) -> str:
    if len(os.fsencode(f"{name}.partial")) > _LONGEST_NAME:
        name = hashlib.blake2b(os.fsencode(name), digest_size=8).hexdigest()
    return f"{name}.partial"
