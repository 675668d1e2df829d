// The game on the page: its moves, hints, timer and messages.
//
// All that differs between puzzles is in a `kind`; see minesweeper/kind.js. A game is saved as
// {title, choice, record, moves, hints, elapsed}, and rebuilt by replaying its moves.

import { post, Refusal } from "./api.js";
import { Clock } from "./clock.js";
import { byId, notify, plural, radios } from "./dom.js";
import { Grid } from "./grid.js";
import { remember } from "./storage.js";

const stage = byId("stage");

export class Table {
  #clock = new Clock(byId("clock"));
  #undone = [];
  #hint = null;
  /** Rises with every change, so that a late answer from the server is dropped. */
  #turn = 0;

  /** `renew` starts another game, with any changes to the present choice of board. */
  constructor(renew) {
    this.renew = renew;
  }

  get mode() {
    return byId("modes").querySelector(":checked").value;
  }

  get over() {
    return ["won", "lost"].includes(this.game.state);
  }

  /** Whether there is a game that takes moves now. */
  get live() {
    return Boolean(this.saved) && !this.over && stage.ariaBusy !== "true";
  }

  /** Put the game away, to be laid again from storage. */
  clear() {
    this.save();
    this.saved = null;
    this.#clock.set(0, false);
    stage.replaceChildren();
    byId("banner").hidden = true;
  }

  lay(kind, saved) {
    const hadFocus = document.activeElement.closest("#stage, .notice");
    if (kind !== this.kind) radios(byId("modes"), "mode", kind.modes, Object.keys(kind.modes)[0]);
    Object.assign(this, { kind, saved: { moves: [], hints: 0, elapsed: 0, ...saved } });
    this.#undone = [];
    this.#hint = null;
    this.#replay();
    this.grid = new Grid(kind.name, this.game.width, this.game.height);
    this.view = new kind.View(this);
    stage.replaceChildren(this.grid.frame);
    stage.ariaBusy = false;
    byId("undo").hidden = byId("redo").hidden = !kind.undoes;
    this.#clock.set(this.saved.elapsed, false);
    this.#introduce();
    this.#update();
    this.#goTo(this.game.start);
    if (hadFocus) this.grid.focus();
  }

