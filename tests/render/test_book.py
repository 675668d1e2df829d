import re
import subprocess
from collections import Counter
from ctypes import c_float, c_int
from dataclasses import dataclass, replace
from itertools import repeat

import numpy as np
import pypdfium2
import pytest

import fairgen
from fairgen import Board, InputError, Position, Puzzle, RejectionSampler
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from fairgen.puzzles.sudoku import Sudoku
from fairgen.render import to_book
from fairgen.render.book.panels import MM
from fairgen.render.book.paper import gutter_for
from tests.render.books import answer_titles, pages, puzzles_on_each_page, section
from tests.render.samples import (
    BOOT,
    NAMES,
    Wordy,
    ambiguous,
    block,
    clues_only,
    grid,
    minesweeper,
    nonogram,
    sudoku,
    wordy,
)
from tests.render.test_scenes import RICH, showing

pytestmark = pytest.mark.filterwarnings("ignore:No. .* repeats")

PAPERS = {"a4": (595.28, 841.89), "letter": (612, 792)}
SIZES = PAPERS | {"6x9in": (432, 648), "A5": (419.53, 595.28), "11 x 4.5in": (792, 324), "3x3in": (216, 216)}


def ink(page, scale=2):
    return np.asarray(page.render(scale=scale, grayscale=True).to_pil())


def assert_fit_to_print(pdf, paper, gutter=0):
    """Half an inch of white all round, `gutter` points more beside the spine, and no type under 7 pt."""
    for number, page in enumerate(pypdfium2.PdfDocument(pdf), 1):
        assert page.get_size() == pytest.approx(SIZES[paper], abs=0.01)
        marked = ink(page) < 250
        from_spine = marked if number % 2 else marked[:, ::-1]
        assert from_spine[71:-71, 71 + 2 * gutter : -71].sum() == marked.sum() > 0
        text = page.get_textpage()
        shown = [at for at in range(text.count_chars()) if not pypdfium2.raw.FPDFText_IsGenerated(text, at)]
        assert min(pypdfium2.raw.FPDFText_GetFontSize(text, at) for at in shown) >= 7


@pytest.fixture(scope="module")
def mixture():
    generated = [fairgen.generate(Nonogram(w, h), seed=1).puzzle for w, h in [(10, 5), (15, 20), (40, 35)]]
    lengthy = nonogram(title="Long " * 80 + "W" * 90, author=NAMES, license="Terms. " * 250)
    return [*generated, sudoku(), lengthy, wordy(4, 3), block(3, 60), replace(nonogram(), missed=("mix",))]


@pytest.mark.parametrize("paper", PAPERS)
def test_a_mixed_book_keeps_within_its_margins_in_legible_type(mixture, paper):
    assert_fit_to_print(to_book(mixture, paper=paper, title="W" * 200), paper)


@pytest.mark.parametrize("per_page", range(1, 13))
def test_any_number_to_a_page_keeps_within_the_margins(per_page):
    pdf = to_book([nonogram()] * (per_page + 1), paper="letter", per_page=per_page)
    assert puzzles_on_each_page(pdf) == [per_page, 1]
    assert_fit_to_print(pdf, "letter")


@pytest.mark.parametrize("paper", PAPERS)
def test_real_puzzles_print_with_their_credits(corpus, paper):
    files = sorted((corpus / "nonogram-db").glob("*.non"))
    pdf = to_book([puzzle for file in files for puzzle in fairgen.read(file)], paper=paper)
    assert sum(puzzles_on_each_page(pdf)) == len(files)
    assert "Swing" in answer_titles(pdf)
    assert "By Jan Wolter · © 2006 Jan Wolter · Licence: CC-BY-3.0" in section(pdf, "Credits")
    assert_fit_to_print(pdf, paper)


def test_answers_and_credits_flow_over_as_many_pages_as_they_need():
    pdf = to_book([block(7, 8, title=f"T{n}", author=f"A{n}") for n in range(60)], title="Many")
    assert answer_titles(pdf) == [f"T{n}" for n in range(60)]
    assert re.findall(r"By (\w+)", section(pdf, "Credits")) == [f"A{n}" for n in range(60)]
    assert_fit_to_print(pdf, "a4")


def test_a_6x9_book_of_100_embeds_its_fonts_and_leaves_its_margins_and_gutter_clear(program):
    samplers = {Nonogram(10, 8): 30, Nonogram(20, 25): 20, ColourNonogram(15, 20, 4): 30, Sudoku(40): 20}
    puzzles = [
        each for sampler, count in samplers.items() for each in fairgen.generate_many(sampler, count, seed=1)
    ]
    pdf = to_book(puzzles, paper="6x9in", gutter="0.5in", title="Mixed", copyright="© Ann")
    assert sum(puzzles_on_each_page(pdf)) == 100
    assert_fit_to_print(pdf, "6x9in", gutter=36)
    run = subprocess.run([program("pdffonts"), "-"], input=pdf, capture_output=True, check=True)
    assert {line.split()[-5] for line in run.stdout.decode().splitlines()[2:]} == {"yes"}


