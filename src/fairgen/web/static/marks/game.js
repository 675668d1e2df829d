// The marks on a grid: a nonogram, a Sudoku, or any plugin. The page knows each only by its setup.

import { breakers, NONE, standing } from "./rules.js";

/**
 * @typedef {import("./rules.js").Cell} Cell
 * @typedef {import("./rules.js").Rule} Rule
 * @typedef {Partial<Record<"text" | "look" | "colour" | "fill" | "corner" | "mark", string>>} Face
 * @typedef {Face & {ends?: Cell[]}} Square
 *
 * @typedef {object} Scene
 * @property {Square[][]} squares
 * @property {Square[][]} left
 * @property {Square[][]} top
 * @property {Square[][]} right
 * @property {Square[][]} bottom
 * @property {string} lattice
 * @property {boolean} grid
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
 * @property {number | null} total How many cells have it, if the constraints say.
 *
 * @typedef {object} Setup See setups.py.
 * @property {Scene} scene
 * @property {boolean} redraws Whether a mark may change more of the scene than its own square.
 * @property {number[][]} known
 * @property {number[][]} solution
 * @property {Key[]} keys
 * @property {Rule[]} rules
 * @property {boolean} declared
 *
 * @typedef {[row: number, column: number, value: number, isNote?: boolean]} Change
 */

export class Game {
  #marks;
  #notes;
  /** @type {Map<string, ReturnType<typeof standing>>} */
  #standings = new Map();

  /**
   * @param {unknown} _record
   * @param {{setup: Setup}} saved
   */
  constructor(_record, { setup }) {
    this.setup = setup;
    this.height = setup.known.length;
    this.width = setup.known[0].length;
    this.rules = setup.scene.rules;
    /** The key that crosses a cell out. */
    this.cross = setup.keys.find((key) => key.bare);
    this.#marks = structuredClone(setup.known);
    this.#notes = setup.known.map((row) => row.map(() => /** @type {Set<number>} */ (new Set())));
  }

  /** Any picture that meets a nonogram's clues wins, since one that is not fair may have several. */
  get state() {
    const [marks, solution, lines] = [this.#marks.flat(), this.setup.solution.flat(), this.lines];
    if (marks.some((mark, at) => mark !== solution[at] && this.key(mark)?.reveals)) return "lost";
    const isDone = (/** @type {number} */ value, /** @type {number} */ at) =>
      marks[at] === value || (marks[at] === NONE && !this.key(value)?.needed);
    return (lines.length ? lines.every((line) => line.isMet) : solution.every(isDone)) ? "won" : "playing";
  }

  get summary() {
    const halving = Number(this.setup.scene.lattice === "edges");
    return `${this.width >> halving} × ${this.height >> halving}`;
  }

  /** Whether the constraints leave it a secret how many marks there are to place. */
  get hidesTotal() {
    const { declared, keys } = this.setup;
    return (
      declared && !keys.every((key) => key.needed) && keys.some((key) => key.needed && key.total === null)
    );
  }

  /** The marks that are left to place, or if that is a secret the cells that have none. */
  get left() {
    if (this.state === "won") return 0;
    if (this.hidesTotal) return this.count(NONE);
    const needed = (/** @type {number[][]} */ grid) => grid.flat().filter((each) => this.key(each)?.needed);
    return needed(this.setup.solution).length - needed(this.#marks).length;
  }

  /** How each row of a nonogram stands with its clue, and then each column. */
  get lines() {
    return this.setup.rules.flatMap((rule, index) => {
      if (rule.sort !== "line") return [];
      const marks = rule.cells.map((cell) => this.at(cell));
      const key = `${index} ${marks}`;
      const found = this.#standings.get(key) ?? standing(rule, marks);
      this.#standings.set(key, found);
      return found;
    });
  }

  /** The marked cells that break a constraint. */
  get broken() {
    const marksOf = (/** @type {Rule} */ { cells }) => cells.map((cell) => this.at(cell));
    return this.setup.rules.flatMap((rule) => breakers(rule, marksOf(rule)));
  }

  /** The keys that do not cross out. */
  get inks() {
    return this.setup.keys.filter((key) => key !== this.cross);
  }

  /**
   * The cells that cannot have the same value as this one.
   * @param {Cell} cell
   */
  peers([row, column]) {
    const has = (/** @type {Rule} */ { cells }) =>
      cells.some((each) => each[0] === row && each[1] === column);
    return this.setup.rules
      .filter((rule) => rule.sort === "distinct" && has(rule))
      .flatMap((rule) => rule.cells);
  }

  /** @param {number} value */
  count(value) {
    return this.#marks.flat().filter((mark) => mark === value).length;
  }

  /** @param {number | undefined} value */
  key(value) {
    return this.setup.keys.find((key) => key.value === value);
  }

  /** @param {Cell} cell */
  at([row, column]) {
    return this.#marks[row][column];
  }

  /** @param {Cell} cell */
  notes([row, column]) {
    return this.setup.keys.filter(({ value }) => this.#notes[row][column].has(value));
  }

  /** @param {Cell} cell */
  marksAt(cell) {
    return [this.at(cell), ...this.notes(cell).map(({ value }) => value)];
  }

  /** @param {Cell} cell */
  isGiven([row, column]) {
    return this.setup.known[row][column] !== NONE;
  }

  /** @param {Cell} cell */
  isFixed(cell) {
    return this.isGiven(cell) || Boolean(this.key(this.at(cell))?.reveals);
  }

  /**
   * A drag changes only the cells that have one mark, so it never ruins others.
   * @param {Cell[]} cells
   * @param {number} from
   * @param {number} to
   * @returns {Change[]}
   */
  dragged(cells, from, to) {
    const changed = cells.filter((cell) => this.at(cell) === from && !this.isFixed(cell));
    return changed.map(([row, column]) => [row, column, to]);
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

  /** @param {Cell} cell With the value that a hint gives it. */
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
    if (this.isFixed([row, column]) || (isNote && mark !== NONE)) return false;
    if (isNote) {
      if (!notes.delete(value)) notes.add(value);
    } else if (mark !== value) this.#marks[row][column] = value;
    else if (value === NONE && notes.size) notes.clear();
    else return false;
    return true;
  }
}
