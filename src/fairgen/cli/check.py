"""`fairgen check`."""

from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import fairgen
from fairgen import Cell, InputError, Puzzle, Report, render
from fairgen.cli import console, flags
from fairgen.cli.flags import flag, switch
from fairgen.cli.inputs import Loader, expand
from fairgen.core.grades import grade_of
from fairgen.core.puzzle import Notice, reading_of
from fairgen.core.words import listed, spell
from fairgen.reasoning.sat import has_exact
from fairgen.render.scenes import diagnosis_of, figure_of, mismatch_of
from fairgen.render.terminal import draw
from fairgen.storage.files import refuse_existing, write_file

_MOST_LISTED = 12
_COLOURS = {"fair": "green", "stuck": "yellow", "contradictory": "red"}


def check(
    inputs: flags.Inputs,
    exact: Annotated[bool, switch("--exact", "Also say for certain whether a guess is needed.")] = False,
    level: flags.Level = None,
    start: flags.Start = None,
    kinds: flags.Kinds = None,
    filled: flags.Filled = None,
    rows: flags.Rows = None,
    mines: flags.Mines = None,
    format: flags.Report = "text",
    out: Annotated[Path | None, flag("FILE", "Draw what was found in one puzzle, as .svg or .png.")] = None,
    force: flags.Force = False,
) -> int:
    """Say whether puzzles are fair, stuck or contradictory."""
    loader = Loader(kinds, start, filled=filled, rows=rows, mines=mines)
    inputs, all_fair = expand(inputs), True
    puzzles = loader.each(inputs)
    head = list(islice(puzzles, 2 if len(inputs) == 1 else 0))
    if out:
        _refuse_picture(out, force, several=len(inputs) > 1 or len(head) > 1)
    for loaded in chain(head, puzzles):
        with loader.guard(each := loaded.puzzle):
            report = fairgen.check(each, level=level, exact=exact)
            is_sound = all(isinstance(note, Notice) for note in each.notes) and not report._is_disputed
            all_fair &= report.verdict == "fair" and is_sound
            if format == "json":
                console.say_json(loaded.record() | report.record())
            else:
                _show(each, report, alone=len(head) == 1)
            if out and out.suffix.lower() == ".png":
                write_file(out, render.to_png(each, report=report), force)
            elif out:
                write_file(out, render.to_svg(each, report=report).encode(), force)
    return console.BAD_INPUT if loader.failed else 0 if all_fair else console.MISSED


def _refuse_picture(out: Path, force: bool, several: bool) -> None:
    if out.suffix.lower() not in (".svg", ".png"):
        raise InputError(f"check draws a picture: name it .svg or .png, not {out.name}")
    if several:
        raise InputError("a picture holds one puzzle: check one at a time with --out")
    refuse_existing(out, force)


def _show(puzzle: Puzzle, report: Report, alone: bool) -> None:
    lines = []
    if not (report.verdict == "stuck" and puzzle.is_under_way):  # with no layout, every game is stuck
        lines.append((_verdict(puzzle, report, alone), _COLOURS[report.verdict]))
    if report.exact:
        safe = f" Safe: {_listed(report.safe, alone)}" if report.safe and puzzle.is_under_way else ""
        lines.append((f"{report.exact}. {diagnosis_of(puzzle, report)}{safe}", "bold"))
    for at, (line, style) in enumerate(lines):
        console.say(f"{puzzle.source}: {line}" + f" ({reading_of(puzzle)})" * (at == 0), style)
    if alone and report.verdict == "stuck":
        scenes, marked, caption = figure_of(puzzle, report)
        for scene in scenes:
            console.say(draw(scene, marked, rulers=not mismatch_of(puzzle, scene)))
        console.say(caption)


def _verdict(puzzle: Puzzle, report: Report, in_full: bool) -> str:
    if report.verdict == "contradictory":
        return f"contradictory. {report.reason}"
    if report.verdict == "fair":
        starts = report.starts and f"; it has no start, and these work: {_listed(report.starts, in_full)}"
        grade = grade_of(puzzle.sampler.solver, str(report.needs))
        needs = grade if grade == report.needs else f"{report.needs}, which is {grade}"
        return f"fair at level {report.level}, needs {needs}{starts or ''}"
    where = ":" if report.starts is None else " from every start, and at best"
    beyond = "no level clears it"
    if report.needs:
        beyond = f"level {report.needs} clears it"
    elif report.untried:
        beyond = f"level {report.untried} takes long, and is only tried with --level {report.untried}"
    if not (report.needs or report.exact) and has_exact(puzzle.sampler):
        beyond += "; --exact says whether it needs a guess"
    return f"stuck at level {report.level}{where} {report.undecided:,} cells undecided; {beyond}"


def _listed(cells: Sequence[Cell], in_full: bool) -> str:
    return listed([*map(spell, cells)], len(cells) if in_full else _MOST_LISTED, " ")
