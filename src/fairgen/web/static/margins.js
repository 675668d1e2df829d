// The clues around a board.

import { element, tint } from "./dom.js";
import { squareOf } from "./lattices.js";

/**
 * @typedef {import("./grid.js").Grid} Grid
 * @typedef {{text?: string, mark?: string, fill?: string, colour?: string}} Clue
 */

const SIDES = ["rows", "columns", "right", "bottom"];
const ROOMS = ["--row-clue", "--column-clue", "--right-clue", "--bottom-clue"];

// The room that clues take, in cells. The style sheet needs it to work out how large a cell can be.
const widthOf = (/** @type {Clue} */ { text = "", mark }) => 0.4 * text.length + (mark ? 0.62 : 0.34);
const heightOf = (/** @type {Clue} */ { text = "", mark }) => (mark && text.length > 1 ? 1.1 : 0.72);

export class Margins {
  #grid;
  #sides = SIDES.map((side) => element("div", { class: `clues ${side}` }));
  #shown = "";

  /** @param {Grid} grid */
  constructor(grid) {
    this.#grid = grid;
    grid.frame.append(element("div", { class: "corner" }), ...this.#sides);
    const /** @type {HTMLElement} */ body = grid.body;
    body.addEventListener("aim", () => this.#trace(grid.cursor));
    body.addEventListener("pointermove", (event) => this.#trace(grid.under(event)));
    body.addEventListener("pointerleave", () => this.#trace([]));
  }

  /** @param {Clue[][][]} margins At the left, the top, the right and the bottom. Any may be empty. */
  show(margins) {
    if (this.#shown === JSON.stringify(margins)) return;
    this.#shown = JSON.stringify(margins);
    const { frame, body } = this.#grid;
    margins.forEach((lines, side) => {
      const room = (/** @type {Clue[]} */ line) =>
        line.map(side % 2 ? heightOf : widthOf).reduce((sum, each) => sum + each, 0.3);
      frame.style.setProperty(ROOMS[side], Math.max(0, ...lines.map(room)));
      this.#sides[side].replaceChildren(...lines.map((line, index) => lineOf(line, side, index)));
    });
    for (const cell of body.querySelectorAll(".cell")) {
      const places = this.#square(cell.dataset.cell.split(",").map(Number));
      const lines = SIDES.flatMap((name, side) =>
        margins[side].length ? `${name}-${places[side % 2]}` : [],
      );
      cell.setAttribute("aria-describedby", lines.join(" "));
    }
  }

  /** @param {{finished: boolean[], isBroken: boolean}[]} lines How each row stands, and then each column. */
  tick(lines) {
    const shown = this.#sides.flatMap((side) => [...side.children]);
    lines.slice(0, shown.length).forEach(({ finished, isBroken }, index) => {
      shown[index].classList.toggle("broken", isBroken);
      for (const [at, clue] of [...shown[index].children].entries()) {
        clue.classList.toggle("finished", Boolean(finished[at]));
      }
    });
  }

  /**
   * Light the clues of a cell.
   * @param {number[]} cell
   */
  #trace(cell) {
    this.#sides.forEach((clues, side) => {
      clues.querySelector(".traced")?.classList.remove("traced");
      clues.children[this.#square(cell)[side % 2]]?.classList.add("traced");
    });
  }

  /** @param {number[]} cell */
  #square(cell) {
    const /** @type {any} */ grid = this.#grid;
    return cell.map((at, axis) => squareOf(grid, at, axis ? grid.width : grid.height));
  }
}

/**
 * @param {Clue[]} line
 * @param {number} side
 * @param {number} index
 */
function lineOf(line, side, index) {
  const spoken = line.map(({ text = "", mark = "" }) => text + mark).join(", ");
  const clues = line.map(({ text = "", mark, fill, colour }) => {
    const clue = element("span", mark ? { "data-mark": mark } : {}, text);
    clue.classList.toggle("tall", heightOf({ text, mark }) > 1);
    clue.style.setProperty("--width", widthOf({ text, mark }));
    return tint(clue, fill, colour);
  });
  const label = `${side % 2 ? "Column" : "Row"} clue ${spoken}`;
  return element("div", { id: `${SIDES[side]}-${index}`, role: "img", "aria-label": label }, ...clues);
}
