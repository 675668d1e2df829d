// The form that chooses a board. A kind lists its groups, and every kind gets the choice of a grade.
//
// A group is {name, legend, choices, fields}. A choice may `set` other parts of the form, and the group's
// fields show when it is custom.

import { byId, element, radios } from "./dom.js";
import { capital } from "./words.js";

const CUSTOM = { custom: { label: "Custom" } };
const NEEDS = { maybe: { label: "Perhaps" }, once: { label: "For certain" }, often: { label: "Often" } };

export const SIDES = [
  { name: "width", label: "Width", isSide: true },
  { name: "height", label: "Height", isSide: true },
];

/** "Any" allows the usual logic and demands none. Under "Custom", the player names a level. */
function gradeGroup({ offer, grading = { sets: {}, fields: [] } }) {
  const spans = { any: { level: offer.default_level }, ...offer.grades };
  const choices = Object.entries(spans).map(([name, { level, min_level }]) => {
    const sets = { level, need: min_level ? "once" : "maybe", ...grading.sets[name] };
    return [name, { label: capital(name), sets }];
  });
  const { fields } = grading;
  return { name: "grade", legend: "Difficulty", choices: Object.fromEntries(choices), fields };
}

export class Settings {
  #form = byId("settings");
  #logic = byId("logic");
  #offer;
  #groups;

  /** `start` is called whenever the player asks for a new board. */
  constructor(caps, start) {
    this.caps = caps;
    radios(byId("needs"), "need", NEEDS, "maybe");
    this.#form.addEventListener("input", ({ target }) => {
      this.#follow(target.name);
      this.#sync();
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      start();
    });
  }

  show(kind, choice) {
    this.#offer = kind.offer;
    this.#groups = [...kind.groups(kind.offer).filter(({ fields }) => fields.length), gradeGroup(kind)];
    byId("groups").replaceChildren(...this.#groups.map((group) => this.#fieldset(group)));
    byId("custom-grade").prepend(this.#logic);
    const levels = Object.entries(kind.offer.levels);
    const grades = new Map(levels.map(([, { grade }]) => [grade, element("optgroup", { label: grade })]));
    for (const [at, [value, { label, grade }]] of levels.entries()) {
      grades.get(grade).append(element("option", { value }, `${at + 1}. ${label}`));
    }
    this.#form.elements.level.replaceChildren(...grades.values());
    this.#logic.closest("fieldset").hidden = levels.length < 2;
    const grade = ["medium", "easy"].find((name) => levels.length > 1 && name in kind.offer.grades) ?? "any";
    this.#fill({ grade, ...kind.firstChoice });
    for (const { name } of this.#groups) this.#follow(name);
    // Release 1.1 stored a level and no grade, and called the density a difficulty.
    this.#fill(choice ? { grade: "custom", density: choice.difficulty, ...choice } : {});
    this.#sync();
  }

  /** What the form holds, or null if a field is out of range. */
  get choice() {
    const fields = this.#form.elements;
    const names = [...fields].map(({ name }) => name).filter(Boolean);
    return this.#form.checkValidity() ? Object.fromEntries(names.map((n) => [n, fields[n].value])) : null;
  }

  #fieldset({ name, legend, choices, fields }) {
    const chips = element("div", { class: "chips" });
    radios(chips, name, { ...choices, ...CUSTOM }, "custom");
    chips.hidden = !Object.keys(choices).length;
    const custom = element("div", { class: "fields", id: `custom-${name}` }, ...fields.map(this.#field, this));
    return element("fieldset", {}, element("legend", {}, legend), chips, custom);
  }

  #field({ name, label, help, options, isSide, type = "number", required = true, max }) {
    const input = options
      ? element("select", { name }, ...options.map((option) => element("option", {}, option)))
      : Object.assign(element("input", { name, type, min: 1 }), { required });
    if (isSide || max) input.max = max ?? this.caps.side;
    const advice = help ? element("small", {}, help) : "";
    return element("label", help ? { class: "wide" } : {}, label, input, advice);
  }

  #fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const field = this.#form.elements[name];
      const isOffered = !field?.options || [...field.options].some((option) => option.value === value);
      if (field && value != null && isOffered) field.value = value;
    }
  }

  /** The custom fields follow the stock choices, so that a custom board starts from the last one. */
  #follow(name) {
    const group = this.#groups.find((each) => each.name === name);
    this.#fill(group?.choices[this.#form.elements[name].value]?.sets ?? {});
  }

  #sync() {
    const fields = this.#form.elements;
    for (const { name } of this.#groups) {
      const custom = byId(`custom-${name}`);
      custom.hidden = fields[name].value !== "custom";
      for (const field of custom.querySelectorAll("[name]")) field.disabled = custom.hidden;
    }
    const { needs } = this.#offer.levels[fields.level.value];
    for (const need of fields.need) need.disabled = !needs.includes(need.value);
    if (!needs.includes(fields.need.value)) fields.need.value = needs.at(-1);
  }
}
