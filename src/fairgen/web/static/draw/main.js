// The editor: the draft, its verdict, and the buttons around them.

import { get, post, Refusal } from "../api.js";
import { notify, plural, radios } from "../dom.js";
import { closingMenu, field, fitOut, focusBoard, linkTo, listenForUndo, part, showLink } from "../frame.js";
import { retry } from "../server.js";
import { blank, isSame, painted, resized } from "./drawing.js";
import { Easel, TOOLS } from "./easel.js";
import { load, save } from "./files.js";
import { inWords, Judge } from "./judge.js";
import { keep, latest, restore, setAside } from "./keeping.js";
import { Panel } from "./panel.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {import("./judge.js").Verdict} Verdict
 * @typedef {{text: string, tone?: string, actions?: Record<string, () => unknown>, mended?: number[][]}} Remark
 */

const FIRST_SIDE = 15;

/** @param {Drawing} drawing The parts that its verdict depends on. */
const judged = ({ cells, palette, given, level }) => ({ cells, palette, given, level });

class Editor {
  #facts;
  #draft = restore(blank(FIRST_SIDE, FIRST_SIDE));
  /** The draft's drawing, with any stroke that is under way. */
  #drawing = this.#draft.drawing;
  #easel = new Easel(this.#drawing, (drawing, isFinal) =>
    isFinal ? this.#change(drawing) : this.#try(drawing),
  );
  #judge = new Judge((verdict) => {
    this.#verdict = verdict;
    this.#isCurrent = true;
    this.#show();
  });
  #panel;
  /** @type {Verdict} */
  #verdict = {};
  /** Whether the verdict is on this drawing. An older one stays in view meanwhile, so that nothing flickers. */
  #isCurrent = false;
  #showsOther = false;
  /** @type {Remark | null} */
  #remark = null;

  /** @param {import("./panel.js").Facts} facts */
  constructor(facts) {
    this.#facts = facts;
    this.#panel = new Panel(facts, (edit) => this.#change(edit(this.#draft.drawing)));
    radios(part("modes"), "mode", TOOLS, "paint");
    fitOut({
      undo: () => this.undo(),
      redo: () => this.redo(),
      mend: () => this.#mend(),
      clear: closingMenu(() => this.#clear()),
      import: () => part("file").click(),
      export: closingMenu(() => this.#export()),
      share: closingMenu(() => showLink(this.#verdict.id ?? "")),
    });
    listenForUndo(this);
    part("file").addEventListener("change", () => {
      this.#import(field("file").files?.[0]);
      field("file").value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#import(event.dataTransfer?.files[0]);
    });
    addEventListener("hashchange", () => this.#openLink());
    addEventListener("storage", () => this.#catchUp());
    document.addEventListener("visibilitychange", () => this.#catchUp());
    this.#ask();
    this.#openLink();
    focusBoard();
  }

  undo() {
    this.#draft.undo();
    this.#settle();
  }

  redo() {
    this.#draft.redo();
    this.#settle();
  }

  /**
   * @param {Drawing} drawing
   * @param {Remark | null} remark
   */
  #change(drawing, remark = null) {
    this.#draft.change(drawing);
    this.#settle(remark);
  }

  /** @param {Remark | null} remark */
  #settle(remark = null) {
    const isKept = keep(this.#draft);
    this.#try(this.#draft.drawing, isKept ? remark : { text: "This browser will not save the draft." });
  }

  /** Another tab's change to the draft becomes one here, which can be undone. */
  #catchUp() {
    const drawing = latest();
    if (drawing && this.#draft.change(drawing)) this.#try(drawing, { text: "Changed in another tab." });
  }

  /**
   * Show a drawing, and have it judged.
   * @param {Drawing} drawing
   * @param {Remark | null} remark
   */
  #try(drawing, remark = null) {
    const isNew = !isSame(judged(drawing), judged(this.#drawing));
    [this.#drawing, this.#remark] = [drawing, remark];
    if (isNew) this.#ask();
    else this.#show();
  }

  #ask() {
    [this.#isCurrent, this.#showsOther] = [false, false];
    this.#judge.ask(this.#drawing);
    this.#show();
  }

  #show() {
    const [drawing, remark] = [this.#drawing, this.#remark];
    const { id, other, unreached, failure } = this.#isCurrent ? this.#verdict : /** @type {Verdict} */ ({});
    const over = { unreached: this.#verdict.unreached, mended: remark?.mended };
    this.#easel.show(drawing, { ...over, other, showsOther: this.#showsOther });
    this.#panel.show(this.#draft.drawing);
    part("subtitle").textContent = `${drawing.cells[0].length} × ${drawing.cells.length}`;
    part("stage").ariaBusy = "false";
    part("message").ariaBusy = String(!this.#isCurrent);
    field("undo").disabled = this.#draft.past.length < 2;
    field("redo").disabled = !this.#draft.future.length;
    field("mend").disabled = !this.#verdict.unreached?.length;
    field("share").disabled = !id;
    if (id) part("play").setAttribute("href", linkTo(id));
    else part("play").removeAttribute("href");
    if (!(this.#isCurrent || remark)) return;

    const [heading, text, tone] = inWords(
      { ...(unreached && this.#verdict), failure },
      drawing,
      this.#levels,
    );
    const actions = { ...(failure && retry(failure, () => this.#ask())), ...remark?.actions };
    if (other) actions[this.#showsOther ? "Show mine" : "Show the other"] = () => this.#compare();
    part("title").textContent = heading;
    const about = this.#showsOther
      ? "This is the other picture with the same clues. Go back to paint."
      : text;
    const said = remark?.tone === "bad" ? remark.text : `${remark?.text ?? ""} ${about}`.trim();
    notify(part("message"), said, remark?.tone ?? tone, actions);
  }

  get #levels() {
    return this.#panel.kindOf(this.#drawing).levels;
  }

  #compare() {
    this.#showsOther = !this.#showsOther;
    this.#show();
  }

  /** @param {Remark} remark */
  #say(remark) {
    this.#remark = remark;
    this.#show();
  }

  /**
   * Do something that needs the server, and say what becomes of it.
   * @param {string} doing
   * @param {() => Promise<void>} work
   */
  async #task(doing, work) {
    part("menu").ariaExpanded = "false";
    this.#say({ text: doing });
    try {
      await work();
    } catch (error) {
      const actions = retry(error, () => this.#task(doing, work));
      this.#say({ text: /** @type {Error} */ (error).message, tone: "bad", actions });
    }
  }

  #mend() {
    this.#task("Mending…", async () => {
      const drawing = this.#drawing;
      const { changes } = await post("page/drawing/mend", drawing);
      if (drawing !== this.#drawing) return; // the author has painted on
      const advice = drawing.locked.length ? "Unlock some cells, or give a few." : "Give a few cells.";
      if (!changes) throw new Refusal(`No way to mend it was found. ${advice}`);
      const text = `Changed ${plural(changes.length, "cell")}, ringed in green.`;
      const mended = changes.map((/** @type {number[]} */ change) => change.slice(0, 2));
      this.#change(painted(drawing, changes), { text, mended });
    });
  }

  #clear() {
    const { cells } = this.#drawing;
    const empty = resized({ ...resized(this.#drawing, 0, 0), credits: {} }, cells[0].length, cells.length);
    setAside(this.#drawing);
    this.#change(empty, { text: "Undo brings the drawing back." });
  }

  /** @param {File | undefined} file */
  #import(file) {
    if (!file) return;
    this.#task(`Reading ${file.name}…`, async () => {
      const dot = field("dot").valueAsNumber || null;
      const { drawing, notes } = await load(file, this.#drawing, this.#facts.caps.bytes, dot);
      const faults = notes.map((note) => ` Note: ${note}.`).join("");
      setAside(this.#drawing);
      this.#change(drawing, { text: `Opened ${file.name}. Undo brings your draft back.${faults}` });
    });
  }

  #openLink() {
    const id = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    if (id) this.#import(new File([id], "the link"));
  }

  #export() {
    this.#task("Exporting…", async () => {
      const [drawing, format] = [this.#drawing, field("format").value];
      const extension = this.#panel.kindOf(drawing).formats[format];
      const { name, dropped } = await save({ drawing, format, solution: field("answer").checked }, extension);
      this.#say({
        text: `Saved ${name}${dropped.length ? `, which cannot hold ${dropped.join(", ")}` : ""}.`,
      });
    });
  }
}

async function start() {
  try {
    new Editor(await get("page/drawing/facts"));
  } catch (error) {
    notify(part("message"), /** @type {Error} */ (error).message, "bad", retry(error, start));
  }
}

await start();
