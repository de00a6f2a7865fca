// The view, as the address's hash holds it, and its place in the browser's history.

/** A draft's grid and name, and "play" as the mode while it is played. */
const NO_DRAFT = { draft: "", name: "", mode: "" };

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

/** @type {(view: View) => void} */
let show;

function currentView() {
  const given = new URLSearchParams(location.hash.slice(1));
  const entries = Object.entries(PLAIN).map(([key, plain]) => [key, given.get(key) ?? plain]);
  return /** @type {View} */ (Object.fromEntries(entries));
}

/** @param {Partial<View>} changes */
function addressWith(changes) {
  const entries = Object.entries({ ...currentView(), ...("board" in changes ? NO_DRAFT : {}), ...changes });
  const address = new URL(location.href);
  const unusual = entries.filter(([key, value]) => value !== PLAIN[/** @type {keyof View} */ (key)]);
  address.hash = String(new URLSearchParams(unusual));
  return address;
}

/**
 * Shows the view now, and whenever it changes.
 * @param {(view: View) => void} showView
 */
export function followAddress(showView) {
  let shown = currentView();
  show = (view) => {
    shown = view;
    showView(view);
  };
  addEventListener("popstate", () => {
    // What the player chose about spoilers outlasts the board on which they chose it.
    const hasClosedBoard = shown.board !== "" && currentView().board === "";
    changeView(hasClosedBoard ? { spoilers: shown.spoilers } : {});
  });
  show(shown);
}

/**
 * Changes the view without a new step for Back to undo.
 * @param {Partial<View>} changes
 */
export function changeView(changes) {
  history.replaceState(history.state, "", addressWith(changes));
  show(currentView());
}

/** @param {number} board */
export function openBoard(board) {
  if (currentView().board === String(board)) return;
  changeView({ board: "" });
  history.pushState(OVER_TABLE, "", addressWith({ board: String(board) }));
  show(currentView());
}

export function closeBoard() {
  if (history.state === OVER_TABLE) history.back();
  else changeView({ board: "" });
}
