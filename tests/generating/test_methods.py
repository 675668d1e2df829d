from tests.support import python

ONE_MORE_ROW = """
import io, contextlib, json
from fairgen.generating.methods import METHODS, Method

METHODS["hop"] = Method(METHODS["reject"].find, "jumps about", needs="nudge")

from fastapi.testclient import TestClient
from fairgen.cli import main
from fairgen.web import create_app

def printed(line):
    with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.redirect_stderr(text):
        main(line.split())
    return " ".join(text.getvalue().split())

client = TestClient(create_app())
schemas = client.get("/openapi.json").json()["components"]["schemas"]
print(
    "hop jumps about" in printed("generate --help"),
    "--method hop" in printed("generate minesweeper --mines 40 --attempts 1 --seed 1"),
    *(schemas[name]["properties"]["method"]["enum"][-1] for name in ("GenerateBody", "Generated")),
    client.get("/api/puzzles").json()["puzzles"]["nonogram"]["methods"][-1],
    client.post("/api/nonogram/generate", json={"method": "hop"}).json()["method"],
)
"""


def test_a_row_in_the_table_reaches_the_options_the_advice_the_schema_and_the_server():
    assert python(ONE_MORE_ROW) == "True True hop hop hop hop"
