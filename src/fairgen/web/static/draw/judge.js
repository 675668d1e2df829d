// Asking whether a drawing is fair: quickly by the rules, and then, if they stop, by exact search.
// Nothing waits for an answer, and a newer drawing calls off the questions about an older one.

import { post, Refusal, Silence } from "../api.js";
import { plural } from "../dom.js";
import { isBlank, LETTERS } from "./drawing.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 *
 * @typedef {object} Verdict
 * @property {string} [id]
 * @property {number[][]} [unreached]
 * @property {string} [exact] Once the search has answered: "logic", "guess" or "unknown".
 * @property {string | null} [needs] A level above the chosen one, or if that finishes, above the usual.
 * @property {number[][]} [alike] Pairs of values that are hard to tell apart. The paper is 0.
 * @property {number[][] | null} [other]
 * @property {Error} [failure]
 */

// So that a hand in motion does not ask about every cell on its way.
const [JUDGE_AFTER_MS, DIAGNOSE_AFTER_MS] = [10, 150];

export class Judge {
  #told;
  #asking = new AbortController();

  /** @param {(verdict: Verdict) => void} told */
  constructor(told) {
    this.#told = told;
  }

  /** @param {Drawing} drawing */
  async ask(drawing) {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    /** @type {Verdict} */
    let verdict = {};
    /** @type {(route: string, delay: number) => Promise<void>} */
    const learn = async (route, delay) => {
      await new Promise((done) => setTimeout(done, delay));
      if (!signal.aborted)
        verdict = { ...verdict, ...(await post(`page/drawing/${route}`, drawing, signal)) };
      if (!signal.aborted) this.#told(verdict);
    };
    try {
      await learn("judge", JUDGE_AFTER_MS);
      if (verdict.unreached?.length) await learn("diagnose", DIAGNOSE_AFTER_MS);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const ranOut = verdict.id && !(error instanceof Silence);
      if (!signal.aborted)
        this.#told({ ...verdict, ...(ranOut ? { exact: "unknown" } : { failure: error }) });
    }
  }
}

/**
 * A heading, a sentence and a tone.
 * @param {Verdict} verdict
 * @param {Drawing} drawing
 * @param {Record<string, {label: string}>} levels
 */
export function inWords(verdict, drawing, levels) {
  if (verdict.failure) return ["No verdict", verdict.failure.message, "bad"];
  if (isBlank(drawing)) return ["Blank", "Paint some cells, or import a picture.", "plain"];
  const [heading, text, tone] = ofLogic(verdict, drawing, levels);
  if (!verdict.alike?.length) return [heading, text, tone];
  const [[one, other]] = verdict.alike;
  const like = one ? `colour ${LETTERS[one]}` : "the paper";
  const fault = `Players cannot tell colour ${LETTERS[other]} from ${like}`;
  return ["Unclear", `${fault}: change it. ${verdict.unreached?.length ? text : ""}`.trim(), "bad"];
}

/**
 * What whoever publishes the drawing should know first, if anything.
 * @param {string[]} words Its verdict in words.
 * @param {Drawing} drawing
 */
export function cautionOf([, text, tone], drawing) {
  if (isBlank(drawing)) return "The drawing is blank, so there is nothing to solve.";
  return tone === "good" ? "" : text;
}

/** @type {(verdict: Verdict, drawing: Drawing, levels: Record<string, {label: string}>) => string[]} */
function ofLogic({ unreached, exact, needs, other }, { cells }, levels) {
  if (!unreached) return ["…", "", "plain"];
  if (!unreached.length && needs) {
    const why = "Many players will take that for a guess, and most programs will not call it fair.";
    return ["Fair, but hard", `Fair, but only by the hardest logic: ${levels[needs].label} ${why}`, "hint"];
  }
  if (!unreached.length) return ["Fair", "Fair: it has one solution, and needs no guess.", "good"];
  const hatched = `the ${plural(unreached.length, "hatched cell")}`;
  if (other) {
    const differing = cells.flatMap((line, row) =>
      line.filter((value, at) => value !== other[row][at]),
    ).length;
    const why = `another picture has the same clues, and differs in the ${differing} ringed cells`;
    return ["Ambiguous", `Ambiguous: ${why}. Logic misses ${hatched}.`, "bad"];
  }
  if (exact === "logic") {
    const deeper = needs ? `The next level does: ${levels[needs].label}` : "That takes a deep search.";
    return ["Hard", `Hard: it has one solution, but this logic does not reach ${hatched}. ${deeper}`, "hint"];
  }
  const rest = exact ? "The search could not tell" : "Still finding out";
  return [
    "Not fair",
    `This logic does not reach ${hatched}. ${rest} whether it is hard or ambiguous.`,
    "hint",
  ];
}
