// The chart of our difficulty against people's times: a point for each level.
import { grouped, make, makeSvg } from "./dom.js";
import { groupOf, holding, paintOf, saveButton, xOf, yOf } from "./figure.js";

const [ACROSS, UP] = ["Difficulty", "seconds, on a logarithmic scale"];
/** The pack page counts in tenths, and zero has no logarithm. */
const LEAST_SECONDS = 0.1;
/** Past this many surprises, their numbers would cover the chart. */
const MOST_LABELS = 12;

const KINDS = [
  { surprise: null, name: "no surprise", className: "series-0", shape: "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0" },
  { surprise: "harder", name: "far harder", className: "series-1", shape: "M0-7L6.5 5h-13z" },
  { surprise: "easier", name: "far easier", className: "series-2", shape: "M0 7L6.5-5h-13z" },
];

/** @typedef {Pick<PlayedLevel, "surprise" | "isEstimate">} Look */
/** @typedef {PlayedLevel & { difficulty: number, seconds: number }} Charted */

/**
 * The page paints it by its class, which wins over the attributes that are there for the file.
 * @param {Look} look
 */
function markOf({ surprise, isEstimate }) {
  const { className, shape } = KINDS.find((kind) => kind.surprise === surprise) ?? KINDS[0];
  const { colour } = paintOf(className);
  const paint = { fill: colour, stroke: colour, "stroke-width": 1.5, "fill-opacity": isEstimate ? 0 : 0.75 };
  return makeSvg("path", { class: `scatter-mark ${className}`, d: shape, ...paint });
}

/** @param {Charted[]} levels */
function keysOf(levels) {
  const kinds = KINDS.filter((kind) => levels.some(({ surprise }) => surprise === kind.surprise));
  const keys = kinds.map(({ name, surprise }) => ({
    name,
    mark: markOf({ surprise: /** @type {Look["surprise"]} */ (surprise), isEstimate: false }),
  }));
  const hollow = { name: "hollow: an estimate, as half or more gave up", mark: markOf({ surprise: null, isEstimate: true }) };
  return levels.some(({ isEstimate }) => isEstimate) ? [...keys, hollow] : keys;
}

/**
 * From one multiple of a whole step to another, around the values.
 * @param {number[]} values
 * @param {(value: number) => string} labelOf
 */
function axisAround(values, labelOf) {
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const step = Math.max(1, Math.ceil((most - least) / 6));
  const [first, last] = [Math.floor(least / step), Math.floor(most / step) + 1];
  /** @param {number} value */
  const shareOf = (value) => (value / step - first) / (last - first);
  const marked = Array.from({ length: last - first + 1 }, (_, place) => (first + place) * step);
  return { shareOf, ticks: marked.map((value) => ({ at: shareOf(value), label: labelOf(value) })) };
}

/**
 * @param {Charted[]} levels at least one
 * @param {string} caption for the file
 * @param {(level: PlayedLevel) => string} describe
 */
export function scatterOf(levels, caption, describe) {
  /** @param {Charted} level */
  const powerOf = ({ seconds }) => Math.log10(Math.max(seconds, LEAST_SECONDS));
  const across = axisAround(levels.map(({ difficulty }) => difficulty), grouped);
  const up = axisAround(levels.map(powerOf), (power) => grouped(10 ** power));
  const points = levels.map((level) => ({ level, x: across.shareOf(level.difficulty), y: up.shareOf(powerOf(level)) }));
  const hasLabels = levels.filter(({ surprise }) => surprise).length <= MOST_LABELS;
  /** @param {(typeof points)[number]} point */
  const partsOf = ({ level, x }) => {
    const side = x > 0.9 ? { x: -9, "text-anchor": "end" } : { x: 9, "text-anchor": "start" };
    const label = hasLabels && level.surprise ? [holding(makeSvg("text", { ...side, y: 4 }), `#${level.board}`)] : [];
    return [holding(markOf(level), holding(makeSvg("title", {}), describe(level))), ...label];
  };

  const readout = make("p", "plot-readout", "Point at a level, or tap it.");
  const picture = makeSvg("svg", { role: "img", "aria-label": `Seconds by difficulty. ${caption}` });
  for (const point of points) {
    const dot = holding(makeSvg("svg", { x: `${100 * point.x}%`, y: `${100 - 100 * point.y}%` }), ...partsOf(point));
    dot.onpointerenter = () => readout.replaceChildren(describe(point.level));
    picture.append(dot);
  }
  const area = make("div", "plot-area scatter-area", picture);
  area.style.backgroundSize = `100% ${100 / (up.ticks.length - 1)}%`;
  /** @param {import("./figure.js").Tick[]} ticks */
  const labelsOf = (ticks) => ticks.map(({ label }) => make("span", "", label));
  const scale = make("div", "plot-scale", ...labelsOf(up.ticks).reverse());
  const keys = keysOf(levels).map(({ name, mark }) =>
    make("li", "", holding(makeSvg("svg", { class: "plot-key scatter-key", viewBox: "-8 -8 16 16" }), mark), name),
  );
  const figureOf = () => ({
    across: { title: ACROSS, ticks: across.ticks },
    up: { title: UP, ticks: up.ticks },
    marks: points.map((point) => groupOf({ transform: `translate(${xOf(point.x)} ${yOf(point.y)})` }, ...partsOf(point))),
    keys: keysOf(levels),
    caption,
  });
  return make(
    "div",
    "plot scatter",
    make("p", "plot-title", UP),
    make("div", "plot-frame", scale, area, make("div", "plot-ticks", ...labelsOf(across.ticks))),
    make("p", "plot-title plot-across", ACROSS),
    make("ul", "legend", ...keys),
    readout,
    saveButton(figureOf),
  );
}
