"""Applying the rules of a level until they stop."""

from fairgen.constraints.arrays import (
    ALIEN,
    AT_ONCE,
    BIT,
    FORM,
    NAME,
    NO_LIMIT,
    NO_PART,
    NO_VALUE,
    ONE,
    SAME_VALUE,
    SIZE,
    SUM,
    SUPPOSE,
    Array,
    Net,
    wide,
)
from fairgen.constraints.kernels.one import follow, look_at
from fairgen.constraints.kernels.search import SOLVED, find_truth, search_truth
from fairgen.constraints.kernels.sums import add_up
from fairgen.constraints.kernels.work import (
    DUE,
    FOUND,
    HELD,
    OPEN,
    STRUCK,
    SUPPOSED,
    TRAIL,
    Work,
    copy,
    is_cleared,
    new_work,
    read_cells,
    say,
    say_cells,
    state_after,
    undo,
    wake,
    wake_all,
)
from fairgen.jit import helper, inline, kernel, paste


@kernel
def play(net: Net, rules: Array, known: Array, solution: Array, covered: Array, counts: Array) -> bool:
    """Fill in `known`, and count each name's rounds if there are `counts`. Declines if nothing fits.

    `covered` has, for each cell, the first of two limits that only apply once the cell is known, or NO_PART.
    """
    work, is_counting, is_full, has_truth = new_work(net), len(counts) > 0, True, has_sum(rules)
    for cell in range(net.board):
        is_full &= known[cell] >= 0
        has_truth |= solution[cell] != NO_VALUE or known[cell] == ALIEN
    if (has_truth or is_full) and find_truth(net, work, known, solution) != SOLVED:
        return False
    if is_full:
        return True
    for limit in covered:
        if limit != NO_PART:
            work.uses[limit] = work.uses[limit + 1] = 0
    ones = AT_ONCE + (0 if is_counting else bits_of_one(rules))
    say_cells(net, work, known)
    wake_all(net, work, ones)
    if not (_take_in(net, work, ones, covered) and run_rounds(net, work, rules, ones, covered, counts)):
        return False
    read_cells(net, work, known)
    if has_truth or not is_cleared(net, work):
        return True
    return find_truth(net, work, known, solution) == SOLVED  # a part that no rule picks may yet be broken


@kernel
def sift(net: Net, rule: Array, struck: Array) -> bool:
    """In place of the facts that are `struck`, mark those that a Suppose refutes, or that a Sum's sums count.

    Declines if a part breaks, or if a Sum has no solution to see.
    """
    work, no = new_work(net), len(struck) < 0  # a literal False would compile its callees again
    if rule[FORM] == SUM:
        _say_struck(work, struck)
        if search_truth(net, work, wide(0)) != SOLVED:
            return False
    _say_struck(work, struck)
    if not follow(net, work, wide(AT_ONCE), NO_VALUE, NO_LIMIT):
        return False
    if rule[FORM] == SUM:
        add_up(net, work, rule[BIT], rule[SIZE], wide(AT_ONCE), not no)
    elif not apply(net, work, rule, wide(AT_ONCE), no):
        return False
    copy(work.proved, struck)
    return True


@inline
def _say_struck(work: Work, struck: Array) -> None:
    for fact in range(len(struck)):
        if struck[fact]:
            say(work, 2 * fact + 1)


@inline
def has_sum(rules: Array) -> bool:
    found = False
    for row in range(len(rules)):
        found |= rules[row, FORM] == SUM
    return found


@inline
def bits_of_one(rules: Array) -> int:
    bits = 0
    for row in range(len(rules)):
        bits |= rules[row, BIT] * (rules[row, FORM] == ONE)
    return bits


@helper
def run_rounds(net: Net, work: Work, rules: Array, ones: int, covered: Array, counts: Array) -> bool:
    """In each, the first name that moves applies all that it proves. The rules in `ones` follow at once.

    Returns whether nothing broke.
    """
    row, is_counting, no = 0, len(counts) > 0, len(counts) < 0  # a literal False would compile again
    while row < len(rules) and not is_cleared(net, work):
        name, before = rules[row, NAME], work.lengths[TRAIL]
        while row < len(rules) and rules[row, NAME] == name:
            if rules[row, FORM] == SUM:
                add_up(net, work, rules[row, BIT], rules[row, SIZE], ones, no)
            elif not (rules[row, BIT] & ones or apply(net, work, rules[row], ones, not is_counting)):
                return False
            row += 1
        for fact in range(len(work.proved)):
            if work.proved[fact]:
                say(work, 2 * fact + work.proved[fact] - 1)
                work.proved[fact] = OPEN
        if not _take_in(net, work, ones, covered):
            return False
        if work.lengths[TRAIL] > before:
            row = 0
            if is_counting:
                counts[name] += 1
    return True


@helper
def _take_in(net: Net, work: Work, ones: int, covered: Array) -> bool:
    """Follow what has been said, and each clue that this uncovers. Returns whether nothing broke."""
    while True:
        before = work.lengths[TRAIL]
        if not follow(net, work, ones, NO_VALUE, NO_LIMIT):
            return False
        for at in range(before, work.lengths[TRAIL] if len(covered) else before):
            cell = work.trail[at] // (2 * net.values)
            if work.state[work.trail[at] >> 1] == HELD and cell < net.board and covered[cell] != NO_PART:
                for limit in range(covered[cell], covered[cell] + 2):
                    work.uses[limit] = net.uses[limit]
                    if work.slack[limit] <= 0 and work.uses[limit] & ones:
                        wake(work, limit)
        if not work.lengths[DUE]:
            return True


@helper
def apply(net: Net, work: Work, rule: Array, ones: int, is_eager: bool) -> bool:
    """Put what a One or a Suppose proves in `work.proved`. Returns whether nothing broke.

    An eager Suppose stops at one false fact, which spares most of the others, and next time goes on from it.
    """
    speaking, facts, fact = _list_speakers(net, work, rule, ones), len(work.state), work.lengths[SUPPOSED]
    for _ in range(facts if rule[FORM] == SUPPOSE and speaking >= 0 else 0):
        fact = (fact + 1) * (fact + 1 < facts)
        if work.state[fact] == OPEN and work.truth[fact] != HELD:
            mark, value = work.lengths[TRAIL], fact % net.values if rule[SAME_VALUE] else NO_VALUE
            say(work, 2 * fact)
            for at in range(speaking):
                wake(work, wide(work.stack[at]))
            is_false = not follow(net, work, rule[BIT], value, rule[SIZE])
            undo(net, work, mark)
            if is_false:
                work.proved[fact], work.lengths[SUPPOSED] = STRUCK, fact
                if is_eager:
                    break
    return speaking >= 0


@paste
def _list_speakers(net: Net, work: Work, rule: Array, ones: int) -> int:
    """Stack the rule's parts that have something to say, and return how many, or -1 if one is broken.

    For One, what they say is proved.
    """
    speaking = 0
    for part in range(len(work.uses)):
        if work.slack[part] <= 0 and work.uses[part] & rule[BIT] and not work.uses[part] & ones:
            if not look_at(net, work, part, rule[BIT]):
                return -1
            work.stack[speaking] = part
            speaking += work.lengths[FOUND] > 0
            for at in range(work.lengths[FOUND] if rule[FORM] == ONE else 0):
                work.proved[work.found[at] >> 1] = state_after(work.found[at])
            work.lengths[FOUND] = 0
    return speaking
