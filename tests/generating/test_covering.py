import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

import fairgen
from fairgen import UNKNOWN, Board, FallbackError, InputError, RejectionSampler
from fairgen.puzzles.minesweeper import Minesweeper
from tests.puzzles.minesweeper.test_solver import numbers_of
from tests.support import ROOT, grid, records_in


def is_fair_from(solution, cell, level="standard", judge=RejectionSampler.judge):
    sampler = Minesweeper(*solution.shape[::-1], int(solution.sum()), tuple(cell))
    given = np.zeros(solution.shape, bool)
    given[tuple(cell)] = True
    return numbers_of(solution)[cell[0]][cell[1]] == 0 and UNKNOWN not in judge(
        sampler, Board(solution, given), level
    )


def layouts_for_each_click(layouts):
    reached = np.zeros((len(layouts), *layouts[0].board.solution.shape), bool)
    for mask, layout in zip(reached, layouts, strict=True):
        for row, column in layout.starts:
            mask[[row, row, ~row, ~row], [column, ~column, column, ~column]] = True
    return reached.sum(axis=0)


@pytest.mark.parametrize("every", [40, pytest.param(1, marks=pytest.mark.slow)])
def test_the_starts_of_a_deep_expert_cover_are_fair_by_the_readable_solver(every):
    layouts = fairgen.cover(Minesweeper.preset("expert"), depth=20, seed="demo")
    assert layouts_for_each_click(layouts).min() >= 20
    assert len({each.board.solution.tobytes() for each in layouts}) == len(layouts) < 80
    starts = [(each.board.solution, cell) for each in layouts for cell in each.starts]
    assert all(is_fair_from(*start) for start in starts[::every])


@pytest.mark.parametrize("level", ["basic", "advanced", "chain"])
def test_a_record_lists_exactly_the_fair_starts_and_its_seed_gives_it_again(level):
    for layout in fairgen.cover(Minesweeper(9, 6, 9), depth=2, seed=1, level=level):
        record, solution = layout.record(), layout.board.solution
        fair = [list(cell) for cell in np.ndindex(6, 9) if is_fair_from(solution, cell, level)]
        assert record.pop("starts") == fair
        assert record == fairgen.generate(layout.sampler, seed=1, index=layout.index, level=level).record()


def test_the_javascript_example_gives_a_fair_board_for_every_click(run, program):
    made = run("cover minesweeper --width 11 --height 6 --mines 12 --depth 3 --seed 1 --out cover.jsonl")
    assert run("check cover.jsonl").code == made.code == 0
    Path("cover.jsonl").write_bytes(Path("cover.jsonl").read_bytes().replace(b"\n", b"\r\n"))
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ throws }} from "node:assert";
        import {{ boardFor, readCover }} from "{(ROOT / "examples/cover.mjs").as_uri()}";
        const cover = readCover(readFileSync("cover.jsonl", "utf8"));
        throws(() => boardFor(cover, 6, 0), RangeError);
        throws(() => readCover("{{}}"), /not a cover/);
        for (let cell = 0; cell < 66; cell++) {{
          const pick = (_, n) => boardFor(cover, Math.floor(cell / 11), cell % 11, () => n / 60);
          const picks = Array.from({{ length: 60 }}, pick);
          console.log(JSON.stringify([...new Set(picks.map((rows) => rows.join(" ")))]));
        }}"""
    printed = subprocess.check_output([program("node"), "--input-type=module", "-e", script])
    boards = [*map(json.loads, printed.splitlines())]
    for cell, texts in zip(np.ndindex(6, 11), boards, strict=True):
        assert all(is_fair_from(grid(text, ".*"), cell, judge=Minesweeper.judge) for text in texts)
    fewest, most = min(map(len, boards)), max(map(len, boards))
    assert f"{len(records_in('cover.jsonl'))} layouts" in made.err
    assert f"at least {fewest} boards, and at most {most}." in made.err
    assert fewest >= 3


@pytest.mark.slow
def test_the_walk_covers_a_board_too_dense_for_rejection(run):
    line = "cover minesweeper --width 12 --height 9 --mines 42 --seed 1 --attempts 20000 --out cover.jsonl"
    refused = run(line)
    assert (refused.code, "--method walk" in refused.err, Path("cover.jsonl").exists()) == (3, True, False)
    assert run(f"{line} --method walk").code == 0


def test_a_board_with_too_few_layouts_is_refused():
    assert len(fairgen.cover(Minesweeper(4, 3, 0))) == 1
    with pytest.raises(FallbackError, match="only 1 layout"):
        fairgen.cover(Minesweeper(4, 3, 0), depth=2)


class Lopsided(Minesweeper):
    def starts(self, board):
        return [[cell for cell in cells if cell != (4, 6)] or cells for cells in super().starts(board)]


def test_a_kind_that_plays_differently_in_a_mirror_is_refused():
    with pytest.raises(InputError, match="in a mirror"):
        fairgen.cover(Lopsided(7, 5, 3), seed=1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("nonogram", "no first click"),
        ("minesweeper --depth 0", "depth must be"),
        ("minesweeper --start 0,0", "leave out --start"),
        ("minesweeper --out cover.png", "would hold json"),
        ("minesweeper --out kept.jsonl", "exists"),
    ],
)
def test_a_bad_cover_is_told_the_cause(run, options, cause):
    Path("kept.jsonl").write_text("mine")
    outcome = run(f"cover {options}")
    assert (outcome.code, cause in outcome.err, Path("kept.jsonl").read_text()) == (2, True, "mine")
