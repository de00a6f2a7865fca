// Pictures of boards. Red marbles are round and blue ones square, so that colour is not needed.
import { BoardZoom, CELL } from "./board-zoom.js";
import { Coins } from "./coins.js";
import { make } from "./dom.js";
import { gridOf, layersOf, piecesIn, rowsOf } from "./layers.js";
import { COIN, MARBLE_PAINT, marbleScale, SHAPES, WALL_PAINT } from "./shapes.js";
import { pathAlong, THIN_WALL_WIDTH, thinWallsOf } from "./thin-walls.js";
import { kindsAmong } from "./tiles.js";

const PAINT = { wall: WALL_PAINT, floor: "#f3efe6", line: "#e2dccd" };
const LEGEND_PIXELS = 66;
const BOARD_PIXELS = 840;
/** Phones draw no larger canvas. */
export const MAX_PIXELS = 4096;
const ROLL_MS = 200;
const DROP_MS = 260;
/** How long a losing tilt stays on show. */
const LOSS_MS = 900;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{ colour: string, from: number, to: number, drops: boolean }} Roll */

/**
 * @param {string} grid
 * @param {number} pixels about how wide or tall to draw it
 * @param {{ isBare?: boolean }} options a bare one lacks what a tilt can change: the marbles and the coins
 */
