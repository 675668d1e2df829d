import assert from "node:assert/strict";
import { test } from "node:test";
import minesweeper from "../../../src/fairgen/web/static/minesweeper/kind.js";
import { forPlayers } from "../../../src/fairgen/web/static/words.js";

test("places count from 1, and other numbers stay", () => {
  const sentences = {
    "The 3 at (0, 9) needs 2.": "The 3 at (1, 10) needs 2.",
    "In row 3, 1 and 2 fit only (3, 0) and (3, 4).": "In row 4, 1 and 2 fit only (4, 1) and (4, 5).",
    "Column 0 has the clue 0.": "Column 1 has the clue 0.",
    "Rows 0, 2 and 5 take up 3 columns, as arrow 2 shows.":
      "Rows 1, 3 and 6 take up 3 columns, as arrow 2 shows.",
  };
  for (const [said, shown] of Object.entries(sentences)) assert.equal(forPlayers(said), shown);
});

test("a review whose work ran out claims nothing", () => {
  const review = { guesses: [], forced: [], unknown: [1], safe: null };
  assert.match(minesweeper.verdict({ ...review, won: false }, [0, 1]).text, /before it could tell/);
  assert.equal(minesweeper.verdict({ ...review, won: true }, [0, 1]).text, "No guess was found.");
});
