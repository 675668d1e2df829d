// All that the page knows of Minesweeper in particular.

import { plural } from "../dom.js";
import { SIDES } from "../settings.js";
import { Game, SAFE } from "./game.js";
import { View } from "./view.js";

const DENSITIES = { easy: "Few", medium: "Some", hard: "Many", extreme: "Most" };

export default {
  style: "minesweeper",
  Game,
  View,
  /** Whether the board waits for the first click. */
  waits: true,
  undoes: false,
  guide: () => ({
    modes: { open: { label: "Open", icon: "open" }, flag: { label: "Flag", icon: "flag" } },
    counter: { label: "Mines left", icon: "mine" },
    controls: {
      Mouse: "Click to open, right-click to flag. Click a number that has its flags to open the rest.",
      Touch: "Tap to open, hold to flag.",
      Keys: "Arrows move, Space opens, F flags, H hints.",
    },
  }),

  firstChoice: { size: "9x9", density: "easy", grade: "any" },
  daily: { preset: "intermediate" },

  /** The parts of the form; see settings.js. */
  groups({ classics, presets }) {
    const sizes = classics.map(({ label, width, height, mines, density }) => {
      const sets = { width, height, amount: mines, density: density ?? "custom" };
      return [`${width}x${height}`, { label, note: `${width} × ${height}`, sets }];
    });
    const densities = Object.entries(DENSITIES).map(([name, label]) => {
      return [name, { label, note: `${Math.round(100 * presets[name].density)}%` }];
    });
    const fields = [{ name: "amount", label: "Mines" }];
    return [
      { name: "size", legend: "Size", choices: Object.fromEntries(sizes), fields: SIDES },
      { name: "density", legend: "Mines", choices: Object.fromEntries(densities), fields },
    ];
  },

  request: ({ width, height, amount, density }) =>
    density === "custom"
      ? { params: { width, height, mines: amount } }
      : { params: { width, height }, preset: density },

  title(params, { classics, label }) {
    const classic = classics.find((each) => ["width", "height", "mines"].every((n) => each[n] === params[n]));
    return classic?.label ?? label;
  },

  prompt: ({ fair }) =>
    fair ? "There is always a move that you can prove. If you cannot see it, take a hint." : "",

  loss: "That was a mine.",

  /** What to say of the server's exact review of a finished game, and the cells to point at. */
  verdict({ won, guesses, safe, forced, unknown }, moves) {
    if (safe) {
      const place = safe.map((at) => at + 1).join(", ");
      const text = `There was no need to guess: the ticked cell, (${place}), was provably safe.`;
      return { text, cells: [[...safe, SAFE]] };
    }
    let text = "The review reached its limit before it could tell whether any cell was safe.";
    if (forced.includes(moves.length - 1)) text = "No cell could be proved safe, so you had to guess.";
    if (won && guesses.length) text = `${plural(guesses.length, "move")} could have hit a mine.`;
    else if (won) text = unknown.length ? "No guess was found." : "Every move was provable.";
    return { text, cells: [] };
  },
};
