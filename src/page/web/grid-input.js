// Turns a pointer and keys on the draft's picture into changes of its grid.
import { keyOf, listenForTaps } from "./controls.js";
import { byId } from "./dom.js";
import { hasRoomFor, isWallAt, piecesAt, withPieceMoved, withTool } from "./draft.js";
import { sizeOf } from "./layers.js";
import { chosenTool, STAMPS } from "./palette.js";
import { THIN_WALL } from "./shapes.js";
import { sideBetween, withSidesToggled } from "./thin-walls.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0] };

/**
 * @typedef {object} Listener
 * @property {(grid: string) => void} onStroke the grid in the middle of a stroke
 * @property {(grid: string) => void} onChange the grid after one step of undo
 * @property {() => void} onHold a piece was picked up or let go
 * @property {() => void} onCursor
 */

/** @param {PointerEvent} event */
const isMouse = (event) => event.pointerType === "mouse";

export class GridInput {
  /** The piece that is held. @type {Piece | null} */
  piece = null;
  cursor = 0;
  /** The key of the arrow towards the side of the cursor that is pointed at. */
  #towards = "ArrowRight";
  #grid = ".";
  /** What a pointer that is down paints, and the grid before it. @type {{ symbol: string, before: string } | null} */
  #stroke = null;
  /** The tool that goes on or under the pressed piece, unless that is dragged away. @type {string | null} */
  #stacking = null;
  #surface = byId("draft-board");
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    const surface = this.#surface;
    surface.addEventListener("pointerdown", (event) => {
      if (!isMouse(event) || event.button !== 0) return;
      surface.setPointerCapture(event.pointerId);
      this.#pointAt(event);
      this.#press();
    });
    surface.addEventListener("pointermove", (event) => {
      if (!isMouse(event)) return;
      this.#drag(this.#cellUnder(event));
      if (this.isOnSides) this.#pointAt(event);
    });
    surface.addEventListener("pointerup", (event) => {
      if (isMouse(event) && event.button === 0 && surface.hasPointerCapture(event.pointerId)) this.#release();
    });
    surface.addEventListener("pointercancel", (event) => isMouse(event) && this.#cancel());
    // A finger that comes down may be about to pan or pinch, so only a finished tap edits.
    listenForTaps(surface, (event) => {
      this.#pointAt(event);
      this.#press();
      this.#release();
    });
    surface.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#type(keyOf(event), event.shiftKey)) event.preventDefault();
    });
  }

  /** @param {string} grid */
  show(grid) {
    if (grid === this.#grid) return;
    const [{ rows, cols }, before] = [sizeOf(grid), sizeOf(this.#grid)];
    this.#grid = grid;
    this.piece = null;
    const isResized = rows !== before.rows || cols !== before.cols;
    this.#point(isResized ? this.#nearestCell(1, 1) : this.cursor);
  }

  /** Whether a click toggles a thin wall. */
  get isOnSides() {
    return chosenTool() === THIN_WALL && this.piece === null;
  }

  /** The side of the cursor that is pointed at. */
  get side() {
    const [y, x] = this.#placeOf(this.cursor);
    const [down, across] = STEPS[this.#towards];
    return sideBetween({ x, y }, { x: x + across, y: y + down });
  }

  #toggleSide() {
    this.#listener.onChange(withSidesToggled(this.#grid, [this.side]));
  }

  #press() {
    const [tool, [top]] = [chosenTool(), piecesAt(this.#grid, this.cursor)];
    if (this.piece !== null) this.#drop(this.piece);
    else if (this.isOnSides) this.#toggleSide();
    else if (top && tool !== ".") {
      this.#stacking = hasRoomFor(this.#grid, this.cursor, tool) ? tool : null;
      this.#hold(top);
    } else if (!"#.".includes(tool)) this.#listener.onChange(withTool(this.#grid, this.cursor, tool));
    else {
      this.#stroke = { symbol: isWallAt(this.#grid, this.cursor) ? "." : tool, before: this.#grid };
      this.#grid = withTool(this.#grid, this.cursor, this.#stroke.symbol);
      this.#listener.onStroke(this.#grid);
    }
  }

  /** @param {number} cell */
  #drag(cell) {
    if (cell === this.cursor) return;
    const crossed = this.#cellsBetween(this.cursor, cell);
    this.#stacking = null;
    this.#point(cell);
    if (!this.#stroke) return;
    const before = this.#grid;
    for (const each of crossed) {
      if (piecesAt(this.#grid, each).length === 0) this.#grid = withTool(this.#grid, each, this.#stroke.symbol);
    }
    if (this.#grid !== before) this.#listener.onStroke(this.#grid);
  }

  /** A piece that was only tapped stays held, so that its numbers can be read with no finger in the way. */
  #release() {
    const tool = this.#stacking;
    this.#stacking = null;
    if (tool) this.#listener.onChange(withTool(this.#grid, this.cursor, tool));
    else if (this.piece !== null && this.piece.cell !== this.cursor) this.#drop(this.piece);
    if (!this.#stroke) return;
    this.#stroke = null;
    this.#listener.onChange(this.#grid);
  }

  #cancel() {
    const before = this.#stroke?.before;
    this.#stacking = null;
    this.#stroke = null;
    if (before) this.#listener.onStroke(before);
    if (this.piece !== null) this.#hold(null);
  }

  /**
   * Returns whether the key meant anything.
   * @param {string} key
   * @param {boolean} isShifted
   */
  #type(key, isShifted) {
    if (key in STEPS) this.#towards = key;
    if (key in STEPS && isShifted) this.#toggleSide();
    else if (key in STEPS) {
      const [[row, col], [down, across]] = [this.#placeOf(this.cursor), STEPS[key]];
      this.#point(this.#nearestCell(row + down, col + across));
      byId("draft-cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (key in STAMPS) this.#listener.onChange(withTool(this.#grid, this.cursor, STAMPS[key]));
    else if (key === "Escape" && this.piece !== null) this.#hold(null);
    else if (key === "Space" || key === "Enter") {
      this.#press();
      this.#release();
    } else return false;
    return true;
  }

  /** @param {Piece | null} piece */
  #hold(piece) {
    this.piece = piece;
    this.#listener.onHold();
    this.#point(this.cursor);
  }

  /**
   * A marble that is put back where it was gives way to the tile under it.
   * @param {Piece} piece
   */
  #drop(piece) {
    const [grid, cell] = [this.#grid, this.cursor];
    if (hasRoomFor(grid, cell, piece.symbol)) this.#listener.onChange(withPieceMoved(grid, piece, cell));
    else this.#hold(cell === piece.cell && !piece.isTile ? (piecesAt(grid, cell)[1] ?? null) : null);
  }

  /** @param {number} cell */
  #point(cell) {
    const [[row, col], cursor] = [this.#placeOf(cell), byId("draft-cursor")];
    this.cursor = cell;
    cursor.style.translate = `${100 * col}% ${100 * row}%`;
    cursor.dataset.held = this.piece?.symbol ?? "";
    cursor.dataset.towards = this.isOnSides ? this.#towards : "";
    this.#listener.onCursor();
  }

  /**
   * Points at the cell under the pointer, and at the side of it that is nearest.
   * @param {PointerEvent} event
   */
  #pointAt(event) {
    const cell = this.#cellUnder(event);
    const [row, col] = this.#placeOf(cell);
    const { x, y } = this.#spotUnder(event);
    const across = x - col - 0.5;
    const down = y - row - 0.5;
    if (Math.abs(across) > Math.abs(down)) this.#towards = across > 0 ? "ArrowRight" : "ArrowLeft";
    else this.#towards = down > 0 ? "ArrowDown" : "ArrowUp";
    this.#point(cell);
  }

  /** @param {PointerEvent} event */
  #cellUnder(event) {
    const { x, y } = this.#spotUnder(event);
    return this.#nearestCell(Math.floor(y), Math.floor(x));
  }

  /**
   * In cells from the top left corner.
   * @param {PointerEvent} event
   */
  #spotUnder({ clientX, clientY }) {
    const { left, top, width } = this.#surface.getBoundingClientRect();
    const side = width / sizeOf(this.#grid).cols;
    return { x: (clientX - left) / side, y: (clientY - top) / side };
  }

  /**
   * @param {number} row
   * @param {number} col
   */
  #nearestCell(row, col) {
    const { rows, cols } = sizeOf(this.#grid);
    return Math.max(0, Math.min(rows - 1, row)) * cols + Math.max(0, Math.min(cols - 1, col));
  }

  /** @param {number} cell */
  #placeOf(cell) {
    const { cols } = sizeOf(this.#grid);
    return [Math.floor(cell / cols), cell % cols];
  }

  /**
   * A quick hand skips cells between two events.
   * @param {number} from
   * @param {number} to
   */
  #cellsBetween(from, to) {
    const [[row, col], [lastRow, lastCol]] = [this.#placeOf(from), this.#placeOf(to)];
    const length = Math.max(Math.abs(lastRow - row), Math.abs(lastCol - col));
    return Array.from({ length }, (_, step) => {
      const share = (step + 1) / length;
      return this.#nearestCell(Math.round(row + share * (lastRow - row)), Math.round(col + share * (lastCol - col)));
    });
  }
}
