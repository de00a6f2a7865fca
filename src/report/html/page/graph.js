// The state graph as a picture: a row for each depth.
import { make, makeSvg } from "./dom.js";

const MARGIN = { left: 44, other: 22 };
/** Past this many states, edges that do not go deeper are drawn only for the current state. */
export const MAX_STATES_WITH_BACK_EDGES = 60;

/** Each kind of node has its own shape. */
const SHAPES = {
  solvable: "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  start: "M-6-6h12v12h-12z",
  escape: "M0-8l8 8l-8 8l-8-8z",
  unsolvable: "M-4.5-4.5l9 9m0-9l-9 9",
};

export function graphLegend() {
  const marks = [
    ...Object.entries(SHAPES).map(([name, d]) => [name, `node ${name}`, d]),
    ["solution", "solution", "M-9 0h18"],
    ["you", "current", "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0"],
  ];
  return marks.map(([name, className, d]) => {
    const icon = makeSvg("svg", { viewBox: "-10 -10 20 20", width: 16, height: 16 });
    icon.append(makeSvg("path", { class: className, d }));
    return make("li", "", icon, name);
  });
}

export class GraphView {
  /**
   * @param {HTMLElement} frame
   * @param {import("./game.js").Game} game
   * @param {(state: number) => void} onPick
   */
  constructor(frame, game, onPick) {
    this.frame = frame;
    this.game = game;
    const { layers, distances } = game.graph;
    const widest = Math.max(...layers);
    const gap = Math.max(15, Math.min(84, (frame.clientWidth - MARGIN.left - 2 * MARGIN.other) / widest));
    const rise = Math.max(36, Math.min(80, (frame.clientHeight - 3 * MARGIN.other) / Math.max(1, layers.length - 1)));
    const width = Math.max(frame.clientWidth - 16, gap * widest + MARGIN.left + MARGIN.other);
    const middle = (width + MARGIN.left - MARGIN.other) / 2;
    this.points = layers.flatMap((size, depth) =>
      Array.from({ length: size }, (_, place) => ({ x: middle + gap * (place - (size - 1) / 2), y: MARGIN.other + rise * depth })),
    );

    const edges = this.points.flatMap((_, from) => game.edgesFrom(from).map((edge) => [from, edge.state]));
    /** @param {number[]} edge */
    const goesDeeper = ([from, to]) => this.points[to].y > this.points[from].y;
    const backEdges = distances.length > MAX_STATES_WITH_BACK_EDGES ? [] : edges.filter((edge) => !goesDeeper(edge));
    const solution = [];
    for (let from = 0, edge = game.bestEdge(0); edge; from = edge.state, edge = game.bestEdge(from)) {
      solution.push([from, edge.state]);
    }
    const depthLabels = layers.map((_, depth) => this.text(String(depth), 16, MARGIN.other + rise * depth, "depth"));
    const nodes = this.points.map(({ x, y }, state) => {
      const kind = state === 0 ? "start" : distances[state] === 0 ? "escape" : distances[state] < 0 ? "unsolvable" : "solvable";
      return makeSvg("path", { class: `node ${kind}`, d: SHAPES[kind], transform: `translate(${x} ${y})` });
    });
    this.trail = makeSvg("path", { class: "trail" });
    this.choices = makeSvg("g", {});
    this.current = makeSvg("circle", { class: "current", r: 12 });

    const picture = makeSvg("svg", { width, height: rise * (layers.length - 1) + 2 * MARGIN.other, role: "img", "aria-label": "State graph" });
    picture.append(this.lines(backEdges, "edge back"), this.lines(edges.filter(goesDeeper), "edge"), this.lines(solution, "solution"), this.trail);
    for (const element of [...depthLabels, this.choices, ...nodes, this.current]) picture.append(element);
    // The nearest node takes the click, because the shapes are too small for a finger.
    picture.addEventListener("click", (event) => {
      const { left, top } = picture.getBoundingClientRect();
      const away = this.points.map(({ x, y }) => Math.hypot(left + x - event.clientX, top + y - event.clientY));
      const nearest = Math.min(...away);
      if (nearest < 20) onPick(away.indexOf(nearest));
    });
    frame.replaceChildren(picture);
  }

  /**
   * An edge's path and midpoint. One that does not go deeper bows, to clear the one it returns by.
   * @param {number[]} edge
   */
  curve([from, to]) {
    const [a, b] = [this.points[from], this.points[to]];
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    const bow = b.y > a.y ? 0 : Math.min(0.6, 36 / length) * (b.x > a.x ? -1 : 1);
    const [dx, dy] = [(a.y - b.y) * bow, (b.x - a.x) * bow];
    const [x, y] = [(a.x + b.x) / 2, (a.y + b.y) / 2];
    return { path: `M${a.x} ${a.y}Q${x + dx} ${y + dy} ${b.x} ${b.y}`, x: x + dx / 2, y: y + dy / 2 };
  }

  /**
   * @param {number[][]} edges
   * @param {string} className
   */
  lines(edges, className) {
    return makeSvg("path", { class: className, d: edges.map((edge) => this.curve(edge).path).join("") });
  }

  /**
   * @param {string} content
   * @param {number} x
   * @param {number} y
   * @param {string} className
   */
  text(content, x, y, className) {
    const text = makeSvg("text", { class: className, x, y });
    text.textContent = content;
    return text;
  }

  /** Marks the game's state, the way there and the tilts from it. */
  update() {
    const { game, frame } = this;
    const walked = game.trail.map((step, place) => this.curve([game.trail[place - 1]?.state ?? 0, step.state]).path);
    this.trail.setAttribute("d", walked.join(""));
    const choices = game.edgesFrom(game.state).map(({ tilt, state }) => ({ tilt, edge: [game.state, state] }));
    const labels = choices.map(({ tilt, edge }) => this.text(tilt, this.curve(edge).x, this.curve(edge).y, "tilt"));
    this.choices.replaceChildren(this.lines(choices.map((choice) => choice.edge), "choice"), ...labels);
    const { x, y } = this.points[game.state];
    this.current.style.translate = `${x}px ${y}px`;
    frame.scrollTo(x - frame.clientWidth / 2, y - frame.clientHeight / 2);
  }
}
