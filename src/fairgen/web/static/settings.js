// The form that chooses a board. Size and difficulty are separate, and each has a custom choice.

import { byId, element, radios } from "./dom.js";

const form = byId("settings");
const fields = form.elements;
const CUSTOM = { custom: { label: "Custom" } };

export class Settings {
  #kind;

  /** `start` is called whenever the player asks for a new board. */
  constructor(catalogue, start) {
    this.catalogue = catalogue;
    fields.width.max = fields.height.max = catalogue.caps.side;
    form.addEventListener("input", () => this.#sync());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      start();
    });
  }

  show(kind, choice) {
    this.#kind = kind;
    const sizes = Object.fromEntries(kind.sizes.map((size) => [size, { label: size.replace("x", " × ") }]));
    radios(byId("sizes"), "size", { ...sizes, ...CUSTOM }, choice.size);
    radios(byId("difficulties"), "difficulty", { ...kind.difficulties, ...CUSTOM }, choice.difficulty);
    const levels = Object.keys(this.catalogue.puzzles[kind.name].levels);
    fields.level.replaceChildren(...levels.map((level) => element("option", {}, level)));
    byId("amount-label").textContent = kind.amountLabel;
    for (const name of ["width", "height", "amount", "level"]) fields[name].value = choice[name] ?? "";
    fields.walk.checked = Boolean(choice.walk);
    this.#sync();
  }

  /** What the form holds, or null if a field is out of range. */
  get choice() {
    if (!form.checkValidity()) return null;
    const { size, difficulty, width, height, amount, level, walk } = fields;
    return {
      size: size.value,
      difficulty: difficulty.value,
      width: width.valueAsNumber,
      height: height.valueAsNumber,
      amount: amount.valueAsNumber,
      level: level.value,
      walk: walk.checked,
    };
  }

  /** The custom fields follow the stock choices, so that a custom board starts from the last one. */
  #sync() {
    const { size, difficulty, width, height, amount, level, walk } = fields;
    byId("custom-size").hidden = size.value !== "custom";
    byId("custom-difficulty").hidden = difficulty.value !== "custom";
    if (size.value !== "custom") [width.value, height.value] = size.value.split("x");
    const shape = [width.valueAsNumber || 1, height.valueAsNumber || 1];
    const most = this.#kind.mostAmount(...shape);
    Object.assign(amount, { min: Math.min(1, most), max: most });
    if (difficulty.value === "custom") return;
    const stock = this.#kind.stock(difficulty.value, ...shape, this.catalogue.puzzles[this.#kind.name]);
    amount.value = Math.max(amount.min, Math.min(stock.amount, most));
    level.value = stock.level;
    walk.checked = false;
  }
}
