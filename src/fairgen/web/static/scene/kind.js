// How the page plays any plugin, from what the server says of it. It has the shape of minesweeper/kind.js.

import { Game } from "./game.js";
import { takesTurns, View } from "./view.js";

/**
 * @typedef {{help: string, required: boolean, default: unknown, type: {type?: string, enum?: unknown[]}}} Option
 * @typedef {{label: string, presets: Record<string, object>, options: Record<string, Option>}} Offer
 */

// A plugin's option may have the name of one of the form's own fields.
const OPTION = "option.";

const MODES = { write: { label: "Write", icon: "square" }, note: { label: "Note", icon: "pencil" } };

/** @param {Offer} offer */
export default function sceneKind({ label, presets, options }) {
  const texts = (/** @type {Record<string, any>} */ values) =>
    Object.fromEntries(
      Object.entries(options).map(([name, each]) => [OPTION + name, asText(values[name] ?? each.default)]),
    );
  const defaults = texts({});

  return {
    style: "paper scene",
    Game,
    View,
    waits: false,
    undoes: true,
    needsSetup: true,
    modes: (/** @type {Game} */ game) => (takesTurns(game) ? {} : MODES),
    counter: { label: "Cells with no mark", icon: "square" },
    controls: {
      Mouse: "Click a cell, then a value below the board. Where there are few, click on to go through them.",
      Touch: "The same, with taps.",
      Keys: "Arrows move, a value’s key or Space writes, Delete clears, N turns notes on, Z undoes, H hints.",
    },
    firstChoice: { ...defaults, size: Object.keys(presets)[0] },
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

    title: () => label,

    prompt: (/** @type {unknown} */ _record, /** @type {Game} */ game) =>
      game.left ? game.rules : "Every cell has a mark, but some are wrong. A hint can show one.",

    loss: "That was wrong, and it cannot be taken back.",
  };
}

/** @param {unknown} value */
const asText = (value) => (typeof value === "string" ? value : value == null ? "" : JSON.stringify(value));

/** @param {string} name */
const capital = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
