// Bringing a file to the desk.

import { field } from "../frame.js";
import { isBlank } from "./drawing.js";
import { FITTED, isSvg, load } from "./files.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */

/** @type {Record<number, string>} */
const OTHER_WAYS = { [FITTED]: "Fit to size", 1: "Pixel for cell" };

const sizeOf = (/** @type {Drawing} */ { cells }) => ({ width: cells[0].length, height: cells.length });

export class Importer {
  #desk;
  #cap;
  /** @type {{cells: unknown, size: ReturnType<typeof sizeOf>} | undefined} The last image, and its room. */
  #fitted;

  /**
   * @param {import("./desk.js").Desk} desk
   * @param {number} cap In bytes.
   */
  constructor(desk, cap) {
    this.#desk = desk;
    this.#cap = cap;
  }

  /**
   * Returns what to say, and any other way to take an image.
   * @param {File} file
   * @param {number | null} dot
   */
  async open(file, dot = isSvg(file) ? FITTED : field("dot").valueAsNumber || null) {
    const before = this.#desk.drawing;
    // An image that takes the place of another gets the same room, however little of it that one took.
    const again = this.#fitted?.cells === before.cells ? this.#fitted : undefined;
    const size = again?.size ?? sizeOf(before);
    const found = await load(file, { ...size, colours: before.palette.length, dot }, this.#cap);

    // An image brings only cells, so it takes up a blank drawing's settings and credits.
    const [present, isImage] = [this.#desk.drawing, "dot" in found];
    const { level, credits } = present;
    if (!isImage) this.#desk.begin(found.drawing);
    else if (isBlank(present)) this.#desk.change({ ...found.drawing, level, credits });
    else this.#desk.begin({ ...found.drawing, level, credits: again ? credits : {} });
    this.#fitted = isImage ? { cells: found.drawing.cells, size } : undefined;

    const text = `Opened ${file.name}.${found.notes.map((note) => ` Note: ${note}.`).join("")}`;
    const other =
      found.dot == null ? null : { name: OTHER_WAYS[found.dot] ?? "Dot for cell", dot: found.dot };
    return { text, other };
  }
}