  /** Ask for a board. Null if that fails, or if the player has moved on by the time it comes. */
  async fetchBoard(kind, route, body) {
    const turn = ++this.#turn;
    stage.ariaBusy = true;
    const slow = setTimeout(() => turn === this.#turn && this.say("Looking for a fair board…"), 250);
    const record = await this.#ask(kind, route, body);
    clearTimeout(slow);
    if (turn === this.#turn) stage.ariaBusy = false;
    return record;
  }

  /** Generate the board that has waited for its first click. Returns whether there is one now. */
  async deal(start) {
    const request = this.kind.request(this.saved.choice, start);
    const record = await this.fetchBoard(this.kind, "generate", request);
    if (!record) return false;
    this.saved.record = record;
    this.#replay();
    this.#introduce();
    this.#update();
    return true;
  }

  async play(...moves) {
    if (!this.live) return;
    if (!this.saved.record && !(await this.deal(moves[0][1]))) return;
    const made = moves.filter((move) => this.game.play(move));
    if (!made.length) return;
    this.saved.moves.push(...made);
    this.#undone = [];
    this.#update();
  }

  undo() {
    if (this.live && this.kind.undoes) this.#shift(this.saved.moves, this.#undone);
  }

  redo() {
    if (this.live) this.#shift(this.#undone, this.saved.moves);
  }

  /** Show a hint, or follow the one that is showing. */
  async hint() {
    if (!this.live) return;
    if (this.#hint?.cells.length) return this.#follow();
    if (this.game.opening) return this.#point(this.game.opening);
    const body = { input: this.saved.record.id, marks: this.game.marks() };
    const answer = await this.#ask(this.kind, "hint", body);
    if (!answer) return;
    if (!answer.hint) return this.say("No rule applies here, so this board does need a guess.", "bad");
    this.saved.hints += 1;
    this.#point(answer.hint);
  }

  say(text, tone, actions) {
    notify(byId("message"), text, tone, actions);
  }

  save() {
    if (this.saved) remember(this.kind.name, { ...this.saved, elapsed: this.#clock.elapsed });
  }

  #replay() {
    this.game = new this.kind.Game(this.saved.record, this.saved.choice);
    for (const move of this.saved.moves) this.game.play(move);
  }

  #shift(from, to) {
    if (!from.length) return;
    to.push(from.pop());
    this.#hint = null;
    this.#replay();
    this.#update();
  }

  async #ask(kind, route, body) {
    const turn = this.#turn;
    try {
      const answer = await post(kind.name, route, body);
      return turn === this.#turn ? answer : null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (turn === this.#turn) this.say(error.message, "bad");
      return null;
    }
  }

  #introduce() {
    const { title, record, choice } = this.saved;
    byId("title").textContent = title;
    byId("subtitle").textContent = this.game.summary;
    byId("banner").hidden = record?.fair !== false;
    if (record?.fair !== false) return;
    const left = plural(record.undecided, "cell");
    const text = `This board is not fair: logic leaves ${left} undecided, so you may have to guess.`;
    const walk = () => this.renew({ difficulty: "custom", walk: true });
    notify(byId("banner"), text, "bad", choice && !choice.walk ? { "Try the walk": walk } : {});
  }

  #update() {
    const { game, saved } = this;
    this.#turn += 1;
    this.#clock.set(this.#clock.elapsed, !this.over && saved.moves.length + this.#undone.length > 0);
    this.grid.frame.dataset.state = game.state;
    this.view.draw();
    byId("counter").textContent = game.left;
    byId("hint").disabled = this.over;
    byId("undo").disabled = this.over || !saved.moves.length;
    byId("redo").disabled = !this.#undone.length;
    this.save();

    // A hint stays until the player has dealt with all of its cells.
    const cells = this.#hint?.cells.filter((cell) => !game.holds(cell)) ?? [];
    this.#hint = cells.length && !this.over && !this.#hint.mistake ? { ...this.#hint, cells } : null;
    this.grid.highlight(this.#hint ?? {});
    if (this.over) this.#conclude();
    else if (!this.#hint) this.say(game.opening?.reason ?? this.kind.prompt(saved.record));
  }

  #point(hint) {
    this.#hint = hint;
    this.grid.highlight(hint);
    const actions = hint.cells.length ? { [hint.mistake ? "Fix it" : "Do it"]: () => this.#follow() } : {};
    this.say(hint.reason, hint.mistake ? "bad" : "hint", actions);
    this.#goTo(hint.cells[0] ?? hint.evidence[0]);
    this.save();
  }

  #follow() {
    this.play(...this.game.movesFor(this.#hint.cells));
    this.grid.focus();
  }

  #goTo(cell) {
    if (!cell) return;
    const hadFocus = stage.contains(document.activeElement);
    this.grid.aim(cell.slice(0, 2));
    this.grid.scrollTo(cell);
    if (hadFocus) this.grid.focus();
  }

  async #conclude() {
    const { kind, game, saved } = this;
    const won = game.state === "won";
    const help = saved.hints ? plural(saved.hints, "hint") : "no hints";
    const outcome = won ? `Solved in ${this.#clock}, with ${help}.` : "That was a mine.";
    const retry = () => this.lay(kind, { title: saved.title, choice: saved.choice, record: saved.record });
    const actions = { ...(won ? {} : { "Try again": retry }), "Play another": () => this.renew() };
    this.say(outcome, won ? "good" : "bad", actions);
    if (!kind.verdict) return;
    const review = await this.#ask(kind, "review", { input: saved.record.id, moves: saved.moves });
    if (!review) return;
    const { text, cells } = kind.verdict(review);
    this.say(`${outcome} ${text}`, won ? "good" : "bad", actions);
    this.grid.highlight({ cells });
    this.#goTo(cells[0]);
  }
}
