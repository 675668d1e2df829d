// The marks on a puzzle that the page knows only by its scene. Nothing here deduces.

export const NONE = -1;

/**
 * @typedef {{text?: string, look?: string, colour?: string, fill?: string, corner?: string}} Square
 *
 * @typedef {object} Scene
 * @property {Square[][]} squares
 * @property {Square[][]} left
 * @property {Square[][]} top
 * @property {number[] | null} box
 * @property {number[][]} regions
 * @property {[number, number, number, number, string][]} signs
 * @property {string} rules
 *
 * @typedef {object} Key A value that a cell may take.
 * @property {number} value
 * @property {string} word
 * @property {Square} face What it adds to an empty square.
 * @property {boolean} bare Whether that is nothing, so that it shows as a cross.
 * @property {boolean} reveals Whether it uncovers a clue, and so cannot be changed.
 * @property {boolean} needed Whether each cell that has it must be marked to finish.
 *
 * @typedef {{scene: Scene, known: number[][], solution: number[][], keys: Key[]}} Setup
 * @typedef {[row: number, column: number, value: number, isNote?: boolean]} Change
 */

export class Game {
  #marks;
  #notes;

  /**
   * @param {unknown} _record
   * @param {{setup: Setup}} saved
   */
  constructor(_record, { setup }) {
    this.setup = setup;
    this.height = setup.known.length;
    this.width = setup.known[0].length;
    this.rules = setup.scene.rules;
    this.#marks = structuredClone(setup.known);
    this.#notes = setup.known.map((row) => row.map(() => /** @type {Set<number>} */ (new Set())));
  }

  get state() {
    const [marks, solution] = [this.#marks.flat(), this.setup.solution.flat()];
    if (marks.some((mark, at) => mark !== solution[at] && this.key(mark)?.reveals)) return "lost";
    const isDone = (/** @type {number} */ value, /** @type {number} */ at) =>
      marks[at] === value || (marks[at] === NONE && !this.key(value)?.needed);
    return solution.every(isDone) ? "won" : "playing";
  }

  get summary() {
    return `${this.width} × ${this.height}`;
  }

  get left() {
    return this.state === "won" ? 0 : this.#marks.flat().filter((mark) => mark === NONE).length;
  }

  /** @param {number} value */
  key(value) {
    return this.setup.keys.find((key) => key.value === value);
  }

  /** @param {number[]} cell */
  at([row, column]) {
    return this.#marks[row][column];
  }

  /** @param {number[]} cell */
  notes([row, column]) {
    return this.setup.keys.filter(({ value }) => this.#notes[row][column].has(value));
  }

  /** @param {number[]} cell */
  isGiven([row, column]) {
    return this.setup.known[row][column] !== NONE;
  }

  /**
   * Make a move. A note is turned on or off, and NONE clears a mark, or else the notes.
   * Returns whether it did anything.
   * @param {Change[]} changes
   */
  play(changes) {
    return changes.filter((change) => this.#change(change)).length > 0;
  }

  marks() {
    return structuredClone(this.#marks);
  }

  /** @param {number[]} cell With the value that a hint gives it. */
  holds([row, column, value]) {
    return this.at([row, column]) === value;
  }

  /** @param {Change[]} cells */
  movesFor(cells) {
    return [cells];
  }

  /** @param {Change} change */
  #change([row, column, value, isNote]) {
    const [mark, notes] = [this.#marks[row][column], this.#notes[row][column]];
    if (this.isGiven([row, column]) || this.key(mark)?.reveals || (isNote && mark !== NONE)) return false;
    if (isNote) {
      if (!notes.delete(value)) notes.add(value);
    } else if (mark !== value) this.#marks[row][column] = value;
    else if (value === NONE && notes.size) notes.clear();
    else return false;
    return true;
  }
}
