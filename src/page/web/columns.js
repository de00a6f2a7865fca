// The columns of the table of boards: their cells, their meanings and their order.
import { drawGrid } from "./board.js";
import { page } from "./data.js";
import { grouped, make } from "./dom.js";
import { tierBadge, titleOf } from "./facts.js";
import { layersOf } from "./layers.js";
import { hasTarget } from "./tiles.js";

/**
 * @typedef {object} Column
 * @property {keyof Row} name as in boards.csv
 * @property {string} title
 * @property {(row: Row) => (Node | string)[]} [cell] by default, the value
 * @property {(row: Row) => string} [none] what a solvable board without a value shows
 */

/** @type {Column[]} */
export const COLUMNS = [
  { name: "board", title: "#" },
  { name: "name", title: "Board", cell: nameCell },
  {
    name: "difficulty",
    title: "Difficulty",
    cell: (row) => [tierBadge(row), " ", make("span", "score", row.difficulty?.toFixed(2) ?? "")],
  },
  { name: "moves", title: "Tilts" },
  { name: "moves_without_blue", title: "Without blue", none: (row) => (hasTarget(layersOf(row.grid).tiles) ? "has targets" : "none found") },
  { name: "stoppers", title: "Stoppers" },
  { name: "detours", title: "Detours" },
  { name: "search_states", title: "Search" },
  { name: "states", title: "States" },
  { name: "moves_to_strand", title: "Strands after", none: () => "never" },
];

const THUMBNAIL_PIXELS = 112;
const NATURAL = new Intl.Collator("en", { numeric: true });

/** @param {Level} level */
export function placeOf({ source, line }) {
  return `${source}:${line}`;
}

/** @param {Row} row */
function nameCell(row) {
  const words = make("span", "", titleOf(row), make("small", "note", placeOf(row)));
  if (row.group !== null) {
    const kinship = row.group === row.board ? "has duplicates" : `duplicate of #${grouped(row.group)}`;
    words.append(make("small", "note", kinship));
  }
  return [make("button", "open", make("span", "thumbnail", drawGrid(row.grid, THUMBNAIL_PIXELS)), words)];
}

/**
 * @param {Column} column
 * @param {Row} row
 */
function shownValue({ name }, row) {
  return name === "moves_to_strand" && row.moves === null ? null : row[name];
}

/**
 * @param {Column} column
 * @param {Row} row
 */
export function cellOf(column, row) {
  const value = shownValue(column, row);
  const blank = () => make("span", "note", (row.moves !== null && column.none?.(row)) || "–");
  const content = column.cell?.(row) ?? [value === null ? blank() : grouped(Number(value))];
  return make("td", `column-${column.name}`, ...content);
}

/** @param {Column} column */
export function meaningOf({ name }) {
  return page.columns.find((column) => column.name === name)?.meaning ?? "";
}

/**
 * Boards without a value go last, and equal ones by number.
 * @param {Row[]} rows by number
 * @param {Column} column
 * @param {boolean} isDescending
 */
export function sorted(rows, column, isDescending) {
  const sign = isDescending ? -1 : 1;
  if (column.name === "name") return rows.toSorted((one, other) => sign * NATURAL.compare(titleOf(one), titleOf(other)));
  return rows.toSorted((one, other) => {
    const [first, second] = [shownValue(column, one), shownValue(column, other)];
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    return sign * (Number(first) - Number(second));
  });
}
