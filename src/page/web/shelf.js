// Work in the browser's storage. Each file that is opened gets an entry of its own, so none overwrites another.
import { upgradeFile } from "./engine.js";
import { Work } from "./work.js";

const ENTRY = "tiltgraph-work:";
const BOOKMARK = `tiltgraph-editor:${location.pathname}`;

/**
 * Where this page left off, and the version of its own file that the user has seen.
 * @typedef {{ key: string, place: number, version: string }} Bookmark
 */

/** Even naming a storage throws where it is turned off, so each is given by its name. @typedef {"localStorage" | "sessionStorage"} Storage */

/**
 * @param {string} key
 * @param {Storage} storage
 */
function textAt(key, storage = "localStorage") {
  try {
    return window[storage].getItem(key);
  } catch {
    return null;
  }
}

/**
 * Returns whether the browser took it.
 * @param {string} key
 * @param {string} text
 * @param {Storage} storage
 */
function store(key, text, storage = "localStorage") {
  try {
    window[storage].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * A tab that is reloaded goes on with its own work, and a new one with the latest.
 * @returns {Bookmark | null}
 */
export function readBookmark() {
  return parsed(textAt(BOOKMARK, "sessionStorage") ?? textAt(BOOKMARK));
}

/** @param {Bookmark} bookmark */
export function writeBookmark(bookmark) {
  store(BOOKMARK, JSON.stringify(bookmark));
  store(BOOKMARK, JSON.stringify(bookmark), "sessionStorage");
}

function freshKey() {
  return ENTRY + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Some work and its place in the storage. */
export class Entry {
  key = freshKey();
  time = Date.now();
  /** Whether it has changes that the browser would not store. */
  isAtRisk = false;
  /** What this tab last read or wrote. @type {string | null} */
  #text = null;
  /** @type {FileLevel[] | null} */
  #keptLevels;

  /**
   * @param {Work} work
   * @param {boolean} isInPage whether the page itself has it, so that it needs no storing until it changes
   */
  constructor(work, isInPage) {
    this.work = work;
    this.#keptLevels = isInPage ? work.levels : null;
  }

  /**
   * @param {string} key
   * @param {number} [place]
   */
  static read(key, place) {
    const text = textAt(key);
    const found = parsed(text);
    if (!Array.isArray(found?.file?.levels)) return null;
    const entry = new Entry(new Work(found.file.form ? upgradeFile(found.file) : found.file, place), true);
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

  /** Stores any change. Returns whether another tab changed it first, in which case this becomes a copy. */
  keep() {
    if (this.work.levels === this.#keptLevels && !this.isAtRisk) return false;
    const stored = textAt(this.key);
    const isForked = stored !== null && stored !== this.#text;
    if (isForked) this.key = freshKey();
    this.time = Date.now();
    const text = JSON.stringify({ file: this.work.file, time: this.time });
    this.isAtRisk = !store(this.key, text);
    if (!this.isAtRisk) [this.#text, this.#keptLevels] = [text, this.work.levels];
    return isForked;
  }

  forget() {
    if (textAt(this.key) !== null) localStorage.removeItem(this.key);
  }
}
