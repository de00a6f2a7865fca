// The table of boards and its controls. They change the address, and show only what it holds.
import { changeView, openBoard } from "./address.js";
import { COLUMNS, cellOf, classOf, meaningOf, sorted } from "./columns.js";
import { fileOf, page } from "./data.js";
import { byId, counted, grouped, make } from "./dom.js";
import { boardSoughtBy, filtered, TRAITS } from "./filters.js";
import { foundElsewhere, isSample, whatIsLeftOut, whyMissing } from "./omissions.js";

/** @typedef {import("./address.js").View} View */
/** @typedef {import("./filters.js").Filters} Filters */

const PAGE_ROWS = 100;
const FILTERS = /** @type {const} */ (["search", "collection", "tier", "trait"]);

/** @param {string} id */
function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Shows other rows, from the first.
 * @param {Partial<View>} changes
 */
function turnTo(changes) {
  changeView(changes);
  if (byId("table-frame").getBoundingClientRect().top < 0) byId("table-frame").scrollIntoView();
}

/**
 * A button that opens a column's meaning right under it.
 * @param {import("./columns.js").Column} column
 */
function explanation(column) {
  const meaning = make("p", "meaning card", make("code", "", column.name), " ", meaningOf(column));
  meaning.popover = "auto";
  const button = make("button", "explain", "?");
  button.ariaLabel = `Explain ${column.title}`;
  button.title = meaningOf(column);
  button.popoverTargetElement = meaning;
  button.onclick = () => {
    const { left, bottom } = button.getBoundingClientRect();
    meaning.style.setProperty("--left", `${left}px`);
    meaning.style.top = `${bottom + scrollY}px`;
  };
  return [button, meaning];
}

/** @param {import("./columns.js").Column} column */
function headingOf(column) {
  const isOwn = column.own !== undefined;
  const sorter = make("button", "sort", column.title);
  const heading = make("th", classOf(column), make("div", "", sorter, ...(isOwn ? [] : explanation(column))));
  heading.scope = "col";
  sorter.onclick = () => {
    const startsDescending = !isOwn && column.name !== "board" && column.name !== "name";
    const isDescending = heading.ariaSort ? heading.ariaSort === "ascending" : startsDescending;
    turnTo({ sort: `${isDescending ? "-" : ""}${column.name}`, page: "1" });
  };
  return heading;
}

/** @param {Row} row */
function lineOf(row) {
  const line = make("tr", "", ...COLUMNS.map((column) => cellOf(column, row)));
  line.onclick = () => openBoard(row.board);
  return line;
}

/** @param {KeyboardEvent} event */
function moveBetweenRows(event) {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  const line = /** @type {Element} */ (event.target).closest("tr");
  (event.key === "ArrowDown" ? line?.nextElementSibling : line?.previousElementSibling)?.querySelector("button")?.focus();
  event.preventDefault();
}

export class BoardTable {
  #overview;
  #headings = COLUMNS.map(headingOf);
  /** @type {Row[]} */
  #listed = [];
  /** The part of the view that was last shown. */
  #shown = "";

