// Marking a puzzle whose cells take signs or digits: a cell is chosen, and the pad or a key writes in it.
// Where the values are few, a click also goes through them, and a drag crosses out.

import { element, tint } from "../dom.js";
import { part } from "../frame.js";
import { plainKey } from "../grid.js";
import { between, listenForStrokes } from "../strokes.js";
import { nextTool, tool } from "../tools.js";
import { NONE } from "./rules.js";

/**
 * @typedef {import("./game.js").Cell} Cell
 * @typedef {import("./game.js").Change} Change
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./game.js").Key} Key
 */

const FEW = 3;

/** @param {Game} game */
const takesTurns = ({ setup: { keys } }) => keys.length <= FEW && !keys.some((key) => key.reveals);

export class Pen {
  /** @type {Change[]} What the stroke under way would change. */
  pending = [];
  /** @type {Cell | null} None is, until the player or a hint has pointed at one. */
  chosen = null;
  #table;
  #buttons;

  /** @param {Game} game */
  static guide(game) {
    const Keys = "Arrows move, a value’s key or Space writes, Delete clears, Z undoes, H hints.";
    if (!takesTurns(game)) {
      const letters = game.setup.keys.some(({ face }) => face.text === "10")
        ? " A is 10, B is 11, and so on."
        : "";
      return {
        modes: { write: { label: "Write", icon: "square" }, note: { label: "Note", icon: "pencil" } },
        controls: {
          Mouse: "Click a cell, then a value below the board.",
          Touch: "The same, with taps.",
          Keys: `${Keys} N turns notes on and off.${letters}`,
        },
      };
    }
    const drag = game.cross ? " Drag to cross out." : "";
    return {
      modes: game.cross
        ? { write: { label: "Mark", icon: "pencil" }, move: { label: "Scroll", icon: "move" } }
        : {},
      controls: {
        Mouse: `Click a cell to go through its values, right-click to go back.${drag}`,
        Touch: `Tap a cell to go through its values.${drag}`,
        Keys,
      },
    };
  }

  /** @param {any} table */
  constructor(table) {
    this.#table = table;
    const [game, { grid }] = [this.#game, table];
    this.#buttons = [...game.setup.keys, undefined].map((key) => ({ key, button: this.#button(key) }));
    part("pad").replaceChildren(...this.#buttons.map(({ button }) => button));
    grid.body.addEventListener("aim", () => {
      this.chosen = grid.cursor;
      table.view.draw();
    });
    grid.body.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => this.#key(event));
    const drags = takesTurns(game) && Boolean(game.cross);
    listenForStrokes(grid, (cell, isRight) => this.#begin(cell, isRight ? -1 : 1), drags);
  }

  /** @returns {Game} */
  get #game() {
    return this.#table.game;
  }

  draw() {
    const game = this.#game;
    const canWrite = this.chosen && !game.isFixed(this.chosen) && game.state === "playing";
    for (const { key, button } of this.#buttons) {
      button.disabled = !canWrite;
      if (key?.needed && key.total !== null) button.dataset.left = key.total - game.count(key.value);
    }
  }

  /** @param {Key} [key] With none, the button that clears. */
  #button(key) {
    const isShade = key?.face.look === "solid" && !key.face.fill;
    const icon = key ? (key.bare && "cross") || (isShade && "square") : "eraser";
    const text = icon ? "" : key?.face.text || key?.word;
    const attributes = { "aria-label": key?.word ?? "Clear", ...(icon && { "data-icon": icon }) };
    const button = tint(element("button", attributes, text), key?.face.fill);
    button.addEventListener("click", () => {
      const { grid } = this.#table;
      if (!grid.reveal(grid.cursor)) this.#write(key?.value ?? NONE); // or else the next press does
    });
    return button;
  }

  /**
   * @param {Cell} from
   * @param {number} way
   */
  #begin(from, way) {
    const [game, { view, live }] = [this.#game, this.#table];
    if (!live || !takesTurns(game)) return null;
    const [cells, cross] = [[from], game.cross?.value ?? NONE];
    const erases = game.at(from) === cross && !game.isGiven(from);
    return {
      /** @param {Cell} cell */
      reach: (cell) => {
        cells.push(...between(cells[cells.length - 1], cell));
        if (game.cross)
          this.pending = erases ? game.dragged(cells, cross, NONE) : game.dragged(cells, NONE, cross);
        view.draw();
      },
      /** @param {boolean} isKept */
      finish: (isKept) => {
        const changes = this.pending.splice(0);
        view.draw();
        if (isKept && cells.length > 1) this.#table.play(changes);
        else if (isKept) this.#turn(way);
      },
    };
  }

  /** @param {number} value */
  #write(value, isNote = tool() === "note" && value !== NONE) {
    const { grid } = this.#table;
    if (!this.chosen) return grid.aim(grid.cursor);
    grid.reveal(this.chosen);
    this.#table.play([[...this.chosen, value, ...(isNote ? [true] : [])]]);
  }

  /** @param {number} way On to the next value, or back. */
  #turn(way) {
    const values = [NONE, ...this.#game.setup.keys.filter((key) => !key.reveals).map((key) => key.value)];
    const at = values.indexOf(this.#game.at(this.#table.grid.cursor));
    this.#write(values[(at + way + values.length) % values.length], false);
  }

  /**
   * A value's key is its character, or a letter for a number from 10, or else its place on the pad.
   * @param {string} pressed
   */
  #keyFor(pressed) {
    const { keys } = this.#game.setup;
    const named = (/** @type {string} */ name) => keys.find(({ face }) => face.text?.toLowerCase() === name);
    const hasDigits = keys.some(({ face }) => /^\d$/.test(face.text ?? ""));
    if (pressed.length !== 1) return undefined;
    return (
      named(pressed) ?? (hasDigits ? named(String(Number.parseInt(pressed, 17))) : keys[Number(pressed) - 1])
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const pressed = plainKey(event) ?? "";
    const key = this.#keyFor(pressed);
    if (key) this.#write(key.value);
    else if (pressed === " " || pressed === "enter") tool() === "note" || this.#turn(1);
    else if (pressed === "backspace" || pressed === "delete") this.#write(NONE);
    else if (pressed === "n" && !takesTurns(this.#game)) nextTool();
    else return;
    event.preventDefault();
    event.stopPropagation(); // a value's letter may be one of the page's own keys
  }
}
