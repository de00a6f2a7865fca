// What the page leaves out, and the commands that show it.
import { counted, grouped, make } from "./dom.js";
import { boardSoughtBy, TRAITS } from "./filters.js";

/** @typedef {(Node | string)[]} Words */

/** A report of this many boards lists them all. */
const WHOLE_REPORT = 20_000;

/** @param {Overview} overview */
export function isSample({ rows, total }) {
  return rows.length < total.metrics.boards;
}

/**
 * @param {Overview} overview
 * @param {string} purpose
 * @param {(input: string) => string} commandFor
 * @returns {Words}
 */
function advice({ input }, purpose, commandFor) {
  const { words, folder } = input ?? { words: "boards.csv", folder: "the new report's folder" };
  const first = input ? "" : "analyze again with --only boards,html and ";
  return [` ${purpose}, ${first}run this in ${folder}:`, make("code", "command", commandFor(words))];
}

/**
 * @param {Overview} overview
 * @param {number} board one that the page does not hold
 * @returns {Words}
 */
export function whyMissing(overview, board) {
  const { rejections, total } = overview;
  const title = `Board ${grouped(board)}`;
  const rejection = rejections.find(({ number }) => number === board);
  if (rejection) return [`${title} was rejected. ${rejection.place}: ${rejection.cause}`];
  const last = total.metrics.boards + total.metrics.rejected - rejections.filter(({ number }) => number === null).length;
  if (board < 1 || board > last) {
    return [`There is no board ${grouped(board)}.${last > 0 ? ` The numbers go from 1 to ${grouped(last)}.` : ""}`];
  }
  if (!isSample(overview)) return [`${title} is not among those analyzed. errors.csv lists the rejected ones.`];
  return [
    `${title} was left out of this page, which holds a sample.`,
    ...advice(overview, "To play it", (input) => `tiltgraph graph ${input} --board ${board} -o board.html`),
  ];
}

/**
 * Numbers that take in a whole collection: those between the sampled rows on either side of it.
 * @param {Overview} overview
 * @param {string} collection
 */
function numbersAround({ rows, collections }, collection) {
  const names = collections.map(({ name }) => name);
  const earlier = new Set(names.slice(0, names.indexOf(collection)));
  const before = rows.findLast((row) => earlier.has(row.collection));
  const after = rows.find((row) => row.collection !== collection && !earlier.has(row.collection));
  return `${(before?.board ?? 0) + 1}..${after ? after.board - 1 : ""}`;
}

/**
 * What the filters could not look at, for a table that is a sample.
 * @param {Overview} overview
 * @param {import("./filters.js").Filters} filters
 * @returns {Words}
 */
export function whatIsLeftOut(overview, { search, collection, tier, trait }) {
  const leftOut = `This page leaves out ${counted(overview.total.metrics.boards - overview.rows.length, "board")}.`;
  if (search.trim() !== "") {
    if (boardSoughtBy(search) !== null) return [leftOut];
    const quoted = `'${search.trim().replaceAll("'", "'\\''")}'`;
    const purpose = "boards.csv has every name. To play a board with exactly this one";
    return [leftOut, ...advice(overview, purpose, (input) => `tiltgraph graph ${input} --name=${quoted} -o board.html`)];
  }
  const { option: traitOption, isOfUnsolvable = false } = TRAITS.find(({ name }) => name === trait) ?? {};
  if (tier && traitOption && isOfUnsolvable !== (tier === "unsolvable")) {
    return [`${leftOut} None matches: the trait is of ${isOfUnsolvable ? "unsolvable" : "solvable"} boards.`];
  }
  if (collection && overview.groupColumn !== null) {
    // Such a collection is no range of numbers, and boards.csv need not have its column.
    return [`${leftOut} For a whole collection, select it from your own file by its ${overview.groupColumn}, with --where.`];
  }
  const options = [
    traitOption,
    tier && !isOfUnsolvable && (tier === "unsolvable" ? "--unsolvable" : `--tier ${tier}`),
    collection && `--where board=${numbersAround(overview, collection)}`,
  ].filter(Boolean);
  const choice = options.join(" ") || `--where board=1..${WHOLE_REPORT}`;
  const which = options.length > 0 ? "all such boards, numbered anew" : `the first ${grouped(WHOLE_REPORT)}`;
  /** @param {string} input */
  const command = (input) => `tiltgraph select ${input} ${choice} | tiltgraph analyze -o part`;
  return [leftOut, ...advice(overview, `For a report of ${which}`, command)];
}
