// The clues to the left of a board and above it.

import { element, tint } from "./dom.js";

/**
 * @typedef {import("./grid.js").Grid} Grid
 * @typedef {{text?: string, mark?: string, fill?: string, colour?: string}} Clue
 */

const SIDES = ["rows", "columns"];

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

  /** @param {Clue[][][]} margins Those of the rows and of the columns. Either may be empty. */
  show(margins) {
    if (this.#shown === JSON.stringify(margins)) return;
    this.#shown = JSON.stringify(margins);
    const { frame, body } = this.#grid;
    margins.forEach((lines, axis) => {
      const room = (/** @type {Clue[]} */ line) =>
        line.map(axis ? heightOf : widthOf).reduce((sum, each) => sum + each, 0.3);
      frame.style.setProperty(axis ? "--column-clue" : "--row-clue", Math.max(0, ...lines.map(room)));
      this.#sides[axis].replaceChildren(...lines.map((line, index) => lineOf(line, axis, index)));
    });
    for (const cell of body.querySelectorAll(".cell")) {
      const places = cell.dataset.cell.split(",");
      const lines = SIDES.flatMap((side, axis) => (margins[axis].length ? `${side}-${places[axis]}` : []));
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
   * Light the two clues of a cell.
   * @param {number[]} cell
   */
  #trace(cell) {
    this.#sides.forEach((clues, axis) => {
      clues.querySelector(".traced")?.classList.remove("traced");
      clues.children[cell[axis]]?.classList.add("traced");
    });
  }
}

/**
 * @param {Clue[]} line
 * @param {number} axis
 * @param {number} index
 */
function lineOf(line, axis, index) {
  const spoken = line.map(({ text = "", mark = "" }) => text + mark).join(", ");
  const clues = line.map(({ text = "", mark, fill, colour }) => {
    const clue = element("span", mark ? { "data-mark": mark } : {}, text);
    clue.classList.toggle("tall", heightOf({ text, mark }) > 1);
    clue.style.setProperty("--width", widthOf({ text, mark }));
    return tint(clue, fill, colour);
  });
  const label = `${axis ? "Column" : "Row"} clue ${spoken}`;
  return element("div", { id: `${SIDES[axis]}-${index}`, role: "img", "aria-label": label }, ...clues);
}
