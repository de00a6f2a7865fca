// The draft's picture, with what each edit would do written on its cell.
import { drawGrid } from "./board.js";
import { byId, grouped, percent } from "./dom.js";
import { findEffects } from "./engine.js";
import { layersOf } from "./layers.js";
import { THIN_WALL_WIDTH } from "./thin-walls.js";

/** Purple and green differ for every common colour blindness, and neither is a marble's colour. */
const SCALE = { less: "153 92 184", more: "45 166 106" };
const INK = { changed: "#12151b", onFloor: "#6f6b61", onWall: "#c3c9d4", untouched: "#444c5c47" };
/** The colour is full once a value is doubled or halved. */
const FULL_RATIO = 2;
const LEAST_STRENGTH = 0.25;
const MIN_PIXELS_FOR_NUMBERS = 16;
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** @typedef {{ grid: string, graph: Graph | null, piece: Piece | null, isOfSides: boolean, column: keyof Measures | "", pixels: number }} Subject */

export class Overlay {
  /** By `placeOf`. @type {Map<number, Effect>} */
  #effects = new Map();
  #finding = new AbortController();
  #onPart;

  /** @param {() => void} onPart called whenever it knows more */
  constructor(onPart) {
    this.#onPart = onPart;
  }

  /** @param {Subject} subject */
  async show({ grid, graph, piece, isOfSides, column, pixels }) {
    this.stop();
    const canvas = drawGrid(grid, pixels);
    byId("draft-picture").replaceChildren(canvas);
    if (!graph) return;
    const cells = new CellPainter(canvas, grid);
    cells.dimUntouched(graph.tidied);
    if (!column) return;
    const now = graph.measures.moves === null ? null : Number(graph.measures[column] ?? Infinity);
    const question = { grid, piece: piece?.cell ?? null, isTile: piece?.isTile ?? false, isOfSides, column };
    try {
      await findEffects(question, graph.measures.states, this.#finding.signal, (effects, edits) => {
        for (const effect of effects) {
          this.#effects.set(placeOf(effect), effect);
          if (isOfSides) cells.writeOnSide(effect, markOf(effect), colourOf(effect, now));
          else cells.write(effect.cell, markOf(effect), colourOf(effect, now));
        }
        const { size } = this.#effects;
        byId("overlay-progress").textContent = size < edits ? `${percent(size / edits)} of ${grouped(edits)} edits…` : "";
        this.#onPart();
      });
    } catch (error) {
      byId("overlay-progress").textContent = `No numbers: ${/** @type {Error} */ (error).message}.`;
    }
  }

  stop() {
    this.#finding.abort();
    this.#finding = new AbortController();
    this.#effects.clear();
    byId("overlay-progress").textContent = "";
  }

  /**
   * The value of a cell or of one of its sides in full, or null if it has none yet.
   * @param {number} cell
   */
  wordsAt(cell, isBelow = false) {
    const effect = this.#effects.get(placeOf({ cell, isBelow }));
    if (!effect) return null;
    if (effect.isTooLarge) return "too many states";
    if (!effect.isSolvable) return "unsolvable";
    return typeof effect.value === "number" ? grouped(effect.value) : "none";
  }
}

/** @param {Effect} effect */
function placeOf({ cell, isBelow }) {
  return 2 * cell + Number(isBelow);
}

/** @param {Effect} effect */
function markOf({ value, isSolvable, isTooLarge }) {
  if (!isSolvable) return isTooLarge ? "?" : "×";
  if (typeof value !== "number") return "–";
  return value < 1000 ? String(Math.round(10 * value) / 10) : SHORT.format(value);
}

/**
 * Null where nothing changes, or there is nothing to compare.
 * @param {Effect} effect
 * @param {number | null} now null if the board is unsolvable
 */
