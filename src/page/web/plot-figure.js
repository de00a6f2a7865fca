// The bars or lines of a chart from plot.js, for its SVG file.
import { makeSvg } from "./dom.js";
import { AREA, paintOf, xOf, yOf } from "./figure.js";

/** @typedef {import("./plot.js").Series} Series */

const WIDEST_BAR = 72;
/** So that a few among millions still show. It holds for a whole bar, and not for each of its parts. */
const LOWEST_BAR = 1;

/**
 * @param {Series} series
 * @param {string} points
 */
function lineOf({ className }, points) {
  const { colour, dashes } = paintOf(className);
  return makeSvg("polyline", { points, fill: "none", stroke: colour, "stroke-width": 2, "stroke-dasharray": dashes });
}

/**
 * The stretches of a line between its gaps.
 * @param {number[]} heights with NaN for a gap
 */
export function runsOf(heights) {
  /** @type {{ place: number, height: number }[][]} */
  const runs = [[]];
  heights.forEach((height, place) => {
    if (Number.isNaN(height)) runs.push([]);
    else runs[runs.length - 1].push({ place, height });
  });
  return runs.filter((run) => run.length > 0);
}

/**
 * @param {Series[]} series
 * @param {number[][]} heights for each series and bin, from 0 to 1
 */
function linesOf(series, heights) {
  const bins = heights[0].length;
  return series.flatMap((one, which) =>
    runsOf(heights[which]).flatMap((run) => {
      const points = run.map(({ place, height }) => ({ cx: xOf((place + 0.5) / bins), cy: yOf(height) }));
      const dots = points.filter((_, at) => run[at].height > 0);
      return [
        lineOf(one, points.map(({ cx, cy }) => `${cx},${cy}`).join(" ")),
        ...dots.map((dot) => makeSvg("circle", { ...dot, r: 3, fill: paintOf(one.className).colour })),
      ];
    }),
  );
}

/**
 * @param {Series[]} series
 * @param {number[][]} heights
 * @param {boolean} isStacked
 */
function barsOf(series, heights, isStacked) {
  const [slots, abreast] = [heights[0].length, isStacked ? 1 : series.length];
  const width = Math.min(WIDEST_BAR, (0.8 * AREA.width) / slots / abreast);
  const floors = heights[0].map(() => yOf(0));
  return series.flatMap(({ className }, which) =>
    heights[which].flatMap((share, place) => {
      if (share === 0) return [];
      const isLowest = floors[place] === yOf(0);
      const height = Math.max(isLowest ? LOWEST_BAR : 0, share * AREA.height);
      const x = xOf((place + 0.5) / slots) + width * ((isStacked ? 0 : which) - abreast / 2);
      const y = floors[place] - height;
      if (isStacked) floors[place] = y;
      const box = Object.entries({ x, y, width, height }).map(([side, pixels]) => [side, pixels.toFixed(2)]);
      return [makeSvg("rect", { ...Object.fromEntries(box), fill: paintOf(className).colour })];
    }),
  );
}

/**
 * @param {import("./plot.js").Plot} plot
 * @param {number[][]} heights
 * @returns {Pick<import("./figure.js").Figure, "marks" | "keys">}
 */
export function marksAndKeys({ series, form }, heights) {
  /** @param {Series} one */
  const swatch = (one) => makeSvg("rect", { x: -2, y: -7, width: 14, height: 14, fill: paintOf(one.className).colour });
  return {
    marks: form === "lines" ? linesOf(series, heights) : barsOf(series, heights, form === "stacked"),
    keys: series.map((one) => ({ name: one.name, mark: form === "lines" ? lineOf(one, "-14,0 14,0") : swatch(one) })),
  };
}
