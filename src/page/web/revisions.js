// The drafts of one board, for undo and redo.

export class Revisions {
  /** @type {Draft[]} */
  #drafts;
  #place = 0;

  /** @param {Draft} first */
  constructor(first) {
    this.#drafts = [first];
  }

  get current() {
    return this.#drafts[this.#place];
  }

  /** @param {Draft} draft */
  add(draft) {
    if (draft.grid === this.current.grid && draft.name === this.current.name) return;
    this.#place += 1;
    this.#drafts.splice(this.#place, Infinity, draft);
  }

  /** @param {-1 | 1} step */
  canGo(step) {
    return this.#place + step in this.#drafts;
  }

  /** @param {-1 | 1} step */
  go(step) {
    if (this.canGo(step)) this.#place += step;
    return this.current;
  }
}
