// How a minefield looks, and how mouse, finger and keyboard make moves on it.

import { plainKey } from "../grid.js";
import { tool } from "../tools.js";

const LONG_PRESS_MS = 350;
const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];

export class View {
  #table;
  /** The press under way: {cell, button, timer}. */
  #press = null;

  constructor(table) {
    this.#table = table;
    const { body } = table.grid;
    body.addEventListener("pointerdown", (event) => this.#down(event));
    body.addEventListener("pointerup", (event) => this.#up(event));
    // A finger that starts to scroll cancels its press.
    body.addEventListener("pointercancel", () => this.#release());
    body.addEventListener("pointerleave", () => this.#release());
    body.addEventListener("mousedown", (event) => event.button === MIDDLE && event.preventDefault());
    body.addEventListener("keydown", (event) => this.#key(event));
    // A screen reader may send a click with no pointer behind it.
    body.addEventListener("click", ({ detail, target }) => {
      if (detail === 0 && target.dataset.cell) this.#act(target.dataset.cell.split(",").map(Number), false);
    });
  }

  draw() {
    const { game, grid } = this.#table;
    grid.draw((cell) => describe(game, game.at(cell)));
  }

  /** Do what the mode says, but flag a cell that is `held`. A number always chords. */
  #act(cell, held) {
    const { game } = this.#table;
    if (game.state === "ready") return held || this.#table.play(["open", cell]);
    const flags = tool() === "flag" || held;
    this.#table.play([game.at(cell).open ? "chord" : flags ? "flag" : "open", cell]);
  }

  #flag(cell) {
    if (this.#table.game.state === "playing") this.#table.play(["flag", cell]);
  }

  #down(event) {
    const { game, grid, live } = this.#table;
    const cell = grid.under(event);
    this.#release();
    if (!live || !event.isPrimary) return;
    const isRight = event.button === RIGHT || (event.button === LEFT && event.ctrlKey);
    if (isRight && !game.at(cell).open) return this.#flag(cell);
    const holds = event.pointerType !== "mouse" && game.state === "playing";
    const timer = holds ? setTimeout(() => this.#hold(cell), LONG_PRESS_MS) : null;
    this.#press = { cell, button: event.button, timer };
    const square = game.at(cell);
    for (const each of square.open ? square.around : [square]) grid.at(each.cell).classList.add("pressed");
  }

  #hold(cell) {
    this.#release();
    this.#act(cell, true);
  }

  #up(event) {
    const press = this.#press;
    this.#release();
    if (!press || String(press.cell) !== String(this.#table.grid.under(event))) return;
    if (press.button === LEFT || this.#table.game.at(press.cell).open) this.#act(press.cell, false);
  }

  #release() {
    clearTimeout(this.#press?.timer);
    this.#press = null;
    for (const node of this.#table.grid.body.querySelectorAll(".pressed")) node.classList.remove("pressed");
  }

  #key(event) {
    const { cursor } = this.#table.grid;
    const key = plainKey(event);
    if (key === " " || key === "enter") this.#act(cursor, false);
    else if (key === "f") this.#flag(cursor);
    else return;
    event.preventDefault();
  }
}

function describe({ state, start }, { cell, open, flag, mine, struck, number }) {
  if (open) return { look: `open-${number}`, text: number || "", spoken: number || "clear" };
  if (struck) return { look: "struck", spoken: "the mine that went off" };
  if (state === "lost" && flag && !mine) return { look: "wrong", spoken: "wrong flag" };
  if (flag || state === "won") return { look: "flag" };
  if (state === "lost" && mine) return { look: "mine" };
  if (state === "ready" && String(cell) === String(start)) return { look: "start", spoken: "start here" };
  return { look: "covered" };
}
