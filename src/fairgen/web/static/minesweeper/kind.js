// All that the page knows of Minesweeper in particular.

import { plural } from "../dom.js";
import { Game, SAFE } from "./game.js";
import { View } from "./view.js";

const CLASSICS = { "9x9/10": "Beginner", "16x16/40": "Intermediate", "30x16/99": "Expert" };

export default {
  name: "minesweeper",
  label: "Minesweeper",
  Game,
  View,
  /** Whether the board waits for the first click. */
  waits: true,
  undoes: false,
  modes: { open: { label: "Open", icon: "open" }, flag: { label: "Flag", icon: "flag" } },
  counter: { label: "Mines left", icon: "mine" },
  goal: "Open every cell that has no mine. A number counts the mines around it.",
  controls: {
    Mouse: "Click to open, right-click to flag. Click a number that has its flags to open the rest.",
    Touch: "Tap to open, hold to flag.",
    Keys: "Arrows move, Space opens, F flags, H hints.",
  },

  sizes: ["9x9", "16x16", "30x16"],
  difficulties: {
    easy: { label: "Easy" },
    medium: { label: "Medium" },
    hard: { label: "Hard" },
    extreme: { label: "Extreme" },
  },
  firstChoice: { size: "9x9", difficulty: "easy" },
  daily: { preset: "intermediate" },
  amountLabel: "Mines",
  /** The first click and its neighbours are kept clear. */
  mostAmount: (width, height) => width * height - Math.min(width, 3) * Math.min(height, 3),

  /** What a stock difficulty means at this size. */
  stock: (difficulty, width, height, { presets, default_level }) => ({
    amount: Math.round(presets[difficulty].density * width * height),
    level: default_level,
  }),

  request: ({ width, height, amount, level, walk }, start) => ({
    params: { width, height, mines: amount, start },
    level,
    method: walk ? "walk" : "reject",
  }),

  title({ width, height, amount, difficulty }) {
    return CLASSICS[`${width}x${height}/${amount}`] ?? this.difficulties[difficulty]?.label ?? "Custom";
  },

  prompt: ({ fair }) =>
    fair ? "There is always a move that you can prove. If you cannot see it, take a hint." : "",

  /** What to say of the server's review of a finished game, and the cells to point at. */
  verdict({ won, guesses, safe }) {
    if (safe) {
      const text = `There was no need to guess: the ticked cell, (${safe.join(", ")}), was provably safe.`;
      return { text, cells: [[...safe, SAFE]] };
    }
    if (!won) return { text: "No cell was provably safe, so that was bad luck.", cells: [] };
    const luck = `${plural(guesses.length, "move")} went beyond what the rules could prove.`;
    return { text: guesses.length ? luck : "Every move was provable.", cells: [] };
  },
};
