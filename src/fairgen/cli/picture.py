"""`fairgen picture`, which exists for nonograms alone."""

import os
import re
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Annotated

from rich.text import Text
from typer import Argument, Context

from fairgen import FairgenError, FallbackError, Format, InputError, check
from fairgen.cli import console, flags
from fairgen.cli.flags import flag, switch
from fairgen.cli.inputs import expand
from fairgen.cli.output import Output, choose_format, path_in
from fairgen.core.cells import cells_of
from fairgen.core.puzzle import amended
from fairgen.core.words import counted, printable
from fairgen.puzzles import nonogram
from fairgen.puzzles.nonogram.pictures.contact import MOST_PICTURES
from fairgen.puzzles.nonogram.pictures.result import summary_of
from fairgen.reasoning.assessment import verdict_on
from fairgen.render.formats import formats_of
from fairgen.render.scenes import scene_of
from fairgen.render.terminal import draw
from fairgen.storage.files import refuse_existing, write_file
from fairgen.storage.ids import encode_id
from fairgen.storage.writing import json_line

_OUTCOMES = {0: "fair", console.MISSED: "NOT FAIR", console.BAD_INPUT: "failed"}
_IMAGE = "A PNG, JPEG, GIF, PBM, BMP, WebP or SVG, a text grid or a puzzle file."
_COLOURS = flag("N", "Make it in up to N colours, of at most 15.", "--colours", "--colors")
_LICENSE = flag("TEXT", "Its terms, such as CC-BY-4.0.", "--license", "--licence")
_OWN_FLAGS = "images", "format", "solution", "out", "sheet", "force"  # the library takes the rest


def picture(
    context: Context,
    images: Annotated[list[str], Argument(metavar="IMAGE", help=_IMAGE)],
    width: Annotated[int | None, flag("N", "Columns. The aspect ratio is kept.")] = None,
    height: Annotated[int | None, flag("N", "Rows.")] = None,
    colours: Annotated[int | None, _COLOURS] = None,
    crop: Annotated[bool, switch("--crop", "Trim the margins, to reach every edge.")] = False,
    pixel_art: Annotated[bool, switch("--pixel-art", "Find the grid of an enlarged sprite.")] = False,
    dot_size: Annotated[float | None, flag("PIXELS", "Give that grid: the side of one dot.")] = None,
    threshold: Annotated[float | None, flag("0..1", "Darker is filled. By default, automatic.")] = None,
    invert: Annotated[bool, switch("--invert", "Fill the light cells instead.")] = False,
    keep: Annotated[bool, switch("--keep", "Change nothing; give starting cells instead.")] = False,
    title: Annotated[str | None, flag("TEXT", "The puzzle's title. A batch takes the files' names.")] = None,
    author: Annotated[str | None, flag("TEXT", "Who drew it.")] = None,
    license: Annotated[str | None, _LICENSE] = None,
    filled: flags.Filled = None,
    rows: flags.Rows = None,
    level: flags.Level = None,
    attempts: flags.Attempts = None,
    strict: flags.Strict = False,
    format: flags.FormatName = None,
    solution: flags.Solution = False,
    out: flags.Out = None,
    sheet: Annotated[Path | None, flag("FILE.png", "Also draw each original beside its puzzle.")] = None,
    force: flags.Force = False,
) -> int:
    """Turn images into fair nonograms that still look like them."""
    asked = {name: value for name, value in context.params.items() if name not in _OWN_FLAGS}
    images, codes = expand(images), list[int]()
    kind = nonogram.ColourNonogram if colours else nonogram.Nonogram
    target = choose_format(kind, format, out, solution)
    is_batch, shown = len(images) > 1 or bool(out and out.is_dir()), list[nonogram.Picture]()
    outputs = _outputs(images, out, target)
    if target.name in ("png", "svg"):
        _spare_the_images(images, outputs)
    if sheet:
        _check_sheet(sheet, images, outputs, force)
    with Output(out, force, solution) as output:
        output.expect(target, len(images))
        for image in images:
            made = None
            try:
                with console.bar("mending") as show:
                    data = console.standard_input().read() if image == "-" else image
                    made = nonogram.picture(data, progress=show, **asked)
                made = replace(made, puzzle=amended(made.puzzle, source=image))  # so that each is warned of
                chosen = choose_format(type(made.puzzle.sampler), format, out, solution)
                if is_batch and image != "-" and "title" in chosen.holds:
                    made = _titled(made, PurePath(image).stem)
                _send(made, chosen, output, image)
            except FairgenError as error:
                is_named, is_unfair = str(error).startswith(image), isinstance(error, FallbackError)
                if len(images) == 1 or not (made or is_named or is_unfair):  # then the flags are at fault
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
            shown += [made] * bool(sheet)
        if console.BAD_INPUT in codes and output.replaces_a_file:
            raise InputError(f"{out} was not replaced, since puzzles would be missing from it")
    if sheet and shown:
        write_file(sheet, nonogram.contact_sheet(shown), force)
    if len(images) > 1:
        parts = (f"{codes.count(code):,} {word}" for code, word in _OUTCOMES.items() if code in codes)
        console.notice(f"{counted(len(images), 'image')}: {', '.join(parts)}.")
    return min(filter(None, codes), default=0)


