// How colour nonograms differ from the black and white kind, whose game and view they share.

import nonogram from "./kind.js";

const DIFFICULTIES = {
  easy: { label: "Easy", sets: { amount: 65 } },
  medium: { label: "Medium", sets: { amount: 52 } },
  hard: { label: "Hard", sets: { amount: 40 } },
};

const COUNTS = Object.fromEntries(
  [2, 3, 4].map((colours) => [colours, { label: colours, sets: { colours } }]),
);

export default {
  ...nonogram,
  controls: {
    Mouse: "Pick a colour, or click a clue for its own. Drag to fill, right-drag to cross out.",
    Touch: nonogram.controls.Touch,
    Keys: `1 to 9 and C pick a colour. ${nonogram.controls.Keys}`,
  },
  firstChoice: { ...nonogram.firstChoice, palette: "3" },

  groups() {
    const [size, difficulty] = nonogram.groups();
    const fields = [{ name: "colours", label: "Colours" }];
    return [
      size,
      { name: "palette", legend: "Colours", choices: COUNTS, fields },
      { ...difficulty, choices: DIFFICULTIES },
    ];
  },

  /** @param {Record<string, string>} choice */
  request: ({ width, height, colours, amount }) => ({
    params: { width, height, colours, fill: Number(amount) / 100 },
  }),
};
