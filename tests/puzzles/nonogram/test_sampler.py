from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairgen
from fairgen import InputError, Rng
from fairgen.puzzles.nonogram import Nonogram
from tests.puzzles.nonogram.test_solver import SAMPLERS
from tests.support import near_rate

pytestmark = pytest.mark.compiled

SETTINGS = [*((fill, "noise") for fill in (0.35, 0.4, 0.45, 0.5, 0.6, 0.7)), (0.5, "smooth")]
PERCENTS = {
    10: "3.8 12.6 29.1 50.7 84.1 96.7 82.4",
    15: "0.03 0.63 6.8 26.8 75.6 95.4 64.7",
    30: "0 0 0 0.35 47 90.4 10.6",
}


@pytest.mark.parametrize("side", PERCENTS)
def test_acceptance_matches_the_reference_table(side):
    for setting, percent in zip(SETTINGS, PERCENTS[side].split(), strict=True):
        found = fairgen.calibrate(Nonogram(side, side, *setting), samples=10_000, jobs=1)
        assert near_rate(found.accepted, found.samples, percent, 10_000), (setting, found.rate)


@given(SAMPLERS, st.integers(0, 2**63 - 1))
def test_the_draw_follows_the_definition_of_its_style(sampler, key):
    shape, rng, fill = (sampler.height, sampler.width), Rng(key), Fraction(str(sampler.fill))
    cells = list(np.ndindex(shape))
    if sampler.style == "noise":
        filled = [cell for cell in cells if rng.below(2**32) < round(fill * 2**32)]
    else:
        values = np.reshape([rng.below(2**16) for _ in cells], shape)
        blocks = {(r, c): values[max(r - 1, 0) : r + 2, max(c - 1, 0) : c + 2] for r, c in cells}
        ranked = sorted(cells, key=lambda cell: -Fraction(int(blocks[cell].sum()), blocks[cell].size))
        filled = sorted(ranked[: int(fill * len(cells) + Fraction(1, 2))])
    assert list(map(tuple, np.argwhere(sampler.draw(Rng(key)).solution).tolist())) == filled


def test_ties_fill_in_cell_order_and_the_count_rounds_half_up():
    """In a 2x2 grid every cell has the same 3x3."""
    assert Nonogram(2, 2, 0.625).draw(Rng(1)).solution.tolist() == [[1, 1], [1, 0]]


def test_the_record_holds_the_clues():
    record = fairgen.generate(Nonogram(3, 2, 1), seed=1).record()
    assert (record["solution"], record["clues"]) == (
        ["###", "###"],
        {"rows": [[3], [3]], "columns": [[2]] * 3},
    )
    assert fairgen.generate(Nonogram(1, 1, 0)).record()["clues"] == {"rows": [[]], "columns": [[]]}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fill": 1.5}, "from 0 to 1"),
        ({"fill": "half"}, "from 0 to 1"),
        ({"width": 256}, "1 to 255"),
        ({"style": "cubist"}, "smooth, noise"),
    ],
)
def test_impossible_settings_name_their_cause(options, message):
    with pytest.raises(InputError, match=message):
        Nonogram(**options)
