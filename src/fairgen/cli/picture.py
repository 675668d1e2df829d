"""`fairgen picture`, which exists for nonograms alone."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from click import argument, command, option
from rich.text import Text

from fairgen.cli import console, progress
from fairgen.cli import options as shared
from fairgen.cli.inputs import expand
from fairgen.cli.output import Output, choose_format
from fairgen.core.board import cells_of
from fairgen.core.errors import FairgenError, InputError
from fairgen.core.formats import Format
from fairgen.core.words import counted, printable
from fairgen.generating.fallback import FallbackError
from fairgen.reasoning.checks import check
from fairgen.reasoning.verdicts import verdict_on
from fairgen.render.formats import formats_of
from fairgen.render.scenes import scene_of
from fairgen.render.terminal import draw
from fairgen.storage.ids import encode_id
from fairgen.storage.writing import json_line

if TYPE_CHECKING:
    from fairgen.puzzles.nonogram import Picture

_OUTCOMES = {0: "fair", console.MISSED: "NOT FAIR", console.BAD_INPUT: "failed"}


@command(epilog="IMAGE is a PNG, JPEG, GIF, PBM, BMP, WebP or SVG, a text grid or a puzzle file.")
@argument("images", metavar="IMAGE...", nargs=-1, required=True)
@option("--width", type=int, metavar="N", help="Columns. The aspect ratio is kept.")
@option("--height", type=int, metavar="N", help="Rows.")
@option("--colours", "--colors", type=int, metavar="N", help="Make it in up to N colours, of at most 15.")
@option("--crop", is_flag=True, help="Trim the margins.")
@option("--pixel-art", is_flag=True, help="Find the grid of an enlarged sprite.")
@option("--dot-size", type=float, metavar="PIXELS", help="Give that grid: the side of one dot.")
@option("--threshold", type=float, metavar="0..1", help="Darker is filled. By default, automatic.")
@option("--invert", is_flag=True, help="Fill the light cells instead.")
@option("--keep", is_flag=True, help="Change nothing; give starting cells instead.")
@option("--title", metavar="TEXT", help="The puzzle's title.")
@option("--author", metavar="TEXT", help="Who drew it.")
@option("--license", "--licence", metavar="TEXT", help="Its terms, such as CC-BY-4.0.")
@shared.filled
@shared.rows
@shared.level
@option("--attempts", type=int, metavar="N", help="The budget.")
@shared.strict
@shared.format
@shared.solution
@shared.out
@shared.force
def picture(
    images: Sequence[str], format: str | None, solution: bool, out: Path | None, force: bool, **options: Any
) -> int:
    """Turn images into fair nonograms that still look like them."""
    from fairgen.puzzles import nonogram

    images, codes = expand(images), list[int]()
    kind = nonogram.ColourNonogram if options["colours"] else nonogram.Nonogram
    target = choose_format(kind, format, out, solution)
    with Output(out, force) as output:
        output.expect(target, len(images))
        for image in images:
            made = None
            try:
                with progress.bar("mending") as show:
                    data = console.standard_input().read() if image == "-" else image
                    made = nonogram.picture(data, progress=show, **options)
                _send(made, choose_format(type(made.puzzle.sampler), format, out, solution), output, image)
            except FairgenError as error:
                is_named, is_unfair = str(error).startswith(image), isinstance(error, FallbackError)
                if len(images) == 1 or not (made or is_named or is_unfair):  # then the options are at fault
                    raise
                code = console.MISSED if is_unfair else console.BAD_INPUT
                codes.append(console.fail(error if is_named else f"{image}: {error}", code))
                continue
            if out is not None:
                console.say(_summary(image, made) if len(images) > 1 else _before_and_after(made))
                console.flush()
            for notice in made.notices:
                console.notice(f"{image}: {notice}")
            codes.append(0 if made.fair else console.MISSED)
        if console.BAD_INPUT in codes and output.replaces_a_file:
            raise InputError(f"{out} was not replaced, since puzzles would be missing from it")
    if len(images) > 1:
        parts = (f"{codes.count(code):,} {word}" for code, word in _OUTCOMES.items() if code in codes)
        console.notice(f"{counted(len(images), 'image')}: {', '.join(parts)}.")
    return min(filter(None, codes), default=0)


def _send(made: "Picture", target: Format, output: Output, image: str) -> None:
    if made.board.given.any() and "given" not in target.holds:
        others = "json, tatham" if "tatham" in formats_of(type(made.puzzle.sampler)) else "json"
        raise InputError(f"{target.name} cannot hold the starting cells: write {others} or a picture")
    content: bytes | Text | None = None
    if target.name == "json":
        content = json_line(made.record())
    elif target.name == "text":
        content = _before_and_after(made)
    output.send(made.puzzle, target, PurePath(image).stem, content)


def _summary(image: str, made: "Picture") -> Text:
    height, width = made.board.solution.shape
    colours = made.puzzle.sampler.params.get("colours")
    given = int(made.board.given.sum())
    parts = [
        f"{width}x{height}" + (f" in {counted(colours, 'colour')}" if colours else ""),
        "fair" if made.fair else "NOT FAIR",
        f"{counted(given, 'cell')} given" if given else f"{counted(len(made.changes), 'cell')} changed",
    ]
    return Text(printable(f"{image}: {', '.join(parts)}"), "" if made.fair else "bold red")


def _before_and_after(made: "Picture") -> Text:
    puzzle = made.puzzle
    assert puzzle.board is not None
    before = replace(puzzle, board=made.before)
    given = cells_of(puzzle.board.given)
    touched = made.changes or given
    cells = " ".join(f"({row}, {column})" for row, column in touched)
    outcome = f"{'changed' if made.changes else 'given'}: {cells}" if touched else "nothing changed"
    left = check(before).undecided
    lines = (
        [Text(f"before: {left:,} cells undecided", "bold"), draw(scene_of(before, solution=True))]
        if left
        else []
    )
    lines += [
        Text("after" if left else "fair as it is", "bold"),
        draw(scene_of(puzzle, solution=True), set(touched)),
    ]
    if warning := verdict_on(puzzle).warning:
        lines.append(Text(warning, "bold red"))
    return Text("\n").join(
        [*lines, Text(outcome), Text(f"id {encode_id(puzzle.sampler, puzzle.board)}", "dim")]
    )
