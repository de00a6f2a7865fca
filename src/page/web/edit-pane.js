// The editor's half of the screen: the draft's picture, its tools and its state in a line.
import { MAX_PIXELS } from "./board.js";
import { page } from "./data.js";
import { byId, counted, grouped, make } from "./dom.js";
import { isWallAt, MAX_SIDE, mirrored, piecesAt, turnedClockwise, withCols, withRows } from "./draft.js";
import { GridInput } from "./grid-input.js";
import { sizeOf } from "./layers.js";
import { Overlay } from "./overlay.js";
import { thinWallsOf } from "./thin-walls.js";

const FITTED_PIXELS = 1040;
const LARGE_CELL_PIXELS = 40;
/** With more cells to a side, numbers get too small to read. */
const MAX_LEGIBLE_SIDE = 16;
const RULER_STEPS = [1, 2, 5, 10, 20];

/** @type {Record<string, string>} */
const WORDS = { R: "red", B: "blue", ...Object.fromEntries(page.tiles.map(({ symbol, label }) => [symbol, `the ${label}`])) };

const measure = /** @type {HTMLSelectElement} */ (byId("overlay-measure"));
const largeCells = /** @type {HTMLInputElement} */ (byId("large-cells"));
const sides = {
  rows: /** @type {HTMLInputElement} */ (byId("draft-rows")),
  cols: /** @type {HTMLInputElement} */ (byId("draft-cols")),
};

const SIDES = /** @type {const} */ (["rows", "cols"]);

export class EditPane {
  #grid = ".";
  /** @type {Graph | null} */
  #graph = null;
  #overlay = new Overlay(() => this.#describeCursor());
  #input;

