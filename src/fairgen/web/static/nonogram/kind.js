// All that the page knows of nonograms in particular. It has the shape of minesweeper/kind.js.

import { SIDES } from "../settings.js";
import { Game } from "./game.js";
import { View } from "./view.js";

// Blobs are easier than noise, and a fuller board is easier than a sparse one.
const DIFFICULTIES = {
  easy: { label: "Easy", sets: { amount: 62, level: "overlap" }, style: "smooth" },
  medium: { label: "Medium", sets: { amount: 50, level: "line" }, style: "smooth" },
  hard: { label: "Hard", sets: { amount: 55, level: "line" }, style: "noise" },
};

const SIZES = [5, 10, 15, 20, 30].map((side) => [
  `${side}x${side}`,
  { label: `${side} × ${side}`, sets: { width: side, height: side } },
]);

export default {
  style: "paper nonogram",
  Game,
  View,
  waits: false,
  undoes: true,
  modes: () => ({
    fill: { label: "Fill", icon: "square" },
    cross: { label: "Cross", icon: "cross" },
    move: { label: "Scroll", icon: "move" },
  }),
  counter: { label: "Cells left to fill", icon: "square" },
  controls: {
    Mouse: "Drag to fill, right-drag to cross out.",
    Touch: "Drag to paint. Scroll with two fingers, or by the clues.",
    Keys: "Arrows move, Space fills, X crosses, Shift+arrow paints on, Z undoes, H hints.",
  },

  firstChoice: { size: "10x10", difficulty: "medium" },
  daily: { preset: "medium" },

  groups: () => [
    { name: "size", legend: "Size", choices: Object.fromEntries(SIZES), fields: SIDES },
    {
      name: "difficulty",
      legend: "Difficulty",
      choices: DIFFICULTIES,
      fields: [{ name: "amount", label: "Filled %", max: 99 }],
    },
  ],

  request: ({ width, height, amount, difficulty }) => ({
    params: { width, height, fill: amount / 100, style: DIFFICULTIES[difficulty]?.style ?? "noise" },
  }),

  title: ({ difficulty }) => DIFFICULTIES[difficulty]?.label ?? "Custom",

  prompt: ({ fair }) =>
    fair ? "There is always a cell that you can prove. If you cannot see it, take a hint." : "",
};
