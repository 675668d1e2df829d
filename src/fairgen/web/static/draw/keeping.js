// The drawings in storage. Each has a place of its own, with its latest states each way.

import { forget, keys, recall, remember } from "../storage.js";
import { isDrawing, isSame } from "./drawing.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 *
 * @typedef {object} Entry
 * @property {string} id Later ones sort later.
 * @property {Drawing[]} past Its states so far, ending with the present one.
 * @property {Drawing[]} future Those that were undone, ending with the nearest.
 * @property {number} [touched] When it was last in hand, or 0 once it has been put away. A copy has none.
 */

const DRAWING = "drawing.";

/** @type {(data: any) => Drawing[]} */
const drawingsIn = (data) => [data].flat().filter((each) => isDrawing(each));

export const present = (/** @type {Entry} */ { past }) => past[past.length - 1];

export const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

/**
 * @param {string | undefined} id
 * @returns {Entry | undefined}
 */
export function find(id) {
  const stored = recall(DRAWING + id) ?? {};
  const [past, future] = [stored.past, stored.future].map(drawingsIn);
  return id && past.length ? { id, past, future, touched: stored.touched } : undefined;
}

export function entries() {
  const ids = keys().flatMap((key) => (key.startsWith(DRAWING) ? key.slice(DRAWING.length) : []));
  return ids.flatMap((id) => find(id) ?? []);
}

/**
 * Returns whether it will outlast the page. The furthest state that was undone holds the most work.
 * @param {Entry} entry
 * @param {number} depth How many other states to keep, each way.
 */
export function keep({ id, past, future, touched }, depth) {
  const undone = future.filter((_, at) => at === 0 || at >= future.length - depth);
  return remember(DRAWING + id, { past: past.slice(-depth - 1), future: undone, touched });
}

/** @param {string} id */
export const discard = (id) => forget(DRAWING + id);

/**
 * Keep a drawing as it is now, unless it has a place already.
 * @param {Drawing} drawing
 * @param {string} [besides] A place that does not count, since it is about to change.
 */
export function setAside(drawing, besides) {
  const isThere = entries().some((entry) => entry.id !== besides && isSame(present(entry), drawing));
  return isThere || keep({ id: newId(), past: [drawing], future: [] }, 0);
}

/** Up to release 1.1 there was one draft, with the drawings that it had replaced. */
export function upgrade() {
  const names = ["draw.draft", "draw.undone", "draw.replaced"];
  const [states, future, replaced] = names.map((name) => drawingsIn(recall(name)));
  const wasReplaced = (/** @type {Drawing} */ state) => replaced.some((each) => isSame(each, state));
  const past = states.slice(states.slice(0, -1).findLastIndex(wasReplaced) + 1);
  const isKept = [
    !past.length || keep({ id: newId(), past, future, touched: Date.now() }, past.length + future.length),
    ...[...replaced, ...future.slice(0, 1)].map((drawing) => setAside(drawing)),
  ];
  if (isKept.every(Boolean)) names.forEach(forget);
}
