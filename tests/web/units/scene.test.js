import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, NONE } from "../../../src/fairgen/web/static/scene/game.js";
import { borders } from "../../../src/fairgen/web/static/scene/lines.js";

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
    { setup: { scene: {}, known, solution, keys: keys.map((key, value) => ({ value, ...key })) } },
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
