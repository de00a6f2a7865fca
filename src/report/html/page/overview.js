// The totals, charts and lists that cover the whole collection.
import { BOARD_SERIES, barChart, histogramChart, STATE_SERIES } from "./charts.js";
import { byId, counted, grouped, make } from "./dom.js";
import { explore } from "./explorer.js";
import { TIERS, tierRange } from "./facts.js";

/**
 * @param {Overview} overview
 * @param {Page} page
 */
export function showOverview(overview, page) {
  const { metrics } = overview;
  byId("subtitle").textContent = `${counted(metrics.states, "state")} and ${counted(metrics.edges, "edge")}, every one visited.`;
  /** @type {[string, number][]} */
  const totals = [
    ["Boards", metrics.boards],
    ["Solvable", metrics.solvable],
    [`Within ${counted(metrics.move_limit, "tilt")}`, metrics.within_limit],
    ["Can strand", metrics.can_strand],
    ["Unsolvable", metrics.unsolvable],
    ["Rejected", metrics.rejected],
  ];
  byId("totals").append(...totals.map(([name, count]) => make("div", "card", make("dt", "", name), make("dd", "", grouped(count)))));

  byId("lengths").append(histogramChart(overview.lengths, BOARD_SERIES));
  const tierLabels = TIERS.map((tier, place) => `${tier}\n${tierRange(page.tierFloors, place)}`);
  const tierBars = [...TIERS, "unsolvable"].map((tier) => [metrics[tier]]);
  byId("tiers").append(barChart([...tierLabels, "unsolvable"], tierBars, BOARD_SERIES));
  byId("depths").append(histogramChart(overview.depths, STATE_SERIES));
  const shareLabels = overview.unsolvableTenths.map((_, tenth) => `<${10 * tenth + 10}`);
  const shareBars = [metrics.solvable - metrics.can_strand, ...overview.unsolvableTenths].map((boards) => [boards]);
  byId("shares").append(barChart(["0", ...shareLabels], shareBars, BOARD_SERIES));

  byId("coverage").textContent =
    page.boards.length === metrics.boards
      ? "Every board is here. Pick one to play it and see its state graph."
      : `The hardest boards and an even sample of each tier: ${grouped(page.boards.length)} of ${grouped(metrics.boards)}. The totals and charts cover all, and so does boards.csv. Pick one to play it.`;
  showDuplicates(overview, page);
  showRejections(overview);
}

/**
 * @param {Overview} overview
 * @param {Page} page
 */
function showDuplicates({ duplicates: { amongFirst, repeats, groupCount, groups } }, page) {
  const found = repeats === 0 ? "None found." : `${counted(repeats, "repeat")} in ${counted(groupCount, "group")}.`;
  const cut = groups.length < groupCount ? ` The first ${groups.length} groups are listed.` : "";
  byId("duplicates-note").textContent = `Boards that differ only by rotation, mirroring or border, among the first ${grouped(amongFirst)}. ${found}${cut}`;
  for (const { size, members } of groups) {
    const chips = members.map(([number, name]) => {
      const shown = page.boards.find(({ facts }) => facts.number === number);
      const chip = make(shown ? "button" : "span", "chip", `#${number} ${name ?? ""}`);
      if (shown) chip.onclick = () => explore(shown, page);
      return chip;
    });
    byId("duplicates").append(make("li", "", ...chips, size > members.length ? `and ${grouped(size - members.length)} more` : ""));
  }
}

/** @param {Overview} overview */
function showRejections({ metrics, rejections }) {
  const cut = rejections.length < metrics.rejected ? ` The first ${rejections.length} are listed, and errors.csv has all.` : "";
  byId("rejected-note").textContent = metrics.rejected === 0 ? "None." : `${grouped(metrics.rejected)} could not be analyzed.${cut}`;
  for (const { number, place, cause } of rejections) {
    byId("rejected").append(make("li", "", make("b", "", number === null ? place : `Board ${number}, ${place}`), " ", cause));
  }
}
