// The state graph as a map to zoom and pan: a row for each depth, with the player's way marked.
import { byId, make } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { NODE_KINDS, Painter } from "./painter.js";
import { edgesFrom, pathTo, statesAlong } from "./routes.js";
import { Viewport } from "./viewport.js";

/** @typedef {import("./viewport.js").Point} Point */

/** With more in view, a sample of the edges is drawn, which keeps dragging smooth. */
const MAX_EDGES = 1500;
/** With more nodes in view, edges that lead no deeper are drawn only from the player's state. */
const MAX_NODES_WITH_BACK_EDGES = 60;
const FULL_SIZE_GAP = 24;
const MIN_DEPTH_LABEL_GAP = 22;
/** The nearest node takes a tap, because the shapes are too small for a finger. */
const TAP_REACH = 20;
const ZOOM_STEP = 1.7;

export class GraphView {
  #viewport = new Viewport();
  #canvas = /** @type {HTMLCanvasElement} */ (byId("graph-canvas"));
  /** @type {Graph | null} */
  #graph = null;
  /** Each drawn state's place in the picture's nodes. @type {Map<number, number>} */
  #places = new Map();
  #deepest = 0;
  /** The states from the start to the player's. */
  #trail = [0];
  #frameRequest = 0;

  /** @param {(path: string) => void} onPick gets the shortest path to the state that was picked */
  constructor(onPick) {
    const viewport = this.#viewport;
    const frame = byId("graph");
    listenForGestures(frame, {
      onPan: (pixels) => this.#move(() => viewport.panBy(pixels)),
      onZoom: (factor, anchor) => this.#move(() => viewport.zoomBy(factor, anchor)),
      onTap: (point) => {
        const state = this.#stateNear(point);
        if (this.#graph && state !== undefined && state !== this.#trail.at(-1)) onPick(pathTo(this.#graph, state));
      },
    });
    const buttons = {
      "zoom-in": () => this.#zoomBy(ZOOM_STEP),
      "zoom-out": () => this.#zoomBy(1 / ZOOM_STEP),
      fit: () => viewport.fit(),
      "find-me": () => viewport.closeInOn(this.#lastDrawnPoint()),
    };
    for (const [id, change] of Object.entries(buttons)) byId(id).addEventListener("click", () => this.#move(change));
    const measure = () => this.#move(() => viewport.resize({ x: frame.clientWidth, y: frame.clientHeight }));
    new ResizeObserver(measure).observe(frame);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", measure);
  }

  /**
   * Shows a graph, with the player at the end of a path. A new graph is fitted to the frame.
   * @param {Graph | null} graph
   * @param {string} path
   */
  show(graph, path) {
    if (graph !== this.#graph) {
      const { nodes = [], width = 0 } = graph?.picture ?? {};
      this.#graph = graph;
      this.#places = new Map(nodes.map(({ state }, place) => [state, place]));
      this.#deepest = nodes.reduce((deepest, { depth }) => Math.max(deepest, depth), 0);
      this.#viewport.start({ x: width, y: this.#deepest });
    }
    if (!graph) return;
    this.#trail = statesAlong(graph, path);
    byId("off-graph").hidden = this.#places.has(this.#trail[path.length]);
    this.#move(() => this.#viewport.follow(this.#lastDrawnPoint()));
  }

  /**
   * Changes the view, and draws it once however many changes a frame brings.
   * @param {() => void} change
   */
  #move(change) {
    change();
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = requestAnimationFrame(() => this.#graph && this.#draw(this.#graph));
  }

  /**
   * Zooms about the player if they are in view, and otherwise about the middle.
   * @param {number} factor
   */
  #zoomBy(factor) {
    const { size } = this.#viewport;
    const { x, y } = this.#lastDrawnPoint();
    const player = this.#pixelOf({ x, depth: y });
    this.#viewport.zoomBy(factor, this.#isInView(player) ? player : { x: size.x / 2, y: size.y / 2 });
  }

  /** Where the player is, or else where they left a picture that is not whole. */
  #lastDrawnPoint() {
    const place = this.#places.get(this.#trail.findLast((state) => this.#places.has(state)) ?? 0);
    const { x = 0, depth = 0 } = this.#graph?.picture.nodes[place ?? 0] ?? {};
    return { x, y: depth };
  }

  /** @param {{ x: number, depth: number }} node */
  #pixelOf({ x, depth }) {
    return { x: this.#viewport.pixelOf(x, "x"), y: this.#viewport.pixelOf(depth, "y") };
  }

  /** @param {Point} pixel */
  #isInView({ x, y }) {
    const { size } = this.#viewport;
    return x > -10 && y > -10 && x < size.x + 10 && y < size.y + 10;
  }

