"""`fairgen book`."""

from pathlib import Path
from typing import Annotated

from fairgen import InputError, render
from fairgen.cli import console, flags
from fairgen.cli.flags import flag
from fairgen.cli.inputs import Loader
from fairgen.render.collection import MAX_PUZZLES
from fairgen.storage.files import refuse_existing, write_file

_GUTTER = "More margin beside the spine, such as 0.5in. By default, what Amazon KDP asks for."


def book(
    inputs: flags.Inputs,
    out: Annotated[Path, flag("FILE.pdf", "Where to write it.")],
    paper: Annotated[str, flag("SIZE", "a3, a4, a5, letter, or such as 6x9in or 148x210mm.")] = "a4",
    gutter: Annotated[str | None, flag("LENGTH", _GUTTER)] = None,
    per_page: Annotated[int | None, flag("N", "By default, as many as are comfortable.")] = None,
    keep_order: flags.KeepOrder = False,
    title: Annotated[str | None, flag("TEXT", "Adds a title page and a copyright page.")] = None,
    author: Annotated[str | None, flag("TEXT", "For the title page and the PDF's properties.")] = None,
    copyright: Annotated[str | None, flag("TEXT", "Your own notice, for the copyright page.")] = None,
    level: flags.JudgingLevel = None,
    kinds: flags.Kinds = None,
    filled: flags.Filled = None,
    rows: flags.Rows = None,
    force: flags.Force = False,
) -> int:
    """Make a PDF to print, with answers at the back."""
    if out.suffix.lower() != ".pdf":
        raise InputError(f"a book is a PDF: name it .pdf, not {out.name!r}")
    refuse_existing(out, force)
    puzzles = Loader(kinds, filled=filled, rows=rows).all(inputs, out, MAX_PUZZLES)
    pdf = render.to_book(
        puzzles,
        paper=paper,
        per_page=per_page,
        title=title,
        level=level,
        gutter=gutter,
        keep_order=keep_order,
        copyright=copyright,
        author=author,
    )
    write_file(out, pdf, force)
    return console.say_written(out, puzzles)
