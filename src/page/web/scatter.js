// The chart of our difficulty against people's times: a point for each level.
import { openBoard } from "./address.js";
import { grouped, make, makeSvg } from "./dom.js";
import { titleOf } from "./facts.js";
import { AREA, groupOf, holding, paintOf, saveButton, xOf, yOf } from "./figure.js";

const [ACROSS, UP] = ["Difficulty", "seconds, on a logarithmic scale"];
/** The pack page counts in tenths, and zero has no logarithm. */
const LEAST_SECONDS = 0.1;
/** More names would cover the chart. */
const MOST_LABELS = 24;
const LABEL_LETTERS = 20;
/** About what a letter takes, and how far a name stands from its point, in pixels. */
const [LETTER, GAP] = [{ width: 7, height: 13 }, 9];
/** The least that the chart measures on the page. */
const SHOWN = { width: innerWidth > 1000 ? 500 : 220, height: 240 };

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

/** @typedef {{ level: Charted, x: number, y: number }} Point */

/**
 * The names of those points that have room for one, the surprises first.
 * @param {Point[]} points
 * @param {{ width: number, height: number }} area
 */
function labelsAmong(points, { width, height }) {
  /** @type {Map<Point, SVGElement>} */
  const labels = new Map();
  // Each is a stretch of a line of text.
  const taken = points.map(({ x, y }) => ({ left: x * width - 5, right: x * width + 5, top: -y * height }));
  for (const point of points.toSorted((one, other) => Number(!one.level.surprise) - Number(!other.level.surprise))) {
    if (labels.size === MOST_LABELS) break;
    const letters = [...titleOf(point.level)];
    if (letters.length > LABEL_LETTERS) letters.splice(LABEL_LETTERS - 1, Infinity, "…");
    const reach = LETTER.width * letters.length;
    const spots = [
      { dx: GAP, dy: 0, before: 0, anchor: "start" },
      { dx: -GAP, dy: 0, before: reach, anchor: "end" },
      ...[-1, 1].map((side) => ({ dx: 0, dy: side * (LETTER.height + 1), before: reach / 2, anchor: "middle" })),
    ].map((spot) => {
      const left = point.x * width + spot.dx - spot.before;
      return { ...spot, left, right: left + reach, top: spot.dy - point.y * height };
    });
    const inside = spots.filter(({ left, right, top }) => left >= 0 && right <= width && top <= 0 && top >= -height);
    /** @param {typeof taken} others */
    const clearOf = (others) => inside.find(({ left, right, top }) => others.every((it) => Math.abs(it.top - top) > LETTER.height || it.right <= left || it.left >= right));
    // A surprise is worth naming even over other points.
    const spot = clearOf(taken) ?? (point.level.surprise && clearOf(taken.slice(points.length)));
    if (!spot) continue;
    taken.push(spot);
    labels.set(point, holding(makeSvg("text", { x: spot.dx, y: spot.dy + 4, "text-anchor": spot.anchor }), letters.join("")));
  }
  return labels;
}

/**
 * @param {Charted[]} levels at least one
 * @param {{ title?: string, caption: string }} words for the file
 * @param {(level: PlayedLevel) => string} describe
 */
export function scatterOf(levels, { title, caption }, describe) {
  /** @param {Charted} level */
  const powerOf = ({ seconds }) => Math.log10(Math.max(seconds, LEAST_SECONDS));
  const across = axisAround(levels.map(({ difficulty }) => difficulty), grouped);
  const up = axisAround(levels.map(powerOf), (power) => grouped(10 ** power));
  const points = levels.map((level) => ({ level, x: across.shareOf(level.difficulty), y: up.shareOf(powerOf(level)) }));
  /**
   * @param {Point} point
   * @param {Map<Point, SVGElement>} labels
   */
  const partsOf = (point, labels) => [holding(markOf(point.level), holding(makeSvg("title", {}), describe(point.level))), labels.get(point) ?? []].flat();
  const shownLabels = labelsAmong(points, SHOWN);

  const readout = make("p", "plot-readout", "Pick a point to open its level.");
  const picture = makeSvg("svg", { role: "group", "aria-label": `Seconds by difficulty. ${caption}` });
  for (const point of points) {
    const dot = groupOf({ class: "scatter-point", role: "button", tabindex: 0, "aria-label": describe(point.level) }, ...partsOf(point, shownLabels));
    dot.onpointerenter = () => readout.replaceChildren(describe(point.level));
    dot.onfocus = () => readout.replaceChildren(describe(point.level));
    dot.onclick = () => openBoard(point.level.board);
    dot.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      openBoard(point.level.board);
    };
    picture.append(holding(makeSvg("svg", { x: `${100 * point.x}%`, y: `${100 - 100 * point.y}%` }), dot));
  }
  const area = make("div", "plot-area scatter-area", picture);
  area.style.backgroundSize = `100% ${100 / (up.ticks.length - 1)}%`;
  /** @param {import("./figure.js").Tick[]} ticks */
  const labelsOf = (ticks) => ticks.map(({ label }) => make("span", "", label));
  const scale = make("div", "plot-scale", ...labelsOf(up.ticks).reverse());
  const keys = keysOf(levels).map(({ name, mark }) =>
    make("li", "", holding(makeSvg("svg", { class: "plot-key scatter-key", viewBox: "-8 -8 16 16" }), mark), name),
  );
  const figureOf = (labels = labelsAmong(points, AREA)) => ({
    title,
    across: { title: ACROSS, ticks: across.ticks },
    up: { title: UP, ticks: up.ticks },
    marks: points.map((point) => groupOf({ transform: `translate(${xOf(point.x)} ${yOf(point.y)})` }, ...partsOf(point, labels))),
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
