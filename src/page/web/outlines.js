// Each level's figures for the list, found bit by bit so that the page keeps answering.
import { outlineAtOnce, outlineInBackground } from "./engine.js";

const SLICE_MILLISECONDS = 25;

export class Outlines {
  /** @type {Map<string, Outline>} */
  #known = new Map();
  /** Grids that are too large to analyze at once, and wait for the worker. @type {Set<string>} */
  #large = new Set();
  /** @type {FileLevel[]} */
  #levels = [];
  #timer = 0;
  #isWorkerBusy = false;
  #onProgress;

  /** @param {() => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /** @param {string} grid */
  of(grid) {
    return this.#known.get(grid);
  }

  /** @param {FileLevel[]} levels */
  find(levels) {
    this.#levels = levels;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#findSome());
  }

  #findSome() {
    const end = performance.now() + SLICE_MILLISECONDS;
    for (const { grid } of this.#levels) {
      if (this.#known.has(grid) || this.#large.has(grid)) continue;
      const outline = outlineAtOnce(grid);
      if (outline.isTooLarge) this.#large.add(grid);
      else this.#known.set(grid, outline);
      if (performance.now() < end) continue;
      this.find(this.#levels);
      break;
    }
    this.#onProgress();
    this.#findLarge();
  }

  async #findLarge() {
    const grid = this.#levels.find(({ grid }) => this.#large.has(grid))?.grid;
    if (!grid || this.#isWorkerBusy) return;
    this.#isWorkerBusy = true;
    this.#known.set(grid, await outlineInBackground(grid).catch(() => outlineAtOnce(grid)));
    this.#large.delete(grid);
    this.#isWorkerBusy = false;
    this.find(this.#levels);
  }
}
