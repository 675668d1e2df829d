import assert from "node:assert/strict";
import { test } from "node:test";
import * as draw from "../../../src/fairgen/web/static/draw/drawing.js";
import { inWords } from "../../../src/fairgen/web/static/draw/judge.js";
import { between } from "../../../src/fairgen/web/static/strokes.js";

const DRAWING = {
  ...draw.blank(3, 2),
  cells: [
    [1, 2, 3],
    [0, 3, 1],
  ],
  palette: ["r", "g", "b"],
  locked: [
    [0, 0],
    [1, 2],
  ],
};

test("resizing keeps the top left, and drops the locks beyond the edge", () => {
  const { cells, locked } = draw.resized(DRAWING, 2, 3);
  assert.deepEqual(
    [cells, locked],
    [
      [
        [1, 2],
        [0, 3],
        [0, 0],
      ],
      [[0, 0]],
    ],
  );
});

test("removing a colour leaves the other cells their own", () => {
  const { cells, palette } = draw.without(DRAWING, 2);
  assert.deepEqual(
    [cells, palette],
    [
      [
        [1, 0, 2],
        [0, 2, 1],
      ],
      ["r", "b"],
    ],
  );
  assert.deepEqual(draw.recoloured(DRAWING, []).cells, [
    [1, 1, 1],
    [0, 1, 1],
  ]);
});

test("a stroke that crosses itself lists each cell once", () => {
  const cells = [...between([0, 0], [1, 3]), ...between([1, 3], [1, 3])];
  assert.deepEqual(draw.listed(DRAWING, "given", cells, true).given, [
    [0, 0],
    [0, 1],
    [1, 2],
    [1, 3],
  ]);
  assert.deepEqual(draw.listed(DRAWING, "locked", [[0, 0]], false).locked, [[1, 2]]);
});

test("a damaged draft is no drawing", () => {
  const damaged = [
    null,
    7,
    {},
    { ...DRAWING, cells: [] },
    { ...DRAWING, cells: [[1], []] },
    { ...DRAWING, locked: 1 },
  ];
  assert.deepEqual([DRAWING, ...damaged].filter(draw.isDrawing), [DRAWING]);
});

test("a drawing is called hard or ambiguous only once that is proved", () => {
  const heading = (verdict) => inWords({ unreached: [[0, 0]], ...verdict }, DRAWING, {})[0];
  const verdicts = [
    {},
    { exact: "unknown" },
    { exact: "logic" },
    { exact: "guess", other: DRAWING.cells },
    { unreached: [] },
  ];
  assert.deepEqual(verdicts.map(heading), ["Not fair", "Not fair", "Hard", "Ambiguous", "Fair"]);
});
