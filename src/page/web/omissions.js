// What the page leaves out, and the command that shows it.
import { openBoard } from "./address.js";
import { placeOf } from "./columns.js";
import { fileOf } from "./data.js";
import { counted, grouped, make } from "./dom.js";
import { boardSoughtBy, holds, isAt } from "./filters.js";
import { whereIs } from "./lists.js";

/** @typedef {(Node | string)[]} Words */

const MOST_MENTIONED = 5;

/**
 * The boards that the page holds only in its list of duplicates.
 * @param {Overview} overview
 */
function onlyAmongDuplicates({ rows, duplicates }) {
  const inTable = new Set(rows.map(({ board }) => board));
  return duplicates.groups.flatMap(({ members }) => members).filter(({ board }) => !inTable.has(board));
}

/** @param {Level} level */
function opener({ board }) {
  const button = make("button", "twin", `Play board ${grouped(board)}`);
  button.onclick = () => openBoard(board);
  return button;
}

/** @param {Overview} overview */
export function isSample({ rows, total }) {
  return rows.length < total.metrics.boards;
}

/**
 * boards.csv has every board in our symbols under its number, whatever the run read.
 * @param {Overview} overview
 * @param {number | string} board
 * @returns {Words}
 */
function howToPlay({ hasTable, extension, maxStates }, board) {
  const again = extension === "csv" ? "--only boards,html" : "--format csv";
  const first = hasTable && extension === "csv" ? "" : `analyze again with ${again} and `;
  const command = `tiltgraph graph boards.csv --board ${board}${maxStates ? ` --max-states ${maxStates}` : ""} -o board.html`;
  return [`${first}run this in the report's folder:`, make("code", "command", command)];
}

/**
 * @param {Overview} overview
 * @param {number} board one that the table does not hold
 * @returns {Words}
 */
export function whyMissing(overview, board) {
  const { rejections, lastBoard: last } = overview;
  const title = `Board ${grouped(board)}`;
  const rejection = rejections.first.find(({ number }) => number === board);
  if (rejection) return [`${title} was rejected. ${rejection.place}: ${rejection.cause}`];
  const twin = onlyAmongDuplicates(overview).find((level) => level.board === board);
  if (twin) return [`${title} is in this page under Duplicates, though not in the table. `, opener(twin)];
  if (board < 1 || board > last) {
    return [`There is no board ${grouped(board)}.${last > 0 ? ` The numbers go from 1 to ${grouped(last)}.` : ""}`];
  }
  // The table has every analyzed board whose number is a multiple of the stride.
  if (board % overview.stride === 0) return [`${title} was rejected. ${fileOf("errors")} has the cause.`];
  const mayBeRejected = rejections.first.length < rejections.count && rejections.first.every(({ number }) => (number ?? 0) < board);
  return [
    mayBeRejected
      ? `${title} is not in this page, which holds a sample and only the first rejected boards. If it was rejected, ${fileOf("errors")} says so.`
      : `${title} was left out of this page, which holds a sample.`,
    " To play it, ",
    ...howToPlay(overview, board),
  ];
}

/**
 * What a search for a text finds outside the table.
 * @param {Overview} overview
 * @param {string} search
 * @returns {Words}
 */
export function foundElsewhere(overview, search) {
  if (search.trim() === "") return [];
  const twins = onlyAmongDuplicates(overview).filter((level) => holds(level.name, search) || isAt(placeOf(level), search));
  const { first, count } = overview.rejections;
  const rejected = first.filter(({ name, place }) => holds(name, search) || isAt(place, search));
  const amongTwins = [`Under Duplicates, this page has ${counted(twins.length, "more matching board")}. `];
  const causes = rejected.slice(0, MOST_MENTIONED).map((rejection) => `${whereIs(rejection)}: ${rejection.cause}`);
  const unsearched = `Only the first ${first.length} of ${grouped(count)} rejections are searched, and ${fileOf("errors")} has all. `;
  return [
    ...(twins.length > 0 ? [...amongTwins, ...twins.slice(0, MOST_MENTIONED).map(opener), " "] : []),
    ...(first.length < count ? [unsearched] : []),
    ...(rejected.length > 0 ? [`Rejected (${first.length < count ? "at least " : ""}${grouped(rejected.length)}): ${causes.join("; ")}`] : []),
  ];
}

/**
 * What the filters could not look at, for a table that is a sample.
 * @param {Overview} overview
 * @param {string} search
 * @returns {Words}
 */
export function whatIsLeftOut(overview, search) {
  // The notice about the board itself says where it is, and this one would only cast doubt on that.
  if (boardSoughtBy(search) !== null) return [];
  const leftOut = counted(overview.total.metrics.boards - overview.rows.length, "board");
  return [`The table and its filters leave out ${leftOut}. ${fileOf("boards")} lists them all. To play one, `, ...howToPlay(overview, "NUMBER")];
}
