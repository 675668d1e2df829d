// What is in hand: a tool from the switch above the board, and a colour from the pad below it.

import { element, tint } from "./dom.js";
import { part } from "./frame.js";
import { recall, remember } from "./storage.js";

const radiosIn = (/** @type {string} */ id) => [...part(id).querySelectorAll("input")];

const chosenIn = (/** @type {string} */ id) => radiosIn(id).find((each) => each.checked)?.value;

export const tool = () => chosenIn("modes");

/** Its place in the palette, from 1. */
export const chosenColour = () => Number(chosenIn("pad") ?? 1);

export function nextTool() {
  const tools = radiosIn("modes");
  tools[(tools.findIndex((each) => each.checked) + 1) % tools.length]?.click();
}

/** @param {number} value */
export function chooseColour(value) {
  radiosIn("pad")[value - 1]?.click();
}

/**
 * A digit chooses that colour, and C the next. Returns whether the key was one of those.
 * @param {string | null} key
 */
export function chooseColourBy(key) {
  const value = key === "c" ? (chosenColour() % radiosIn("pad").length) + 1 : Number(key);
  chooseColour(value);
  return value > 0;
}

/**
 * A swatch for each colour. Choosing one takes up the first tool, which paints.
 * @param {{fill?: string, text?: string}[]} colours
 */
export function showPalette(colours) {
  const chosen = Math.min(chosenColour(), colours.length);
  const swatches = colours.map(({ fill, text = "" }, at) => {
    const input = element("input", { type: "radio", name: "colour", "aria-label": `Colour ${text}` });
    Object.assign(input, { value: at + 1, checked: at + 1 === chosen });
    input.addEventListener("click", () => radiosIn("modes")[0].click());
    return tint(element("label", { class: "swatch" }, input, text), fill);
  });
  part("pad").replaceChildren(...swatches);
}

/**
 * Take up what was last in hand for this kind of board, and note each change from now on.
 * @param {string} kind
 */
export function restoreTools(kind) {
  const key = `${kind}.tools`;
  for (const id of ["modes", "pad"]) {
    for (const radio of radiosIn(id)) radio.checked ||= radio.value === recall(key)?.[id];
  }
  const note = () => tool() && remember(key, { modes: tool(), pad: chosenIn("pad") });
  part("modes").onchange = part("pad").onchange = note;
  window.onpagehide = note; // so that a reload does not take up another window's
}
