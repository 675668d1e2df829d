"""Turning puzzles into text, pictures or files, and sending them where `--out` says."""

import errno
import re
import warnings
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from rich.text import Text

from fairgen.cli import console
from fairgen.cli.signals import Terminated
from fairgen.core.errors import InputError, one_of
from fairgen.core.formats import Format
from fairgen.core.puzzle import Puzzle
from fairgen.core.sampler import Kind
from fairgen.render.formats import as_text, formats_of, text_format
from fairgen.storage.files import new_file, refuse_existing
from fairgen.storage.writing import dropped


def choose_format(kind: Kind, name: str | None, out: Path | None, solution: bool = False) -> Format:
    """The format named, or else the one that the file's extension suggests."""
    if name is None and out is None:
        return text_format(solution)
    formats = formats_of(kind, solution)
    extension = "" if out is None or out.is_dir() else out.suffix.lower()
    suggested = [each.name for each in formats.values() if extension in each.extensions]
    if extension == ".pdf":
        raise InputError("a PDF is made by `fairgen book`, from packs and puzzle files")
    if name is None and extension and not suggested:
        raise InputError(f"{extension} does not say which format to write: choose from {', '.join(formats)}")
    name = one_of(f"the format for a {kind.name}", name or (suggested or ["text"])[0], formats)
    if {name, *suggested} & {"svg", "png"} and suggested not in ([], [name]):
        raise InputError(f"{out} would hold {name}: name it {formats[name].extensions[0]}")
    if solution and name not in ("text", "svg", "png"):
        warnings.warn(f"--solution changes only text, svg and png, and this is {name}", stacklevel=1)
    return formats[name]


def path_in(folder: Path, name: str, format: Format) -> Path:
    """Where a folder keeps the puzzle of that name."""
    return folder / (re.sub(r"[^\w.-]+", "-", name).strip("-.")[:100] + format.extensions[0])


class Output(ExitStack):
    """Standard output, one file, or a folder with a file for each puzzle.

    No old file is replaced until all has been sent without an error.
    """

    def __init__(self, out: Path | None, force: bool, solution: bool) -> None:
        super().__init__()
        self._out, self._force, self._solution = out, force, solution
        self._file: BinaryIO | None = None
        self._count = 0
        self._warned: set[tuple[str, str]] = set()
        self._paths: set[Path] = set()
        self._folder = out if out is not None and out.is_dir() else None
        if out is not None and not self._folder:
            refuse_existing(out, force)

    @property
    def replaces_a_file(self) -> bool:
        return self._file is not None and self._out is not None and self._out.is_file()

    def expect(self, format: Format, count: int) -> None:
        """Refuse several puzzles where only one can go."""
        if count > 1 and not format.one_line and not self._folder:
            raise TooMany(f"{format.name} holds one puzzle to a file: give --out a folder that exists")

    def put(self, content: bytes | Text, format: Format, name: str) -> None:
        """Write one puzzle that is in that format already."""
        self.expect(format, self._count + 1)
        if self._out is None and isinstance(content, Text):
            console.say(Text("\n" * bool(self._count)) + content)
        else:
            data = f"{content.plain}\n\n".encode() if isinstance(content, Text) else content
            self._put_bytes(data, format, name)
        self._count += 1

    def send(self, puzzle: Puzzle, format: Format, name: str) -> None:
        """Write one puzzle, and warn of what the format drops."""
        content = as_text(puzzle, self._solution) if format.name == "text" else format.write(puzzle)
        self.put(content, format, name)
        self.warn_of_losses(puzzle, format, name)

    def warn_of_losses(self, puzzle: Puzzle, format: Format, name: str) -> None:
        if lost := dropped(puzzle, format):
            message = f"{format.name} cannot hold {', '.join(lost.values())}"
            warning = re.sub(r" #\d+$", "", puzzle.source), message  # once for a whole pack
            if "missed" in lost or warning not in self._warned:
                console.warn(f"{puzzle.source or name}: {message}")
            self._warned.add(warning)

    def _put_bytes(self, data: bytes, format: Format, name: str) -> None:
        if self._folder:
            path = path_in(self._folder, name, format)
            if path in self._paths:
                raise InputError(f"two inputs would both be written to {path}")
            self._paths.add(path)
            draft = new_file(path, self._force)
            with self.enter_context(draft) if path.exists() else draft as file:
                file.write(data)
        elif self._out is not None:
            self._file = self._file or self.enter_context(new_file(self._out, self._force))
            self._file.write(data)
        elif not console.standard_output().isatty():
            console.say_bytes(data)
        elif b"\0" in data:
            raise InputError(f"{format.name} is not text: give --out a file, or redirect the output")
        else:
            for line in data.decode(errors="replace").splitlines():
                console.say(line)


@contextmanager
def resumable(path: Path) -> Iterator[None]:
    """Around the writing of a pack. If that stops early, it says how to carry on."""
    try:
        yield
    except (KeyboardInterrupt, Terminated, BrokenExecutor, CancelledError):
        console.notice(f"Stopped. The same command with --resume carries on {path}.")
        raise
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise InputError(f"{path}: {error.strerror}. Make room, then carry on with --resume") from None


class TooMany(InputError):
    """No later input can fare better, so this ends the command."""
