// How a nonogram looks, and how mouse, finger and keyboard paint on it.

import { range } from "../dom.js";
import { plainKey } from "../grid.js";
import { Margins } from "../margins.js";
import { chooseColour, chooseColourBy, chosenColour, showPalette } from "../pad.js";
import { BLANK, CROSSED } from "./ticks.js";

const LOOKS = { [BLANK]: "blank", [CROSSED]: "crossed" };
const SIDES = ["rows", "columns"];

export class View {
  #table;
  #margins;
  /** The drag under way: {from, to, like, mark}. It becomes one move, so that one undo takes it back. */
  #stroke = null;

  constructor(table) {
    this.#table = table;
    const { game, grid } = table;
    const square = ({ length, mark }) => ({ text: String(length), ...this.#paint(mark) });
    const line = (clue) => (clue.length ? clue.map(square) : [{ text: "0" }]);
    this.#margins = new Margins(grid);
    this.#margins.show(SIDES.map((side) => game.clues[side].map(line)));
    showPalette(game.palette, game.symbols);
    grid.frame.classList.toggle("coloured", game.palette.length > 0);
    grid.frame.addEventListener("click", ({ target }) => {
      if (target.matches(".clues [data-mark]")) chooseColour(game.symbols.indexOf(target.dataset.mark));
    });
    const { body } = grid;
    body.addEventListener("pointerdown", (event) => this.#down(event));
    body.addEventListener("pointermove", (event) => this.#drag(event));
    body.addEventListener("pointerup", () => this.#finish(true));
    body.addEventListener("pointercancel", () => this.#finish(false));
    // Or Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
    body.addEventListener("touchmove", (event) => this.#stroke && event.preventDefault(), { passive: false });
    body.addEventListener("pointerleave", () => this.#margins.trace([]));
    body.addEventListener("keydown", (event) => this.#key(event), { capture: true });
    // A screen reader may send a click with no pointer behind it.
    body.addEventListener("click", ({ detail, target }) => {
      if (detail === 0 && target.dataset.cell)
        this.#toggle(target.dataset.cell.split(",").map(Number), this.#mark);
    });
  }

  draw() {
    const { game, grid } = this.#table;
    const pending = new Map(this.#changes().map(([row, column, mark]) => [`${row},${column}`, mark]));
    grid.draw((cell) => {
      const shown = pending.get(String(cell)) ?? game.at(cell);
      const look = LOOKS[shown] ?? "filled";
      const { fill, mark } = this.#paint(shown);
      const hinted = this.#paint(game.symbols[this.#table.hinted(cell)]);
      const spoken = mark ? `colour ${mark}` : look;
      return { look, spoken, fill: hinted.fill ?? fill, text: hinted.mark ?? mark, given: game.isGiven(cell) };
    });
    this.#showLength();
    if (!this.#stroke) this.#margins.tick(SIDES.map((side) => game.finished(side)));
  }

  /** The colour and letter of a mark, if it has them. */
  #paint(mark) {
    const { palette, symbols } = this.#table.game;
    const fill = palette[symbols.indexOf(mark) - 1];
    return fill ? { fill, mark } : {};
  }

  get #ink() {
    return this.#table.game.symbols[chosenColour()];
  }

  get #mark() {
    return this.#table.mode === "cross" ? CROSSED : this.#ink;
  }

  #down(event) {
    const { game, grid, mode, live } = this.#table;
    if (!event.isPrimary) return this.#finish(false); // two fingers scroll
    if (!live || event.button === 1 || (mode === "move" && event.pointerType !== "mouse")) return;
    const from = grid.under(event);
    const mark = event.button === 2 || event.ctrlKey ? CROSSED : this.#mark;
    grid.body.setPointerCapture(event.pointerId);
    const like = game.isGiven(from) ? BLANK : game.at(from);
    this.#stroke = { from, to: from, like, mark: like === mark ? BLANK : mark };
    this.draw();
  }

  /** A stroke keeps to the row or the column that it began in, whichever it has gone further along. */
  #drag(event) {
    const [row, column] = this.#table.grid.under(event);
    if (!this.#stroke) return this.#margins.trace([row, column]);
    const { from } = this.#stroke;
    const to = Math.abs(row - from[0]) > Math.abs(column - from[1]) ? [row, from[1]] : [from[0], column];
    if (String(to) === String(this.#stroke.to)) return;
    this.#stroke.to = to;
    this.#margins.trace(to);
    this.draw();
  }

  #finish(keep) {
    if (!this.#stroke) return;
    const changes = this.#changes();
    this.#stroke = null;
    if (keep) this.#table.play(changes);
    this.draw();
  }

  #span() {
    if (!this.#stroke) return [];
    const { from, to } = this.#stroke;
    const [down, across] = [to[0] - from[0], to[1] - from[1]];
    const steps = range(Math.abs(down + across) + 1);
    return steps.map((step) => [from[0] + step * Math.sign(down), from[1] + step * Math.sign(across)]);
  }

  /** A stroke changes only the cells that are like its first, so it never ruins other marks. */
  #changes() {
    const { game } = this.#table;
    const cells = this.#span().filter((cell) => game.at(cell) === this.#stroke.like && !game.isGiven(cell));
    return cells.map((cell) => [...cell, this.#stroke.mark]);
  }

  #showLength() {
    const { grid } = this.#table;
    const { length } = this.#span();
    grid.body.querySelector("[data-length]")?.removeAttribute("data-length");
    if (length > 1) grid.at(this.#stroke.to).dataset.length = length;
  }

  #toggle(cell, mark) {
    const { game } = this.#table;
    this.#table.play([[...cell, game.at(cell) === mark ? BLANK : mark]]);
  }

  #key(event) {
    const { game, grid } = this.#table;
    const key = plainKey(event);
    const mark = { " ": this.#mark, enter: this.#mark, f: this.#ink, x: CROSSED }[key];
    if (mark) {
      event.preventDefault();
      this.#toggle(grid.cursor, mark);
    } else if (chooseColourBy(key)) {
      event.preventDefault();
    } else if (event.shiftKey && key?.startsWith("arrow")) {
      const carried = game.at(grid.cursor);
      grid.steer(event);
      event.stopPropagation();
      this.#table.play([[...grid.cursor, carried]]);
    }
  }
}
