"""Which puzzles can go in a book, and in what order."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal

from fairgen.core.board import undecided
from fairgen.core.errors import InputError, one_of, whole_number
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.core.sampler import overrides
from fairgen.core.words import counted, printable
from fairgen.reasoning.checks import check
from fairgen.reasoning.solving import solved
from fairgen.reasoning.verdicts import verdict_on
from fairgen.render.fonts import bundled
from fairgen.render.pages import MOST_PER_PAGE, PAPERS, Paper, paginate
from fairgen.render.panels import MM, SMALLEST_CELL, SMALLEST_TYPE, Entry
from fairgen.render.pdf import bind
from fairgen.render.scenes import scene_of
from fairgen.render.text import credit_of, title_of, warn_of_lacking

MAX_PUZZLES = 1000
MAX_TITLE = 200

_MOST_NAMED = 50  # for one reason, so that a whole pack refused does not bury the reason
_TITLE_IN_NAME = 60

_Difficulty = tuple[int, int, list[float], int]


def to_book(
    puzzles: Iterable[Puzzle | HasPuzzle],
    *,
    paper: Literal["a4", "letter"] = "a4",
    per_page: int | None = None,
    title: str | None = None,
    level: str | None = None,
) -> bytes:
    """A PDF of up to 1,000 puzzles, numbered from easy to hard, with answers and credits at the back.

    `per_page` runs from 1 to 12; by default each page takes as many as leave room for a pencil. A `title`
    adds a cover. One InputError names the puzzles that are not fair, at `level` if that is given, and those
    that do not fit or cannot be played on paper.
    """
    sheet = PAPERS[one_of("paper", paper, PAPERS)]
    if per_page is not None:
        per_page = whole_number("the number of puzzles per page", per_page, 1, MOST_PER_PAGE)
    title = " ".join((title or "").split())
    if len(title) > MAX_TITLE:
        raise InputError(f"a book's title holds at most {MAX_TITLE} characters; got {len(title):,}")
    bundled()  # if the extra is missing, say so before any puzzle is judged
    entries = _easiest_first(_bounded(puzzles, level), sheet, per_page or 1, title)
    return bind(paginate(entries, sheet, per_page, title), printable(title) or "Puzzles")


def _bounded(puzzles: Iterable[Puzzle | HasPuzzle], level: str | None) -> list[Puzzle]:
    several = puzzles if isinstance(puzzles, Iterable) else [puzzles]
    taken = [as_puzzle(each, level) for each in islice(several, MAX_PUZZLES + 1)]
    if not taken:
        raise InputError("a book needs at least one puzzle; got none")
    if len(taken) > MAX_PUZZLES:
        raise InputError(f"a book holds at most {MAX_PUZZLES:,} puzzles; got more: split them into volumes")
    return taken


def _easiest_first(puzzles: Sequence[Puzzle], paper: Paper, per_page: int, title: str) -> list[Entry]:
    admitted, refused = [], defaultdict(list)
    for place, puzzle in enumerate(puzzles, 1):
        try:
            admitted.append(_admit(puzzle))
            _require_fit(admitted[-1][1], paper, per_page)
        except InputError as reason:
            refused[str(reason)].append(_name(puzzle, place))
    entries = [entry for _, entry in sorted(admitted, key=lambda pair: pair[0])]
    # Before any refusal, since a cell may be too small just because it holds a code point.
    texts = [text for each in entries for text in (each.title, each.credit, each.question.rules)]
    warn_of_lacking(bundled(), (s for each in entries for s in (each.question, each.answer)), [title, *texts])
    if refused:
        raise InputError(_refusal(refused))
    return entries


def _admit(puzzle: Puzzle) -> tuple[_Difficulty, Entry]:
    """How hard the puzzle is and what to print of it, or an InputError that says why it is refused."""
    verdict = verdict_on(puzzle)
    needs = _level_needed(puzzle, verdict.level)
    answered = puzzle
    with suppress(InputError):  # not every kind can make a board from clues alone
        answered = solved(puzzle)
    height, width = puzzle.shape
    size = f"{width}\N{MULTIPLICATION SIGN}{height}"
    entry = Entry(
        question=scene_of(puzzle),
        answer=scene_of(answered, solution=True),
        kind=puzzle.sampler.name.capitalize(),
        description=f"{puzzle.sampler.name.capitalize()} · {size} · level: {needs}",
        warning=verdict.warning or "",
        title=title_of(puzzle),
        credit=credit_of(puzzle),
    )
    return _difficulty(answered, needs), entry


def _level_needed(puzzle: Puzzle, level: str) -> str:
    sampler = puzzle.sampler
    unprintable = InputError(f"{sampler.name} cannot be solved on paper, since its clues appear during play")
    if sampler.reveals:
        raise unprintable
    if not overrides(type(sampler), "scene"):
        raise InputError(f"{sampler.name} has no scene of its own, so its clues would not be printed")
    report = check(puzzle, level=level)
    if report.verdict == "contradictory":
        raise InputError("not fair, since the clues contradict each other")
    if report.verdict == "stuck":
        advice = f", though --level {report.needs} clears it" if report.needs else ""
        raise InputError(
            f"not fair, with {report.undecided:,} cells undecided at level {report.level}{advice}"
        )
    if undecided(sampler.settle(puzzle.first_view(), report.level)):  # whether the plugin says so or not
        raise unprintable
    assert report.needs is not None
    return report.needs


def _require_fit(entry: Entry, paper: Paper, per_page: int) -> None:
    limits = f"cells of {SMALLEST_CELL / MM:.0f} mm and type of {SMALLEST_TYPE} pt"
    if paper.question(entry, per_page) is None:
        if per_page > 1 and paper.question(entry, 1):
            raise InputError(f"too large for {per_page} to a page with {limits}, so ask for fewer")
        raise InputError(f"too large for a page with {limits}, so draw it as SVG instead")
    if paper.answer(entry, MAX_PUZZLES) is None:  # no number takes more room than the last
        raise InputError(f"the answer and its title do not fit a page in type of {SMALLEST_TYPE} pt")


def _difficulty(puzzle: Puzzle, needs: str) -> _Difficulty:
    """The level needed, then the size, then the plugin's own metrics, then the cells left to fill in."""
    sampler, metrics = puzzle.sampler, []
    if puzzle.board is not None:
        measured = sampler.measure(puzzle.board)
        metrics = [measured[name] for name in sampler.metrics]
    known = puzzle.first_view().known
    return list(sampler.solver.levels).index(needs), known.size, metrics, undecided(known)


def _name(puzzle: Puzzle, place: int) -> str:
    source, title = puzzle.source or f"puzzle {place}", title_of(puzzle)
    title = title if len(title) <= _TITLE_IN_NAME else f"{title[:_TITLE_IN_NAME]}..."
    return printable(f'{source} ("{title}")' if title else source)


def _refusal(names_by_reason: Mapping[str, Sequence[str]]) -> str:
    clauses = []
    for reason, names in names_by_reason.items():
        more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
        clauses.append(f"{', '.join(names[:_MOST_NAMED])}{more}: {reason}")
    count = sum(map(len, names_by_reason.values()))
    return f"{counted(count, 'puzzle')} cannot go in a book: {'; '.join(clauses)}"
