// Where a report stands when it opens. The browser cannot restore that, since a script builds the page.
import { byId } from "./dom.js";
import { store, textAt } from "./storage.js";

const OF_THE_TABLE = ["search", "collection", "tier", "trait", "sort", "page"];
const KEY = `tiltgraph-scroll:${location.pathname}`;

/** After a reload or Back, goes to where the tab stood. A link that filters, sorts or pages the table opens at that. */
export function land() {
  history.scrollRestoration = "manual";
  addEventListener("pagehide", () => store("sessionStorage", KEY, String(scrollY)));
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const stood = arrival?.type === "navigate" ? null : textAt("sessionStorage", KEY);
  const given = new URLSearchParams(location.hash.slice(1));
  if (stood !== null) scrollTo(0, Number(stood));
  else if (OF_THE_TABLE.some((key) => given.has(key))) byId("boards").scrollIntoView();
}
