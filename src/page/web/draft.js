// Changes to a draft's grid, and their history. They know no rule, since a draft need not be a legal board.

export const MAX_SIDE = 256;

/** @param {string} grid */
export function sizeOf(grid) {
  const rows = grid.split("/");
  return { rows: rows.length, cols: rows[0].length };
}

/**
 * A cell's place in the text of its grid.
 * @param {string} grid
 * @param {number} cell
 */
function placeOf(grid, cell) {
  const cols = `${grid}/`.indexOf("/");
  return cell + Math.floor(cell / cols);
}

/**
 * @param {string} grid
 * @param {number} cell
 */
export function symbolAt(grid, cell) {
  return grid[placeOf(grid, cell)];
}

/**
 * A new hole takes the place of the old one.
 * @param {string} grid
 * @param {number} cell
 * @param {string} symbol
 */
export function withSymbol(grid, cell, symbol) {
  const [place, rest] = [placeOf(grid, cell), symbol === "O" ? grid.replaceAll("O", ".") : grid];
  return rest.slice(0, place) + symbol + rest.slice(place + 1);
}

/** @param {string} grid */
function transposed(grid) {
  const rows = grid.split("/");
  return Array.from(rows[0], (_, col) => rows.map((row) => row[col]).join("")).join("/");
}

/** @param {string} grid */
export function mirrored(grid) {
  const rows = grid.split("/");
  return rows.map((row) => [...row].reverse().join("")).join("/");
}

/** @param {string} grid */
export function turnedClockwise(grid) {
  return mirrored(transposed(grid));
}

/**
 * Adds or cuts rows at the bottom, inside the border if there is one. A piece that is cut off moves up.
 * @param {string} grid
 * @param {number} count
 */
export function withRows(grid, count) {
  const rows = grid.split("/");
  const keepsBorder = count > 2 && /^#{3,}(\/#[^/]+#)+\/#+$/.test(grid);
  const bottom = keepsBorder ? rows.splice(-1) : [];
  const fresh = keepsBorder ? `#${".".repeat(rows[0].length - 2)}#` : ".".repeat(rows[0].length);
  const kept = Array.from({ length: count - bottom.length }, (_, row) => [...(rows[row] ?? fresh)]);
  for (const { 0: piece, index: col } of rows.slice(kept.length).flatMap((row) => [...row.matchAll(/[ORB]/g)])) {
    const row = kept.findLast((cells) => cells[col] === ".") ?? kept.findLast((cells) => cells.includes("."));
    if (row) row[row[col] === "." ? col : row.lastIndexOf(".")] = piece;
  }
  return [...kept.map((cells) => cells.join("")), ...bottom].join("/");
}

/**
 * @param {string} grid
 * @param {number} count
 */
export function withCols(grid, count) {
  return transposed(withRows(transposed(grid), count));
}

/**
 * The grid in characters that an address need not escape, and that a chat program leaves in a link.
 * @param {string} grid
 */
export function linkedForm(grid) {
  return grid.replaceAll("#", "X").replaceAll(".", "e").replaceAll("/", "-");
}

/**
 * Undoes `linkedForm`, or returns null for a damaged link.
 * @param {string} linked
 */
export function gridOfLink(linked) {
  const rows = linked.split("-");
  const isRow = (/** @type {string} */ row) => /^[XeORB]+$/.test(row) && row.length === rows[0].length;
  if (!rows.every(isRow) || Math.max(rows.length, rows[0].length) > MAX_SIDE) return null;
  return rows.join("/").replaceAll("X", "#").replaceAll("e", ".");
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
