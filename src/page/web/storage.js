// The browser's storage, which may be full or turned off.

/** Even naming a storage throws where it is turned off, so each is given by its name. @typedef {"localStorage" | "sessionStorage"} Storage */

/**
 * @param {Storage} storage
 * @param {string} key
 */
export function textAt(storage, key) {
  try {
    return window[storage].getItem(key);
  } catch {
    return null;
  }
}

/**
 * Returns whether the browser took it.
 * @param {Storage} storage
 * @param {string} key
 * @param {string} text
 */
export function store(storage, key, text) {
  try {
    window[storage].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string | null} text */
export function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * Calls back whenever another tab may have changed the storage. A tab that was asleep has missed the events.
 * @param {() => void} catchUp
 */
export function followOtherTabs(catchUp) {
  for (const type of ["storage", "focus", "pageshow"]) addEventListener(type, catchUp);
}
