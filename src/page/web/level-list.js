// The list of a file's levels, with their figures, their duplicates and their difficulty curve.
import { byId, counted, make, makeSvg } from "./dom.js";
import { Outlines } from "./outlines.js";

const CURVE = { width: 260, height: 64, margin: 6 };
/** With more levels the dots would run together. */
const MAX_DOTS = 60;

const list = byId("file-levels");

export class LevelList {
  /** @type {FileLevel[]} */
  #levels = [];
  #place = 0;
  #outlines = new Outlines(() => this.#draw());
  /** What each row says, so that only those that change are touched. @type {string[]} */
  #said = [];

  /** @param {(place: number) => void} onPick */
  constructor(onPick) {
    list.addEventListener("click", ({ target }) => {
      const row = /** @type {Element} */ (target).closest("li");
      if (row) onPick([...list.children].indexOf(row));
    });
    byId("file-fold").addEventListener("toggle", () => this.#reveal());
  }

  /** @param {import("./work.js").Work} work */
  show({ levels, place, file }) {
    [this.#levels, this.#place] = [levels, place];
    this.#outlines.find(levels);
    byId("file-title").textContent = `${file.name} · ${counted(levels.length, "level")}`;
    this.#draw();
    this.#reveal();
  }

  /** Scrolls the list alone, since the board must stay under the hand. */
  #reveal() {
    const row = /** @type {HTMLElement} */ (list.children[this.#place]);
    list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight));
  }

  #draw() {
    const outlines = this.#levels.map(({ grid }) => this.#outlines.of(grid));
    /** @type {Map<string, number>} */
    const firsts = new Map();
    let repeats = 0;
    while (list.children.length > outlines.length) list.lastElementChild?.remove();
    this.#said.length = outlines.length;
    outlines.forEach((outline, place) => {
      const twin = firsts.get(outline?.fingerprint ?? "");
      if (twin) repeats += 1;
      else if (outline?.fingerprint) firsts.set(outline.fingerprint, place + 1);
      const { name } = this.#levels[place];
      const warning = twin ? `same as level ${twin}` : "";
      this.#showRow(place, [`${place + 1}. ${name || "Untitled"}`, figuresOf(outline), warning]);
    });
    byId("file-repeats").textContent = repeats ? ` · ${counted(repeats, "duplicate")}` : "";
    drawCurve(outlines.map((outline) => outline?.difficulty ?? null), this.#place);
  }

  /**
   * @param {number} place
   * @param {string[]} lines
   */
  #showRow(place, lines) {
    const said = JSON.stringify([lines, place === this.#place]);
    if (said === this.#said[place]) return;
    this.#said[place] = said;
    const row = list.children[place] ?? list.appendChild(make("li", "", make("button", "", make("b", ""), make("span", "note"), make("span", "warning"))));
    const button = row.children[0];
    button.ariaCurrent = String(place === this.#place);
    for (const [at, line] of lines.entries()) button.children[at].textContent = line;
  }
}

/** @param {Outline | undefined} outline */
function figuresOf(outline) {
  if (!outline) return "…";
  const { fault, isTooLarge, moves, tier, difficulty, canStrand } = outline;
  if (fault) return "unfinished";
  if (isTooLarge) return "too large to rate here";
  if (typeof moves !== "number") return "unsolvable";
  return `${counted(moves, "tilt")} · ${tier}, ${difficulty?.toFixed(2)} · ${canStrand ? "can strand" : "never strands"}`;
}

/**
 * A level without a rating leaves a gap.
 * @param {(number | null)[]} ratings
 * @param {number} current
 */
function drawCurve(ratings, current) {
  const { width, height, margin } = CURVE;
  const top = Math.ceil(Math.max(1, ...ratings.map((rating) => rating ?? 0)));
  const xOf = (/** @type {number} */ place) => margin + ((width - 2 * margin) * (place + 0.5)) / ratings.length;
  const yOf = (/** @type {number} */ rating) => height - margin - ((height - 2 * margin) * rating) / top;
  const steps = ratings.map((rating, place) => (rating === null ? "" : `${(ratings[place - 1] ?? null) === null ? "M" : "L"}${xOf(place)} ${yOf(rating)}`));
  const dots = ratings.flatMap((rating, place) => {
    if (rating === null || (ratings.length > MAX_DOTS && place !== current)) return [];
    return makeSvg("circle", { cx: xOf(place), cy: yOf(rating), r: place === current ? 5 : 2.5 });
  });
  byId("file-curve").replaceChildren(makeSvg("path", { d: steps.join("") }), ...dots);
  byId("file-curve-scale").textContent = `Difficulty in the order of play, from 0 to ${top}`;
}
