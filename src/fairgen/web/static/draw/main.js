// The editor: what its buttons, keys and files do to the drawing in hand.

import { get, post, Refusal } from "../api.js";
import { notify, plural, radios } from "../dom.js";
import { closingMenu, field, fitOut, focusBoard, listenForUndo, part } from "../frame.js";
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
import { Panel } from "./panel.js";
import { Report } from "./report.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {import("./report.js").Remark} Remark
 */

const UNSAVED = {
  text: "This browser has no room to save your drawings. Export or delete some.",
  tone: "bad",
};
const FIRST_SIDE = 15;

/** @type {(text: string) => Remark | null} */
const warning = (text) => (text ? { text, tone: "hint" } : null);

class Editor {
  #importer;
  #desk = new Desk(blank(FIRST_SIDE, FIRST_SIDE), history.state?.drawing);
  #panel;
  #report;
  #isMending = false;

  /** @param {import("./panel.js").Facts} facts */
  constructor(facts) {
    this.#importer = new Importer(this.#desk, facts.caps.bytes);
    this.#panel = new Panel(facts, {
      drawing: () => this.#desk.drawing,
      change: (drawing, source) => this.#change(drawing, source),
      credit: (name, text) => {
        this.#desk.credit(name, text);
        this.#settle(this.#report.remark);
      },
    });
    const easel = new Easel(this.#desk.drawing, (edit, isFinal) => {
      const drawing = edit(this.#desk.drawing);
      if (isFinal) this.#change(drawing);
      else this.#report.show(drawing, this.#report.remark);
    });
    this.#report = new Report(this.#desk.drawing, easel, (drawing) => this.#panel.kindOf(drawing));
    radios(part("modes"), "mode", TOOLS, "paint");
    fitOut({
      undo: () => this.undo(),
      redo: () => this.redo(),
      mend: () => this.#mend(),
      clear: closingMenu(() => this.#clear()),
      import: () => part("file").click(),
      export: () => this.#export(),
      share: closingMenu(() => this.#report.share()),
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
    this.#showDesk();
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
    this.#settle(isNew ? warning(loss) : this.#report.remark);
  }

  /** @param {Remark | null} remark */
  #settle(remark = null) {
    this.#report.show(this.#desk.drawing, saveAgain() ? remark : UNSAVED);
    this.#showDesk();
  }

  #showDesk() {
    const desk = this.#desk;
    this.#panel.show(desk.drawing);
    field("undo").disabled = !desk.canUndo;
    field("redo").disabled = !desk.canRedo;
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
    if (this.#desk.catchUp()) this.#report.show(this.#desk.drawing, { text: "Changed in another tab." });
    this.#showDesk();
  }

  /**
   * Do something that needs the server, and say what becomes of it.
   * @param {string} doing
   * @param {() => Promise<void>} work
   */
  async #task(doing, work) {
    part("menu").ariaExpanded = "false";
    this.#report.say({ text: doing });
    try {
      await work();
    } catch (error) {
      const actions = retry(error, () => this.#task(doing, work));
      this.#report.say({ text: /** @type {Error} */ (error).message, tone: "bad", actions });
    }
  }

  #mend() {
    if (this.#isMending) return;
    this.#task("Mending…", async () => {
      const drawing = this.#desk.drawing;
      this.#isMending = true;
      const { changes } = await post("page/drawing/mend", drawing).finally(() => {
        this.#isMending = false;
      });
      if (!isAlike(drawing, this.#report.drawing))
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
    const { cells, palette, level } = this.#report.drawing;
    const remark = isBlank(this.#report.drawing)
      ? null
      : { text: "The last one is kept among your drawings." };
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
      const [drawing, format] = [this.#report.drawing, field("format").value];
      const extension = this.#panel.kindOf(drawing).formats[format];
      const { name, dropped } = await save({ drawing, format, solution: field("answer").checked }, extension);
      const text = `Saved ${name}${dropped.length ? `, which cannot hold ${dropped.join(", ")}` : ""}.`;
      this.#report.say({ text, publishes: true });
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
