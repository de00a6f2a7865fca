// A grid's two layers, out of the one string that the library writes and back into it.
//
//   "R.O/..#"            has the cells "R....#" and the tiles "..O..."
//   "R../..#/+/S../.r#"  has the cells "R....#" and the tiles "S...r."

const LAYER_MARK = "/+/";

/**
 * Each string has a symbol for every cell, row by row. A hole is among the tiles wherever it is written.
 * @typedef {object} Layers
 * @property {number} cols
 * @property {string} cells walls, floor and marbles
 * @property {string} tiles with "." for none
 */

/** @param {string} grid */
export function sizeOf(grid) {
  const rows = grid.split(LAYER_MARK)[0].split("/");
  return { rows: rows.length, cols: rows[0].length };
}

/**
 * Whether it has any tile but a lone hole.
 * @param {string} grid
 */
export function hasSecondLayer(grid) {
  return grid.includes(LAYER_MARK);
}

/**
 * @param {string} grid
 * @returns {Layers}
 */
export function layersOf(grid) {
  const [first, second] = grid.split(LAYER_MARK).map((layer) => layer.replaceAll("/", ""));
  let tiles = second?.replaceAll("#", ".") ?? ".".repeat(first.length);
  for (const { index } of first.matchAll(/O/g)) tiles = withCell(tiles, index, "O");
  return { cols: sizeOf(grid).cols, cells: first.replaceAll("O", "."), tiles };
}

/**
 * A lone hole goes into the first layer. The second repeats the walls, and is left out if it has nothing else.
 * @param {Layers} layers
 */
export function gridOf({ cols, cells, tiles }) {
  const hole = tiles.indexOf("O");
  const isLone = hole >= 0 && hole === tiles.lastIndexOf("O") && cells[hole] === ".";
  const [first, rest] = isLone ? [withCell(cells, hole, "O"), withCell(tiles, hole, ".")] : [cells, tiles];
  const written = [first];
  if (/[^.]/.test(rest)) written.push(rest.replace(/\./g, (none, cell) => (cells[cell] === "#" ? "#" : none)));
  return written.map((layer) => rowsOf(layer, cols).join("/")).join(LAYER_MARK);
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