@pytest.mark.parametrize("paper", ["A5", "11 x 4.5in", "3x3in"])
def test_any_trim_size_keeps_within_its_margins(paper):
    puzzles = [nonogram(author="Ann"), fairgen.generate(ColourNonogram(5, 4), seed=1)] * 3
    puzzles.append(fairgen.generate(Nonogram(8, 5, 0.5, "noise"), seed=1, bands={"line": (2, None)}))
    assert_fit_to_print(
        to_book(puzzles, paper=paper, title="A title of some length", author="Ann Author", copyright="© Ann"),
        paper,
    )


@pytest.mark.parametrize(("most", "inches"), [(300, 0.5), (320, 0.625), (520, 0.75), (730, 0.875)])
def test_the_inside_margin_grows_with_the_pages_as_kdp_asks(most, inches):
    book = pypdfium2.PdfDocument(to_book([block(8, 1)] * (most - 25), paper="6x9in", per_page=1))
    assert most - 20 < len(book) <= most
    for number in 1, 2, 3, 4, len(book) - 1, len(book):
        marked = np.flatnonzero((ink(book[number - 1]) < 250).any(axis=0)) / 2
        left, right = marked[0], 432 - marked[-1]
        inside, outside = (left, right) if number % 2 else (right, left)
        assert (inside, outside) == pytest.approx((72 * inches, 36), abs=1)


def test_the_pages_at_which_the_margin_grows():
    inches = [0.5 + gutter_for(count) / 72 for count in (300, 301, 500, 501, 700, 701)]
    assert inches == [0.5, 0.625, 0.625, 0.75, 0.75, 0.875]


def test_a_gutter_that_is_given_is_kept_with_a_warning_if_kdp_asks_for_more():
    with pytest.warns(UserWarning, match=r"inside margin of 0\.625 in for 3\d\d pages"):
        pdf = to_book([block(8, 1)] * 301, paper="6x9in", per_page=1, gutter="0")
    assert np.flatnonzero((ink(pypdfium2.PdfDocument(pdf)[2]) < 250).any(axis=0))[0] == pytest.approx(
        72, abs=1
    )


def test_a_puzzle_that_a_thick_book_leaves_no_room_for_is_refused():
    to_book([block(38, 1)], paper="6x9in")
    with pytest.raises(InputError, match=r"puzzle 1: too large for a page beside the spine of 3\d\d pages"):
        to_book([block(38, 1)] + [block(8, 1)] * 301, paper="6x9in", per_page=1)


def weights(page):
    """The width of each line, and the shorter side of each filled shape."""
    for path in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
        fills, strokes, width = c_int(), c_int(), c_float()
        pypdfium2.raw.FPDFPath_GetDrawMode(path, fills, strokes)
        pypdfium2.raw.FPDFPageObj_GetStrokeWidth(path, width)
        left, bottom, right, top = path.get_bounds()
        yield width.value if strokes.value else min(right - left, top - bottom)


def test_the_walls_of_a_board_that_fills_its_page_stay_out_of_the_margins():
    puzzle = fairgen.generate("calcudoku", size=8, seed=1, grade="easy")
    for page in pypdfium2.PdfDocument(to_book([puzzle], paper="6x9in")):
        marked = np.flatnonzero((ink(page, 4) < 250).any(axis=0)) / 4
        assert 36 <= marked[0] < marked[-1] < 432 - 36


def test_no_line_is_lighter_than_kdp_allows_and_none_is_in_a_margin(mixture):
    others = [
        fairgen.generate(name, seed=1, grade="easy") for name in ("slitherlink", "bridges", "calcudoku")
    ]
    pdf = to_book([*mixture, *others, showing(RICH)], title="All", author="Ann")
    assert_fit_to_print(pdf, "a4")
    found = [weight for page in pypdfium2.PdfDocument(pdf) for weight in weights(page)]
    assert len(found) > 1000
    assert min(found) == pytest.approx(0.75)


@pytest.mark.parametrize(("width", "height"), [(6, 4), (20, 15), (55, 40)])
def test_an_answer_of_any_size_has_a_light_line_between_all_its_cells_and_a_heavy_frame(width, height):
    *_, answers = pypdfium2.PdfDocument(to_book([block(width, height)]))
    lines = Counter(round(each, 2) for each in weights(answers) if each < 2 * MM - 0.01)
    assert lines == {0.75: 1 + (width - 1) + (height - 1), 1.5: 4}  # one is under the heading


