"""The probe rule: suppose a value, follow the lines, and see whether one of them breaks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from fairgen import Cell
from fairgen.kit import alternatives, place, spend
from fairgen.puzzles.nonogram.lines import Line, Options, solve

Fact: TypeAlias = tuple[Cell, int]
"""A cell, and a value that it cannot hold."""

Facts: TypeAlias = frozenset[Fact]

_SHORT = 4  # lines, in a refutation that need not wait to be compared with others


class Refutation(NamedTuple):
    fact: Fact
    reason: str
    evidence: tuple[Cell, ...]


def probe(lines: Sequence[Line], options: Sequence[Options], words: Sequence[str]) -> Iterator[Refutation]:
    """Each value that breaks a line. Suppositions advance together, so short refutations come first."""
    sheet = _Sheet(lines, options, words)
    spend(100 * len(sheet.open))
    trials = [
        _Trial(sheet, cell, value)
        for cell, values in sheet.open.items()
        for value in sorted(values, reverse=True)
    ]
    harmless: set[tuple[Cell, int]] = set()
    while trials := [trial for trial in trials if trial.waiting and trial.supposed not in harmless]:
        longer = []
        for trial in trials:
            if trial.breaks():
                moves = sheet.essential(trial.moves)
                if len(moves) <= _SHORT:
                    yield sheet.refutation(moves, *trial.supposed)
                else:
                    longer.append((moves, trial.supposed))
            elif not trial.waiting:  # it holds, and so would each value that it led to
                left = sheet.left_by(frozenset().union(*trial.facts.values()))
                harmless.update((cell, min(values)) for cell, values in left.items() if len(values) == 1)
        for moves, supposed in sorted(longer, key=lambda each: len(each[0])):
            yield sheet.refutation(moves, *supposed)


class _Move(NamedTuple):
    """What a line makes of the facts that a supposition has put in it. With no `news`, it breaks."""

    line: int
    facts: Facts
    news: Facts | None


class _Sheet:
    """The position that every supposition starts from. Lines go by their index, rows first."""

    def __init__(self, lines: Sequence[Line], options: Sequence[Options], words: Sequence[str]) -> None:
        self.lines, self.options, self.words = lines, options, words
        self.height = len(options[-1])
        self.open = {
            (row, column): values
            for row in range(self.height)
            for column, values in enumerate(options[row])
            if len(values) > 1
        }
        self.follows = cache(self._follows)

    def left_by(self, facts: Facts) -> dict[Cell, frozenset[int]]:
        """What each of their cells may still be."""
        left: dict[Cell, frozenset[int]] = {}
        for cell, value in facts:
            left[cell] = left.get(cell, self.open[cell]) - {value}
        return left

    def essential(self, moves: Sequence[_Move]) -> list[_Move]:
        """The moves that the last one depends on, each cut down to what matters."""
        kept: list[_Move] = []
        wanted: set[Fact] = set()
        for line, facts, news in reversed(moves):
            if news is None or (news := news & wanted):
                for fact in sorted(facts, key=wanted.__contains__):
                    without = self.follows(line, facts - {fact})
                    if without is None if news is None else news <= (without or frozenset()):
                        facts -= {fact}
                kept.append(_Move(line, facts, news))
                wanted |= facts
        return kept[::-1]

    def refutation(self, moves: Sequence[_Move], cell: Cell, value: int) -> Refutation:
        broken = self.lines[moves[-1].line]
        steps = [
            f"{self.lines[move.line].name} makes {self._spell(move.news)}" for move in moves if move.news
        ]
        story = f"Then {'; '.join(steps)}. Now the" if steps else "Then the"
        reason = (
            f"Suppose that {place(cell)} is {self.words[value]}. {story} clue {broken.spelled} no longer "
            f"fits {broken.name}. So {place(cell)} is {self._state(cell, self.open[cell] - {value})}."
        )
        passed = [each for move in moves for each, _ in sorted(move.news or ())]
        return Refutation((cell, value), reason, tuple(dict.fromkeys([*passed, *broken.cells])))

    def _follows(self, line: int, facts: Facts) -> Facts | None:
        (*_, blocks, _, cells), options = self.lines[line], list(self.options[line])
        spend(10 * len(cells) * (len(blocks) + 2))
        for (row, column), value in facts:
            options[column if line < self.height else row] -= {value}
        if (lost := solve("line", blocks, tuple(options))) is None:
            return None
        return frozenset((cells[at], value) for at, values in lost.items() for value in values)

    def _spell(self, facts: Facts) -> str:
        """Such as "(0, 5) empty and (0, 1) (0, 2) filled"."""
        groups = defaultdict(list)
        for cell, left in sorted(self.left_by(facts).items(), key=lambda each: (sorted(each[1]), each[0])):
            groups[self._state(cell, left)].append(place(cell))
        return " and ".join(f"{' '.join(cells)} {state}" for state, cells in groups.items())

    def _state(self, cell: Cell, left: frozenset[int]) -> str:
        if len(left) == 1:
            return self.words[min(left)]
        return f"not {alternatives([self.words[value] for value in sorted(self.open[cell] - left)])}"


class _Trial:
    """One supposition, and what has followed from it so far."""

    def __init__(self, sheet: _Sheet, cell: Cell, value: int) -> None:
        self.sheet, self.supposed = sheet, (cell, value)
        self.moves: list[_Move] = []
        self.facts: defaultdict[int, Facts] = defaultdict(frozenset)
        self.waiting: set[int] = set()
        for other in sheet.open[cell] - {value}:
            self._note((cell, other))

    def breaks(self) -> bool:
        """Go one round further, and say whether a line has no arrangement left.

        The first round cannot break a line that `line` has done with, so the second comes with it.
        """
        return any(self._round() for _ in range(1 if self.moves else 2))

    def _round(self) -> bool:
        spend(60 * len(self.waiting))
        for line in sorted(self.waiting):
            news = self.sheet.follows(line, self.facts[line])
            self.moves.append(_Move(line, self.facts[line], news))
            if news is None:
                self.waiting.clear()
                return True
            for fact in news:
                self._note(fact)
            self.waiting.remove(line)
        return False

    def _note(self, fact: Fact) -> None:
        (row, column), _ = fact
        for line in row, self.sheet.height + column:
            self.facts[line] |= {fact}
            self.waiting.add(line)
