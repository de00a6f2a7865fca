// The tables that set the collections side by side: their figures, and their outliers.
import { openBoard } from "./address.js";
import { MOST_CHARTED } from "./charts.js";
import { fileOf, page } from "./data.js";
import { byId, counted, grouped, make, percent, tableOf } from "./dom.js";
import { sum } from "./plot.js";

/** @type {{ title: string, board: string, value: string, worded: (value: number) => string }[]} */
const OUTLIERS = [
  { title: "Longest", board: "longest_board", value: "max_moves", worded: (moves) => counted(moves, "tilt") },
  { title: "Hardest", board: "hardest_board", value: "max_difficulty", worded: (score) => `difficulty ${score.toFixed(2)}` },
  { title: "Largest graph", board: "largest_board", value: "max_states", worded: (states) => counted(states, "state") },
  { title: "Strands most", board: "most_stranding_board", value: "max_stranded_states", worded: (states) => counted(states, "stranded state") },
];

/**
 * The default is the judges' limit, which means nothing to a game without one red and one blue.
 * @param {Totals["metrics"]} metrics
 */
export function hasLimit({ other_marbles, boards, move_limit }) {
  const JUDGES_LIMIT = 10;
  return other_marbles < boards || move_limit !== JUDGES_LIMIT;
}

/** @param {Overview} overview */
export function showComparison({ collections, collectionCount, total }) {
  const shares = {
    Solvable: "solvable",
    ...(hasLimit(total.metrics) && { [`Within ${counted(total.metrics.move_limit, "tilt")}`]: "within_limit" }),
    "Can strand": "can_strand",
    ...Object.fromEntries(page.tiers.map(({ name }) => [name, name])),
  };
  /** @type {(heading: Node | string, totals: Totals) => (Node | string)[]} */
  const rowOf = (heading, { metrics, lengths, figures }) => [
    heading,
    grouped(metrics.boards),
    ...Object.values(shares).map((metric) => (metrics.boards > 0 ? percent(metrics[metric] / metrics.boards) : "")),
    grouped(metrics.rejected),
    metrics.solvable > 0 ? (sum(lengths.map(([moves, boards]) => moves * boards)) / metrics.solvable).toFixed(1) : "",
    figures.max_moves === null ? "" : grouped(figures.max_moves),
    figures.mean_states === null ? "" : grouped(Math.round(figures.mean_states)),
  ];
  const rows = collections.map((totals, place) => {
    const key = place < MOST_CHARTED ? make("span", `plot-key series-${place}`) : "";
    return rowOf(make("span", "", key, " ", totals.name), totals);
  });
  const headings = ["Collection", "Boards", ...Object.keys(shares), "Rejected", "Mean tilts", "Most tilts", "Mean states"];
  byId("comparison-note").append(
    collectionCount > rows.length ? ` The first ${grouped(rows.length)} are listed, and ${fileOf("collections")} has all.` : "",
  );
  byId("comparison-note").after(tableOf(headings, [...rows, rowOf(make("span", "", make("span", "plot-key series-total"), " All"), total)]));
  byId("outliers").append(tableOf(["Collection", ...OUTLIERS.map(({ title }) => title)], collections.map(outliersOf)));
  byId("comparison").hidden = false;
}

/** @param {Totals} totals */
function outliersOf({ name, figures }) {
  const cells = OUTLIERS.map(({ board, value, worded }) => {
    const number = figures[board];
    if (number === null) return "";
    const button = make("button", "twin", worded(figures[value] ?? 0), make("small", "note", `board ${grouped(number)}`));
    button.onclick = () => openBoard(number);
    return button;
  });
  return [make("span", "", name), ...cells];
}
