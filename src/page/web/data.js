// The page's data, from the compact form that ../data.rs writes to the shapes in types.d.ts.
import { byId } from "./dom.js";
import { gridOf, SIDES } from "./layers.js";

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * The parts that `pack` in ../level.rs writes. A marble is a row and a column, and a tile or a thin wall has its
 * symbol before those.
 * @param {string} packed
 */
function partsOf(packed) {
  const bytes = bytesOf(packed);
  const [rows, cols, reds, blues] = [bytes[0] + 1, bytes[1] + 1, bytes[2], bytes[3]];
  const wallsAt = 6 + 2 * (reds + blues);
  const tilesAt = wallsAt + Math.ceil((rows * cols) / 8);
  const tiles = tilesAt < bytes.length ? Array.from(bytes.subarray(tilesAt)) : ["O".charCodeAt(0), bytes[4], bytes[5]];
  return { rows, cols, reds, marbles: bytes.subarray(6, wallsAt), walls: bytes.subarray(wallsAt, tilesAt), tiles };
}

/** @param {string} packed */
function unpack(packed) {
  const { rows, cols, reds, marbles, walls, tiles } = partsOf(packed);
  /** @type {string[]} */
  const cells = Array.from({ length: rows * cols }, (_, cell) => ((walls[cell >> 3] >> (cell & 7)) & 1 ? "#" : "."));
  for (let at = 0; at < marbles.length; at += 2) cells[marbles[at] * cols + marbles[at + 1]] = at < 2 * reds ? "R" : "B";
  const laid = cells.map(() => ".");
  const sides = cells.map(() => ".");
  for (let at = 0; at < tiles.length; at += 3) {
    const symbol = String.fromCharCode(tiles[at]);
    const cell = tiles[at + 1] * cols + tiles[at + 2];
    if (SIDES.includes(symbol)) sides[cell] = sides[cell] === "." ? symbol : "J";
    else laid[cell] = symbol;
  }
  return gridOf({ cols, cells: cells.join(""), tiles: laid.join(""), sides: sides.join("") });
}

/**
 * The symbol of each kind of tile on some levels, and "|" for any thin wall, found without building their grids.
 * @param {ConstructorParameters<typeof StoredLevel>[0][]} levels
 */
function tilesOn(levels) {
  const codes = new Set();
  for (const [, , , , packed] of levels) {
    const { tiles } = partsOf(packed);
    for (let at = 0; at < tiles.length; at += 3) codes.add(tiles[at]);
  }
  return String.fromCharCode(...codes).replace("_", "|");
}

const stored = JSON.parse(byId("data").textContent ?? "");

/** Its grid is unpacked when it is asked for, since most never are. */
class StoredLevel {
  #packed;

  /** @param {[number, string | null, number, number, string]} fields */
  constructor([board, name, source, line, packed]) {
    this.board = board;
    this.name = name;
    /** @type {string} */
    this.source = stored.texts[source];
    this.line = line;
    this.#packed = packed;
  }

  get grid() {
    return unpack(this.#packed);
  }
}

/** @type {ColumnInfo[]} */
const numeric = stored.columns.filter((/** @type {ColumnInfo} */ column) => column.decimals !== null);

/**
 * Grouped by a column, the boards with nothing in it are a collection without a name.
 * @param {string} name
 */
function collectionName(name) {
  return name || "(none)";
}

/** @param {number} board */
function ownCellsOf(board) {
  /** @type {Row["own"]} */
  const cells = [];
  for (const [place, text, number] of stored.overview.own.cells[board] ?? []) cells[place] = { text, number };
  return cells;
}

/**
 * @param {[ConstructorParameters<typeof StoredLevel>[0], number, string | null, string | null, number | null, (number | null)[]]} fields
 * @returns {Row}
 */
function rowOf([level, collection, tier, obstacle, group, numbers]) {
  const more = { collection: collectionName(stored.texts[collection]), tier, obstacle, group, own: ownCellsOf(level[0]) };
  const row = /** @type {any} */ (Object.assign(new StoredLevel(level), more));
  numeric.forEach(({ name, decimals }, place) => {
    const scaled = numbers[place];
    row[name] = scaled === null ? null : scaled / 10 ** (decimals ?? 0);
  });
  return row;
}

/**
 * @param {any} overview
 * @returns {Overview}
 */
function overviewOf(overview) {
  /** @type {Row[]} */
  const rows = overview.rows.map(rowOf);
  /** @type {Map<number, Level[]>} */
  const twins = new Map();
  for (const row of rows) {
    if (row.group !== null) twins.set(row.group, twins.get(row.group) ?? []).get(row.group)?.push(row);
  }
  // Where the table has every board, the groups are not stored a second time.
  const groups =
    overview.duplicates.groups?.map((/** @type {any} */ { size, members }) => ({ size, members: members.map(levelOf) })) ??
    Array.from(twins.values(), (members) => ({ size: members.length, members }));
  const collections = overview.collections.map((/** @type {Totals} */ totals) => ({ ...totals, name: collectionName(totals.name) }));
  for (const level of overview.playtests?.levels ?? []) level.collection = collectionName(level.collection);
  return { ...overview, rows, collections, duplicates: { ...overview.duplicates, groups } };
}

/** @param {ConstructorParameters<typeof StoredLevel>[0]} fields */
function levelOf(fields) {
  return new StoredLevel(fields);
}

/** @type {Page} */
export const page = {
  columns: stored.columns,
  tiers: stored.tiers,
  tiles: stored.tiles,
  tilesInUse: tilesOn(stored.overview?.rows.map((/** @type {any[]} */ [level]) => level) ?? stored.levels),
  overview: stored.overview && overviewOf(stored.overview),
  levels: stored.levels.map(levelOf),
  pack: stored.pack,
  hidesSpoilers: stored.hidesSpoilers,
  file: stored.file,
};

/**
 * Whether a column says anything of the boards in the table. Some need a blue marble, or two marbles.
 * @param {string} column
 */
export function applies(column) {
  const rows = page.overview?.rows ?? [];
  if (column === "moves_without_blue") return rows.some(({ blues }) => blues > 0);
  return column !== "stoppers" || rows.some(({ reds, blues }) => reds + blues > 1);
}

/**
 * The file of a table that lies beside the report, such as "boards.csv".
 * @param {string} table
 */
export function fileOf(table) {
  return `${table}.${page.overview?.extension ?? "csv"}`;
}
