// The draft in storage: its latest states each way, and the drawings that another took the place of.

import { recall, remember } from "../storage.js";
import { Draft, isDrawing, isSame } from "./drawing.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */

const [PAST, FUTURE, REPLACED] = ["draw.draft", "draw.undone", "draw.replaced"];
const [STATES_KEPT, REPLACED_KEPT] = [20, 5];

/** @type {(key: string) => Drawing[]} */
const stored = (key) => [recall(key)].flat().filter(isDrawing);

/** The drawing that this tab or another stored last. */
export const latest = () => stored(PAST).at(-1);

/** @param {Drawing} fresh What to begin with, if nothing is stored. */
export function restore(fresh) {
  const past = stored(PAST);
  if (!past.length) past.push(fresh);
  const older = stored(REPLACED).filter((drawing) => !past.some((each) => isSame(each, drawing)));
  return new Draft([...older, ...past], stored(FUTURE));
}

/**
 * Returns whether it will outlast the page. The furthest state that was undone holds the most work.
 * @param {Draft} draft
 */
export function keep({ past, future }) {
  const undone = future.filter((_, at) => at === 0 || at >= future.length - STATES_KEPT);
  return remember(PAST, past.slice(-STATES_KEPT)) && remember(FUTURE, undone);
}

/**
 * Keep a drawing within reach of Undo, however much is done to the next one.
 * @param {Drawing} drawing
 */
export function setAside(drawing) {
  if (!drawing.cells.flat().some(Boolean)) return;
  const others = stored(REPLACED).filter((each) => !isSame(each, drawing));
  remember(REPLACED, [...others, drawing].slice(-REPLACED_KEPT));
}
