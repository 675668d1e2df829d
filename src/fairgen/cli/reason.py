"""`fairgen hint` and `explain`."""

from pathlib import Path
from typing import Annotated

from rich.text import Text

import fairgen
from fairgen import Contradiction, Hint, Puzzle
from fairgen.cli import console, flags
from fairgen.cli.inputs import Loaded, Loader, expand
from fairgen.core.board import undecided
from fairgen.core.puzzle import reading_of
from fairgen.core.scene import TidyScene
from fairgen.core.tidying import tidy
from fairgen.core.words import printable, settings
from fairgen.reasoning.assessment import verdict_on
from fairgen.reasoning.explanations import goes_on_in_play
from fairgen.reasoning.marks import with_marks
from fairgen.reasoning.sentences import sentence_of
from fairgen.render.scenes import mismatch_of
from fairgen.render.terminal import draw
from fairgen.storage.marks import read_marks

_POSITION = flags.flag("FILE", "The player's grid, with ? where they have done nothing; or a saved game.")


def hint(
    input: flags.Input,
    position: Annotated[Path | None, _POSITION] = None,
    level: flags.Level = None,
    start: flags.Start = None,
    kinds: flags.Kinds = None,
    filled: flags.Filled = None,
    rows: flags.Rows = None,
    mines: flags.Mines = None,
    format: flags.Report = "text",
) -> int:
    """Point out a mistake, or else the simplest next deduction."""
    read = Loader(kinds, start, filled=filled, rows=rows, mines=mines).one(input)
    loaded, about = read.puzzle, read.record()
    if format == "text":
        console.say(_heading(loaded))
    marks = loaded.marks if position is None else read_marks(position, loaded)
    found = fairgen.hint(loaded, marks, level=level)
    marked = with_marks(loaded, marks)
    stuck = found is None and undecided(marked.shown) > 0
    verdict = verdict_on(loaded, dear=True)
    console.say_verdict(loaded.source, verdict)
    if format == "json":
        console.say_json({**about, "hint": found and found.record(), **verdict.record()})
    elif found is None:
        console.say("These rules prove nothing more from here." if stuck else "Nothing is left to deduce.")
    else:
        _show(loaded, tidy(marked.scene()), found)
    return console.MISSED if stuck else 0


def explain(
    inputs: flags.Inputs,
    level: flags.Level = None,
    start: flags.Start = None,
    kinds: flags.Kinds = None,
    filled: flags.Filled = None,
    rows: flags.Rows = None,
    mines: flags.Mines = None,
    format: flags.Report = "text",
) -> int:
    """Print every deduction from start to finish."""
    loader, missed = Loader(kinds, start, filled=filled, rows=rows, mines=mines), False
    for number, loaded in enumerate(loader.each(expand(inputs))):
        with loader.guard(loaded.puzzle):
            if format == "text":
                console.say(Text("\n" * bool(number)) + _heading(loaded.puzzle))
            try:
                missed |= not _explain(loaded, level, format)
            except Contradiction as error:
                missed = True
                console.fail(f"{loaded.puzzle.source}: the puzzle is contradictory. {error}")
    return console.BAD_INPUT if loader.failed else console.MISSED if missed else 0


def _explain(loaded: Loaded, level: str | None, format: str) -> bool:
    """Returns whether the rules get as far as anybody could."""
    explanation = fairgen.explain(puzzle := loaded.puzzle, level=level)
    goes_on = goes_on_in_play(puzzle, explanation)
    left = 0 if goes_on else explanation.undecided
    if format == "json":
        console.say_json(loaded.record() | explanation.record())
        return not left
    for number, step in enumerate(explanation.steps, 1):
        console.say(f"{number:>{len(str(len(explanation.steps)))}}. {sentence_of(puzzle, step)}")
    if explanation.profile:
        console.say(f"Profile, the times that each rule is forced: {settings(explanation.profile)}.")
    ending = f"Stuck, with {left:,} cells beyond level {explanation.level}." if left else "Cleared."
    if goes_on and explanation.undecided:
        ending = "Play these to uncover more clues."
    console.say(f"{ending} Steps by rule: {settings(explanation.counts) or 'none'}.", "bold")
    return not left


def _heading(puzzle: Puzzle) -> Text:
    return Text(printable(f"{puzzle.source}: {reading_of(puzzle)}"), "bold")


def _show(puzzle: Puzzle, scene: TidyScene, found: Hint) -> None:
    if mismatch := mismatch_of(puzzle, scene):
        console.say(draw(scene))
        console.notice(mismatch)
    else:
        console.say(draw(scene, found.cells or found.evidence, found.evidence, rulers=True))
    if found.steps and found.mistake:
        console.say("A mark is wrong.")
    for step in [each for each in found.steps if str(each.reason) in found.reason] or [found]:
        console.say(sentence_of(puzzle, step))
