import json
import re
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairgen
from fairgen import UNKNOWN, InputError, kit
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.minesweeper.layout import SQUARE
from tests.tasks.samples import SAMPLERS
from tests.tasks.test_questions import Question, minesweeper

pytestmark = pytest.mark.compiled

WRAPPINGS = [
    "{}",
    "\n\n  {}  \n",
    "The answer is {}. I hope that helps!",
    "Let me think, 1 step at a time... Row 2 has a 3.\n\nFinal answer:\n```text\n{}\n```\nDone, in 2 tries.",
    "<think>Hmm.</think><answer>{}</answer>",
    "$$\\boxed{{{}}}$$",
    "Title\n----------\n{}",
    "## Answer\n\n{}\n\n---\n",
]


@cache
def sample(name):
    """A puzzle, its task, and every answer that differs from the right one in one place."""
    result = fairgen.generate(SAMPLERS[name], seed="score")
    answer = (task := fairgen.to_task(result))["answer"]
    if result.sampler.reveals:
        return result, task, [*map(str, kit.cells_of(result.board.solution == 1))]
    signs = [*re.finditer(r"(?<=: )\d" if name == "bridges" else r"\S+", answer)]
    others = sorted({each[0] for each in signs})
    wrong = [
        answer[: at.start()] + other + answer[at.end() :]
        for at in signs
        for other in others
        if other != at[0]
    ]
    return result, task, wrong


every_kind = pytest.mark.parametrize("name", fairgen.installed())


@every_kind
def test_a_right_answer_scores_1_whatever_is_around_it(name):
    result, task, _ = sample(name)
    (puzzle,), answer = fairgen.parse(task), task["answer"]
    replies = [wrapping.format(answer) for wrapping in WRAPPINGS]
    replies += [answer.replace("\n", between) for between in ("\r\n", "\n\n", "  \n    ")]
    replies += [json.dumps({"answer": answer}), "\n".join([*task["steps"], answer])]
    replies += [f"{task['question']}\n{answer}", f"{answer}\n\n{task['question']}"]
    assert [
        reply
        for reply in replies
        if not fairgen.score(task, reply) == fairgen.score(puzzle, reply) == fairgen.score(result, reply) == 1
    ] == []


