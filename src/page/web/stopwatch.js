// The time spent on the open board while the page is in view.

/** A phone may end a page without warning, which then loses no more than this. */
const SAVE_EVERY_MS = 5000;

export class Stopwatch {
  /** @type {number | null} */
  #board = null;
  /** Null while the page is out of view. @type {number | null} */
  #since = null;
  #progress;

  /** @param {import("./progress.js").Progress} progress */
  constructor(progress) {
    this.#progress = progress;
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("pagehide", () => this.save());
    setInterval(() => this.save(), SAVE_EVERY_MS);
  }

  /** @param {number | null} board null to stop */
  switchTo(board) {
    this.save();
    this.#board = board;
  }

  /** Adds the time since the last call to the board's result. */
  save() {
    const now = Math.round(performance.now());
    if (this.#board !== null && this.#since !== null) {
      this.#progress.add(this.#board, { milliseconds: now - this.#since });
    }
    this.#since = document.visibilityState === "visible" ? now : null;
  }
}
