// The drawing on the page, and how mouse, finger and keyboard paint it.

import { part } from "../frame.js";
import { Grid, plainKey } from "../grid.js";
import { between, listenForStrokes } from "../strokes.js";
import { chooseColourBy, chosenColour, tool } from "../tools.js";
import { LETTERS, listed, painted } from "./drawing.js";

/**
 * @typedef {import("./drawing.js").Cell} Cell
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {(drawing: Drawing) => Drawing} Edit
 *
 * @typedef {object} Findings What is shown over a drawing.
 * @property {Cell[]} [unreached]
 * @property {Cell[]} [mended]
 * @property {number[][] | null} [other] A picture with the same clues.
 * @property {boolean} [showsOther]
 */

export const TOOLS = {
  paint: { label: "Paint", icon: "pencil" },
  erase: { label: "Erase", icon: "eraser" },
  locked: { label: "Lock", icon: "lock" },
  given: { label: "Give", icon: "pin" },
  move: { label: "Scroll", icon: "move" },
};

export class Easel {
  #drawing;
  #changed;
  #grid;
  /** Whether another picture is on show, which takes no paint. */
  #isCovered = false;

  /**
   * @param {Drawing} drawing
   * @param {(edit: Edit, isFinal: boolean) => void} changed An edit keeps what else has changed.
   */
  constructor(drawing, changed) {
    this.#drawing = drawing;
    this.#changed = changed;
    this.#grid = this.#lay();
  }

  /**
   * @param {Drawing} drawing
   * @param {Findings} findings
   */
  show(drawing, { unreached = [], mended = [], other, showsOther }) {
    const { cells, palette } = drawing;
    const before = this.#drawing.cells;
    [this.#drawing, this.#isCovered] = [drawing, Boolean(other && showsOther)];
    if (cells.length !== before.length || cells[0].length !== before[0].length) this.#grid = this.#lay();
    this.#grid.frame.classList.toggle("coloured", palette.length > 0);
    const lists = [unreached, mended, drawing.locked, drawing.given].map((list) => new Set(list.map(String)));
    this.#grid.draw((/** @type {Cell} */ [row, column]) => {
      const [isUnreached, isMended, locked, given] = lists.map((list) => list.has(`${row},${column}`));
      const value = (other && showsOther ? other : cells)[row][column];
      const look = value ? "filled" : "blank";
      const ringed = other && other[row][column] !== cells[row][column] ? "differs" : isMended && "mended";
      const name = value && palette.length ? `colour ${LETTERS[value]}` : look;
      const spoken = [name, locked && "locked", isUnreached && "not reached", ringed]
        .filter(Boolean)
        .join(", ");
      return { look, fill: palette[value - 1], spoken, locked, given, unreached: isUnreached, ringed };
    });
  }

  #lay() {
    const { cells } = this.#drawing;
    const grid = new Grid("paper shaded drawing", cells[0].length, cells.length);
    part("stage").replaceChildren(grid.frame);
    listenForStrokes(grid, (cell, isRight) => this.#begin(cell, isRight ? "erase" : tool()));
    grid.body.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => this.#key(event));
    return grid;
  }

  /**
   * @param {Cell} first
   * @param {string | undefined} tool
   */
  #begin(first, tool) {
    if (this.#isCovered) return null;
    const [cells, brush] = [[first], this.#brush(first, tool)];
    /** @type {Edit} */
    const edit = (drawing) => {
      const onIt = cells.filter(([row, column]) => drawing.cells[row]?.[column] !== undefined);
      return brush(drawing, onIt);
    };
    this.#changed(edit, false);
    return {
      /** @param {Cell} cell */
      reach: (cell) => {
        cells.push(...between(cells[cells.length - 1], cell));
        this.#changed(edit, false);
      },
      finish: (/** @type {boolean} */ isKept) => this.#changed(isKept ? edit : (drawing) => drawing, true),
    };
  }

  /**
   * What a stroke from this cell does.
   * @param {Cell} first
   * @param {string | undefined} tool
   * @returns {(drawing: Drawing, cells: Cell[]) => Drawing}
   */
  #brush(first, tool) {
    if (tool === "locked" || tool === "given") {
      const isSet = !this.#drawing[tool].some((cell) => String(cell) === String(first));
      return (drawing, cells) => listed(drawing, tool, cells, isSet);
    }
    const ink = tool === "erase" ? 0 : chosenColour();
    const isAlready = this.#drawing.cells[first[0]]?.[first[1]] === ink;
    // A drag paints, even from a painted cell. Only a single dab takes paint off.
    return (drawing, cells) => {
      const value = isAlready && cells.length === 1 ? 0 : ink;
      return painted(
        drawing,
        cells.map((cell) => [...cell, value]),
      );
    };
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = plainKey(event);
    if (key === " " || key === "enter") this.#begin(this.#grid.cursor, tool())?.finish(true);
    else if (key === "delete" || key === "backspace") this.#begin(this.#grid.cursor, "erase")?.finish(true);
    else if (!chooseColourBy(key)) return;
    event.preventDefault();
  }
}
