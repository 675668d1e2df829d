// Minesweeper that fairgen makes, plays and explains inside the page. docs/shipping.md says how to serve it.

import { loadPyodide } from "pyodide";

const PYTHON = `
import json
from fairgen import UNKNOWN
from fairgen.puzzles.minesweeper import Game, Minesweeper

def begin(seed):
    global game
    game = Game(Minesweeper(width=16, height=16, mines=40), seed=seed)

def play(action, row, column):
    game.play(action, (row, column))

def view(with_hint):
    hint = game.hint() if with_hint else None
    roles = dict.fromkeys(hint.evidence, "evidence") | dict.fromkeys(hint.cells, "proved") if hint else {}

    def cell(at, number):
        if number == UNKNOWN:
            return {"text": "⚑" if at in game.flags else "", "role": roles.get(at, "covered")}
        return {"text": str(number or ""), "role": roles.get(at, "open")}

    numbers = game.view.numbers.tolist()
    rows = [[cell((r, c), number) for c, number in enumerate(row)] for r, row in enumerate(numbers)]
    news = {"ready": "Open any cell: the first is always safe.", "won": "You won.", "lost": "That was a mine."}
    return json.dumps({"rows": rows, "message": str(hint.reason) if hint else news.get(game.state, "")})
`;

const find = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));
const [board, message, seed] = [
  find("#board"),
  find("#message"),
  /** @type {HTMLInputElement} */ (find("input")),
];

async function loadPython() {
  const [pyodide, packages] = await Promise.all([loadPyodide(), fetch("packages.zip")]);
  if (!packages.ok) throw new Error("packages.zip is missing: run gather.py");
  pyodide.unpackArchive(await packages.arrayBuffer(), "zip");
  pyodide.runPython(PYTHON);
  return pyodide.globals;
}

const python = await loadPython().catch((error) => {
  message.textContent = error.message;
  throw error;
});

function show(withHint = false) {
  /** @type {{rows: {text: string, role: string}[][], message: string}} */
  const view = JSON.parse(python.get("view")(withHint));
  board.style.setProperty("--width", String(view.rows[0].length));
  for (const [index, { text, role }] of view.rows.flat().entries()) {
    const button =
      board.children[index] ?? addCell(Math.floor(index / view.rows[0].length), index % view.rows[0].length);
    button.textContent = text;
    button.className = role;
  }
  message.textContent = view.message;
}

/**
 * @param {number} row
 * @param {number} column
 */
function addCell(row, column) {
  const button = board.appendChild(document.createElement("button"));
  button.title = `(${row}, ${column})`;
  for (const [type, action] of Object.entries({ click: "open", contextmenu: "flag" })) {
    button.addEventListener(type, (event) => {
      event.preventDefault();
      python.get("play")(action, row, column);
      show();
    });
  }
  return button;
}

function begin() {
  python.get("begin")(seed.value);
  show();
}

find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  begin();
});
find("#hint").addEventListener("click", () => show(true));
find("fieldset").removeAttribute("disabled");
begin();
