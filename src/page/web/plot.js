// One chart: its axes, its bars or lines, a readout for mouse, touch and keyboard, and its values as a table.
import { grouped, make, makeSvg, percent, tableOf } from "./dom.js";
import { saveButton } from "./figure.js";
import { marksAndKeys, runsOf } from "./plot-figure.js";

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {string} className
 * @property {number[]} counts one for each label
 * @property {number} [whole] if given, the counts are drawn as shares of it
 */

/** @typedef {{ from: number, to: number }} Bin Labels that share a bar, `to` not included. */

/**
 * @typedef {object} Plot
 * @property {string} across what the labels are
 * @property {string} up what is counted
 * @property {string[]} labels
 * @property {Series[]} series
 * @property {"stacked" | "abreast" | "lines"} form
 * @property {Bin[]} [bins] by default, one for each label
 * @property {boolean} [isLogarithmic] for lines
 */

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const SMALL_PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 1 });
/** So many steps fit up a logarithmic axis. */
const MOST_POWERS = 7;
/** About how many characters fit under the narrowest chart. */
const AXIS_CHARACTERS = 36;
/** And under a saved one. */
const FILE_AXIS_CHARACTERS = 80;

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * A round number at or above the tallest, whose half is round too.
 * @param {number} tallest
 */
function axisTop(tallest) {
  const unit = 10 ** Math.floor(Math.log10(tallest));
  const steps = unit >= 10 || unit < 1 ? [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8] : [2, 4, 6, 8];
  return unit * (steps.find((step) => step * unit >= tallest) ?? 10);
}

/** @typedef {{ heightOf: (value: number) => number, ticks: import("./figure.js").Tick[] }} Scale Its ticks run down. */

/**
 * @param {number} tallest
 * @param {boolean} isShares
 * @returns {Scale}
 */
function evenScale(tallest, isShares) {
  const top = isShares ? Math.min(axisTop(tallest), 1) : axisTop(Math.max(tallest, 1));
  const ticks = [1, 0.5, 0].map((at) => ({ at, label: isShares ? percent(at * top) : COMPACT.format(at * top) }));
  return { heightOf: (value) => value / top, ticks };
}

/**
 * From one power of ten to another. Zero has no place on it.
 * @param {number[]} values
 * @param {boolean} isShares
 * @returns {Scale}
 */
function logarithmicScale(values, isShares) {
  const powers = values.filter((value) => value > 0).map(Math.log10);
  const top = Math.ceil(Math.max(...powers));
  const span = Math.max(1, top - Math.floor(Math.min(...powers)));
  const step = Math.ceil(span / MOST_POWERS);
  const steps = Math.ceil(span / step);
  const ticks = Array.from({ length: steps + 1 }, (_, down) => {
    const value = 10 ** (top - down * step);
    return { at: 1 - down / steps, label: (isShares ? SMALL_PERCENT : COMPACT).format(value) };
  });
  return { heightOf: (value) => (value > 0 ? 1 - (top - Math.log10(value)) / (steps * step) : Number.NaN), ticks };
}

/**
 * @param {Series} series
 * @param {number} count
 */
function worded({ whole }, count) {
  return whole ? `${grouped(count)} (${percent(count / whole)})` : grouped(count);
}

/**
 * @param {string[]} labels
 * @param {Bin} bin
 */
function labelOf(labels, { from, to }) {
  return to - from === 1 ? labels[from] : `${labels[from]}–${labels[to - 1]}`;
}

/**
 * @param {Series[]} series
 * @param {number[][]} heights for each series and bin, from 0 to 1; NaN is a gap
 */
function linesOf(series, heights) {
  const picture = makeSvg("svg", { viewBox: `0 0 ${heights[0].length} 1`, preserveAspectRatio: "none" });
  series.forEach(({ className }, which) => {
    for (const run of runsOf(heights[which])) {
      const points = run.map(({ place, height }) => `${place + 0.5},${1 - height}`).join(" ");
      picture.append(makeSvg("polyline", { class: className, points }));
    }
  });
  return picture;
}

/** @param {Plot} plot */
function legendOf({ series, form }) {
  const keys = series.map((one) => {
    const line = makeSvg("svg", { class: "plot-line-key", viewBox: "0 0 28 10" });
    line.append(makeSvg("polyline", { class: one.className, points: "0,5 28,5" }));
    return make("li", "", form === "lines" ? line : make("span", `plot-key ${one.className}`), one.name);
  });
  return make("ul", "legend", ...keys);
}

/**
 * Every value, with none pooled. There may be thousands, so they are listed when asked for.
 * @param {Plot} plot
 */
