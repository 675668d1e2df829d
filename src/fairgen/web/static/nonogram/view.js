// How a nonogram looks, and how mouse, finger and keyboard paint on it.

import { element, range } from "../dom.js";
import { plainKey } from "../grid.js";
import { BLANK, CROSSED, FILLED } from "./game.js";

const LOOKS = { [BLANK]: "blank", [CROSSED]: "crossed", [FILLED]: "filled" };
const SIDES = ["rows", "columns"];

// The room that a clue takes, in cells. The style sheet needs it to work out how large a cell can be.
const widthOf = (clue) => 0.4 * clue.join("").length + 0.34 * clue.length + 0.15;
const heightOf = (clue) => 0.72 * clue.length + 0.3;

export class View {
  #table;
  #margins;
  /** The drag under way: {from, to, mark}. It becomes one move, so that one undo takes it back. */
  #stroke = null;

  constructor(table) {
    this.#table = table;
    const { game, grid } = table;
    this.#margins = SIDES.map((side) => margin(side, game.clues[side]));
    grid.frame.append(element("div", { class: "corner" }), ...this.#margins);
    grid.frame.style.setProperty("--row-clue", Math.max(1, ...game.clues.rows.map(widthOf)));
    grid.frame.style.setProperty("--column-clue", Math.max(1, ...game.clues.columns.map(heightOf)));
    for (const row of range(game.height)) {
      for (const column of range(game.width)) {
        grid.at([row, column]).setAttribute("aria-describedby", `rows-${row} columns-${column}`);
      }
    }
    const { body } = grid;
    body.addEventListener("pointerdown", (event) => this.#down(event));
    body.addEventListener("pointermove", (event) => this.#drag(event));
    body.addEventListener("pointerup", () => this.#finish(true));
    body.addEventListener("pointercancel", () => this.#finish(false));
    // Or Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
    body.addEventListener("touchmove", (event) => this.#stroke && event.preventDefault(), { passive: false });
    body.addEventListener("pointerleave", () => this.#trace([]));
    body.addEventListener("aim", () => this.#trace(grid.cursor));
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
    grid.draw((cell) => ({ look: LOOKS[pending.get(String(cell)) ?? game.at(cell)] }));
    this.#showLength();
    SIDES.forEach((side, axis) =>
      game.finished(side).forEach((finished, line) => {
        const numbers = [...this.#margins[axis].children[line].children];
        numbers.forEach((number, at) => number.classList.toggle("finished", Boolean(finished[at])));
      }),
    );
  }

  get #mark() {
    return this.#table.mode === "cross" ? CROSSED : FILLED;
  }

  #down(event) {
    const { game, grid, mode, live } = this.#table;
    if (!event.isPrimary) return this.#finish(false); // two fingers scroll
    if (!live || event.button === 1 || (mode === "move" && event.pointerType !== "mouse")) return;
    const from = grid.under(event);
    const mark = event.button === 2 || event.ctrlKey ? CROSSED : this.#mark;
    grid.body.setPointerCapture(event.pointerId);
    this.#stroke = { from, to: from, mark: game.at(from) === mark ? BLANK : mark };
    this.draw();
  }

  /** A stroke keeps to the row or the column that it began in, whichever it has gone further along. */
  #drag(event) {
    const [row, column] = this.#table.grid.under(event);
    if (!this.#stroke) return this.#trace([row, column]);
    const { from } = this.#stroke;
    const to = Math.abs(row - from[0]) > Math.abs(column - from[1]) ? [row, from[1]] : [from[0], column];
    if (String(to) === String(this.#stroke.to)) return;
    this.#stroke.to = to;
    this.#trace(to);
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
    const cells = this.#span().filter((cell) => game.at(cell) === game.at(this.#stroke.from));
    return cells.map((cell) => [...cell, this.#stroke.mark]);
  }

  #showLength() {
    const { grid } = this.#table;
    const { length } = this.#span();
    grid.body.querySelector("[data-length]")?.removeAttribute("data-length");
    if (length > 1) grid.at(this.#stroke.to).dataset.length = length;
  }

  /** Light the two clues of a cell. */
  #trace(cell) {
    this.#margins.forEach((clues, axis) => {
      clues.querySelector(".traced")?.classList.remove("traced");
      clues.children[cell[axis]]?.classList.add("traced");
    });
  }

  #toggle(cell, mark) {
    const { game } = this.#table;
    this.#table.play([[...cell, game.at(cell) === mark ? BLANK : mark]]);
  }

  #key(event) {
    const { game, grid } = this.#table;
    const key = plainKey(event);
    const mark = { " ": this.#mark, enter: this.#mark, f: FILLED, x: CROSSED }[key];
    if (mark) {
      event.preventDefault();
      this.#toggle(grid.cursor, mark);
    } else if (event.shiftKey && key?.startsWith("arrow")) {
      const carried = game.at(grid.cursor);
      grid.steer(event);
      event.stopPropagation();
      this.#table.play([[...grid.cursor, carried]]);
    }
  }
}

function margin(side, clues) {
  const lines = clues.map((clue, index) => {
    const numbers = clue.length ? clue : [0];
    const label = `${side === "rows" ? "Row" : "Column"} clue ${numbers.join(", ")}`;
    const attributes = { id: `${side}-${index}`, role: "img", "aria-label": label };
    return element("div", attributes, ...numbers.map((number) => element("span", {}, number)));
  });
  return element("div", { class: `clues ${side}` }, ...lines);
}
