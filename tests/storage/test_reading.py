import codecs
import io
import json
import random
import re
import warnings
from dataclasses import replace

import pytest

import fairgen
from fairgen import DroppedWarning, InputError
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from fairgen.storage.lines import MAX_BYTES
from fairgen.storage.reading import read_stream
from fairgen.storage.writing import writer, writers

MINES, PATTERN = "5x4:0,0,u08050", "4x3:1/1.1/1/1.1/2.1//3"
EXAMPLES = {Minesweeper: MINES, Nonogram: "##.#\n....\n.###"}
FORMATS = [(kind, format) for kind in EXAMPLES for format in writers(kind)]
TEXT_FORMATS = [(kind, format) for kind, format in FORMATS if format != "mbf"]
ONE_LINE_FORMATS = [(kind, format) for kind, format in FORMATS if writer(kind, format).one_line]

SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "indents": lambda text: re.sub("(?m)^", "\t", text).encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "spacer lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


def sample(kind, format):
    (example,) = fairgen.parse(EXAMPLES[kind])
    with warnings.catch_warnings(action="ignore", category=DroppedWarning):
        return fairgen.write(replace(example, credits={"title": "Café"}), format)


def contents(puzzles):
    return [(each.sampler, each.board, each.board or each.position.clues, each.credits) for each in puzzles]


def mutate(data, rng):
    data = bytearray(data)
    words = [b"0", b"255", b"256", b"9" * 5000, b"-1", b"\n", b"\0", b"\xff", "\u0663²".encode(), b"[" * 2000]
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randint(0, len(data)), rng.randint(0, len(data))
        patch = rng.choice(
            [b"", rng.randbytes(1), rng.choice(words), data[other : other + rng.randint(1, 9)]]
        )
        data[at : at + rng.choice([0, 1, 1, 1, 4, len(data)])] = patch
    return bytes(data)


@pytest.mark.parametrize(("kind", "format"), TEXT_FORMATS)
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(kind, format, way):
    clean = sample(kind, format)
    assert contents(fairgen.parse(SAVED_AS[way](clean.decode()))) == contents(fairgen.parse(clean))


@pytest.mark.parametrize(
    ("kind", "format"), [each for each in TEXT_FORMATS if each[1] not in ("json", "id", "task")]
)
def test_keys_may_be_in_capitals(kind, format):
    clean = sample(kind, format).replace("Café".encode(), b"CAFE")
    assert contents(fairgen.parse(clean.upper())) == contents(fairgen.parse(clean))


@pytest.mark.parametrize(("kind", "format"), FORMATS)
def test_mutated_and_random_bytes_give_a_puzzle_or_one_line_that_names_the_file(kind, format):
    rng, clean = random.Random(format), sample(kind, format)
    name = f"fuzz{writer(kind, format).extensions[0]}"
    inputs = [mutate(clean, rng) for _ in range(400)] + [rng.randbytes(size) for size in range(100)]
    messages = []
    for data in inputs:
        try:
            assert fairgen.parse(data, rng.choice([None, kind]), name=name)
        except InputError as error:
            messages.append(str(error))
    assert messages
    assert [text for text in messages if not re.fullmatch(rf"{name}(, line \d+)?: .+", text)] == []


@pytest.mark.parametrize(("kind", "format"), [each for each in FORMATS if each[1] != "grid"])
def test_a_file_cut_short_is_never_read_as_another_puzzle(kind, format):
    clean = sample(kind, format)
    seen = set()
    for length in range(2, len(clean) + 1):  # a lone "0" is a whole grid
        try:
            (cut,) = fairgen.parse(clean[:length])
        except InputError:
            continue
        position = cut.first_view()
        seen.add(repr(cut.sampler.scene(position.clues, position.known)))
    assert len(seen) == 1


@pytest.mark.parametrize(("kind", "format"), ONE_LINE_FORMATS)
def test_one_line_formats_come_as_an_argument_or_many_to_a_file(kind, format):
    line = sample(kind, format)
    (argument,) = fairgen.read(line.decode())
    joined = fairgen.parse(line + b"\n" + codecs.BOM_UTF8 + line, name="two")
    assert contents(joined) == contents([argument]) * 2
    assert [each.source for each in joined] == ["two #1", "two #2"]
    with pytest.raises(InputError, match=r"^two, line 3: "):
        fairgen.parse(line + b"\n" + line[:-3], name="two")


