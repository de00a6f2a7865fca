// A play-tester's results as CSV, and the buttons that hand them over or erase them.
import { byId, copyThrough, download } from "./dom.js";

/** @typedef {import("./progress.js").Progress} Progress */

/**
 * Quoted as in RFC 4180, with a ' before whatever a spreadsheet would take for a formula.
 * @param {string} text
 */
function cellOf(text) {
  const inert = /^[=+\-@']/.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/**
 * @param {Pack} pack
 * @param {Level[]} levels
 * @param {Progress} progress
 */
function csvOf({ title, fingerprints }, levels, progress) {
  const rows = levels.map(({ board, name }) => {
    const { solved, tilts, resets, milliseconds } = progress.of(board);
    const seconds = (milliseconds / 1000).toFixed(1);
    return [board, cellOf(name ?? ""), solved, tilts, resets, seconds, fingerprints[board - 1], cellOf(title)].join(",");
  });
  return ["board,name,solved,tilts,resets,seconds,fingerprint,pack", ...rows, ""].join("\r\n");
}

/** @param {string} csv */
async function copy(csv) {
  const box = /** @type {HTMLTextAreaElement} */ (byId("results"));
  box.hidden = false;
  byId("results-note").textContent = (await copyThrough(csv, box))
    ? "Copied. Paste them into a message."
    : "The browser refused to copy. Copy the text below, or download it.";
}

/** @param {boolean} isAsking */
function askAboutErasing(isAsking) {
  byId("erasing").hidden = !isAsking;
  byId("start-over").ariaExpanded = String(isAsking);
  byId(isAsking ? "keep" : "start-over").focus();
}

/** Takes away a copy that is out of date. */
export function hideCopiedResults() {
  byId("results").hidden = true;
  byId("results-note").textContent = "";
}

/**
 * @param {Pack} pack
 * @param {Level[]} levels
 * @param {Progress} progress
 */
export function offerResults(pack, levels, progress) {
  const buttons = {
    "copy-results": () => copy(csvOf(pack, levels, progress)),
    "download-results": () => download(csvOf(pack, levels, progress), "text/csv", "results.csv"),
    "start-over": () => askAboutErasing(true),
    keep: () => askAboutErasing(false),
    erase() {
      progress.erase();
      askAboutErasing(false);
      byId("results-note").textContent = "Your results are erased.";
    },
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
}
