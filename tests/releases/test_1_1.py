"""What was written for 1.1 still runs, and what 1.1 stored still opens. Never edit what is in `v1_1`."""

import json

import pytest

import fairgen
from fairgen.puzzles.minesweeper import Game
from fairgen.testing import check_plugin
from tests.releases.v1_1 import program
from tests.releases.v1_1.plugin import Shelf
from tests.releases.v1_1.store import STORED
from tests.support import moves_that_count, on_keys_of, records_in
from tests.test_docs import run_page


def stored(name):
    data = json.loads((STORED / f"{name}.json").read_text())
    for ending, game in zip(data, program.games(), strict=True) if name == "endings" else ():
        ending[1] = as_json(game.moves) + moves_that_count(game, ending[1][len(game.moves) :])
    return data


def as_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("part", program.PARTS, ids=lambda part: part.__name__)
def test_the_program_sees_what_it_saw(part):
    expected = stored(part.__name__)
    assert on_keys_of(expected, as_json(part())) == expected


@pytest.mark.parametrize("page", sorted(STORED.with_name("manual").glob("*.md")), ids=lambda page: page.name)
def test_the_code_in_its_manual_runs(page, run):
    assert run_page(page, page.with_name("plugins.md"), run).endswith("finished")


def test_the_plugin_still_passes_its_check():
    assert check_plugin(Shelf()) is None


@pytest.mark.parametrize("name", program.PACKS)
def test_a_pack_opens_and_resumes(name, tmp_path):
    sampler, settings = program.PACKS[name]
    path = tmp_path / name
    path.write_text("".join((STORED / name).read_text().splitlines(keepends=True)[:2]))
    assert fairgen.write_pack(path, sampler, 4, resume=True, **settings).resumed == 2
    assert on_keys_of(records_in(STORED / name), records_in(path)) == records_in(STORED / name)
    boards = [result.board for result in fairgen.generate_many(sampler, 4, **settings)]
    assert [puzzle.board for puzzle in fairgen.read(STORED / name, type(sampler))] == boards


def test_files_and_covers_open():
    board = fairgen.generate(program.COLOUR, seed=3).board
    assert [fairgen.parse(text)[0].board for text in stored("files").values()] == [board] * 3
    assert {fairgen.check(*fairgen.parse(json.dumps(each))).verdict for each in stored("cover")} == {"fair"}


def test_a_saved_game_plays_on():
    assert as_json([program.played_out(Game.restore(text)) for text in stored("saves")]) == stored("endings")
