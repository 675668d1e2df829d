// What a scene draws over its cells: boxes, the borders of regions, and signs. The unit is a cell.

import { range } from "../dom.js";

/** @typedef {import("./game.js").Scene} Scene */

const CAGE_INSET = 0.09;
const WAYS = [-1, 1].flatMap((way) => [
  [way, 0],
  [0, way],
]);

/** @param {Scene} scene */
export function overlay({ squares, lattice, grid, box, regions, signs }) {
  const [height, width] = [squares.length, squares[0].length];
  const [tall, wide] = box ?? [height, width];
  let boxes = lattice === "squares" && (grid || box) ? `M0 0H${width}V${height}H0Z` : "";
  for (let row = tall; row < height; row += tall) boxes += `M0 ${row}H${width}`;
  for (let column = wide; column < width; column += wide) boxes += `M${column} 0V${height}`;
  const drawing = shape("svg", { class: "overlay", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true });
  drawing.append(
    shape("path", { d: boxes }),
    shape("path", { class: box ? "cages" : "walls", d: borders(regions, box ? CAGE_INSET : 0) }),
  );
  if (lattice === "edges" && grid) {
    const across = range((height + 1) / 2).map((row) => `M0.5 ${2 * row + 0.5}H${width - 0.5}`);
    const down = range((width + 1) / 2).map((column) => `M${2 * column + 0.5} 0.5V${height - 0.5}`);
    drawing.append(shape("path", { class: "rules", d: [...across, ...down].join("") }));
  }
  for (const [top, left, bottom, right, sign] of signs) {
    const [x, y] = [(left + right + 1) / 2, (top + bottom + 1) / 2];
    const text = shape("text", { x, y });
    text.append(sign);
    drawing.append(shape("circle", { cx: x, cy: y, r: 0.17 }), text);
  }
  return drawing;
}

/**
 * A path around each region, `inset` within it.
 * @param {number[][]} regions
 * @param {number} inset
 */
export function borders(regions, inset) {
  const half = 0.5 - inset;
  const sides = regions.flatMap((labels, row) =>
    labels.flatMap((label, column) => {
      const isOther = (/** @type {number} */ down, /** @type {number} */ across) =>
        regions[row + down]?.[column + across] !== label;
      return WAYS.filter(([down, across]) => isOther(down, across)).map(([down, across]) => {
        // Each end turns inward, runs on into the next cell, or turns outward there.
        const ends = [-1, 1].map((way) => {
          const [below, beside] = [way * Math.abs(across), way * Math.abs(down)];
          const reach = isOther(below, beside)
            ? half
            : isOther(below + down, beside + across)
              ? 0.5
              : 1 - half;
          return `${column + 0.5 + across * half + beside * reach} ${row + 0.5 + down * half + below * reach}`;
        });
        return `M${ends.join("L")}`;
      });
    }),
  );
  return sides.join("");
}

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}
