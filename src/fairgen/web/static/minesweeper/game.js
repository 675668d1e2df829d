// The moves of Minesweeper, as the library's Game makes them. Nothing here deduces.

import { plural, range } from "../dom.js";

export const SAFE = 0;

export class Game {
  state = "ready";
  #squares;

  /** With no record, a covered board of the planned size. */
  constructor(record, { plan, offer: { steps, lattice } }) {
    const { width, height, mines, start } = record?.params ?? { ...plan.params, start: undefined };
    Object.assign(this, { width, height, mines, wraps: lattice === "wrapping" });
    this.start = start?.length ? start : record?.given[0];
    this.given = record?.given ?? [];
    this.#squares = range(height).map((row) =>
      range(width).map((column) => ({ cell: [row, column], mine: record?.solution[row][column] === "*" })),
    );
    for (const square of this.#squares.flat()) {
      const [row, column] = square.cell;
      const near = steps[row % steps.length].map(([down, across]) => [row + down, column + across]);
      const wrapped = ([down, across]) => [(down + height) % height, (across + width) % width];
      square.around = (this.wraps ? near.map(wrapped) : near).flatMap((cell) => this.at(cell) ?? []);
      square.number = square.around.filter((near) => near.mine).length;
    }
  }

  get summary() {
    return `${this.width} × ${this.height} · ${plural(this.mines, "mine")}${this.wraps ? " · edges touch" : ""}`;
  }

  get left() {
    return this.state === "won" ? 0 : this.mines - this.#squares.flat().filter(({ flag }) => flag).length;
  }

  /** The hint for a game that has not begun. */
  get opening() {
    if (this.state !== "ready") return null;
    if (!this.start)
      return { reason: "Open any cell. The board is made around it.", cells: [], evidence: [] };
    return { reason: "Begin at the marked cell. It is safe.", cells: [[...this.start, SAFE]], evidence: [] };
  }

  at([row, column]) {
    return this.#squares[row]?.[column];
  }

  /** Make a move, [action, cell]. Returns whether it did anything. */
  play([action, cell]) {
    const square = this.at(cell);
    if (this.state === "ready") {
      // Only the start is sure to clear the board.
      return action === "open" && square === this.at(this.start) && this.#open(this.given.map(this.at, this));
    }
    if (this.state !== "playing" || Boolean(square.open) !== (action === "chord")) return false;
    if (action === "flag") {
      square.flag = !square.flag;
      return true;
    }
    const flags = square.around.filter(({ flag }) => flag).length;
    const targets = action === "open" ? [square] : flags === square.number ? square.around : [];
    return this.#open(targets.filter(({ open, flag }) => !open && !flag));
  }

  marks() {
    return this.#squares.map((row) => row.map(({ open, flag }) => (open ? "." : flag ? "*" : "?")).join(""));
  }

  marksAt(cell) {
    return Boolean(this.at(cell).flag);
  }

  /** Whether the player has already done what a hint says of one cell. */
  holds([row, column, value]) {
    return Boolean(this.at([row, column])[value === SAFE ? "open" : "flag"]);
  }

  movesFor(cells) {
    return cells.flatMap(([row, column, value]) => {
      const cell = [row, column];
      const actions = value !== SAFE ? ["flag"] : this.at(cell).flag ? ["flag", "open"] : ["open"];
      return actions.map((action) => [action, cell]);
    });
  }

  #open(targets) {
    const struck = targets.filter(({ mine }) => mine);
    for (const square of struck) square.struck = true;
    if (struck.length) {
      this.state = "lost";
      return true;
    }
    const flood = new Set(targets);
    for (const square of flood) {
      Object.assign(square, { open: true, flag: false });
      if (square.number === 0) for (const near of square.around) if (!near.open) flood.add(near);
    }
    this.state = this.#squares.flat().every(({ open, mine }) => open || mine) ? "won" : "playing";
    return flood.size > 0;
  }
}
