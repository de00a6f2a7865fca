// A play-tester's results, kept in the browser where it lets us, and otherwise until the page closes.
import { followOtherTabs } from "./storage.js";

/**
 * `path` is the tilts that lead to where the player left the board, and `time` is when, by `Date.now`.
 * Earlier releases stored no time, and 0.2 no path.
 * @typedef {{ solved: boolean, tilts: number, resets: number, milliseconds: number, path: string, time: number }} Result
 */

/** @type {Result} */
const UNTRIED = { solved: false, tilts: 0, resets: 0, milliseconds: 0, path: "", time: 0 };

/**
 * Anything else that is stored under our key counts as nothing.
 * @param {string | null} text
 * @returns {Result}
 */
function resultIn(text) {
  try {
    const { solved, tilts, resets, milliseconds, path, time } = JSON.parse(text ?? "");
    const areCounts = [tilts, resets, milliseconds].every((count) => Number.isSafeInteger(count) && count >= 0);
    const isPath = typeof path === "string" && /^[DLRU]*$/.test(path);
    return areCounts ? { solved: solved === true, tilts, resets, milliseconds, path: isPath ? path : "", time: Number(time) || 0 } : UNTRIED;
  } catch {
    return UNTRIED;
  }
}

export class Progress {
  /** @type {Map<number, Result>} */
  #results = new Map();
  /** Each board has its own key after this, so that two tabs do not overwrite each other's boards. */
  #prefix;
  #onChange;
  isStored = true;

  /**
   * @param {string} packId
   * @param {(board: number) => void} onChange
   * @param {(board: number) => void} onMovedElsewhere another tab has moved that board's marbles
   */
  constructor(packId, onChange, onMovedElsewhere) {
    this.#prefix = `tiltgraph:${packId}:`;
    this.#onChange = onChange;
    this.#withStorage((storage) => {
      for (const key of this.#keysIn(storage)) this.#results.set(this.#boardOf(key), resultIn(storage.getItem(key)));
      // Storage that can be read may still be full.
      storage.setItem(this.#prefix, "");
      storage.removeItem(this.#prefix);
    });
    followOtherTabs(() => this.#catchUp(onMovedElsewhere));
  }

  /** @param {(board: number) => void} onMoved */
  #catchUp(onMoved) {
    // Otherwise this tab knows more than the storage does.
    if (!this.isStored) return;
    const boards = new Set([...this.#results.keys(), ...this.#keysIn(localStorage).map((key) => this.#boardOf(key))]);
    for (const board of boards) {
      const [before, now] = [this.of(board), resultIn(localStorage.getItem(this.#prefix + board))];
      if (JSON.stringify(now) !== JSON.stringify(before)) this.#remember(board, now);
      if (now.path !== before.path) onMoved(board);
    }
  }

  /** The board that was played last, or 0. */
  get latest() {
    let [latest, when] = [0, 0];
    for (const [board, { time }] of this.#results) if (time > when) [latest, when] = [board, time];
    return latest;
  }

  /** @param {number} board */
  of(board) {
    return this.#results.get(board) ?? UNTRIED;
  }

  /**
   * Adds to a board's result, unless it is solved: playing it again changes nothing.
   * @param {number} board
   * @param {Partial<Result>} more
   */
  add(board, { solved = false, tilts = 0, resets = 0, milliseconds = 0 }) {
    const before = this.of(board);
    if (before.solved) return;
    this.#store(board, {
      solved,
      tilts: before.tilts + tilts,
      resets: before.resets + resets,
      milliseconds: before.milliseconds + milliseconds,
      path: before.path,
    });
  }

  /**
   * Keeps where the marbles stand, also on a solved board that is played again.
   * @param {number} board
   * @param {string} path
   */
  leaveAt(board, path) {
    if (path !== this.of(board).path) this.#store(board, { ...this.of(board), path });
  }

  /**
   * @param {number} board
   * @param {Omit<Result, "time">} changed
   */
  #store(board, changed) {
    const result = { ...changed, time: Date.now() };
    this.#withStorage((storage) => storage.setItem(this.#prefix + board, JSON.stringify(result)));
    this.#remember(board, result);
  }

  erase() {
    this.#withStorage((storage) => {
      for (const key of this.#keysIn(storage)) storage.removeItem(key);
    });
    for (const board of this.#results.keys()) this.#remember(board, UNTRIED);
  }

  /**
   * @param {number} board
   * @param {Result} result
   */
  #remember(board, result) {
    this.#results.set(board, result);
    this.#onChange(board);
  }

  /** @param {Storage} storage */
  #keysIn(storage) {
    return Object.keys(storage).filter((key) => key.startsWith(this.#prefix));
  }

  /** @param {string} key */
  #boardOf(key) {
    return Number(key.slice(this.#prefix.length));
  }

  /** @param {(storage: Storage) => void} use */
  #withStorage(use) {
    try {
      use(localStorage);
    } catch {
      this.isStored = false;
    }
  }
}
