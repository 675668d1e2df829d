// The row of colours or values beneath a board.

import { element, tint } from "./dom.js";
import { part } from "./frame.js";

/**
 * A swatch to choose for each colour.
 * @param {string[]} palette
 * @param {string} letters Of the background, and then of each colour.
 */
export function showPalette(palette, letters) {
  const chosen = Math.min(chosenColour(), palette.length);
  const swatches = palette.map((colour, at) => {
    const letter = letters[at + 1];
    const input = element("input", { type: "radio", name: "colour", "aria-label": `Colour ${letter}` });
    Object.assign(input, { value: at + 1, checked: at + 1 === chosen });
    return tint(element("label", { class: "swatch" }, input, letter), colour);
  });
  part("pad").replaceChildren(...swatches);
}

/** Its place in the palette, from 1. */
export function chosenColour() {
  return Number(swatches().find((each) => each.checked)?.value ?? 1);
}

/** @param {number} value */
export function chooseColour(value) {
  swatches()[value - 1]?.click();
}

/**
 * A digit chooses that colour, and C the next. Returns whether the key was one of those.
 * @param {string | null} key
 */
export function chooseColourBy(key) {
  const value = key === "c" ? (chosenColour() % swatches().length) + 1 : Number(key);
  chooseColour(value);
  return value > 0;
}

const swatches = () => [...part("pad").querySelectorAll("input")];
