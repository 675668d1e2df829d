// The table's requests to the server. An answer that comes after the player has moved on is dropped.

import { post, Refusal, Silence } from "./api.js";
import { part } from "./frame.js";

/**
 * @typedef {() => unknown} Action
 * @typedef {(text: string, tone?: string, actions?: Record<string, Action>) => void} Say
 */

const SLOW_MS = 250;

/**
 * The button for a failure, if its cause may pass.
 * @param {unknown} error
 * @param {Action} [again]
 * @returns {Record<string, Action>}
 */
export function retry(error, again) {
  if (!(error instanceof Refusal)) throw error;
  return error instanceof Silence && again ? { "Ask again": again } : {};
}

export class Server {
  #say;
  #turn = 0;

  /** @param {Say} say */
  constructor(say) {
    this.#say = say;
  }

  /** Whether a board is on its way. It stays so until one is laid. */
  get busy() {
    return part("stage").ariaBusy === "true";
  }

  set busy(is) {
    part("stage").ariaBusy = String(is);
  }

  moveOn() {
    this.#turn += 1;
  }

  /**
   * The answer, or null if the request fails or the player has moved on.
   * @param {string} path
   * @param {object} body
   * @param {object} how
   * @param {string} [how.waiting] What to say if it is slow.
   * @param {Action} [how.again] What to offer if the server is silent.
   * @param {(error: Error, actions: Record<string, Action>) => void} [how.failed]
   */
  async ask(path, body, { waiting, again, failed }) {
    const turn = ++this.#turn;
    const slow = setTimeout(() => waiting && turn === this.#turn && this.#say(waiting), SLOW_MS);
    try {
      const answer = await post(path, body);
      return turn === this.#turn ? answer : null;
    } catch (thrown) {
      const [error, actions] = [/** @type {Error} */ (thrown), retry(thrown, again)];
      if (turn !== this.#turn) return null;
      this.busy = false;
      if (failed) failed(error, actions);
      else this.#say(error.message, "bad", actions);
      return null;
    } finally {
      clearTimeout(slow);
    }
  }

  /** @type {Server["ask"]} */
  fetchBoard(path, body, how) {
    this.busy = true;
    return this.ask(path, body, { waiting: "Looking for a fair board…", ...how });
  }

  /**
   * The first fair board that these requests give, or else the last board.
   * @param {string} puzzle
   * @param {object[]} requests
   * @param {Action} [again]
   * @returns {Promise<any>}
   */
  async generate(puzzle, [request, ...others], again) {
    const record = await this.fetchBoard(`api/${puzzle}/generate`, request, { again });
    return record?.fair === false && others.length ? this.generate(puzzle, others, again) : record;
  }
}