function colourOf({ value, isSolvable }, now) {
  const after = value ?? Infinity;
  if (!isSolvable || after === now) return null;
  const growth = now === null ? 1 : Math.log((after + 1) / (now + 1)) / Math.log(FULL_RATIO);
  const strength = LEAST_STRENGTH + (1 - LEAST_STRENGTH) * Math.min(1, Math.abs(growth));
  return `rgb(${growth < 0 ? SCALE.less : SCALE.more} / ${0.85 * strength})`;
}

class CellPainter {
  #pen;
  #layers;
  #cols;
  #side;
  #floorMargin;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string} grid
   */
  constructor(canvas, grid) {
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#layers = layersOf(grid);
    this.#cols = this.#layers.cols;
    this.#side = canvas.width / this.#cols;
    this.#floorMargin = /[^.]/.test(this.#layers.sides) ? THIN_WALL_WIDTH / 2 + 0.02 : 0.02;
    this.#pen.textAlign = "center";
    this.#pen.textBaseline = "middle";
  }

  /** @param {string} tidied */
  dimUntouched(tidied) {
    const { cells } = this.#layers;
    for (const { index } of layersOf(tidied).cells.matchAll(/#/g)) {
      if (cells[index] === ".") this.#fill(index, INK.untouched, 0);
    }
  }

  /**
   * @param {number} cell
   * @param {string} mark
   * @param {string | null} colour
   */
  write(cell, mark, colour) {
    const [pen, side, isWall] = [this.#pen, this.#side, this.#layers.cells[cell] === "#"];
    const isTile = this.#layers.tiles[cell] !== ".";
    // A wall or a tile keeps a frame, so that it still looks like one.
    const margin = isWall ? 0.19 : isTile ? 0.26 : this.#floorMargin;
    if (colour || isTile) this.#fill(cell, "#fff", margin);
    if (colour) this.#fill(cell, colour, margin);
    if (side < MIN_PIXELS_FOR_NUMBERS) return;
    pen.font = `${colour ? 700 : 400} ${0.38 * side}px system-ui, sans-serif`;
    pen.fillStyle = colour ? INK.changed : isWall ? INK.onWall : INK.onFloor;
    const { x, y } = this.#cornerOf(cell);
    pen.fillText(mark, x + side / 2, y + 0.53 * side, (0.94 - 2 * margin) * side);
  }

  /**
   * On a tag in the middle of the side, so that a thin wall shows at both its ends.
   * @param {Effect} effect
   * @param {string} mark
   * @param {string | null} colour
   */
  writeOnSide({ cell, isBelow }, mark, colour) {
    const pen = this.#pen;
    const side = this.#side;
    const corner = this.#cornerOf(cell);
    const x = corner.x + (isBelow ? 0.5 : 1) * side;
    const y = corner.y + (isBelow ? 1 : 0.5) * side;
    for (const paint of colour ? ["#fff", colour] : ["#fff"]) {
      pen.fillStyle = paint;
      pen.fillRect(x - 0.19 * side, y - 0.15 * side, 0.38 * side, 0.3 * side);
    }
    if (side < MIN_PIXELS_FOR_NUMBERS) return;
    pen.font = `${colour ? 700 : 400} ${0.26 * side}px system-ui, sans-serif`;
    pen.fillStyle = colour ? INK.changed : INK.onFloor;
    pen.fillText(mark, x, y + 0.02 * side, 0.36 * side);
  }

  /**
   * @param {number} cell
   * @param {string} colour
   * @param {number} margin as a share of the cell
   */
  #fill(cell, colour, margin) {
    const [{ x, y }, gap] = [this.#cornerOf(cell), margin * this.#side];
    this.#pen.fillStyle = colour;
    this.#pen.fillRect(x + gap, y + gap, this.#side - 2 * gap, this.#side - 2 * gap);
  }

  /** @param {number} cell */
  #cornerOf(cell) {
    return { x: (cell % this.#cols) * this.#side, y: Math.floor(cell / this.#cols) * this.#side };
  }
}
