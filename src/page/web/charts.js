// What each chart shows. Given one collection it draws counts, and given several it overlays their shares.
// The last of several may be their total.
import { page } from "./data.js";
import { OBSTACLES, obstacleCounts } from "./obstacles.js";
import { draw, sum } from "./plot.js";
import { wordingFor } from "./wording.js";

/** As many collections as have a colour of their own, and all their depths in the page's data. */
export const MOST_CHARTED = 8;
/** Up to this many numbers get a bar each. */
const MOST_BARS = 28;
/** Numbers up to this one are never pooled, however long the tail. */
const LAST_SINGLE = 20;

/**
 * The labels and bins of an axis of whole numbers.
 * @param {number} first
 * @param {number} last
 */
function numberAxis(first, last) {
  const labels = Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => String(first + at));
  const singles = labels.length <= MOST_BARS ? labels.length : Math.max(0, LAST_SINGLE + 1 - first);
  const width = Math.ceil((labels.length - singles) / (MOST_BARS - singles));
  const bins = [];
  for (let from = 0; from < labels.length; from = bins[bins.length - 1].to) {
    bins.push({ from, to: Math.min(labels.length, from + (from < singles ? 1 : width)) });
  }
  return { labels, bins };
}

/**
 * @param {Totals[]} collections
 * @param {string} noun what is counted
 * @param {(totals: Totals) => number[]} countsOf
 * @returns {Pick<import("./plot.js").Plot, "up" | "series" | "form">}
 */
function overlaid(collections, noun, countsOf) {
  if (collections.length === 1) {
    const counts = countsOf(collections[0]);
    return { up: noun, form: "stacked", series: [{ name: noun, className: "series-0", counts }] };
  }
  const series = collections.map((totals, place) => ({
    name: totals.name,
    className: totals.metrics === page.overview?.total.metrics ? "series-total" : `series-${place}`,
    counts: countsOf(totals),
    whole: sum(countsOf(totals)),
  }));
  return { up: `share of each collection's ${noun}`, form: "lines", series };
}

/** @param {Totals[]} collections */
export function lengthChart(collections) {
  const present = collections.flatMap(({ lengths }) => lengths.map(([moves]) => moves));
  const axis = numberAxis(Math.min(...present), Math.max(...present));
  const boards = overlaid(collections, "solvable boards", ({ lengths }) => {
    const boardsOf = new Map(lengths);
    return axis.labels.map((moves) => boardsOf.get(Number(moves)) ?? 0);
  });
  return draw({ across: "Tilts", ...axis, ...boards });
}

/** @param {Totals[]} collections */
export function tierChart(collections) {
  const labels = [...page.tiers.map(({ name }) => name), "unsolvable"];
  const boards = overlaid(collections, "boards", ({ metrics }) => labels.map((tier) => metrics[tier]));
  return draw({ across: "Tier", labels, ...boards, form: "abreast" });
}

/** @param {Totals[]} collections */
export function obstacleChart(collections) {
  const hasOthers = collections.some((totals) => obstacleCounts(totals).at(-1));
  const labels = OBSTACLES.filter(({ name }) => name !== null || hasOthers).map(({ title }) => title);
  const boards = overlaid(collections, "unsolvable boards", (totals) => obstacleCounts(totals).slice(0, labels.length));
  return draw({ across: "Reason", labels, ...boards, form: "abreast" });
}

/** @param {Totals[]} collections */
export function unsolvableShareChart(collections) {
  const labels = ["0", ...collections[0].unsolvableTenths.map((_, tenth) => `<${10 * tenth + 10}`)];
  const boards = overlaid(collections, "solvable boards", ({ metrics, unsolvableTenths }) => [
    metrics.solvable - metrics.can_strand,
    ...unsolvableTenths,
  ]);
  return draw({ across: "Percent unsolvable", labels, ...boards });
}

/**
 * @param {Totals[]} collections
 * @param {string} noun
 * @param {(totals: Totals) => number[]} countsOf for each depth from 0
 */
function plotByDepth(collections, noun, countsOf) {
  const axis = numberAxis(0, Math.max(...collections.map((totals) => countsOf(totals).findLastIndex((count) => count > 0))));
  const states = overlaid(collections, noun, (totals) => {
    const counts = countsOf(totals);
    return axis.labels.map((_, depth) => counts[depth] ?? 0);
  });
  return { across: "Depth", ...axis, ...states };
}

/** @param {Totals[]} collections */
export function strandedChart(collections) {
  return draw(plotByDepth(collections, "stranded states", ({ depths }) => depths.map((at) => at.stranded_states)));
}

/**
 * @param {Totals[]} collections
 * @param {boolean} isLogarithmic which bars that are stacked cannot be
 */
export function depthDistributionChart(collections, isLogarithmic) {
  if (collections.length === 1 && !isLogarithmic) return depthChart(collections[0].depths, wordingFor(page.tilesInUse));
  return draw({ ...plotByDepth(collections, "states", ({ statesByDepth }) => statesByDepth), form: "lines", isLogarithmic });
}

/**
 * States by depth, stacked by their kind.
 * @param {DepthCounts[]} depths
 * @param {import("./wording.js").Wording} wording
 */
export function depthChart(depths, { verb, past }) {
  const inPlay = depths.map((at) => at.states - at.escape_states - at.unsolvable_states);
  const series = [
    { name: `can ${verb}`, className: "series-0", counts: inPlay },
    { name: past, className: "series-escape", counts: depths.map((at) => at.escape_states) },
    { name: "unsolvable", className: "series-unsolvable", counts: depths.map((at) => at.unsolvable_states) },
  ];
  return draw({ across: "Depth", up: "states", form: "stacked", series, ...numberAxis(0, depths.length - 1) });
}
