// A puzzle's file, in place of the server: its next hint, and its scene with the marks on it. Nothing here deduces.

import { NONE } from "../marks/rules.js";

/**
 * @typedef {import("../hints.js").Found} Found
 * @typedef {import("../marks/game.js").Setup} Setup
 * @typedef {Record<string, [number, number, object][]>} Effects The squares that each mark changes.
 *
 * @typedef {object} Stored See site/puzzles.py.
 * @property {{id: string, puzzle: string}} record
 * @property {number[][]} solution
 * @property {boolean} builds_up Whether a mark above 0 may yet become a higher one.
 * @property {Found[]} hints
 * @property {{offer: {steps?: unknown}, setup?: Setup, effects?: Effects}} page
 */

const WRONG = "This mark is wrong: the clues rule it out, some steps from here. Take it back and ask again.";

/**
 * A wrong mark, or else the first hint that has not been followed. The cells of those before it are then
 * on the board, and it rests on nothing else.
 * @param {Stored} stored
 * @param {number[][]} marks
 * @returns {Found | undefined}
 */
export function nextHint({ hints, solution, builds_up }, marks) {
  /** @type {(cell: number[]) => boolean} */
  const isOpen = ([row, column]) => marks[row][column] !== solution[row][column];
  /** @type {(cell: number[]) => boolean} */
  const isWrong = ([row, column]) => {
    const mark = marks[row][column];
    return isOpen([row, column]) && mark !== NONE && !(builds_up && mark > 0 && mark < solution[row][column]);
  };
  const next = hints.find(({ cells }) => cells.some(isOpen));
  if (!next) return undefined;
  const refuted = next.cells.filter(isWrong);
  if (refuted.length)
    return { ...next, cells: refuted, reason: `This mark is wrong. ${next.reason}`, mistake: true };
  const wrong = marks.flatMap((line, row) => line.map((_, column) => [row, column, NONE])).find(isWrong);
  if (wrong) return { cells: [wrong], evidence: [], reason: WRONG, mistake: true };
  return { ...next, cells: next.cells.filter(isOpen) };
}

/**
 * @param {Setup} setup
 * @param {Effects} effects
 * @param {number[][]} marks
 */
export function sceneWith({ scene, known, keys }, effects, marks) {
  const squares = structuredClone(scene.squares);
  const made = marks
    .flatMap((line, row) => line.map((mark, column) => [row, column, mark]))
    .filter(([row, column, mark]) => mark !== known[row][column]);
  for (const [row, column, mark] of made) {
    Object.assign(squares[row][column], keys.find((key) => key.value === mark)?.face);
  }
  for (const [row, column, parts] of made.flatMap((mark) => effects[String(mark)] ?? [])) {
    Object.assign(squares[row][column], parts);
  }
  return { ...scene, squares };
}
