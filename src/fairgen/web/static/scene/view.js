// How a plugin's puzzle looks, and how mouse, finger and keyboard mark it.
//
// The server draws the scene afresh after each move. Until it has, a mark shows as it does on its key.

import { post } from "../api.js";
import { element, tint } from "../dom.js";
import { part } from "../frame.js";
import { plainKey } from "../grid.js";
import { Margins } from "../margins.js";
import { retry } from "../server.js";
import { NONE } from "./game.js";
import { overlay } from "./lines.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./game.js").Key} Key
 * @typedef {import("./game.js").Scene} Scene
 */

const FEW = 3;

/**
 * Whether a click takes a cell through its values, which suits only a few that can all be taken back.
 * @param {Game} game
 */
export const takesTurns = ({ setup: { keys } }) => keys.length <= FEW && !keys.some((key) => key.reveals);

export class View {
  #table;
  #margins;
  /** The last scene from the server, and the marks that it shows. */
  #drawn;
  #asked;
  #request = new AbortController();

  /** @param {any} table */
  constructor(table) {
    this.#table = table;
    const { scene, known, keys } = this.#game.setup;
    const { frame, body } = table.grid;
    this.#margins = new Margins(table.grid);
    this.#drawn = { scene, marks: known };
    this.#asked = String(known);
    this.#surround(scene);
    const squares = [...scene.squares, ...scene.left, ...scene.top, keys.map((key) => key.face)].flat();
    const isColoured = squares.some(({ fill, colour }) => fill || colour);
    frame.classList.toggle("coloured", isColoured);
    frame.classList.toggle("selects", !takesTurns(this.#game));
    part("pad").replaceChildren(...keys.map((key) => this.#button(key)), this.#button());
    body.addEventListener("click", (/** @type {MouseEvent} */ event) => this.#click(event, 1));
    body.addEventListener("contextmenu", (/** @type {MouseEvent} */ event) => this.#click(event, -1));
    body.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => this.#key(event));
  }

  /** @returns {Game} */
  get #game() {
    return this.#table.game;
  }

  draw() {
    this.#table.grid.draw((/** @type {number[]} */ cell) => this.#describe(cell));
    if (String(this.#game.marks()) !== this.#asked) this.#redraw();
  }

  async #redraw() {
    const [table, marks] = [this.#table, this.#game.marks()];
    this.#asked = String(marks);
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    try {
      const body = { input: table.saved.record.id, marks };
      const { scene } = await post(`page/${table.kind.name}/scene`, body, signal);
      if (!scene || table.view !== this) return;
      this.#drawn = { scene, marks };
      this.#surround(scene);
      this.draw();
    } catch (error) {
      const actions = retry(error, () => this.#redraw());
      const isMissed = this.#game.setup.keys.some((key) => key.reveals) && table.view === this;
      if (isMissed && !signal.aborted) table.say(/** @type {Error} */ (error).message, "bad", actions);
    }
  }

  /** @param {Scene} scene */
  #surround(scene) {
    const { frame } = this.#table.grid;
    this.#margins.show([scene.left, scene.top]);
    frame.querySelector(".overlay")?.remove();
    frame.append(overlay(scene));
  }

  /** @param {number[]} cell */
  #describe(cell) {
    const [game, [row, column]] = [this.#game, cell];
    const [mark, given] = [game.at(cell), game.isGiven(cell)];
    const shown = this.#table.hinted(cell) ?? mark;
    const key = game.key(shown);
    const isDrawn = this.#drawn.marks[row][column] === shown;
    const square = isDrawn
      ? { ...this.#drawn.scene.squares[row][column] }
      : { ...game.setup.scene.squares[row][column], ...key?.face };
    const notes = shown === NONE ? game.notes(cell).map(({ face, word }) => face.text || word[0]) : [];
    if (key?.bare && !square.text) square.look = "crossed";
    if (key?.reveals && shown !== game.setup.solution[row][column]) square.look = "struck";
    const word = key?.word ?? (given ? "" : "blank");
    const said = [shown !== mark && "hinted", word, square.text, square.corner, ...notes];
    return {
      ...square,
      spoken: [...new Set(said), ...surroundings(this.#drawn.scene, cell)].filter(Boolean).join(", "),
      given,
      notes: notes.join(" "),
    };
  }

  /** @param {Key} [key] With none, the button that clears. */
  #button(key) {
    const icon = !key
      ? "eraser"
      : key.bare
        ? "cross"
        : key.face.look === "solid" && !key.face.fill && "square";
    const text = icon ? "" : key?.face.text || key?.word;
    const attributes = { "aria-label": key?.word ?? "Clear", ...(icon && { "data-icon": icon }) };
    const button = tint(element("button", attributes, text), key?.face.fill);
    button.addEventListener("click", () => this.#write(key?.value ?? NONE));
    return button;
  }

  /** @param {number} value */
  #write(value, isNote = this.#table.mode === "note" && value !== NONE) {
    this.#table.play([[...this.#table.grid.cursor, value, ...(isNote ? [true] : [])]]);
  }

  /** @param {number} way On to the next value, or back. */
  #turn(way) {
    const values = [NONE, ...this.#game.setup.keys.filter((key) => !key.reveals).map((key) => key.value)];
    const at = values.indexOf(this.#game.at(this.#table.grid.cursor));
    this.#write(values[(at + way + values.length) % values.length], false);
  }

  /**
   * @param {MouseEvent} event
   * @param {number} way
   */
  #click({ target }, way) {
    const cell = /** @type {HTMLElement} */ (target).dataset.cell?.split(",").map(Number);
    if (cell) this.#table.grid.aim(cell);
    if (cell && takesTurns(this.#game)) this.#turn(way);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const pressed = plainKey(event) ?? "";
    const { keys } = this.#game.setup;
    const names = keys.map(({ face }) => face.text?.toLowerCase() ?? "");
    const isTyped = names.some((name) => /^\d$/.test(name));
    const key = (pressed && keys[names.indexOf(pressed)]) || (isTyped ? null : keys[Number(pressed) - 1]);
    if (key) this.#write(key.value);
    else if (pressed === " " || pressed === "enter") this.#turn(1);
    else if (pressed === "backspace" || pressed === "delete") this.#write(NONE);
    else if (pressed === "n") part("modes").querySelector("input:not(:checked)")?.closest("input")?.click();
    else return;
    event.preventDefault();
    event.stopPropagation(); // a value's letter may be one of the page's own keys
  }
}

/**
 * What a screen reader cannot see in the overlay.
 * @param {Scene} scene
 * @param {number[]} cell
 */
function surroundings({ regions, signs }, [row, column]) {
  const edges = signs.flatMap(([top, left, bottom, right, sign]) => {
    if (top === row && left === column) return `${sign} ${bottom > top ? "below" : "to the right"}`;
    return bottom === row && right === column ? `${sign} ${bottom > top ? "above" : "to the left"}` : [];
  });
  return regions.length ? [`region ${regions[row][column] + 1}`, ...edges] : edges;
}
