// A grid's layers, out of the one string that the library writes and back into it.
//
//   "R.O/..#"            has the cells "R....#" and the tiles "..O..."
//   "R../..#/+/S../.r#"  has the cells "R....#" and the tiles "S...r."
//
// A third layer has the thin walls: "|" on a cell's right, "_" below it, and "J" for both.

const LAYER_MARK = "/+/";

/**
 * Each string has a symbol for every cell, row by row. A hole is among the tiles wherever it is written.
 * @typedef {object} Layers
 * @property {number} cols
 * @property {string} cells walls, floor and marbles
 * @property {string} tiles with "." for none
 * @property {string} [sides] the thin walls, with "." for none
 */

/** @param {string} grid */
export function sizeOf(grid) {
  const rows = grid.split(LAYER_MARK)[0].split("/");
  return { rows: rows.length, cols: rows[0].length };
}

/**
 * What a legend of it shows: its tiles, and "|" if it has thin walls. A plain board needs none.
 * @param {string} grid
 */
export function legendSymbolsOf(grid) {
  const { tiles, sides } = layersOf(grid);
  return grid.includes(LAYER_MARK) ? tiles + (/[^.]/.test(sides) ? "|" : "") : "";
}

/**
 * @param {string} grid
 * @returns {Required<Layers>}
 */
export function layersOf(grid) {
  const [first, second, third] = grid.split(LAYER_MARK).map((layer) => layer.replaceAll("/", ""));
  let tiles = second?.replaceAll("#", ".") ?? ".".repeat(first.length);
  for (const { index } of first.matchAll(/O/g)) tiles = withCell(tiles, index, "O");
  const sides = third?.replaceAll("#", ".") ?? ".".repeat(first.length);
  return { cols: sizeOf(grid).cols, cells: first.replaceAll("O", "."), tiles, sides };
}

/**
 * A lone hole goes into the first layer. The others repeat the walls, and are left out from the last one back
 * while they have nothing else.
 * @param {Layers} layers
 */
export function gridOf({ cols, cells, tiles, sides = "" }) {
  const hole = tiles.indexOf("O");
  const isLone = hole >= 0 && hole === tiles.lastIndexOf("O") && cells[hole] === ".";
  const [first, rest] = isLone ? [withCell(cells, hole, "O"), withCell(tiles, hole, ".")] : [cells, tiles];
  const further = [rest, betweenFloor(sides, cells, cols)];
  const kept = further.slice(0, further.findLastIndex((layer) => /[^.]/.test(layer)) + 1);
  const written = [first, ...kept.map((layer) => layer.replace(/\./g, (none, cell) => (cells[cell] === "#" ? "#" : none)))];
  return written.map((layer) => rowsOf(layer, cols).join("/")).join(LAYER_MARK);
}

/** The symbols of the third layer. One's place here has a bit for a wall on the right, and the next for one below. */
export const SIDES = ".|_J";

/**
 * Drops the thin walls on the edge and beside a wall.
 * @param {string} sides
 * @param {string} cells
 * @param {number} cols
 */
function betweenFloor(sides, cells, cols) {
  const isFloor = (/** @type {number} */ cell) => cell < cells.length && cells[cell] !== "#";
  return sides.replace(/[^.]/g, (symbol, cell) => {
    const allowed = Number((cell + 1) % cols > 0 && isFloor(cell + 1)) + 2 * Number(isFloor(cell + cols));
    return isFloor(cell) ? SIDES[SIDES.indexOf(symbol) & allowed] : ".";
  });
}

/**
 * @param {string} layer
 * @param {number} cols
 */
export function rowsOf(layer, cols) {
  return Array.from({ length: layer.length / cols }, (_, row) => layer.slice(row * cols, (row + 1) * cols));
}

/**
 * @param {string} layer
 * @param {number} cell
 * @param {string} symbol
 */
export function withCell(layer, cell, symbol) {
  return layer.slice(0, cell) + symbol + layer.slice(cell + 1);
}

/**
 * The tiles or the marbles in a layer, each with its column and row.
 * @param {string} layer
 * @param {number} cols
 */
export function piecesIn(layer, cols) {
  const found = layer.matchAll(/[^#.]/g);
  return Array.from(found, ({ 0: symbol, index }) => ({ symbol, x: index % cols, y: Math.floor(index / cols) }));
}