  /** @param {Pick<import("./grid-input.js").Listener, "onStroke" | "onChange">} listener */
  constructor({ onStroke, onChange }) {
    const draw = () => this.#draw();
    this.#input = new GridInput({ onStroke, onChange, onHold: draw, onCursor: () => this.#describeCursor() });
    measure.addEventListener("change", draw);
    byId("edit-tools").addEventListener("change", draw);
    largeCells.addEventListener("change", draw);
    const buttons = {
      rotate: () => turnedClockwise(this.#grid),
      mirror: () => mirrored(this.#grid),
      tidy: () => this.#graph?.tidied ?? this.#grid,
    };
    for (const [id, changed] of Object.entries(buttons)) byId(id).addEventListener("click", () => onChange(changed()));
    for (const box of Object.values(sides)) {
      box.max = String(MAX_SIDE);
      box.addEventListener("change", () => box.reportValidity() && this.#useTypedSize(onChange));
    }
    // A box reports its change only when it loses the focus, which comes after a press on the board, and in Safari
    // need not come with a click on a button.
    document.addEventListener("click", () => this.#useTypedSize(onChange), { capture: true });
    byId("draft-frame").addEventListener(
      "pointerdown",
      // The press was aimed at the board as it was, so it paints nothing.
      (event) => this.#useTypedSize(onChange) && event.stopPropagation(),
      { capture: true },
    );
  }

  /**
   * Resizes the draft to what the boxes say, and returns whether that changed it.
   * @param {(grid: string) => void} onChange
   */
  #useTypedSize(onChange) {
    if (!byId("edit-pane").checkVisibility()) return false;
    const size = sizeOf(this.#grid);
    const [rows, cols] = SIDES.map((side) => (sides[side].validity.valid ? sides[side].valueAsNumber : size[side]));
    if (rows === size.rows && cols === size.cols) return false;
    onChange(withCols(withRows(this.#grid, rows), cols));
    return true;
  }

  /**
   * @param {string} grid
   * @param {import("./spoilers.js").Analysis} analysis
   */
  show(grid, { graph, excuse }) {
    const [size, before] = [sizeOf(grid), sizeOf(this.#grid)];
    this.#grid = grid;
    this.#graph = graph;
    for (const side of SIDES) {
      // An analysis that arrives late must not wipe what is being typed.
      const isTypedIn = sides[side] === document.activeElement && size[side] === before[side];
      if (!isTypedIn) sides[side].valueAsNumber = size[side];
      byId("draft-frame").style.setProperty(`--${side}`, String(size[side]));
    }
    byId("tidy").ariaDisabled = String(!graph || graph.tidied === grid);
    byId("draft-status").textContent = graph ? summaryOf(graph) : excuse;
    byId("draft-status").classList.toggle("stranded", !graph?.solution);
    this.#input.show(grid);
    this.#draw();
  }

  stop() {
    this.#overlay.stop();
  }

  #draw() {
    const { rows, cols } = sizeOf(this.#grid);
    const isLegible = Math.max(rows, cols) <= MAX_LEGIBLE_SIDE;
    const isEnlarged = largeCells.checked && !isLegible;
    byId("large-cells-choice").hidden = isLegible;
    byId("draft-frame").classList.toggle("enlarged", isEnlarged);
    const step = isEnlarged ? 1 : (RULER_STEPS.find((each) => Math.max(rows, cols) <= each * MAX_LEGIBLE_SIDE) ?? 1);
    byId("row-numbers").replaceChildren(...rulerOf(rows, step));
    byId("col-numbers").replaceChildren(...rulerOf(cols, step));
    const pixels = isEnlarged ? Math.min(MAX_PIXELS, LARGE_CELL_PIXELS * Math.max(rows, cols)) : FITTED_PIXELS;
    const { piece, isOnSides } = this.#input;
    const held = piece && WORDS[piece.symbol];
    byId("overlay-edit").textContent = held ? `if ${held} goes there` : `if a ${isOnSides ? "side" : "cell"} is toggled`;
    const column = /** @type {keyof Measures | ""} */ (measure.value);
    this.#overlay.show({ grid: this.#grid, graph: this.#graph, piece, isOfSides: isOnSides, column, pixels });
    this.#describeCursor();
  }

  #describeSide() {
    const { x, y, isBelow } = this.#input.side;
    const stands = thinWallsOf(this.#grid).some((wall) => wall.x === x && wall.y === y && wall.isBelow === isBelow);
    const value = this.#overlay.wordsAt(y * sizeOf(this.#grid).cols + x, isBelow);
    const effect = value === null ? "" : `. ${stands ? "Without it" : "With a thin wall"}, ${measure.selectedOptions[0].text}: ${value}`;
    const place = `${isBelow ? "Below" : "Right of"} r${y}c${x}`;
    byId("cursor-note").textContent = Math.min(x, y) < 0 ? "The edge" : `${place}: ${stands ? "thin wall" : "no thin wall"}${effect}`;
  }

  #describeCursor() {
    if (this.#input.isOnSides) return this.#describeSide();
    const [{ cursor, piece }, { cols }] = [this.#input, sizeOf(this.#grid)];
    const [isWall, value] = [isWallAt(this.#grid, cursor), this.#overlay.wordsAt(cursor)];
    const [ground, toggled] = isWall ? ["wall", "floor"] : ["floor", "wall"];
    const pieces = piecesAt(this.#grid, cursor).map(({ symbol }) => WORDS[symbol]);
    const becomes = piece ? WORDS[piece.symbol] : toggled;
    const effect = value === null ? "" : `. With ${becomes} here, ${measure.selectedOptions[0].text}: ${value}`;
    byId("cursor-note").textContent = `r${Math.floor(cursor / cols)}c${cursor % cols}: ${pieces.join(" on ") || ground}${effect}`;
  }
}

/**
 * A mark for each row or column, numbered from 0 as in "r3c4".
 * @param {number} count
 * @param {number} step from one number to the next
 */
function rulerOf(count, step) {
  return Array.from({ length: count }, (_, place) => make("span", "", place % step === 0 ? String(place) : ""));
}

/** @param {Graph} graph */
function summaryOf({ measures: { moves, tier, difficulty, optimal_solutions, moves_to_strand }, obstacle }) {
  if (moves === null) return obstacle ? `Unsolvable: ${obstacle}.` : "Unsolvable.";
  const solutions = optimal_solutions === 1 ? "one solution" : `${grouped(optimal_solutions)} solutions`;
  const stranding = moves_to_strand === null ? "never strands" : `can strand after ${counted(moves_to_strand, "tilt")}`;
  return `${counted(moves, "tilt")} · ${tier}, ${difficulty?.toFixed(2)}\n${solutions} · ${stranding}`;
}