@every_kind
def test_no_wrong_answer_scores_1_and_the_last_answer_counts(name):
    result, task, wrong = sample(name)
    assert max(fairgen.score(result, each) for each in wrong[:: len(wrong) // 40 + 1]) <= 0.5
    for between in "\nNo, wait.\n", "\n", "\n```\n\n```\n":
        assert fairgen.score(result, between.join([wrong[0], task["answer"]])) == 1
        assert fairgen.score(result, between.join([task["answer"], wrong[0]])) < 1


@every_kind
def test_text_with_no_answer_scores_0(name):
    result, task, _ = sample(name)
    question = task["question"]
    for reply in (
        None,
        "",
        "I do not know.",
        "```\n```",
        question,
        f"```\n{question}\n```" * 2,
        "1" * 10**5 + "x",
    ):
        assert fairgen.score(result, reply) == 0
    assert fairgen.score(result, re.sub(" +", " ", question)) == 0


@pytest.mark.parametrize("name", ["sudoku", "nonogram", "slitherlink"])
def test_a_grid_with_too_much_or_too_little_is_wrong_even_after_a_right_one(name):
    result, task, _ = sample(name)
    rows = task["answer"].splitlines()
    for wrong in (
        rows[1:],
        rows[:-1],
        [*rows, rows[0]],
        [*rows[:-1], f"{rows[-1]} {rows[-1][-1]}"],
        rows[::-1],
    ):
        assert fairgen.score(result, "\n".join([*rows, "Or rather:", *wrong])) < 1


@pytest.mark.parametrize("name", ["sudoku", "nonogram"])
def test_a_last_grid_with_a_sign_that_the_puzzle_lacks_is_still_the_answer(name):
    result, task, _ = sample(name)
    answer, middle = task["answer"], task["answer"].index("\n", len(task["answer"]) // 3) + 1
    for wrong in f"{answer[:middle]}0{answer[middle + 1 :]}", re.sub(r"\S", "Z", answer), f"{answer} 7":
        assert fairgen.score(result, f"{answer}\nThat is wrong. Final:\n{wrong}") < 1


def test_a_grid_may_be_set_out_in_the_usual_ways():
    result, task, _ = sample("sudoku")
    rows = [row.split() for row in task["answer"].splitlines()]
    for reply in (
        str(result.board.solution),
        str(result.board.solution.tolist()),
        "".join(map("".join, rows)),
        "\n|---|---|\n".join(f"| {' | '.join(row)} |" for row in rows),
        "\n".join(f"**Row {at}:** {', '.join(row)}" for at, row in enumerate(rows)),
        "\n".join(" │ ".join(row) for row in rows),
        f"Each row needs 1, 2, 3, 4, 5, 6\n\n{task['answer']}\n\n{' '.join(rows[0])}",
        f"0 1 2 3 4 5\n{task['answer']}",
        f"{task['answer']}\nTo check, the first row is {' '.join(rows[0])}.",
    ):
        assert fairgen.score(result, reply) == 1


def test_numbers_of_two_digits_are_one_cell_each():
    result = fairgen.generate("sudoku", size=12, seed=1, grade="easy")
    assert fairgen.score(result, str(result.board.solution)) == 1


def test_a_wrong_grid_earns_only_for_what_it_has_right_beyond_one_sign_in_every_cell():
    _, task, _ = sample("queens")
    scores = [fairgen.score(task["id"], task["answer"].replace("Q", ".", lost)) for lost in (6, 3, 1)]
    assert scores == pytest.approx([0, 3 / 12, 5 / 12])


@pytest.mark.parametrize("name", ["sudoku", "nonogram", "colour-nonogram", "light-up", "star-battle"])
@pytest.mark.parametrize(
    "row",
    [
        lambda at, signs: f"{at} {' '.join(signs)}",
        lambda at, signs: f"{at + 1}. {' '.join(signs)}",
        lambda at, signs: f"| **{at}** | {' | '.join(signs)} |",
        lambda at, signs: f"| R{at + 1} | {' | '.join(signs)} |",
        lambda at, signs: f"{' '.join(signs)}   (row {at} is fine)",
        lambda at, signs: " & ".join(signs).replace("#", r"\#").replace(".", r"\cdot") + r" \\ \hline",
        lambda at, signs: rf"\text{{{' '.join(signs)}}} \\".replace("*", "★"),
    ],
)
def test_rows_may_have_numbers_remarks_or_latex(name, row):
    result, task, wrong = sample(name)

    def set_out(answer):
        rows = [row(at, line.split()) for at, line in enumerate(answer.splitlines())]
        ruler = " ".join(map(str, range(1, 1 + len(answer.split()) // len(rows))))
        return "\n".join([ruler if rows[0][0] in "0|" else r"\begin{array}{|c|c|}", *rows])

    assert fairgen.score(result, set_out(task["answer"])) == 1
    assert fairgen.score(result, f"{task['answer']}\nOr rather:\n{set_out(wrong[-1])}") < 1


def test_bridges_may_be_listed_in_any_order_and_without_the_empty_spans():
    result, task, _ = sample("bridges")
    drawn = [
        re.sub(r"(.*)-(.*):", r"- \2 to \1:", line) for line in task["answer"].splitlines() if line[-1] != "0"
    ]
    assert fairgen.score(result, "\n".join(drawn[::-1])) == 1
    assert fairgen.score(result, re.sub(r"(.*): (.)", r"| \1 | \2 | so far |", task["answer"])) == 1
    assert (
        fairgen.score(
            result, json.dumps(dict(line.split(": ") for line in task["answer"].splitlines()), indent=1)
        )
        == 1
    )
    assert fairgen.score(result, f"{task['answer']}\nWait, that should be:\n{drawn[0][:-1]}0") < 1
    assert fairgen.score(result, task["answer"].replace(": 1", ": 1.5")) < 1
    assert fairgen.score(result, "\n".join(drawn[1:])) < 1
    assert fairgen.score(result, "\n".join([*drawn, "(0, 0)-(9, 9): 1"])) < 1


@given(st.integers(0, 2**32))
def test_just_the_cells_that_no_layout_mines_score_1(seed):
    result = fairgen.generate(Minesweeper(6, 4, 5, (0, 0)), seed=seed, level="advanced")
    position = minesweeper(Question(fairgen.to_task(result)["question"]))
    covered, numbers = kit.cells_of(position.known == UNKNOWN), position.clues.numbers
    clues = [({*SQUARE.around(cell, (4, 6))}, numbers[cell]) for cell in kit.cells_of(numbers != UNKNOWN)]
    layouts = [
        each for each in combinations(covered, 5) if all(len(near & {*each}) == n for near, n in clues)
    ]
    scoring = {cell for cell in np.ndindex(5, 7) if fairgen.score(result, str(cell)) == 1}
    assert scoring == set(covered).difference(*layouts)


def test_a_cell_may_be_named_in_the_usual_ways_but_not_hedged():
    result, task, (mine, *_) = sample("minesweeper")
    safe = task["answer"]
    row, column = re.findall(r"\d+", safe)
    for reply in (
        f"{row},{column}",
        f"Answer: {row}, {column}",
        f"Row {row}, column {column}",
        f"{safe}, by the 1 at {mine}",
    ):
        assert fairgen.score(result, reply) == 1
    for reply in (
        f"{mine} or {safe}",
        f"{mine}, {safe}",
        f"{safe} and {mine}",
        f"**{mine}** or **{safe}**",
        f"{mine} {safe}",
        f"Safe:\n- {mine}\n- {safe}",
        "(99, 99)",
    ):
        assert fairgen.score(result, reply) == 0


@pytest.mark.parametrize(
    "reply",
    [
        r"\boxed{\left(ROW,\,COLUMN\right)}",
        r"$\boxed{ROW,COLUMN}$",
        "**CELL**\n\nThe 1 at (0, 0) is satisfied by the mine at OTHER.",
        "Final answer: CELL\nIt lies beside OTHER.",
        "I pick CELL. OTHER is a mine, and OTHER is not safe.",
        "Since the mine is at OTHER, CELL is safe.",
        "<answer>ROW, COLUMN</answer>",
        "(row=ROW, column=COLUMN)",
        '{"row": ROW, "column": COLUMN}',
        "It is CELL, and not OTHER.",
        "Answer: OTHER. No, wait. It must be CELL",
        "Answer: OTHER\n\nCELL",
    ],
)
def test_remarks_on_other_cells_neither_spoil_an_answer_nor_rescue_it(reply):
    result, task, (mine, *_) = sample("minesweeper")
    for cell, other, expected in (task["answer"], mine, 1), (mine, task["answer"], 0):
        parts = dict(zip(["ROW", "COLUMN"], re.findall(r"\d+", cell), strict=True), CELL=cell, OTHER=other)
        assert (
            fairgen.score(result, re.sub("|".join(parts), lambda at, parts=parts: parts[at[0]], reply))
            == expected
        )


def test_a_reply_that_is_no_text_is_refused():
    with pytest.raises(InputError, match="a reply is text"):
        fairgen.score(sample("sudoku")[0], [[1, 2]])


@pytest.mark.parametrize("name", ["sudoku", "nonogram", "queens"])
def test_json_with_a_line_for_each_cell_is_an_answer(name):
    _, task, _ = sample(name)
    rows = [line.split() for line in task["answer"].splitlines()]
    assert fairgen.score(task, json.dumps(rows, indent=2)) == 1.0