function valuesOf({ across, labels, series }) {
  const details = make("details", "plot-values", make("summary", "note", "Values as a table"));
  const fill = () => {
    const rows = labels.flatMap((label, at) =>
      series.some(({ counts }) => counts[at] > 0) ? [[label, ...series.map((one) => worded(one, one.counts[at]))]] : [],
    );
    details.append(tableOf([across, ...series.map(({ name }) => name)], rows));
  };
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

/**
 * Lets a pointer or the arrow keys pick a slot of the area.
 * @param {HTMLElement} area
 * @param {HTMLElement[]} slots
 * @param {(place: number) => string} describe
 * @param {number} start
 */
function readoutOf(area, slots, describe, start) {
  const readout = make("p", "plot-readout");
  let picked = start;
  /** @param {number} place */
  const pick = (place) => {
    slots[picked].classList.remove("plot-picked");
    picked = Math.max(0, Math.min(place, slots.length - 1));
    slots[picked].classList.add("plot-picked");
    readout.textContent = describe(picked);
    Object.assign(area, { ariaValueNow: String(picked), ariaValueText: readout.textContent });
  };
  Object.assign(area, { tabIndex: 0, role: "slider", ariaValueMin: "0", ariaValueMax: String(slots.length - 1) });
  /** @param {PointerEvent} event */
  const follow = ({ clientX }) => {
    const { left, width } = area.getBoundingClientRect();
    pick(Math.floor((slots.length * (clientX - left)) / width));
  };
  area.onpointerdown = follow;
  area.onpointermove = follow;
  area.onkeydown = (event) => {
    const place = { ArrowLeft: picked - 1, ArrowRight: picked + 1, Home: 0, End: slots.length }[event.key];
    if (place === undefined || event.altKey || event.metaKey) return;
    pick(place);
    // In the explorer, these keys would also tilt the board.
    event.stopPropagation();
    event.preventDefault();
  };
  pick(start);
  return readout;
}

/**
 * What stands under each bin, which is nothing where the labels would collide.
 * @param {string[]} labels
 * @param {Bin[]} bins
 * @param {number} characters how many fit along the axis
 */
function ticksOf(labels, bins, characters) {
  const longest = Math.max(...bins.map(({ from }) => labels[from].length));
  const every = bins.length <= 6 ? 1 : Math.ceil((bins.length * (longest + 1)) / characters);
  return bins.map(({ from }, place) => (place % every ? "" : labels[from]));
}

/**
 * @param {Plot} plot
 * @returns {HTMLElement}
 */
export function draw(plot) {
  const { across, labels, series, form, bins = labels.map((_, from) => ({ from, to: from + 1 })) } = plot;
  const up = plot.isLogarithmic ? `${plot.up} (log scale)` : plot.up;
  const counts = series.map((one) => bins.map(({ from, to }) => sum(one.counts.slice(from, to))));
  const levels = series.map(({ whole }, which) =>
    bins.map(({ from, to }, place) => counts[which][place] / (to - from) / (whole || 1)),
  );
  const peaks = bins.map((_, place) => {
    const here = levels.map((level) => level[place]);
    return form === "stacked" ? sum(here) : Math.max(...here);
  });
  const tallest = Math.max(0, ...peaks);
  if (tallest === 0) return make("p", "note empty", "There are none.");
  const isShares = series.some(({ whole }) => whole);
  const { heightOf, ticks: upTicks } = plot.isLogarithmic ? logarithmicScale(levels.flat(), isShares) : evenScale(tallest, isShares);
  const heights = levels.map((level) => level.map(heightOf));

  const slots = bins.map(({ from, to }, place) => {
    const marks = series.map(({ className }, which) => {
      const mark = make("span", counts[which][place] > 0 ? className : "plot-nothing");
      mark.style.setProperty("--height", `${100 * (heights[which][place] || 0)}%`);
      return mark;
    });
    return make("div", to - from > 1 ? "plot-slot plot-pooled" : "plot-slot", ...marks);
  });
  const area = make("div", `plot-area plot-${form}`, ...slots, form === "lines" ? linesOf(series, heights) : "");
  area.style.backgroundSize = `100% ${100 / (upTicks.length - 1)}%`;
  area.ariaLabel = `${up} by ${across.toLowerCase()}`;
  /** @param {number} place */
  const describe = (place) => {
    const values = series.map((one, which) => `${one.name}: ${worded(one, counts[which][place])}`);
    const isPooled = bins[place].to - bins[place].from > 1;
    return [`${across} ${labelOf(labels, bins[place])}${isPooled ? " together" : ""}`, ...values].join(" · ");
  };
  const scale = make("div", "plot-scale", ...upTicks.map(({ label }) => make("span", "", label)));
  const ticks = make("div", "plot-ticks", ...ticksOf(labels, bins, AXIS_CHARACTERS).map((label) => make("span", "", label)));
  const pooled = bins.find(({ from, to }) => to - from > 1);
  const pooling = pooled ? ` (from ${labels[pooled.from]} on, the mean of every ${pooled.to - pooled.from})` : "";
  const figureOf = () => {
    const under = ticksOf(labels, bins, FILE_AXIS_CHARACTERS).map((label, place) => ({ at: (place + 0.5) / bins.length, label }));
    return {
      across: { title: across + pooling, ticks: under.filter(({ label }) => label !== "") },
      up: { title: up, ticks: upTicks },
      ...marksAndKeys(plot, heights),
    };
  };
  return make(
    "div",
    "plot",
    make("p", "plot-title", up),
    make("div", "plot-frame", scale, area, ticks),
    make("p", "plot-title plot-across", across + pooling),
    series.length > 1 ? legendOf(plot) : "",
    readoutOf(area, slots, describe, peaks.indexOf(tallest)),
    valuesOf(plot),
    saveButton(figureOf),
  );
}
