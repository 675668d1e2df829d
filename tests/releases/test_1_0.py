"""What 1.0 stored still opens, and its seeds keep their boards. Never edit what is in `v1_0/stored`."""

import json
import shutil

import pytest

import fairgen
from fairgen.puzzles.nonogram import picture
from tests.releases.v1_0.store import FILES, KITE, PACKS, SECRET, STORED, results
from tests.support import on_keys_of, records_in


def stored(name):
    return json.loads((STORED / f"{name}.json").read_text())


def test_records_and_ids_are_written_the_same_and_open_whole():
    for record, result in zip(stored("records"), results(), strict=True):
        assert on_keys_of(record, result.record()) == record
        for text in json.dumps(record), record["id"]:
            (puzzle,) = fairgen.parse(text, type(result.sampler))
            assert (puzzle.sampler, puzzle.board) == (result.sampler, result.board)


def test_files_and_pictures_are_written_the_same():
    puzzles = {fairgen.generate(sampler, seed=3).puzzle: formats for sampler, formats in FILES.items()}
    files = [fairgen.write(each, format).decode() for each in puzzles for format in puzzles[each].split()]
    assert files == stored("files")
    pictures = [picture(KITE, keep=keep).record() for keep in (False, True)]
    assert on_keys_of(stored("pictures"), pictures) == stored("pictures")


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
