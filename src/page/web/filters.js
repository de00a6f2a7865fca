// Which rows a view asks for.
import { placeOf } from "./columns.js";
import { applies } from "./data.js";
import { tierOf } from "./facts.js";
import { OBSTACLES, obstacleOf, traitOf } from "./obstacles.js";

/** @type {{ name: string, title: string, test: (row: Row) => boolean }[]} */
export const TRAITS = [
  { name: "strands", title: "Can strand", test: (row) => Boolean(row.moves_to_strand) },
  { name: "safe", title: "Never strands", test: (row) => row.moves_to_strand === null },
  { name: "unique", title: "One solution", test: (row) => row.optimal_solutions === 1 },
  ...(applies("stoppers") ? [{ name: "stopper", title: "One marble must stop another", test: (/** @type {Row} */ row) => Boolean(row.stoppers) }] : []),
  { name: "duplicate", title: "Duplicates", test: (row) => row.group !== null },
  ...OBSTACLES.map((obstacle) => ({
    name: traitOf(obstacle),
    title: `Unsolvable: ${obstacle.title}`,
    test: (/** @type {Row} */ row) => obstacleOf(row) === obstacle,
  })),
];

/** @typedef {Pick<import("./address.js").View, "search" | "collection" | "tier" | "trait">} Filters */

/**
 * Reads "5,544", "#12" and "Board 99".
 * @param {string} text
 */
export function boardNumberIn(text) {
  const digits = /^(?:board)?\s*#?\s*(\d{1,15}|\d{1,3}(?:[, ]\d{3}){1,4})$/i.exec(text.trim())?.[1];
  return digits ? Number(digits.replace(/\D/g, "")) : null;
}

/**
 * As `boardNumberIn`, but "007" is someone's id and not board 7.
 * @param {string} search
 */
export function boardSoughtBy(search) {
  return /^0\d/.test(search.trim()) ? null : boardNumberIn(search);
}

/** @param {string} text */
function folded(text) {
  return text.normalize().toLowerCase();
}

/**
 * @param {string | null} text
 * @param {string} search
 */
export function holds(text, search) {
  return text !== null && folded(text).includes(folded(search.trim()));
}

/**
 * Whether a search is for that `file:line`. A line must be given whole, and the file may have its folders before it,
 * as the terminal shows them.
 * @param {string} place
 * @param {string} search
 */
export function isAt(place, search) {
  const [own, sought] = [place, search.trim()].map((text) => folded(text).replaceAll("\\", "/"));
  if (`/${sought}`.endsWith(`/${own}`)) return true;
  const file = own.replace(/:\d+$/, "");
  return /:\d+$/.test(sought) ? own.endsWith(sought) : `${file}:`.includes(sought) || sought.endsWith(`/${file}`);
}

/**
 * Whether a number stands whole in a file's name: 12 does in "levels/12.txt", but not in "12/a.txt" or "120.txt".
 * @param {string} path
 * @param {number} number
 */
function isFileNumber(path, number) {
  return (path.split(/[/\\]/).at(-1)?.match(/\d+/g) ?? []).some((digits) => Number(digits) === number);
}

/**
 * Keeps their order, except that a board sought by its number comes first.
 * @param {Row[]} rows
 * @param {Filters} filters
 */
export function filtered(rows, { search, collection, tier, trait }) {
  const hasTrait = TRAITS.find(({ name }) => name === trait)?.test ?? (() => true);
  const kept = rows.filter(
    (row) => (!collection || row.collection === collection) && (!tier || tier === tierOf(row)) && hasTrait(row),
  );
  if (search.trim() === "") return kept;
  /** @param {string | null} text */
  const matches = (text) => holds(text, search);
  /** @param {Row} row */
  const isNamed = (row) => matches(row.name) || row.own.some((cell) => cell && matches(cell.text));
  const board = boardSoughtBy(search);
  if (board === null) return kept.filter((row) => isNamed(row) || isAt(placeOf(row), search));
  const named = kept.filter((row) => row.board !== board && (isNamed(row) || isFileNumber(row.source, board)));
  return [...kept.filter((row) => row.board === board), ...named];
}