export function drawGrid(grid, pixels, { isBare = false } = {}) {
  const { cols, cells, tiles } = layersOf(grid);
  const rows = rowsOf(cells, cols);
  const cell = Math.ceil(pixels / Math.max(rows.length, rows[0].length));
  const canvas = make("canvas", "");
  canvas.width = cell * rows[0].length;
  canvas.height = cell * rows.length;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = PAINT.floor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  if (cell > 16) {
    pen.fillStyle = PAINT.line;
    for (let x = cell; x < canvas.width; x += cell) pen.fillRect(x - 1, 0, 2, canvas.height);
    for (let y = cell; y < canvas.height; y += cell) pen.fillRect(0, y - 1, canvas.width, 2);
  }
  rows.forEach((row, y) => {
    pen.fillStyle = PAINT.wall;
    for (const wall of row.matchAll(/#+/g)) pen.fillRect(wall.index * cell, y * cell, wall[0].length * cell, cell);
  });
  for (const { symbol, x, y } of piecesIn(isBare ? tiles.replaceAll(COIN, ".") : tiles, cols)) {
    pen.setTransform(cell, 0, 0, cell, (x + 0.5) * cell, (y + 0.5) * cell);
    drawTile(pen, symbol);
  }
  pen.setTransform(cell, 0, 0, cell, 0, 0);
  pen.strokeStyle = PAINT.wall;
  pen.lineWidth = Math.max(THIN_WALL_WIDTH, 1.5 / cell);
  pen.lineCap = "square";
  pen.stroke(new Path2D(pathAlong(thinWallsOf(grid))));
  const side = cell * marbleScale(tiles);
  for (const { symbol, x, y } of isBare ? [] : piecesIn(cells, cols)) {
    pen.setTransform(side, 0, 0, side, (x + 0.5) * cell, (y + 0.5) * cell);
    pen.fillStyle = symbol === "B" ? MARBLE_PAINT.B : MARBLE_PAINT.R;
    pen.beginPath();
    pen.roundRect(-0.38, -0.38, 0.76, 0.76, symbol === "B" ? 0.13 : 0.38);
    pen.fill();
  }
  pen.resetTransform();
  return canvas;
}

/**
 * One cell with that tile, to stand beside its name.
 * @param {string} symbol
 */
export function drawTileAlone(symbol) {
  const canvas = drawGrid(gridOf({ cols: 1, cells: ".", tiles: symbol }), LEGEND_PIXELS);
  canvas.className = "tile";
  canvas.ariaHidden = "true";
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} pen with the cell's middle as its origin and the cell's side as its unit
 * @param {string} symbol
 */
function drawTile(pen, symbol) {
  if (symbol === "O") return drawHole(pen);
  for (const { path, paint, width } of SHAPES[symbol]) {
    pen.fillStyle = paint;
    pen.strokeStyle = paint;
    pen.lineWidth = width ?? 1;
    if (width) pen.stroke(new Path2D(path));
    else pen.fill(new Path2D(path));
  }
}

/**
 * A shaft with a rim and a lit far wall, so that it is not taken for a black marble.
 * @param {CanvasRenderingContext2D} pen with the cell's middle as its origin and the cell's side as its unit
 */
function drawHole(pen) {
  const shaft = pen.createRadialGradient(0, -0.1, 0.26, 0, -0.1, 0.54);
  shaft.addColorStop(0, "#07080b");
  shaft.addColorStop(0.35, "#3a342a");
  shaft.addColorStop(1, "#b3a688");
  pen.fillStyle = shaft;
  pen.strokeStyle = "#00966f";
  pen.lineWidth = 0.07;
  pen.beginPath();
  pen.arc(0, 0, 0.43, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
}

export class BoardView {
  #frame;
  #zoom;
  #marbles = make("div", "marbles");
  #cols = 1;
  #coins = new Coins();
  /** Where each is, in words. */
  #places = { marbles: "", tiles: "", thinWalls: "" };
  #takeBack = 0;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.#frame = frame;
    this.#zoom = new BoardZoom(frame);
  }

  /**
   * Draws a new board, with its marbles at rest.
   * @param {string} grid
   */
  start(grid) {
    const { cols, tiles } = layersOf(grid);
    const walls = thinWallsOf(grid).map(({ x, y, isBelow }) => `${isBelow ? "below" : "right of"} r${y}c${x}`);
    const rows = tiles.length / cols;
    const pixels = Math.min(MAX_PIXELS, Math.max(BOARD_PIXELS, CELL.first * Math.max(rows, cols)));
    this.#cols = cols;
    this.#places.thinWalls = walls.length > 0 ? `thin wall ${walls.join(", ")}` : "";
    this.#frame.style.setProperty("--cols", String(cols));
    this.#frame.style.setProperty("--rows", String(rows));
    this.#frame.style.setProperty("--marble", String(marbleScale(tiles)));
    this.#frame.replaceChildren(drawGrid(grid, pixels, { isBare: true }), this.#marbles, this.#coins.picture);
    this.#coins.start(grid);
    this.#zoom.start(rows, cols);
    this.place(grid);
    this.showTiles(grid);
  }

  /**
   * Leaves just the coins that a grid has.
   * @param {string} grid
   */
  showTiles(grid) {
    const { cols, tiles } = layersOf(grid);
    const pieces = piecesIn(tiles, cols);
    const places = kindsAmong(tiles).map(({ symbol, label }) => {
      const cells = pieces.filter((piece) => piece.symbol === symbol).map(({ x, y }) => `r${y}c${x}`);
      return `${label} at ${cells.join(", ")}`;
    });
    this.#coins.show(tiles);
    this.#describe({ tiles: places.join("; ") });
  }

  /** @param {{ marbles?: string, tiles?: string }} changed */
  #describe(changed) {
    Object.assign(this.#places, changed);
    this.#frame.ariaLabel = `Board: ${Object.values(this.#places).filter(Boolean).join("; ")}`;
  }

  /**
   * Puts the marbles where a grid has them, without rolling.
   * @param {string} grid
   */
  place(grid) {
    const marbles = Array.from(layersOf(grid).cells.matchAll(/[RB]/g));
    this.roll(marbles.map(({ 0: colour, index }) => ({ colour, from: index, to: index, drops: false })));
  }

  /** @param {Roll[]} rolls */
  roll(rolls) {
    clearTimeout(this.#takeBack);
    this.#frame.classList.remove("lost");
    this.#marbles.replaceChildren(...rolls.map((roll) => this.#marbleOf(roll)));
    const places = rolls.map(
      ({ colour, to, drops }) => `${colour === "R" ? "red" : "blue"} ${drops ? "dropped" : `at ${this.#nameOf(to)}`}`,
    );
    this.#describe({ marbles: places.join(", ") });
    // Where not all fit, a marble that drops comes first, then red before blue, and then one that moves before one that rests.
    const rank = (/** @type {Roll} */ { colour, from, to, drops }) => (drops ? -(colour === "B" ? 2 : 1) : (colour === "R" ? 0 : 2) + (from === to ? 1 : 0));
    const followed = rolls.toSorted((one, other) => rank(one) - rank(other)).map(({ to }) => to);
    const glides = !REDUCED_MOTION.matches && rolls.some(({ from, to }) => from !== to);
    this.#zoom.follow(followed, glides ? "smooth" : "instant");
  }

  /** @param {Roll[]} rolls */
  rollBack(rolls) {
    this.roll(rolls.map(({ colour, from, to }) => ({ colour, from: to, to: from, drops: false })));
  }

  /**
   * Shows a losing tilt, then takes it back.
   * @param {Roll[]} rolls
   */
  rollAndReturn(rolls) {
    this.roll(rolls);
    this.#frame.classList.add("lost");
    this.#takeBack = setTimeout(() => this.rollBack(rolls), LOSS_MS);
  }

  /** @param {Roll} roll */
  #marbleOf({ colour, from, to, drops }) {
    const marble = make("span", `marble ${colour}${drops ? " dropped" : ""}`, colour);
    const translate = [from, to].map((cell) => `${100 * (cell % this.#cols)}% ${100 * Math.floor(cell / this.#cols)}%`);
    marble.style.translate = translate[1];
    if (from === to || REDUCED_MOTION.matches) return marble;
    marble.animate({ translate }, { duration: ROLL_MS, easing: "ease-in" });
    if (drops) marble.animate({ scale: [1, 0.3], opacity: [1, 0] }, { delay: ROLL_MS, duration: DROP_MS, fill: "backwards" });
    return marble;
  }

  /** @param {number} cell */
  #nameOf(cell) {
    return `r${Math.floor(cell / this.#cols)}c${cell % this.#cols}`;
  }
}
