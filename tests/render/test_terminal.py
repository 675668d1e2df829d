from fairgen import Scene, Square
from fairgen.core.tidying import tidy
from fairgen.core.words import printable
from fairgen.render.terminal import draw


def test_clues_line_up_with_their_rows_and_columns():
    solid, blank = Square(look="solid"), Square(look="blank")
    scene = Scene(
        [[solid, blank, blank], [blank, Square("7"), solid]], [(1, 12), (3,)], [(1,), (2, 10), (4,)], (1, 2)
    )
    assert draw(tidy(scene), highlight=[(1, 1)], rulers=True).plain.splitlines() == [
        "           2",
        "        1 10    4",
        "     ┌───────┬────┐",
        "1 12 │███  · │  · │ 0",
        "     ├───────┼────┤",
        "   3 │  ·> 7 │███ │ 1",
        "     └───────┴────┘",
        "        0  1    2",
    ]


def test_control_characters_are_spelled_out_and_letters_kept():
    assert printable("Łódź\x1b[2J\n\u202e\udcff") == "Łódź\\x1b[2J\\n\\u202e\\udcff"
