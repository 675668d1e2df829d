import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../../../src/fairgen/web/static/marks/game.js";
import { borders } from "../../../src/fairgen/web/static/marks/overlay.js";
import { breakers, NONE } from "../../../src/fairgen/web/static/marks/rules.js";

const known = [
  [1, NONE, NONE],
  [NONE, NONE, NONE],
];
const solution = [
  [1, 0, 1],
  [0, 0, 1],
];

const gameOf = (...keys) =>
  new Game(
    {},
    { setup: { scene: {}, known, solution, rules: [], keys: keys.map((key, value) => ({ value, ...key })) } },
  );

test("a value that is not needed may be left out, but may not be wrong", () => {
  const game = gameOf({ needed: false }, { needed: true });
  game.play([
    [0, 1, 1],
    [0, 2, 1],
    [1, 2, 1],
  ]);
  assert.equal(game.state, "playing");
  game.play([[0, 1, NONE]]);
  assert.equal(game.state, "won");
});

test("a given cell and an uncovered one are fixed, and uncovering a wrong one loses", () => {
  const game = gameOf({ needed: true, reveals: true }, { needed: false });
  assert.deepEqual(
    [
      [0, 0, 0],
      [0, 1, 0],
      [0, 1, NONE],
    ].map((change) => game.play([change])),
    [false, true, false],
  );
  assert.equal(game.state, "playing");
  game.play([[0, 2, 0]]);
  assert.equal(game.state, "lost");
});

test("clearing takes a mark first, and then the notes beneath it", () => {
  const game = gameOf({}, { needed: true });
  const after = (change) => [
    game.play([change]),
    game.at([1, 2]),
    game.notes([1, 2]).map((key) => key.value),
  ];
  assert.deepEqual(after([1, 2, 1, true]), [true, NONE, [1]]);
  assert.deepEqual(after([1, 2, 0]), [true, 0, [1]]);
  assert.deepEqual(after([1, 2, 0, true]), [false, 0, [1]]);
  assert.deepEqual(after([1, 2, NONE]), [true, NONE, [1]]);
  assert.deepEqual(after([1, 2, NONE]), [true, NONE, []]);
  assert.deepEqual(after([1, 2, NONE]), [false, NONE, []]);
});

const TRIANGLE_AND_TAIL = [
  [0, 1],
  [1, 2],
  [2, 0],
  [2, 3],
  [4, 5],
];

/** A rule, its marks with a dot for none, and an x under each that breaks it. */
const CASES = [
  [{ sort: "distinct" }, "1.2.1", "x   x"],
  [{ sort: "count", value: 1, least: null, most: 1 }, "10.1", "x  x"],
  [{ sort: "count", value: 1, least: 2, most: 2 }, "100.", "    "],
  [{ sort: "count", value: 1, least: 2, most: null }, "1000", " xxx"],
  [
    {
      sort: "table",
      rows: [
        [1, 2, 3],
        [2, 1, 3],
      ],
    },
    "2.3",
    "   ",
  ],
  [
    {
      sort: "table",
      rows: [
        [1, 2, 3],
        [2, 1, 3],
      ],
    },
    "22.",
    "xx ",
  ],
  [{ sort: "loop", ends: TRIANGLE_AND_TAIL }, "1110.", "     "],
  [{ sort: "loop", ends: TRIANGLE_AND_TAIL }, "11.01", "     "],
  [{ sort: "loop", ends: TRIANGLE_AND_TAIL }, "11101", "xxx  "],
  [{ sort: "connected", ends: TRIANGLE_AND_TAIL.slice(0, 4) }, "0.1.", "    "],
  [{ sort: "connected", ends: TRIANGLE_AND_TAIL.slice(0, 4) }, "0.10", "   x"],
];

for (const [rule, written, expected] of CASES) {
  test(`the marks that break a ${rule.sort} in ${written}`, () => {
    const marks = [...written].map((mark) => (mark === "." ? NONE : Number(mark)));
    const found = breakers({ ...rule, cells: [...marks.keys()] }, marks);
    assert.equal(marks.map((_, at) => (found.includes(at) ? "x" : " ")).join(""), expected);
  });
}

test("a cage's outline is closed, around an inner corner too", () => {
  const ends = borders(
    [
      [0, 0, 1],
      [0, 1, 1],
    ],
    0.25,
  )
    .split(/[ML]/)
    .slice(1);
  assert.ok(ends.includes("0.75 0.75"));
  for (const end of ends) assert.equal(ends.filter((each) => each === end).length, 2, end);
});
