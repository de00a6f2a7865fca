// A chart of lines over a numeric axis, whose points may have intervals.
import { make, makeSvg } from "./dom.js";
import { groupOf, holding, paintOf, saveButton, xOf, yOf } from "./figure.js";

/** @typedef {{ x: number, y: number, low: number, high: number, words: string }} Point */
/** @typedef {{ name: string, points: Point[] }} Line Its points run from left to right. */

/**
 * @typedef {object} LineChart
 * @property {string} title
 * @property {string} across
 * @property {string} up
 * @property {boolean} isShares
 * @property {Line[]} lines at least one point in all
 * @property {string} caption
 */

const COLOURS = 8;
/** Lines differ by colour, dash and shape. Each round of the colours starts at another shape. */
const SHAPES = ["M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "M-3.6-3.6h7.2v7.2h-7.2z", "M0-5L4.8 3.6h-9.6z", "M0-5L5 0L0 5L-5 0z"];
export const MOST_LINES = COLOURS * SHAPES.length;
const MOST_STEPS = 6;
/** Half the width of an interval's ends. */
const CAP = 5;

const NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 12 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 12 });

/**
 * From one multiple of a round step to another, around the values.
 * @param {number[]} values
 * @param {Intl.NumberFormat} format
 * @param {boolean} isWhole whether a tick between whole numbers would mean nothing
 */
function axisAround(values, format, isWhole) {
  const least = Math.min(...values);
  const most = Math.max(...values);
  const rough = (most - least || 1) / MOST_STEPS;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(isWhole ? 1 : 0, unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10));
  // A quotient such as 0.3 / 0.1 falls just short of its whole number.
  const first = Math.floor(least / step + 1e-9);
  const steps = Math.max(1, Math.ceil(most / step - 1e-9) - first);
  const ticks = Array.from({ length: steps + 1 }, (_, at) => ({ at: at / steps, label: format.format((first + at) * step) }));
  return { shareOf: (/** @type {number} */ value) => (value / step - first) / steps, ticks };
}

/**
 * The page paints by class, which wins over the attributes that are there for the file.
 * @param {number} place of the line
 */
function penOf(place) {
  const className = `series-${place % COLOURS}`;
  const shape = SHAPES[(place + Math.floor(place / COLOURS)) % SHAPES.length];
  const { colour, dashes } = paintOf(className);
  return {
    mark: () => makeSvg("path", { class: `scatter-mark ${className}`, d: shape, fill: colour }),
    /** @param {string} points */
    line: (points) => makeSvg("polyline", { class: className, points, fill: "none", stroke: colour, "stroke-width": 2, "stroke-dasharray": dashes }),
    /** @param {Record<string, string | number>} ends */
    rule: (ends) => makeSvg("line", { class: `scatter-mark ${className}`, ...ends, stroke: colour }),
  };
}

/** @param {number} place of the line */
function keyOf(place) {
  const pen = penOf(place);
  return groupOf({}, pen.line("-14,0 14,0"), pen.mark());
}

/**
 * A point with its interval. Its parts are placed by shares, so the page can stretch them.
 * @param {Point} point each of its numbers as a share of its axis
 * @param {number} place of its line
 * @param {(share: number) => string | number} left
 * @param {(share: number) => string | number} top
 */
function pointOf({ x, y, low, high, words }, place, left, top) {
  const pen = penOf(place);
  /** @type {(height: number, part: SVGElement) => SVGElement} */
  const at = (height, part) => holding(makeSvg("svg", { x: left(x), y: top(height), overflow: "visible" }), part);
  const interval = [
    pen.rule({ x1: left(x), x2: left(x), y1: top(low), y2: top(high) }),
    ...[low, high].map((end) => at(end, pen.rule({ x1: -CAP, x2: CAP }))),
  ];
  return groupOf({ class: "line-point" }, holding(makeSvg("title", {}), words), ...(high > low ? interval : []), at(y, pen.mark()));
}

/** @param {LineChart} chart */
export function lineChart({ title, across, up, isShares, lines, caption }) {
  const all = lines.flatMap(({ points }) => points);
  const xs = all.map(({ x }) => x);
  const xAxis = axisAround(xs, NUMBER, xs.every(Number.isInteger));
  const tops = all.map(({ high }) => high);
  const yAxis = axisAround([0, ...tops], isShares ? PERCENT : NUMBER, !isShares && tops.every(Number.isInteger));
  const placed = lines.map(({ points }) =>
    points.map(({ x, y, low, high, words }) => ({ x: xAxis.shareOf(x), y: yAxis.shareOf(y), low: yAxis.shareOf(low), high: yAxis.shareOf(high), words })),
  );

  const readout = make("p", "plot-readout", "Point at a group, or tap it.");
  const stretched = makeSvg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  const marks = makeSvg("svg", { role: "img", "aria-label": `${title}. The table below has the values.` });
  placed.forEach((points, place) => {
    stretched.append(penOf(place).line(points.map(({ x, y }) => `${x},${1 - y}`).join(" ")));
    for (const point of points) {
      const mark = pointOf(point, place, (share) => `${100 * share}%`, (share) => `${100 - 100 * share}%`);
      mark.onpointerenter = () => readout.replaceChildren(point.words);
      marks.append(mark);
    }
  });
  const area = make("div", "plot-area", stretched, marks);
  area.style.backgroundSize = `100% ${100 / (yAxis.ticks.length - 1)}%`;
  /** @param {import("./figure.js").Tick[]} ticks */
  const labelsOf = (ticks) => ticks.map(({ label }) => make("span", "", label));
  const named = lines.length > 1 ? lines : [];
  const keys = named.map(({ name }, place) =>
    make("li", "", holding(makeSvg("svg", { class: "plot-line-key", viewBox: "-14 -5 28 10" }), keyOf(place)), name),
  );
  const figureOf = () => ({
    title,
    across: { title: across, ticks: xAxis.ticks },
    up: { title: up, ticks: yAxis.ticks },
    marks: placed.flatMap((points, place) => [
      penOf(place).line(points.map(({ x, y }) => `${xOf(x)},${yOf(y)}`).join(" ")),
      ...points.map((point) => pointOf(point, place, xOf, yOf)),
    ]),
    keys: named.map(({ name }, place) => ({ name, mark: keyOf(place) })),
    caption,
  });
  return make(
    "div",
    "plot scatter",
    make("p", "plot-title", up),
    make("div", "plot-frame", make("div", "plot-scale", ...labelsOf(yAxis.ticks).reverse()), area, make("div", "plot-ticks", ...labelsOf(xAxis.ticks))),
    make("p", "plot-title plot-across", across),
    make("ul", "legend", ...keys),
    make("p", "note", caption),
    readout,
    saveButton(figureOf),
  );
}
