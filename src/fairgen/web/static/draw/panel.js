// The editor's form and palette: they show the drawing's settings, and change them.

import { element, radios } from "../dom.js";
import { field, part } from "../frame.js";
import { chooseColour, chosenColour, showPalette } from "../tools.js";
import { isAlike, LETTERS, recoloured, resized, without } from "./drawing.js";
import { FORMAT_NAMES } from "./files.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {{levels: Record<string, {label: string}>, default_level: string, formats: Record<string, string>}} Kind
 * @typedef {{plain: Kind, colour: Kind, palette: string[], caps: Record<string, number>}} Facts
 */

const INKS = { plain: { label: "Black and white" }, colour: { label: "Colour" } };
const CREDITS = ["title", "author", "copyright", "license", "description"];
const FIRST_COLOURS = 3;

export class Panel {
  #facts;
  /** @type {Drawing | undefined} */
  #shown;

  /** @type {{id: string, source: Drawing, result: Drawing} | undefined} The last change of size or inks. */
  #reshaped;

  /**
   * @param {Facts} facts
   * @param {object} editor
   * @param {() => Drawing} editor.drawing
   * @param {(drawing: Drawing, source?: Drawing) => void} editor.change
   * @param {(name: string, text: string) => void} editor.credit
   */
  constructor(facts, editor) {
    this.#facts = facts;
    const { side, bytes, pixels } = facts.caps;
    field("width").max = field("height").max = String(side);
    part("caps").textContent =
      `An image or a nonogram’s file, up to ${bytes / 2 ** 20} MiB and ${pixels / 1e6} million pixels. ` +
      "An image is fitted within the width and height above.";
    radios(part("inks"), "ink", INKS, "plain");

    /** @type {(id: string, event: string, edit: (drawing: Drawing) => Drawing) => void} */
    const on = (id, event, edit) =>
      part(id).addEventListener(event, () => editor.change(edit(editor.drawing())));
    /**
     * Of several in a row, each edits the drawing as it was before the first, so going back restores it.
     * @type {(id: string, edit: (drawing: Drawing) => Drawing) => void}
     */
    const reshape = (id, edit) => {
      const [last, present] = [this.#reshaped, editor.drawing()];
      const follows = last?.id === id && isAlike(last.result, present);
      const source = follows ? { ...last.source, credits: present.credits } : present;
      editor.change(edit(source), source);
      this.#reshaped = { id, source, result: editor.drawing() };
    };
    const sides = () => {
      const { cells } = editor.drawing();
      const [width, height] = [field("width").valueAsNumber, field("height").valueAsNumber];
      const allowed = (/** @type {number} */ typed) => Math.max(1, Math.min(side, Math.round(typed)));
      const grows = width >= cells[0].length && height >= cells.length && Math.max(width, height) <= side;
      return { width: allowed(width || cells[0].length), height: allowed(height || cells.length), grows };
    };
    const resize = () => {
      const { width, height } = sides();
      reshape("size", (drawing) => resized(drawing, width, height));
      [field("width").valueAsNumber, field("height").valueAsNumber] = [width, height];
    };
    part("size").addEventListener("change", resize);
    // A larger size loses nothing, so it need not wait, and the board is still by the next stroke.
    part("size").addEventListener("input", () => sides().grows && resize());
    part("inks").addEventListener("change", () =>
      reshape("inks", (drawing) => {
        const wantsColour = Boolean(part("inks").querySelector("[value=colour]:checked"));
        if (wantsColour === drawing.palette.length > 0) return drawing;
        const next = recoloured(drawing, wantsColour ? facts.palette.slice(0, FIRST_COLOURS) : []);
        return { ...next, level: (drawing.level ?? "") in this.kindOf(next).levels ? drawing.level : null };
      }),
    );
    on("level", "change", (drawing) => ({ ...drawing, level: field("level").value }));
    for (const name of CREDITS) {
      field(`credit-${name}`).addEventListener("input", () =>
        editor.credit(name, field(`credit-${name}`).value),
      );
    }
    on("ink", "change", (drawing) => {
      const palette = drawing.palette.map((each, at) =>
        at + 1 === chosenColour() ? field("ink").value : each,
      );
      return { ...drawing, palette };
    });
    on("drop", "click", (drawing) => without(drawing, chosenColour()));
    on("add", "click", (drawing) => {
      const fresh = facts.palette.filter((each) => !drawing.palette.includes(each)).slice(0, 1);
      return { ...drawing, palette: [...drawing.palette, ...fresh] };
    });
    part("add").addEventListener("click", () => chooseColour(this.#shown?.palette.length ?? 1));
    part("pad").addEventListener("change", () => this.#showChoices());
    part("format").addEventListener("change", () => this.#showChoices());
    part("settings").addEventListener("submit", (event) => event.preventDefault());
  }

  /** @param {Drawing} drawing */
  kindOf(drawing) {
    return this.#facts[drawing.palette.length ? "colour" : "plain"];
  }

  /** @param {Drawing} drawing */
  show(drawing) {
    const [before, { cells, palette, credits, level }] = [this.#shown, drawing];
    if (before === drawing) return;
    this.#shown = drawing;
    const { levels, default_level, formats } = this.kindOf(drawing);
    if (!before || this.kindOf(before) !== this.kindOf(drawing)) {
      const format = field("format").value;
      const names = new Set(
        [...Object.keys(FORMAT_NAMES), ...Object.keys(formats)].filter((n) => n in formats),
      );
      fill("level", Object.keys(levels), (name) => levels[name].label);
      fill("format", [...names], (name) => `${FORMAT_NAMES[name] ?? name} (${formats[name]})`);
      if (names.has(format)) field("format").value = format;
    }
    for (const ink of part("inks").querySelectorAll("input")) {
      ink.checked = (ink.value === "colour") === palette.length > 0;
    }
    // A side that has not changed may be half typed.
    if (before?.cells[0].length !== cells[0].length) field("width").valueAsNumber = cells[0].length;
    if (before?.cells.length !== cells.length) field("height").valueAsNumber = cells.length;
    field("level").value = level ?? default_level;
    for (const name of CREDITS) field(`credit-${name}`).value = credits[name] ?? "";
    if (String(before?.palette) !== String(palette)) {
      showPalette(palette.map((fill, at) => ({ fill, text: LETTERS[at + 1] })));
    }
    part("palette").hidden = !palette.length;
    field("add").disabled = palette.length >= this.#facts.palette.length;
    field("drop").disabled = palette.length <= 1;
    this.#showChoices();
  }

  #showChoices() {
    field("ink").value = this.#shown?.palette[chosenColour() - 1] ?? "#000000";
    part("answer-choice").hidden = !["png", "svg", "text"].includes(field("format").value);
  }
}

/**
 * @param {string} id
 * @param {string[]} values
 * @param {(value: string) => string} label
 */
function fill(id, values, label) {
  part(id).replaceChildren(...values.map((value) => element("option", { value }, label(value))));
}
