// The marks of a state graph, on a canvas and in its legend. Each kind has its own shape or size, so colour is not needed.
import { make, makeSvg } from "./dom.js";

/** @typedef {import("./viewport.js").Point} Point */
/** @typedef {keyof typeof NODES} NodeKind */
/** @typedef {keyof typeof LINES} LineKind */

/** @param {number} radius */
const circle = (radius) => `M-${radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0-${2 * radius} 0`;

/**
 * The marks and their names are those of the SVG, in src/draw. Paints are names of CSS variables, and fills are
 * colours. Later kinds are drawn over earlier ones.
 */
const NODES = {
  solvable: { shape: circle(5), paint: "muted", fill: "#ffffff" },
  unsolvable: { shape: "M-4.5-4.5h9v9h-9z", paint: "bad", fill: "#f6c9a8" },
  escape: { shape: "M0-7l7 7l-7 7l-7-7z", paint: "good", fill: "#7fd8be" },
  start: { shape: circle(6.5), paint: "ink", fill: "#f0e442" },
};
const NODE_STROKE = 1.8;
export const NODE_KINDS = /** @type {NodeKind[]} */ (Object.keys(NODES));

const LINES = {
  forward: { name: "tilt", paint: "faint", width: 1, dashes: [], opacity: 1 },
  back: { name: "tilt that leads no deeper", paint: "faint", width: 1, dashes: [3, 4], opacity: 1 },
  solution: { name: "solution", paint: "accent", width: 2.5, dashes: [], opacity: 1 },
  trail: { name: "your path", paint: "rare", width: 9, dashes: [], opacity: 0.3 },
  choice: { name: "your choices: Down, Left, Right, Up", paint: "ink", width: 1.3, dashes: [], opacity: 1 },
};

/** @param {import("./wording.js").Wording} wording */
export function graphLegend({ verb, end }) {
  const names = { solvable: `can ${verb}`, unsolvable: "unsolvable", escape: end, start: "start" };
  /** @type {(name: string, d: string, style: Record<string, string | number>) => HTMLElement} */
  const entry = (name, d, style) => {
    const icon = makeSvg("svg", { viewBox: "-10 -10 20 20", width: 18, height: 18, "aria-hidden": "true" });
    icon.append(makeSvg("path", { d, fill: "none", ...style }));
    return make("li", "", icon, name);
  };
  const nodes = /** @type {const} */ (["start", "solvable", "escape", "unsolvable"]).map((kind) => {
    const { shape, paint, fill } = NODES[kind];
    return entry(names[kind], shape, { stroke: `var(--${paint})`, fill, "stroke-width": NODE_STROKE });
  });
  const lines = Object.entries(LINES).map(([kind, { name, paint, width, dashes, opacity }]) => {
    const style = { stroke: `var(--${paint})`, "stroke-width": width, "stroke-dasharray": dashes.join(" ") || "none" };
    return entry(name, kind === "trail" ? "M-9 0h18" : "M-9 0h17M3-4l5 4l-5 4", { ...style, opacity });
  });
  return [...nodes, make("li", "", make("span", "you"), "you"), ...lines];
}

/**
 * The control point of an edge's curve. One that leads no deeper bows, to clear the one that it returns by.
 * @param {Point} from
 * @param {Point} to
 */
function bendOf(from, to) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const bow = down > 0 ? 0 : Math.min(0.5, 40 / Math.hypot(across, down));
  return { x: from.x + across / 2 - down * bow, y: from.y + down / 2 + across * bow };
}

/** Paints one frame. */
export class Painter {
  #pen;
  #style;
  #markSize;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Point} size
   * @param {number} markSize 1 for full size, and less where nodes are crowded
   */
  constructor(canvas, size, markSize) {
    canvas.width = Math.round(size.x * devicePixelRatio);
    canvas.height = Math.round(size.y * devicePixelRatio);
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#pen.scale(devicePixelRatio, devicePixelRatio);
    this.#style = getComputedStyle(canvas);
    this.#markSize = markSize;
  }

