// Marking a puzzle of lines, as Slitherlink and Bridges are: a click draws one, and a drag all that it follows.

import { plainKey, STEPS } from "../grid.js";
import { listenForStrokes } from "../strokes.js";
import { tool } from "../tools.js";
import { distance, linesOf, nearestLine, Trace } from "./lines.js";
import { NONE } from "./rules.js";

/**
 * @typedef {import("./game.js").Change} Change
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./lines.js").Line} Line
 * @typedef {import("./lines.js").Point} Point
 */

const STILL = 0.7; // cells, within which a press is a click

export class Straightedge {
  /** @type {Change[]} What the stroke under way would change. */
  pending = [];
  /** @type {number[] | null} */
  chosen = null;
  #table;
  #lines;

  /** @param {Game} game */
  static suits({ setup: { scene, known } }) {
    const open = known.flatMap((marks, row) => scene.squares[row].filter((_, at) => marks[at] === NONE));
    return linesOf(scene).length > 0 && open.every((square) => square.ends);
  }

  /** @param {Game} game */
  static guide(game) {
    const again = game.inks.length > 1 ? " Do it again for a double line." : "";
    return {
      modes: {
        line: { label: "Draw", icon: "pencil" },
        cross: { label: "Cross", icon: "cross" },
        move: { label: "Scroll", icon: "move" },
      },
      counter: { label: "Lines not yet decided", icon: "pencil" },
      controls: {
        Mouse: `Click or drag to draw.${again} Right-click to cross a line out.`,
        Touch: `Tap or drag to draw.${again} Scroll with two fingers.`,
        Keys: "Arrows move, Shift+arrow draws on, Space draws, X crosses, Z undoes, H hints.",
      },
    };
  }

  /** @param {any} table */
  constructor(table) {
    this.#table = table;
    this.#lines = linesOf(this.#game.setup.scene);
    const { grid } = table;
    const /** @type {HTMLElement} */ body = grid.body;
    const locate = (/** @type {PointerEvent} */ event) => grid.point(event);
    listenForStrokes(
      grid,
      (point, isRight) => this.#begin(point, isRight || tool() === "cross"),
      true,
      locate,
    );
    body.addEventListener("keydown", (event) => this.#key(event), true);
    body.addEventListener("pointerleave", () => this.#hover());
    body.addEventListener("pointermove", (event) => {
      this.#hover(event.buttons ? undefined : nearestLine(this.#lines, locate(event)));
    });
  }

  /** @returns {Game} */
  get #game() {
    return this.#table.game;
  }

  /** It has no pad. */
  draw() {}

  /** @param {Line} [line] The one that a click would draw. */
  #hover(line) {
    const { grid } = this.#table;
    grid.body.querySelector(".near")?.classList.remove("near");
    if (line) grid.at(line.cell).classList.add("near");
  }

  /**
   * @param {Point} from
   * @param {boolean} crosses
   */
  #begin(from, crosses) {
    const { view, live } = this.#table;
    if (!live) return null;
    const trace = new Trace(this.#lines, from);
    let [last, hasMoved] = [from, false];
    return {
      /** @param {Point} point */
      reach: (point) => {
        trace.reach(point);
        [last, hasMoved] = [point, hasMoved || distance(from, point) > STILL];
        const changes = hasMoved ? this.#turned(trace.taken, crosses) : [];
        if (String(changes) === String(this.pending)) return;
        this.pending = changes;
        view.draw();
      },
      /** @param {boolean} isKept */
      finish: (isKept) => {
        const changes = this.pending.splice(0);
        view.draw();
        if (!isKept) return;
        if (!hasMoved) this.#turn(nearestLine(this.#lines, from), crosses);
        else if (trace.taken.length) this.#table.play(changes);
        else if (distance(from, last) > STILL) this.#turn(this.#toward(trace, from, last)?.line, crosses);
      },
    };
  }

  /**
   * The way that a flick or an arrow points.
   * @param {Trace} trace
   * @param {Point} from
   * @param {Point} to
   */
  #toward({ ways, node }, from, to) {
    const axis = Math.abs(to[0] - from[0]) > Math.abs(to[1] - from[1]) ? 0 : 1;
    return ways.find(({ end }) => Math.sign(end[axis] - node[axis]) === Math.sign(to[axis] - from[axis]));
  }

  /**
   * The first line takes its next mark, and so does each other that was like it.
   * @param {Line[]} lines
   * @param {boolean} crosses
   */
  #turned(lines, crosses) {
    const [game, cells] = [this.#game, [...new Set(lines)].map((line) => line.cell)];
    if (!cells.length) return [];
    const values = (crosses && game.cross ? [game.cross] : game.inks).map((key) => key.value);
    const mark = game.at(cells[0]);
    return game.dragged(cells, mark, values[values.indexOf(mark) + 1] ?? NONE);
  }

  /**
   * @param {Line | undefined} line
   * @param {boolean} crosses
   */
  #turn(line, crosses) {
    if (line) this.#table.play(this.#turned([line], crosses));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [{ grid }, key] = [this.#table, plainKey(event) ?? ""];
    const step = /** @type {Record<string, Point | undefined>} */ (STEPS)[event.key];
    if ([" ", "enter", "x"].includes(key)) {
      this.#turn(nearestLine(this.#lines, grid.cursor), key === "x" || tool() === "cross");
    } else if (key && step && event.shiftKey) {
      event.stopPropagation();
      const way = this.#toward(new Trace(this.#lines, grid.cursor), [0, 0], step);
      this.#turn(way?.line, tool() === "cross");
      grid.moveTo(way?.end ?? grid.cursor);
    } else return;
    event.preventDefault();
  }
}