def test_the_author_is_on_the_title_page_and_in_the_properties():
    pdf = to_book([nonogram()], title="Winter", author=NAMES)
    assert pages(pdf)[0].startswith(f"Winter {NAMES} A puzzle")
    assert pypdfium2.PdfDocument(pdf).get_metadata_dict()["Author"] == NAMES
    assert pages(to_book([nonogram()], author="Ann"))[0].startswith("Puzzles Ann")


@pytest.mark.parametrize("large", [block(70, 10), block(10, 99), block(130, 20), wordy(20, 3)])
def test_too_large_says_what_would_fit(large):
    with pytest.raises(InputError) as caught:
        to_book([large])
    advice = re.search(
        r"room for (\d+) columns and (\d+) rows, and --paper (\S+) would fit", str(caught.value)
    )
    assert to_book([large], paper=advice[3])
    height, width = np.minimum(large.shape, (int(advice[2]), int(advice[1]))).tolist()
    like = wordy if isinstance(large.sampler, Wordy) else block
    assert to_book([like(width, height)])
    with pytest.raises(InputError, match="too large"):
        to_book([like(width + 2, height + 2)])


def test_equal_puzzles_give_equal_bytes_whatever_was_printed_between(mixture):
    first = to_book(mixture)
    to_book([nonogram(title="Ünrelated")])
    assert to_book(iter(mixture)) == first


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        (NAMES, NAMES),
        ("<b>&amp; (x) \\", "<b>&amp; (x) \\"),
        ("Dvor\u030ca\u0301k", "Dvořák"),
        ("two\n\tlines", "two lines"),
        ("猫 \u05d0 \U0001f600", "[U+732B] [U+05D0] [U+1F600]"),
        ("a\x1b\ud800", r"a\x1b\ud800"),
    ],
)
def test_text_prints_as_written_or_is_spelled_out(written, printed):
    cover, *_, answers, credits = pages(to_book([nonogram(title=written, author=written)], title=written))
    assert printed in cover
    assert printed in answers
    assert printed in credits


def test_a_title_appears_only_beside_its_answer():
    pdf = to_book([nonogram(title="Boot", author="Ann")], title="Book")
    assert ["Boot" in page for page in pages(pdf)] == [False, False, False, False, True, False]


def test_pages_are_numbered_as_the_cover_says():
    cover, _, *rest = pages(to_book([nonogram(author="Ann")] * 3, per_page=1, title="Book"))
    assert cover.endswith("Rules 3 Puzzles 4 Answers 7 Credits 8")
    assert [page.split()[-1] for page in rest] == ["3", "4", "5", "6", "7", "8"]
    assert [page.split()[0] for page in rest] == ["Rules:", "1", "2", "3", "Answers", "Credits"]


def test_the_copyright_page_has_the_notice_and_points_to_the_credits():
    page = pages(to_book([nonogram(author="Ann")], title="Book", copyright="© 2026 Bo\nISBN 1"))[1]
    assert page.startswith(
        "Book © 2026 Bo ISBN 1 The puzzles' authors, copyrights and licences are on page 6."
    )


def test_a_shared_credit_is_printed_once():
    pdf = to_book([block(width, 2, author=name) for width, name in enumerate("AAABA", 1)])
    assert "Puzzles 1\N{EN DASH}3, 5: By A Puzzle 4: By B" in section(pdf, "Credits")


def test_a_repeat_gets_a_warning_even_mirrored_turned_or_recoloured():
    boot = grid(BOOT, "#")
    views = [boot, boot.T, boot[::-1], boot]
    puzzles = [
        Puzzle(Nonogram(*each.shape[::-1]), Board(each), source=name)
        for each, name in zip(views, "abcd", strict=True)
    ]
    puzzles += [
        Puzzle(ColourNonogram(3, 1), Board([row])) for row in ([1, 2, 0], [3, 1, 0], [1, 1, 0], [0, 0, 1])
    ]
    with pytest.warns(UserWarning, match="repeats") as caught:
        to_book(puzzles, keep_order=True)
    assert str(caught[0].message).split("; ") == [
        "No. 2 (b) repeats No. 1 (a), mirrored or turned",
        "No. 3 (c) repeats No. 1 (a), mirrored or turned",
        "No. 4 (d) repeats No. 1 (a)",
        "No. 6 (puzzle 6) repeats No. 5 (puzzle 5)",
    ]


def test_small_puzzles_share_a_page_and_large_ones_do_not():
    puzzles = [block(5, 4)] * 6 + [block(20, 19)] * 2 + [block(35, 30)] * 2
    assert puzzles_on_each_page(to_book(puzzles)) == [6, 2, 1, 1]


def test_the_last_few_of_a_chapter_are_no_larger_than_the_rest():
    *_, full, last, _ = pypdfium2.PdfDocument(to_book([block(5, 4)] * 7))
    assert np.array_equal(ink(full)[130:500, :590], ink(last)[130:500, :590])


