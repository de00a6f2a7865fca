// Where the marbles were left on each board of a report or an editor. It lasts as long as the tab.
import { parsed, store, textAt } from "./storage.js";

const KEY = `tiltgraph-positions:${location.pathname}`;
const MAX_BOARDS = 40;

/** @typedef {{ path: string, hasJumped?: boolean }} Position */

/** By the grid at the start, the latest last. @type {Map<string, Position>} */
const positions = new Map(parsed(textAt("sessionStorage", KEY)));

/** @param {string} grid */
export function positionOn(grid) {
  return positions.get(grid) ?? { path: "" };
}

/**
 * A board that is won starts afresh.
 * @param {string} grid
 * @param {import("./game.js").Game} game
 */
export function leaveAt(grid, { path, hasJumped, hasEscaped }) {
  positions.delete(grid);
  if (path !== "" && !hasEscaped) positions.set(grid, { path, hasJumped });
  if (positions.size > MAX_BOARDS) positions.delete([...positions.keys()][0]);
  store("sessionStorage", KEY, JSON.stringify([...positions]));
}
