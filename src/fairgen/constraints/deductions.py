"""From what the declared rules find to the deductions that a replay takes."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from fairgen.constraints.base import Fact, Helper, Marks, Part, rivals, struck_out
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
    """All follow from the same marks, but each speaks only of what those before it have left to say."""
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
    now = dict(marks)
    for rule, finding in findings:
        if news := {(cell, value) for cell, value in finding.strikes() if value in now[cell]}:
            before = {cell: now[cell] for cell, _ in news}
            left = struck_out(before, news)
            for cell in (cell for cell in left if not left[cell]):
                raise _contradiction(model.need_of(cell), now | left, words)
            is_obvious = finding.is_obvious
            if briefly and is_obvious and min(map(len, left.values())) > 1:
                said = Deduction(
                    {}, "", ruled_out={cell: before[cell] - left[cell] for cell in _on_board(left)}
                )
            else:
                said = _said(rule, rule.restate(finding, watch, now), words, news, left)
            now.update(left)
            yield Traceable(
                said.cells,
                said.reason,
                said.evidence,
                ruled_out=said.ruled_out,
                helpers={cell: left[cell] for cell, _ in news if isinstance(cell, Helper)},
                is_obvious=is_obvious,
                retrace=partial(_retrace, rule, finding, words, news, before),
            )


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


def _said(rule: Rule, finding: Finding, words: Words, strikes: Set[Fact], left: Marks) -> Deduction:
    parts = finding.parts(strikes)
    held = [(cell, value) for cell, value in finding.held(strikes) if len(left[cell]) == 1]  # in this round
    if rule.says:
        reason = rule.says.format(name=words.names(parts), value=words.each_of(values_of(parts)))
    else:
        reason = finding.reason(strikes, words)
    cells = {cell: value for cell, value in held if not isinstance(cell, Helper)}
    lost = by_cell(strikes)
    ruled_out = {cell: lost[cell] for cell in _on_board(lost) if cell not in cells}
    evidence = _on_board(dict.fromkeys(finding.clues(strikes) or finding.evidence(strikes)))
    reason = concluded(words, reason, strikes, held, left)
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
