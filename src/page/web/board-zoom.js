// Shows a large board whole, or up close in a frame that scrolls after its marbles.
import { byId } from "./dom.js";

/** Pixels to a cell: the least at which a marble is seen, those of the first step closer, and the most. */
export const CELL = { visible: 10, first: 20, largest: 48 };
/** A board with no more cells to a side reads well on any screen. */
const MAX_SMALL_SIDE = 16;
const STEP = 1.5;

export class BoardZoom {
  #frame = byId("board-frame");
  #board;
  #cols = 1;
  /** The cells to keep in view, most important first. @type {number[]} */
  #followed = [];

  /** @param {HTMLElement} board */
  constructor(board) {
    this.#board = board;
    byId("board-zoom-in").addEventListener("click", () => this.#zoomTo(Math.max(CELL.first, this.#cellPixels * STEP)));
    byId("board-zoom-out").addEventListener("click", () => this.#zoomTo(this.#cellPixels / STEP));
    byId("board-fit").addEventListener("click", () => this.#zoomTo(0));
  }

  get #cellPixels() {
    return this.#board.getBoundingClientRect().width / this.#cols;
  }

  /**
   * @param {number} rows
   * @param {number} cols
   */
  start(rows, cols) {
    this.#cols = cols;
    byId("board-tools").hidden = Math.max(rows, cols) <= MAX_SMALL_SIDE;
    this.#zoomTo(0);
  }

  /**
   * Centres as many of these cells as fit in the frame together.
   * @param {number[]} cells most important first
   * @param {ScrollBehavior} behavior
   */
  follow(cells, behavior) {
    this.#followed = cells;
    if (cells.length === 0 || !this.#frame.classList.contains("zoomed")) return;
    const [side, { clientWidth, clientHeight }] = [this.#cellPixels, this.#frame];
    let box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    for (const cell of cells) {
      const [x, y] = [side * (cell % this.#cols), side * Math.floor(cell / this.#cols)];
      const [left, right] = [Math.min(box.left, x), Math.max(box.right, x + side)];
      const [top, bottom] = [Math.min(box.top, y), Math.max(box.bottom, y + side)];
      const fits = right - left + 2 * side <= clientWidth && bottom - top + 2 * side <= clientHeight;
      if (fits || cell === cells[0]) box = { left, right, top, bottom };
    }
    const [left, top] = [(box.left + box.right - clientWidth) / 2, (box.top + box.bottom - clientHeight) / 2];
    this.#frame.scrollTo({ left, top, behavior });
  }

  /** @param {number} pixels to a cell. With too few to fill the frame, the whole board is shown. */
  #zoomTo(pixels) {
    const wanted = Math.min(pixels, CELL.largest);
    this.#frame.classList.remove("zoomed");
    this.#frame.classList.toggle("zoomed", wanted > this.#cellPixels + 0.5);
    this.#frame.style.setProperty("--cell", `${wanted}px`);
    this.#frame.style.setProperty("--enlarged", String(Math.max(1, CELL.visible / this.#cellPixels)));
    this.follow(this.#followed, "instant");
  }
}
