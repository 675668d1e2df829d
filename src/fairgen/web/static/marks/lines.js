// The lines of a scene: which one is under a pointer, and which ones a drag follows. The unit is a cell.

/**
 * @typedef {number[]} Point A row and a column, which need not be whole.
 * @typedef {{cell: Point, ends: Point[]}} Line
 */

const STRIDE = 0.25;
const PAST_HALFWAY = 0.1; // so that a trembling finger does not go to and fro

/** @type {(one: Point, other: Point) => number} */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @type {(scene: import("./game.js").Scene) => Line[]} */
export const linesOf = ({ squares }) =>
  squares.flatMap((each, row) =>
    each.flatMap(({ ends }, column) => (ends ? { cell: [row, column], ends } : [])),
  );

/**
 * @param {Line[]} lines
 * @param {Point} point
 */
export function nearestLine(lines, point) {
  return least(lines, ({ ends: [from, to] }) => {
    // Without their very ends, so that each line which meets at a node has its own side of it.
    const within = point.map((at, axis) =>
      from[axis] === to[axis] ? from[axis] : Math.max(from[axis] + 0.5, Math.min(to[axis] - 0.5, at)),
    );
    return distance(within, point);
  });
}

/** The way from node to node. It takes a line once the pointer is past its middle, and going back drops it. */
export class Trace {
  /** @type {Line[]} */
  taken = [];
  #lines;
  #last;

  /**
   * @param {Line[]} lines
   * @param {Point} from
   */
  constructor(lines, from) {
    this.#lines = lines;
    this.#last = from;
    this.node = least(
      lines.flatMap((line) => line.ends),
      (end) => distance(end, from),
    );
  }

  /** The lines that meet where it stands, each with its other end. */
  get ways() {
    return this.#lines.flatMap((line) => {
      const at = line.ends.findIndex((end) => !distance(end, this.node));
      return at < 0 ? [] : { line, end: line.ends[1 - at] };
    });
  }

  /** @param {Point} to */
  reach(to) {
    const [from, steps] = [this.#last, Math.ceil(distance(this.#last, to) / STRIDE)];
    for (let step = 1; step <= steps; step += 1) {
      this.#pass(from.map((at, axis) => at + ((to[axis] - at) * step) / steps));
    }
    this.#last = to;
  }

  /** @param {Point} point */
  #pass(point) {
    const way = this.ways.find(({ end }) => {
      const axis = end[0] === this.node[0] ? 1 : 0;
      const length = end[axis] - this.node[axis];
      const along = (point[axis] - this.node[axis]) * Math.sign(length);
      return (
        along > Math.abs(length) / 2 + PAST_HALFWAY && along >= Math.abs(point[1 - axis] - end[1 - axis])
      );
    });
    if (!way) return;
    if (way.line === this.taken.at(-1)) this.taken.pop();
    else this.taken.push(way.line);
    this.node = way.end;
  }
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} measure
 */
function least(items, measure) {
  const measures = items.map(measure);
  return items[measures.indexOf(Math.min(...measures))];
}
