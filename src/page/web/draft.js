// Changes to a draft's grid, and their history. They know no rule, since a draft need not be a legal board.
import { gridOf, layersOf, rowsOf, sizeOf, withCell } from "./layers.js";
import { beyond, sideBetween, thinWallsOf, withSidesToggled } from "./thin-walls.js";
import { bearsMarble } from "./tiles.js";

export const MAX_SIDE = 256;
/** The tool that adds a hole. The tool "O" moves a board's only hole instead. */
export const EXTRA_HOLE = "extra hole";

/**
 * The marble and the tile on a cell, from the top down.
 * @param {string} grid
 * @param {number} cell
 * @returns {Piece[]}
 */
export function piecesAt(grid, cell) {
  const { cells, tiles } = layersOf(grid);
  const both = [cells, tiles].map((layer, depth) => ({ cell, symbol: layer[cell], isTile: depth === 1 }));
  return both.filter(({ symbol }) => !"#.".includes(symbol));
}

/**
 * @param {string} grid
 * @param {number} cell
 */
export function isWallAt(grid, cell) {
  return layersOf(grid).cells[cell] === "#";
}

/**
 * Whether a marble or a tile can go on a cell and take the place of nothing.
 * @param {string} grid
 * @param {number} cell
 * @param {string} tool
 */
export function hasRoomFor(grid, cell, tool) {
  const { cells, tiles } = layersOf(grid);
  if ("RB".includes(tool)) return cells[cell] === "." && bearsMarble(tiles[cell]);
  if ("#.".includes(tool) || tiles[cell] !== "." || cells[cell] === "#") return false;
  return cells[cell] === "." || bearsMarble(tool === EXTRA_HOLE ? "O" : tool);
}

/**
 * Uses a tool on a cell. A marble and a tile share it where they can, and "." clears the upper of them.
 * @param {string} grid
 * @param {number} cell
 * @param {string} tool
 */
export function withTool(grid, cell, tool) {
  const { cols, cells, tiles, sides } = layersOf(grid);
  const symbol = tool === EXTRA_HOLE ? "O" : tool;
  let [upper, lower] = [cells[cell], tiles[cell]];
  if (symbol === "#" || (symbol === "." && upper === ".")) [upper, lower] = [symbol, "."];
  else if ("RB.".includes(symbol)) [upper, lower] = [symbol, symbol === "." || bearsMarble(lower) ? lower : "."];
  else [upper, lower] = [upper !== "#" && bearsMarble(symbol) ? upper : ".", symbol];
  const movesHole = tool === "O" && tiles.split("O").length === 2;
  const others = movesHole ? tiles.replace("O", ".") : tiles;
  return gridOf({ cols, cells: withCell(cells, cell, upper), tiles: withCell(others, cell, lower), sides });
}

/**
 * @param {string} grid
 * @param {Piece} piece
 * @param {number} to a cell that has room for it
 */
export function withPieceMoved(grid, { cell, symbol, isTile }, to) {
  const layers = layersOf(grid);
  const name = isTile ? "tiles" : "cells";
  return gridOf({ ...layers, [name]: withCell(withCell(layers[name], cell, "."), to, symbol) });
}

/** The rows of a grid, in which each cell has its symbols in the first two layers, such as "RS". @typedef {string[][]} Stacks */

/** @typedef {import("./thin-walls.js").Place} Place */

const [BARE, WALL] = ["..", "#."];

/**
 * Rearranges all layers alike.
 * @param {string} grid
 * @param {(rows: Stacks) => Stacks} change
 * @param {(cell: Place) => Place} moved where that takes a cell, for the thin walls beside it
 */
function rearranged(grid, change, moved = (cell) => cell) {
  const { cols, cells, tiles } = layersOf(grid);
  const rows = change(rowsOf(cells, cols).map((row, y) => Array.from(row, (symbol, x) => symbol + tiles[y * cols + x])));
  const [upper, lower] = [0, 1].map((depth) => rows.flatMap((row) => row.map((stack) => stack[depth])).join(""));
  const walls = thinWallsOf(grid).map((side) => sideBetween(moved(side), moved(beyond(side))));
  return withSidesToggled(gridOf({ cols: rows[0].length, cells: upper, tiles: lower }), walls);
}

/** @param {Stacks} rows */
function transposed(rows) {
  return rows[0].map((_, col) => rows.map((row) => row[col]));
}

/** @param {string} grid */
export function mirrored(grid) {
  const last = sizeOf(grid).cols - 1;
  return rearranged(grid, (rows) => rows.map((row) => row.reverse()), ({ x, y }) => ({ x: last - x, y }));
}

/** @param {string} grid */
export function turnedClockwise(grid) {
  const last = sizeOf(grid).rows - 1;
  return rearranged(grid, (rows) => transposed(rows.reverse()), ({ x, y }) => ({ x: last - y, y: x }));
}

