// A study: one figure of collections.csv against the last column of --group-by, where that holds numbers.
import { fileOf } from "./data.js";
import { byId, counted, grouped, make, tableOf } from "./dom.js";
import { lineChart, MOST_LINES } from "./line-chart.js";
import { capitalized } from "./wording.js";

/** A share has its interval in the columns that end in _low and _high. */
const MEASURES = [
  { column: "solvable_share", title: "share of boards that are solvable" },
  { column: "unsolvable_state_share", title: "share of states that are unsolvable" },
  { column: "median_moves", title: "median tilts of solvable boards" },
  { column: "mean_states", title: "mean states of a board" },
  { column: "mean_difficulty", title: "mean difficulty of solvable boards" },
];

/** @typedef {(typeof MEASURES)[number]} Measure */

const SHARE = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 2 });

/** @param {Totals} group */
function lastOf({ by }) {
  return by[by.length - 1];
}

/** @param {Overview} overview */
export function showStudy(overview) {
  if (overview.groupBy.length === 0) return;
  const groups = overview.collections.filter((group) => lastOf(group).text !== "" && group.metrics.boards > 0);
  const numbers = new Set(groups.map((group) => lastOf(group).number));
  if (numbers.size < 2 || numbers.has(null)) return;

  const lines = linesOf(groups, overview.groupBy);
  const drawn = new Map([...lines].slice(0, MOST_LINES));
  byId("study-note").textContent = whatIsLeftOut(overview, [...drawn.values()].flat());
  const choice = /** @type {HTMLSelectElement} */ (byId("measure"));
  choice.append(...MEASURES.map(({ column, title }) => new Option(capitalized(title), column)));
  const show = () => byId("study-chart").replaceChildren(...chartOf(MEASURES[choice.selectedIndex], drawn, overview.groupBy));
  choice.onchange = show;
  show();
  byId("study").hidden = false;
  byId("outliers").setAttribute("open", "");
}

/**
 * The groups of each line from left to right, by what they have in all columns but the last.
 * @param {Totals[]} groups
 * @param {string[]} groupBy
 */
function linesOf(groups, groupBy) {
  /** @type {Map<string, Totals[]>} */
  const lines = new Map();
  for (const group of groups) {
    const name = group.by.slice(0, -1).map(({ text }, place) => `${groupBy[place]}=${text}`).join(", ");
    lines.set(name, [...(lines.get(name) ?? []), group]);
  }
  for (const line of lines.values()) line.sort((one, other) => Number(lastOf(one).number) - Number(lastOf(other).number));
  return lines;
}

/**
 * @param {Overview} overview
 * @param {Totals[]} drawn
 */
function whatIsLeftOut({ groupBy, collections, collectionCount, total }, drawn) {
  const boards = drawn.reduce((rest, { metrics }) => rest - metrics.boards, total.metrics.boards);
  if (boards === 0) return "";
  const limits = `It draws up to ${MOST_LINES} lines, of those among the first ${counted(collections.length, "group")} that have a ${groupBy.at(-1)}.`;
  return `The chart leaves out ${counted(boards, "board")}. ${limits} ${fileOf("collections")} has all ${grouped(collectionCount)}.`;
}

/**
 * A group's value with its interval, or nothing if it has no value.
 * @param {Totals} group
 * @param {Measure} measure
 */
function pointsOf(group, { column }) {
  const y = group.figures[column];
  if (y === null) return [];
  const isShare = column.endsWith("_share");
  const [low, high] = ["_low", "_high"].map((end) => group.figures[column.replace("_share", end)] ?? y);
  const value = isShare ? `${SHARE.format(y)} (${SHARE.format(low)} to ${SHARE.format(high)})` : grouped(y);
  const words = `${group.name}: ${value}, from ${counted(group.metrics.boards, "board")}`;
  return [{ x: Number(lastOf(group).number), y, low, high, words, cells: [group.name, grouped(group.metrics.boards), value] }];
}

/**
 * @param {Measure} measure
 * @param {Map<string, Totals[]>} groupsByLine
 * @param {string[]} groupBy
 */
function chartOf(measure, groupsByLine, groupBy) {
  const lines = [...groupsByLine].map(([name, groups]) => ({ name, points: groups.flatMap((group) => pointsOf(group, measure)) }));
  const rows = lines.flatMap(({ points }) => points.map(({ cells }) => cells));
  if (rows.length === 0) return [make("p", "note empty", "No board is solvable.")];
  const isShares = measure.column.endsWith("_share");
  const sizes = [...groupsByLine.values()].flat().map(({ metrics }) => metrics.boards);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const size = `Each group has ${least < most ? `${grouped(least)} to ` : ""}${counted(most, "board")}.`;
  const chart = lineChart({
    title: capitalized(measure.title),
    across: groupBy[groupBy.length - 1],
    up: measure.title,
    isShares,
    lines,
    caption: isShares ? `${size} Bars are 95% confidence intervals, and may be smaller than a mark.` : size,
  });
  const values = tableOf(["Group", "Boards", capitalized(measure.title)], rows);
  return [chart, make("details", "plot-values", make("summary", "note", "Values as a table"), values)];
}
