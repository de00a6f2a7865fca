// A chart as an SVG file that stands alone. It is painted with attributes and for white paper,
// since slide programs ignore style sheets and the page may be dark.
import { download, make, makeSvg } from "./dom.js";

/** @typedef {{ at: number, label: string }} Tick `at` is from 0 to 1 along its axis. */

/**
 * @typedef {object} Figure
 * @property {{ title: string, ticks: Tick[] }} across
 * @property {{ title: string, ticks: Tick[] }} up
 * @property {SVGElement[]} marks placed with `xOf` and `yOf`
 * @property {{ name: string, mark: SVGElement }[]} keys each mark is centred on 0,0 and at most 28 wide
 * @property {string} [title] by default, the heading of the chart's section
 * @property {string} [caption]
 */

const [WIDTH, MARGIN, LINE_HEIGHT, FONT_SIZE, KEY_WIDTH] = [720, 20, 20, 13, 36];
/** How much wider the title's letters are than the others. */
const TITLE_WIDER = 1.45;
export const AREA = { left: 84, top: 76, width: 612, height: 280 };
const FONT = "Helvetica, Arial, sans-serif";
const [INK, MUTED, GRID] = ["#1c2029", "#5d6573", "#dfdfda"];

/** The series of plot.css, in its light colours. */
const PAINTS = new Map([
  ["series-0", { colour: "#1668b8", dashes: "none" }],
  ["series-1", { colour: "#b84a00", dashes: "7 3" }],
  ["series-2", { colour: "#00775a", dashes: "2 3" }],
  ["series-3", { colour: "#8b3a96", dashes: "9 3 2 3" }],
  ["series-4", { colour: INK, dashes: "14 4" }],
  ["series-5", { colour: "#b8920a", dashes: "4 4" }],
  ["series-6", { colour: "#e0527f", dashes: "2 2 2 7" }],
  ["series-7", { colour: "#1aa3b5", dashes: "12 3 2 3 2 3" }],
  ["series-total", { colour: "#9aa0ab", dashes: "none" }],
  ["series-escape", { colour: "url(#dotted)", dashes: "none" }],
  ["series-unsolvable", { colour: "url(#hatched)", dashes: "none" }],
]);

/** @param {string} className */
export function paintOf(className) {
  return PAINTS.get(className) ?? { colour: INK, dashes: "none" };
}

/** @param {number} share of the way across */
export function xOf(share) {
  return Number((AREA.left + share * AREA.width).toFixed(2));
}

/** @param {number} share of the way up */
export function yOf(share) {
  return Number((AREA.top + (1 - share) * AREA.height).toFixed(2));
}

/**
 * @param {Record<string, string | number>} attributes
 * @param {...SVGElement} children
 */
export function groupOf(attributes, ...children) {
  return holding(makeSvg("g", attributes), ...children);
}

/**
 * @param {SVGElement} parent
 * @param {...(SVGElement | string)} children
 */
export function holding(parent, ...children) {
  parent.append(...children);
  return parent;
}

/**
 * @param {string} words
 * @param {Record<string, string | number>} attributes
 */
function textOf(words, attributes) {
  return holding(makeSvg("text", attributes), words);
}

/** @param {string} words */
function widthOf(words) {
  const pen = /** @type {CanvasRenderingContext2D} */ (make("canvas", "").getContext("2d"));
  pen.font = `${FONT_SIZE}px ${FONT}`;
  // Another computer may set it in a wider font.
  return 1.08 * pen.measureText(words).width;
}

/**
 * Cuts from the middle, since paths differ at their ends.
 * @param {string} words
 * @param {number} width
 */
