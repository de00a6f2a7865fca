// The page's data, from the compact form that ../data.rs writes to the shapes in types.d.ts.
import { byId } from "./dom.js";

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * Undoes `pack` in ../level.rs.
 * @param {string} packed
 */
function unpack(packed) {
  const bytes = bytesOf(packed);
  const [rows, cols, reds, blues] = [bytes[0] + 1, bytes[1] + 1, bytes[2], bytes[3]];
  const pieces = `O${"R".repeat(reds)}${"B".repeat(blues)}`;
  const walls = bytes.subarray(4 + 2 * pieces.length);
  /** @type {(row: number, col: number) => string} */
  const terrain = (row, col) => ((walls[(row * cols + col) >> 3] >> ((row * cols + col) & 7)) & 1 ? "#" : ".");
  const cells = Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => terrain(row, col)));
  for (let piece = 0; piece < pieces.length; piece++) cells[bytes[4 + 2 * piece]][bytes[5 + 2 * piece]] = pieces[piece];
  return cells.map((row) => row.join("")).join("/");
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
 * @param {[ConstructorParameters<typeof StoredLevel>[0], number, string | null, number | null, (number | null)[]]} fields
 * @returns {Row}
 */
function rowOf([level, collection, tier, group, numbers]) {
  const row = /** @type {any} */ (Object.assign(new StoredLevel(level), { collection: stored.texts[collection], tier, group }));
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
  return { ...overview, rows, duplicates: { ...overview.duplicates, groups } };
}

/** @param {ConstructorParameters<typeof StoredLevel>[0]} fields */
function levelOf(fields) {
  return new StoredLevel(fields);
}

/** @type {Page} */
export const page = {
  columns: stored.columns,
  tiers: stored.tiers,
  overview: stored.overview && overviewOf(stored.overview),
  levels: stored.levels.map(levelOf),
  pack: stored.pack,
  hidesSpoilers: stored.hidesSpoilers,
  isEditor: stored.isEditor,
};
