"""Replacing a pack, and carrying one on."""

import json
import os
import stat

import pytest

import fairgen
from fairgen import FallbackError, InputError
from fairgen.puzzles.minesweeper import Minesweeper
from tests.releases.v1_0.store import PACKS, SECRET, STORED

SMALL = Minesweeper(7, 5, 4)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "pack.jsonl"


@pytest.fixture
def draft(tmp_path):
    return tmp_path / "pack.jsonl.partial"


def pack(count, seed=1):
    return "".join(
        f"{json.dumps(each.record())}\n" for each in fairgen.generate_many(SMALL, count, seed=seed)
    ).encode()


@pytest.mark.filterwarnings("ignore::fairgen.FallbackWarning")
def test_fallbacks_of_1_0_resume_though_a_dear_level_now_clears_them(path):
    def write(**settings):
        return fairgen.write_pack(path, Minesweeper(9, 7, 14), 12, seed=1, attempts=1, **settings)

    write()
    whole = path.read_bytes()
    old, torn = whole.replace(b'"endgame"', b"null"), whole.rindex(b'"endgame"')
    for kept in old, whole[:torn] + b"null, ":
        path.write_bytes(kept)
        assert write(resume=True).resumed == kept.count(b"\n")
    assert path.read_bytes() == whole


def stop_a_forced_run(path, after=3, **settings):
    def interrupt(done, _):
        if done == after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fairgen.write_pack(path, SMALL, 6, force=True, progress=interrupt, **settings)


@pytest.mark.parametrize("again", [{}, {"seed": 2}, {"seed": 2, "force": True}])
def test_a_forced_run_that_stops_leaves_the_old_pack_and_resumes_beside_it(path, draft, again):
    path.write_bytes(pack(5))
    path.chmod(0o640)
    stop_a_forced_run(path, seed=2)
    assert (path.read_bytes(), draft.read_bytes()) == (pack(5), pack(3, seed=2))
    assert not draft.stat().st_mode & 0o007
    assert fairgen.write_pack(path, SMALL, 6, resume=True, **again).resumed == 3
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode), draft.exists()) == (
        pack(6, seed=2),
        0o640,
        False,
    )


def test_a_strict_fallback_names_where_the_new_boards_are(path, draft):
    path.write_text("precious")
    with pytest.raises(FallbackError, match=r"pack.jsonl is unchanged, and the new boards are in .*partial"):
        fairgen.write_pack(path, Minesweeper(9, 8, 12), 100, seed=1, attempts=3, strict=True, force=True)
    assert (path.read_text(), draft.stat().st_size > 0) == ("precious", True)


def test_the_old_pack_can_still_be_extended_and_is_then_not_replaced_unasked(path, draft):
    path.write_bytes(pack(2))
    stop_a_forced_run(path, seed=2)
    os.utime(draft, (1, 1))
    assert fairgen.write_pack(path, SMALL, 6, seed=1, resume=True).resumed == 2
    with pytest.raises(InputError, match="has changed since"):
        fairgen.write_pack(path, SMALL, 6, seed=2, resume=True)
    assert (path.read_bytes(), draft.read_bytes()) == (pack(6), pack(3, seed=2))


def test_a_file_that_was_moved_into_the_packs_place_is_not_replaced_unasked(path, draft, tmp_path):
    path.write_text("old")
    stop_a_forced_run(path, seed=2)
    os.utime(draft, (2, 2))
    (moved := tmp_path / "moved").write_bytes(pack(2))
    os.utime(moved, (1, 1))
    moved.replace(path)
    with pytest.raises(InputError, match="has changed since"):
        fairgen.write_pack(path, SMALL, 6, seed=2, resume=True)
    assert path.read_bytes() == pack(2)


def test_a_run_that_made_no_board_does_not_claim_an_earlier_draft(path):
    path.write_text("old")
    stop_a_forced_run(path, seed=2)
    with pytest.raises(FallbackError, match=r"is unchanged\. At line 1"):
        fairgen.write_pack(path, Minesweeper(8, 7, 26), 2, seed=1, attempts=1, strict=True, force=True)


def test_a_pack_of_the_longest_name_is_replaced_and_resumed(tmp_path):
    (path := tmp_path / ("a" * 255)).write_text("old")
    stop_a_forced_run(path, seed=1)
    assert (fairgen.write_pack(path, SMALL, 6, resume=True).resumed, path.read_bytes()) == (3, pack(6))


