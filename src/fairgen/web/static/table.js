// The game on the page: its moves, hints, timer and messages.
//
// All that differs between puzzles is in a `kind`; see minesweeper/kind.js. shelf.js keeps the games.

import { Clock } from "./clock.js";
import { byId, notify, plural, radios } from "./dom.js";
import { Server } from "./server.js";
import { focusBoard } from "./frame.js";
import { Grid } from "./grid.js";
import { keep, newerThan, setLatest } from "./shelf.js";
import { forPlayers } from "./words.js";

const stage = byId("stage");

const FRESH = { moves: [], hints: 0, elapsed: 0, tries: 1, revision: 0 };

export class Table {
  server = new Server((...what) => this.say(...what));
  #clock = new Clock(byId("clock"));
  #undone = [];
  #hint = null;
  #said = [];

  /** `renew` starts another game, and `laid` is told whenever one comes to the table. */
  constructor(renew, laid) {
    Object.assign(this, { renew, laid });
  }

  get mode() {
    return byId("modes").querySelector(":checked")?.value;
  }

  get over() {
    return ["won", "lost"].includes(this.game.state);
  }

  /** Whether there is a game that takes moves now. */
  get live() {
    return Boolean(this.saved) && !this.over && !this.server.busy;
  }

  /** Put the game away, to be laid again from storage. */
  clear(saving = true) {
    if (saving) this.save();
    this.saved = this.view = null;
    this.server.moveOn();
    this.#clock.set(0, false);
    for (const id of ["stage", "pad", "title", "subtitle", "counter"]) byId(id).replaceChildren();
    byId("banner").hidden = true;
    this.say("");
  }

  lay(kind, saved) {
    const mode = kind === this.kind && this.mode;
    this.clear();
    Object.assign(this, { kind, saved: { ...structuredClone(FRESH), ...saved } });
    this.#undone = [];
    this.#hint = null;
    this.#replay();
    const modes = kind.modes(this.game);
    radios(byId("modes"), "mode", modes, mode in modes ? mode : Object.keys(modes)[0]);
    this.grid = new Grid(kind.style, this.game.width, this.game.height);
    this.view = new kind.View(this);
    stage.replaceChildren(this.grid.frame);
    this.server.busy = false;
    byId("undo").hidden = byId("redo").hidden = !kind.undoes;
    this.#clock.set(this.saved.elapsed, false);
    this.#introduce();
    this.#update();
    this.#goTo(this.game.start);
    // Somebody who is going through the kinds by keyboard keeps their place.
    if (!document.activeElement.matches("#kinds :focus-visible, dialog *")) focusBoard();
    this.laid();
  }

  /** If another tab has played on in this game, show that. Returns whether one has. */
  catchUp() {
    const newer = this.saved?.record && !this.server.busy && newerThan(this.saved);
    if (newer) this.lay(this.kind, newer);
    return Boolean(newer);
  }

  /** Generate the board that has waited for its first click. Returns whether there is one now. */
  async deal(start, again) {
    const requests = this.saved.plan.requests.map((each) => ({ ...each, params: { ...each.params, start } }));
    const record = await this.server.generate(this.kind.name, requests, again);
    if (!record) return false;
    this.saved.record = record;
    this.server.busy = false;
    this.#replay();
    this.#introduce();
    this.#update();
    return true;
  }

  async play(...moves) {
    if (!this.live || this.catchUp()) return;
    if (!this.saved.record && !(await this.deal(moves[0][1], () => this.play(...moves)))) return;
    const made = moves.filter((move) => this.game.play(move));
    if (!made.length) return;
    this.saved.moves.push(...made);
    this.#undone = [];
    this.#revise();
    this.#update();
  }

  undo() {
    if (this.live && this.kind.undoes) this.#shift(this.saved.moves, this.#undone);
  }

  redo() {
    if (this.live) this.#shift(this.#undone, this.saved.moves);
  }

