// The cells on the page: drawing them, moving among them by keyboard, and pointing at some for a hint.

import { element, range, tint } from "./dom.js";
import { nearestInView } from "./frame.js";
import { nameOf, pointAt, squareOf } from "./lattices.js";

export const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const KEPT = ["cell", "hint", "length"];

const clamp = (value, count) => Math.max(0, Math.min(count - 1, value));

export class Grid {
  cursor = [0, 0];
  #cells;
  #rulers;
  #drawn = new Map();

  constructor(name, width, height, { lattice = "squares", first = 1 } = {}) {
    Object.assign(this, { width, height, lattice, first });
    const cell = (row, column) =>
      element("div", { class: "cell", role: "gridcell", tabindex: -1, "data-cell": `${row},${column}` });
    this.#cells = range(height).map((row) => range(width).map((column) => cell(row, column)));
    const rows = this.#cells.map((cells) => element("div", { role: "row" }, ...cells));
    const label = `Board of ${this.squares(height)} rows and ${this.squares(width)} columns`;
    this.body = element("div", { class: "cells", role: "grid", "aria-label": label }, ...rows);
    this.#rulers = [ruler(this, "rows", height), ruler(this, "columns", width)];
    this.frame = element("div", { class: `frame ${name}`, "data-lattice": lattice }, this.body, ...this.#rulers);
    this.frame.style.setProperty("--columns", width);
    this.frame.style.setProperty("--rows", height);
    this.aim([height >> 1, width >> 1]);
    this.body.addEventListener("keydown", (event) => this.steer(event));
    this.body.addEventListener("pointerdown", (event) => this.aim(this.under(event)));
    this.body.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  at([row, column]) {
    return this.#cells[row][column];
  }

  /** How many squares a player counts in so many cells. */
  squares(cells) {
    return squareOf(this, cells - 1, cells) + 1;
  }

  /** The row and column under a pointer, with fractions, or the nearest that are in view. */
  point(pointer) {
    const { left, top, width, height } = this.body.getBoundingClientRect();
    const { x, y } = nearestInView(this.body, pointer);
    const [row, column] = pointAt(this, (y - top) / height, (x - left) / width);
    return [clamp(row, this.height), clamp(column, this.width)];
  }

  under(pointer) {
    return this.point(pointer).map(Math.round);
  }

  /** `describe` gives each cell's look, text, spoken name and colours. The style sheets draw all else. */
  draw(describe) {
    this.#cells.forEach((nodes, row) =>
      nodes.forEach((node, column) => {
        const description = describe([row, column]);
        const summary = Object.values(description).join();
        if (this.#drawn.get(node) === summary) return;
        this.#drawn.set(node, summary);
        const { text = "", inside = [], spoken = description.look, fill, colour, ...data } = description;
        for (const name of Object.keys(node.dataset)) if (!KEPT.includes(name)) delete node.dataset[name];
        for (const [name, value] of Object.entries(data)) if (value) node.dataset[name] = value;
        tint(node, fill, colour).replaceChildren(text, ...inside);
        node.ariaLabel = `${nameOf(this, [row, column])}: ${spoken}${data.given ? ", given" : ""}`;
      }),
    );
  }

  /** Put the keyboard's cursor on a cell. Tab reaches only that one. */
  aim(cell) {
    this.at(this.cursor).tabIndex = -1;
    this.at(cell).tabIndex = 0;
    this.cursor = cell;
    this.body.dispatchEvent(new Event("aim"));
  }

  focus() {
    this.at(this.cursor).focus({ preventScroll: true });
  }

  scrollTo(cell) {
    this.at(cell).scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Scroll to a cell if it is out of sight, or within `clear` pixels of that. Returns whether it was. */
  reveal(cell, clear = 0) {
    const { x, y, width, height } = this.at(cell).getBoundingClientRect();
    const isOut = [-clear, clear].some((offset) => {
      const [clientX, clientY] = [x + width / 2 + offset, y + height / 2 + offset];
      const seen = nearestInView(this.body, { clientX, clientY });
      return seen.x !== clientX || seen.y !== clientY;
    });
    if (isOut) this.scrollTo(cell);
    return isOut;
  }

  /** Mark `cells`, each [row, column, value], and their evidence. Rulers show, as sentences name cells. */
  highlight({ cells = [], proposed = cells, evidence = [], otherSide = [], mistake = false } = {}) {
    for (const node of this.frame.querySelectorAll("[data-hint], .evidence, .mistake, .awaited")) {
      delete node.dataset.hint;
      node.classList.remove("evidence", "other-side", "mistake", "awaited");
    }
    for (const cell of cells) {
      if (proposed.includes(cell)) this.at(cell).dataset.hint = cell[2];
      else this.at(cell).classList.add(mistake ? "mistake" : "awaited");
    }
    for (const cell of evidence) this.at(cell).classList.add("evidence");
    for (const cell of otherSide) this.at(cell).classList.add("other-side");
    const named = evidence.length ? evidence : cells;
    this.#rulers.forEach(({ children }, axis) => {
      const lines = new Set(named.map((cell) => squareOf(this, cell[axis], axis ? this.width : this.height)));
      if (lines.size < children.length) for (const line of lines) children[line].classList.add("evidence");
    });
    this.frame.classList.toggle("ruled", named.length > 0);
  }

  steer(event) {
    const [down, across] = STEPS[event.key] ?? { Home: [0, -Infinity], End: [0, Infinity] }[event.key] ?? [];
    if (down === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [row, column] = this.cursor;
    this.moveTo([clamp(row + down, this.height), clamp(column + across, this.width)]);
  }

  moveTo(cell) {
    this.aim(cell);
    this.focus();
    this.scrollTo(cell);
  }
}

/** The key in lower case, or null if the press belongs to a shortcut of the browser. */
export const plainKey = (event) =>
  event.ctrlKey || event.metaKey || event.altKey ? null : event.key.toLowerCase();

function ruler(grid, kind, count) {
  const numbers = range(grid.squares(count)).map((index) => element("span", {}, index + grid.first));
  return element("div", { class: `ruler ${kind}`, "aria-hidden": true }, ...numbers);
}
