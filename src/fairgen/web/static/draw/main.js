// The editor: the drawing in hand, its verdict, and the buttons around them.

import { get, post, Refusal } from "../api.js";
import { notify, plural, radios } from "../dom.js";
import { closingMenu, field, fitOut, focusBoard, linkTo, listenForUndo, part, showLink } from "../frame.js";
import { signMore } from "../more.js";
import { retry } from "../server.js";
import { saveAgain } from "../storage.js";
import { restoreTools } from "../tools.js";
import { Desk } from "./desk.js";
import { blank, isAlike, isBlank, isSame, painted } from "./drawing.js";
import { Easel, TOOLS } from "./easel.js";
import { save } from "./files.js";
import { showGallery } from "./gallery.js";
import { Importer } from "./importer.js";
import { cautionOf, inWords, Judge } from "./judge.js";
import { Panel } from "./panel.js";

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

const UNSAVED = {
  text: "This browser has no room to save your drawings. Export or delete some.",
  tone: "bad",
};
const FIRST_SIDE = 15;

/** @param {Drawing} drawing The parts that its verdict depends on. */
const judged = ({ cells, palette, given, level }) => ({ cells, palette, given, level });

/** @type {(text: string) => Remark | null} */
const warning = (text) => (text ? { text, tone: "hint" } : null);

class Editor {
  #importer;
  #desk = new Desk(blank(FIRST_SIDE, FIRST_SIDE), history.state?.drawing);
  /** The drawing in hand, with any stroke that is under way. */
  #drawing = this.#desk.drawing;
  #easel = new Easel(this.#drawing, (edit, isFinal) =>
    isFinal ? this.#change(edit(this.#desk.drawing)) : this.#try(edit(this.#desk.drawing), this.#remark),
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
    this.#importer = new Importer(this.#desk, facts.caps.bytes);
    this.#panel = new Panel(facts, {
      drawing: () => this.#desk.drawing,
      change: (drawing, source) => this.#change(drawing, source),
      credit: (name, text) => {
        this.#desk.credit(name, text);
        this.#settle(this.#remark);
      },
    });
    radios(part("modes"), "mode", TOOLS, "paint");
    fitOut({
      undo: () => this.undo(),
      redo: () => this.redo(),
      mend: () => this.#mend(),
      clear: closingMenu(() => this.#clear()),
      import: () => part("file").click(),
      export: closingMenu(() => this.#export()),
      share: closingMenu(() => this.#share()),
    });
    signMore();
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
    addEventListener("beforeunload", (event) => saveAgain() || event.preventDefault());
    addEventListener("storage", () => this.#catchUp());
    document.addEventListener("visibilitychange", () => this.#catchUp());
    this.#ask();
    this.#list();
    restoreTools("draw");
    this.#openLink();
    focusBoard();
  }

  undo() {
    this.#desk.undo();
    this.#settle();
  }

  redo() {
    this.#settle(warning(this.#desk.redo()));
  }

  /**
   * @param {Drawing} drawing
   * @param {Drawing} [source]
   */
  #change(drawing, source) {
    const isNew = !isSame(drawing, this.#desk.drawing);
    const loss = this.#desk.change(drawing, source);
    this.#settle(isNew ? warning(loss) : this.#remark);
  }

  /** @param {Remark | null} remark */
  #settle(remark = null) {
    this.#try(this.#desk.drawing, saveAgain() ? remark : UNSAVED);
    this.#list();
  }

  #list() {
    const desk = this.#desk;
    if (history.state?.drawing !== desk.id) history.replaceState({ drawing: desk.id }, "");
    showGallery(desk, {
      open: closingMenu((id) => {
        desk.open(id);
        this.#settle();
      }),
      remove: (id) => {
        desk.delete(id);
        this.#settle();
      },
    });
  }

  #catchUp() {
    if (this.#desk.catchUp()) this.#try(this.#desk.drawing, { text: "Changed in another tab." });
    this.#list();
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
    const { id, other, failure } = this.#isCurrent ? this.#verdict : /** @type {Verdict} */ ({});
    const over = { unreached: this.#verdict.unreached, mended: remark?.mended };
    this.#easel.show(drawing, { ...over, other, showsOther: this.#showsOther });
    this.#panel.show(this.#desk.drawing);
    part("subtitle").textContent = `${drawing.cells[0].length} × ${drawing.cells.length}`;
    part("stage").ariaBusy = "false";
    part("message").ariaBusy = String(!this.#isCurrent);
    field("undo").disabled = !this.#desk.canUndo;
    field("redo").disabled = !this.#desk.canRedo;
    field("mend").disabled = !this.#verdict.unreached?.length;
    field("share").disabled = !id;
    if (id && !isBlank(drawing)) part("play").setAttribute("href", linkTo(id));
    else part("play").removeAttribute("href");
    if (!(this.#isCurrent || remark)) return;

    const words = this.#inWords;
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

  get #inWords() {
    return inWords(
      this.#isCurrent ? this.#verdict : {},
      this.#drawing,
      this.#panel.kindOf(this.#drawing).levels,
    );
  }

  #share() {
    showLink(this.#verdict.id ?? "", cautionOf(this.#inWords, this.#drawing));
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
      const drawing = this.#desk.drawing;
      const { changes } = await post("page/drawing/mend", drawing);
      if (!isAlike(drawing, this.#drawing))
        throw new Refusal("It was not mended, since it has changed meanwhile.");
      const advice = drawing.locked.length ? "Unlock some cells, or give a few." : "Give a few cells.";
      if (!changes) throw new Refusal(`No way to mend it was found. ${advice}`);
      const text = `Changed ${plural(changes.length, "cell")}, ringed in green.`;
      const mended = changes.map((/** @type {number[]} */ change) => change.slice(0, 2));
      const loss = this.#desk.change(painted(this.#desk.drawing, changes));
      this.#settle({ text: `${text} ${loss}`.trim(), mended });
    });
  }

  #clear() {
    const { cells, palette, level } = this.#drawing;
    const remark = isBlank(this.#drawing) ? null : { text: "The last one is kept among your drawings." };
    this.#desk.begin({ ...blank(cells[0].length, cells.length), palette, level });
    this.#settle(remark);
  }

  /**
   * @param {File | undefined} file
   * @param {number} [dot]
   */
  #import(file, dot) {
    if (!file) return;
    this.#task(`Reading ${file.name}…`, async () => {
      const { text, other } = await this.#importer.open(file, dot);
      this.#settle({ text, actions: other ? { [other.name]: () => this.#import(file, other.dot) } : {} });
    });
  }

  #openLink() {
    const id = location.hash.slice(1);
    history.replaceState({ drawing: this.#desk.id }, "", location.pathname);
    if (id) this.#import(new File([id], "the link"));
  }

  #export() {
    this.#task("Exporting…", async () => {
      const [drawing, format] = [this.#drawing, field("format").value];
      const extension = this.#panel.kindOf(drawing).formats[format];
      const { name, dropped } = await save({ drawing, format, solution: field("answer").checked }, extension);
      const text = `Saved ${name}${dropped.length ? `, which cannot hold ${dropped.join(", ")}` : ""}.`;
      this.#say({ text, publishes: true });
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
