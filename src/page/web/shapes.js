// The shape of each tile, for the screen and for paper. No two need colour to be told apart.
import { kindsAmong } from "./tiles.js";

export const COIN = "$";
/** It stands for every thin wall in a legend, and is the tool that toggles one. */
export const THIN_WALL = "|";
export const WALL_PAINT = "#444c5c";
export const MARBLE_PAINT = { R: "#d9480f", B: "#1668b8" };

/**
 * An SVG path, with the cell's middle as its origin and the cell's side as its unit. It is a line of
 * that `width` if it has one, and otherwise filled.
 * @typedef {{ path: string, paint: string, width?: number }} Stroke
 */

/** @type {(x: number, y: number, radius: number) => string} */
const circle = (x, y, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;
const DOTS = [-0.375, -0.125, 0.125, 0.375];

/** The hole is not here: it is shaded on the screen, and an outline on paper. @type {Record<string, Stroke[]>} */
export const SHAPES = {
  X: [
    { path: "M-.44 -.44h.88v.88h-.88z", paint: "#12151b" },
    { path: "M-.27 -.27L.27 .27M-.27 .27L.27 -.27", paint: "#f3efe6", width: 0.1 },
  ],
  S: [{ path: DOTS.flatMap((y) => DOTS.map((x) => circle(x, y, 0.055))).join(""), paint: "#7a5c1e" }],
  r: [{ path: circle(0, 0, 0.43), paint: MARBLE_PAINT.R, width: 0.08 }],
  b: [{ path: "M-.42 -.42h.84v.84h-.84z", paint: MARBLE_PAINT.B, width: 0.08 }],
  "*": [{ path: "M0 -.455L.455 0L0 .455L-.455 0z", paint: "#12151b", width: 0.06 }],
  [COIN]: [
    { path: circle(0, 0, 0.25), paint: "#8a5a00" },
    { path: circle(0, 0, 0.2), paint: "#f5c431" },
    { path: "M-.03 -.12h.06v.24h-.06z", paint: "#8a5a00" },
  ],
  [THIN_WALL]: [{ path: "M0 -.5V.5", paint: WALL_PAINT, width: 0.16 }],
};

/**
 * Marbles are drawn smaller on a board where one can rest on a tile, so that the tile shows around it.
 * @param {string} tiles
 */
export function marbleScale(tiles) {
  return kindsAmong(tiles).some((kind) => kind.bearsMarble) ? 0.68 : 1;
}
