import assert from "node:assert/strict";
import { test } from "node:test";
import { nextHint } from "../../../src/fairgen/web/static/site/stored.js";

const hints = [
  {
    reason: "First.",
    cells: [
      [0, 0, 2],
      [0, 1, 0],
    ],
    evidence: [],
  },
  { reason: "Second.", cells: [[0, 2, 1]], evidence: [] },
];
const next = (marks, builds_up = false) => nextHint({ hints, solution: [[2, 0, 1]], builds_up }, [marks]);

test("the first hint that is not followed is given, less what is done of it", () => {
  assert.deepEqual(next([2, -1, 1]), { ...hints[0], cells: [[0, 1, 0]] });
  assert.deepEqual(next([2, 0, -1]), hints[1]);
  assert.equal(next([2, 0, 1]), undefined);
});

test("a wrong mark gets its reason if that is next, and otherwise gives nothing away", () => {
  assert.equal(next([1, -1, -1]).reason, "This mark is wrong. First.");
  assert.deepEqual(next([-1, -1, 2]).cells, [[0, 2, -1]]);
});

test("a single bridge is no mistake where there will be two", () => {
  assert.deepEqual(next([1, -1, -1], true), hints[0]);
  assert.equal(next([0, -1, -1], true).mistake, true);
  assert.equal(next([2, 0, 2], true).mistake, true);
});
