import re
from dataclasses import replace

import pytest

import fairgen
from fairgen.puzzles.nonogram import Nonogram
from fairgen.puzzles.sudoku import Sudoku
from fairgen.reasoning.effort import Effort, effort_of
from fairgen.render import to_book
from tests.render.books import answer_titles, pages
from tests.render.samples import block, clues_only


def needing(title, sampler, **bands):
    level = "probe" if "probe" in bands else "line"
    result = fairgen.generate(sampler, seed=1, level=level, bands={rule: (n, n) for rule, n in bands.items()})
    return replace(result.puzzle, credits={"title": title}, level=level)


@pytest.fixture(scope="module")
def puzzles():
    """From the hardest to the easiest."""
    return [
        needing("vast", Nonogram(34, 30), line=0),
        needing("tricky", Nonogram(15, 11, 0.5, "noise"), line=2),
        needing("plain", Nonogram(15, 11), line=0),
        block(10, 9, title="small"),
        block(7, 6, title="smaller"),
    ]


def test_effort_is_the_steps_that_decide_a_cell_and_a_price_for_each_harder_round():
    puzzle = fairgen.generate(Sudoku(), seed=15, grade="expert").puzzle
    explained = fairgen.explain(puzzle)
    assert explained.profile == {"naked": 14, "hidden": 3, "xy-wing": 1}
    steps = sum(bool(step.cells) for step in explained.steps)
    assert effort_of(puzzle, "chain") == (steps + 3 * 10 + 90, ("naked", "hidden", "xy-wing"))
    assert effort_of(clues_only(puzzle), "xy-wing") == effort_of(puzzle, "chain")


def test_the_points_at_which_each_star_is_earned():
    stars = [Effort(points, ()).stars for points in range(1000)]
    assert stars == [1] * 40 + [2] * 30 + [3] * 40 + [4] * 50 + [5] * 840


def test_order_and_stars_grow_with_size_and_with_logic(puzzles):
    pdf = to_book(puzzles)
    assert answer_titles(pdf) == ["smaller", "small", "plain", "tricky", "vast"]
    assert [each.count("★") for each in re.findall("[★☆]{5}", " ".join(pages(pdf)))] == [1, 1, 2, 3, 5]


def test_chapters_follow_the_stars(puzzles):
    cover, *rest = pages(to_book(puzzles, title="Book", per_page=2))
    contents = re.findall(r"(\w+ stars?) (\d+)", cover)
    assert [name for name, _ in contents] == ["One star", "Two stars", "Three stars", "Five stars"]
    numbers = ["Puzzles 1 to 2", "Puzzle 3", "Puzzle 4", "Puzzle 5"]
    for place, ((name, page), its) in enumerate(zip(contents, numbers, strict=True), 1):
        assert rest[int(page) - 2] == f"Chapter {place} {name} {its} {page}"
        assert int(page) % 2 == 1
        assert rest[int(page) - 1].endswith(f"{name} {int(page) + 1}")


def test_with_no_title_page_a_chapter_is_only_named_at_the_foot(puzzles):
    text = " ".join(pages(to_book(puzzles)))
    assert "Two stars" in text
    assert "Chapter" not in text


def test_puzzles_that_keep_their_order_have_no_chapters(puzzles):
    pdf = to_book(puzzles, keep_order=True, title="Book")
    assert answer_titles(pdf) == [each.credits["title"] for each in puzzles]
    assert not re.search("Chapter|(One|Five) star", " ".join(pages(pdf)))
