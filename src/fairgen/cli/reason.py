"""`fairgen hint` and `explain`."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from click import command, option

from fairgen.cli import console
from fairgen.cli import options as shared
from fairgen.cli.inputs import Loader
from fairgen.core.board import UNKNOWN, undecided
from fairgen.core.puzzle import Puzzle, reading_of
from fairgen.core.scene import TidyScene, tidy
from fairgen.core.solver import Step
from fairgen.core.words import alternatives, settings
from fairgen.reasoning import explanations, hints
from fairgen.reasoning.verdicts import verdict_on
from fairgen.render.scenes import mismatch_of
from fairgen.render.terminal import draw
from fairgen.storage.marks import read_marks


@command(epilog=shared.ABOUT_INPUT)
@shared.input
@option(
    "--position",
    type=Path,
    metavar="FILE",
    help="The player's grid, with ? where they have done nothing; or a saved game.",
)
@shared.level
@shared.start
@shared.kinds
@shared.filled
@shared.rows
@shared.mines
@shared.report
def hint(
    input: str,
    position: Path | None,
    level: str | None,
    start: str | None,
    kinds: Sequence[str],
    format: str,
    **said: Any,
) -> int:
    """Point out a mistake, or else the simplest next deduction."""
    loaded, about = _load(input, kinds, start, format, said)
    marks = loaded.marks if position is None else read_marks(position, loaded)
    found = hints.hint(loaded, marks, level=level)
    seen, claims = hints.real_position(loaded, marks)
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


@command(epilog=shared.ABOUT_INPUT)
@shared.input
@shared.level
@shared.start
@shared.kinds
@shared.filled
@shared.rows
@shared.mines
@shared.report
def explain(
    input: str, level: str | None, start: str | None, kinds: Sequence[str], format: str, **said: Any
) -> int:
    """Print every deduction from start to finish."""
    loaded, about = _load(input, kinds, start, format, said)
    explanation = explanations.explain(loaded, level=level)
    goes_on = explanations.goes_on_in_play(loaded, explanation)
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


def _load(
    input: str, kinds: Sequence[str], start: str | None, format: str, said: dict[str, Any]
) -> tuple[Puzzle, dict[str, Any]]:
    """The puzzle, and what JSON says of it. Text says that at once."""
    loaded = Loader(kinds, start, **said).one(input)
    if format == "text":
        console.say(f"{loaded.puzzle.source}: {reading_of(loaded.puzzle)}", "bold")
    return loaded.puzzle, loaded.record()


def _show(puzzle: Puzzle, scene: TidyScene, found: hints.Hint) -> None:
    if mismatch := mismatch_of(puzzle, scene):
        console.say(draw(scene))
        console.notice(mismatch)
    else:
        console.say(draw(scene, found.cells or found.evidence, found.evidence, rulers=True))
    if found.steps and found.mistake:
        console.say("A mark is wrong.")
    for step in found.steps or [found]:
        console.say(_sentence(puzzle, step))


def _sentence(puzzle: Puzzle, step: Step) -> str:
    """Such as "[full] The 1 at … → mine: (2, 3)", or "[pair] … → not 3 or 7: (4, 2)"."""
    words = dict(enumerate(puzzle.sampler.words))
    groups = defaultdict(list)
    for cell, values in step.ruled_out.items():
        if cell not in step.cells:
            groups[f"not {alternatives([words.get(each, str(each)) for each in sorted(values)])}"].append(
                cell
            )
    for cell, value in sorted(step.cells.items(), key=lambda item: item[1]):
        groups[words.get(value, str(value))].append(cell)
    outcome = "; ".join(f"{label}: {' '.join(map(str, cells))}" for label, cells in groups.items())
    return f"[{step.rule}] {step.reason}" + (f" → {outcome}" if outcome else "")
