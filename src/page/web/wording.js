// The words for winning that are true of a board: red escapes through a hole, but targets are covered and coins taken.
import { layersOf } from "./layers.js";
import { COIN } from "./shapes.js";
import { hasTarget } from "./tiles.js";

const OF_A_HOLE = {
  verb: "escape",
  past: "escaped",
  end: "escape",
  noun: "escape",
  withArticle: "an escape",
  stranding: "red cannot escape",
  detour: "red has to move away from the hole",
};
const OF_HOLES = { ...OF_A_HOLE, detour: "red has to move away from its nearest hole" };
const OF_TARGETS = {
  verb: "win",
  past: "won",
  end: "won",
  noun: "win",
  withArticle: "a win",
  stranding: "the targets cannot all be covered",
  detour: "the marbles have to move away from the targets",
};

const OF_COINS = { ...OF_TARGETS, stranding: "the board cannot be won", detour: "the marbles have to move away from what is left to reach" };

/** @typedef {typeof OF_A_HOLE} Wording */

/** @param {string} tiles the symbols of the tiles of a board, or of many */
export function wordingFor(tiles) {
  if (tiles.includes(COIN)) return tiles.includes("O") && !hasTarget(tiles) ? { ...OF_A_HOLE, detour: OF_COINS.detour } : OF_COINS;
  if (hasTarget(tiles)) return OF_TARGETS;
  return tiles.indexOf("O") === tiles.lastIndexOf("O") ? OF_A_HOLE : OF_HOLES;
}

/** @param {string} words */
export function capitalized(words) {
  return words[0].toUpperCase() + words.slice(1);
}

/** @param {string} grid */
export function goalOf(grid) {
  const { cells, tiles } = layersOf(grid);
  const pits = tiles.includes("X") ? " Avoid the pits." : "";
  const coins = tiles.includes(COIN) ? "Roll red over every coin. " : "";
  if (hasTarget(tiles)) return `${coins}Rest a fitting marble on every target.${pits}`;
  if (!tiles.includes("O")) return coins.trim() + pits;
  const reds = cells.split("R").length > 2 ? "every red" : "red";
  const hole = tiles.split("O").length > 2 ? "any hole" : "the hole";
  return `${coins ? `${coins}Then tilt` : "Tilt"} ${reds} into ${hole}.${cells.includes("B") ? " Keep blue out." : ""}${pits}`;
}
