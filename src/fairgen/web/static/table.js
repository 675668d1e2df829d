// The game on the page: its moves, timer and messages.
//
// All that differs between puzzles is in a `kind`; see minesweeper/kind.js. shelf.js keeps the games.

import { Clock } from "./clock.js";
import { byId, element, notify, plural, radios } from "./dom.js";
import { Server } from "./server.js";
import { focusBoard } from "./frame.js";
import { Grid } from "./grid.js";
import { Hinter } from "./hinter.js";
import { find, isNewer, keep, setLatest, timeOf } from "./shelf.js";
import { restoreTools } from "./tools.js";
import { minutes } from "./words.js";

const stage = byId("stage");
const ARROW_PIXELS = 36;

const FRESH = { moves: [], undone: [], wins: [], hints: 0, hinted: null, elapsed: 0, tries: 1, revision: 0 };

const help = (hints) => (hints ? plural(hints, "hint") : "no hints");

export class Table {
  server = new Server((...what) => this.say(...what));
  hinter = new Hinter(this);
  #clock = new Clock(byId("clock"));
  #said = [];

  /** `renew` starts another game. `laid` is told whenever one comes to the table, and `shown` of each change. */
  constructor(renew, laid, shown) {
    Object.assign(this, { renew, laid, shown });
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
    for (const id of ["stage", "pad", "modes", "title", "subtitle", "counter"]) byId(id).replaceChildren();
    byId("banner").hidden = true;
    this.say("");
  }

  lay(kind, saved, setup) {
    this.clear();
    Object.assign(this, { kind, setup, saved: { ...structuredClone(FRESH), ...saved } });
    this.#replay();
    this.#showGuide(kind.guide(this.game));
    const { lattice } = setup?.scene ?? kind.offer;
    this.grid = new Grid(kind.style, this.game.width, this.game.height, { lattice, first: kind.offer.first });
    this.view = new kind.View(this);
    restoreTools(kind.name);
    stage.replaceChildren(this.grid.frame);
    this.server.busy = false;
    byId("undo").hidden = byId("redo").hidden = !kind.undoes;
    this.#clock.set(this.saved.elapsed, false);
    this.#introduce();
    this.#update();
    this.goTo(this.game.start);
    // Somebody who is going through the kinds by keyboard keeps their place.
    if (!document.activeElement.matches("#kinds :focus-visible, dialog *")) focusBoard();
    this.laid();
  }

  /** If another tab has played on in this game, show that, and save nothing. Returns whether one has. */
  catchUp() {
    const stored = this.saved?.record && !this.server.busy && find(this.saved.record.id);
    if (!stored) return false;
    const mine = { ...this.saved, elapsed: this.#clock.elapsed };
    const isBehind = isNewer(stored, mine);
    if (isBehind) this.#become({ ...stored, elapsed: timeOf(stored, mine) });
    else this.#keepTime(timeOf(mine, stored));
    if (isNewer(mine, stored)) this.save(); // a tab that had yet to hear of the last move has saved over it
    return isBehind;
  }

  /** The clock stands still while the page is out of sight. */
  noteVisibility() {
    if (this.saved && !this.catchUp()) {
      this.#keepTime();
      if (document.hidden) this.save();
    }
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
    this.saved.undone = [];
    this.hinter.shown = this.over ? null : this.hinter.shown?.afterMove();
    this.#revise();
    this.#update();
  }

  undo() {
    if (this.live && this.kind.undoes) this.#shift(this.saved.moves, this.saved.undone);
  }

  redo() {
    if (this.live) this.#shift(this.saved.undone, this.saved.moves);
  }

  /** The same hint counts once, even after an undo or a reload. */
  countHint(hinted) {
    if (hinted !== this.saved.hinted) this.saved.hints += 1;
    this.saved.hinted = hinted;
    this.#revise();
    this.#keepTime();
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
    const { state, summary } = this.game;
    Object.assign(this.saved, { elapsed: this.#clock.elapsed, over: this.over, state, summary });
    if (!keep(this.saved) && byId("banner").hidden) this.#warn("This browser will not save the game.");
  }

  #replay() {
    this.hinter.shown = null;
    this.game = new this.kind.Game(this.saved.record, { ...this.saved, setup: this.setup, offer: this.kind.offer });
    for (const move of this.saved.moves) this.game.play(move);
  }

  /** Show another state of the game that is on the table. */
  #become(saved) {
    this.saved = { ...structuredClone(FRESH), ...saved };
    this.#replay();
    this.#keepTime(saved.elapsed);
    this.#introduce();
    this.#show();
  }

  /** Make the game newer than any copy of it in another tab. */
  #revise() {
    Object.assign(this.saved, { revision: this.saved.revision + 1, touched: Date.now() });
  }

