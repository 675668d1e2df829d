"""Which puzzles can go in a book, and in what order."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from fairgen.core.board import undecided
from fairgen.core.errors import InputError, whole_number
from fairgen.core.grades import grade_of
from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle, size_of
from fairgen.core.sampler import heading_of
from fairgen.core.shortcuts import has
from fairgen.core.solver import Contradiction
from fairgen.core.words import counted, listed, printable
from fairgen.reasoning.assessment import Assessment
from fairgen.reasoning.repeats import views
from fairgen.reasoning.solving import solved
from fairgen.render.effort import Effort, effort_of
from fairgen.render.fonts import bundled
from fairgen.render.lessons import Lesson, lesson
from fairgen.render.pages import paginate
from fairgen.render.panels import MM, SMALLEST_CELL, SMALLEST_TYPE, Entry
from fairgen.render.paper import MOST_PER_PAGE, Paper, choose_paper
from fairgen.render.pdf import bind
from fairgen.render.scenes import scene_of
from fairgen.render.text import credit_of, title_of, warn_of_lacking

MAX_PUZZLES = 1000
MAX_TITLE, MAX_NOTICE = 200, 2000

_MOST_NAMED = 50  # for one reason, so that a whole pack refused does not bury the reason
_TITLE_IN_NAME = 60


class _Admitted(NamedTuple):
    effort: Effort
    entry: Entry
    puzzle: Puzzle
    name: str


def to_book(
    puzzles: Iterable[Puzzle | HasPuzzle],
    *,
    paper: str = "a4",
    per_page: int | None = None,
    title: str | None = None,
    level: str | None = None,
    gutter: str | None = None,
    keep_order: bool = False,
    copyright: str | None = None,
) -> bytes:
    """A PDF of up to 1,000 puzzles, with the rules at the front and the answers and credits at the back.

    paper        "a3", "a4", "a5", "letter", or a trim size such as "6x9in" or "148x210mm".
    per_page     From 1 to 12. By default each page takes as many as leave room for a pencil.
    title        Adds a title page and a copyright page.
    level        The rules that must be enough to solve each puzzle.
    gutter       More margin beside the spine, such as "0.5in".
    keep_order   Print them as they come, and not from easy to hard.
    copyright    Your own notice, for the copyright page.

    One InputError names the puzzles that are not fair, do not fit or cannot be played on paper. A puzzle that
    repeats another gets a warning.
    """
    sheet = choose_paper(paper, gutter)
    if per_page is not None:
        per_page = whole_number("the number of puzzles per page", per_page, 1, MOST_PER_PAGE)
    title, notice = " ".join((title or "").split()), (copyright or "").strip()
    for name, text, most in ("title", title, MAX_TITLE), ("copyright notice", notice, MAX_NOTICE):
        if len(text) > most:
            raise InputError(f"a book's {name} holds at most {most:,} characters; got {len(text):,}")
    bundled()  # if the extra is missing, say so before any puzzle is judged
    admitted = _admit_all(_bounded(puzzles), level, sheet, per_page or 1, [title, notice])
    if not keep_order:
        admitted.sort(key=lambda each: each.effort)
    _warn_of_repeats(admitted)
    pages = paginate([each.entry for each in admitted], _lessons(admitted), sheet, per_page, title, notice)
    return bind(pages, printable(title) or "Puzzles")


def _bounded(puzzles: Iterable[Puzzle | HasPuzzle]) -> list[Puzzle]:
    several = puzzles if isinstance(puzzles, Iterable) else [puzzles]
    taken = [as_puzzle(each) for each in islice(several, MAX_PUZZLES + 1)]
    if not taken:
        raise InputError("a book needs at least one puzzle; got none")
    if len(taken) > MAX_PUZZLES:
        raise InputError(f"a book holds at most {MAX_PUZZLES:,} puzzles; got more: split them into volumes")
    return taken


def _admit_all(
    puzzles: Sequence[Puzzle], level: str | None, paper: Paper, per_page: int, texts: list[str]
) -> list[_Admitted]:
    admitted, refused = [], defaultdict(list)
    for place, puzzle in enumerate(puzzles, 1):
        try:
            admitted.append(_admit(as_puzzle(puzzle, level), _name(puzzle, place)))
            _require_fit(admitted[-1].entry, paper, per_page)
        except InputError as reason:
            refused[str(reason)].append(_name(puzzle, place))
    # Before any refusal, since a cell may be too small just because it holds a code point.
    entries = [each.entry for each in admitted]
    credits = [text for each in entries for text in (each.title, each.credit, each.question.rules)]
    warn_of_lacking(bundled(), (s for each in entries for s in (each.question, each.answer)), texts + credits)
    if refused:
        raise InputError(_refusal(refused))
    return admitted


def _admit(puzzle: Puzzle, name: str) -> _Admitted:
    """How hard the puzzle is and what to print of it, or an InputError that says why it is refused."""
    needs, warning = _level_needed(Assessment(puzzle))
    answered = puzzle
    with suppress(InputError):  # not every kind can make a board from clues alone
        answered = solved(puzzle)
    height, width = size_of(puzzle)
    kind, effort = bundled().spell(heading_of(type(puzzle.sampler))), effort_of(answered, needs)
    grade = grade_of(puzzle.sampler.solver, needs).capitalize()
    entry = Entry(
        question=scene_of(puzzle),
        answer=scene_of(answered, solution=True),
        kind=kind,
        description=f"{kind} · {width}\N{MULTIPLICATION SIGN}{height} · {grade} {effort.stars}",
        warning=warning,
        title=title_of(puzzle),
        credit=credit_of(puzzle),
    )
    return _Admitted(effort, entry, answered, name)


def _level_needed(assessment: Assessment) -> tuple[str, str]:
    """With any warning to print beside the puzzle."""
    puzzle, sampler = assessment.puzzle, assessment.puzzle.sampler
    unprintable = InputError(f"{sampler.name} cannot be solved on paper, since its clues appear during play")
    if sampler.reveals:
        raise unprintable
    if not has(sampler, "scene"):
        raise InputError(f"{sampler.name} has no scene of its own, so its clues would not be printed")
    verdict = assessment.verdict()
    try:
        left, needs = assessment.left(verdict.level), assessment.needs(verdict.level)
    except Contradiction:
        raise InputError("not fair, since the clues contradict each other") from None
    if left or needs is None:
        advice = f", though --level {needs} clears it" if needs else ""
        raise InputError(f"not fair, with {verdict.fault}{advice}")
    if undecided(sampler.settle(puzzle.first_view(), verdict.level)):  # whether the plugin says so or not
        raise unprintable
    return needs, verdict.warning or ""


def _require_fit(entry: Entry, paper: Paper, per_page: int) -> None:
    limits = f"cells of {SMALLEST_CELL / MM:.0f} mm and type of {SMALLEST_TYPE} pt"
    if paper.question(entry, per_page) is None:
        if per_page > 1 and paper.question(entry, 1):
            raise InputError(f"too large for {per_page} to a page with {limits}, so ask for fewer")
        raise InputError(f"too large for a page with {limits}, so use larger paper, or draw it as SVG")
    if paper.answer(entry, MAX_PUZZLES) is None:  # no number takes more room than the last
        raise InputError(f"the answer and its title do not fit a page in type of {SMALLEST_TYPE} pt")


def _warn_of_repeats(admitted: Sequence[_Admitted]) -> None:
    seen, clauses = dict[tuple[str, bytes], tuple[int, bytes]](), []
    for at, each in enumerate(admitted):
        if board := each.puzzle.board:
            upright, *others = views(each.puzzle.sampler, board, in_any_colours=True)
            first, view = seen.setdefault((each.puzzle.sampler.name, min(upright, *others)), (at, upright))
            again = f"No. {at + 1} ({each.name}) repeats No. {first + 1} ({admitted[first].name})"
            clauses += [again + ", mirrored or turned" * (view != upright)] * (first != at)
    if clauses:
        warnings.warn(listed(clauses, _MOST_NAMED, "; "), stacklevel=3)


def _lessons(admitted: Sequence[_Admitted]) -> dict[str, Lesson]:
    """One for each kind."""
    lessons = {}
    for number, (_, entry, puzzle, _) in enumerate(admitted, 1):
        if entry.kind not in lessons:
            lessons[entry.kind] = lesson(puzzle, number)
    return lessons


def _name(puzzle: Puzzle, place: int) -> str:
    source, title = puzzle.source or f"puzzle {place}", title_of(puzzle)
    title = title if len(title) <= _TITLE_IN_NAME else f"{title[:_TITLE_IN_NAME]}..."
    return printable(f'{source} ("{title}")' if title else source)


def _refusal(names_by_reason: Mapping[str, Sequence[str]]) -> str:
    clauses = [f"{listed(names, _MOST_NAMED)}: {reason}" for reason, names in names_by_reason.items()]
    count = sum(map(len, names_by_reason.values()))
    return f"{counted(count, 'puzzle')} cannot go in a book: {'; '.join(clauses)}"
