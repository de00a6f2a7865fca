// Thin walls, as the sides between cells that they stand on.
import { gridOf, layersOf, piecesIn, SIDES } from "./layers.js";

/** The side on the right of a cell, or below it. @typedef {{ x: number, y: number, isBelow: boolean }} Side */
/** @typedef {{ x: number, y: number }} Place */

/** As a share of a cell. */
export const THIN_WALL_WIDTH = 0.13;

/**
 * @param {Place} one
 * @param {Place} other its neighbour
 * @returns {Side}
 */
export function sideBetween(one, other) {
  return { x: Math.min(one.x, other.x), y: Math.min(one.y, other.y), isBelow: one.x === other.x };
}

/**
 * The cell on its right, or below it.
 * @param {Side} side
 * @returns {Place}
 */
export function beyond({ x, y, isBelow }) {
  return isBelow ? { x, y: y + 1 } : { x: x + 1, y };
}

/** @param {Side} side */
const bitOf = ({ isBelow }) => (isBelow ? 2 : 1);

/**
 * @param {string} grid
 * @returns {Side[]}
 */
export function thinWallsOf(grid) {
  const { cols, sides } = layersOf(grid);
  return piecesIn(sides, cols).flatMap(({ symbol, x, y }) =>
    [false, true].map((isBelow) => ({ x, y, isBelow })).filter((side) => SIDES.indexOf(symbol) & bitOf(side)),
  );
}

/**
 * Puts up a thin wall on each of these sides that has none, and takes down the others. One that is not between two
 * floor cells changes nothing.
 * @param {string} grid
 * @param {Side[]} toggled
 */
export function withSidesToggled(grid, toggled) {
  const layers = layersOf(grid);
  const { cols } = layers;
  const sides = Array.from(layers.sides);
  for (const side of toggled) {
    const cell = side.y * cols + side.x;
    if (side.x >= 0 && side.x < cols && cell in sides) sides[cell] = SIDES[SIDES.indexOf(sides[cell]) ^ bitOf(side)];
  }
  return gridOf({ ...layers, sides: sides.join("") });
}

/**
 * An SVG path along them, a unit a cell.
 * @param {Side[]} sides
 */
export function pathAlong(sides) {
  return sides.map((side) => `M${beyond(side).x} ${beyond(side).y}${side.isBelow ? "h1" : "v1"}`).join("");
}
