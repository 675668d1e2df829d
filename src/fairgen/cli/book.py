"""`fairgen book`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from click import command, option

from fairgen import render
from fairgen.cli import console
from fairgen.cli import options as shared
from fairgen.cli.inputs import Loader, expand
from fairgen.core.errors import InputError
from fairgen.core.puzzle import Puzzle
from fairgen.storage.files import new_file, refuse_existing


@command(epilog=shared.ABOUT_INPUT)
@shared.inputs
@option("--out", type=Path, required=True, metavar="FILE.pdf", help="Where to write it.")
@option("--paper", default="a4", metavar="SIZE", help="a3, a4, a5, letter, or such as 6x9in or 148x210mm.")
@option("--gutter", metavar="LENGTH", help="More margin beside the spine, such as 0.5in.")
@option("--per-page", type=int, metavar="N", help="By default, as many as are comfortable.")
@option("--keep-order", is_flag=True, help="Print them as they come, and not from easy to hard.")
@option("--title", metavar="TEXT", help="Adds a title page and a copyright page.")
@option("--copyright", metavar="TEXT", help="Your own notice, for the copyright page.")
@shared.judging_level
@shared.kinds
@shared.filled
@shared.rows
@shared.force
def book(inputs: Sequence[str], out: Path, kinds: Sequence[str], force: bool, **options: Any) -> int:
    """Make a PDF to print, with answers at the back."""
    if out.suffix.lower() != ".pdf":
        raise InputError(f"a book is a PDF: name it .pdf, not {out.name}")
    refuse_existing(out, force)
    loader = Loader(kinds, filled=options.pop("filled"), rows=options.pop("rows"))
    missed: set[str] = set()

    def puzzles() -> Iterator[Puzzle]:
        for each, _, _ in loader.each(expand(inputs)):
            missed.update(name for name in each.missed if name != "fair")  # fairness is judged afresh
            yield each

    pdf = render.to_book(puzzles(), **options)
    if loader.failed:
        raise InputError(f"{out} was not written, since puzzles would be missing from it")
    with new_file(out, force) as file:
        file.write(pdf)
    console.notice(f"Wrote {out}." + " Some puzzles missed a demand, and are marked." * bool(missed))
    return console.MISSED if missed else 0
