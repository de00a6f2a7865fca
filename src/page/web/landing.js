// Where a report stands when it opens. The browser cannot restore that, since a script builds the page.
import { byId } from "./dom.js";

const OF_THE_TABLE = ["search", "collection", "tier", "trait", "sort", "page"];
const KEY = `tiltgraph-scroll:${location.pathname}`;

/** Goes to the table if the address filters, sorts or pages it, and otherwise to where the tab last stood. */
export function land() {
  history.scrollRestoration = "manual";
  try {
    scrollTo(0, Number(sessionStorage.getItem(KEY)));
    // This also finds out whether storage may be written.
    sessionStorage.setItem(KEY, "0");
    addEventListener("pagehide", () => sessionStorage.setItem(KEY, String(scrollY)));
  } catch {
    // Without storage, only the address says where to go.
  }
  const given = new URLSearchParams(location.hash.slice(1));
  if (OF_THE_TABLE.some((key) => given.has(key))) byId("boards").scrollIntoView();
}
