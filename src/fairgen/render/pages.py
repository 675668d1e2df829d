"""The pages of a book: cover, rules, puzzles, answers and credits. Lengths are in points."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby
from math import ceil

from fairgen.render.fonts import bundled
from fairgen.render.panels import MM, Answer, Entry, Question, fit_answer, fit_question
from fairgen.render.shapes import INK, MUTED, RULE, Label, Rect, Shape, Sheet
from fairgen.render.text import Paragraph

MARGIN = 36
MOST_PER_PAGE = 12

_FOOTER = 22
_GUTTER = 22
_SECTION_HEADING = 36
_ANSWER_COLUMNS, _ANSWER_GUTTER = 5, 12
_EVEN_PAGES = (6, 4, 2)  # the counts that leave no hole in a page's grid

Page = Iterable[Shape]


@dataclass(frozen=True)
class Paper:
    width: float
    height: float

    @property
    def text_width(self) -> float:
        return self.width - 2 * MARGIN

    @property
    def text_height(self) -> float:
        return self.height - 2 * MARGIN - _FOOTER

    def question(self, entry: Entry, per_page: int) -> Question | None:
        """The puzzle fitted to its share of a page."""
        columns, rows = _grid(per_page)
        width, height = _share(self.text_width, columns, _GUTTER), _share(self.text_height, rows, _GUTTER)
        return fit_question(entry, width, height)

    def answer(self, entry: Entry, number: int) -> Answer | None:
        """The answer fitted to as few columns as it needs."""
        pitch = (self.text_width + _ANSWER_GUTTER) / _ANSWER_COLUMNS
        widths = [pitch * span - _ANSWER_GUTTER for span in range(1, _ANSWER_COLUMNS + 1)]
        return fit_answer(entry, number, widths, self.text_height - _SECTION_HEADING)


PAPERS = {"a4": Paper(210 * MM, 297 * MM), "letter": Paper(612, 792)}


@dataclass(frozen=True)
class _Band:
    """A strip across the page that no page break may split. `shapes` draws it from a given y."""

    height: float
    gap: float
    shapes: Callable[[float], Iterable[Shape]]


def paginate(entries: Sequence[Entry], paper: Paper, per_page: int | None, title: str) -> Iterator[Sheet]:
    """Every page, for entries that are known to fit. Only a book with a title has a cover."""
    sections = {
        "Rules": list(_flow("Rules", _rule_bands(entries, paper), paper)),
        "Puzzles": list(_question_pages(entries, paper, per_page)),
        "Answers": list(_flow("Answers", _answer_bands(entries, paper), paper)),
        "Credits": list(_flow("Credits", _credit_bands(entries, paper), paper)),
    }
    contents, number = {}, 2 if title else 1
    for name, pages in sections.items():
        if pages:
            contents[name], number = number, number + len(pages)
    if title:
        yield Sheet(paper.width, paper.height, _cover(title, len(entries), contents, paper))
    for number, page in enumerate(chain(*sections.values()), min(contents.values())):
        folio = Label(paper.width / 2, paper.height - MARGIN - 2, str(number), 9, MUTED, "middle")
        yield Sheet(paper.width, paper.height, chain(page, [folio]))


def _cover(title: str, count: int, contents: dict[str, int], paper: Paper) -> Iterator[Shape]:
    middle, rule = paper.width / 2, paper.height * 0.42
    choices = [Paragraph.wrap(title, bundled(), size, paper.text_width * 0.85) for size in (36, 24, 16, 9)]
    heading = next((each for each in choices if each.height < paper.height / 4), choices[-1])
    yield from heading.labels(middle, rule - 18 - heading.height, anchor="middle")
    yield Rect(middle - 70, rule, 140, 1.5, INK)
    promise = f"{count:,} puzzles that never need a guess" if count > 1 else "A puzzle that needs no guess"
    yield Label(middle, rule + 32, promise, 14, MUTED, "middle")
    for line, (name, number) in enumerate(contents.items()):
        y = paper.height * 0.72 + line * 24
        yield Label(middle - 70, y, name, 11)
        yield Label(middle + 70, y, str(number), 11, anchor="end")
        yield Rect(middle - 70, y + 7, 140, 0.5, RULE)


def _question_pages(entries: Sequence[Entry], paper: Paper, per_page: int | None) -> Iterator[Page]:
    done = 0
    while done < len(entries):
        count = per_page or _comfortable_count(entries[done:], paper)
        yield _question_page(entries[done : done + count], done + 1, count, paper)
        done += count


def _comfortable_count(entries: Sequence[Entry], paper: Paper) -> int:
    """How many of the first entries can share a page and still suit a pencil."""
    for count in _EVEN_PAGES:
        questions = (paper.question(entry, count) for entry in entries[:count])
        if count <= len(entries) and all(each and each.comfortable for each in questions):
            return count
    return 1


def _question_page(entries: Sequence[Entry], first: int, per_page: int, paper: Paper) -> Iterator[Shape]:
    columns, rows = _grid(per_page)
    across, down = (paper.text_width + _GUTTER) / columns, (paper.text_height + _GUTTER) / rows
    for place, entry in enumerate(entries):
        row, column = divmod(place, columns)
        question = paper.question(entry, per_page)
        assert question is not None
        yield from question.shapes(first + place, MARGIN + column * across, MARGIN + row * down)


def _answer_bands(entries: Sequence[Entry], paper: Paper) -> Iterator[_Band]:
    shelves: list[list[tuple[float, Answer]]] = [[]]
    used = 0.0
    for number, entry in enumerate(entries, 1):
        answer = paper.answer(entry, number)
        assert answer is not None
        if round(used + answer.width) > round(paper.text_width):
            shelves.append([])
            used = 0
        shelves[-1].append((MARGIN + used, answer))
        used += answer.width + _ANSWER_GUTTER
    for shelf in shelves:
        yield _Band(max(answer.height for _, answer in shelf), _ANSWER_GUTTER, partial(_shelf, shelf))


def _shelf(shelf: Sequence[tuple[float, Answer]], y: float) -> Iterator[Shape]:
    for x, answer in shelf:
        yield from answer.shapes(x, y)


def _credit_bands(entries: Sequence[Entry], paper: Paper) -> Iterator[_Band]:
    """Each credit once, after the numbers of its puzzles."""
    numbers = defaultdict(list)
    for number, entry in enumerate(entries, 1):
        if entry.credit:
            numbers[entry.credit].append(number)
    for credit, its in numbers.items():
        yield from _lines(f"Puzzle{'s' * (len(its) > 1)} {_spans(its)}: {credit}", 9, 5, paper)


def _rule_bands(entries: Sequence[Entry], paper: Paper) -> Iterator[_Band]:
    for kind, rules in dict.fromkeys((entry.kind, entry.question.rules) for entry in entries):
        if rules:
            yield from _lines(kind, 14, 4, paper)
            yield from _lines(rules, 11, 20, paper)


def _lines(text: str, size: float, gap: float, paper: Paper) -> Iterator[_Band]:
    """A band is one line, so text of any length can flow."""
    lines = Paragraph.wrap(text, bundled(), size, paper.text_width).lines
    for place, line in enumerate(lines, 1):
        one = Paragraph([line], size)
        yield _Band(one.height, gap if place == len(lines) else 0, partial(one.labels, MARGIN))


def _spans(numbers: Sequence[int]) -> str:
    """Ascending numbers, with each run shortened to its ends."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}\N{EN DASH}{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _flow(heading: str, bands: Iterable[_Band], paper: Paper) -> Iterator[Page]:
    """As many pages as the bands fill, each under the heading."""
    pages: list[list[Iterable[Shape]]] = []
    y = foot = MARGIN + paper.text_height
    for band in bands:
        if y + band.height > foot:
            rule = Rect(MARGIN, MARGIN + 22, paper.text_width, 0.5, RULE)
            pages.append([[Label(MARGIN, MARGIN + 16, heading, 16), rule]])
            y = MARGIN + _SECTION_HEADING
        pages[-1].append(band.shapes(y))
        y += band.height + band.gap
    return map(chain.from_iterable, pages)


def _grid(per_page: int) -> tuple[int, int]:
    """The columns and rows that give puzzles the squarest shares of a page."""
    columns = 1 if per_page <= 3 else 2 if per_page <= 8 else 3
    return columns, ceil(per_page / columns)


def _share(length: float, parts: int, gutter: float) -> float:
    return (length + gutter) / parts - gutter
