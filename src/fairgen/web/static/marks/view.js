// How a grid of marks looks. A Brush, a Pen or a Straightedge makes the marks.
//
// A mark shows as it does on its key. Where it may change more than that, the server then draws the scene,
// unless the kind can do so itself.

import { post } from "../api.js";
import { element } from "../dom.js";
import { Margins } from "../margins.js";
import { retry } from "../server.js";
import { Brush } from "./brush.js";
import { distance, linesOf } from "./lines.js";
import { overlay } from "./overlay.js";
import { Pen } from "./pen.js";
import { NONE } from "./rules.js";
import { Straightedge } from "./straightedge.js";

/**
 * @typedef {import("./game.js").Cell} Cell
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./game.js").Key} Key
 * @typedef {import("./game.js").Scene} Scene
 * @typedef {import("./game.js").Square} Square
 */

/** @param {Game} game */
export const handFor = (game) => [Straightedge, Brush].find((hand) => hand.suits(game)) ?? Pen;

export class View {
  #table;
  #hand;
  #margins;
  /** The last scene from the server, and the marks that it shows. */
  #drawn;
  #asked;
  #request = new AbortController();

  /** @param {any} table */
  constructor(table) {
    this.#table = table;
    const { scene, known, keys } = this.#game.setup;
    const { frame } = table.grid;
    this.#hand = new (handFor(this.#game))(table);
    this.#margins = new Margins(table.grid);
    this.#drawn = { scene, marks: known };
    this.#asked = String(known);
    this.#surround(scene);
    for (const line of linesOf(scene)) stretch(table.grid.at(line.cell), line);
    frame.classList.toggle("unruled", !scene.grid);
    const squares = [...scene.squares, ...marginsOf(scene).flat(), keys.map((key) => key.face)].flat();
    const isColoured = squares.some(({ fill, colour }) => fill || colour);
    frame.classList.toggle("coloured", isColoured);
    frame.style.setProperty("--notes", Math.ceil(Math.sqrt(keys.length)));
  }

  /** @returns {Game} */
  get #game() {
    return this.#table.game;
  }

  draw() {
    const [game, { grid, kind, hinter }] = [this.#game, this.#table];
    if (kind.sceneWith) this.#drawn = { scene: kind.sceneWith(game.marks()), marks: game.marks() };
    const [pending, hinted] = [byCell(this.#hand.pending), byCell(hinter.shown?.proposed ?? [])];
    const [broken, lit] = [new Set(game.broken.map(String)), this.#lighting()];
    grid.draw((/** @type {Cell} */ cell) => {
      const mark = pending.get(String(cell)) ?? game.at(cell);
      const ghost = mark === NONE ? game.key(hinted.get(String(cell))) : undefined;
      return { ...this.#describe(cell, mark, ghost, broken.has(String(cell))), lit: lit(cell) };
    });
    this.#margins.tick(game.lines);
    this.#hand.draw();
    if (game.setup.redraws && String(game.marks()) !== this.#asked) this.#redraw();
  }

  /** What each cell is to the chosen one: that itself, one with the same digit, or one in a unit of it. */
  #lighting() {
    const [game, { chosen }] = [this.#game, this.#hand];
    if (!chosen || game.state !== "playing") return () => "";
    const peers = new Set(game.peers(chosen).map(String));
    const digit = peers.size && game.at(chosen) !== NONE ? game.at(chosen) : null;
    return (/** @type {Cell} */ cell) => {
      if (String(cell) === String(chosen)) return "chosen";
      return (game.at(cell) === digit && "like") || (peers.has(String(cell)) && "peer");
    };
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
    this.#margins.show(marginsOf(scene));
    frame.classList.toggle("surrounded", scene.right.length + scene.bottom.length > 0);
    frame.querySelector(".overlay")?.remove();
    frame.append(overlay(scene));
  }

  /**
   * @param {Cell} cell
   * @param {number} mark
   * @param {Key | undefined} ghost What a hint would put there.
   * @param {boolean} broken
   */
  #describe(cell, mark, ghost, broken) {
    const [game, [row, column]] = [this.#game, cell];
    const [given, { scene, keys, solution }] = [game.isGiven(cell), game.setup];
    const isScenery = given && scene.lattice === "edges" && !scene.squares[row][column].ends;
    const key = isScenery ? undefined : game.key(mark);
    const isDrawn = this.#drawn.marks[row][column] === mark;
    const square = isDrawn
      ? this.#drawn.scene.squares[row][column]
      : { ...scene.squares[row][column], ...key?.face };
    const isStruck = key?.reveals && mark !== solution[row][column];
    const look = isStruck ? "struck" : lookOf(square, key);
    const notes = mark === NONE && !ghost ? game.notes(cell) : [];
    const name = look === "crossed" ? look : (key?.word ?? (given ? "" : "blank"));
    const said = [name, square.text !== square.mark && square.text, square.corner, ...notes.map(signOf)];
    const remarks = [ghost && `hinted ${ghost.word}`, broken && "breaks a rule"];
    const { text, fill, colour, corner } = { ...square, ...ghost?.face };
    return {
      ...{ look, text, fill, colour, corner, given, broken },
      ghost: ghost && lookOf(ghost.face, ghost),
      notes: notes.map(signOf).join(" "),
      inside: notes.length ? [notesOf(keys, notes)] : [],
      spoken: [...new Set(said), ...remarks, ...surroundings(this.#drawn.scene, cell)]
        .filter(Boolean)
        .join(", "),
    };
  }
}

/** @param {Scene} scene */
const marginsOf = ({ left, top, right, bottom }) => [left, top, right, bottom];

/**
 * Tell the style sheet how far a line reaches from its cell. Its cross stays clear of any line that it meets.
 * @param {HTMLElement} node
 * @param {import("./lines.js").Line} line
 */
function stretch(node, { cell, ends }) {
  const [before, after] = ends.map((end) => distance(end, cell));
  const cross = Math.min((before + after) / 2, 1.35) - before;
  node.classList.add("edge", ends[0][0] === ends[1][0] ? "across" : "down");
  for (const [name, cells] of Object.entries({ before, after, cross }))
    node.style.setProperty(`--${name}`, `${cells}`);
}

/** @param {(Cell | import("./game.js").Change)[]} cells Each with a value. */
const byCell = (cells) => new Map(cells.map(([row, column, value]) => [`${row},${column}`, value]));

/** @type {(square: Square, key?: Key) => string | undefined} */
const lookOf = ({ look, text }, key) => (look === "solid" ? "filled" : key?.bare && !text ? "crossed" : look);

/** @param {Key} key */
const signOf = ({ face, word }) => face.text || word[0];

/**
 * Each note in its value's own place.
 * @param {Key[]} keys
 * @param {Key[]} notes
 */
function notesOf(keys, notes) {
  const places = keys.map((key) => element("i", notes.includes(key) ? { "data-note": signOf(key) } : {}));
  return element("span", { class: "notes" }, ...places);
}

/**
 * What a screen reader cannot see in the overlay.
 * @param {Scene} scene
 * @param {Cell} cell
 */
function surroundings({ regions, signs }, [row, column]) {
  const edges = signs.flatMap(([top, left, bottom, right, sign]) => {
    if (top === row && left === column) return `${sign} ${bottom > top ? "below" : "to the right"}`;
    return bottom === row && right === column ? `${sign} ${bottom > top ? "above" : "to the left"}` : [];
  });
  return regions.length ? [`region ${regions[row][column] + 1}`, ...edges] : edges;
}
