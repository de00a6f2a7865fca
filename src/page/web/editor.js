// Decides between a level as it is, a draft of it to edit, and that draft to play. The address holds the draft.
import { changeView } from "./address.js";
import { page } from "./data.js";
import { byId } from "./dom.js";
import { gridOfLink, linkedForm, looksCutShort, Revisions } from "./draft.js";
import { DraftText } from "./draft-text.js";
import { EditPane } from "./edit-pane.js";
import { faultOf } from "./engine.js";
import { hideExplorer, showExplorer } from "./explorer.js";

/** @typedef {import("./explorer.js").Options} Options */

/** A draft outlasts the closing of its board. @type {Map<Level, Revisions>} */
const drafts = new Map();
/** @type {{ level: Level, options: Options, revisions: Revisions, address: string } | null} */
let open = null;

const pane = new EditPane({ onStroke: showStroke, onChange: saveGrid });
const text = new DraftText(save);

/**
 * Shows a level as the address has it, unless it does already.
 * @param {Level} level
 * @param {Options} options
 * @param {import("./address.js").View} view
 */
export function showBoard(level, options, view) {
  const address = JSON.stringify([view.draft, view.name, view.mode]);
  if (level === open?.level && address === open.address) {
    open.options = options;
    return;
  }
  const revisions = drafts.get(level) ?? new Revisions({ name: level.name ?? "", grid: level.grid });
  drafts.set(level, revisions);
  open = { level, options, revisions, address };
  pane.stop();
  if (!view.draft && !page.isEditor) {
    showExplorer(level, { ...options, onEdit: (grid) => (grid ? saveGrid(grid) : save(revisions.current)) });
    return;
  }
  const linked = gridOfLink(view.draft);
  if (linked) revisions.add({ name: view.name.replaceAll(/\s/g, " "), grid: linked });
  showDraft(revisions.current, view.mode === "play");
  if (view.draft && !linked) byId("draft-status").textContent = "The link is damaged, so this is not its board.";
  else if (looksCutShort(view.draft)) byId("draft-status").textContent = "The border is open at the bottom: the link may be cut short.";
}

export function hideBoard() {
  open = null;
  pane.stop();
  hideExplorer();
}

/**
 * @param {Draft} draft
 * @param {boolean} wantsToPlay
 */
function showDraft(draft, wantsToPlay) {
  if (!open) return;
  const { name, grid } = draft;
  const level = { board: open.level.board, name: name || "Untitled", source: "", line: 0, grid };
  const onEdit = (/** @type {string=} */ edited) => saveGrid(edited ?? grid);
  const options = { ...open.options, onPrevious: null, onNext: null, place: "Draft", onEdit };
  const fault = faultOf(grid);
  const wasEditing = byId("draft-board").checkVisibility();
  if (wantsToPlay && !fault) {
    showExplorer(level, options);
    if (wasEditing) byId("title").focus();
    return;
  }
  /** @type {import("./explorer.js").Editing} */
  const editing = { fault, onPlay: () => changeView({ mode: "play" }), onAnalysis: (analysis) => pane.show(grid, analysis) };
  showExplorer(level, { ...options, hidesSpoilers: false, onSpoilers: null, editing });
  text.show(draft);
  byId("undo-edit").ariaDisabled = String(!open.revisions.canGo(-1));
  byId("redo-edit").ariaDisabled = String(!open.revisions.canGo(1));
  if (!wasEditing) byId("draft-board").focus({ preventScroll: true });
}

/**
 * A stroke reaches the address only when it ends, since browsers limit how often that may change.
 * @param {string} grid
 */
function showStroke(grid) {
  if (!open) return;
  open.address = "";
  showDraft({ ...open.revisions.current, grid }, false);
}

/** @param {string} grid */
function saveGrid(grid) {
  if (open) save({ ...open.revisions.current, grid });
}

/** @param {Draft} draft */
function save({ name, grid }) {
  changeView({ draft: linkedForm(grid), name, mode: "" });
}

byId("undo-edit").addEventListener("click", () => open && save(open.revisions.go(-1)));
byId("redo-edit").addEventListener("click", () => open && save(open.revisions.go(1)));
