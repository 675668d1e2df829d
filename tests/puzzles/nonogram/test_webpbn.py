import pytest

import fairgen
from fairgen import Board, InputError
from fairgen.puzzles.nonogram import Margins

BOARD = Board([[1, 1, 0, 1], [0, 0, 0, 0], [0, 1, 1, 1]])
MARGINS = Margins(rows=((2, 1), (), (3,)), columns=((1,), (1, 1), (1,), (1, 1)))
GOAL = '<solution type="goal"><image>|XX.X||....||.XXX|</image></solution>'
ROWS = """<clues type="rows">
<line><count>2</count><count>1</count></line><line/><line><count>3</count></line></clues>"""
COLUMNS = """<clues type="columns">
<line><count>1</count></line><line><count>1</count><count>1</count></line>
<line><count>1</count></line><line><count>1</count><count>1</count></line></clues>"""


def document(body, prolog="", attributes=""):
    return f"{prolog}<puzzleset><puzzle {attributes}>\n{body}\n</puzzle></puzzleset>"


def load(data):
    (only,) = fairgen.parse(data, name="set.xml")
    return only


def test_clues_alone_are_a_position():
    assert load(document(COLUMNS + ROWS)).position.clues == MARGINS


@pytest.mark.parametrize("clues", ["", ROWS, COLUMNS, ROWS + COLUMNS])
def test_a_goal_stands_in_for_missing_clues(clues):
    assert load(document(clues + GOAL)).board == BOARD


def test_a_saved_solution_is_not_the_goal():
    assert load(document(ROWS + COLUMNS + GOAL.replace("goal", "saved"))).board is None


def test_a_goal_that_disagrees_leaves_the_clues_and_a_note():
    puzzle = load(document(ROWS + COLUMNS + GOAL.replace(".XXX", "..XX")))
    assert puzzle.position.clues == MARGINS
    assert "row 2 has 2 where its clue is 3" in puzzle.notes[0]


def test_one_colour_by_any_name_is_black_and_white():
    palette = '<color name="sky" char=" ">0af</color><color name="red" char="r">f00</color>'
    body = palette + ROWS.replace("<count>", '<count color="red">') + COLUMNS
    goal = GOAL.replace("X", "r").replace(".", " ")
    assert load(document(body + goal, attributes='backgroundcolor="sky" defaultcolor="red"')).board == BOARD


def test_puzzles_inherit_the_author_and_copyright_of_their_set_but_not_its_title():
    first, second = fairgen.parse(
        "<puzzleset><title>Set</title><author>Ann</author><copyright>2020</copyright>"
        f"<puzzle>{GOAL}</puzzle><puzzle><author>Bo</author>{GOAL}</puzzle></puzzleset>"
    )
    assert first.credits == {"author": "Ann", "copyright": "2020"}
    assert second.credits == {"author": "Bo", "copyright": "2020"}


@pytest.mark.parametrize("prolog", ["", '<?xml version="1.0"?>\n<!DOCTYPE pbn SYSTEM "pbn-0.3.dtd">\n'])
def test_html_names_for_characters_are_read(prolog):
    body = "<copyright>&copy; Zo&euml; <![CDATA[&copy;]]></copyright>" + GOAL
    assert load(document(body, prolog)).credits == {"copyright": "© Zoë &copy;"}


@pytest.mark.parametrize(
    ("encoding", "title"),
    [("ISO-8859-1", "Café"), ("KOI8-R", "Кошка"), ("Shift_JIS", "猫"), ("UTF-16", "猫"), ("UTF-8", "猫")],
)
def test_the_declared_encoding_is_honoured(encoding, title):
    text = document(f"<title>{title}</title>{GOAL}", f'<?xml version="1.0" encoding="{encoding}"?>')
    assert load(text.encode(encoding)).credits == {"title": title}


def test_a_dtd_is_never_read(tmp_path):
    (dtd := tmp_path / "pbn.dtd").write_text('<!ENTITY copy "from the DTD">')
    text = document(f"<title>&copy;</title>{GOAL}", f'<!DOCTYPE pbn SYSTEM "{dtd.as_uri()}">')
    assert load(text).credits == {"title": "©"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (document("&a;", '<!DOCTYPE p [<!ENTITY a "aa">]>'), "1: the XML declares an entity"),
        (document("&a;", '<!DOCTYPE p [<!ENTITY a SYSTEM "a.txt">]>'), "1: the XML declares an entity"),
        (document(GOAL, '<!DOCTYPE p [<!ATTLIST line a CDATA "a">]>'), "1: the XML declares attributes"),
        (document("&nonesuch;"), "2: the entity 'nonesuch'"),
        (document("<a/>" * 250_000), "2: the XML has more than"),
        (document("<a>" * 100_000), "2: the XML nests deeper"),
        (document(ROWS + COLUMNS, '\n<?xml version="1.0"?>\n')[:-40], "7: the XML is cut short"),
        (document(ROWS), "1: .*1 to 255 columns; got 0"),
        (document(ROWS + COLUMNS.replace("<line>", "<line/>" * 99 + "<line>")), "1: .*255 columns; got 400"),
        (document(ROWS.replace("3", "5") + COLUMNS), "3: the clue '5' needs 5 cells"),
        (document(ROWS.replace("3", "2") + COLUMNS), "1: the rows total 5 but the columns total 6"),
        (document(ROWS.replace("3", "0") + COLUMNS), "3: .*hidden length"),
        (document(GOAL.replace("XX", "q.")), "2: the goal holds 'q'"),
        (
            document(ROWS + COLUMNS + GOAL.replace("|....|", "")),
            "1: the goal is 4x2, but the clues are for 4x3",
        ),
        (document(GOAL, attributes='type="triddler"'), "1: this is a triangular puzzle"),
        ("<svg/>", "1: webpbn's XML is a puzzleset"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_broken_or_hostile_file_gets_its_name_line_and_cause(text, message):
    with pytest.raises(InputError, match=rf"^set\.xml, line {message}"):
        load(text)