  /** Whether there is room for arrowheads and letters. */
  get #isRoomy() {
    return this.#markSize >= 0.6;
  }

  /**
   * @param {LineKind} kind
   * @param {Point[][]} edges
   */
  lines(kind, edges) {
    const pen = this.#pen;
    const { paint, width, dashes, opacity } = LINES[kind];
    pen.save();
    pen.strokeStyle = pen.fillStyle = this.#colour(paint);
    // Hairlines are many times faster to draw.
    pen.lineWidth = width === 1 && !this.#isRoomy ? 1 / devicePixelRatio : width * Math.max(0.6, this.#markSize);
    pen.globalAlpha = opacity;
    pen.setLineDash(dashes);
    for (const [from, to] of edges) {
      const bend = bendOf(from, to);
      pen.beginPath();
      pen.moveTo(from.x, from.y);
      if (to.y > from.y) pen.lineTo(to.x, to.y);
      else pen.quadraticCurveTo(bend.x, bend.y, to.x, to.y);
      pen.stroke();
      if (this.#isRoomy && kind !== "trail") this.#arrowhead(bend, to, 6 + 1.5 * width);
    }
    pen.restore();
  }

  /**
   * @param {NodeKind} kind
   * @param {Point[]} points
   */
  nodes(kind, points) {
    const pen = this.#pen;
    const { shape, paint, fill } = NODES[kind];
    const size = kind === "start" ? 1 : Math.max(this.#markSize, kind === "escape" && points.length < 100 ? 0.6 : 0);
    if (size < 0.4) {
      pen.fillStyle = this.#colour(paint);
      // Most dots of a crowded row fall on one another, and each spot is painted only once.
      const painted = new Set();
      for (const { x, y } of points) {
        const spot = (Math.round(y) << 14) + Math.round(x / 2);
        if (!painted.has(spot)) pen.fillRect(Math.round(x) - 1, Math.round(y) - 1, 3, 3);
        painted.add(spot);
      }
      return;
    }
    const outline = new Path2D(shape);
    pen.save();
    pen.strokeStyle = this.#colour(paint);
    pen.fillStyle = fill;
    pen.lineWidth = NODE_STROKE;
    const ratio = devicePixelRatio;
    for (const { x, y } of points) {
      pen.setTransform(size * ratio, 0, 0, size * ratio, x * ratio, y * ratio);
      pen.fill(outline);
      pen.stroke(outline);
    }
    pen.restore();
  }

  /**
   * Writes a tilt's letter on its edge, near the start of a long one.
   * @param {string} letter
   * @param {Point[]} edge
   */
  letter(letter, [from, to]) {
    if (!this.#isRoomy) return;
    const pen = this.#pen;
    const bend = bendOf(from, to);
    const along = Math.min(0.5, 60 / Math.hypot(to.x - from.x, to.y - from.y));
    /** @param {"x" | "y"} axis */
    const at = (axis) => (1 - along) ** 2 * from[axis] + 2 * along * (1 - along) * bend[axis] + along ** 2 * to[axis];
    pen.font = `700 11px ${this.#style.fontFamily}`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.lineJoin = "round";
    pen.lineWidth = 5;
    pen.strokeStyle = this.#colour("card");
    pen.fillStyle = this.#colour("ink");
    pen.strokeText(letter, at("x"), at("y"));
    pen.fillText(letter, at("x"), at("y"));
  }

  /**
   * @param {Point} from
   * @param {Point} node
   * @param {number} length
   */
  #arrowhead(from, node, length) {
    const distance = Math.hypot(node.x - from.x, node.y - from.y) / this.#markSize;
    const [dx, dy] = [(node.x - from.x) / distance, (node.y - from.y) / distance];
    const [tip, base, half] = [6, 6 + length, 0.42 * length];
    this.#pen.beginPath();
    this.#pen.moveTo(node.x - tip * dx, node.y - tip * dy);
    this.#pen.lineTo(node.x - base * dx - half * dy, node.y - base * dy + half * dx);
    this.#pen.lineTo(node.x - base * dx + half * dy, node.y - base * dy - half * dx);
    this.#pen.fill();
  }

  /** @param {string} name */
  #colour(name) {
    return this.#style.getPropertyValue(`--${name}`);
  }
}
