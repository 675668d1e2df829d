// A hint on the board. It stays until the player has dealt with all of its cells.

/**
 * @typedef {number[]} Cell With a value, if a hint gives it one.
 *
 * @typedef {object} Found A hint as the server gives it.
 * @property {string} reason
 * @property {Cell[]} cells
 * @property {Cell[]} evidence
 * @property {Cell[]} [other_side]
 * @property {boolean} [mistake]
 * @property {Found[]} [steps]
 *
 * @typedef {{holds: (cell: Cell) => boolean, marksAt: (cell: Cell) => unknown}} Game
 */

export class Hint {
  /** Whether the server has seen the marks as they are now. If not, there may be a mistake among them. */
  isCurrent = true;
  #game;
  #before;

  /**
   * @param {Found} found
   * @param {Game} game
   */
  constructor({ reason, cells, evidence, other_side = [], mistake = false, steps }, game) {
    this.reason = reason;
    this.mistake = mistake;
    this.cells = cells;
    this.evidence = steps?.flatMap((step) => step.evidence) ?? evidence;
    this.otherSide = other_side;
    this.#game = game;
    this.#before = new Map(cells.map((cell) => [cell, String(game.marksAt(cell))]));
  }

  /** The cells that show the hint's value. Where the player has since made a mark, that shows instead. */
  get proposed() {
    const isAsItWas = (/** @type {Cell} */ cell) =>
      this.#before.get(cell) === String(this.#game.marksAt(cell));
    return this.mistake ? [] : this.cells.filter(isAsItWas);
  }

  /** What is left of it after a move, if anything. */
  afterMove() {
    this.isCurrent = false;
    this.cells = this.cells.filter((cell) => !this.#game.holds(cell));
    return this.cells.length && !this.mistake ? this : null;
  }
}
