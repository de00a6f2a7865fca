// Pictures of boards. Red marbles are round and blue ones square, so that colour is not needed.
import { make } from "./dom.js";

const PAINT = { wall: "#444c5c", floor: "#f3efe6", line: "#e2dccd", O: "#11141a", R: "#d9480f", B: "#1668b8" };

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
      const side = cell * (symbol === "O" ? 0.86 : 0.76);
      const inset = (cell - side) / 2;
      pen.fillStyle = PAINT[symbol];
      pen.beginPath();
      pen.roundRect(piece.index * cell + inset, y * cell + inset, side, side, side / (symbol === "B" ? 6 : 2));
      pen.fill();
    }
  });
  return canvas;
}

export class BoardView {
  /**
   * @param {HTMLElement} frame
   * @param {string} grid
   */
  constructor(frame, grid) {
    this.frame = frame;
    this.cols = grid.split("/")[0].length;
    const cells = grid.replaceAll("/", "");
    this.hole = cells.indexOf("O");
    this.pieces = ["R", "B"].flatMap((colour) =>
      Array.from(cells.matchAll(new RegExp(colour, "g")), ({ index }) => ({
        colour,
        cell: index,
        element: make("span", `marble ${colour}`, colour),
      })),
    );
    frame.style.setProperty("--cols", String(this.cols));
    frame.style.setProperty("--rows", String(cells.length / this.cols));
    frame.replaceChildren(drawGrid(grid, 840, "O"), ...this.pieces.map((piece) => piece.element));
  }

  /** @param {number[]} cells the reds' cell numbers, -1 for one that dropped, then the blues' */
  show(cells) {
    const targets = cells.map((cell, place) => ({ colour: this.pieces[place].colour, cell }));
    /** @param {number} cell */
    const spot = (cell) => [Math.floor(cell / this.cols), cell % this.cols];
    // Marbles of a colour are interchangeable, so each piece takes the nearest cell in line with it.
    const pairs = this.pieces.flatMap((piece) =>
      targets
        .filter((target) => target.colour === piece.colour)
        .map((target) => {
          const [from, to] = [piece.cell, target.cell].map((cell) => spot(cell < 0 ? this.hole : cell));
          const [down, across] = [Math.abs(from[0] - to[0]), Math.abs(from[1] - to[1])];
          return { piece, target, to, cost: down + across + (down && across ? 1000 : 0) };
        }),
    );
    const taken = new Set();
    for (const { piece, target, to } of pairs.sort((a, b) => a.cost - b.cost)) {
      if (taken.has(piece) || taken.has(target)) continue;
      taken.add(piece).add(target);
      piece.cell = target.cell;
      piece.element.style.translate = `${100 * to[1]}% ${100 * to[0]}%`;
      piece.element.classList.toggle("dropped", target.cell < 0);
    }
    const places = this.pieces.map(({ colour, cell }) =>
      cell < 0 ? "red dropped" : `${colour === "R" ? "red" : "blue"} at r${spot(cell).join("c")}`,
    );
    this.frame.ariaLabel = `Board: ${places.join(", ")}; hole at r${spot(this.hole).join("c")}`;
  }
}