def _outputs(images: list[str], out: Path | None, target: Format) -> list[Path]:
    if out and out.is_dir():
        return [path_in(out, PurePath(image).stem, target) for image in images]
    return [out] if out else []


def _spare_the_images(images: list[str], outputs: list[Path]) -> None:
    """A puzzle file may be mended in place, but no picture of a puzzle can stand in for an original."""
    originals = {*map(os.path.realpath, images)}
    for path in outputs:
        if os.path.realpath(path) in originals:
            raise InputError(f"{path} is the image itself: give --out another name or folder")


def _check_sheet(sheet: Path, images: list[str], outputs: list[Path], force: bool) -> None:
    if sheet.suffix.lower() != ".png":
        raise InputError(f"a contact sheet is a PNG: name it .png, not {sheet.name!r}")
    if (count := len(images)) > MOST_PICTURES:
        raise InputError(f"a contact sheet holds at most {MOST_PICTURES:,} pictures; got {count:,}")
    if os.path.realpath(sheet) in map(os.path.realpath, [*images, *map(str, outputs)]):
        raise InputError(f"{sheet} is the name of an image or a puzzle: give the contact sheet another")
    refuse_existing(sheet, force)


def _titled(made: nonogram.Picture, stem: str) -> nonogram.Picture:
    """Unless it has a title. That of heart-fill.svg is "Heart fill"."""
    words = " ".join(re.sub("[-_]", " ", stem).split())
    credits = {"title": words[:1].upper() + words[1:]} if words else {}
    return replace(made, puzzle=amended(made.puzzle, credits={**credits, **made.puzzle.credits}))


def _send(made: nonogram.Picture, target: Format, output: Output, image: str) -> None:
    if made.board.given.any() and "given" not in target.holds:
        others = "json, tatham" if "tatham" in formats_of(type(made.puzzle.sampler)) else "json"
        raise InputError(f"{target.name} cannot hold the starting cells: write {others} or a picture")
    if target.name in ("json", "text"):
        content = _before_and_after(made) if target.name == "text" else json_line(made.record())
        output.put(content, target, PurePath(image).stem)
    else:
        output.send(made.puzzle, target, PurePath(image).stem)


def _summary(image: str, made: nonogram.Picture) -> Text:
    return Text(printable(f"{image}: {summary_of(made)}"), "" if made.fair else "bold red")


def _before_and_after(made: nonogram.Picture) -> Text:
    puzzle, before = made.puzzle, replace(made.puzzle, board=made.before)
    touched = made.changes or cells_of(made.board.given)
    cells = " ".join(f"({row}, {column})" for row, column in touched)
    outcome = f"{'changed' if made.changes else 'given'}: {cells}" if touched else "nothing changed"
    left = check(before).undecided
    lines = []
    if left:
        lines += [Text(f"before: {left:,} cells undecided", "bold"), draw(scene_of(before, solution=True))]
    lines.append(Text("after" if left else "fair as it is", "bold"))
    lines.append(draw(scene_of(puzzle, solution=True), set(touched)))
    if warning := verdict_on(puzzle).warning:
        lines.append(Text(warning, "bold red"))
    lines += [Text(counted(made.stars, "star"))] if made.stars else []
    lines += [Text(outcome), Text(f"id {encode_id(puzzle.sampler, made.board)}", "dim")]
    return Text("\n").join(lines)
