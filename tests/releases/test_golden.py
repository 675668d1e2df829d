import json

import pytest

import fairgen
from examples.tango.fairgen_tango import Tango
from tests.releases.v1_1.queens import Queens
from tests.releases.v1_1.sudoku import Sudoku
from tests.support import ROOT, is_before_1_2, on_keys_of, quietly, records_in

GOLDEN = records_in(ROOT / "tests/releases/golden.jsonl")
PLUGINS = {kind.name: kind for kind in (Sudoku, Queens, Tango)}


@pytest.mark.parametrize("record", GOLDEN, ids=lambda record: f"{record['puzzle']} {record['seed']}")
def test_a_seed_keeps_its_board_and_a_stored_record_still_opens(record, monkeypatch):
    """These records are released. Add to the file; never change a line of it."""
    plugins = PLUGINS if is_before_1_2(record) else {}
    (puzzle,) = fairgen.parse(json.dumps(record), plugins.get(record["puzzle"]))
    origin = {"seed": record["seed"], "index": record["index"]}
    if record["seed"].startswith("daily:"):
        _, day, *keyed = record["seed"].split(":")
        origin = {"daily": day}
        monkeypatch.setenv("FAIRGEN_SECRET", "golden" if keyed else "")
    settings = {name: record["request"][name] for name in ("min_level", "bands")}
    settings |= {name: record[name] for name in ("level", "method")}
    result = quietly(puzzle.sampler, **origin, **settings)
    assert result.board == puzzle.board
    if record["seed"].count(":") == 2:  # 1.0 showed a keyed daily's hidden seed, which still gives its board
        monkeypatch.delenv("FAIRGEN_SECRET")
        result = quietly(puzzle.sampler, seed=record["seed"], **settings)
    assert on_keys_of(record, result.record()) == record
