// The drawing on the page, and how mouse, finger and keyboard paint it.

import { part } from "../frame.js";
import { Grid, plainKey } from "../grid.js";
import { chooseColourBy, chosenColour } from "../pad.js";
import { between, listed, painted } from "./drawing.js";

/**
 * @typedef {import("./drawing.js").Cell} Cell
 * @typedef {import("./drawing.js").Drawing} Drawing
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

export const LETTERS = ".abcdefghijklmnopqrstuvwxyz";

export class Easel {
  #drawing;
  #changed;
  #grid;
  /** Whether another picture is on show, which takes no paint. */
  #isCovered = false;
  /**
   * The drag under way. It becomes one change, so that one undo takes it back.
   * @type {{before: Drawing, cells: Cell[], apply: (cells: Cell[]) => Drawing} | null}
   */
  #stroke = null;

  /**
   * @param {Drawing} drawing
   * @param {(drawing: Drawing, isFinal: boolean) => void} changed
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
    const grid = new Grid("paper nonogram drawing", cells[0].length, cells.length);
    const /** @type {HTMLElement} */ body = grid.body;
    this.#stroke = null;
    part("stage").replaceChildren(grid.frame);
    body.addEventListener("pointerdown", (event) => this.#down(event));
    body.addEventListener("pointermove", (event) => this.#stroke && this.#reach(grid.under(event)));
    body.addEventListener("pointerup", () => this.#finish(true));
    body.addEventListener("pointercancel", () => this.#finish(false));
    body.addEventListener("touchmove", (event) => this.#stroke && event.preventDefault(), { passive: false });
    body.addEventListener("keydown", (event) => this.#key(event));
    // A screen reader may send a click with no pointer behind it.
    body.addEventListener("click", ({ detail, target }) => {
      const cell = /** @type {HTMLElement} */ (target).dataset.cell;
      if (detail === 0 && cell) this.#dab(cell.split(",").map(Number), tool());
    });
    return grid;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary) return this.#finish(false); // two fingers scroll
    if (this.#isCovered || event.button === 1 || (tool() === "move" && event.pointerType !== "mouse")) return;
    const cell = this.#grid.under(event);
    const apply = this.#brush(cell, event.button === 2 || event.ctrlKey ? "erase" : tool());
    this.#grid.body.setPointerCapture(event.pointerId);
    this.#stroke = { before: this.#drawing, cells: [cell], apply };
    this.#changed(apply([cell]), false);
  }

  /** @param {Cell} cell */
  #reach(cell) {
    const last = this.#stroke?.cells.at(-1);
    if (!this.#stroke || !last || String(last) === String(cell)) return;
    this.#stroke.cells.push(...between(last, cell));
    this.#changed(this.#stroke.apply(this.#stroke.cells), false);
  }

  /** @param {boolean} keep */
  #finish(keep) {
    const stroke = this.#stroke;
    this.#stroke = null;
    if (stroke) this.#changed(keep ? stroke.apply(stroke.cells) : stroke.before, true);
  }

  /**
   * What a stroke from this cell does.
   * @param {Cell} first
   * @param {string} tool
   * @returns {(cells: Cell[]) => Drawing}
   */
  #brush(first, tool) {
    const drawing = this.#drawing;
    if (tool === "locked" || tool === "given") {
      const isSet = !drawing[tool].some((cell) => String(cell) === String(first));
      return (cells) => listed(drawing, tool, cells, isSet);
    }
    const ink = tool === "erase" ? 0 : chosenColour();
    const isAlready = drawing.cells[first[0]][first[1]] === ink;
    // A drag paints, even from a painted cell. Only a single dab takes paint off.
    return (cells) => {
      const value = isAlready && cells.length === 1 ? 0 : ink;
      return painted(
        drawing,
        cells.map((cell) => [...cell, value]),
      );
    };
  }

  /**
   * @param {Cell} cell
   * @param {string} tool
   */
  #dab(cell, tool) {
    if (!this.#isCovered) this.#changed(this.#brush(cell, tool)([cell]), true);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = plainKey(event);
    if (key === " " || key === "enter") this.#dab(this.#grid.cursor, tool());
    else if (key === "delete" || key === "backspace") this.#dab(this.#grid.cursor, "erase");
    else if (!chooseColourBy(key)) return;
    event.preventDefault();
  }
}

const tool = () => part("modes").querySelector(":checked")?.getAttribute("value") ?? "paint";
