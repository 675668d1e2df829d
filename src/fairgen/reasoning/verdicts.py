"""What must be said of a puzzle wherever it is written, drawn or played. Nothing stored is trusted."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial

from fairgen.core.board import undecided
from fairgen.core.levels import choose_level, plain_levels, try_dear_levels
from fairgen.core.puzzle import Puzzle
from fairgen.core.solver import Contradiction
from fairgen.core.stopping import OutOfWork
from fairgen.reasoning.checks import is_under_way, stop_of


@dataclass(frozen=True)
class Verdict:
    level: str
    """The level at which the puzzle was judged."""

    fault: str | None = None
    """Why it is not fair."""

    demands: tuple[str, ...] = ()
    """What else its generation missed."""

    caveat: str | None = None
    """What a fair puzzle takes that its player would not expect."""

    @property
    def fair(self) -> bool:
        return self.fault is None

    @property
    def warning(self) -> str | None:
        if self.fault:
            return f"NOT FAIR: {self.fault}"
        return f"MISSED: {', '.join(self.demands)}" if self.demands else None

    def record(self) -> dict[str, bool]:
        """What a JSON answer about the puzzle gains: nothing, unless it is not fair."""
        return {} if self.fair else {"fair": False}


def verdict_on(puzzle: Puzzle, *, dear: bool = False) -> Verdict:
    """Judge a puzzle at its own level. If it has none, as an ID has not, any plain level may clear it.

    So may a `dear` one, for a puzzle that is played with hints at hand.
    """
    solver = puzzle.sampler.solver
    levels = [puzzle.level] if puzzle.level else _default_and_above(puzzle)
    verdict = Verdict(levels[0], demands=tuple(name for name in puzzle.missed if name != "fair"))
    left = cache(partial(_undecided, puzzle))
    try:
        level = next((each for each in levels if not left(each)), None)
    except Contradiction:
        return replace(verdict, fault="the clues contradict each other")
    if level is None and dear and not puzzle.level:
        with suppress(OutOfWork):
            level = try_dear_levels(solver, None, lambda each: None if left(each) else each)
    if level is None:
        return replace(verdict, fault=f"{left(verdict.level):,} cells undecided at level {verdict.level}")
    caveats = [] if level == verdict.level else [f"Needs level {level}."]
    if puzzle.lacks_start:
        caveats.append("It has no start, so the first click is a guess.")
    return replace(verdict, level=level, caveat=" ".join(caveats) or None)


def _default_and_above(puzzle: Puzzle) -> list[str]:
    solver = puzzle.sampler.solver
    default, order = choose_level(solver), list(solver.levels)
    return [default, *(each for each in plain_levels(solver) if order.index(each) > order.index(default))]


def _undecided(puzzle: Puzzle, level: str) -> int:
    if is_under_way(puzzle):
        stop_of(puzzle, level)
        return 0  # a game under way may contradict itself, but nobody can know its end
    if puzzle.board is None or not puzzle.lacks_start:
        return undecided(stop_of(puzzle, level))
    fewest = puzzle.board.solution.size
    for cells in puzzle.sampler.starts(puzzle.board):
        fewest = min(fewest, undecided(stop_of(puzzle.start_at(cells[0]), level)))
        if fewest == 0:
            break
    return fewest
