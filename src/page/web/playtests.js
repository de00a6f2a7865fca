// What play-testers made of the levels, beside what the rating expected.
import { changeView, openBoard } from "./address.js";
import { fileOf, page } from "./data.js";
import { byId, counted, grouped, make, tableOf } from "./dom.js";
import { titleOf } from "./facts.js";
import { appendInParts, showNotes } from "./lists.js";
import { scatterOf } from "./scatter.js";

const FIRST_SURPRISES = 5;
const FIRST_ATTEMPTS = 8;

/** @param {number} seconds */
function timeOf(seconds) {
  return `${grouped(seconds < 100 ? Number(seconds.toFixed(1)) : Math.round(seconds))} s`;
}

/**
 * Its time with those who gave up counted.
 * @param {PlayedLevel} level
 */
function typicalTime({ seconds, isEstimate }) {
  return seconds === null ? "–" : `${isEstimate ? "estimated " : ""}${timeOf(seconds)}`;
}

/** @param {PlayedLevel} level */
function factsOf(level) {
  const { difficulty, players, solvers } = level;
  const rating = difficulty === null ? "unsolvable" : `difficulty ${difficulty.toFixed(2)}`;
  return `${rating} · ${typicalTime(level)} · solved by ${grouped(solvers)} of ${grouped(players)}`;
}

/**
 * @param {PlayedLevel} level
 * @param {...Node} more
 */
function openerOf(level, ...more) {
  const button = make("button", "twin", `#${grouped(level.board)} ${level.name ?? ""}`, ...more);
  button.onclick = () => openBoard(level.board);
  return button;
}

/** @param {Attempt} attempt */
function attemptOf({ player, solved, seconds, tilts, resets }) {
  const effort = [tilts === null ? "" : counted(tilts, "tilt"), resets ? counted(resets, "reset") : ""];
  const outcome = solved ? "solved" : "gave up";
  const time = seconds === null ? "" : ` ${solved ? "in" : "after"} ${timeOf(seconds)}`;
  const details = make("small", "note", effort.filter(Boolean).join(", "));
  return make("li", solved ? "" : "gave-up", make("b", "", player), ` ${outcome}${time} `, details);
}

/** @param {PlayedLevel} level */
function rowOf(level) {
  const attempts = make("ul", "attempts");
  appendInParts(attempts, level.attempts, FIRST_ATTEMPTS, attemptOf);
  const unlisted = level.players - level.attempts.length;
  if (unlisted > 0) attempts.append(make("li", "note", `This page leaves out ${counted(unlisted, "player")}.`));
  return [
    openerOf(level),
    `${grouped(level.solvers)} of ${grouped(level.players)}`,
    make("span", "", typicalTime(level), level.surprise ? make("small", "note", `far ${level.surprise}`) : ""),
    level.medianSeconds === null ? "–" : timeOf(level.medianSeconds),
    level.difficulty?.toFixed(2) ?? "unsolvable",
    attempts,
  ];
}

/**
 * @param {Playtests} playtests
 * @param {PlayedLevel[]} levels those that are chosen
 * @param {string} collection theirs, or "" for all
 */
function showChart({ players, correlation }, levels, collection) {
  const charted = /** @type {import("./scatter.js").Charted[]} */ (
    levels.filter(({ difficulty, seconds }) => difficulty !== null && seconds !== null)
  );
  const basis = `${counted(players, "player")}${collection && " in all collections"}`;
  const caption =
    correlation === null
      ? `No rank correlation from ${basis}: the levels are too few, or too alike.`
      : `Rank correlation ${correlation.toFixed(2)}, from ${basis}.`;
  byId("correlation").textContent = caption;
  /** @param {PlayedLevel} level */
  const describe = (level) => `${level.name === null ? "" : `#${level.board} `}${titleOf(level)} · ${factsOf(level)}`;
  const title = collection ? `Difficulty against time played: ${collection}` : undefined;
  const nothing = make("p", "note empty", "No solvable level has a time.");
  byId("times-chart").replaceChildren(charted.length > 0 ? scatterOf(charted, { title, caption }, describe) : nothing);
}

/** @param {PlayedLevel[]} levels */
function showSurprises(levels) {
  for (const surprise of ["harder", "easier"]) {
    const [list, surprising] = [byId(`far-${surprise}`), levels.filter((level) => level.surprise === surprise)];
    /** @param {PlayedLevel} level */
    const itemOf = (level) => make("li", "", openerOf(level, make("small", "note", factsOf(level))));
    list.replaceChildren(...(surprising.length === 0 ? [make("li", "note", "None.")] : []));
    appendInParts(list, surprising, FIRST_SURPRISES, itemOf);
  }
}

/** Each level is judged against all, and those of the chosen collection are shown. */
export class PlaytestCard {
  #playtests;
  #choice = /** @type {HTMLSelectElement} */ (byId("played-collection"));
  /** @type {string | null} */
  #shown = null;

  /** @param {Playtests} playtests */
  constructor(playtests) {
    const { players, levelCount, levels, notes, rejections } = playtests;
    this.#playtests = playtests;
    byId("playtests").hidden = false;
    byId("playtests-note").append(
      `${counted(players, "player")} and ${counted(levelCount, "level")}.`,
      levels.length < levelCount ? ` The first ${grouped(levels.length)} are shown, and ${fileOf("playtests")} has all.` : "",
    );
    const unread = `${grouped(rejections.count)} of the rows and files of results could not be read: see “Rejected” below.`;
    if (rejections.count > 0) byId("playtests-notes").append(make("li", "", unread));
    showNotes(byId("playtests-notes"), notes);
    const collections = page.overview?.collections ?? [];
    this.#choice.append(new Option("Any collection", ""), ...collections.map(({ name }) => new Option(name, name)));
    this.#choice.hidden = collections.length < 2;
    this.#choice.oninput = () => this.#choose();
  }

  /** The table above may change its height, and the list must stay under the hand. */
  #choose() {
    const { top } = this.#choice.getBoundingClientRect();
    changeView({ collection: this.#choice.value, page: "1" });
    scrollBy(0, this.#choice.getBoundingClientRect().top - top);
  }

  /** @param {string} wanted a collection; any other text means all */
  show(wanted) {
    const collection = [...this.#choice.options].some(({ value }) => value === wanted) ? wanted : "";
    if (collection === this.#shown) return;
    this.#shown = collection;
    this.#choice.value = collection;
    const levels = this.#playtests.levels.filter((level) => collection === "" || level.collection === collection);
    showChart(this.#playtests, levels, collection);
    showSurprises(levels);
    byId("played-table").replaceChildren(tableOf(["Level", "Solved", "Median time", "Solvers' median", "Difficulty", "Players"], levels.map(rowOf)));
  }
}
