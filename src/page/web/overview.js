// The heading, totals and charts, which cover every board.
import { takeStep } from "./address.js";
import { lengthChart, MOST_CHARTED, obstacleChart, strandedChart, tierChart, unsolvableShareChart } from "./charts.js";
import { hasLimit, showComparison } from "./comparison.js";
import { fileOf, page } from "./data.js";
import { showDepths } from "./depth-comparison.js";
import { byId, counted, grouped, make } from "./dom.js";
import { tierRange } from "./facts.js";
import { legendOf } from "./legend.js";
import { rejectedCount, showDuplicates, showRejections } from "./lists.js";
import { OBSTACLES, obstacleCounts, traitOf } from "./obstacles.js";
import { isSample } from "./omissions.js";
import { showStudy } from "./study.js";

const MOST_NAMED = 4;

/** @param {Overview} overview */
export function showOverview(overview) {
  if (page.tilesInUse !== "O") byId("table-legend").replaceChildren(...legendOf(page.tilesInUse));
  showHeading(overview);
  showTotals(overview);
  if (overview.collectionCount > 1) showComparison(overview);
  showStudy(overview);
  // A study is about its groups, so those come before its boards.
  if (!byId("study").hidden) byId("study").after(byId("comparison"));
  showCharts(overview);
  showObstacles(overview.total);
  byId("coverage").textContent = isSample(overview)
    ? `A sample: the ${grouped(overview.hardest)} hardest boards, ${overview.collectionCount > 1 ? "the outliers, " : ""}${overview.playtests ? "the played levels, " : ""}and one in ${grouped(overview.stride)} by number. ` +
      "The totals and charts cover every board."
    : "Every board is here.";
  showDuplicates(overview);
  showRejections(overview);
}

/** @param {Overview} overview */
function showHeading({ groupBy, collections, collectionCount, total: { metrics } }) {
  const names = collections.slice(0, MOST_NAMED).map(({ name }) => (name === "-" ? "standard input" : name));
  if (collectionCount > names.length) names.push(`${grouped(collectionCount - names.length)} more`);
  const list = new Intl.ListFormat("en-GB");
  // Values such as "ice" make a heading, but not "rows=6, density=0.25" or "3".
  const isStudy = groupBy.length > 1 || collections.some(({ name, by }) => by.some(({ text, number }) => text !== "" && (number !== null || text !== name)));
  const heading = isStudy ? `Boards by ${list.format(groupBy)}` : list.format(names) || "No boards";
  byId("report-heading").textContent = heading;
  document.title = `${heading} · tiltgraph`;
  const graphs = `${counted(metrics.states, "state")} and ${counted(metrics.edges, "edge")}`;
  byId("report-size").textContent = `${counted(metrics.boards, "board")}, with ${graphs}.`;
}

/** @param {Overview} overview */
function showTotals(overview) {
  const { metrics } = overview.total;
  const totals = {
    Boards: metrics.boards,
    Solvable: metrics.solvable,
    ...(hasLimit(metrics) && { [`Within ${counted(metrics.move_limit, "tilt")}`]: metrics.within_limit }),
    "Can strand": metrics.can_strand,
    Unsolvable: metrics.unsolvable,
    Rejected: rejectedCount(overview),
  };
  for (const [name, count] of Object.entries(totals)) {
    byId("totals").append(make("div", "card", make("dt", "", name), make("dd", "", grouped(count))));
  }
}

/** @param {Overview} overview */
function showCharts({ collections: listed, collectionCount, total }) {
  const all = { ...total, name: `All ${counted(collectionCount, "collection")}` };
  const collections = collectionCount > 1 ? [...listed.slice(0, MOST_CHARTED), all] : [total];
  byId("lengths").append(lengthChart(collections));
  byId("tier-ranges").textContent = page.tiers.map(({ name }, place) => `${name} ${tierRange(place)}`).join(", ");
  byId("tiers").append(tierChart(collections));
  showDepths(collections, listed);
  byId("stranded-depths").append(strandedChart(collections));
  byId("shares").append(unsolvableShareChart(collections));
  // For one collection, it would only repeat the figures on the buttons.
  if (collectionCount > 1) byId("obstacles").append(obstacleChart(collections));
  if (total.deeperStates > 0) {
    const deeper = `The chart ends at depth ${total.depths.length - 1}. ${fileOf("depth_totals")} has the ${counted(total.deeperStates, "deeper state")}.`;
    for (const id of ["depth-distribution", "stranded-depths"]) byId(id).querySelector(".note")?.after(make("p", "note", deeper));
  }
  if (collectionCount <= MOST_CHARTED) return;
  const rest = `The first ${MOST_CHARTED} collections are drawn singly, and the other ${grouped(collectionCount - MOST_CHARTED)} only within “All”.`;
  for (const legend of document.querySelectorAll("#report > .charts > section > .plot > .legend")) legend.after(make("p", "note", rest));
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
      takeStep({ search: "", collection: "", tier: "", trait: traitOf(obstacle), page: "1" });
      byId("trait").focus({ preventScroll: true });
      byId("boards").scrollIntoView();
    };
    byId("obstacle-list").append(make("li", "", button));
  });
}
