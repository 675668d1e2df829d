// The drawing on show, with its verdict and any remark on what was last done.

import { notify } from "../dom.js";
import { field, linkTo, part, showLink } from "../frame.js";
import { retry } from "../server.js";
import { isBlank, isSame } from "./drawing.js";
import { cautionOf, inWords, Judge } from "./judge.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {import("./judge.js").Verdict} Verdict
 *
 * @typedef {object} Remark
 * @property {string} text
 * @property {string} [tone]
 * @property {Record<string, () => unknown>} [actions]
 * @property {number[][]} [mended]
 * @property {boolean} [publishes] Whether any caution goes with it, as soon as that is known.
 */

/** @param {Drawing} drawing The parts that its verdict depends on. */
const judged = ({ cells, palette, given, level }) => ({ cells, palette, given, level });

export class Report {
  /** @type {Remark | null} */
  remark = null;
  #easel;
  #kindOf;
  #judge = new Judge((verdict) => {
    this.#verdict = verdict;
    this.#isCurrent = true;
    this.#render();
  });
  /** @type {Verdict} */
  #verdict = {};
  /** Whether the verdict is on this drawing. An older one stays in view meanwhile, so that nothing flickers. */
  #isCurrent = false;
  #showsOther = false;

  /**
   * @param {Drawing} drawing
   * @param {import("./easel.js").Easel} easel
   * @param {(drawing: Drawing) => import("./panel.js").Kind} kindOf
   */
  constructor(drawing, easel, kindOf) {
    /** The drawing in hand, with any stroke that is under way. */
    this.drawing = drawing;
    this.#easel = easel;
    this.#kindOf = kindOf;
    this.#ask();
  }

  /**
   * Show a drawing, and have it judged.
   * @param {Drawing} drawing
   * @param {Remark | null} remark
   */
  show(drawing, remark) {
    const isNew = !isSame(judged(drawing), judged(this.drawing));
    [this.drawing, this.remark] = [drawing, remark];
    if (isNew) this.#ask();
    else this.#render();
  }

  /** @param {Remark} remark */
  say(remark) {
    this.show(this.drawing, remark);
  }

  share() {
    showLink(this.#verdict.id ?? "", cautionOf(this.#inWords, this.drawing));
  }

  #ask() {
    [this.#isCurrent, this.#showsOther] = [false, false];
    this.#judge.ask(this.drawing);
    this.#render();
  }

  #compare() {
    this.#showsOther = !this.#showsOther;
    this.#render();
  }

  /** @returns {Verdict} */
  get #current() {
    return this.#isCurrent ? this.#verdict : {};
  }

  get #inWords() {
    return inWords(this.#current, this.drawing, this.#kindOf(this.drawing).levels);
  }

  #render() {
    const [{ drawing, remark }, { id, other }, { unreached }] = [this, this.#current, this.#verdict];
    this.#easel.show(drawing, { unreached, mended: remark?.mended, other, showsOther: this.#showsOther });
    part("subtitle").textContent = `${drawing.cells[0].length} × ${drawing.cells.length}`;
    part("stage").ariaBusy = "false";
    part("message").ariaBusy = String(!this.#isCurrent);
    field("mend").disabled = !unreached?.length;
    field("share").disabled = !id;
    if (id && !isBlank(drawing)) part("play").setAttribute("href", linkTo(id));
    else part("play").removeAttribute("href");
    if (this.#isCurrent || remark) this.#tell();
  }

  #tell() {
    const [{ drawing, remark }, { other, failure }, words] = [this, this.#current, this.#inWords];
    const [heading, text, tone] = words;
    const actions = { ...(failure && retry(failure, () => this.#ask())), ...remark?.actions };
    if (other) actions[this.#showsOther ? "Show mine" : "Show the other"] = () => this.#compare();
    part("title").textContent = heading;
    const about = this.#showsOther
      ? "This is the other picture with the same clues. Go back to paint."
      : text;
    /** @type {(more: string, tone: string) => void} */
    const say = (more, tone) =>
      notify(part("message"), `${remark?.text ?? ""} ${more}`.trim(), tone, actions);
    const caution = remark?.publishes && cautionOf(words, drawing);
    if (caution) say(`Before you publish it: ${caution}`, "bad");
    else say(remark?.tone === "bad" ? "" : about, remark?.tone ?? tone);
  }
}
