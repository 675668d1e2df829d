"""The probe rule: suppose a value, follow the lines, and see whether one of them breaks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from fairgen import UNKNOWN, Cell, Deduction, Grid
from fairgen.kit import cells_of, spend
from fairgen.puzzles.nonogram.lines import EMPTY, FILLED, WORDS, Line, solve

Fact: TypeAlias = tuple[Cell, int]
Facts: TypeAlias = frozenset[Fact]

_SHORT = 4  # lines, in a refutation that need not wait to be compared with others


def probe(lines: Sequence[Line], known: Grid) -> Iterator[Deduction]:
    """Each cell whose other value breaks a line. Suppositions advance abreast, so short ones come first."""
    sheet, unknown = _Sheet(lines, known), cells_of(known == UNKNOWN)
    spend(100 * len(unknown))
    trials = [_Trial(sheet, (cell, value)) for cell in unknown for value in (FILLED, EMPTY)]
    harmless: set[Fact] = set()
    while trials := [trial for trial in trials if trial.waiting and trial.supposed not in harmless]:
        longer = []
        for trial in trials:
            if trial.breaks():
                moves = sheet.essential(trial.moves)
                if len(moves) <= _SHORT:
                    yield _refutation(moves, lines, trial.supposed)
                else:
                    longer.append((moves, trial.supposed))
            elif not trial.waiting:  # it holds, and so would each value that it led to
                harmless.update(*trial.facts.values())
        for moves, supposed in sorted(longer, key=lambda each: len(each[0])):
            yield _refutation(moves, lines, supposed)


class _Move(NamedTuple):
    """What a line makes of the facts that a supposition has put in it. With no `news`, it breaks."""

    line: int
    facts: Facts
    news: Facts | None


class _Sheet:
    """The position that every supposition starts from. Lines go by their index, rows first."""

    def __init__(self, lines: Sequence[Line], known: Grid) -> None:
        self.lines, self.height = lines, len(known)
        self.known = [*known.tolist(), *known.T.tolist()]
        self.follows = cache(self._follows)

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

    def _follows(self, line: int, facts: Facts) -> Facts | None:
        (_, clue, cells), values = self.lines[line], self.known[line].copy()
        spend(10 * len(cells) * (len(clue) + 2))
        for (row, column), value in facts:
            values[column if line < self.height else row] = value
        news = solve("line", clue, tuple(values))
        return None if news is None else frozenset((cells[at], value) for at, value in news.items())


class _Trial:
    """One supposition, and what has followed from it so far."""

    def __init__(self, sheet: _Sheet, supposed: Fact) -> None:
        self.sheet, self.supposed = sheet, supposed
        self.moves: list[_Move] = []
        self.facts: defaultdict[int, Facts] = defaultdict(frozenset)
        self.waiting: set[int] = set()
        self._note(supposed)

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


def _refutation(moves: Sequence[_Move], lines: Sequence[Line], supposed: Fact) -> Deduction:
    (cell, value), broken = supposed, lines[moves[-1].line]
    steps = [f"{lines[move.line].name} makes {_spell(move.news)}" for move in moves if move.news]
    story = f"Then {'; '.join(steps)}. Now the" if steps else "Then the"
    reason = (
        f"Suppose that {cell} is {WORDS[value]}. {story} clue {broken.spelled} no longer fits {broken.name}. "
        f"So {cell} is {WORDS[1 - value]}."
    )
    passed = [each for move in moves for each, _ in sorted(move.news or ())]
    return Deduction({cell: 1 - value}, reason, tuple(dict.fromkeys([*passed, *broken.cells])))


def _spell(facts: Facts) -> str:
    """Such as "(0, 1) (0, 2) filled and (0, 5) empty"."""
    groups = {
        word: [str(cell) for cell, each in sorted(facts) if each == value] for value, word in enumerate(WORDS)
    }
    return " and ".join(f"{' '.join(cells)} {word}" for word, cells in groups.items() if cells)
