// The lists of duplicates and of rejected boards.
import { openBoard } from "./address.js";
import { placeOf } from "./columns.js";
import { fileOf } from "./data.js";
import { byId, counted, grouped, make } from "./dom.js";

const FIRST_GROUPS = 10;
const FIRST_MEMBERS = 24;

/**
 * Appends the first items, and a button that shows several times as many.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {number} count
 * @param {(item: Item) => HTMLElement} elementOf
 */
export function appendInParts(parent, items, count, elementOf) {
  const elements = items.slice(0, count).map(elementOf);
  parent.append(...elements);
  const rest = items.slice(count);
  if (rest.length > 0) {
    const more = make("li", "", make("button", "", `Show more (${grouped(rest.length)} left)`));
    more.onclick = () => {
      more.remove();
      appendInParts(parent, rest, 4 * count, elementOf)?.querySelector("button")?.focus();
    };
    parent.append(more);
  }
  return elements.at(0);
}

/** @param {Level} level */
function memberOf(level) {
  const title = `#${grouped(level.board)} ${level.name ?? ""}`;
  const chip = make("button", "twin", title, make("small", "note", placeOf(level)));
  chip.onclick = () => openBoard(level.board);
  return make("li", "", chip);
}

/** @param {Duplicates["groups"][number]} group */
function groupOf({ size, members }) {
  const list = make("ul", "twins");
  appendInParts(list, members, FIRST_MEMBERS, memberOf);
  const leftOut = `This page leaves out ${grouped(size - members.length)} more, with the same fingerprint in ${fileOf("boards")}.`;
  return make("li", "", list, size > members.length ? make("p", "note", leftOut) : "");
}

/** @param {Overview} overview */
export function showDuplicates({ total, duplicates: { amongFirst, repeats, groupCount, groups } }) {
  byId("duplicates-note").append(
    repeats === 0 ? "None" : `${counted(repeats, "repeat")} in ${counted(groupCount, "group")}`,
    total.metrics.boards > amongFirst ? ` among the first ${counted(amongFirst, "board")}.` : ".",
    groups.length < groupCount ? ` This page lists ${counted(groups.length, "group")}, and ${fileOf("boards")} has all.` : "",
  );
  appendInParts(byId("duplicates"), groups, FIRST_GROUPS, groupOf);
}

/** @param {Overview} overview */
export function showRejections({ total: { metrics }, rejections }) {
  byId("rejected-note").append(
    metrics.rejected === 0 ? "None." : `${grouped(metrics.rejected)} could not be analyzed.`,
    rejections.length < metrics.rejected ? ` The first ${rejections.length} are listed, and ${fileOf("errors")} has all.` : "",
  );
  for (const { number, place, cause } of rejections) {
    const where = number === null ? place : `Board ${grouped(number)}, ${place}`;
    byId("rejected").append(make("li", "", make("b", "", where), " ", cause));
  }
}
