// A free first click for a game with no server, from the file that `fairgen cover minesweeper` writes.

/** @typedef {{solution: string[], starts: [number, number][]}} Layout */

/**
 * @param {string} text The file's contents.
 * @returns {Layout[]}
 */
export function readCover(text) {
  const lines = text.trim().split("\n");
  const cover = lines.map((line) => JSON.parse(line));
  if (!cover.every((layout) => layout.starts)) throw new TypeError("this is not a cover: it lists no starts");
  return cover;
}

/**
 * A board that needs no guess after a first click on this cell, as rows with "*" for a mine.
 * @param {Layout[]} cover
 * @param {number} row From 0 at the top.
 * @param {number} column From 0 at the left.
 * @param {() => number} random From 0 up to 1.
 * @returns {string[]}
 */
export function boardFor(cover, row, column, random = Math.random) {
  const boards = cover.flatMap((layout) => imagesFor(layout, row, column));
  if (boards.length === 0) throw new RangeError(`${row},${column} is not on this cover's board`);
  return boards[Math.floor(random() * boards.length)];
}

/**
 * The mirror images of a layout in which the click falls on one of its starts.
 * @param {Layout} layout
 * @param {number} row
 * @param {number} column
 */
function imagesFor({ solution, starts }, row, column) {
  const images = [];
  for (const upsideDown of [false, true]) {
    for (const backwards of [false, true]) {
      const y = upsideDown ? solution.length - 1 - row : row;
      const x = backwards ? solution[0].length - 1 - column : column;
      if (starts.some((start) => start[0] === y && start[1] === x)) {
        const rows = upsideDown ? [...solution].reverse() : solution;
        images.push(rows.map((cells) => (backwards ? [...cells].reverse().join("") : cells)));
      }
    }
  }
  return images;
}