def test_a_forced_run_replaces_its_own_draft_but_no_other_file_of_that_name(path, draft):
    path.write_text("precious")
    stop_a_forced_run(path, seed=2)
    fairgen.write_pack(path, SMALL, 2, seed=1, force=True)
    assert (path.read_bytes(), draft.exists()) == (pack(2), False)
    draft.write_text("my notes")
    with pytest.raises(InputError, match="in the way"):
        fairgen.write_pack(path, SMALL, 3, force=True)
    assert (path.read_bytes(), draft.read_text()) == (pack(2), "my notes")


def test_a_link_to_a_pack_stays_a_link(path, tmp_path):
    path.write_text("old")
    (link := tmp_path / "link.jsonl").symlink_to(path)
    fairgen.write_pack(link, SMALL, 2, seed=1, force=True)
    assert (link.is_symlink(), path.read_bytes()) == (True, pack(2))


SAVED_AS = {
    "CR": lambda data: data.replace(b"\n", b"\r"),
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "byte-order mark": lambda data: b"\xef\xbb\xbf" + data,
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("cut", [0, 30])
def test_a_pack_carries_on_the_way_that_it_was_saved(path, way, cut):
    path.write_bytes(SAVED_AS[way](pack(4)[: len(pack(3)) + cut]))
    assert fairgen.write_pack(path, SMALL, 5, resume=True).resumed == 3
    assert path.read_bytes() == SAVED_AS[way](pack(5))


@pytest.mark.parametrize(
    "tail", [b"\n", b" \r\n\n", b"\0" * 99, b'{"format": 1, "puz\0\0', b'{"format": 1, "puz\n\n']
)
def test_blank_lines_and_zeros_at_the_end_are_dropped(path, tail):
    path.write_bytes(pack(3) + tail)
    assert fairgen.write_pack(path, SMALL, 5, resume=True).resumed == 3
    assert path.read_bytes() == pack(5)


def edited(**changes):
    lines = pack(3).splitlines(keepends=True)
    record = {name: value for name, value in (json.loads(lines[1]) | changes).items() if value is not ...}
    return b"".join([lines[0], json.dumps(record).encode(), b"\n", lines[2]])


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: edited(solution=["......."] * 5), "line 2 is damaged: its key 'solution'"),
        (lambda: edited(id="minesweeper.AAAAAAAAAAAAAAAA"), "line 2 is damaged: this ID"),
        (lambda: edited(fair=False), "line 2 is damaged: its key 'fair'"),
        (lambda: edited(missed=["band:3bv"]), "line 2 is damaged: its key 'missed'"),
        (lambda: edited(metrics=...), "line 2 is damaged: its key 'metrics'"),
        (lambda: edited(attempts="many"), "line 2 is damaged"),
        (lambda: pack(1)[:200] + b"\n" + pack(2), "line 1 is damaged: it is cut short"),
        (lambda: pack(1, seed=2)[:200], "line 1 is not a record of this pack"),
        (lambda: pack(2) + pack(1)[:-9], "line 3 is not a record of this pack"),
        (lambda: pack(3).replace(b"\n", b" "), "line 1 is not a record of this pack"),
        (lambda: pack(3).decode().encode("utf-16"), "save the pack as UTF-8"),
    ],
)
def test_a_damaged_pack_or_the_torn_record_of_another_run_is_refused_and_left_alone(path, make, fault):
    path.write_bytes(content := make())
    with pytest.raises(InputError, match=fault):
        fairgen.write_pack(path, SMALL, 5, seed=1, resume=True)
    assert path.read_bytes() == content


def test_dailies_of_1_0_resume_even_if_torn_with_a_word_on_their_seeds(path, monkeypatch):
    sampler, settings = PACKS["dailies.jsonl"]
    path.write_bytes(torn := (STORED / "dailies.jsonl").read_bytes()[:-9])
    monkeypatch.setenv("FAIRGEN_SECRET", "another")
    with pytest.raises(InputError, match="another FAIRGEN_SECRET"):
        fairgen.write_pack(path, sampler, 5, resume=True, **settings)
    assert path.read_bytes() == torn
    monkeypatch.setenv("FAIRGEN_SECRET", SECRET)
    with pytest.warns(UserWarning, match="give away"):
        assert fairgen.write_pack(path, sampler, 5, resume=True, **settings).resumed == 3


def test_a_hidden_seed_that_is_adopted_gets_the_same_word(path):
    path.write_bytes((STORED / "dailies.jsonl").read_bytes().splitlines(keepends=True)[0])
    with pytest.warns(UserWarning, match="give away"):
        fairgen.write_pack(path, PACKS["dailies.jsonl"][0], 2, resume=True)
