// Strokes on a board, by mouse, finger or screen reader. Each becomes one move, which one undo takes back.

import { range } from "./dom.js";
import { tool } from "./tools.js";

/**
 * @typedef {number[]} Cell
 * @typedef {{reach: (cell: Cell) => void, finish: (isKept: boolean) => void}} Stroke
 */

/**
 * @param {import("./grid.js").Grid} grid
 * @param {(cell: Cell, isRight: boolean) => Stroke | null} begin `isRight` is for the right button.
 * @param {boolean} drags Whether one finger draws. If not, it scrolls.
 * @param {(event: PointerEvent) => Cell} locate Where a pointer is, if whole cells are too coarse.
 */
export function listenForStrokes(grid, begin, drags = true, locate = (event) => grid.under(event)) {
  const /** @type {HTMLElement} */ body = grid.body;
  let /** @type {Stroke | null} */ stroke = null;
  let /** @type {Cell} */ last = [];

  /** @param {boolean} isKept */
  function finish(isKept) {
    const ended = stroke;
    stroke = null;
    ended?.finish(isKept);
  }

  grid.frame.classList.toggle("drags", drags);
  body.addEventListener("pointerdown", (event) => {
    finish(false);
    const scrolls = !event.isPrimary || (tool() === "move" && event.pointerType !== "mouse");
    if (scrolls || event.button === 1) return;
    last = locate(event);
    // What was being typed counts first. If that lays another board, the stroke ends where it was aimed.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    stroke = begin(last, event.button === 2 || event.ctrlKey);
    if (body.isConnected) body.setPointerCapture(event.pointerId);
    else finish(true);
  });
  body.addEventListener("pointermove", (event) => {
    if (!stroke || String(last) === String(locate(event))) return;
    last = locate(event);
    stroke.reach(last);
  });
  body.addEventListener("pointerup", () => finish(true));
  body.addEventListener("pointercancel", () => finish(false));
  // Or Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
  body.addEventListener("touchmove", (event) => drags && stroke && event.preventDefault(), {
    passive: false,
  });
  // A screen reader may send a click with no pointer behind it.
  body.addEventListener("click", ({ detail, target }) => {
    const cell = /** @type {HTMLElement} */ (target).dataset.cell?.split(",").map(Number);
    if (detail !== 0 || !cell) return;
    grid.aim(cell);
    begin(cell, false)?.finish(true);
  });
}

/**
 * The cells from one to another, with no gap however fast the pointer went.
 * @param {Cell} from
 * @param {Cell} to
 */
export function between(from, to) {
  const steps = Math.max(...from.map((at, axis) => Math.abs(to[axis] - at)));
  const at = (/** @type {number} */ step) =>
    from.map((start, axis) => start + Math.round(((to[axis] - start) * step) / (steps || 1)));
  return range(steps + 1).map(at);
}
