"""`fairgen hint` and `explain`."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

import numpy as np

import fairgen
from fairgen import UNKNOWN, Cell, Hint, Puzzle, Step
from fairgen.cli import console, flags
from fairgen.cli.inputs import Loader
from fairgen.core.board import undecided
from fairgen.core.places import Places, places_of
from fairgen.core.puzzle import reading_of
from fairgen.core.scene import TidyScene
from fairgen.core.tidying import tidy
from fairgen.core.words import alternatives, settings
from fairgen.reasoning.assessment import verdict_on
from fairgen.reasoning.explanations import goes_on_in_play
from fairgen.reasoning.hints import real_position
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
    loaded, about = _load(input, Loader(kinds, start, filled=filled, rows=rows, mines=mines), format)
    marks = loaded.marks if position is None else read_marks(position, loaded)
    found = fairgen.hint(loaded, marks, level=level)
    seen, claims = real_position(loaded, marks)
    shown = np.where(seen.known == UNKNOWN, claims, seen.known)
    stuck = found is None and undecided(shown) > 0
    verdict = verdict_on(loaded, dear=True)
    console.say_verdict(loaded.source, verdict)
    if format == "json":
        console.say_json({**about, "hint": found and found.record(), **verdict.record()})
    elif found is None:
        console.say("These rules prove nothing more from here." if stuck else "Nothing is left to deduce.")
    else:
        _show(loaded, tidy(loaded.sampler.scene(seen.clues, shown)), found)
    return console.MISSED if stuck else 0


def explain(
    input: flags.Input,
    level: flags.Level = None,
    start: flags.Start = None,
    kinds: flags.Kinds = None,
    filled: flags.Filled = None,
    rows: flags.Rows = None,
    mines: flags.Mines = None,
    format: flags.Report = "text",
) -> int:
    """Print every deduction from start to finish."""
    loaded, about = _load(input, Loader(kinds, start, filled=filled, rows=rows, mines=mines), format)
    explanation = fairgen.explain(loaded, level=level)
    goes_on = goes_on_in_play(loaded, explanation)
    left = 0 if goes_on else explanation.undecided
    if format == "json":
        console.say_json(about | explanation.record())
    else:
        for number, step in enumerate(explanation.steps, 1):
            console.say(f"{number:>{len(str(len(explanation.steps)))}}. {_sentence(loaded, step)}")
        if explanation.profile:
            console.say(f"Profile, the times that each rule is forced: {settings(explanation.profile)}.")
        ending = f"Stuck, with {left:,} cells beyond level {explanation.level}." if left else "Cleared."
        if goes_on and explanation.undecided:
            ending = "Play these to uncover more clues."
        console.say(f"{ending} Steps by rule: {settings(explanation.counts) or 'none'}.", "bold")
    return console.MISSED if left else 0


def _load(input: str, loader: Loader, format: str) -> tuple[Puzzle, dict[str, Any]]:
    """The puzzle, and what JSON says of it. Text says that at once."""
    loaded = loader.one(input)
    if format == "text":
        console.say(f"{loaded.puzzle.source}: {reading_of(loaded.puzzle)}", "bold")
    return loaded.puzzle, loaded.record()


def _show(puzzle: Puzzle, scene: TidyScene, found: Hint) -> None:
    if mismatch := mismatch_of(puzzle, scene):
        console.say(draw(scene))
        console.notice(mismatch)
    else:
        console.say(draw(scene, found.cells or found.evidence, found.evidence, rulers=True))
    if found.steps and found.mistake:
        console.say("A mark is wrong.")
    for step in [each for each in found.steps if str(each.reason) in found.reason] or [found]:
        console.say(_sentence(puzzle, step))


def _sentence(puzzle: Puzzle, step: Step) -> str:
    """Such as "[full] The 1 at … → mine: (2, 3)", or "[pair] … → not 3 or 7: (4, 2)"."""
    words = dict(enumerate(puzzle.sampler.words))
    groups = defaultdict(list)
    for cell, values in step.ruled_out.items():
        if cell not in step.cells:
            lost = alternatives([words.get(each, str(each)) for each in sorted(values)])
            groups[f"not {lost}"].append(cell)
    for cell, value in sorted(step.cells.items(), key=lambda item: item[1]):
        groups[words.get(value, str(value))].append(cell)
    places = places_of(puzzle.sampler.solver)

    def named(cells: list[Cell]) -> str:
        return (
            " ".join(map(str, cells)) if type(places) is Places else places.name(sorted(cells), puzzle.shape)
        )

    outcome = "; ".join(f"{label}: {named(cells)}" for label, cells in groups.items())
    return f"[{step.rule}] {step.reason}" + (f" → {outcome}" if outcome else "")
