"""The pages of a book: rules, puzzles, answers and credits. Lengths are in points."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby

from fairgen.render.fonts import bundled
from fairgen.render.front import copyright_page, title_page
from fairgen.render.lessons import Lesson, Move
from fairgen.render.panels import Answer, Entry, Fit, fit_example
from fairgen.render.paper import ANSWER_GAP, MARGIN, SECTION_HEADING, Paper
from fairgen.render.shapes import MUTED, RULE, Label, Rect, Shape, Sheet
from fairgen.render.text import Paragraph

_EVEN_PAGES = (6, 4, 2)  # the counts that leave no hole in a page's grid
_BESIDE_MOVE, _BETWEEN_MOVES = 14, 8

Page = Iterable[Shape]


@dataclass(frozen=True)
class _Band:
    """A strip across the page that no page break may split. `shapes` draws it from a given y."""

    height: float
    gap: float
    shapes: Callable[[float], Iterable[Shape]]


def paginate(
    entries: Sequence[Entry],
    lessons: Mapping[str, Lesson],
    paper: Paper,
    per_page: int | None,
    title: str,
    notice: str,
) -> Iterator[Sheet]:
    """Every page, for entries that are known to fit. A title or a notice adds a leaf at the front."""
    rules = (
        _flow(f"Rules: {kind}", _rule_bands(kind, entries, lessons[kind], paper), paper) for kind in lessons
    )
    sections = {
        "Rules": list(chain(*rules)),
        "Puzzles": list(_question_pages(entries, paper, per_page)),
        "Answers": list(_flow("Answers", _answer_bands(entries, paper), paper)),
        "Credits": list(_flow("Credits", _credit_bands(entries, paper), paper)),
    }
    contents, number = {}, 3 if title or notice else 1
    for name, pages in sections.items():
        if pages:
            contents[name], number = number, number + len(pages)
    front: list[Page] = []
    if title or notice:
        front.append(title_page(title or "Puzzles", len(entries), contents, paper))
        front.append(copyright_page(title, notice, contents.get("Credits"), paper))
    for number, page in enumerate(chain(front, *sections.values()), 1):
        folio = Label(paper.middle, paper.height - MARGIN - 2, str(number), 9, MUTED, "middle")
        shapes = chain(page, [folio] * (number > len(front)))
        yield Sheet(paper.width, paper.height, shapes, paper.indent(number))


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
    for place, entry in enumerate(entries):
        question = paper.question(entry, per_page)
        assert question is not None
        yield from question.shapes(first + place, *paper.corner(place, per_page))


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
        used += answer.width + ANSWER_GAP
    for shelf in shelves:
        yield _Band(max(answer.height for _, answer in shelf), ANSWER_GAP, partial(_shelf, shelf))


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


def _rule_bands(kind: str, entries: Sequence[Entry], lesson: Lesson, paper: Paper) -> Iterator[_Band]:
    """Each wording of the rules once, and the example: on the same page, if need be with a step fewer."""
    wordings = dict.fromkeys(entry.question.rules for entry in entries if entry.kind == kind)
    rules = [band for wording in wordings for band in _lines(wording, 10, 8, paper)]
    opening = [*_lines(lesson.opening, 10, 10, paper)]
    page = paper.text_height - SECTION_HEADING
    left = page - sum(band.height + band.gap for band in (*rules, *opening))
    whole, short = ([*steps, *lesson.ending] for steps in (lesson.steps, lesson.steps[:2]))
    for moves, height in (
        (whole, left / max(len(whole), 1)),
        (short, left / max(len(short), 1)),
        (short, page),
    ):
        bands = [band for move in moves if (band := _move_band(move, height - _BETWEEN_MOVES, paper))]
        if bands and len(bands) == len(moves):
            return chain(rules, opening, bands)
    return iter(rules)


def _move_band(move: Move, height: float, paper: Paper) -> _Band | None:
    if not (fit := fit_example(move.scene, 0.6 * paper.text_width, height)):
        return None
    text = Paragraph.wrap(move.text, bundled(), 9, paper.text_width - fit.width - _BESIDE_MOVE)
    gap = _BETWEEN_MOVES if move.scene.grid else 6 * _BETWEEN_MOVES  # or two boards would run together
    band = _Band(max(fit.height, text.height), gap, partial(_move, move, fit, text))
    return band if text.height <= height else None


def _move(move: Move, fit: Fit, text: Paragraph, y: float) -> Iterator[Shape]:
    yield from fit.shapes(MARGIN, y, move.marked)
    yield from text.labels(MARGIN + fit.width + _BESIDE_MOVE, y + max(0, fit.height - text.height) / 2)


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
            size = min(16, paper.text_width / bundled().width(heading))
            pages.append([[Label(MARGIN, MARGIN + 16, heading, size), rule]])
            y = MARGIN + SECTION_HEADING
        pages[-1].append(band.shapes(y))
        y += band.height + band.gap
    return map(chain.from_iterable, pages)
