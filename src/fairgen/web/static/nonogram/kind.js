// All that the page knows of nonograms in particular. It has the shape of minesweeper/kind.js.

import { MARKS } from "../marks/kind.js";
import { SIDES } from "../settings.js";

const SIZES = [5, 10, 15, 20, 30].map((side) => [
  `${side}x${side}`,
  { label: `${side} × ${side}`, sets: { width: side, height: side } },
]);

export default {
  ...MARKS,
  firstChoice: { size: "10x10" },
  daily: { preset: "medium" },

  groups: () => [{ name: "size", legend: "Size", choices: Object.fromEntries(SIZES), fields: SIDES }],

  // A fuller board is easier than a sparse one, and blobs are easier than noise.
  grading: {
    sets: { any: { amount: 50 }, easy: { amount: 62 }, medium: { amount: 50 }, hard: { amount: 45 } },
    fields: [{ name: "amount", label: "Filled %", max: 99 }],
  },

  request: ({ width, height, amount, grade }) => ({
    params: { width, height, fill: amount / 100, style: grade === "custom" ? "noise" : "smooth" },
  }),
};
