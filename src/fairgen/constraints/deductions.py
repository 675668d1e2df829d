"""From what the declared rules find to the deductions that a replay takes."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from fairgen.constraints.base import Fact, Helper, Marks, Part, less, rivals, struck_out
from fairgen.constraints.compiled import Compiled
from fairgen.constraints.findings import Broken, Finding
from fairgen.constraints.model import Model
from fairgen.constraints.rules import One, Rule, Suppose
from fairgen.constraints.sentences import concluded, for_broken, sentence, values_of
from fairgen.constraints.watching import Watch
from fairgen.constraints.words import Words
from fairgen.core.board import Cell
from fairgen.core.notes import Traceable
from fairgen.core.solver import Contradiction, Deduction
from fairgen.reasoning.trails import by_cell


def deductions(
    rules: Sequence[Rule], watch: Watch, marks: Marks, words: Words, compiled: Compiled, briefly: bool
) -> Iterator[Deduction]:
    """All follow from the same marks, but each speaks only of what those before it have left to say.

    `briefly` leaves out the evidence, and the reasons for obvious strikes, unless each decides a cell.
    """
    model = watch.model
    if marks == watch.finished:
        return
    try:
        if _is_finished(model, marks, compiled):
            watch.finished = marks
            return
        findings = [(rule, each) for rule in rules for each in _findings(rule, watch, marks, compiled)]
    except Broken as broken:
        raise _contradiction(broken.part, marks, words) from None
    now, untold = dict(marks), dict[Cell, frozenset[int]]()
    for rule, finding in findings:
        if briefly and len(model.values) > 2 and finding.is_obvious:
            for cell, value in finding.strikes():
                if value in now[cell]:
                    now[cell] = untold[cell] = less(now[cell], value)
        elif news := {fact for fact in finding.strikes() if fact[1] in now[fact[0]]}:
            yield from _outcomes(untold, marks, words)
            before, untold = {cell: now[cell] for cell, _ in news}, {}
            left = struck_out(before, news)
            for cell in (cell for cell in left if not left[cell]):
                raise _contradiction(model.need_of(cell), now | left, words)
            said = _said(
                rule, rule.restate(finding, watch, now), words, news, left, with_evidence=not briefly
            )
            now.update(left)
            if briefly and not model.helpers:
                yield said
                continue
            yield Traceable(
                said.cells,
                said.reason,
                said.evidence,
                ruled_out=said.ruled_out,
                helpers={cell: left[cell] for cell in left if isinstance(cell, Helper)},
                is_obvious=finding.is_obvious,
                retrace=partial(_retrace, rule, finding, words, news, before),
            )
    yield from _outcomes(untold, marks, words)


def _outcomes(left: Marks, marks: Marks, words: Words) -> Iterator[Deduction]:
    """Of obvious strikes, which have `left` these marks. Only a cell that they decide gets a sentence."""
    if undecided := {cell: marks[cell] - left[cell] for cell in left if len(left[cell]) != 1}:
        yield Deduction({}, "", ruled_out=undecided)
    for cell in sorted(cell for cell in left if len(left[cell]) == 1):
        fact = cell, min(left[cell])
        yield Deduction(dict([fact]), f"Every other value is ruled out, so {words.holds([fact])}.")


def _is_finished(model: Model, marks: Marks, compiled: Compiled) -> bool:
    """Whether the board is full and right. It raises Broken for any part, even one that no rule picks."""
    if any(len(marks[cell]) != 1 for cell in islice(model.cells, model.board)):
        return False
    known = np.reshape([min(marks[cell]) for cell in islice(model.cells, model.board)], model.shape)
    if compiled.is_worth_asking(model) and not model.helpers and compiled.solutions(model, known):
        return True
    if part := model.unmet(marks):
        raise Broken(part, marks)
    return not model.helpers or compiled.solutions(model, known) != []  # else the rules may say why not


def _findings(rule: Rule, watch: Watch, marks: Marks, compiled: Compiled) -> Iterable[Finding]:
    is_sifted = not isinstance(rule, One) and compiled.is_worth_asking(watch.model, isinstance(rule, Suppose))
    among = compiled.sift(rule, watch.model, marks) if is_sifted else None
    return () if among == [] else rule.findings(watch, marks, among)


def _contradiction(part: Part, marks: Marks, words: Words) -> Contradiction:
    return Contradiction(sentence(for_broken(words, part, marks)), _on_board(part.cells))


def _said(
    rule: Rule, finding: Finding, words: Words, strikes: Set[Fact], left: Marks, with_evidence: bool = True
) -> Deduction:
    held = [(cell, value) for cell, value in finding.held(strikes) if len(left[cell]) == 1]  # in this round
    if rule.says:
        parts = finding.parts(strikes)
        reason = rule.says.format(name=words.names(parts), value=words.each_of(values_of(parts)))
    else:
        reason = finding.reason(strikes, words)
    cells = {cell: value for cell, value in held if not isinstance(cell, Helper)}
    lost = by_cell(strikes)
    ruled_out = {at: lost[at] for at in lost if not (at in cells or isinstance(at, Helper))}
    reason = concluded(words, reason, strikes, held, left)
    if not with_evidence:
        return Deduction(cells, reason, ruled_out=ruled_out)
    evidence = _on_board(dict.fromkeys(finding.clues(strikes) or finding.evidence(strikes)))
    return Deduction(cells, reason, evidence, ruled_out=ruled_out, other_side=_on_board(finding.other_side()))


def _retrace(
    rule: Rule,
    finding: Finding,
    words: Words,
    news: Set[Fact],
    before: Marks,
    wanted: Set[Fact],
    decides: bool,
) -> tuple[Set[Fact], Deduction]:
    if decides and len(words.values) == 2:  # each of its strikes then decides a cell, for the same reason
        wanted = news
    left = struck_out(before, [*wanted, *rivals(before, finding.held(wanted))])
    return finding.basis(wanted, words.values), _said(rule, finding, words, wanted, left)


def _on_board(cells: Iterable[Any]) -> tuple[Cell, ...]:
    return tuple((int(cell[0]), int(cell[1])) for cell in cells if not isinstance(cell, Helper))
