"""Puzzles in, a book out."""

import logging
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace

from fairgen.core.board import undecided
from fairgen.core.errors import InputError, whole_number
from fairgen.core.puzzle import HasPuzzle, Puzzle
from fairgen.core.words import counted, printable
from fairgen.reasoning.effort import MOST_STARS
from fairgen.render.book.front import Front
from fairgen.render.book.lessons import lessons_for
from fairgen.render.book.pages import paginate
from fairgen.render.book.panels import MM, SMALLEST_CELL, SMALLEST_TYPE, Entry
from fairgen.render.book.paper import MARGIN, MOST_PER_PAGE, Paper, choose_paper, gutter_for, larger_paper
from fairgen.render.collection import MAX_PUZZLES, Collection, Member, bounded_text
from fairgen.render.fonts import bundled
from fairgen.render.pdf import bind
from fairgen.render.scenes import scene_of
from fairgen.render.shapes import Sheet
from fairgen.render.text import credit_of, title_of, warn_of_lacking

MAX_NOTICE = 2000

_LIMITS = f"cells of {SMALLEST_CELL / MM:.0f} mm and type of {SMALLEST_TYPE} pt"
_NOT_ON_PAPER = "{} cannot be solved on paper, since its clues appear during play"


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
    author: str | None = None,
) -> bytes:
    """A PDF of up to 1,000 puzzles, with the rules at the front and the answers and credits at the back.

    paper        "a3", "a4", "a5", "letter", or a trim size such as "6x9in" or "148x210mm".
    per_page     From 1 to 12. By default each page takes as many as leave room for a pencil.
    title        Adds a title page, a copyright page, and a page before each chapter.
    level        The rules that must be enough to solve each puzzle.
    gutter       More margin beside the spine, such as "0.5in". By default, what Amazon KDP asks for.
    keep_order   Print them as they come, and not in chapters from easy to hard.
    copyright    Your own notice, for the copyright page.
    author       For the title page and the PDF's properties.

    One InputError names the puzzles that are not fair, do not fit or cannot be played on paper. A puzzle that
    repeats another gets a warning.
    """
    sheet = choose_paper(paper, gutter)
    if per_page is not None:
        per_page = whole_number("the number of puzzles per page", per_page, 1, MOST_PER_PAGE)
    front = Front(
        " ".join(bounded_text("a book's title", title).split()),
        " ".join(bounded_text("the name of a book's author", author).split()),
        bounded_text("a book's copyright notice", copyright, MAX_NOTICE),
    )
    bundled()  # if the extra is missing, say so before any puzzle is judged
    book = Collection("book", puzzles, level, _require_fixed_clues)
    entries = _entries(book, front)
    _require_fit(book, entries, sheet, per_page or 1)
    chapters = book.arrange(keep_order)
    ordered, lessons = [entries[each] for each in book.members], lessons_for(book.members)

    def lay_out(sheet: Paper) -> list[Sheet]:
        return paginate(ordered, chapters, lessons, front, sheet, per_page)

    pages = lay_out(sheet)
    while gutter is None and (needed := gutter_for(len(pages))) > sheet.gutter:
        sheet = replace(sheet, gutter=needed)
        _require_fit(book, entries, sheet, per_page or 1, f" beside the spine of {len(pages):,} pages")
        pages = lay_out(sheet)
    if (needed := gutter_for(len(pages))) > sheet.gutter:
        asked = f"an inside margin of {(MARGIN + needed) / 72:g} in for {len(pages):,} pages"
        warnings.warn(f"Amazon KDP asks for {asked}: leave out the gutter to get that", stacklevel=2)
    logging.getLogger("fairgen").info(f"The book has {counted(len(pages), 'page')}.")
    return bind(pages, printable(front.title) or "Puzzles", printable(front.author))


def _require_fixed_clues(puzzle: Puzzle) -> None:
    if puzzle.sampler.reveals:
        raise InputError(_NOT_ON_PAPER.format(puzzle.sampler.name))


def _entries(book: Collection, front: Front) -> dict[Member, Entry]:
    entries = {}
    for member in book.members:
        with book.refusing(member.name):
            entries[member] = _entry(member)
    # Before any refusal, since a cell may be too small just because it holds a code point.
    texts = [text for each in entries.values() for text in (each.title, each.credit, each.question.rules)]
    scenes = (scene for each in entries.values() for scene in (each.question, each.answer))
    warn_of_lacking(bundled(), scenes, [*front, *texts])
    return entries


def _entry(member: Member) -> Entry:
    puzzle = member.puzzle
    if undecided(puzzle.sampler.settle(puzzle.first_view(), member.needs)):  # though it has no `reveals`
        raise InputError(_NOT_ON_PAPER.format(puzzle.sampler.name))
    stars = ("\N{BLACK STAR}" * member.effort.stars).ljust(MOST_STARS, "\N{WHITE STAR}")
    return Entry(
        question=scene_of(puzzle),
        answer=scene_of(puzzle, solution=True),
        description=f"{member.kind} · {member.size} · {member.grade} {stars}",
        warning=member.warning,
        title=title_of(puzzle),
        credit=credit_of(puzzle),
    )


def _require_fit(
    book: Collection, entries: dict[Member, Entry], paper: Paper, per_page: int, where: str = ""
) -> None:
    misfits = {member: each for member, each in entries.items() if not paper.question(each, per_page)}
    too_large = misfits and _too_large([*misfits.values()], paper, per_page, where)
    for member, entry in entries.items():
        if member in misfits:
            book.refuse(member.name, too_large)
        elif not paper.answer(entry, MAX_PUZZLES):  # no number takes more room than the last
            book.refuse(member.name, f"the answer and its title do not fit a page in {SMALLEST_TYPE} pt type")
    book.require_all()


def _too_large(entries: Sequence[Entry], paper: Paper, per_page: int, where: str) -> str:
    """With what would fit them all."""

    def suits(paper: Paper, count: int = 1) -> bool:
        return all(paper.question(each, count) for each in entries)

    if fewer := next((count for count in range(per_page - 1, 0, -1) if suits(paper, count)), None):
        return f"too large for {per_page} to a page{where} with {_LIMITS}, but {fewer} to a page would fit"
    columns, rows = (min(sides) for sides in zip(*map(paper.room_for, entries), strict=True))
    room = f"beside such clues it has room for {columns} columns and {rows} rows" * (min(columns, rows) > 0)
    larger = larger_paper(paper, suits)
    remedy = f"--paper {larger}{' --per-page 1' * (per_page > 1)} would fit" if larger else "draw it as SVG"
    return f"too large for a page{where} with {_LIMITS}: {room}{', and ' * bool(room)}{remedy}"
