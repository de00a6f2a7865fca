// The most useful edits of a board, each a button that makes it.
import { byId, counted, grouped, make, tableOf } from "./dom.js";
import { findAdvice } from "./engine.js";
import { layersOf } from "./layers.js";

/** @type {[keyof Measures, string][]} */
const MEASURES = [
  ["moves", "Tilts"],
  ["optimal_solutions", "Solutions"],
  ["unsolvable_states", "Unsolvable"],
  ["moves_without_blue", "Without blue"],
  ["difficulty", "Difficulty"],
];
/** A hand that is still painting needs no advice yet. */
const PAUSE_MS = 150;
/** Cells times states, for a board with a few tiles. Past it, the search takes more than a few seconds, and waits to be asked for. */
const MAX_WORK_UNASKED = 5_000_000;
const FEW_TILES = 4;

let finding = new AbortController();

/**
 * @param {{ grid: string, graph: Graph, onPick: (grid: string) => void } | null} subject null to hide the advice
 */
export function showAdvice(subject) {
  finding.abort();
  finding = new AbortController();
  const [{ signal }, list] = [finding, byId("advice-list")];
  byId("advice").hidden = !subject;
  if (!subject) {
    list.replaceChildren();
    return;
  }
  const { grid, graph, onPick } = subject;
  const repairs = graph.obstacle ? `Repairs: ${graph.obstacle}` : "Repairs";
  byId("advice-title").textContent = graph.measures.moves === null ? repairs : "Edits worth a try";
  // Each tile can move to every cell, so that many tiles make many times the edits.
  const crowding = Math.max(1, layersOf(grid).tiles.replaceAll(".", "").length / FEW_TILES);
  const find = async () => {
    if (signal.aborted) return;
    list.replaceChildren(...(await findAdvice(grid, signal).then((advice) => listOf(advice, graph.measures.blues > 0, onPick), excuseOf)));
    list.inert = false;
  };
  const busy = make("p", "note", "Trying every edit…");
  // The old list keeps its room meanwhile, so that the page does not jump.
  list.inert = crowding * grid.length * (grid.length + graph.measures.states) <= MAX_WORK_UNASKED;
  if (list.inert) {
    if (!list.hasChildNodes()) list.append(busy);
    setTimeout(find, PAUSE_MS);
    return;
  }
  const button = make("button", "", "Try every edit, which takes a while");
  button.addEventListener("click", () => {
    list.replaceChildren(busy);
    find();
  });
  list.replaceChildren(button);
}

/** @param {Error} error */
function excuseOf({ message }) {
  return [make("p", "note", `There is no advice: ${message}.`)];
}

/**
 * @param {Advice} advice
 * @param {boolean} hasBlue
 * @param {(grid: string) => void} onPick
 */
function listOf({ before, goals, tooLarge }, hasBlue, onPick) {
  const measures = MEASURES.filter(([name]) => hasBlue || name !== "moves_without_blue");
  const rows = goals.flatMap(({ title, count, best }) => [
    [`${title}: ${count ? counted(count, "edit") : "no edit"}`, ...measures.map(() => "")],
    ...best.map(({ words, grid, after }) => {
      const button = make("button", "", words);
      button.addEventListener("click", () => onPick(grid));
      return [button, ...measures.map(([name, heading]) => changeOf(heading, shown(before, name), shown(after, name)))];
    }),
  ]);
  const table = tableOf(["", ...measures.map(([, heading]) => heading)], rows);
  return tooLarge ? [table, make("p", "note", `Left out for too many states: ${counted(tooLarge, "edit")}.`)] : [table];
}

/**
 * @param {Measures & { gave_up_without_blue?: boolean }} measures
 * @param {keyof Measures} name
 */
function shown(measures, name) {
  if (name === "moves_without_blue" && measures.gave_up_without_blue) return "?";
  const value = measures[name];
  if (typeof value !== "number") return "–";
  return name === "difficulty" ? value.toFixed(2) : grouped(value);
}

/**
 * @param {string} heading it stands before the change where there is no room for columns
 * @param {string} before
 * @param {string} after
 */
function changeOf(heading, before, after) {
  if (before === after) return make("span", "note", before);
  const change = make("span", "change", `${before} → ${after}`);
  change.dataset.heading = heading;
  return change;
}
