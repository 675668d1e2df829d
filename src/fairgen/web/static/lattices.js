// Where the cells lie on each lattice of a scene, and what a player calls them. lattices.css draws them.

/** @typedef {{lattice: string, first: number, width: number, height: number}} Board `first` numbers a row. */

const PITCH = Math.sqrt(3) / 2; // of the rows of hexagons, in their widths

/**
 * The [row, column] at a share of the way down and across. A cell's centre has whole numbers.
 * @param {Board} board
 * @param {number} down
 * @param {number} across
 */
export function pointAt({ lattice, width, height }, down, across) {
  if (lattice !== "hexagons") return [down * height - 0.5, across * width - 0.5];
  const [y, x] = [down * (height + 1 / 3) - 2 / 3, across * (width + (height > 1 ? 0.5 : 0)) - 0.5];
  const [above, below] = [Math.floor(y), Math.floor(y) + 1].map((row) => {
    const column = Math.round(x - (row & 1) / 2);
    return { cell: [row, column], distance: Math.hypot((y - row) * PITCH, x - column - (row & 1) / 2) };
  });
  return (above.distance < below.distance ? above : below).cell;
}

/**
 * The row or the column of squares that a line of cells belongs to. An edge goes with the next square.
 * @type {(board: Board, index: number, count: number) => number}
 */
export const squareOf = ({ lattice }, index, count) =>
  lattice === "edges" ? Math.min(index, count - 2) >> 1 : index;

/**
 * @param {Board} board
 * @param {number[]} cell
 */
export function nameOf(board, [row, column]) {
  const [down, across] = [squareOf(board, row, board.height), squareOf(board, column, board.width)];
  const square = `ow ${down + board.first}, column ${across + board.first}`;
  const sides = [
    ["above", "", "below"][row - 2 * down],
    ["left of", "", "right of"][column - 2 * across],
  ].filter((side) => side && board.lattice === "edges");
  return sides.length ? `${sides.join(" and ")} r${square}` : `R${square}`;
}