def test_a_kind_is_given_by_its_name_or_its_class():
    with pytest.raises(InputError, match=r"must be a name.*got 7"):
        fairgen.parse("#.\n##", 7)


def test_a_url_may_lack_its_scheme():
    (puzzle,) = fairgen.read("puzz.link/p?nonogram/4/3/1g111g1112h3g")
    assert puzzle.position.clues.rows == ((2, 1), (), (3,))


@pytest.mark.parametrize("layout", ["{}", "[{}]", "[\n{}\n]"])
def test_an_indented_record_reads_like_one_on_a_line_even_in_an_array(layout):
    line = sample(Nonogram, "json")
    text = layout.format(json.dumps(json.loads(line), indent=2))
    assert contents(fairgen.parse(text)) == contents(fairgen.parse(line))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (MINES, Minesweeper),
        ("2x2:1", Minesweeper),
        ("..\n.*", Minesweeper),
        ("0 0\n0 0", Minesweeper),
        (PATTERN, Nonogram),
        ("1x1:/", Nonogram),
        ("..\n.#", Nonogram),
        ("1 1\n0\n0", Nonogram),
    ],
)
def test_lookalike_formats_are_told_apart_by_their_contents(text, kind):
    assert type(fairgen.parse(text, name="misnamed.non")[0].sampler) is kind


def test_a_blank_grid_fits_both_puzzles_until_one_is_named():
    with pytest.raises(InputError, match="minesweeper or a nonogram: say which with --puzzle"):
        fairgen.parse("...\n...")
    assert fairgen.parse("...\n...", Nonogram)[0].sampler.name == "nonogram"


def test_the_extension_chooses_the_message_when_nothing_fits():
    with pytest.raises(InputError, match="not in a puzzle format that fairgen reads"):
        fairgen.parse("hello")
    with pytest.raises(InputError, match="WIDTHxHEIGHTxMINES"):
        fairgen.parse("hello", name="game.MINE")


def test_a_file_wins_over_an_id_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cat.saved_yesterday").write_text(PATTERN)
    assert next(fairgen.read("cat.saved_yesterday")).sampler.name == "nonogram"


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("cat.non", "cat.non: No such file"),
        ("cat.saved_yesterday", "cat.saved_yesterday: no such file, and not a usable ID"),
        ("9x9easy#2.mbf", "9x9easy#2.mbf: no such file, and not a usable ID"),
        ("https://example.org/cat.non", "no page is fetched"),
        (".", "a folder"),
        ("", "not the name of a file"),
        ("a\0b", "not the name of a file"),
    ],
)
def test_an_argument_that_is_no_puzzle_says_why(argument, message):
    with pytest.raises(InputError, match=message):
        list(fairgen.read(argument))


@pytest.mark.parametrize("data", [b"", b" \r\n", codecs.BOM_UTF8, "\n".encode("utf-16")])
def test_an_empty_file_is_called_empty(data):
    with pytest.raises(InputError, match="input: empty"):
        fairgen.parse(data)


def test_a_file_past_the_limit_is_refused_without_being_read_to_its_end():
    file = io.BytesIO(b"#" * 2 * MAX_BYTES)
    with pytest.raises(InputError, match="limit of 4 MiB"):
        list(read_stream(file, "large"))
    assert file.tell() < 2 * MAX_BYTES


@pytest.mark.parametrize("format", ["json", "id"])
def test_a_pack_past_the_limit_is_read_a_line_at_a_time(format):
    line = sample(Minesweeper, format).rstrip().ljust(MAX_BYTES // 3) + b"\n"
    puzzles = read_stream(io.BytesIO(line * 5 + line[:30]), "pack")
    assert [next(puzzles).source for _ in range(5)] == [f"pack #{number}" for number in range(1, 6)]
    with pytest.raises(InputError, match=r"^pack, line 6: "):
        next(puzzles)
