// A drawing, which is never changed in place, and the draft that holds its history.

import { range } from "../dom.js";

/**
 * @typedef {number[]} Cell
 *
 * @typedef {object} Drawing
 * @property {number[][]} cells 0 for the background, or else a colour's place in the palette, from 1.
 * @property {string[]} palette Empty for black and white.
 * @property {Cell[]} given
 * @property {Cell[]} locked
 * @property {Record<string, string>} credits
 * @property {string | null} level
 */

/**
 * @param {number} width
 * @param {number} height
 * @returns {Drawing}
 */
export function blank(width, height) {
  return resized({ cells: [], palette: [], given: [], locked: [], credits: {}, level: null }, width, height);
}

/**
 * What is beyond the new edges is cut off.
 * @param {Drawing} drawing
 * @param {number} width
 * @param {number} height
 * @returns {Drawing}
 */
export function resized(drawing, width, height) {
  const cells = range(height).map((row) => range(width).map((column) => drawing.cells[row]?.[column] ?? 0));
  const isOn = (/** @type {Cell} */ [row, column]) => row < height && column < width;
  return { ...drawing, cells, given: drawing.given.filter(isOn), locked: drawing.locked.filter(isOn) };
}

/**
 * @param {Drawing} drawing
 * @param {number[][]} changes Each is [row, column, value].
 * @returns {Drawing}
 */
export function painted(drawing, changes) {
  const cells = drawing.cells.map((row) => [...row]);
  for (const [row, column, value] of changes) cells[row][column] = value;
  return { ...drawing, cells };
}

/**
 * With these cells locked or given, or no longer so.
 * @param {Drawing} drawing
 * @param {"locked" | "given"} list
 * @param {Cell[]} cells
 * @param {boolean} isSet
 * @returns {Drawing}
 */
export function listed(drawing, list, cells, isSet) {
  const these = new Map(cells.map((cell) => [String(cell), cell]));
  const others = drawing[list].filter((cell) => !these.has(String(cell)));
  return { ...drawing, [list]: isSet ? [...others, ...these.values()] : others };
}

/**
 * In black and white, every colour becomes black.
 * @param {Drawing} drawing
 * @param {string[]} palette
 * @returns {Drawing}
 */
export function recoloured(drawing, palette) {
  const cells = drawing.cells.map((row) => row.map((value) => Math.min(value, palette.length || 1)));
  return { ...drawing, cells, palette };
}

/**
 * The cells of that colour become background.
 * @param {Drawing} drawing
 * @param {number} colour
 * @returns {Drawing}
 */
export function without(drawing, colour) {
  const moved = (/** @type {number} */ value) => (value === colour ? 0 : value - Number(value > colour));
  const palette = drawing.palette.filter((_, at) => at + 1 !== colour);
  return { ...drawing, cells: drawing.cells.map((row) => row.map(moved)), palette };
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

/**
 * Whether stored data is a drawing, and not damage.
 * @param {any} data
 */
export function isDrawing(data) {
  const { cells, palette, given, locked, credits } = data ?? {};
  if (![cells, cells?.[0], palette, given, locked].every(Array.isArray) || !credits) return false;
  return cells.every((/** @type {unknown[]} */ row) => row?.length && row.length === cells[0].length);
}

/** @type {(one: Partial<Drawing>, other: Partial<Drawing>) => boolean} */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const DEPTH = 200;

export class Draft {
  /**
   * @param {Drawing[]} past Its states so far, ending with the present one.
   * @param {Drawing[]} future Those that were undone, ending with the nearest.
   */
  constructor(past, future = []) {
    this.past = past;
    this.future = future;
  }

  get drawing() {
    return this.past[this.past.length - 1];
  }

  /**
   * Returns whether it is any different.
   * @param {Drawing} drawing
   */
  change(drawing) {
    if (isSame(drawing, this.drawing)) return false;
    this.past = [...this.past, drawing].slice(-DEPTH);
    this.future = [];
    return true;
  }

  undo() {
    if (this.past.length > 1) this.future.push(...this.past.splice(-1));
  }

  redo() {
    this.past.push(...this.future.splice(-1));
  }
}