  #shift(from, to) {
    if (!from.length || this.catchUp()) return;
    to.push(from.pop());
    this.#replay();
    this.#revise();
    this.#update();
  }

  #showGuide({ modes, counter, controls }) {
    radios(byId("modes"), "mode", modes, Object.keys(modes)[0]);
    Object.assign(byId("counter"), { title: counter.label, ariaLabel: counter.label });
    byId("counter").dataset.icon = counter.icon;
    byId("goal").textContent = this.game.rules ?? this.kind.offer.rules;
    const term = ([device, text]) => [element("dt", {}, device), element("dd", {}, text)];
    byId("controls").replaceChildren(...Object.entries(controls).flatMap(term));
  }

  #introduce() {
    const { title, grade, record, wins } = this.saved;
    const logic = grade && !record?.missed.length && `${grade} logic`;
    const won = wins.length && `won in ${minutes(wins[0].elapsed)}`;
    byId("title").textContent = title;
    byId("subtitle").textContent = [this.game.summary, logic, won].filter(Boolean).join(" · ");
    try {
      history.replaceState({ puzzle: this.kind.name, game: record?.id }, "", location.pathname);
    } catch {
      // A browser may ration these, and a game that cannot be laid is taken to be damaged.
    }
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
    this.#keepTime();
    setLatest(this.kind.name, this.saved.record?.id);
    this.save();
    this.#show();
  }

  #show() {
    const { game, saved } = this;
    this.server.moveOn();
    this.grid.frame.dataset.state = game.state;
    this.view.draw();
    this.grid.highlight(this.hinter.shown ?? {});
    byId("counter").textContent = game.left;
    byId("hint").disabled = this.over;
    byId("undo").disabled = this.over || !saved.moves.length;
    byId("redo").disabled = this.over || !saved.undone.length;
    if (this.over) this.#conclude();
    else if (!this.hinter.shown) this.say(game.opening?.reason ?? this.kind.prompt(saved.record, game));
    this.shown?.();
  }

  /** The clock runs from the first move or hint. */
  #keepTime(elapsed = this.#clock.elapsed) {
    const { moves, hints } = this.saved;
    this.#clock.set(elapsed, !this.over && !document.hidden && elapsed + moves.length + hints > 0);
  }

  goTo(cell) {
    if (!cell) return;
    const hadFocus = stage.contains(document.activeElement);
    this.grid.aim(cell.slice(0, 2));
    this.grid.reveal(cell, ARROW_PIXELS);
    if (hadFocus) this.grid.focus();
  }

  /** After a loss, the time and the hints add up. After a win they are kept, and begin again. */
  #restart(won) {
    const { elapsed, hints, tries, wins, revision } = this.saved;
    const counts = won ? { ...FRESH, wins: [...wins, { elapsed, hints, tries }] } : { tries: tries + 1 };
    this.#become({ ...this.saved, ...counts, moves: [], undone: [], revision });
    this.#revise();
    this.save();
    this.goTo(this.game.start);
    focusBoard();
  }

  async #conclude() {
    const { kind, game, saved } = this;
    const [won, tone] = game.state === "won" ? [true, "good"] : [false, "bad"];
    const another = { [kind.another ?? "Play another"]: () => this.renew() };
    if (!saved.moves.length) return this.say("There is nothing to fill in on this board.", "bad", another);
    const tries = saved.tries > 1 ? ` over ${saved.tries} tries` : "";
    const [first] = saved.wins;
    const before = first ? ` Your first win took ${minutes(first.elapsed)}, with ${help(first.hints)}.` : "";
    const outcome = won ? `Solved in ${this.#clock}${tries}, with ${help(saved.hints)}.${before}` : kind.loss;
    const restart = () => this.catchUp() || this.#restart(won);
    const actions = { [won ? "Replay" : "Try again"]: restart, ...another };
    this.say(outcome, tone, actions);
    if (!kind.verdict) return;
    const failed = (_, more) =>
      this.say(`${outcome} The server could not review the game.`, tone, { ...actions, ...more });
    const body = { input: saved.record, moves: saved.moves, exact: true };
    const how = { again: () => this.#conclude(), failed };
    const review = await this.server.ask(`api/${kind.name}/review`, body, how);
    if (!review) return;
    const { text, cells } = kind.verdict(review, saved.moves);
    this.say(`${outcome} ${text}`, tone, actions);
    this.grid.highlight({ cells });
    this.goTo(cells[0]);
  }
}
