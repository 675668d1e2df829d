import assert from "node:assert/strict";
import { test } from "node:test";
import * as shelf from "../../../src/fairgen/web/static/shelf.js";

// Node has no storage, so these games last as long as the process, as they would in a browser that forbids it.
const game = (id, more) => ({ record: { id }, moves: [1], elapsed: 0, revision: 1, touched: 0, ...more });

test("an older copy of a game overwrites neither its moves nor its time", () => {
  shelf.keep(game("one", { revision: 2, elapsed: 9 }));
  shelf.keep(game("one", { moves: [] }));
  shelf.keep(game("one", { revision: 2, elapsed: 5 }));
  assert.deepEqual(shelf.find("one"), game("one", { revision: 2, elapsed: 9 }));
  const copies = [{}, { revision: 2 }, { revision: 2, touched: -1 }].map((more) => game("one", more));
  assert.deepEqual(
    copies.map((copy) => shelf.isNewer(shelf.find("one"), copy)),
    [true, false, true],
  );
});

test("finished games push out only the oldest of their own sort", () => {
  for (let number = 1; number <= 40; number++)
    shelf.keep(game(`won ${number}`, { over: true, touched: number }));
  assert.deepEqual(
    shelf.unfinished().map(({ record }) => record.id),
    ["one"],
  );
  assert.deepEqual(
    [10, 11].map((number) => Boolean(shelf.find(`won ${number}`))),
    [false, true],
  );
});
