// The heading, totals and charts, which cover every board.
import { changeView } from "./address.js";
import { depthDistributionChart, lengthChart, obstacleChart, strandedChart, tierChart, unsolvableShareChart } from "./charts.js";
import { page } from "./data.js";
import { byId, counted, grouped, make, percent, tableOf } from "./dom.js";
import { tierRange } from "./facts.js";
import { legendOf } from "./legend.js";
import { showDuplicates, showRejections } from "./lists.js";
import { OBSTACLES, obstacleCounts, traitOf } from "./obstacles.js";
import { isSample } from "./omissions.js";
import { showPlaytests } from "./playtests.js";
import { sum } from "./plot.js";

const MOST_NAMED = 4;
/** As many as have a colour of their own, and their depths in the page's data. */
const MOST_CHARTED = 8;

/** @param {Overview} overview */
export function showOverview(overview) {
  if (page.tilesInUse !== "O") byId("table-legend").replaceChildren(...legendOf(page.tilesInUse));
  showHeading(overview);
  showTotals(overview.total);
  if (overview.collectionCount > 1) showComparison(overview);
  showCharts(overview);
  showObstacles(overview.total);
  if (overview.playtests) showPlaytests(overview.playtests);
  byId("coverage").textContent = isSample(overview)
    ? `A sample: the ${grouped(overview.hardest)} hardest boards, and one in ${grouped(overview.stride)} by number. ` +
      "The totals and charts cover every board."
    : "Every board is here.";
  showDuplicates(overview);
  showRejections(overview);
}

/** @param {Overview} overview */
function showHeading({ collections, collectionCount, total: { metrics } }) {
  const names = collections.slice(0, MOST_NAMED).map(({ name }) => (name === "-" ? "standard input" : name));
  if (collectionCount > names.length) names.push(`${grouped(collectionCount - names.length)} more`);
  const heading = new Intl.ListFormat("en-GB").format(names) || "No boards";
  byId("report-heading").textContent = heading;
  document.title = `${heading} · tiltgraph`;
  const graphs = `${counted(metrics.states, "state")} and ${counted(metrics.edges, "edge")}`;
  byId("report-size").textContent = `${counted(metrics.boards, "board")}, with ${graphs}.`;
}

/**
 * The default is the judges' limit, which means nothing to a game without one red and one blue.
 * @param {Totals["metrics"]} metrics
 */
function hasLimit({ other_marbles, boards, move_limit }) {
  const JUDGES_LIMIT = 10;
  return other_marbles < boards || move_limit !== JUDGES_LIMIT;
}

/** @param {Totals} totals */
function showTotals({ metrics }) {
  const totals = {
    Boards: metrics.boards,
    Solvable: metrics.solvable,
    ...(hasLimit(metrics) && { [`Within ${counted(metrics.move_limit, "tilt")}`]: metrics.within_limit }),
    "Can strand": metrics.can_strand,
    Unsolvable: metrics.unsolvable,
    Rejected: metrics.rejected,
  };
  for (const [name, count] of Object.entries(totals)) {
    byId("totals").append(make("div", "card", make("dt", "", name), make("dd", "", grouped(count))));
  }
}

/** @param {Overview} overview */
function showComparison({ collections, collectionCount, total }) {
  const shares = {
    Solvable: "solvable",
    ...(hasLimit(total.metrics) && { [`Within ${counted(total.metrics.move_limit, "tilt")}`]: "within_limit" }),
    "Can strand": "can_strand",
    ...Object.fromEntries(page.tiers.map(({ name }) => [name, name])),
  };
  /** @type {(heading: Node | string, totals: Totals) => (Node | string)[]} */
  const rowOf = (heading, { metrics, lengths }) => [
    heading,
    grouped(metrics.boards),
    ...Object.values(shares).map((metric) => (metrics.boards > 0 ? percent(metrics[metric] / metrics.boards) : "")),
    grouped(metrics.rejected),
    metrics.solvable > 0 ? (sum(lengths.map(([moves, boards]) => moves * boards)) / metrics.solvable).toFixed(1) : "",
    metrics.solvable > 0 ? grouped(lengths[lengths.length - 1][0]) : "",
    metrics.boards > 0 ? grouped(Math.round(metrics.states / metrics.boards)) : "",
  ];
  const rows = collections.map((totals, place) => {
    const key = place < MOST_CHARTED ? make("span", `plot-key series-${place}`) : "";
    return rowOf(make("span", "", key, " ", totals.name), totals);
  });
  const headings = ["Collection", "Boards", ...Object.keys(shares), "Rejected", "Mean tilts", "Most tilts", "Mean states"];
  byId("comparison-note").append(
    collectionCount > rows.length ? ` The first ${rows.length} are listed, and collections.csv has all.` : "",
  );
  byId("comparison").append(tableOf(headings, [...rows, rowOf(make("span", "", make("span", "plot-key series-total"), " All"), total)]));
  byId("comparison").hidden = false;
}

/** @param {Overview} overview */
function showCharts({ collections: listed, collectionCount, total }) {
  const all = { ...total, name: `All ${counted(collectionCount, "collection")}` };
  const collections = collectionCount > 1 ? [...listed.slice(0, MOST_CHARTED), all] : [total];
  byId("lengths").append(lengthChart(collections));
  byId("tier-ranges").textContent = page.tiers.map(({ name }, place) => `${name} ${tierRange(place)}`).join(", ");
  byId("tiers").append(tierChart(collections));
  byId("depth-distribution").append(depthDistributionChart(collections));
  byId("stranded-depths").append(strandedChart(collections));
  byId("shares").append(unsolvableShareChart(collections));
  byId("obstacles").append(obstacleChart(collections));
  if (total.deeperStates > 0) {
    const deeper = `The chart ends at depth ${total.depths.length - 1}. depth_totals.csv has the ${counted(total.deeperStates, "deeper state")}.`;
    for (const id of ["depth-distribution", "stranded-depths"]) byId(id).querySelector(".plot")?.before(make("p", "note", deeper));
  }
  if (collectionCount <= MOST_CHARTED) return;
  const rest = `The first ${MOST_CHARTED} collections are drawn singly, and the other ${grouped(collectionCount - MOST_CHARTED)} only within “All”.`;
  for (const legend of document.querySelectorAll("#report .plot:not(.scatter) > .legend")) legend.after(make("p", "note", rest));
}

/**
 * Each reason that some board has, as a button that lists those boards.
 * @param {Totals} total
 */
function showObstacles(total) {
  byId("obstacles").hidden = total.metrics.unsolvable === 0;
  obstacleCounts(total).forEach((count, place) => {
    if (count === 0) return;
    const obstacle = OBSTACLES[place];
    const button = make("button", "twin", `${grouped(count)} ${obstacle.title}`, make("small", "note", obstacle.meaning));
    button.onclick = () => {
      changeView({ search: "", collection: "", tier: "", trait: traitOf(obstacle), page: "1" });
      byId("trait").focus({ preventScroll: true });
      byId("boards").scrollIntoView();
    };
    byId("obstacle-list").append(make("li", "", button));
  });
}
