"""The pages of a book in their order, and those of its puzzles, answers and credits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby

from fairgen.render.book.flow import Band, Page, flow, lines
from fairgen.render.book.front import Front, chapter_page, copyright_page, title_page
from fairgen.render.book.lessons import Lesson
from fairgen.render.book.panels import Answer, Entry
from fairgen.render.book.paper import ANSWER_GAP, MARGIN, Paper
from fairgen.render.book.rules import rule_pages
from fairgen.render.collection import Chapter
from fairgen.render.shapes import MUTED, Label, Shape, Sheet

_EVEN_PAGES = (6, 4, 2)  # the counts that leave no hole in a page's grid


def paginate(
    entries: Sequence[Entry],
    chapters: Sequence[Chapter],
    lessons: Sequence[Lesson],
    front: Front,
    paper: Paper,
    per_page: int | None,
) -> list[Sheet]:
    """Every page, for entries that are known to fit. Any text for the front adds a leaf there."""
    sections = {"Rules": [page for lesson in lessons for page in rule_pages(lesson, paper)]}
    for place, chapter in enumerate(chapters, 1):
        if len(chapters) > 1 and any(front) and sum(map(len, sections.values())) % 2:
            [*sections.values()][-1].append(())  # so that the chapter's own page is on the right
        pages = [*_question_pages(entries, chapter.numbers, paper, per_page)]
        if len(chapters) > 1:
            foot = Label(MARGIN, _baseline(paper), chapter.name, 9, MUTED)
            pages = [chain(page, [foot]) for page in pages]
            pages[:0] = [chapter_page(place, chapter, paper)] * any(front)
        sections[chapter.name] = pages
    sections["Answers"] = [*flow("Answers", _answer_bands(entries, paper), paper)]
    sections["Credits"] = [*flow("Credits", _credit_bands(entries, paper), paper)]
    contents, number, leaf = {}, 3 if any(front) else 1, list[Page]()
    for name, pages in sections.items():
        if pages:
            contents[name], number = number, number + len(pages)
    if any(front):
        leaf += title_page(front, len(entries), contents, paper), copyright_page(front, contents, paper)
    sheets = []
    for number, page in enumerate(chain(leaf, *sections.values()), 1):
        folio = Label(paper.middle, _baseline(paper), str(number), 9, MUTED, "middle")
        shapes = chain(page, [folio] * (number > len(leaf)))
        sheets.append(Sheet(paper.width, paper.height, shapes, paper.indent(number)))
    return sheets


def _baseline(paper: Paper) -> float:
    """Of a page's foot."""
    return paper.height - MARGIN - 2


def _question_pages(
    entries: Sequence[Entry], numbers: range, paper: Paper, per_page: int | None
) -> Iterator[Page]:
    count = 1
    while numbers:
        left = entries[numbers.start - 1 : numbers.stop - 1]
        if not (len(left) < count and _are_comfortable(left, count, paper)):  # the last few keep their size
            count = per_page or _comfortable_count(left, paper)
        yield _question_page(left[:count], numbers.start, count, paper)
        numbers = numbers[count:]


def _comfortable_count(entries: Sequence[Entry], paper: Paper) -> int:
    """How many of the first entries can share a page and still suit a pencil."""
    counts = (each for each in _EVEN_PAGES if each <= len(entries))
    return next((each for each in counts if _are_comfortable(entries[:each], each, paper)), 1)


def _are_comfortable(entries: Sequence[Entry], per_page: int, paper: Paper) -> bool:
    return all((question := paper.question(each, per_page)) and question.comfortable for each in entries)


def _question_page(entries: Sequence[Entry], first: int, per_page: int, paper: Paper) -> Iterator[Shape]:
    for place, entry in enumerate(entries):
        question = paper.question(entry, per_page)
        assert question is not None
        yield from question.shapes(first + place, *paper.corner(place, per_page))


def _answer_bands(entries: Sequence[Entry], paper: Paper) -> Iterator[Band]:
    shelves: list[list[tuple[float, Answer]]] = [[]]
    used = 0.0
    for number, entry in enumerate(entries, 1):
        answer = paper.answer(entry, number)
        assert answer is not None
        if round(used + answer.width) > round(paper.text_width):
            shelves.append([])
            used = 0
        shelves[-1].append((MARGIN + used, answer))
        used += answer.width + ANSWER_GAP
    for shelf in shelves:
        yield Band(max(answer.height for _, answer in shelf), ANSWER_GAP, partial(_shelf, shelf))


def _shelf(shelf: Sequence[tuple[float, Answer]], y: float) -> Iterator[Shape]:
    for x, answer in shelf:
        yield from answer.shapes(x, y)


def _credit_bands(entries: Sequence[Entry], paper: Paper) -> Iterator[Band]:
    """Each credit once, after the numbers of its puzzles."""
    numbers = defaultdict(list)
    for number, entry in enumerate(entries, 1):
        if entry.credit:
            numbers[entry.credit].append(number)
    for credit, its in numbers.items():
        yield from lines(f"Puzzle{'s' * (len(its) > 1)} {_spans(its)}: {credit}", 9, 5, paper)


def _spans(numbers: Sequence[int]) -> str:
    """Ascending numbers, with each run shortened to its ends."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}\N{EN DASH}{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
