"""`fairgen picture`, which exists for nonograms alone."""

from dataclasses import replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from click import argument, command, option
from rich.text import Text

from fairgen.cli import console, progress
from fairgen.cli import options as shared
from fairgen.cli.inputs import only_match
from fairgen.cli.output import Output, choose_format
from fairgen.core.board import cells_of
from fairgen.core.errors import InputError
from fairgen.reasoning.checks import check
from fairgen.reasoning.verdicts import verdict_on
from fairgen.render.scenes import scene_of
from fairgen.render.terminal import draw
from fairgen.storage.ids import encode_id
from fairgen.storage.writing import json_line

if TYPE_CHECKING:
    from fairgen.puzzles.nonogram import Picture


@command(epilog="IMAGE is a PNG, JPEG, GIF or PBM, a text grid or a puzzle file.")
@argument("image")
@option("--width", type=int, metavar="N", help="Columns. The aspect ratio is kept.")
@option("--height", type=int, metavar="N", help="Rows.")
@option("--threshold", type=float, metavar="0..1", help="Darker is filled. By default, automatic.")
@option("--invert", is_flag=True, help="Fill the light cells instead.")
@option("--keep", is_flag=True, help="Change nothing; give starting cells instead.")
@shared.level
@option("--attempts", type=int, metavar="N", help="The budget.")
@shared.strict
@shared.format
@shared.solution
@shared.out
@shared.force
def picture(
    image: str,
    width: int | None,
    height: int | None,
    threshold: float | None,
    invert: bool,
    keep: bool,
    level: str | None,
    attempts: int | None,
    strict: bool,
    format: str | None,
    solution: bool,
    out: Path | None,
    force: bool,
) -> int:
    """Turn an image into a fair nonogram that still looks like it."""
    from fairgen.puzzles import nonogram

    image = only_match(image)
    target = choose_format(nonogram.Nonogram, format, out, solution)
    with Output(out, force) as output, progress.bar("mending") as show:
        made = nonogram.picture(
            console.standard_input().read() if image == "-" else image,
            width=width,
            height=height,
            threshold=threshold,
            invert=invert,
            keep=keep,
            level=level,
            attempts=attempts,
            strict=strict,
            progress=show,
        )
        if made.board.given.any() and "given" not in target.holds:
            raise InputError(f"{target.name} cannot hold the starting cells: write json, tatham or a picture")
        content: bytes | Text | None = None
        if target.name == "json":
            content = json_line(made.record())
        elif target.name == "text":
            content = _before_and_after(made)
        output.send(made.puzzle, target, PurePath(image).stem, content)
        if out is not None:
            console.say(_before_and_after(made))
            console.flush()
    return console.MISSED if made.missed else 0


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
