"""Applying the rules of a level until they stop."""

from fairgen.constraints.arrays import (
    AT_ONCE,
    BIT,
    FORM,
    NAME,
    NO_LIMIT,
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
from fairgen.constraints.kernels.search import SOLVED, find_truth
from fairgen.constraints.kernels.sums import add_up
from fairgen.constraints.kernels.work import (
    FOUND,
    OPEN,
    STRUCK,
    TRAIL,
    Work,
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
def play(net: Net, rules: Array, known: Array, solution: Array, counts: Array) -> bool:
    """Fill in `known`, and count each name's rounds if there are `counts`. Declines without a solution."""
    work = new_work(net)
    if find_truth(net, work, known, solution) != SOLVED:
        return False
    is_counting = len(counts) > 0
    is_full = not is_counting
    for value in known:
        is_full &= value >= 0
    if is_full:
        return True
    ones = AT_ONCE + (0 if is_counting else bits_of_one(rules))
    say_cells(net, work, known)
    wake_all(net, work, ones)
    follow(net, work, ones, NO_VALUE, NO_LIMIT)
    run_rounds(net, work, rules, ones, counts)
    read_cells(net, work, known)
    return True


@inline
def bits_of_one(rules: Array) -> int:
    bits = 0
    for row in range(len(rules)):
        bits |= rules[row, BIT] * (rules[row, FORM] == ONE)
    return bits


@helper
def run_rounds(net: Net, work: Work, rules: Array, ones: int, counts: Array) -> None:
    """In each, the first name that moves applies all that it proves. The rules in `ones` follow at once."""
    row, is_counting = 0, len(counts) > 0
    while row < len(rules) and (is_counting or not is_cleared(net, work)):
        name, before = rules[row, NAME], work.lengths[TRAIL]
        while row < len(rules) and rules[row, NAME] == name:
            if rules[row, FORM] == SUM:
                add_up(net, work, rules[row, BIT], rules[row, SIZE], ones)
            elif not rules[row, BIT] & ones:
                speaking = _list_speakers(net, work, rules[row], ones)
                if rules[row, FORM] == SUPPOSE:
                    _suppose(net, work, rules[row], speaking, ones, not is_counting)
            row += 1
        for fact in range(len(work.proved)):
            if work.proved[fact]:
                say(work, 2 * fact + work.proved[fact] - 1)
                work.proved[fact] = OPEN
        follow(net, work, ones, NO_VALUE, NO_LIMIT)
        if work.lengths[TRAIL] > before:
            row = 0
            if is_counting:
                counts[name] += 1


@paste
def _list_speakers(net: Net, work: Work, rule: Array, ones: int) -> int:
    """Stack the rule's parts that have something to say, and return how many. For One, that is proved."""
    speaking = 0
    for part in range(len(work.uses)):
        if work.slack[part] <= 0 and work.uses[part] & rule[BIT] and not work.uses[part] & ones:
            look_at(net, work, part, rule[BIT])
            work.stack[speaking] = part
            speaking += work.lengths[FOUND] > 0
            for at in range(work.lengths[FOUND] if rule[FORM] == ONE else 0):
                work.proved[work.found[at] >> 1] = state_after(work.found[at])
            work.lengths[FOUND] = 0
    return speaking


@paste
def _suppose(net: Net, work: Work, rule: Array, speaking: int, ones: int, is_eager: bool) -> None:
    """Where no rounds are counted, it strikes each false fact at once, which spares most of the others."""
    for fact in range(len(work.state)):
        if work.state[fact] == OPEN and work.truth[fact] == STRUCK:
            mark, value = work.lengths[TRAIL], fact % net.values if rule[SAME_VALUE] else NO_VALUE
            say(work, 2 * fact)
            for at in range(speaking):
                wake(work, wide(work.stack[at]))
            is_false = not follow(net, work, rule[BIT], value, rule[SIZE])
            undo(net, work, mark)
            if is_false and is_eager:
                say(work, 2 * fact + 1)
                follow(net, work, ones, NO_VALUE, NO_LIMIT)
            elif is_false:
                work.proved[fact] = STRUCK
