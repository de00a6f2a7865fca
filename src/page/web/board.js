// Pictures of boards. Red marbles are round and blue ones square, so that colour is not needed.
import { make } from "./dom.js";

const PAINT = { wall: "#444c5c", floor: "#f3efe6", line: "#e2dccd", R: "#d9480f", B: "#1668b8" };
const ROLL_MS = 200;
const DROP_MS = 260;
/** How long a losing tilt stays on show. */
const LOSS_MS = 900;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{ colour: string, from: number, to: number, drops: boolean }} Roll */

/**
 * @param {string} grid
 * @param {number} pixels about how wide or tall to draw it
 * @param {string} pieces which of the symbols O, R and B to draw
 */
export function drawGrid(grid, pixels, pieces) {
  const rows = grid.split("/");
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
    for (const piece of row.matchAll(new RegExp(`[${pieces}]`, "g"))) {
      const symbol = /** @type {"O" | "R" | "B"} */ (piece[0]);
      pen.setTransform(cell, 0, 0, cell, (piece.index + 0.5) * cell, (y + 0.5) * cell);
      if (symbol === "O") drawHole(pen);
      else {
        pen.fillStyle = PAINT[symbol];
        pen.beginPath();
        pen.roundRect(-0.38, -0.38, 0.76, 0.76, symbol === "B" ? 0.13 : 0.38);
        pen.fill();
      }
      pen.resetTransform();
    }
  });
  return canvas;
}

/**
 * A pit with a rim and a lit far wall, so that it is not taken for a black marble.
 * @param {CanvasRenderingContext2D} pen with the cell's middle as its origin and the cell's side as its unit
 */
function drawHole(pen) {
  const pit = pen.createRadialGradient(0, -0.1, 0.26, 0, -0.1, 0.54);
  pit.addColorStop(0, "#07080b");
  pit.addColorStop(0.35, "#3a342a");
  pit.addColorStop(1, "#b3a688");
  pen.fillStyle = pit;
  pen.strokeStyle = "#00966f";
  pen.lineWidth = 0.07;
  pen.beginPath();
  pen.arc(0, 0, 0.43, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
}

export class BoardView {
  #frame;
  #marbles = make("div", "marbles");
  #cols = 1;
  #hole = 0;
  #takeBack = 0;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  /**
   * Draws a new board, with its marbles at rest.
   * @param {string} grid
   */
  start(grid) {
    const rows = grid.split("/");
    this.#cols = rows[0].length;
    this.#hole = rows.join("").indexOf("O");
    this.#frame.style.setProperty("--cols", String(this.#cols));
    this.#frame.style.setProperty("--rows", String(rows.length));
    this.#frame.replaceChildren(drawGrid(grid, 840, "O"), this.#marbles);
    this.place(grid);
  }

  /**
   * Puts the marbles where a grid has them, without rolling.
   * @param {string} grid
   */
  place(grid) {
    const marbles = Array.from(grid.replaceAll("/", "").matchAll(/[RB]/g));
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
    this.#frame.ariaLabel = `Board: ${places.join(", ")}; hole at ${this.#nameOf(this.#hole)}`;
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
