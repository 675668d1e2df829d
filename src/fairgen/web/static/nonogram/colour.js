// How colour nonograms differ from the black and white kind.

import nonogram from "./kind.js";

const COUNTS = Object.fromEntries(
  [2, 3, 4].map((colours) => [colours, { label: colours, sets: { colours } }]),
);

export default {
  ...nonogram,
  firstChoice: { ...nonogram.firstChoice, palette: "3" },

  groups: () => [
    ...nonogram.groups(),
    { name: "palette", legend: "Colours", choices: COUNTS, fields: [{ name: "colours", label: "Colours" }] },
  ],

  grading: { ...nonogram.grading, sets: { any: { amount: 52 }, easy: { amount: 60 }, hard: { amount: 50 } } },

  /** @param {Record<string, string>} choice */
  request: ({ width, height, colours, amount }) => ({
    params: { width, height, colours, fill: Number(amount) / 100 },
  }),
};
