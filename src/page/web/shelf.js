// Work in the browser's storage. Each file that is changed gets an entry of its own, so none overwrites another.
import { upgradeFile } from "./engine.js";
import { parsed, store, textAt } from "./storage.js";
import { Work } from "./work.js";

const ENTRY = "tiltgraph-work:";
const BOOKMARK = `tiltgraph-editor:${location.pathname}`;

/**
 * Where this page left off, and the version of its own file that the user has seen. A `file` is one that was opened
 * and not changed. Only its tab keeps that, since the user has it on disk.
 * @typedef {{ key: string, place: number, version: string, file?: LevelFile }} Bookmark
 */

/**
 * A tab that has changed or chosen some work goes on with that, and any other with the latest.
 * @returns {Bookmark | null}
 */
export function readBookmark() {
  return parsed(textAt("sessionStorage", BOOKMARK) ?? textAt("localStorage", BOOKMARK));
}

/**
 * @param {Bookmark} bookmark
 * @param {boolean} isWork whether it has changes. Only then do other tabs go on with it.
 */
export function writeBookmark({ file, ...bookmark }, isWork) {
  const isTaken = file && store("sessionStorage", BOOKMARK, JSON.stringify({ ...bookmark, file }));
  if (!isTaken) store("sessionStorage", BOOKMARK, JSON.stringify(bookmark));
  if (isWork) store("localStorage", BOOKMARK, JSON.stringify(bookmark));
}

function freshKey() {
  return ENTRY + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Some work and its place in the storage. */
export class Entry {
  key = freshKey();
  time = Date.now();
  /** Whether it has changes that are not in the storage. */
  isAtRisk = false;
  /** What this tab last read or wrote. @type {string | null} */
  #text = null;
  #keptLevels;

  /** @param {Work} work it needs no storing until it changes */
  constructor(work) {
    this.work = work;
    this.#keptLevels = work.levels;
  }

  /** Whether it is just the file that was opened. */
  get isUntouched() {
    return this.#text === null && !this.isAtRisk;
  }

  /**
   * @param {string} key
   * @param {number} [place]
   */
  static read(key, place) {
    const text = textAt("localStorage", key);
    const found = parsed(text);
    if (!Array.isArray(found?.file?.levels)) return null;
    const entry = new Entry(new Work(found.file.form ? upgradeFile(found.file) : found.file, place));
    entry.key = key;
    entry.time = found.time;
    entry.#text = text;
    return entry;
  }

  /** Everything that is stored, by any copy of the editor that shares this storage. */
  static all() {
    try {
      return Object.keys(localStorage).flatMap((key) => (key.startsWith(ENTRY) && Entry.read(key)) || []);
    } catch {
      return [];
    }
  }

  /** Takes over what another tab has made of it. Returns whether there was anything. */
  catchUp() {
    if (this.isAtRisk || textAt("localStorage", this.key) === this.#text) return false;
    const latest = Entry.read(this.key);
    // If that tab has forgotten it, this one has the only copy.
    this.isAtRisk = !latest;
    if (!latest) return true;
    this.work.adopt(latest.work.levels);
    [this.#text, this.#keptLevels, this.time] = [latest.#text, this.work.levels, latest.time];
    return true;
  }

  /** Stores any change. Returns whether another tab changed it first, in which case this becomes a copy. */
  keep() {
    if (this.work.levels === this.#keptLevels && !this.isAtRisk) return false;
    const stored = textAt("localStorage", this.key);
    const isForked = stored !== null && stored !== this.#text;
    if (isForked) this.key = freshKey();
    this.time = Date.now();
    const text = JSON.stringify({ file: this.work.file, time: this.time });
    this.isAtRisk = !store("localStorage", this.key, text);
    if (!this.isAtRisk) [this.#text, this.#keptLevels] = [text, this.work.levels];
    return isForked;
  }

  forget() {
    if (textAt("localStorage", this.key) !== null) localStorage.removeItem(this.key);
  }
}
