"""A nonogram's steps, each with its lines as they stood, so that it can be checked alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from fairgen import UNKNOWN, Grid, Step
from fairgen.kit import alternatives
from fairgen.puzzles.nonogram.lines import Line


def narrate(rounds: Iterable[list[Step]], lines: Sequence[Line], known: Grid, symbols: str) -> Iterator[Step]:
    """Each value has a symbol. A cell that may hold any is "?", and one that may hold some lists them."""
    anything, height = frozenset(range(len(symbols))), len(known)

    @cache
    def spell(values: frozenset[int]) -> str:
        some = "".join(symbols[value] for value in sorted(values))
        return "?" if values == anything else f"({some})" if some[1:] else some

    left = [[anything if each == UNKNOWN else frozenset([each]) for each in row] for row in known.tolist()]
    now = [[*map(spell, line)] for line in (*left, *zip(*left, strict=True))]
    for steps in rounds:
        # A supposition tells what each line made of the round's first position, and so shows that one.
        shown = [[*line] for line in now] if steps[0].rule == "probe" else now
        for step in steps:
            said = [
                f"{lines[at].name} stands at [{' '.join(shown[at])}]" for at in _read(step, lines, height)
            ]
            text = f"{alternatives(said, 'and')}. {step.reason}" if said else ""
            yield replace(step, reason=text[0].upper() + text[1:]) if text else step
            for (row, column), lost in step.ruled_out.items():
                left[row][column] = left[row][column].difference(lost)
                now[row][column] = now[height + column][row] = spell(left[row][column])
            for (row, column), value in step.cells.items():
                now[row][column] = now[height + column][row] = symbols[value]


def _read(step: Step, lines: Sequence[Line], height: int) -> list[int]:
    """The places of the lines whose cells the step reads."""
    if step.rule == "probe":
        phrases = ((f"{line.name} makes", f"fits {line.name}.") for line in lines)
        return [at for at, each in enumerate(phrases) if any(phrase in step.reason for phrase in each)]
    crossing = [at for row, column in step.evidence[:1] for at in (row, height + column)]
    return [at for at in crossing if lines[at].cells == step.evidence and lines[at].blocks][:1]