  /** @param {Point} point */
  #stateNear(point) {
    let [nearest, least] = [/** @type {number | undefined} */ (undefined), TAP_REACH];
    for (const node of this.#graph?.picture.nodes ?? []) {
      const { x, y } = this.#pixelOf(node);
      const distance = Math.hypot(x - point.x, y - point.y);
      if (distance < least) [nearest, least] = [node.state, distance];
    }
    return nearest;
  }

  /** @param {Graph} graph */
  #draw(graph) {
    const { size, scale } = this.#viewport;
    const { nodes } = graph.picture;
    const painter = new Painter(this.#canvas, size, Math.min(1, scale.x / FULL_SIZE_GAP, scale.y / FULL_SIZE_GAP));
    const pixels = nodes.map((node) => this.#pixelOf(node));
    const inView = pixels.map((pixel) => this.#isInView(pixel));
    this.#drawEdges(painter, graph.picture, pixels, inView);
    this.#drawPlayer(painter, graph, pixels);
    const kinds = nodes.map(({ state }) => kindOf(state, graph.distances[state]));
    for (const kind of NODE_KINDS) {
      painter.nodes(kind, pixels.filter((_, place) => inView[place] && kinds[place] === kind));
    }
    this.#labelDepths();
  }

  /**
   * @param {Painter} painter
   * @param {Picture} picture
   * @param {Point[]} pixels
   * @param {boolean[]} inView
   */
  #drawEdges(painter, { edges }, pixels, inView) {
    /** @param {Picture["edges"]} some */
    const sampleOf = (some) => {
      const stride = Math.ceil(some.length / MAX_EDGES);
      return some.filter((_, place) => place % stride === 0).map(({ from, to }) => [pixels[from], pixels[to]]);
    };
    const near = edges.filter(({ from, to, onSolution }) => onSolution || inView[from] || inView[to]);
    if (inView.filter(Boolean).length <= MAX_NODES_WITH_BACK_EDGES) {
      const back = near.filter(({ from, to }) => inView[from] && inView[to] && pixels[to].y <= pixels[from].y);
      painter.lines("back", sampleOf(back));
    }
    painter.lines("forward", sampleOf(near.filter((edge) => !edge.onSolution && pixels[edge.to].y > pixels[edge.from].y)));
    painter.lines("solution", sampleOf(near.filter((edge) => edge.onSolution)));
  }

  /**
   * Marks the player's state, the way there and the tilts from it, as far as the picture has them.
   * @param {Painter} painter
   * @param {Graph} graph
   * @param {Point[]} pixels
   */
  #drawPlayer(painter, graph, pixels) {
    /** @type {(state: number) => Point | undefined} */
    const pixelOf = (state) => pixels[this.#places.get(state) ?? -1];
    const walked = this.#trail.map(pixelOf);
    painter.lines("trail", walked.flatMap((to, step) => {
      const from = walked[step - 1];
      return from && to ? [[from, to]] : [];
    }));
    const here = walked.at(-1);
    byId("you").hidden = !here;
    if (!here) return;
    byId("you").style.translate = `${here.x}px ${here.y}px`;
    for (const { tilt, state } of edgesFrom(graph, this.#trail[this.#trail.length - 1])) {
      const there = pixelOf(state);
      if (!there) continue;
      painter.lines("choice", [[here, there]]);
      painter.letter(tilt, [here, there]);
    }
  }

  /** The numbers stand beside the picture, so no pan takes them out of view. */
  #labelDepths() {
    const { scale, size } = this.#viewport;
    const least = MIN_DEPTH_LABEL_GAP / scale.y;
    const every = least <= 1 ? 1 : least <= 2 ? 2 : 5 * Math.ceil(least / 5);
    const labels = [];
    for (let depth = 0; depth <= this.#deepest; depth += every) {
      const y = this.#viewport.pixelOf(depth, "y");
      if (y < 8 || y > size.y - 8) continue;
      const label = make("span", "", String(depth));
      label.style.top = `${y}px`;
      labels.push(label);
    }
    byId("graph-depths").replaceChildren(...labels);
  }
}

/**
 * @param {number} state
 * @param {number} distance
 * @returns {import("./painter.js").NodeKind}
 */
function kindOf(state, distance) {
  if (state === 0) return "start";
  if (distance === 0) return "escape";
  return distance < 0 ? "unsolvable" : "solvable";
}
