// Shows a collection's report, or else the page's one board.
import { byId } from "./dom.js";
import { explore } from "./explorer.js";
import { titleOf } from "./facts.js";
import { showOverview } from "./overview.js";
import { showTable } from "./table.js";

/** @type {Page} */
const data = JSON.parse(byId("data").textContent ?? "");

if (data.overview) {
  showOverview(data.overview, data);
  showTable(data);
  byId("report").hidden = false;
} else {
  document.title = `${titleOf(data.boards[0].facts)} · tiltgraph`;
  explore(data.boards[0], data);
}
