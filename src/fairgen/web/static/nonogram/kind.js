// All that the page knows of nonograms in particular. It has the shape of minesweeper/kind.js.

import { Game } from "./game.js";
import { View } from "./view.js";

// Blobs are easier than noise, and a fuller board is easier than a sparse one.
const DIFFICULTIES = {
  easy: { label: "Easy", amount: 62, level: "overlap", style: "smooth" },
  medium: { label: "Medium", amount: 50, level: "line", style: "smooth" },
  hard: { label: "Hard", amount: 55, level: "line", style: "noise" },
};

export default {
  name: "nonogram",
  label: "Nonogram",
  Game,
  View,
  waits: false,
  undoes: true,
  modes: {
    fill: { label: "Fill", icon: "square" },
    cross: { label: "Cross", icon: "cross" },
    move: { label: "Scroll", icon: "move" },
  },
  counter: { label: "Cells left to fill", icon: "square" },
  goal: "Fill the cells so that each row and column has the blocks that its clue lists, in order.",
  controls: {
    Mouse: "Drag to fill, right-drag to cross out.",
    Touch: "Drag to paint. Scroll with two fingers, or by the clues.",
    Keys: "Arrows move, Space fills, X crosses, Shift+arrow paints on, Z undoes, H hints.",
  },

  sizes: ["5x5", "10x10", "15x15", "20x20", "30x30"],
  difficulties: DIFFICULTIES,
  firstChoice: { size: "10x10", difficulty: "medium" },
  daily: { preset: "medium" },
  amountLabel: "Filled %",
  mostAmount: () => 99,
  stock: (difficulty) => DIFFICULTIES[difficulty],

  request: ({ width, height, amount, difficulty, level, walk }) => ({
    params: { width, height, fill: amount / 100, style: DIFFICULTIES[difficulty]?.style ?? "noise" },
    level,
    method: walk ? "walk" : "reject",
  }),

  title: ({ difficulty }) => DIFFICULTIES[difficulty]?.label ?? "Custom",

  prompt: ({ fair }) =>
    fair ? "There is always a line that tells you more. If you cannot see it, take a hint." : "",
};