  /** @param {Overview} overview */
  constructor(overview) {
    this.#overview = overview;
    byId("columns").append(...this.#headings);
    byId("collection").append(...overview.collections.map(({ name }) => new Option(name, name)));
    byId("collection").hidden = overview.collectionCount < 2;
    byId("tier").append(...[...page.tiers.map(({ name }) => name), "unsolvable"].map((name) => new Option(name)));
    byId("trait").append(...TRAITS.map(({ name, title }) => new Option(title, name)));
    const { names, hasMore } = overview.own;
    if (names.length > 0) {
      const placeholder = "Name, number, file or your columns";
      Object.assign(byId("search"), { placeholder, ariaLabel: placeholder });
    }
    if (hasMore) byId("own-note").textContent = `Only the first ${names.length} of your own columns are shown and searched.`;
    for (const id of FILTERS) byId(id).oninput = () => changeView({ [id]: control(id).value, page: "1" });
    byId("clear-filters").onclick = () => {
      changeView({ search: "", collection: "", tier: "", trait: "", page: "1" });
      byId("search").focus();
    };
    byId("rows").onkeydown = moveBetweenRows;
    byId("skip-table").onclick = (event) => {
      // Following the link would overwrite the view in the address.
      event.preventDefault();
      byId("after-table").focus();
    };
  }

  /** @param {View} view */
  show(view) {
    const wanted = JSON.stringify([...FILTERS.map((id) => view[id]), view.sort, view.page]);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    // Read back from the controls, so that a value which they do not offer is ignored by both.
    for (const id of FILTERS) {
      if (control(id).value !== view[id]) control(id).value = view[id];
      if (control(id).value !== view[id]) control(id).value = "";
    }
    const filters = /** @type {Filters} */ (Object.fromEntries(FILTERS.map((id) => [id, control(id).value])));
    this.#listed = filtered(this.#sortedBy(view.sort), filters);
    this.#showCounts(filters);
    this.#showPage(Number.parseInt(view.page, 10) || 1);
  }

  /**
   * The rows before and after it, as they are listed now.
   * @param {Level} level
   * @returns {(Row | undefined)[]}
   */
  neighboursOf({ board }) {
    const place = this.#listed.findIndex((row) => row.board === board);
    return place < 0 ? [] : [this.#listed[place - 1], this.#listed[place + 1]];
  }

  /** @param {string} sort */
  #sortedBy(sort) {
    const isDescending = sort.startsWith("-");
    const column = COLUMNS.find(({ name }) => name === sort.replace(/^-/, "")) ?? COLUMNS[0];
    for (const heading of this.#headings) heading.ariaSort = null;
    this.#headings[COLUMNS.indexOf(column)].ariaSort = isDescending ? "descending" : "ascending";
    return sorted(this.#overview.rows, column, isDescending);
  }

  /** @param {Filters} filters */
  #showCounts(filters) {
    const overview = this.#overview;
    const among = counted(overview.rows.length, isSample(overview) ? "sampled board" : "board");
    byId("matches").textContent = `${grouped(this.#listed.length)} of ${among}`;
    byId("clear-filters").hidden = FILTERS.every((id) => filters[id] === "");
    byId("left-out").replaceChildren(...(isSample(overview) ? whatIsLeftOut(overview, filters.search) : []));
    const board = boardSoughtBy(filters.search);
    byId("sought-board").replaceChildren(...(board === null ? foundElsewhere(overview, filters.search) : this.#whyNotFirst(board)));
    byId("no-rows").hidden = this.#listed.length > 0;
    byId("no-rows").textContent = isSample(overview) ? "No board in the sample matches." : "No board matches.";
  }

  /** @param {number} board */
  #whyNotFirst(board) {
    if (this.#listed[0]?.board === board) return [];
    const isHeld = this.#overview.rows.some((row) => row.board === board);
    if (isHeld) return [`Board ${grouped(board)} is hidden by the other filters.`];
    // A number that the user's own columns hold, such as an id, was probably meant as that.
    const isOwn = this.#listed.some((row) => row.own.some((cell) => cell?.number === board));
    return isOwn ? [] : whyMissing(this.#overview, board);
  }

  /** @param {number} wanted from 1 */
  #showPage(wanted) {
    const total = this.#listed.length;
    const last = Math.ceil(total / PAGE_ROWS);
    const number = Math.max(1, Math.min(wanted, last));
    const skipped = (number - 1) * PAGE_ROWS;
    const rows = this.#listed.slice(skipped, skipped + PAGE_ROWS);
    byId("rows").replaceChildren(...rows.map(lineOf));
    byId("table-frame").scrollTop = 0;

    const range = `Rows ${grouped(skipped + 1)}–${grouped(skipped + rows.length)} of ${grouped(total)}`;
    byId("pager").hidden = last < 2;
    byId("row-range").textContent = range;
    byId("unprinted").textContent =
      last < 2 ? "" : `${range}. This print leaves out ${counted(total - rows.length, "row")}; ${fileOf("boards")} has them all.`;
    for (const [id, target] of Object.entries({ first: 1, previous: number - 1, next: number + 1, last })) {
      const isUseful = target !== number && target >= 1 && target <= last;
      // A button that is really disabled would drop the keyboard's focus.
      byId(`${id}-rows`).ariaDisabled = String(!isUseful);
      byId(`${id}-rows`).onclick = isUseful ? () => turnTo({ page: String(target) }) : null;
    }
  }
}
