// A player's tilts on one board. The engine says what each does, and no graph is needed.
import { tilt } from "./engine.js";
import { layersOf } from "./layers.js";
import { wordingFor } from "./wording.js";

export const TILTS = "DLRU";

/** @type {Record<string, string>} */
export const DIRECTIONS = { D: "down", L: "left", R: "right", U: "up" };

/** @typedef {Tilted & { letter: string }} Step */
/** @typedef {{ steps: Step[], hasJumped: boolean, isByTilt: boolean }} Position */

export class Game {
  /** Every position so far, so that a jump or a reset is undone like a tilt. @type {Position[]} */
  #history = [{ steps: [], hasJumped: false, isByTilt: false }];
  #start;

  /** @param {string} grid */
  constructor(grid) {
    this.#start = grid;
    this.wording = wordingFor(layersOf(grid).tiles);
  }

  get #position() {
    return this.#history[this.#history.length - 1];
  }

  get grid() {
    return this.#position.steps.at(-1)?.grid ?? this.#start;
  }

  /** The tilts from the start to here. */
  get path() {
    return this.#position.steps.map((step) => step.letter).join("");
  }

  /** Whether a jump made some of the path. */
  get hasJumped() {
    return this.#position.hasJumped;
  }

  get hasEscaped() {
    return this.#position.steps.at(-1)?.outcome === "escaped";
  }

  get canUndo() {
    return this.#history.length > 1;
  }

  /**
   * Tries a tilt, and keeps it unless it loses or moves nothing.
   * @param {string} letter
   */
  tilt(letter) {
    const step = { ...tilt(this.grid, letter), letter };
    if (step.outcome === "moved" || step.outcome === "escaped") {
      this.#history.push({ steps: [...this.#position.steps, step], hasJumped: this.hasJumped, isByTilt: true });
    }
    return step;
  }

  /**
   * Goes to where a path from the start leads. The empty path resets.
   * @param {string} path
   */
  jump(path) {
    if (path === this.path) return;
    /** @type {Step[]} */
    const steps = [];
    for (const letter of path) steps.push({ ...tilt(steps.at(-1)?.grid ?? this.#start, letter), letter });
    this.#history.push({ steps, hasJumped: path !== "", isByTilt: false });
  }

  /** Takes back the last change, and returns it if it was a tilt. */
  undo() {
    const undone = this.canUndo ? this.#history.pop() : undefined;
    return undone?.isByTilt ? undone.steps.at(-1) : undefined;
  }
}
