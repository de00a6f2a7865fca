// The editor's tools: what a click or a key puts down.
import { drawTileAlone } from "./board.js";
import { page } from "./data.js";
import { byId, make } from "./dom.js";
import { EXTRA_HOLE } from "./draft.js";
import { COIN, THIN_WALL } from "./shapes.js";
import { capitalized } from "./wording.js";

/** The tool that each key uses at the cursor. @type {Record<string, string>} */
export const STAMPS = {
  KeyW: "#",
  KeyR: "R",
  KeyB: "B",
  KeyO: "O",
  KeyH: EXTRA_HOLE,
  KeyX: "X",
  KeyS: "S",
  KeyC: COIN,
  Digit1: "r",
  Digit2: "b",
  Digit3: "*",
  Delete: ".",
  Backspace: ".",
};

const tools = byId("edit-tools");

export function chosenTool() {
  return /** @type {HTMLInputElement} */ (tools.querySelector(":checked")).value;
}

/**
 * @param {string} tool
 * @param {string} symbol of the tile that it puts down
 * @param {string} label
 */
function addTool(tool, symbol, label) {
  const radio = Object.assign(make("input", ""), { type: "radio", name: "tool", value: tool });
  tools.append(make("label", "", radio, drawTileAlone(symbol), capitalized(label)));
}

for (const { symbol, label } of page.tiles.filter((kind) => kind.symbol !== THIN_WALL)) {
  addTool(symbol, symbol, label);
  if (symbol === "O") addTool(EXTRA_HOLE, symbol, `extra ${label}`);
}
