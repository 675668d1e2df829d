"""What the rules make of a puzzle. Nothing stored is trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fairgen.core.board import Board, Cell, Grid, undecided
from fairgen.core.errors import InputError
from fairgen.core.levels import choose_level, levels_below, plain_levels, try_dear_levels
from fairgen.core.puzzle import Puzzle
from fairgen.core.sampler import Sampler
from fairgen.core.solver import Contradiction
from fairgen.core.stopping import OutOfWork, checkpoint


@dataclass(frozen=True)
class Verdict:
    """What must be said of a puzzle wherever it is written, drawn or played."""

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


class Assessment:
    """It judges a level when that is first asked about, and only once."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self._solver = puzzle, puzzle.sampler.solver
        self._stops: dict[str, Grid] = {}
        self.untried: str | None = None
        """A dear level that `needs` gave up, when its allowance ran out."""

    def stop(self, level: str) -> Grid:
        """Where the rules stop: for a layout with no start, from its best. It may raise Contradiction."""
        if level not in self._stops:
            self._stops[level] = self._judge(level)
        return self._stops[level]

    def left(self, level: str) -> int:
        return undecided(self.stop(level))

    def needs(self, asked: str | None) -> str | None:
        """The lowest level that clears the puzzle. A dear one above the level `asked` has an allowance."""

        def if_clear(level: str) -> str | None:
            return None if self.left(level) else level

        # A level holds the rules of those below it, so they are stuck wherever it is.
        stuck = {
            each for level in self._stops if self.left(level) for each in levels_below(self._solver, level)
        }
        try:
            plain = next(
                (each for each in plain_levels(self._solver) if each not in stuck and if_clear(each)), None
            )
            return plain or try_dear_levels(self._solver, asked, if_clear)
        except OutOfWork as untried:
            self.untried = str(untried)
            return None

    def verdict(self, *, dear: bool = False) -> Verdict:
        """At the puzzle's own level. If it has none, as an ID has not, any plain level may clear it.

        So may a `dear` one, for a puzzle that is played with hints at hand.
        """
        puzzle, plain = self.puzzle, plain_levels(self._solver)
        usual = choose_level(self._solver, puzzle.level)
        levels = plain[plain.index(usual) :] if usual in plain and not puzzle.level else [usual]
        demands = tuple(name for name in puzzle.missed if name != "fair")
        try:
            # A game under way may contradict itself, but nobody can know its end.
            level = next((each for each in levels if not self.left(each) or puzzle.is_under_way), None)
        except Contradiction:
            return Verdict(usual, "the clues contradict each other", demands)
        if level is None and dear and not puzzle.level:
            level = self.needs(None)
        if level is None:
            return Verdict(usual, f"{self.left(usual):,} cells undecided at level {usual}", demands)
        caveats = [f"Needs level {level}."] * (level != usual)
        caveats += ["It has no start, so the first click is a guess."] * puzzle.lacks_start
        return Verdict(level, None, demands, " ".join(caveats) or None)

    def _judge(self, level: str) -> Grid:
        checkpoint()
        sampler, board = self.puzzle.sampler, self.puzzle.board
        if board is None:
            return sampler.settle(self.puzzle.first_view(), level)
        if not self.puzzle.lacks_start:
            return sampler.judge(board, level)
        best = board.known()
        for _, known in from_each_start(sampler, board, level):
            if not undecided(best := min(best, known, key=undecided)):
                break
        return best


def verdict_on(puzzle: Puzzle, *, dear: bool = False) -> Verdict:
    return Assessment(puzzle).verdict(dear=dear)


def from_each_start(sampler: Sampler, board: Board, level: str) -> Iterator[tuple[Sequence[Cell], Grid]]:
    """Each group of first clicks that lead to the same game, and where the rules stop in that game."""
    for cells in sampler.starts(board):
        checkpoint()
        moved, begun = sampler.start_at(board, cells[0])
        yield cells, moved.judge(begun, level)


def fair_starts(sampler: Sampler, board: Board, level: str) -> tuple[Cell, ...]:
    """Every first click from which a layout is fair."""
    games = from_each_start(sampler, board, level)
    return tuple(sorted(cell for cells, known in games if not undecided(known) for cell in cells))


def require_start(puzzle: Puzzle) -> None:
    """Refuse a layout that shows no clue until somebody chooses where to begin."""
    if puzzle.lacks_start:
        raise InputError(
            "this layout has no start: give one, as with --start ROW,COL; check lists those that work"
        )
