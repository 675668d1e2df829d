"""`fairgen convert` and `fairgen book`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from fairgen import render
from fairgen.cli import console
from fairgen.cli import options as shared
from fairgen.cli.inputs import Loader, expand
from fairgen.cli.output import Output, as_text, choose_format
from fairgen.core.errors import InputError
from fairgen.core.puzzle import Puzzle, as_puzzle
from fairgen.reasoning.verdicts import verdict_on
from fairgen.storage.files import new_file, refuse_existing


def convert(
    inputs: shared.Inputs,
    to: Annotated[
        str | None,
        Option("--to", "--format", metavar="NAME", help="See `fairgen list`. By default, as --out suggests."),
    ] = None,
    out: shared.Out = None,
    solution: shared.Solution = False,
    start: shared.Start = None,
    level: shared.JudgingLevel = None,
    puzzle: shared.KindName = None,
    force: shared.Force = False,
) -> int:
    """Write puzzles in another format, or as pictures."""
    if to is None and (out is None or out.is_dir()):
        raise InputError("say which format to write, with --to")
    loader, inputs, missed = Loader(puzzle, start), expand(inputs), False
    with Output(out, force) as output:
        for loaded in loader.each(inputs):
            with loader.guard(loaded.puzzle):
                each = as_puzzle(loaded.puzzle, level)
                target = choose_format(type(each.sampler), to, out, solution)
                output.expect(target, len(inputs))
                output.send(
                    each, target, loaded.stem, as_text(each, solution) if target.name == "text" else None
                )
                verdict = verdict_on(each)
                console.say_verdict(each.source, verdict)
                is_ours = start is not None or "fair" in each.missed  # our start, or our fallback
                missed |= bool(verdict.demands) or (is_ours and not verdict.fair)
        if loader.failed and output.replaces_a_file:
            raise InputError(f"{out} was not replaced, since puzzles would be missing from it")
    return console.BAD_INPUT if loader.failed else console.MISSED if missed else 0


def book(
    inputs: shared.Inputs,
    out: Annotated[Path, Option(metavar="FILE.pdf", help="Where to write it.")],
    paper: Annotated[Literal["a4", "letter"], Option(case_sensitive=False)] = "a4",
    per_page: Annotated[
        int | None, Option(metavar="N", help="By default, as many as are comfortable.")
    ] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The book's title.")] = None,
    level: shared.JudgingLevel = None,
    puzzle: shared.KindName = None,
    force: shared.Force = False,
) -> int:
    """Make a PDF to print, with answers at the back."""
    if out.suffix.lower() != ".pdf":
        raise InputError(f"a book is a PDF: name it .pdf, not {out.name}")
    refuse_existing(out, force)
    loader = Loader(puzzle)
    missed: set[str] = set()

    def puzzles() -> Iterator[Puzzle]:
        for each, _, _ in loader.each(expand(inputs)):
            missed.update(name for name in each.missed if name != "fair")  # fairness is judged afresh
            yield each

    pdf = render.to_book(puzzles(), paper=paper, per_page=per_page, title=title, level=level)
    if loader.failed:
        raise InputError(f"{out} was not written, since puzzles would be missing from it")
    with new_file(out, force) as file:
        file.write(pdf)
    console.notice(f"Wrote {out}." + " Some puzzles missed a demand, and are marked." * bool(missed))
    return console.MISSED if missed else 0
