// The marks on a nonogram, and which clues they meet. Nothing here deduces.

import { range } from "../dom.js";
import { BLANK, CROSSED, ticks } from "./ticks.js";

export class Game {
  #marks;
  #given;

  /** `symbols` are the marks for each value: a cross, and then each colour. */
  constructor({ params: { width, height, palette = [] }, clues, given, solution }, { symbols }) {
    Object.assign(this, { width, height, palette, symbols });
    const block = ([length, mark = symbols[1]]) => ({ length, mark });
    const margin = (side) => clues[side].map((clue) => clue.map((each) => block([each].flat())));
    this.clues = { rows: margin("rows"), columns: margin("columns") };
    this.#given = new Set(given.map(String));
    this.#marks = range(height).map(() => Array(width).fill(BLANK));
    for (const [row, column] of given) this.#marks[row][column] = solution[row][column];
  }

  /** Any picture that meets the clues wins, since a board that is not fair may have several. */
  get state() {
    const isMet = (side) => this.#lines(side).every((line, index) => meets(line, this.clues[side][index]));
    return isMet("rows") && isMet("columns") ? "won" : "playing";
  }

  get summary() {
    return `${this.width} × ${this.height}`;
  }

  get left() {
    const total = this.clues.rows.flat().reduce((sum, { length }) => sum + length, 0);
    return total - this.#marks.flat().filter((mark) => mark !== BLANK && mark !== CROSSED).length;
  }

  at([row, column]) {
    return this.#marks[row][column];
  }

  isGiven([row, column]) {
    return this.#given.has(`${row},${column}`);
  }

  /** Make a move, which is a list of [row, column, mark]. Returns whether it did anything. */
  play(changes) {
    const news = changes.filter((change) => this.at(change) !== change[2] && !this.isGiven(change));
    for (const [row, column, mark] of news) this.#marks[row][column] = mark;
    return news.length > 0;
  }

  marks() {
    return this.#lines("rows");
  }

  holds([row, column, value]) {
    return this.at([row, column]) === this.symbols[value];
  }

  movesFor(cells) {
    return [cells.map(([row, column, value]) => [row, column, this.symbols[value]])];
  }

  /** For each line of "rows" or "columns", whether each number of its clue is finished. */
  finished(side) {
    return this.#lines(side).map((line, index) => {
      const clue = this.clues[side][index];
      return clue.length ? ticks(clue, line) : [meets(line, clue)];
    });
  }

  #lines(side) {
    if (side === "rows") return this.#marks.map((row) => row.join(""));
    return range(this.width).map((column) => this.#marks.map((row) => row[column]).join(""));
  }
}

const blocks = (line) => line.match(/([^?.])\1*/g) ?? [];

const meets = (line, clue) =>
  String(blocks(line)) === String(clue.map(({ length, mark }) => mark.repeat(length)));