def test_cells_to_write_in_get_more_room_than_cells_to_shade():
    assert puzzles_on_each_page(to_book([block(9, 9)] * 6)) == [6]
    assert puzzles_on_each_page(to_book([sudoku()] * 6)) == [4, 2]


def test_a_file_of_clues_gets_its_answer_printed():
    dark = ink(pypdfium2.PdfDocument(to_book([clues_only(nonogram(BOOT))]))[2]) < 60
    dark = dark[165:400]  # below the heading and caption
    rows, columns = np.flatnonzero(dark.any(axis=1)), np.flatnonzero(dark.any(axis=0))
    ys = np.linspace(rows[0], rows[-1], 13)[1::2].astype(int)
    xs = np.linspace(columns[0], columns[-1], 15)[1::2].astype(int)
    assert dark[np.ix_(ys, xs)].tolist() == grid(BOOT, "#").tolist()


def test_a_fair_puzzle_that_missed_a_demand_is_marked():
    assert "MISSED: min_level" in pages(to_book([replace(nonogram(), missed=("min_level",))]))[1]


@dataclass(frozen=True)
class Unseen(Nonogram):
    scene = RejectionSampler.scene


def contradictory():
    position = Position(block(2, 1).first_view().clues, np.array([[0, -1]], np.int8))
    return replace(block(2, 1), board=None, position=position)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (ambiguous, "not fair, with 4 cells undecided"),
        (contradictory, "not fair, since the clues contradict"),
        (minesweeper, "minesweeper cannot be solved on paper, since its clues appear during play"),
        (lambda: replace(block(2, 1), sampler=Unseen(2, 1)), "unseen has no scene of its own"),
        (lambda: block(70, 10), "too large for a page"),
        (lambda: block(10, 100), "too large for a page"),
        (lambda: wordy(20, 3), "too large for a page"),
    ],
)
def test_a_puzzle_that_cannot_be_printed_is_refused_by_name(make, reason):
    puzzle = replace(make(), source="cat.non", credits={"title": "Cat"})
    with pytest.raises(InputError, match=re.escape(f'cat.non ("Cat"): {reason}')):
        to_book([nonogram(), puzzle])


def test_a_level_that_one_kind_lacks_names_the_puzzle():
    with pytest.raises(InputError, match="puzzle 2: level must be one of line, probe"):
        to_book([block(2, 1), fairgen.generate(ColourNonogram(), seed=1)], level="overlap")


def test_a_title_longer_than_a_page_is_refused():
    with pytest.raises(InputError, match=r"long\.non .* its title do not fit"):
        to_book([nonogram(source="long.non", title="猫" * 2000)])


def test_every_refusal_is_reported_on_one_line():
    puzzles = [ambiguous(source="a\n.non"), nonogram(source="good.non"), minesweeper(), block(40, 30)]
    with pytest.raises(InputError) as caught:
        to_book(puzzles, per_page=6)
    assert re.fullmatch(
        r"3 puzzles .*a\\n\.non: not fair.*; puzzle 3: minesweeper.*; puzzle 4: .* 6 .* 2 .* fit",
        str(caught.value),
    )


def test_a_whole_pack_refused_gives_its_reason_once():
    with pytest.raises(InputError, match=r"puzzle 50 and 250 more: minesweeper[^;]*$"):
        to_book([minesweeper()] * 300)


def test_an_endless_pack_is_refused():
    with pytest.raises(InputError, match="at most 1,000 puzzles"):
        to_book(repeat(nonogram()))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"puzzles": []}, "at least one puzzle"),
        ({"paper": "6x9"}, "letter, or such as 6x9in or 148x210mm; got '6x9'"),
        ({"paper": "6x9mm"}, "from 3 to 50 inches"),
        ({"gutter": "0.5"}, "a length with its unit"),
        ({"gutter": "-1in"}, "a length with its unit"),
        ({"gutter": "6in"}, "leaves less than 2 inches"),
        ({"copyright": "line\n" * 100}, "notice is too long for a page"),
        ({"per_page": 0}, "from 1 to 12; got 0"),
        ({"per_page": 13}, "from 1 to 12; got 13"),
        ({"author": 7}, "author must be text; got 7"),
        ({"title": "x" * 201}, "at most 200 characters; got 201"),
    ],
)
def test_a_bad_setting_is_named(options, message):
    with pytest.raises(InputError, match=message):
        to_book(**{"puzzles": [nonogram()], **options})


def test_each_puzzle_has_its_grade():
    results = [fairgen.generate(Sudoku(), seed=1, grade=grade) for grade in ("expert", "easy")]
    text = " ".join(
        page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(to_book(results))
    )
    assert re.findall(r"Sudoku · 9.9 · (\w+)", text) == ["Easy", "Expert"]
