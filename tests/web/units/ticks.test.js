import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../../../src/fairgen/web/static/marks/game.js";
import { NONE } from "../../../src/fairgen/web/static/marks/rules.js";
import { ticks } from "../../../src/fairgen/web/static/marks/ticks.js";

/** A seeded stream of whole numbers below a limit. */
function chance(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

const runsOf = (line) => [...line.matchAll(/([^.])\1*/g)];
const clueOf = (line) => runsOf(line).map(([run]) => ({ length: run.length, mark: run[0] }));

/** The plain way: fill in the blanks in every way, and keep the ways that have the clue. */
function byBruteForce(clue, line, symbols) {
  let ways = [""];
  for (const mark of line)
    ways = ways.flatMap((way) => [...(mark === "?" ? symbols : mark)].map((each) => way + each));
  const fitting = ways.filter((way) => JSON.stringify(clueOf(way)) === JSON.stringify(clue));
  return clue.map(({ length }, index) => {
    const starts = new Set(fitting.map((way) => runsOf(way)[index].index));
    return starts.size === 1 && [...starts].every((at) => !line.slice(at, at + length).includes("?"));
  });
}

for (const [symbols, longest] of [
  [".#", 12],
  [".abc", 8],
]) {
  test(`ticks agree with brute force on random lines of ${symbols}, with right and wrong marks`, () => {
    const below = chance(longest);
    const seen = { true: 0, false: 0 };
    for (let trial = 0; trial < 3000; trial++) {
      const answer = Array.from({ length: 1 + below(longest) }, () => symbols[below(symbols.length)]);
      const markFor = (right) => (below(3) === 0 ? "?" : below(10) ? right : symbols[below(symbols.length)]);
      const [clue, line] = [clueOf(answer.join("")), answer.map(markFor).join("")];
      const expected = byBruteForce(clue, line, symbols);
      assert.deepEqual(ticks(clue, line).ticked, expected, `${line} for ${answer.join("")}`);
      for (const each of expected) seen[each] += 1;
    }
    assert.ok(seen.true > 1000 && seen.false > 1000);
  });
}

test("a block that could be either 2 of 2 1 2 ticks neither", () => {
  assert.deepEqual(ticks(clueOf("##.#.##"), "?????.##.?????").ticked, [false, false, false]);
  assert.deepEqual(ticks(clueOf("##.#.##"), "##.....").ticked, [false, false, false]);
  assert.deepEqual(ticks(clueOf("##.#.##"), "##.????").ticked, [true, false, false]);
});

test("unlike colours may touch, and a given cell never changes", () => {
  const cells = [0, 1, 2, 3].map((column) => [0, column]);
  const rules = [
    {
      sort: "line",
      cells,
      blocks: [
        [1, 1],
        [2, 2],
      ],
    },
  ];
  const keys = [0, 1, 2].map((value) => ({ value, needed: value > 0 }));
  const setup = { scene: {}, known: [[1, NONE, NONE, NONE]], solution: [[1, 2, 2, 0]], keys, rules };
  const game = new Game({}, { setup });
  assert.equal(game.play([[0, 0, NONE]]), false);
  game.play([
    [0, 1, 2],
    [0, 2, 1],
  ]);
  assert.deepEqual([game.state, game.left, game.lines[0].isBroken], ["playing", 0, true]);
  game.play(game.movesFor([[0, 2, 2]])[0]);
  assert.deepEqual([game.state, game.marks()], ["won", [[1, 2, 2, NONE]]]);
});