  /** Show a hint. If one is showing, show it again, or `follow` it. */
  async hint(follow = false) {
    if (!this.live || this.catchUp()) return;
    if (this.#hint) return follow && this.#hint.cells.length ? this.#follow() : this.#point(this.#hint);
    if (this.game.opening) return this.#point(this.game.opening);
    const body = { input: this.saved.record, marks: this.game.marks() };
    const how = { waiting: "Looking for a hint…", again: () => this.hint() };
    const answer = await this.server.ask(`api/${this.kind.name}/hint`, body, how);
    if (!answer) return;
    if (!answer.hint) return this.say("The hints can go no further here. Deeper logic may still do.", "bad");
    if (this.saved.hintedAt !== this.saved.revision) this.saved.hints += 1; // or it is the same, after a reload
    this.#revise();
    this.saved.hintedAt = this.saved.revision;
    this.#point(answer.hint);
  }

  /** The value that the hint on show gives a cell, if it is one to be marked. */
  hinted([row, column]) {
    const cells = this.#hint && !this.#hint.mistake ? this.#hint.cells : [];
    return cells.find((cell) => cell[0] === row && cell[1] === column)?.[2];
  }

  say(text, tone, actions) {
    this.#said = [text, tone, actions];
    notify(byId("message"), text, tone, actions);
  }

  /** Add to what has been said. */
  offer(more, actions) {
    const [text, tone, others] = this.#said;
    this.say(`${text} ${more}`, tone, { ...others, ...actions });
  }

  save() {
    if (!this.saved?.record) return;
    Object.assign(this.saved, { elapsed: this.#clock.elapsed, over: this.over, summary: this.game.summary });
    if (!keep(this.saved) && byId("banner").hidden) this.#warn("This browser will not save the game.");
  }

  #replay() {
    this.game = new this.kind.Game(this.saved.record, { ...this.saved, symbols: this.kind.offer.symbols });
    for (const move of this.saved.moves) this.game.play(move);
  }

  /** Make the game newer than any copy of it in another tab. */
  #revise() {
    Object.assign(this.saved, { revision: this.saved.revision + 1, touched: Date.now() });
  }

  #shift(from, to) {
    if (!from.length || this.catchUp()) return;
    to.push(from.pop());
    this.#hint = null;
    this.#replay();
    this.#revise();
    this.#update();
  }

  #introduce() {
    const { title, record } = this.saved;
    byId("title").textContent = title;
    byId("subtitle").textContent = this.game.summary;
    if (this.game.rules) byId("goal").textContent = this.game.rules;
    history.replaceState({ puzzle: this.kind.name, game: record?.id }, "", location.pathname);
    if (record?.fair === false) {
      const left = plural(record.undecided, "cell");
      this.#warn(`This board is not fair: its rules leave ${left} undecided, so you may have to guess.`);
    } else if (record?.missed.some((name) => /^(min_level|band:)/.test(name))) {
      this.#warn("This board is fair, but easier than you asked for: no harder one was found in time.");
    }
  }

  #warn(text) {
    byId("banner").hidden = false;
    notify(byId("banner"), text, "bad");
  }

  #update() {
    const { game, saved } = this;
    this.server.moveOn();
    this.#keepTime();
    // A hint stays until the player has dealt with all of its cells.
    const cells = this.#hint?.cells.filter((cell) => !game.holds(cell)) ?? [];
    this.#hint = cells.length && !this.over && !this.#hint.mistake ? { ...this.#hint, cells } : null;
    this.grid.frame.dataset.state = game.state;
    this.view.draw();
    this.grid.highlight(this.#hint ?? {});
    byId("counter").textContent = game.left;
    byId("hint").disabled = this.over;
    byId("undo").disabled = this.over || !saved.moves.length;
    byId("redo").disabled = !this.#undone.length;
    setLatest(this.kind.name, saved.record?.id);
    this.save();
    if (this.over) this.#conclude();
    else if (!this.#hint) this.say(game.opening?.reason ?? this.kind.prompt(saved.record, game));
  }

  /** The clock runs from the first move or hint. */
  #keepTime() {
    const { revision, moves } = this.saved;
    this.#clock.set(this.#clock.elapsed, !this.over && revision + moves.length > 0);
  }

  #point(found) {
    const hint = found.steps ? { ...found, evidence: found.steps.flatMap((step) => step.evidence) } : found;
    this.#hint = hint;
    this.#keepTime();
    this.view.draw();
    this.grid.highlight(hint);
    const actions = hint.cells.length ? { [hint.mistake ? "Fix it" : "Do it"]: () => this.#follow() } : {};
    this.say(forPlayers(hint.reason), hint.mistake ? "bad" : "hint", actions);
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
    const [won, tone] = game.state === "won" ? [true, "good"] : [false, "bad"];
    const help = saved.hints ? plural(saved.hints, "hint") : "no hints";
    const tries = saved.tries > 1 ? ` over ${saved.tries} tries` : "";
    const outcome = won ? `Solved in ${this.#clock}${tries}, with ${help}.` : kind.loss;
    const afresh = { ...saved, moves: [], tries: saved.tries + 1, revision: saved.revision + 1 };
    const actions = {
      [won ? "Replay" : "Try again"]: () => this.catchUp() || this.lay(kind, afresh),
      "Play another": () => this.renew(),
    };
    this.say(outcome, tone, actions);
    if (!kind.verdict) return;
    const failed = (_, more) =>
      this.say(`${outcome} The server could not review the game.`, tone, { ...actions, ...more });
    const body = { input: saved.record, moves: saved.moves, exact: true };
    const how = { again: () => this.#conclude(), failed };
    const review = await this.server.ask(`api/${kind.name}/review`, body, how);
    if (!review) return;
    const { text, cells } = kind.verdict(review, saved.moves);
    this.say(`${outcome} ${forPlayers(text)}`, tone, actions);
    this.grid.highlight({ cells });
    this.#goTo(cells[0]);
  }
}
