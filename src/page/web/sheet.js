// A pack on paper: the puzzles in black and white, then the answers on a page of their own.
import { page } from "./data.js";
import { byId, counted, make, makeSvg } from "./dom.js";
import { titleOf } from "./facts.js";
import { layersOf, piecesIn, rowsOf, sizeOf } from "./layers.js";
import { legendOf } from "./legend.js";
import { marbleScale, SHAPES } from "./shapes.js";
import { pathAlong, THIN_WALL_WIDTH, thinWallsOf } from "./thin-walls.js";

const KEY = "Red is a round R, blue a square B, and walls are grey.";
/** The classes of sheet.css, each with the longest side that it is for. */
const SIZES = Object.entries({ "": 12, "sheet-medium": 22, "sheet-large": 40, "sheet-huge": Infinity });

/** @param {string} symbol R or B */
function drawMarble(symbol) {
  const letter = makeSvg("text", { y: 2, transform: "scale(0.1)" });
  letter.append(symbol);
  const square = { x: -0.36, y: -0.36, width: 0.72, height: 0.72, rx: 0.1 };
  return [symbol === "B" ? makeSvg("rect", square) : makeSvg("circle", { r: 0.4 }), letter];
}

/** @param {string} symbol */
function drawTile(symbol) {
  if (symbol === "O") return [makeSvg("circle", { r: 0.4 }), makeSvg("circle", { r: 0.2 })];
  // A shape's first stroke is in ink, the next is cut out of that, and so on.
  return SHAPES[symbol].map(({ path, width }, place) => {
    const ink = place % 2 === 0 ? "#000" : "#fff";
    return makeSvg("path", width ? { d: path, fill: "none", stroke: ink, "stroke-width": width } : { d: path, fill: ink });
  });
}

/**
 * @param {{ symbol: string, x: number, y: number }} piece
 * @param {(symbol: string) => SVGElement[]} draw
 */
function placed({ symbol, x, y }, draw, scale = 1) {
  const group = makeSvg("g", { class: `sheet-${symbol}`, transform: `translate(${x + 0.5} ${y + 0.5}) scale(${scale})` });
  group.append(...draw(symbol));
  return group;
}

/** @param {string} symbol */
function drawTileAlone(symbol) {
  const picture = makeSvg("svg", { class: "tile", viewBox: "0 0 1 1" });
  picture.append(placed({ symbol, x: 0, y: 0 }, drawTile));
  return picture;
}

/**
 * In outlines, unlike the screen's canvas: they print sharply, and thousands of them take little memory.
 * @param {string} grid
 */
function drawPuzzle(grid) {
  const { cols: width, cells, tiles } = layersOf(grid);
  const [rows, height, scale] = [rowsOf(cells, width), cells.length / width, marbleScale(tiles)];
  const walls = rows.flatMap((row, y) => Array.from(row.matchAll(/#+/g), ({ 0: run, index: x }) => `M${x} ${y}h${run.length}v1H${x}z`));
  const across = rows.map((_, y) => `M0 ${y}H${width}`);
  const down = Array.from(rows[0], (_, x) => `M${x} 0V${height}`);
  const picture = makeSvg("svg", { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "xMinYMin" });
  picture.append(
    makeSvg("path", { class: "sheet-lines", d: [...across, ...down].join("") }),
    makeSvg("path", { class: "sheet-walls", d: walls.join("") }),
    makeSvg("path", { class: "sheet-thin-walls", d: pathAlong(thinWallsOf(grid)), "stroke-width": THIN_WALL_WIDTH }),
    makeSvg("rect", { class: "sheet-edge", width, height }),
  );
  for (const tile of piecesIn(tiles, width)) picture.append(placed(tile, drawTile));
  for (const marble of piecesIn(cells, width)) picture.append(placed(marble, drawMarble, scale));
  return picture;
}

/** @param {Level} level */
function captionOf(level) {
  return level.name === null ? titleOf(level) : `${level.board}. ${level.name}`;
}

/** @param {Level} level */
function puzzleOf(level) {
  const { rows, cols } = sizeOf(level.grid);
  const [className] = SIZES.find(([, side]) => Math.max(rows, cols) <= side) ?? SIZES[0];
  return make("figure", className, make("figcaption", "", captionOf(level)), drawPuzzle(level.grid));
}

/**
 * @param {Level} level
 * @param {string | null} solution
 */
function answerOf(level, solution) {
  const inFives = solution?.replace(/.{5}(?=.)/g, "$& ");
  const answer = solution === null ? "no solution" : `${inFives} (${counted(solution.length, "tilt")})`;
  return make("li", "", make("b", "", captionOf(level)), `: ${answer}`);
}

/**
 * Fills the sheet only while it is printed, since it is slow to draw and holds the answers.
 * @param {Pack} pack
 * @param {Level[]} levels
 * @param {string} rules
 */
export function prepareSheet({ title, solutions }, levels, rules) {
  byId("print-sheet").addEventListener("click", () => print());
  addEventListener("beforeprint", () => {
    const [puzzles, answers] = [make("div", "sheet-puzzles"), make("ul", "")];
    levels.forEach((level, place) => {
      puzzles.append(puzzleOf(level));
      answers.append(answerOf(level, solutions[place]));
    });
    const notation = make("p", "", "One shortest solution for each board: U is up, D down, L left and R right.");
    byId("sheet").replaceChildren(
      make("h1", "", title),
      make("p", "", `${rules} ${KEY}`),
      make("ul", "legend rules", ...legendOf(page.tilesInUse, { tellsRules: true, draw: drawTileAlone })),
      puzzles,
      make("section", "sheet-answers", make("h2", "", "Answers"), notation, answers),
    );
  });
  addEventListener("afterprint", () => byId("sheet").replaceChildren());
}
