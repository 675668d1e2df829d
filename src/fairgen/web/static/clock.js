// The timer. It counts only while its game is on the page.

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
    const seconds = Math.floor(this.elapsed / 1000);
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }

  #show() {
    if (this.#display.textContent !== String(this)) this.#display.textContent = this;
  }
}
