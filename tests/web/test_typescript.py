"""Real requests and answers fit the types that openapi-typescript makes from the schema."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.conftest import missing
from tests.web.player import FIELD, PICTURE, minefield, picture

TOOLS = Path(__file__).with_name("typescript") / "node_modules" / ".bin"

UNFAIR = minefield(["...*", "...."], (0, 0))
CALLS = [
    ("minesweeper/generate", {}),
    ("minesweeper/generate", {"params": {"mines": 40, "start": [0, 0]}, "seed": 1, "attempts": 2}),
    ("nonogram/generate", {"preset": "tiny", "bands": {"sweeps": [2, None]}, "method": "walk"}),
    ("minesweeper/check", {"input": "....*\n.....\n...*.\n*...."}),
    ("nonogram/check", {"input": "2 3\n2\n0\n0\n2\n0"}),
    ("minesweeper/hint", {"input": FIELD, "start": [4, 0]}),
    ("nonogram/hint", {"input": picture(["#.", ".#"])}),
    ("nonogram/decode", {"input": PICTURE}),
    ("nonogram/decode", {"input": 'title "Dot"\nwidth 1\nheight 1\nrows\n1\ncolumns\n1'}),
    ("minesweeper/decode", {"input": "....*\n.....\n...*.\n*...."}),
    ("minesweeper/review", {"input": FIELD, "moves": [["open", [4, 0]], ["open", [0, 4]]]}),
    ("minesweeper/review", {"input": UNFAIR, "moves": []}),
    ("minesweeper/generate", {"params": {"mines": 99}}),
]


@pytest.fixture
def compile_with_types(client, program, tmp_path):
    program("node")
    if not (TOOLS / "tsc").exists():
        missing("TypeScript (run npm install in tests/web/typescript)")
    (tmp_path / "openapi.json").write_text(client.get("/openapi.json").text)
    subprocess.run([TOOLS / "openapi-typescript", "openapi.json", "-o", "api.ts"], cwd=tmp_path, check=True)

    def errors(typed_values):
        lines = [
            f"export const v{n}: {kind} = {json.dumps(value)};"
            for n, (kind, value) in enumerate(typed_values)
        ]
        (tmp_path / "use.ts").write_text("\n".join(['import type { operations } from "./api";', *lines]))
        command = [TOOLS / "tsc", "--strict", "--noEmit", "--target", "es2022", "use.ts"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    return errors


def type_of(operation, *steps):
    return "operations" + "".join(
        f"[{json.dumps(step)}]" for step in (operation, *steps, "content", "application/json")
    )


def test_real_requests_and_answers_type_check_and_a_wrong_one_does_not(client, compile_with_types):
    typed = [(type_of("puzzles", "responses", 200), client.get("/api/puzzles").json())]
    for path, body in CALLS:
        operation, response = path.partition("/")[2], client.post(f"/api/{path}", json=body)
        assert response.is_success == ((path, body) != CALLS[-1])
        typed.append((type_of(operation, "requestBody"), body))
        typed.append(
            (type_of(operation, "responses", 200 if response.is_success else "4XX"), response.json())
        )
    assert compile_with_types(typed) == ""
    assert "'string' is not assignable" in compile_with_types([(typed[2][0], typed[2][1] | {"fair": "yes"})])
