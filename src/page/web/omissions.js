// What the page leaves out, and the commands that show it.
import { openBoard } from "./address.js";
import { counted, grouped, make } from "./dom.js";
import { boardSoughtBy, holds, TRAITS } from "./filters.js";

/** @typedef {(Node | string)[]} Words */

/** A report of this many boards lists them all. */
const WHOLE_REPORT = 20_000;
const MOST_MENTIONED = 5;

/**
 * One word for a POSIX shell.
 * @param {string} text
 */
function quoted(text) {
  return /^[\w=.]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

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
 * @param {number} board one that the table does not hold
 * @returns {Words}
 */
export function whyMissing(overview, board) {
  const { rejections, total } = overview;
  const title = `Board ${grouped(board)}`;
  const rejection = rejections.find(({ number }) => number === board);
  if (rejection) return [`${title} was rejected. ${rejection.place}: ${rejection.cause}`];
  const twin = onlyAmongDuplicates(overview).find((level) => level.board === board);
  if (twin) return [`${title} is in this page under Duplicates, though not in the table. `, opener(twin)];
  const last = total.metrics.boards + total.metrics.rejected - rejections.filter(({ number }) => number === null).length;
  if (board < 1 || board > last) {
    return [`There is no board ${grouped(board)}.${last > 0 ? ` The numbers go from 1 to ${grouped(last)}.` : ""}`];
  }
  // The table has every analyzed board whose number is a multiple of the stride.
  if (board % overview.stride === 0) return [`${title} was rejected. errors.csv has the cause.`];
  const mayBeRejected = rejections.length < total.metrics.rejected && rejections.every(({ number }) => (number ?? 0) < board);
  return [
    mayBeRejected
      ? `${title} is not in this page, which holds a sample and only the first rejected boards. If it was rejected, errors.csv says so.`
      : `${title} was left out of this page, which holds a sample.`,
    ...advice(overview, "To play it", (input) => `tiltgraph graph ${input} --board ${board} -o board.html`),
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
  const twins = onlyAmongDuplicates(overview).filter(({ name, source }) => holds(name, search) || holds(source, search));
  const rejected = overview.rejections.filter(({ place }) => holds(place, search));
  const amongTwins = [`Under Duplicates, this page has ${counted(twins.length, "more matching board")}. `];
  const causes = rejected.slice(0, MOST_MENTIONED).map(({ place, cause }) => `${place}: ${cause}`);
  return [
    ...(twins.length > 0 ? [...amongTwins, ...twins.slice(0, MOST_MENTIONED).map(opener), " "] : []),
    ...(rejected.length > 0 ? [`Rejected (${grouped(rejected.length)}): ${causes.join("; ")}`] : []),
  ];
}

/**
 * What the filters could not look at, for a table that is a sample.
 * @param {Overview} overview
 * @param {import("./filters.js").Filters} filters
 * @returns {Words}
 */
export function whatIsLeftOut(overview, { search, collection, tier, trait }) {
  const leftOut = `The table leaves out ${counted(overview.total.metrics.boards - overview.rows.length, "board")}.`;
  if (search.trim() !== "") {
    const name = search.trim();
    /** @param {Level} level */
    const isNamedSo = (level) => level.name === name;
    // The notice about the board itself says where it is, and this one would only cast doubt on that.
    if (boardSoughtBy(search) !== null || overview.rows.some(isNamedSo) || onlyAmongDuplicates(overview).some(isNamedSo)) return [];
    const purpose = "boards.csv has every name and file. If a board there has exactly this name, then to play it";
    const command = (/** @type {string} */ input) => `tiltgraph graph ${input} --name=${quoted(name)} -o board.html`;
    return [`${leftOut} The search does not see those.`, ...advice(overview, purpose, command)];
  }
  const { option: traitOption, isOfUnsolvable = false } = TRAITS.find(({ name }) => name === trait) ?? {};
  if (tier && traitOption && isOfUnsolvable !== (tier === "unsolvable")) {
    return [`${leftOut} None matches: the trait is of ${isOfUnsolvable ? "unsolvable" : "solvable"} boards.`];
  }
  const own = overview.collections.find(({ name }) => name === collection)?.choice;
  if (collection && !own) {
    return [`${leftOut} No option of select takes just this collection: filter boards.csv by its column “collection”.`];
  }
  const options = [
    traitOption,
    tier && !isOfUnsolvable && (tier === "unsolvable" ? "--unsolvable" : `--tier ${tier}`),
    ...(own?.where ?? []).map((condition) => `--where=${quoted(condition)}`),
  ].filter(Boolean);
  const choice = options.join(" ") || `--where board=1..${WHOLE_REPORT}`;
  const which = options.length > 0 ? "all such boards, numbered anew" : `the first ${grouped(WHOLE_REPORT)}`;
  /** @param {string} input */
  const command = (input) => `tiltgraph select ${input} ${choice} | tiltgraph analyze -o part`;
  const first = own?.carry ? `, add --carry=${quoted(own.carry)} to analyze and run it again. Then` : "";
  return [leftOut, ...advice(overview, `For a report of ${which}${first}`, command)];
}
