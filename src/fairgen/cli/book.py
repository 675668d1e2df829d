"""`fairgen book`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from fairgen import InputError, Puzzle, render
from fairgen.cli import console, flags
from fairgen.cli.flags import flag, switch
from fairgen.cli.inputs import Loader, expand
from fairgen.storage.files import refuse_existing, write_file


def book(
    inputs: flags.Inputs,
    out: Annotated[Path, flag("FILE.pdf", "Where to write it.")],
    paper: Annotated[str, flag("SIZE", "a3, a4, a5, letter, or such as 6x9in or 148x210mm.")] = "a4",
    gutter: Annotated[str | None, flag("LENGTH", "More margin beside the spine, such as 0.5in.")] = None,
    per_page: Annotated[int | None, flag("N", "By default, as many as are comfortable.")] = None,
    keep_order: Annotated[bool, switch("--keep-order", "Print them as they come, not easy to hard.")] = False,
    title: Annotated[str | None, flag("TEXT", "Adds a title page and a copyright page.")] = None,
    copyright: Annotated[str | None, flag("TEXT", "Your own notice, for the copyright page.")] = None,
    level: flags.JudgingLevel = None,
    kinds: flags.Kinds = None,
    filled: flags.Filled = None,
    rows: flags.Rows = None,
    force: flags.Force = False,
) -> int:
    """Make a PDF to print, with answers at the back."""
    if out.suffix.lower() != ".pdf":
        raise InputError(f"a book is a PDF: name it .pdf, not {out.name}")
    refuse_existing(out, force)
    loader, missed = Loader(kinds, filled=filled, rows=rows), set[str]()

    def puzzles() -> Iterator[Puzzle]:
        for each, _, _ in loader.each(expand(inputs)):
            missed.update(name for name in each.missed if name != "fair")  # fairness is judged afresh
            yield each

    layout: dict[str, Any] = {
        "paper": paper,
        "gutter": gutter,
        "per_page": per_page,
        "keep_order": keep_order,
    }
    pdf = render.to_book(puzzles(), title=title, copyright=copyright, level=level, **layout)
    if loader.failed:
        raise InputError(f"{out} was not written, since puzzles would be missing from it")
    write_file(out, pdf, force)
    console.notice(f"Wrote {out}." + " Some puzzles missed a demand, and are marked." * bool(missed))
    return console.MISSED if missed else 0
