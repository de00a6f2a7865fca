// What play-testers made of the levels, beside what the rating expected.
import { openBoard } from "./address.js";
import { fileOf } from "./data.js";
import { byId, counted, grouped, make, tableOf } from "./dom.js";
import { titleOf } from "./facts.js";
import { appendInParts } from "./lists.js";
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

/** @param {Playtests} playtests */
function showChart({ levels, players, correlation }) {
  const charted = /** @type {import("./scatter.js").Charted[]} */ (
    levels.filter(({ difficulty, seconds }) => difficulty !== null && seconds !== null)
  );
  const basis = counted(players, "player");
  const caption =
    correlation === null
      ? `No rank correlation from ${basis}: the levels are too few, or too alike.`
      : `Rank correlation ${correlation.toFixed(2)}, from ${basis}.`;
  byId("correlation").textContent = caption;
  /** @param {PlayedLevel} level */
  const describe = (level) => `${level.name === null ? "" : `#${level.board} `}${titleOf(level)} · ${factsOf(level)}`;
  const nothing = make("p", "note empty", "No solvable level has a time.");
  byId("times").append(charted.length > 0 ? scatterOf(charted, caption, describe) : nothing);
}

/** @param {Playtests} playtests */
export function showPlaytests(playtests) {
  const { players, unmatchedRows, levelCount, levels } = playtests;
  byId("playtests").hidden = false;
  byId("playtests-note").append(
    `${counted(players, "player")} and ${counted(levelCount, "level")}.`,
    levels.length < levelCount ? ` The first ${grouped(levels.length)} are shown, and ${fileOf("playtests")} has all.` : "",
    unmatchedRows > 0 ? ` ${counted(unmatchedRows, "row")} of their results found no board, as after an edit.` : "",
  );
  showChart(playtests);
  for (const surprise of ["harder", "easier"]) {
    const surprising = levels.filter((level) => level.surprise === surprise);
    /** @param {PlayedLevel} level */
    const itemOf = (level) => make("li", "", openerOf(level, make("small", "note", factsOf(level))));
    appendInParts(byId(`far-${surprise}`), surprising, FIRST_SURPRISES, itemOf);
    if (surprising.length === 0) byId(`far-${surprise}`).append(make("li", "note", "None."));
  }
  byId("played-levels").append(tableOf(["Level", "Solved", "Median time", "Solvers' median", "Difficulty", "Players"], levels.map(rowOf)));
}
