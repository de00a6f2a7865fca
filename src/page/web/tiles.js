// What the library says of each kind of tile.
import { page } from "./data.js";

/**
 * The kinds that are among some symbols, in the library's order.
 * @param {string} symbols
 */
export function kindsAmong(symbols) {
  return page.tiles.filter(({ symbol }) => symbols.includes(symbol));
}

/** @param {string} symbols */
export function hasTarget(symbols) {
  return kindsAmong(symbols).some((kind) => kind.isTarget);
}

/**
 * Whether a marble can start on a tile.
 * @param {string} symbol "." for none
 */
export function bearsMarble(symbol) {
  return kindsAmong(symbol).every((kind) => kind.bearsMarble);
}
