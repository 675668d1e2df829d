// Asking for the table's hints, showing them, and carrying them out.

import { Hint } from "./hints.js";

export class Hinter {
  /** @type {Hint | null} */
  shown = null;
  #table;

  /** @param {any} table */
  constructor(table) {
    this.#table = table;
  }

  /** Show a hint. If one is showing, show it again, or `follow` it. A mistake made since then comes first. */
  async ask(follow = false) {
    const [table, shown] = [this.#table, this.shown];
    if (!table.live || table.catchUp()) return;
    const { game, kind, saved, server } = table;
    if (shown?.isCurrent) return follow && shown.cells.length ? this.#follow(shown) : this.#point(shown);
    if (game.opening) return this.#point(new Hint(game.opening, game));
    const body = { input: saved.record, marks: game.marks() };
    const how = { waiting: "Looking for a hint…", again: () => this.ask() };
    const answer = kind.hint?.(body.marks) ?? (await server.ask(`page/${kind.name}/hint`, body, how));
    if (!answer) return;
    if (shown && !answer.hint?.mistake) {
      shown.isCurrent = true;
      await this.ask(follow);
    } else if (answer.hint) {
      table.countHint(JSON.stringify(answer.hint.cells) + answer.hint.reason);
      this.#point(new Hint(answer.hint, game));
    } else table.say("The hints can go no further here. Deeper logic may still do.", "bad");
  }

  /** @param {Hint} hint */
  #point(hint) {
    const table = this.#table;
    this.shown = hint;
    table.view.draw();
    table.grid.highlight(hint);
    const label = hint.mistake ? "Fix it" : "Do it";
    const actions = hint.cells.length ? { [label]: () => this.#follow(hint) } : {};
    table.say(hint.reason, hint.mistake ? "bad" : "hint", actions);
    table.goTo(hint.cells.at(-1));
    table.goTo(hint.cells[0] ?? hint.evidence[0]);
    table.save();
  }

  /** @param {Hint} hint */
  #follow({ cells }) {
    const table = this.#table;
    table.play(...table.game.movesFor(cells));
    table.grid.focus();
  }
}
