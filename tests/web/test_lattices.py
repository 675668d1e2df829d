"""Lines, hexagons and a board that wraps, under a mouse, a finger and the keys."""

from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

import fairgen
from examples.skyscrapers.fairgen_skyscrapers import Skyscrapers
from fairgen import UNKNOWN
from fairgen.kit import cells_of
from fairgen.puzzles.bridges import Bridges
from fairgen.puzzles.minesweeper import Game, HexMinesweeper, WrapMinesweeper
from fairgen.puzzles.slitherlink import Slitherlink
from fairgen.storage.ids import encode_id


def id_of(text):
    return fairgen.write(*fairgen.parse(text), format="id").decode().strip()


LOOP = id_of("3x2t0:3a3a2a")
AROUND = [(0, 0), (0, 2), (2, 2), (2, 4), (0, 4), (0, 6), (4, 6), (4, 0), (0, 0)]  # the dots where it turns
ISLANDS = id_of("4x3m2:3b1d2c")
DEVICES = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])


def is_won(player):
    expect(player.page.locator("[data-state=won]")).to_have_count(1)


def test_one_drag_draws_a_whole_loop(visit):
    player = visit(LOOP)
    player.page.mouse.move(*player.centre(*AROUND[0]))
    player.page.mouse.down()
    for dot in AROUND[1:]:
        player.page.mouse.move(*player.centre(*dot), steps=4)
    player.page.mouse.up()
    is_won(player)


def test_a_finger_draws_a_loop(visit):
    player = visit(LOOP, phone=True)
    for one, other in pairwise(AROUND):
        player.swipe(player.centre(*one), player.centre(*other))
    is_won(player)


def test_a_click_takes_the_nearest_line_and_a_broken_rule_turns_red(visit):
    player = visit(LOOP)
    x, y = player.centre(2, 3)
    player.page.mouse.click(x + 8, y + 20)
    player.page.mouse.click(*player.centre(4, 3), button="right")
    assert (player.marked("[data-look=filled]"), player.marked("[data-look=crossed]")) == ([(2, 3)], [(4, 3)])
    for edge in (3, 2), (3, 4):
        player.page.mouse.click(*player.centre(*edge))
    assert player.marked("[data-broken]") == [(2, 3), (3, 2), (3, 4)]
    player.keys("z")
    player.reload()
    assert (player.marked("[data-look=filled]"), player.marked("[data-broken]")) == ([(2, 3), (3, 2)], [])


def test_the_keys_draw_on_from_dot_to_dot(visit):
    player = visit(LOOP)
    player.cell(2, 3).focus()
    player.keys(*["ArrowUp"] * 2, *["ArrowLeft"] * 3)
    player.keys("Shift+ArrowRight", "Shift+ArrowDown", "ArrowDown", "x")
    assert player.marked("[data-look=filled]") == [(0, 1), (1, 2)]
    assert player.marked("[data-look=crossed]") == [(3, 2)]
    expect(player.cell(1, 2)).to_have_accessible_name("left of row 1, column 2: a line")


@DEVICES
def test_a_drag_builds_a_bridge_and_a_click_anywhere_on_it_doubles_it(visit, phone):
    player = visit(ISLANDS, phone=phone)
    ends = (1, 7), (1, 1)
    player.swipe(*(player.centre(*end) for end in ends)) if phone else player.drag(*ends)
    click = player.page.touchscreen.tap if phone else player.page.mouse.click
    click(*player.centre(3, 1))
    assert (player.marked("[data-look=filled]"), player.marked("[data-broken]")) == ([(1, 2), (2, 1)], [])
    click(*player.centre(4, 1))
    is_won(player)
    assert player.marked("[data-look=double]") == [(2, 1)]


@pytest.mark.parametrize("sampler", [Slitherlink(4, 3), Bridges(7, 5)], ids=["slitherlink", "bridges"])
def test_hints_finish_a_puzzle_of_lines(visit, sampler):
    player = visit(fairgen.generate(sampler, seed=1, grade="medium").id)
    player.take_hints()
    is_won(player)


@DEVICES
@pytest.mark.parametrize("kind", [HexMinesweeper, WrapMinesweeper])
def test_flags_and_chords_win_a_minefield_and_its_review_finds_no_guess(visit, kind, phone):
    result = fairgen.generate(kind(7, 5, 6, (0, 0)), seed=2, level="basic")
    player, game = visit(result.id, phone=phone), Game(result)
    click = player.page.touchscreen.tap if phone else player.page.mouse.click

    def play(action, cell):
        player.page.get_by_role("radio", name="Flag" if action == "flag" else "Open").check()
        click(*player.centre(*cell))
        game.play(action, cell)

    play("open", (0, 0))
    while game.state == "playing":
        found = game.hint()
        for cell in found.cells:
            if found.cells[cell] or found.rule != "satisfied":
                play("flag" if found.cells[cell] else "open", cell)
        if found.rule == "satisfied":
            play("chord", found.evidence[0])
        if game.state == "playing":
            covered = player.marked(":is([data-look=covered], [data-look=flag])")
            assert covered == cells_of(game.view.numbers == UNKNOWN)
    assert {"flag", "chord"} <= {action for action, _ in game.moves}
    is_won(player)
    expect(player.message).to_contain_text("Every move was provable.")


@pytest.mark.parametrize("label", ["Hex Minesweeper", "Wrap Minesweeper"])
def test_the_board_is_made_at_the_first_click(visit, label):
    player = visit()
    player.turn_to(label)
    player.page.mouse.click(*player.centre(1, 8))
    expect(player.cell(1, 8)).not_to_have_attribute("data-look", "covered")
    assert player.board()[1][8] == "0"


@DEVICES
def test_clues_stand_on_four_sides(visit, phone):
    sampler = Skyscrapers(4)
    player = visit(encode_id(sampler, sampler.draw(fairgen.Rng(1))), phone=phone)
    x, y = np.transpose([player.centre(0, 0), player.centre(3, 3)])
    sides = "rows", "columns", "right", "bottom"
    left, top, right, bottom = (
        player.page.locator(f".clues.{side} span").first.bounding_box() for side in sides
    )
    assert left["x"] < x[0] < x[1] < right["x"] < player.page.viewport_size["width"]
    assert top["y"] < y[0] < y[1] < bottom["y"]
