import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Desk } from "../../../src/fairgen/web/static/draw/desk.js";
import {
  blank,
  painted,
  recoloured,
  resized,
  without,
} from "../../../src/fairgen/web/static/draw/drawing.js";
import { entries } from "../../../src/fairgen/web/static/draw/keeping.js";
import { forget, keys } from "../../../src/fairgen/web/static/storage.js";

// Node has no storage, so the desks share what lasts as long as the process.
globalThis.localStorage = { removeItem() {} };
const empty = () => keys().forEach(forget);
beforeEach(empty);

const WIDTH = 8;
const FRESH = { ...blank(WIDTH, 3), palette: ["r", "g"] };

test("it undoes and redoes, across drawings too, and a change that changes nothing is no step", () => {
  const desk = new Desk(FRESH);
  desk.change(painted(FRESH, [[0, 0, 0]]));
  assert.equal(desk.canUndo, false);
  desk.change(painted(FRESH, [[1, 0, 2]]));
  desk.begin(painted(FRESH, [[1, 0, 1]]));
  const after = (step) => {
    desk[step]();
    return desk.drawing.cells[1][0];
  };
  assert.deepEqual(["undo", "undo", "undo", "redo", "redo", "redo"].map(after), [2, 0, 0, 2, 1, 1]);
});

test("undoing a stroke or two and painting on makes no copy", () => {
  const desk = new Desk(FRESH);
  for (let column = 0; column < 6; column++) desk.change(painted(desk.drawing, [[0, column, 1]]));
  desk.undo();
  desk.undo();
  desk.change(painted(desk.drawing, [[1, 0, 1]]));
  assert.equal(desk.list.length, 1);
});

test("much that is undone and then painted over is kept, be it one long stroke or a part of a large drawing", () => {
  const row = (at, length) => [...Array(length).keys()].map((column) => [at, column, 1]);
  for (const [strokes, length, undone] of [
    [1, 20, 1],
    [10, 10, 4],
  ]) {
    empty();
    const desk = new Desk(blank(20, 12));
    for (let at = 0; at < strokes; at++) desk.change(painted(desk.drawing, row(at, length)));
    const whole = desk.drawing;
    for (let step = 0; step < undone; step++) desk.undo();
    assert.match(desk.change(painted(desk.drawing, [[11, 0, 1]])), /is kept/);
    assert.deepEqual(desk.list.find(({ isCopy }) => isCopy).drawing, whole);
  }
});

// Each drawing is known by its first row, which spells a number in two colours. Dabs fall on its last.
const rowOf = (number) => [...Array(WIDTH).keys()].map((bit) => 1 + ((number >> bit) & 1));
const nameOf = ({ cells, palette }) => String(cells[0].slice(0, WIDTH).map((value) => palette[value - 1]));

function work(seed) {
  let state = seed;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
  const pick = (choices) => choices[below(choices.length)];
  const [tabs, wanted] = [[new Desk(FRESH), new Desk(FRESH)], new Set()];
  let made = 0;
  const subject = () => {
    const drawing = painted(
      FRESH,
      rowOf(made++).map((value, column) => [0, column, value]),
    );
    wanted.add(nameOf(drawing));
    return drawing;
  };
  const dab = (desk) => {
    const column = below(2);
    desk.change(painted(desk.drawing, [[2, column, Number(!desk.drawing.cells[2][column])]]));
  };
  const acts = {
    dab,
    draw(desk) {
      desk.begin(FRESH);
      desk.change(subject());
      dab(desk);
    },
    import: (desk) => desk.begin(subject()),
    undo: (desk) => [...Array(1 + below(6))].map(() => desk.undo()),
    redo: (desk) => [...Array(1 + below(3))].map(() => desk.redo()),
    resize: (desk) => desk.change(resized(desk.drawing, 2 + below(9), 3)),
    blacken: (desk) => desk.change(recoloured(desk.drawing, [])),
    drop: (desk) => desk.drawing.palette.length > 1 && desk.change(without(desk.drawing, 1)),
    title: (desk) => desk.credit("title", pick(["", "Cat"])),
    open: (desk) => desk.list.length && desk.open(pick(desk.list).id),
    reload: (desk) => tabs.splice(tabs.indexOf(desk), 1, new Desk(FRESH, desk.id)),
    reopen: (desk) => tabs.splice(tabs.indexOf(desk), 1, new Desk(FRESH)),
    delete(desk) {
      const doomed = pick(entries());
      if (!doomed || below(3)) return;
      for (const each of [...doomed.past, ...doomed.future]) wanted.delete(nameOf(each));
      desk.delete(doomed.id);
    },
  };
  const done = [];
  while (done.length < 80) {
    const [act, tab] = [pick(Object.keys(acts)), below(2)];
    done.push(`${tab} ${act}`);
    acts[act](tabs[tab]);
    if (below(3)) tabs[1 - tab].catchUp(); // or it is frozen
    const listed = new Set(tabs[0].list.map(({ id }) => id));
    const kept = entries().flatMap(({ id, past, future }) =>
      listed.has(id) ? [past.at(-1), ...future] : [],
    );
    const lost = [...wanted].filter((name) => !kept.map(nameOf).includes(name));
    assert.deepEqual(lost, [], `seed ${seed}: ${done.join(", ")}`);
  }
}

test("random edits, undos, reloads and a second tab lose no drawing that was not deleted", () => {
  for (let seed = 1; seed <= 150; seed++) {
    empty();
    work(seed);
  }
});
