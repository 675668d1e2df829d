// Which blocks of a line are certainly done.

export const [BLANK, CROSSED] = ["?", "."];

/** @typedef {{length: number, mark: string}} Block */

/**
 * Whether the marks leave the clue room, and for each block whether it is painted in full in the one place
 * that they leave it. With no room, none is.
 * @param {Block[]} clue
 * @param {string} line A mark for each cell.
 */
export function ticks(clue, line) {
  const { fits, starts } = arrange(clue, line);
  const ticked = starts.map(([start, another], index) => {
    const { length, mark } = clue[index];
    return start !== undefined && another === undefined && line.startsWith(mark.repeat(length), start);
  });
  return { fits, ticked };
}

/**
 * Whether any arrangement fits, and where each block begins in one or another of them.
 * @param {Block[]} clue
 * @param {string} line
 */
function arrange(clue, line) {
  /** @type {number[][]} */
  const starts = clue.map(() => []);
  /** @type {boolean[][]} */
  const known = [...clue, null].map(() => []);

  /** @type {(mark: string, from: number, to: number) => boolean} */
  function allows(mark, from, to) {
    return to <= line.length && [...line.slice(from, to)].every((each) => each === BLANK || each === mark);
  }

  /**
   * Whether the blocks from `index` on fit the cells from `at` on.
   * @type {(index: number, at: number) => boolean}
   */
  function fits(index, at) {
    if (at === line.length) return index === clue.length;
    known[index][at] ??= [begins(index, at), allows(CROSSED, at, at + 1) && fits(index, at + 1)].includes(
      true,
    );
    return known[index][at];
  }

  /** @type {(index: number, at: number) => boolean} */
  function begins(index, at) {
    if (index === clue.length) return false;
    const { length, mark } = clue[index];
    const end = at + length;
    const next = clue[index + 1]?.mark === mark ? end + 1 : end;
    if (!(allows(mark, at, end) && allows(CROSSED, end, next) && fits(index + 1, next))) return false;
    starts[index].push(at);
    return true;
  }

  return { fits: fits(0, 0), starts };
}
