// The time that a player spends on the open board, without the time that they are away.

/** A phone may end a page without warning, which then loses no more than this. */
const SAVE_EVERY_MS = 5000;
/** Someone may think for minutes without touching anything. After this long, they have probably left. */
const LONGEST_THOUGHT_MS = 5 * 60_000;
const SIGNS_OF_LIFE = ["keydown", "pointerdown", "pointermove", "wheel"];

function now() {
  return Math.round(performance.now());
}

export class Stopwatch {
  /** @type {number | null} */
  #board = null;
  /** Null while the page is out of view or another window has the focus. @type {number | null} */
  #since = null;
  /** When the player counts as away, unless they stir before. */
  #awayAt = 0;
  #progress;

  /** @param {import("./progress.js").Progress} progress */
  constructor(progress) {
    this.#progress = progress;
    const comeOrGo = () => {
      this.save();
      this.#stir();
    };
    document.addEventListener("visibilitychange", comeOrGo);
    for (const type of ["focus", "blur", "pagehide"]) addEventListener(type, comeOrGo);
    for (const type of SIGNS_OF_LIFE) addEventListener(type, () => this.#stir(), { capture: true, passive: true });
    setInterval(() => this.save(), SAVE_EVERY_MS);
  }

  /** @param {number | null} board null to stop */
  switchTo(board) {
    this.save();
    this.#stir();
    this.#board = board;
  }

  /** Adds the time since the last call to the board's result. */
  save() {
    const milliseconds = this.#since === null ? 0 : Math.min(now(), this.#awayAt) - this.#since;
    if (this.#board !== null && milliseconds > 0) this.#progress.add(this.#board, { milliseconds });
    this.#since = document.visibilityState === "visible" && document.hasFocus() ? now() : null;
  }

  #stir() {
    // An absence is settled first, or the new limit would let it count.
    if (now() > this.#awayAt) this.save();
    this.#awayAt = now() + LONGEST_THOUGHT_MS;
  }
}
