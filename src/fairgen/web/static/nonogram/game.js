// The marks on a nonogram, and which clues they meet. Nothing here deduces.

import { range } from "../dom.js";

export const [BLANK, CROSSED, FILLED] = ["?", ".", "#"];

const MARKS = [CROSSED, FILLED];

export class Game {
  #marks;

  constructor({ params: { width, height }, clues, given, solution }) {
    Object.assign(this, { width, height, clues });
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
    const total = this.clues.rows.flat().reduce((sum, length) => sum + length, 0);
    return total - this.#marks.flat().filter((mark) => mark === FILLED).length;
  }

  at([row, column]) {
    return this.#marks[row][column];
  }

  /** Make a move, which is a list of [row, column, mark]. Returns whether it did anything. */
  play(changes) {
    const news = changes.filter(([row, column, mark]) => this.at([row, column]) !== mark);
    for (const [row, column, mark] of news) this.#marks[row][column] = mark;
    return news.length > 0;
  }

  marks() {
    return this.#lines("rows");
  }

  holds([row, column, value]) {
    return this.at([row, column]) === MARKS[value];
  }

  movesFor(cells) {
    return [cells.map(([row, column, value]) => [row, column, MARKS[value]])];
  }

  /** For each line of "rows" or "columns", whether each number of its clue is finished. */
  finished(side) {
    return this.#lines(side).map((line, index) => {
      const clue = this.clues[side][index];
      if (meets(line, clue)) return clue.length ? clue.map(() => true) : [true];
      const first = anchored(line, clue);
      const last = anchored([...line].reverse().join(""), clue.toReversed());
      // A line with blocks to spare is wrong, and must not look finished.
      return first + last >= clue.length ? [] : clue.map((_, at) => at < first || at >= clue.length - last);
    });
  }

  #lines(side) {
    if (side === "rows") return this.#marks.map((row) => row.join(""));
    return range(this.width).map((column) => this.#marks.map((row) => row[column]).join(""));
  }
}

const blocks = (line) => (line.match(/#+/g) ?? []).map((block) => block.length);

const meets = (line, clue) => String(blocks(line)) === String(clue);

/** How many of the clue's first numbers are in place, with no blank between them and the edge. */
function anchored(line, clue) {
  const placed = blocks(line.split(BLANK)[0]);
  const wrong = placed.findIndex((length, at) => length !== clue[at]);
  return wrong < 0 ? placed.length : wrong;
}
