// The table of boards, with its sorting and filters.
import { drawGrid } from "./board.js";
import { byId, grouped, make } from "./dom.js";
import { explore } from "./explorer.js";
import { tierBadge, tierOf, titleOf } from "./facts.js";

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {string} className
 * @property {(facts: Facts) => number | string | null | undefined} key boards without one sort last
 * @property {(facts: Facts) => (Node | string)[]} [cell] by default, the key
 */

/** @type {Column[]} */
const COLUMNS = [
  { title: "#", className: "figure minor", key: (facts) => facts.number },
  { title: "Board", className: "", key: titleOf, cell: nameCell },
  {
    title: "Difficulty",
    className: "figure",
    key: (facts) => facts.challenge?.difficulty,
    cell: (facts) => [tierBadge(facts), " ", make("span", "score", facts.challenge?.difficulty.toFixed(2) ?? "")],
  },
  { title: "Tilts", className: "figure", key: (facts) => facts.solution.length || null },
  { title: "Search", className: "figure minor", key: (facts) => facts.challenge?.searchStates },
  { title: "Detours", className: "figure minor", key: (facts) => facts.challenge?.detours },
  { title: "States", className: "figure minor", key: (facts) => facts.states },
  { title: "Strands after", className: "figure minor", key: (facts) => facts.challenge && facts.movesToStrand },
];

/** @type {Record<string, (facts: Facts) => boolean>} */
const TRAITS = {
  "": () => true,
  strands: (facts) => facts.challenge !== null && facts.movesToStrand !== null,
  safe: (facts) => facts.movesToStrand === null,
  unique: (facts) => facts.optimalSolutions === 1,
  duplicate: (facts) => facts.duplicateOf !== null,
};

const NATURAL = new Intl.Collator("en", { numeric: true });

/** Thumbnails are drawn as they come into view, so that the page opens at once. */
const thumbnails = new IntersectionObserver(
  (sightings) => {
    for (const { target } of sightings.filter((sighting) => sighting.isIntersecting)) {
      thumbnails.unobserve(target);
      target.append(drawGrid(/** @type {HTMLElement} */ (target).dataset.grid ?? "", 112, "ORB"));
    }
  },
  { rootMargin: "600px" },
);

/** @param {Facts} facts */
function nameCell(facts) {
  const thumbnail = make("span", "thumbnail");
  thumbnail.dataset.grid = facts.grid;
  thumbnails.observe(thumbnail);
  const detail = facts.duplicateOf === null ? facts.place : `duplicate of board ${facts.duplicateOf}`;
  return [make("button", "open", thumbnail, make("span", "", titleOf(facts), make("small", "note", detail)))];
}

/** @param {Page} page */
export function showTable(page) {
  const rows = page.boards.map((shown) => {
    const cells = COLUMNS.map(({ className, key, cell }) => {
      const value = key(shown.facts);
      return make("td", className, ...(cell?.(shown.facts) ?? [typeof value === "number" ? grouped(value) : "–"]));
    });
    const element = make("tr", "", ...cells);
    element.onclick = () => explore(shown, page);
    return { facts: shown.facts, element };
  });

  const headings = COLUMNS.map(({ title, className, key }) => {
    const heading = make("th", className, make("button", "sort", title));
    heading.onclick = () => {
      const startsDescending = title !== "#" && title !== "Board";
      const isDescending = heading.ariaSort ? heading.ariaSort === "ascending" : startsDescending;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = isDescending ? "descending" : "ascending";
      rows.sort((one, other) => compare(key(one.facts), key(other.facts), isDescending) || one.facts.number - other.facts.number);
      byId("rows").append(...rows.map((row) => row.element));
    };
    return heading;
  });
  byId("columns").append(...headings);
  headings[COLUMNS.findIndex((column) => column.title === "Difficulty")].click();

  const inputs = ["search", "tier", "trait"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
  const filter = () => {
    const [search, tier, trait] = inputs.map((input) => input.value.trim().toLowerCase());
    for (const { facts, element } of rows) {
      const isFound = `${facts.number} ${titleOf(facts)} ${facts.place}`.toLowerCase().includes(search);
      element.hidden = !(isFound && (!tier || tier === tierOf(facts)) && TRAITS[trait](facts));
    }
    byId("matches").textContent = `${rows.filter((row) => !row.element.hidden).length} of ${rows.length}`;
  };
  for (const input of inputs) input.oninput = filter;
  filter();
}

/**
 * @param {ReturnType<Column["key"]>} one
 * @param {ReturnType<Column["key"]>} other
 * @param {boolean} isDescending
 */
function compare(one, other, isDescending) {
  if (one == null || other == null) return Number(one == null) - Number(other == null);
  const order = typeof one === "number" ? one - Number(other) : NATURAL.compare(one, String(other));
  return isDescending ? -order : order;
}
