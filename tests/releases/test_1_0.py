"""What was written for 1.0 still runs, and what 1.0 stored still opens. Never edit what is in `v1_0`."""

import json
import pickle
import shutil
from dataclasses import make_dataclass
from importlib import import_module

import pytest

import fairgen
from fairgen import RejectionSampler
from fairgen.puzzles.minesweeper import Game, Minesweeper
from fairgen.testing import check_plugin
from tests.releases.surface import surface
from tests.releases.v1_0 import program
from tests.releases.v1_0.plugin import Trays
from tests.releases.v1_0.store import PACKS, SECRET, STORED
from tests.support import moves_that_count, on_keys_of, records_in

OLD_MODULES = """board calibration checking errors formats generation hints ids ladders lazy marks packs
parallel params puzzle reading record registry request result rng sampler scene schema search seeds solver
walk writing"""


def stored(name):
    return json.loads((STORED / f"{name}.json").read_text())


@pytest.mark.parametrize("part", program.PARTS, ids=lambda part: part.__name__)
def test_the_program_sees_what_it_saw(part):
    expected = stored(part.__name__)
    if part is program.game:
        expected[0] = moves_that_count(Game(Minesweeper(12, 7, 15), seed=4, level="local"), expected[0])
    assert on_keys_of(expected, json.loads(json.dumps(part()))) == expected


def test_every_name_argument_flag_and_route_is_still_there():
    assert set((STORED / "surface.txt").read_text().splitlines()) - set(surface()) == set()


@pytest.mark.parametrize("old", OLD_MODULES.split())
def test_an_old_module_path_still_imports(old):
    assert import_module(f"fairgen.{old}").__name__ == f"fairgen.{old}"


def test_the_plugin_still_passes_its_check():
    assert check_plugin(Trays()) is None


def test_the_classes_that_a_plugin_extends_have_gained_no_public_name():
    def members(lines):
        return {
            line for line in lines if line.startswith(("fairgen.RejectionSampler.", "fairgen.WeakSolver."))
        }

    assert members(surface()) == members((STORED / "surface.txt").read_text().splitlines())


@pytest.mark.parametrize("name", ["depth", "colours", "without", "narrow", "profile", "kind", "key"])
def test_a_field_may_have_any_name_that_it_could(name):
    kind = make_dataclass("Named", [(name, int, 1)], bases=(Trays,), frozen=True)
    assert issubclass(kind, RejectionSampler)
    assert fairgen.generate(kind(**{name: 2}), seed=1).record()["params"][name] == 2


def test_records_and_ids_open_whole():
    for record, result in zip(stored("records"), program.results(), strict=True):
        for text in json.dumps(record), record["id"]:
            (puzzle,) = fairgen.parse(text, type(result.sampler))
            assert (puzzle.sampler, puzzle.board) == (result.sampler, result.board)


@pytest.mark.filterwarnings("ignore::fairgen.FallbackWarning", "ignore:.*as fairgen 1.0 did")
@pytest.mark.parametrize("name", PACKS)
def test_a_pack_opens_and_resumes(name, tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRGEN_SECRET", SECRET)
    sampler, settings = PACKS[name]
    path = shutil.copy(STORED / name, tmp_path)
    assert fairgen.write_pack(path, sampler, 6, resume=True, **settings).resumed == 4
    assert records_in(path)[:4] == records_in(STORED / name)
    boards = [result.board for result in fairgen.generate_many(sampler, 6, **settings)]
    assert [puzzle.board for puzzle in fairgen.read(path, type(sampler))] == boards


@pytest.fixture
def thawed():
    """Each object as 1.0 pickled it, and as it is made today."""
    old, new = pickle.loads((STORED / "objects.pickle").read_bytes()), program.objects()
    return {name: (old[name], new[name]) for name in old}


@pytest.mark.parametrize("name", ["result", "plugin's result", "report", "hint", "explanation", "picture"])
def test_a_pickle_gives_the_same_record(thawed, name):
    old, new = thawed[name]
    gained = {"profile": {}} if name == "explanation" else {}  # its steps do not say where each round ended
    assert (type(old), old.record()) == (type(new), new.record() | gained)


def test_the_other_pickles_still_work(thawed):
    assert thawed["values"][0] == thawed["values"][1]
    assert thawed["result"][0] == thawed["result"][1]
    assert len({each.rate for each in thawed["calibration"]}) == 1
    assert len({(str(each), each.result.id) for each in thawed["fallback"]}) == 1
    assert fairgen.check(thawed["clues"][0]).verdict == "fair"
