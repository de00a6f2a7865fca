// A pack on paper: the puzzles in black and white, then the answers on a page of their own.
import { byId, counted, make, makeSvg } from "./dom.js";
import { titleOf } from "./facts.js";

const KEY = "Red is a round R, blue a square B, the hole a crossed ring, and walls are grey.";
/** A board with a longer side than this gets the page's whole width. */
const MAX_SMALL_SIDE = 20;

/**
 * @param {string} symbol O, R or B
 * @param {number} x
 * @param {number} y
 */
function drawPiece(symbol, x, y) {
  const piece = makeSvg("g", { class: `sheet-${symbol}`, transform: `translate(${x + 0.5} ${y + 0.5})` });
  if (symbol === "B") piece.append(makeSvg("rect", { x: -0.36, y: -0.36, width: 0.72, height: 0.72, rx: 0.1 }));
  else piece.append(makeSvg("circle", { r: 0.4 }));
  if (symbol === "O") piece.append(makeSvg("path", { d: "M-.28 -.28L.28 .28M-.28 .28L.28 -.28" }));
  else piece.appendChild(makeSvg("text", { y: 2, transform: "scale(0.1)" })).append(symbol);
  return piece;
}

/**
 * In outlines, unlike the screen's canvas: they print sharply, and thousands of them take little memory.
 * @param {string[]} rows
 */
function drawPuzzle(rows) {
  const [width, height] = [rows[0].length, rows.length];
  /** @param {RegExp} pattern */
  const find = (pattern) =>
    rows.flatMap((row, y) => Array.from(row.matchAll(pattern), ({ 0: text, index: x }) => ({ text, x, y })));
  const walls = find(/#+/g).map(({ text, x, y }) => `M${x} ${y}h${text.length}v1H${x}z`);
  const across = rows.map((_, y) => `M0 ${y}H${width}`);
  const down = Array.from(rows[0], (_, x) => `M${x} 0V${height}`);
  const picture = makeSvg("svg", { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "xMinYMin" });
  picture.append(
    makeSvg("path", { class: "sheet-lines", d: [...across, ...down].join("") }),
    makeSvg("path", { class: "sheet-walls", d: walls.join("") }),
    makeSvg("rect", { class: "sheet-edge", width, height }),
    ...find(/[ORB]/g).map(({ text, x, y }) => drawPiece(text, x, y)),
  );
  return picture;
}

/** @param {Level} level */
function captionOf(level) {
  return level.name === null ? titleOf(level) : `${level.board}. ${level.name}`;
}

/** @param {Level} level */
function puzzleOf(level) {
  const rows = level.grid.split("/");
  const isLarge = Math.max(rows.length, rows[0].length) > MAX_SMALL_SIDE;
  return make("figure", isLarge ? "sheet-large" : "", make("figcaption", "", captionOf(level)), drawPuzzle(rows));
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
      puzzles,
      make("section", "sheet-answers", make("h2", "", "Answers"), notation, answers),
    );
  });
  addEventListener("afterprint", () => byId("sheet").replaceChildren());
}
