// The editor: the drawing in hand, its verdict, and the buttons around them.

import { get, post, Refusal } from "../api.js";
import { notify, plural, radios } from "../dom.js";
import { closingMenu, field, fitOut, focusBoard, linkTo, listenForUndo, part, showLink } from "../frame.js";
import { signMore } from "../more.js";
import { retry } from "../server.js";
import { restoreTools } from "../tools.js";
import { Desk } from "./desk.js";
import { blank, isBlank, isSame, painted } from "./drawing.js";
import { Easel, TOOLS } from "./easel.js";
import { load, save } from "./files.js";
import { showGallery } from "./gallery.js";
import { inWords, Judge } from "./judge.js";
import { Panel } from "./panel.js";

/**
 * @typedef {import("./drawing.js").Drawing} Drawing
 * @typedef {import("./judge.js").Verdict} Verdict
 * @typedef {{text: string, tone?: string, actions?: Record<string, () => unknown>, mended?: number[][]}} Remark
 */

const FIRST_SIDE = 15;

/** @param {Drawing} drawing The parts that its verdict depends on. */
const judged = ({ cells, palette, given, level }) => ({ cells, palette, given, level });

/** @type {(text: string) => Remark | null} */
const warning = (text) => (text ? { text, tone: "hint" } : null);

class Editor {
  #facts;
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
  /** @type {{made: string, size: number[]} | undefined} The last image's own size, and the one that it was fitted within. */
  #fitted;

  /** @param {import("./panel.js").Facts} facts */
  constructor(facts) {
    this.#facts = facts;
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
    const unsaved = {
      text: "This browser will not save the drawing. Export it, or delete others.",
      tone: "bad",
    };
    this.#try(this.#desk.drawing, this.#desk.isKept ? remark : unsaved);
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
      remove: closingMenu((id) => {
        const bringBack = desk.delete(id);
        const actions = {
          "Bring it back": () => {
            bringBack();
            this.#settle();
          },
        };
        this.#settle({ text: "Deleted a drawing.", actions });
      }),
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

    const [heading, text, tone] = this.#inWords;
    const actions = { ...(failure && retry(failure, () => this.#ask())), ...remark?.actions };
    if (other) actions[this.#showsOther ? "Show mine" : "Show the other"] = () => this.#compare();
    part("title").textContent = heading;
    const about = this.#showsOther
      ? "This is the other picture with the same clues. Go back to paint."
      : text;
    const said = remark?.tone === "bad" ? remark.text : `${remark?.text ?? ""} ${about}`.trim();
    notify(part("message"), said, remark?.tone ?? tone, actions);
  }

  get #inWords() {
    return inWords(
      this.#isCurrent ? this.#verdict : {},
      this.#drawing,
      this.#panel.kindOf(this.#drawing).levels,
    );
  }

  /** What whoever publishes the drawing should know first, if anything. */
  get #caution() {
    const [, text, tone] = this.#inWords;
    return isBlank(this.#drawing)
      ? "The drawing is blank, so there is nothing to solve."
      : tone === "good"
        ? ""
        : text;
  }

  #share() {
    showLink(this.#verdict.id ?? "", this.#caution);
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
      const hasPaintedOn = !isSame({ ...drawing, credits: {} }, { ...this.#drawing, credits: {} });
      if (hasPaintedOn)
        return this.#say({ text: "The drawing has changed meanwhile, so it was not mended." });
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
   * @param {number | null} dot
   */
  #import(file, dot = field("dot").valueAsNumber || null) {
    if (!file) return;
    const sizeOf = (/** @type {Drawing} */ { cells }) => [cells[0].length, cells.length];
    this.#task(`Reading ${file.name}…`, async () => {
      // A wide image must not leave the next one less room.
      const size =
        this.#fitted?.made === String(sizeOf(this.#drawing)) ? this.#fitted.size : sizeOf(this.#drawing);
      const fitting = { width: size[0], height: size[1], colours: this.#drawing.palette.length, dot };
      const found = await load(file, fitting, this.#facts.caps.bytes);
      this.#fitted = "dot" in found ? { made: String(sizeOf(found.drawing)), size } : undefined;
      const notes = found.notes.map((note) => ` Note: ${note}.`).join("");
      const again = {
        [found.dot === 1 ? "Pixel for cell" : "Dot for cell"]: () => this.#import(file, found.dot),
      };
      this.#desk.begin(found.drawing);
      this.#settle({ text: `Opened ${file.name}.${notes}`, actions: found.dot ? again : {} });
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
      this.#say(
        this.#caution ? { text: `${text} Before you publish it: ${this.#caution}`, tone: "bad" } : { text },
      );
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
