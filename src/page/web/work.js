// A level file as it is being edited, with one history for the list and the drawing.

const BLANK = { name: "", grid: "#######/#R....#/#.....#/#.....#/#.....#/#....O#/#######", own: [] };
const MAX_STEPS = 1000;

/** A level whose id follows it through edits and moves. @typedef {FileLevel & { id: number }} ListedLevel */

let lastId = 0;

/** @type {(level: FileLevel) => ListedLevel} */
const listed = (level) => ({ ...level, id: ++lastId });

export class Work {
  /** Each step has the place at which it was made, and the one that it led to. @type {{ levels: ListedLevel[], from: number, to: number }[]} */
  #steps;
  #step = 0;
  #file;

  /**
   * @param {LevelFile} file
   * @param {number} place of the level to show
   */
  constructor(file, place = 0) {
    this.#file = file;
    this.#steps = [{ levels: (file.levels.length ? file.levels : [BLANK]).map(listed), from: 0, to: 0 }];
    this.place = place in this.levels ? place : 0;
  }

  /** A change makes a new array, so that comparing two tells whether there was one. */
  get levels() {
    return this.#steps[this.#step].levels;
  }

  /** @returns {LevelFile} */
  get file() {
    return { ...this.#file, levels: this.levels };
  }

  get current() {
    return this.levels[this.place];
  }

  /**
   * Redraws or renames the current level, which keeps its own columns.
   * @param {Draft} draft
   */
  add({ name, grid }) {
    const old = this.current;
    if (name === old.name && grid === old.grid) return;
    this.#record(this.levels.with(this.place, { ...old, name, grid, isRedrawn: old.isRedrawn || grid !== old.grid }), this.place);
  }

  /**
   * Types a value into one of the current level's own columns. The engine gives it the column's type.
   * @param {string} column
   * @param {string} text
   */
  setOwn(column, text) {
    const own = [...new Map(this.current.own).set(column, JSON.stringify(text))];
    this.#record(this.levels.with(this.place, { ...this.current, own }), this.place);
  }

  /**
   * Adds a level after the current one.
   * @param {Partial<FileLevel>} level
   */
  insert(level) {
    this.#record(this.levels.toSpliced(this.place + 1, 0, listed({ ...BLANK, ...level })), this.place + 1);
  }

  /** Whether the current level is as "New" made it. */
  get isAtBlank() {
    return this.current.grid === BLANK.grid;
  }

  /**
   * Takes another tab's levels, and clears the history, since Undo would take back a change that was never seen here.
   * Those that it has not changed keep their ids, and the current one stays current.
   * @param {ListedLevel[]} theirs
   */
  adopt(theirs) {
    const keyOf = (/** @type {Draft} */ { name, grid }) => JSON.stringify([name, grid]);
    const ids = new Map([...this.levels, this.current].map((level) => [keyOf(level), level.id]));
    const levels = theirs.map((level) => {
      const id = ids.get(keyOf(level)) ?? level.id;
      ids.delete(keyOf(level));
      return { ...level, id };
    });
    const place = levels.findIndex(({ id }) => id === this.current.id);
    this.place = place < 0 ? Math.min(this.place, levels.length - 1) : place;
    [this.#steps, this.#step] = [[{ levels, from: 0, to: 0 }], 0];
  }

  /** The only level gives way to a blank one. */
  remove() {
    const rest = this.levels.toSpliced(this.place, 1);
    this.#record(rest.length ? rest : [listed(BLANK)], Math.max(0, Math.min(this.place, rest.length - 1)));
  }

  /** @param {number} place */
  moveTo(place) {
    if (place === this.place || !(place in this.levels)) return;
    this.#record(this.levels.toSpliced(this.place, 1).toSpliced(place, 0, this.current), place);
  }

  /** @param {-1 | 1} step */
  canGo(step) {
    return this.#step + step in this.#steps;
  }

  /**
   * Undoes or redoes a step, and goes to the level that it changed.
   * @param {-1 | 1} step
   */
  go(step) {
    if (this.canGo(step)) {
      this.place = step < 0 ? this.#steps[this.#step].from : this.#steps[this.#step + 1].to;
      this.#step += step;
    }
    return this.current;
  }

  /**
   * @param {ListedLevel[]} levels
   * @param {number} to
   */
  #record(levels, to) {
    this.#steps = [...this.#steps.slice(0, this.#step + 1), { levels, from: this.place, to }].slice(-MAX_STEPS);
    this.#step = this.#steps.length - 1;
    this.place = to;
  }
}
