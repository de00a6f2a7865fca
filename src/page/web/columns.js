// The columns of the table of boards: their cells, their meanings and their order.
import { drawGrid } from "./board.js";
import { applies, page } from "./data.js";
import { grouped, make } from "./dom.js";
import { tierBadge, titleOf } from "./facts.js";
import { layersOf } from "./layers.js";
import { obstacleOf } from "./obstacles.js";
import { hasTarget } from "./tiles.js";

/**
 * @typedef {object} Column
 * @property {string} name as in boards.csv, or "own:" and the name of one of the user's own
 * @property {number} [own] its place in a row's own cells
 * @property {string} title
 * @property {(row: Row) => (Node | string)[]} [cell] by default, the value
 * @property {(row: Row) => string} [none] what a solvable board without a value shows
 */

/** @type {Column[]} */
const OWN_COLUMNS = (page.overview?.own.names ?? []).map((name, own) => ({
  name: `own:${name}`,
  title: name || "(no name)",
  own,
  cell: (row) => [make("span", "", row.own[own]?.text ?? "")],
}));

/** @type {Column[]} */
const ALL_COLUMNS = [
  { name: "board", title: "#" },
  { name: "name", title: "Board", cell: nameCell },
  { name: "difficulty", title: "Difficulty", cell: difficultyCell },
  ...OWN_COLUMNS,
  { name: "moves", title: "Tilts" },
  { name: "moves_without_blue", title: "Without blue", none: (row) => (hasTarget(layersOf(row.grid).tiles) ? "has targets" : "none found") },
  { name: "stoppers", title: "Stoppers" },
  { name: "detours", title: "Detours" },
  { name: "search_states", title: "Search" },
  { name: "states", title: "States" },
  { name: "moves_to_strand", title: "Strands after", none: () => "never" },
];

export const COLUMNS = ALL_COLUMNS.filter(({ name }) => applies(name));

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

/** @param {Row} row */
function difficultyCell(row) {
  const obstacle = obstacleOf(row);
  if (obstacle?.name) return [tierBadge(row), make("small", "note obstacle", obstacle.title)];
  return [tierBadge(row), " ", make("span", "score", row.difficulty?.toFixed(2) ?? "")];
}

/**
 * @param {Column} column
 * @param {Row} row
 */
function shownValue({ name }, row) {
  return name === "moves_to_strand" && row.moves === null ? null : row[/** @type {keyof Measures} */ (name)];
}

/**
 * @param {Column} column
 * @param {Row} row
 */
export function cellOf(column, row) {
  const value = shownValue(column, row);
  const blank = () => make("span", "note", (row.moves !== null && column.none?.(row)) || "–");
  const content = column.cell?.(row) ?? [value === null ? blank() : grouped(Number(value))];
  return make("td", classOf(column), ...content);
}

/** @param {Column} column */
export function classOf({ name, own }) {
  return `column-${own === undefined ? name : "own"}`;
}

/** @param {Column} column */
export function meaningOf({ name }) {
  return page.columns.find((column) => column.name === name)?.meaning ?? "";
}

/**
 * As `select --sort` has them: numbers by size, and then text in natural order.
 * @param {OwnCell} one
 * @param {OwnCell} other
 */
function compareOwn(one, other) {
  if (one.number !== null && other.number !== null) return one.number - other.number;
  return Number(one.number === null) - Number(other.number === null) || NATURAL.compare(one.text, other.text);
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
  const { own } = column;
  if (own !== undefined) {
    return rows.toSorted((one, other) => {
      const [first, second] = [one.own[own], other.own[own]];
      return first && second ? sign * compareOwn(first, second) : Number(!first) - Number(!second);
    });
  }
  return rows.toSorted((one, other) => {
    const [first, second] = [shownValue(column, one), shownValue(column, other)];
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    return sign * (Number(first) - Number(second));
  });
}
