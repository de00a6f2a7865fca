// The lists of duplicates, of rejected boards and of notes.
import { openBoard } from "./address.js";
import { placeOf } from "./columns.js";
import { fileOf } from "./data.js";
import { byId, counted, grouped, make } from "./dom.js";

const FIRST_GROUPS = 10;
const FIRST_MEMBERS = 24;
const FIRST_NOTES = 5;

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

/** @param {Rejection} rejection */
export function whereIs({ number, name, place }) {
  const named = name === null ? place : `${place} (${name})`;
  return number === null ? named : `Board ${grouped(number)}, ${named}`;
}

/**
 * @param {Listing<Rejection>} rejections
 * @param {string} words what befell them
 */
function listRejections({ count, first }, words) {
  if (count === 0) return;
  const rest = first.length < count ? ` The first ${first.length} are listed, and ${fileOf("errors")} has all.` : "";
  byId("rejected-note").append(`${grouped(count)} ${words}.${rest} `);
  byId("rejected").append(...first.map((rejection) => make("li", "", make("b", "", whereIs(rejection)), " ", rejection.cause)));
}

/** @param {Overview} overview */
export function rejectedCount({ rejections, playtests }) {
  return rejections.count + (playtests?.rejections.count ?? 0);
}

/** @param {Overview} overview */
export function showRejections(overview) {
  if (rejectedCount(overview) === 0) byId("rejected-note").append("None.");
  listRejections(overview.rejections, "could not be analyzed");
  if (overview.playtests) listRejections(overview.playtests.rejections, "of the rows and files of results could not be read");
  showNotes(byId("file-notes"), overview.notes);
}

/**
 * @param {HTMLElement} list
 * @param {Listing<string>} notes
 */
export function showNotes(list, { count, first }) {
  const rest = first.length < count ? [`This page leaves out ${counted(count - first.length, "more note")}.`] : [];
  appendInParts(list, [...first, ...rest], FIRST_NOTES, (note) => make("li", "", note));
}
