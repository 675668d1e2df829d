"""One puzzle of each kind that is played in its cells, from start to finish."""

import numpy as np
import pytest
from playwright.sync_api import expect

import fairgen
from examples.skyscrapers.fairgen_skyscrapers import Skyscrapers
from fairgen.kit import cells_of
from fairgen.puzzles.calcudoku import Calcudoku
from fairgen.puzzles.light_up import LightUp
from fairgen.puzzles.queens import Queens
from fairgen.puzzles.star_battle import StarBattle


@pytest.mark.parametrize("sampler", [LightUp(6, 4), StarBattle(9, 2)], ids=repr)
def test_placing_every_piece_wins(visit, sampler):
    result = fairgen.generate(sampler, seed=1)
    player = visit(result.id)
    player.click(cells_of(result.board.solution == 1), "right")
    expect(player.page.locator("[data-state=won]")).to_have_count(1)


@pytest.mark.parametrize("sampler", [Calcudoku(4), Skyscrapers(4)], ids=repr)
def test_typing_every_number_wins(visit, sampler):
    result = fairgen.generate(sampler, seed=1)
    player = visit(result.id)
    for cell, number in np.ndenumerate(result.board.solution):
        player.page.mouse.click(*player.centre(*cell))
        player.keys(str(number))
    expect(player.page.locator("[data-state=won]")).to_have_count(1)


def test_two_queens_in_a_column_turn_red(visit):
    player = visit(fairgen.generate(Queens(5), seed=1).id)
    for cell in (0, 0), (4, 0):
        player.cell(*cell).click(button="right")
    assert player.marked("[data-broken]") == [(0, 0), (4, 0)]


def test_every_wall_is_black_and_a_bulb_lights_its_lines(visit):
    player = visit(fairgen.write(*fairgen.parse("5x4:0g0bBg2"), format="id").decode().strip())
    assert player.marked("[data-look=filled]") == [(0, 0), (1, 3), (2, 1), (3, 4)]
    player.cell(1, 1).click(button="right")
    expect(player.cell(0, 1)).to_have_css("background-color", "rgb(255, 243, 176)")
    assert player.marked(".tinted") == [(0, 1), (1, 0), (1, 1), (1, 2)]
