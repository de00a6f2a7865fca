// Decides between a level as it is, a draft of it to edit, and that draft to play.
import { changeView } from "./address.js";
import { byId } from "./dom.js";
import { CUT_SHORT, gridOfLink, linkedForm, looksCutShort, Revisions } from "./draft.js";
import { DraftName } from "./draft-name.js";
import { DraftText } from "./draft-text.js";
import { EditPane } from "./edit-pane.js";
import { faultOf } from "./engine.js";
import { hideExplorer, showExplorer } from "./explorer.js";

/** @typedef {import("./explorer.js").Options} Options */

const AS_DRAFT = { onPrevious: null, onNext: null, place: "Draft" };

/** A draft outlasts the closing of its board. @type {Map<Level, Revisions>} */
const drafts = new Map();
/**
 * @typedef {object} Open
 * @property {{ board: number }} level
 * @property {Options} options
 * @property {Pick<Revisions, "current" | "canGo" | "go">} revisions
 * @property {string} address what is shown of it
 * @property {(draft: Draft) => void} onSave
 * @property {(draft: Draft) => void} onPaste
 */
/** @type {Open | null} */
let open = null;

const pane = new EditPane({ onStroke: showStroke, onChange: saveGrid });
const text = new DraftText(save, (draft) => open?.onPaste(draft));
const naming = new DraftName((name) => open && save({ ...open.revisions.current, name }), useTypedText);

/** Makes the draft what the text box says. Returns false if that is no board. */
export function useTypedText() {
  return text.useTyped();
}

/**
 * Shows a level as the address has it, unless it does already.
 * @param {Level} level
 * @param {Options} options
 * @param {import("./address.js").View} view
 */
export function showBoard(level, options, view) {
  const address = JSON.stringify([view.draft, view.name, view.mode]);
  if (level === open?.level && address === open.address) {
    open.options = { ...options, ...AS_DRAFT };
    return;
  }
  const revisions = drafts.get(level) ?? new Revisions({ name: level.name ?? "", grid: level.grid });
  drafts.set(level, revisions);
  open = { level, options: { ...options, ...AS_DRAFT }, revisions, address, onSave: putInAddress, onPaste: replaceDraft };
  pane.stop();
  if (!view.draft) {
    showExplorer(level, { ...options, onEdit: (grid) => (grid ? saveGrid(grid) : save(revisions.current)) });
    return;
  }
  const linked = gridOfLink(view.draft);
  if (linked) revisions.add({ name: view.name.replaceAll(/\s/g, " "), grid: linked });
  showDraft(revisions.current, view.mode === "play");
  if (view.draft) warnOfLink(view.draft);
}

/** @param {string} link */
export function warnOfLink(link) {
  if (!gridOfLink(link)) byId("draft-status").textContent = "The link is damaged, so this is not its board.";
  else if (looksCutShort(link)) byId("draft-status").textContent = CUT_SHORT;
}

/**
 * Shows the current level of a file, unless it does already.
 * @param {import("./work.js").Work} work
 * @param {Options} options
 * @param {import("./address.js").View} view
 * @param {Pick<Open, "onSave" | "onPaste">} listener
 */
export function showLevelOf(work, options, view, listener) {
  const { id, name, grid } = work.current;
  const address = JSON.stringify([id, name, grid, options.place, view.mode]);
  const isShown = address === open?.address;
  open = { level: { board: id }, options, revisions: work, address, ...listener };
  if (isShown) return;
  pane.stop();
  showDraft(work.current, view.mode === "play");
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
  const options = { ...open.options, onEdit };
  naming.show(draft);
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
  text.show(draft, level.board);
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
function save(draft) {
  open?.onSave(draft);
}

/** @param {Draft} pasted */
function replaceDraft({ name, grid }) {
  putInAddress({ name: name || (open?.revisions.current.name ?? ""), grid });
  byId("cursor-note").textContent = "The pasted board is now the draft. Undo takes that back.";
}

/** @param {Draft} draft */
function putInAddress({ name, grid }) {
  changeView({ draft: linkedForm(grid), name, mode: "" });
}

byId("undo-edit").addEventListener("click", () => open && save(open.revisions.go(-1)));
byId("redo-edit").addEventListener("click", () => open && save(open.revisions.go(1)));
