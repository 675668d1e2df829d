import assert from "node:assert/strict";
import { test } from "node:test";
import minesweeper from "../../../src/fairgen/web/static/minesweeper/kind.js";
import { forPlayers } from "../../../src/fairgen/web/static/words.js";

test("a refusal keeps its places, and loses what only a program could use", () => {
  assert.equal(forPlayers("row 3 has 1 where its clue is 2"), "row 3 has 1 where its clue is 2");
  assert.equal(forPlayers("3x3 with the start at 1,1 holds no mine"), "3x3 holds no mine");
});

test("a review counts from 1, as the rulers do", () => {
  assert.match(minesweeper.verdict({ safe: [0, 9] }, []).text, /\(1, 10\)/);
});

test("a review whose work ran out claims nothing", () => {
  const review = { guesses: [], forced: [], unknown: [1], safe: null };
  assert.match(minesweeper.verdict({ ...review, won: false }, [0, 1]).text, /before it could tell/);
  assert.equal(minesweeper.verdict({ ...review, won: true }, [0, 1]).text, "No guess was found.");
});
