// How the page plays a grid of marks, as the server describes it. It has the shape of minesweeper/kind.js.

import { capital } from "../words.js";
import { Game } from "./game.js";
import { handFor, View } from "./view.js";

/**
 * @typedef {{help: string, required: boolean, default: unknown, type: {type?: string, enum?: unknown[]}}} Option
 * @typedef {{label: string, presets: Record<string, object>, options: Record<string, Option>}} Offer
 */

// A plugin's option may have the name of one of the form's own fields.
const OPTION = "option.";

export const MARKS = {
  style: "paper marks",
  Game,
  View,
  waits: false,
  undoes: true,
  needsSetup: true,

  /** @param {Game} game */
  guide: (game) => ({
    counter: { label: game.hidesTotal ? "Cells with no mark" : "Left to place", icon: "square" },
    ...handFor(game).guide(game),
  }),

  /** @type {(params: unknown, offer: Offer) => string} */
  title: (_params, { label }) => label,

  /** @type {(record: unknown, game: Game) => string} */
  prompt(_record, game) {
    if (game.broken.length) return "The marks in red break a rule.";
    if (game.lines.some((line) => line.isBroken)) return "A clue in red no longer fits its line.";
    return game.left > 0 ? game.rules : "Nothing is left to place, but a mark is wrong. A hint can show it.";
  },

  loss: "That was wrong, and it cannot be taken back.",
};

/**
 * With a form that is made from its options.
 * @param {Offer} offer
 */
export function kindFrom({ presets, options }) {
  const texts = (/** @type {Record<string, any>} */ values) =>
    Object.fromEntries(
      Object.entries(options).map(([name, each]) => [OPTION + name, asText(values[name] ?? each.default)]),
    );
  const defaults = texts({});
  const isUsual = (/** @type {string} */ name) =>
    JSON.stringify(texts(presets[name])) === JSON.stringify(defaults);

  return {
    ...MARKS,
    firstChoice: { ...defaults, size: Object.keys(presets).find(isUsual) ?? Object.keys(presets)[0] },
    daily: {},

    groups() {
      const choices = Object.entries(presets).map(([name, values]) => [
        name,
        { label: capital(name), sets: texts(values) },
      ]);
      const fields = Object.entries(options).map(([name, { help, required, type }]) => ({
        name: OPTION + name,
        label: capital(name),
        help,
        required,
        type: "text",
        options: (type.type === "boolean" ? [true, false] : type.enum)?.map(asText),
      }));
      return [{ name: "size", legend: "Board", choices: Object.fromEntries(choices), fields }];
    },

    /** @param {Record<string, string>} choice */
    request(choice) {
      if (Object.hasOwn(presets, choice.size)) return { preset: choice.size, params: {} };
      const changed = Object.keys(defaults).filter((name) => ![defaults[name], ""].includes(choice[name]));
      return { params: Object.fromEntries(changed.map((name) => [name.slice(OPTION.length), choice[name]])) };
    },
  };
}

/** @param {unknown} value */
const asText = (value) => (typeof value === "string" ? value : value == null ? "" : JSON.stringify(value));
