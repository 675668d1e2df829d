// The list of a site's puzzles, in their chapters, with how far the player has got in each.

import { element } from "../dom.js";
import { find } from "../shelf.js";
import { minutes } from "../words.js";

/**
 * @typedef {object} Entry See site/folder.py.
 * @property {number} number
 * @property {string} id
 * @property {string} file
 * @property {number} bytes
 * @property {string} kind
 * @property {string} size
 * @property {string} grade
 * @property {number} stars
 * @property {string} title It would give a picture away, so it shows once the puzzle is solved.
 * @property {string} credit
 *
 * @typedef {{name: string, puzzles: Entry[]}} Chapter
 * @typedef {{state: "new" | "begun" | "solved", elapsed: number}} Progress
 */

/**
 * A puzzle that is being replayed stays solved, in the time of its first win.
 * @param {any} saved
 * @returns {Progress}
 */
function progressOf(saved) {
  const win = saved?.wins?.[0] ?? (saved?.state === "won" && saved);
  if (win) return { state: "solved", elapsed: win.elapsed };
  return { state: saved?.moves.length || saved?.tries > 1 ? "begun" : "new", elapsed: saved?.elapsed };
}

export class List {
  node = element("nav", { id: "list", "aria-label": "Puzzles" });
  tally = element("p", { class: "tagline" });
  /** @type {Map<Entry, HTMLElement>} */
  #rows = new Map();

  /**
   * @param {Chapter[]} chapters
   * @param {(entry: Entry) => void} open
   */
  constructor(chapters, open) {
    this.entries = chapters.flatMap(({ puzzles }) => puzzles);
    for (const { name, puzzles } of chapters) {
      const rows = puzzles.map((entry) => {
        const row = Object.assign(element("button"), { onclick: () => open(entry) });
        this.#rows.set(entry, row);
        return row;
      });
      this.node.append(element("section", {}, element("h2", {}, name), ...rows));
    }
    this.refresh();
  }

  /** @param {Entry} entry */
  isSolved(entry) {
    return this.#rows.get(entry)?.dataset.progress === "solved";
  }

  /** @param {Entry} entry */
  nameOf(entry) {
    return (this.isSolved(entry) && entry.title) || entry.kind;
  }

  /**
   * The first that is not solved, going round from the one after this.
   * @param {number} number
   */
  after(number) {
    const round = [...this.entries.slice(number), ...this.entries.slice(0, number)];
    return round.find((entry) => !this.isSolved(entry)) ?? round[0];
  }

  /** @param {Entry} current */
  point(current) {
    for (const [entry, row] of this.#rows) row.ariaCurrent = String(entry === current);
    // Not scrollIntoView, which would also scroll a page that has this one in a frame.
    const [row, list] = [this.#rows.get(current) ?? this.node, this.node].map((each) =>
      each.getBoundingClientRect(),
    );
    if (row.top < list.top || row.bottom > list.bottom)
      this.node.scrollTop += row.top - list.top - list.height / 3;
  }

  /** @param {string} [id] The only puzzle that may have changed. */
  refresh(id) {
    for (const [entry, row] of this.#rows) {
      if (id && entry.id !== id) continue;
      const { state, elapsed } = progressOf(find(entry.id));
      const progress = { new: "", begun: "Begun", solved: "Solved" }[state];
      row.dataset.progress = state;
      const stars = element(
        "i",
        { role: "img", "aria-label": `${entry.stars} of 5 stars` },
        "★".repeat(entry.stars),
      );
      row.replaceChildren(
        element("b", {}, String(entry.number)),
        element("span", {}, this.nameOf(entry)),
        element("small", {}, `${entry.size} · ${entry.grade} `, stars),
        element("em", {}, progress && `${progress} ${minutes(elapsed)}`),
      );
    }
    this.tally.textContent = `${this.entries.filter(this.isSolved, this).length} of ${this.entries.length} solved`;
  }
}