/** An outer line with this share of walls is a border, though it may have a gap or a hole. */
const BORDER_SHARE = 0.75;

/** @param {string[]} line */
function isBorder(line) {
  return line.length > 2 && line.filter((stack) => stack === WALL).length >= BORDER_SHARE * line.length;
}

/**
 * The cell of that kind that is nearest to a place below the rows, if there is one.
 * @param {Stacks} rows
 * @param {number} col
 * @param {(row: number, col: number) => boolean} isFit
 */
function nearestFromBelow(rows, col, isFit) {
  let [nearest, least] = [/** @type {number[] | null} */ (null), Infinity];
  for (let y = rows.length - 1; y >= 0 && rows.length - y < least; y -= 1) {
    for (const x of rows[y].keys()) {
      const distance = Math.hypot(rows.length - y, x - col);
      if (distance < least && isFit(y, x)) [nearest, least] = [[y, x], distance];
    }
  }
  return nearest;
}

/**
 * Adds or cuts rows at the bottom. Each side that has a border keeps it. A piece that is cut off moves to the nearest
 * free cell, or else takes the place of an inner wall.
 * @param {Stacks} rows
 * @param {number} count
 */
function resized(rows, count) {
  const hasBottom = Math.min(count, rows.length) > 2 && isBorder(rows[rows.length - 1]);
  const sides = [0, rows[0].length - 1].filter((col) => isBorder(rows.map((row) => row[col])));
  const [inner, bottom] = hasBottom ? [rows.slice(0, -1), rows.slice(-1)] : [rows, []];
  const fresh = rows[0].map((_, col) => (sides.includes(col) ? WALL : BARE));
  const kept = Array.from({ length: count - bottom.length }, (_, row) => [...(inner[row] ?? fresh)]);
  const top = isBorder(rows[0]) ? 1 : 0;
  for (const [col, stack] of inner.slice(kept.length).flatMap((row) => [...row.entries()])) {
    if (stack === BARE || stack === WALL) continue;
    const place =
      nearestFromBelow(kept, col, (y, x) => kept[y][x] === BARE) ??
      nearestFromBelow(kept, col, (y, x) => kept[y][x] === WALL && y >= top && !sides.includes(x));
    if (place) kept[place[0]][place[1]] = stack;
  }
  return [...kept, ...bottom];
}

/**
 * @param {string} grid
 * @param {number} count
 */
export function withRows(grid, count) {
  return rearranged(grid, (rows) => resized(rows, count));
}

/**
 * @param {string} grid
 * @param {number} count
 */
export function withCols(grid, count) {
  return rearranged(grid, (rows) => transposed(resized(transposed(rows), count)));
}

/** Each of these symbols of a grid is linked as the one below it. Links had X for a wall first, so a pit is P. */
const IN_GRID = "#./+X*$|_";
const IN_LINK = "Xe-TPACIU";

/** @type {(text: string, from: string, to: string) => string} */
const translated = (text, from, to) => Array.from(text, (symbol) => to[from.indexOf(symbol)] ?? symbol).join("");

/**
 * The grid in characters that an address need not escape, and that a chat program leaves in a link.
 * Its length comes first, since a grid that is cut after a row is still a grid: "R./.O" is "5-Re-eO".
 * @param {string} grid
 */
export function linkedForm(grid) {
  return `${grid.length}-${translated(grid, IN_GRID, IN_LINK)}`;
}

/**
 * Undoes `linkedForm`, or returns null for a damaged link.
 * @param {string} link
 */
export function gridOfLink(link) {
  // The links of 0.2 have no length.
  const [, length, linked] = /^(?:(\d+)-)?(.*)$/s.exec(link) ?? [];
  if (length && Number(length) !== linked.length) return null;
  if (!/^[XeORB-]+(-T-[XeOPSrbAC-]+(-T-[XeIUJ-]+)?)?$/.test(linked)) return null;
  const layers = linked.split("-T-").map((layer) => layer.split("-"));
  const [rows, cols] = [layers[0].length, layers[0][0].length];
  const isWhole = layers.every((layer) => layer.length === rows && layer.every((row) => row.length === cols));
  return isWhole && cols > 0 && Math.max(rows, cols) <= MAX_SIDE ? translated(linked, IN_LINK, IN_GRID) : null;
}

export const CUT_SHORT = "The border is open at the bottom: the link may be cut short.";

/**
 * Whether a link without a length has a border on every side but the bottom, as one has that was cut after a row.
 * @param {string} link
 */
export function looksCutShort(link) {
  return /^X{3,}(-X[eORBX]+X)+$/.test(link) && !/-X+$/.test(link);
}

/** The drafts of one board, for undo and redo. */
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
