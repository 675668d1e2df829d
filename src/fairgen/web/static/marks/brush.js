// Marking a puzzle whose cells are shaded or crossed out, as a nonogram's are: a drag paints along a line.

import { plainKey } from "../grid.js";
import { between, listenForStrokes } from "../strokes.js";
import { chooseColour, chooseColourBy, chosenColour, showPalette, tool } from "../tools.js";
import { NONE } from "./rules.js";

/**
 * @typedef {import("./game.js").Cell} Cell
 * @typedef {import("./game.js").Change} Change
 * @typedef {import("./game.js").Game} Game
 */

export class Brush {
  /** @type {Change[]} What the stroke under way would change. */
  pending = [];
  /** @type {Cell | null} */
  chosen = null;
  #table;

  /** @param {Game} game */
  static suits(game) {
    const { inks } = game;
    const isShade = inks.every(({ face, reveals }) => face.look === "solid" && !reveals);
    return Boolean(game.cross) && isShade && (inks.length === 1 || inks.every(({ face }) => face.fill));
  }

  /** @param {Game} game */
  static guide(game) {
    const inColour = (/** @type {string} */ text) => (game.inks.length > 1 ? text : "");
    return {
      modes: {
        fill: { label: "Fill", icon: "square" },
        cross: { label: "Cross", icon: "cross" },
        move: { label: "Scroll", icon: "move" },
      },
      controls: {
        Mouse: `Drag to fill, right-drag to cross out.${inColour(" Click a clue to pick its colour.")}`,
        Touch: "Drag to paint. Scroll with two fingers, or by the clues.",
        Keys:
          "Arrows move, Space fills, X crosses, Shift+arrow paints on, Z undoes, H hints." +
          inColour(" 1 to 9 and C pick a colour."),
      },
    };
  }

  /** @param {any} table */
  constructor(table) {
    this.#table = table;
    const { frame, body } = table.grid;
    const faces = this.#game.inks.map(({ face }) => face);
    showPalette(faces.filter(({ fill }) => fill));
    frame.classList.add("shaded");
    frame.addEventListener("click", (/** @type {MouseEvent} */ { target }) => {
      const letter = /** @type {HTMLElement} */ (target).dataset.mark;
      if (letter) chooseColour(faces.findIndex(({ mark }) => mark === letter) + 1);
    });
    listenForStrokes(table.grid, (cell, isRight) => this.#begin(cell, isRight ? this.#cross : this.#mark));
    body.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => this.#key(event), true);
  }

  /** @returns {Game} */
  get #game() {
    return this.#table.game;
  }

  get #cross() {
    return this.#game.cross?.value ?? NONE;
  }

  get #ink() {
    return this.#game.inks[chosenColour() - 1].value;
  }

  get #mark() {
    return tool() === "cross" ? this.#cross : this.#ink;
  }

  /** The palette does not change with the marks. */
  draw() {}

  /**
   * A stroke keeps to the row or the column that it began in, whichever it has gone further along.
   * @param {Cell} from
   * @param {number} mark
   */
  #begin(from, mark) {
    const { grid, view, live } = this.#table;
    if (!live) return null;
    const like = this.#game.isGiven(from) ? NONE : this.#game.at(from);
    /** @param {Cell[]} cells */
    const show = (cells) => {
      this.pending = this.#game.dragged(cells, like, like === mark ? NONE : mark);
      grid.body.querySelector("[data-length]")?.removeAttribute("data-length");
      if (cells.length > 1) grid.at(cells.at(-1)).dataset.length = cells.length;
      view.draw();
    };
    show([from]);
    return {
      /** @param {Cell} cell */
      reach([row, column]) {
        const isDown = Math.abs(row - from[0]) > Math.abs(column - from[1]);
        show(between(from, isDown ? [row, from[1]] : [from[0], column]));
      },
      /** @param {boolean} isKept */
      finish: (isKept) => {
        const changes = this.pending;
        show([]);
        if (isKept) this.#table.play(changes);
      },
    };
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [game, { grid }, key] = [this.#game, this.#table, plainKey(event) ?? ""];
    /** @type {Record<string, number | undefined>} */
    const marks = { " ": this.#mark, enter: this.#mark, f: this.#ink, x: this.#cross };
    const [mark, present] = [marks[key], game.at(grid.cursor)];
    if (mark !== undefined) this.#table.play([[...grid.cursor, present === mark ? NONE : mark]]);
    else if (event.shiftKey && key.startsWith("arrow")) {
      grid.steer(event);
      event.stopPropagation();
      this.#table.play([[...grid.cursor, present]]);
    } else if (!chooseColourBy(key)) return;
    event.preventDefault();
  }
}