function fitted(words, width) {
  const letters = [...words];
  let shown = words;
  for (let kept = letters.length >> 1; kept > 1 && widthOf(shown) > width; kept = Math.floor(0.9 * kept)) {
    shown = `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
  }
  return shown;
}

function patterns() {
  /** @type {(id: string, className: string, cut: SVGElement) => SVGElement} */
  const pattern = (id, className, cut) =>
    holding(
      makeSvg("pattern", { id, width: 5, height: 5, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" }),
      makeSvg("rect", { width: 5, height: 5, fill: paintOf(className).colour }),
      cut,
    );
  return holding(
    makeSvg("defs", {}),
    pattern("dotted", "series-2", makeSvg("circle", { cx: 2.5, cy: 2.5, r: 1, fill: "#fff" })),
    pattern("hatched", "series-1", makeSvg("rect", { width: 1.5, height: 5, fill: "#fff" })),
  );
}

/** @param {Figure} figure */
function axesOf({ across, up }) {
  /** @type {(at: number, stroke: string) => SVGElement} */
  const rule = (at, stroke) => makeSvg("path", { d: `M${xOf(0)} ${yOf(at)}H${xOf(1)}`, stroke });
  return groupOf(
    { "text-anchor": "middle" },
    ...up.ticks.flatMap(({ at, label }) => [
      rule(at, GRID),
      textOf(label, { x: xOf(0) - 8, y: yOf(at) + 4, "text-anchor": "end" }),
    ]),
    rule(0, MUTED),
    ...across.ticks.flatMap(({ at, label }) => [
      makeSvg("path", { d: `M${xOf(at)} ${yOf(0)}v4`, stroke: MUTED }),
      textOf(label, { x: xOf(at), y: yOf(0) + 19 }),
    ]),
    textOf(across.title, { x: xOf(0.5), y: yOf(0) + 42 }),
    textOf(up.title, { transform: `translate(${MARGIN + 6} ${yOf(0.5)}) rotate(-90)` }),
  );
}

/**
 * The keys side by side, on as many lines as they need.
 * @param {Figure["keys"]} keys
 * @param {number} top
 */
function legendOf(keys, top) {
  let [x, y] = [MARGIN, top];
  const entries = keys.map(({ name, mark }) => {
    const words = fitted(name, WIDTH - 2 * MARGIN - KEY_WIDTH);
    const width = KEY_WIDTH + widthOf(words);
    if (x > MARGIN && x + width > WIDTH - MARGIN) [x, y] = [MARGIN, y + LINE_HEIGHT];
    const entry = groupOf({ transform: `translate(${Math.round(x) + 14} ${y})` }, mark, textOf(words, { x: 20, y: 4 }));
    x += width + 14;
    return entry;
  });
  return { legend: groupOf({}, ...entries), bottom: y + LINE_HEIGHT };
}

/**
 * @param {Figure} figure
 * @param {string} title
 * @param {string} subject the boards that it is about
 */
function fileOf(figure, title, subject) {
  const { legend, bottom } = legendOf(figure.keys, yOf(0) + 68);
  const height = figure.caption ? bottom + LINE_HEIGHT + 4 : bottom;
  const size = { width: WIDTH, height };
  const picture = holding(
    makeSvg("svg", { ...size, viewBox: `0 0 ${WIDTH} ${height}`, "font-family": FONT, "font-size": FONT_SIZE, fill: INK }),
    holding(makeSvg("title", {}), title),
    patterns(),
    makeSvg("rect", { ...size, fill: "#fff" }),
    textOf(fitted(title, (WIDTH - 2 * MARGIN) / TITLE_WIDER), { x: MARGIN, y: 32, "font-size": 18, "font-weight": "bold" }),
    textOf(fitted(subject, WIDTH - 2 * MARGIN), { x: MARGIN, y: 52, fill: MUTED }),
    axesOf(figure),
    holding(groupOf({ id: "marks" }), ...figure.marks),
    legend,
    figure.caption ? textOf(figure.caption, { x: MARGIN, y: bottom + 8, fill: MUTED }) : "",
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(picture)}\n`;
}

/**
 * A button that saves a chart.
 * @param {() => Figure} figureOf
 */
export function saveButton(figureOf) {
  const button = make("button", "plot-save", "Save as SVG");
  button.onclick = () => {
    const figure = figureOf();
    const title = figure.title ?? button.closest("section")?.querySelector("h2, h3")?.textContent ?? "Chart";
    const subject = document.title.replace(/ · tiltgraph$/, "");
    download(fileOf(figure, title, subject), "image/svg+xml", `${title.toLowerCase().replace(/\W+/g, "-")}.svg`);
  };
  return button;
}
