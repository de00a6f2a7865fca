// Bar charts, as plain elements so that they fit any width.
import { grouped, make } from "./dom.js";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const MAX_LABELS = 12;

/** @typedef {{ name: string, className: string }} Series */

/** @type {Series[]} */
export const BOARD_SERIES = [{ name: "boards", className: "plain" }];

/** @type {Series[]} */
export const STATE_SERIES = [
  { name: "can escape", className: "plain" },
  { name: "escape", className: "escape" },
  { name: "unsolvable", className: "unsolvable" },
];

/**
 * @param {string[]} labels
 * @param {number[][]} bars a count for each series
 * @param {Series[]} series
 */
export function barChart(labels, bars, series) {
  const sums = bars.map((bar) => bar.reduce((sum, count) => sum + count, 0));
  const tallest = Math.max(0, ...sums);
  if (tallest === 0) return make("p", "note empty", "Nothing to show.");
  const longestLabel = Math.max(...labels.map((label) => label.split("\n")[0].length));
  const isRoomy = bars.length <= MAX_LABELS;
  const every = isRoomy ? 1 : Math.ceil((bars.length * Math.max(2, longestLabel)) / (2 * MAX_LABELS));
  const columns = bars.map((bar, place) => {
    const stack = make("div", "stack");
    stack.style.height = `${(100 * sums[place]) / tallest}%`;
    bar.forEach((count, which) => {
      if (count > 0) stack.appendChild(make("span", series[which].className)).style.flexGrow = String(count);
    });
    if (sums[place] > 0 && (isRoomy || place === sums.indexOf(tallest))) {
      stack.append(make("b", "", COMPACT.format(sums[place])));
    }
    const column = make("div", "column", stack, make("small", "", place % every === 0 ? labels[place] : ""));
    const counts = bar.map((count, which) => `${grouped(count)} ${series[which].name}`);
    column.title = `${labels[place]}: ${counts.join(", ")}`;
    return column;
  });
  const chart = make("div", isRoomy ? "chart roomy" : "chart", ...columns);
  chart.role = "img";
  chart.ariaLabel = columns.map((column) => column.title).join("; ");
  if (series.length === 1) return chart;
  const keys = series.map(({ name, className }) => make("li", "", make("span", `key ${className}`), name));
  return make("div", "", chart, make("ul", "legend", ...keys));
}

/**
 * @param {Histogram} histogram
 * @param {Series[]} series
 */
export function histogramChart({ first, width, bars }, series) {
  const labels = bars.map((_, place) => {
    const from = first + place * width;
    return width === 1 ? String(from) : `${from}–${from + width - 1}`;
  });
  return barChart(labels, bars, series);
}
