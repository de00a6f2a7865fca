// The view, and its place in the browser's history. The view lives here, and the address's hash only follows it.

/** A draft's grid and name, "play" as the mode while it is played, and its place in the editor's file. A copied link has no place. */
const NO_DRAFT = { draft: "", name: "", mode: "", level: "" };

/** What an address without a hash means. */
const PLAIN = {
  search: "",
  collection: "",
  tier: "",
  trait: "",
  /** A column's name, after a "-" for highest first. */
  sort: "-difficulty",
  page: "1",
  board: "",
  spoilers: "",
  ...NO_DRAFT,
};

/** @typedef {typeof PLAIN} View */

/** Marks a history entry that has the table right behind it. */
const OVER_TABLE = "over the table";

/** WebKit throws after 100 changes of the address in 30 seconds. Past this burst, there is one a second. */
const BURST = { writes: 40, ms: 30_000 };
const LATE_MS = 1000;

/** @type {(view: View) => void} */
let show;
let view = viewInAddress();
/** When the address was last written, latest last. @type {number[]} */
let writes = [];
/** The timer of a write that is put off, or 0. */
let lateWrite = 0;
/** Going back takes a while, and a second step meanwhile would leave the page. */
let isGoingBack = false;

function viewInAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const entries = Object.entries(PLAIN).map(([key, plain]) => [key, given.get(key) ?? plain]);
  return /** @type {View} */ (Object.fromEntries(entries));
}

/** @param {Partial<View>} changes */
function viewWith(changes) {
  return { ...view, ...("board" in changes ? NO_DRAFT : {}), ...changes };
}

/** @param {View} shown */
function addressOf(shown) {
  const address = new URL(location.href);
  const unusual = Object.entries(shown).filter(([key, value]) => value !== PLAIN[/** @type {keyof View} */ (key)]);
  address.hash = String(new URLSearchParams(unusual));
  return address;
}

/**
 * Puts the view in the address. If the browser refuses, it tries again later.
 * @param {{ isNewStep?: boolean }} options
 */
function writeNow({ isNewStep = false } = {}) {
  clearTimeout(lateWrite);
  lateWrite = 0;
  const address = addressOf(view);
  if (isGoingBack || (!isNewStep && address.href === location.href)) return;
  writes = [...writes, performance.now()].slice(-BURST.writes);
  try {
    if (isNewStep) history.pushState(view.board === "" ? null : OVER_TABLE, "", address);
    else history.replaceState(history.state, "", address);
  } catch {
    writeLater();
  }
}

/** @param {number | null} scroll where the page should stand when Back leads here */
function mark(scroll) {
  try {
    history.replaceState(scroll, "");
  } catch {
    // Back then leaves the page where it stands.
  }
}

function writeLater() {
  lateWrite ||= setTimeout(() => writeNow(), LATE_MS);
}

/**
 * Shows the view now, and whenever it changes.
 * @param {(view: View) => void} showView
 */
export function followAddress(showView) {
  show = showView;
  addEventListener("popstate", () => {
    const left = view;
    view = viewInAddress();
    isGoingBack = false;
    // What the player chose about spoilers outlasts the board on which they chose it.
    const hasClosedBoard = left.board !== "" && view.board === "";
    changeView(hasClosedBoard ? { spoilers: left.spoilers } : {});
    if (typeof history.state !== "number") return;
    scrollTo(0, history.state);
    mark(null);
  });
  const catchUp = () => void (lateWrite && writeNow());
  addEventListener("beforeunload", catchUp);
  // The window loses the focus when someone goes to copy the address.
  addEventListener("blur", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  show(view);
}

/**
 * Changes the view without a new step for Back to undo.
 * @param {Partial<View>} changes
 */
export function changeView(changes) {
  view = viewWith(changes);
  show(view);
  const isBusy = writes.length === BURST.writes && performance.now() - writes[0] < BURST.ms;
  if (isBusy) writeLater();
  else writeNow();
}

/**
 * Changes the view in a step that Back undoes, scrolling too.
 * @param {Partial<View>} changes
 */
export function takeStep(changes) {
  writeNow();
  mark(scrollY);
  view = viewWith(changes);
  writeNow({ isNewStep: true });
  show(view);
}

/** @param {number} board */
export function openBoard(board) {
  if (view.board === String(board)) return;
  changeView({ board: "" });
  // Back returns to this entry, so it cannot wait.
  writeNow();
  view = viewWith({ board: String(board) });
  // Before the board is shown, or the table's entry would get the board's title.
  writeNow({ isNewStep: true });
  show(view);
}

export function closeBoard() {
  if (isGoingBack) return;
  isGoingBack = history.state === OVER_TABLE;
  if (isGoingBack) history.back();
  else changeView({ board: "" });
}
