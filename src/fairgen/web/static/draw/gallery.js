// The list of the author's drawings, each by its picture.

import { element } from "../dom.js";
import { part } from "../frame.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */

/** @type {WeakMap<Element, string>} What each canvas shows, since a stroke changes only one of them. */
const shown = new WeakMap();

/**
 * @param {import("./desk.js").Desk} desk
 * @param {{open: (id: string) => void, remove: (id: string) => void}} actions
 */
export function showGallery({ list, id: inHand }, { open, remove }) {
  const box = part("drawings");
  // Buttons that stay are left alone, since one may be under the pointer.
  const tiles = list.map(({ id, drawing, isCopy, isDeleted }) => {
    const tile = [...box.children].find((each) => each.id === id) ?? tileOf(id, open, remove);
    const [opener, remover] = tile.querySelectorAll("button");
    const title = drawing.credits.title?.trim() || `${drawing.cells[0].length} × ${drawing.cells.length}`;
    const name = isCopy ? `Copy, ${title}` : title;
    const ariaLabel = `${isDeleted ? "Restore" : "Open"} ${name}`;
    Object.assign(opener, { title: ariaLabel, ariaLabel, ariaCurrent: String(id === inHand) });
    Object.assign(remover, { title: "Delete", ariaLabel: `Delete ${name}`, disabled: isDeleted });
    opener.children[1].textContent = isDeleted ? "Restore" : name;
    tile.classList.toggle("deleted", isDeleted);
    paint(/** @type {HTMLCanvasElement} */ (opener.children[0]), drawing);
    return tile;
  });
  if (String(tiles.map(({ id }) => id)) !== String([...box.children].map(({ id }) => id)))
    box.replaceChildren(...tiles);
  part("gallery").hidden = !tiles.length;
}

/**
 * @param {string} id
 * @param {(id: string) => void} open
 * @param {(id: string) => void} remove
 * @returns {Element}
 */
function tileOf(id, open, remove) {
  const opener = element("button", { type: "button" }, element("canvas"), element("span"));
  const remover = element("button", { type: "button", "data-icon": "cross" });
  opener.onclick = () => open(id);
  remover.onclick = () => remove(id);
  return element("li", { id }, opener, remover);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Drawing} drawing
 */
function paint(canvas, { cells, palette }) {
  const picture = JSON.stringify([cells, palette]);
  if (shown.get(canvas) === picture) return;
  shown.set(canvas, picture);
  const pen = Object.assign(canvas, { width: cells[0].length, height: cells.length }).getContext("2d");
  cells.forEach((line, row) => {
    line.forEach((value, column) => {
      if (pen && value)
        Object.assign(pen, { fillStyle: palette[value - 1] ?? "#1d2238" }).fillRect(column, row, 1, 1);
    });
  });
}
