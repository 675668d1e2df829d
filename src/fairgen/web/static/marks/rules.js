// Checking marks against the rules that the server has stated. Nothing here deduces.

import { BLANK, CROSSED, ticks } from "./ticks.js";

export const NONE = -1;

/**
 * @typedef {number[]} Cell
 *
 * @typedef {object} Rule See rules.py. Each sort has only some of the parts.
 * @property {"distinct" | "count" | "table" | "loop" | "connected" | "line"} sort
 * @property {Cell[]} cells
 * @property {number} value
 * @property {number | null} least
 * @property {number | null} most
 * @property {number[][]} rows
 * @property {boolean} grows Whether a mark above 0 may yet become a higher one.
 * @property {number[][]} ends The two nodes that each cell links.
 * @property {number[][]} blocks Each is [length, value].
 */

/**
 * For each sort of rule, whether each of its marks has a part in breaking it.
 * @type {Record<string, (rule: Rule, marks: number[]) => boolean[]>}
 */
const FAULTS = {
  distinct: (_, marks) => marks.map((mark) => marks.indexOf(mark) !== marks.lastIndexOf(mark)),

  count({ value, least, most }, marks) {
    const [held, blank] = [value, NONE].map((sought) => marks.filter((mark) => mark === sought).length);
    return marks.map((mark) => (mark === value ? held > (most ?? held) : held + blank < (least ?? 0)));
  },

  table({ rows, grows }, marks) {
    /** @type {(mark: number, value: number) => boolean} */
    const allows = (mark, value) => mark === NONE || mark === value || (grows && mark > 0 && mark < value);
    const fits = rows.some((row) => marks.every((mark, at) => allows(mark, row[at])));
    return marks.map(() => !fits);
  },

  /** One that has closed, and leaves other lines out. */
  loop({ ends }, marks) {
    const drawn = ends.filter((_, at) => marks[at] > 0);
    const { islandOf, rings } = join(drawn);
    const closed = new Set(rings.map(islandOf));
    const isWhole = drawn.every(([node]) => islandOf(node) === islandOf(drawn[0][0]));
    return ends.map(([node], at) => marks[at] > 0 && !isWhole && closed.has(islandOf(node)));
  },

  /** The links that are ruled out between islands which nothing else can join. */
  connected({ ends }, marks) {
    const { islandOf } = join(ends.filter((_, at) => marks[at] !== 0));
    return ends.map(([one, other]) => islandOf(one) !== islandOf(other));
  },
};

/**
 * The marked cells that break a rule. A nonogram's line shows that on its clue instead.
 * @param {Rule} rule
 * @param {number[]} marks One for each of its cells.
 */
export function breakers(rule, marks) {
  const faults = FAULTS[rule.sort]?.(rule, marks) ?? [];
  return rule.cells.filter((_, at) => faults[at] && marks[at] !== NONE);
}

/**
 * How a nonogram's line stands with its clue.
 * @param {Rule} rule
 * @param {number[]} marks
 */
export function standing({ blocks }, marks) {
  const clue = blocks.map(([length, value]) => ({ length, mark: letterOf(value) }));
  const line = marks.map(letterOf).join("");
  const painted = line.match(/([a-z])\1*/g) ?? [];
  const isMet = String(painted) === String(clue.map(({ length, mark }) => mark.repeat(length)));
  const { fits, ticked } = ticks(clue, line);
  return { isMet, isBroken: !fits, finished: clue.length ? ticked : [isMet] };
}

/** @param {number} value */
const letterOf = (value) => `${BLANK}${CROSSED}abcdefghijklmnopqrstuvwxyz`[value + 1];

/**
 * The island that these links put each node on, and a node of each ring that they close.
 * @param {number[][]} links
 */
function join(links) {
  const /** @type {number[]} */ joined = [];
  /** @type {(node: number) => number} */
  const islandOf = (node) => (node in joined ? islandOf(joined[node]) : node);
  const rings = [];
  for (const [one, other] of links) {
    if (islandOf(one) === islandOf(other)) rings.push(one);
    else joined[islandOf(one)] = islandOf(other);
  }
  return { islandOf, rings };
}
