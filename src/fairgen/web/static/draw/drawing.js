// A drawing, which is never changed in place.

import { plural, range } from "../dom.js";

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

const SLIP = { steps: 3, cells: 15 };

export const LETTERS = ".abcdefghijklmnopqrstuvwxyz";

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

/** @param {Drawing} drawing */
export const isBlank = ({ cells }) => !cells.flat().some(Boolean);

/** @type {(one: Drawing, other: Drawing) => boolean} The same, but for their credits. */
export const isAlike = (one, other) => isSame({ ...one, credits: {} }, { ...other, credits: {} });

/** @type {(drawing: Drawing) => Cell[]} */
const paintedCells = ({ cells }) =>
  cells.flatMap((line, row) => line.flatMap((value, column) => (value ? [[row, column]] : [])));

/** @type {(drawing: Drawing, cell: Cell) => string | number | undefined} */
const inkAt = ({ cells, palette }, [row, column]) =>
  palette[cells[row]?.[column] - 1] ?? cells[row]?.[column];

/** @type {(before: Drawing, after: Drawing) => number} How many painted cells are no longer as they were. */
const changed = (before, after) =>
  paintedCells(before).filter((cell) => inkAt(before, cell) !== inkAt(after, cell)).length;

/**
 * Whether undoing from one state to another is more than taking back a slip.
 * @param {Drawing} before
 * @param {Drawing} after
 * @param {number} steps
 */
export function isMuchUndone(before, after, steps) {
  const gone = changed(before, after);
  const isMost = 2 * gone > paintedCells(before).length && (steps > 1 || gone > SLIP.cells);
  return isMost || (gone > SLIP.cells && steps > SLIP.steps);
}

/**
 * What a smaller size or fewer colours have taken from a drawing, in words.
 * @param {Drawing} before
 * @param {Drawing} after
 */
export function lossOf(before, after) {
  const used = [...paintedCells(before), ...before.given, ...before.locked];
  const cut = new Set(used.filter((cell) => inkAt(after, cell) === undefined).map(String)).size;
  if (cut) return `That cut off ${plural(cut, "cell")} of the drawing.`;
  const faded = after.palette.length < before.palette.length && changed(before, after);
  return faded ? `That took the colour from ${plural(faded, "cell")} of the drawing.` : "";
}
