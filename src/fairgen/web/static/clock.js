// The timer. It counts only while its game is on the page.

import { minutes } from "./words.js";

export class Clock {
  #display;
  #banked = 0;
  #since = null;

  constructor(display) {
    this.#display = display;
    setInterval(() => this.#show(), 200);
  }

  /** Milliseconds of play. */
  get elapsed() {
    return this.#banked + (this.#since === null ? 0 : Date.now() - this.#since);
  }

  set(elapsed, running) {
    this.#banked = elapsed;
    this.#since = running ? Date.now() : null;
    this.#show();
  }

  toString() {
    return minutes(this.elapsed);
  }

  #show() {
    if (this.#display.textContent !== String(this)) this.#display.textContent = this;
  }
}
