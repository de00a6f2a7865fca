// One board to play, beside its state graph.
import { showAdvice } from "./advice.js";
import { ignoreRepeatedClicks, listenForKeys } from "./controls.js";
import { byId } from "./dom.js";
import { graphAtOnce, graphInBackground } from "./engine.js";
import { titleOf } from "./facts.js";
import { DIRECTIONS } from "./game.js";
import { GraphView } from "./graph.js";
import { sizeOf } from "./layers.js";
import { PlayPane } from "./play.js";
import { leaveAt, positionOn } from "./positions.js";
import { bestTiltAfter, standingOf } from "./routes.js";
import { showSpoilers } from "./spoilers.js";

/**
 * A callback that is null has no button, or a disabled one.
 * @typedef {object} Options
 * @property {(() => void) | null} onClose with it the explorer is modal, and without it it fills the page
 * @property {(() => void) | null} onPrevious
 * @property {(() => void) | null} onNext
 * @property {boolean} hidesSpoilers
 * @property {((hides: boolean) => void) | null} onSpoilers
 * @property {string} [place] what stands for the board's number
 * @property {(grid?: string) => void} [onEdit] gets the edited grid, if an edit was picked
 * @property {Editing} [editing] with it the editor's pane takes the place of the game
 * @property {Playtest} [playtest] with it no graph is built, so there is no hint and no step
 */

/**
 * @typedef {object} Editing
 * @property {string | null} fault why the grid is no board
 * @property {() => void} onPlay
 * @property {(analysis: import("./spoilers.js").Analysis) => void} onAnalysis
 */

/**
 * @typedef {object} Playtest
 * @property {string} path the tilts that were played before the board was last left
 * @property {(game: import("./game.js").Game, effort: import("./play.js").Effort) => void} record
 * @property {(game: import("./game.js").Game) => import("./routes.js").Standing} standingOf
 */

/**
 * @typedef {object} Visit
 * @property {Level} level
 * @property {Options} options
 * @property {import("./spoilers.js").Analysis} analysis
 * @property {AbortController} building
 */

const dialog = /** @type {HTMLDialogElement} */ (byId("explorer"));
const play = new PlayPane((effort) => {
  if (visit?.options.playtest) visit.options.playtest.record(play.game, effort);
  else if (visit) leaveAt(visit.level.grid, play.game);
  showProgress();
});
const map = new GraphView((path) => {
  visit?.options.editing?.onPlay();
  play.jump(path);
});
/** @type {Visit | null} */
let visit = null;

/**
 * Opens a level where it was left, in place of any that is open.
 * @param {Level} level
 * @param {Options} options
 */
export function showExplorer(level, options) {
  const { grid } = level;
  visit?.building.abort();
  const fault = options.editing?.fault;
  const wantsGraph = !options.playtest && !fault;
  const graph = wantsGraph ? graphAtOnce(grid) : null;
  const analysis = { graph, excuse: fault ? `Not a board yet: ${fault}.` : "Building a large graph… You can play meanwhile." };
  visit = { level, options: { ...options }, analysis, building: new AbortController() };
  if (!graph && wantsGraph) buildInBackground(visit);
  showHeader(level, options);
  showAnalysis(visit);
  if (!dialog.open) open(Boolean(options.onClose));
  if (options.editing) showProgress();
  else play.start(grid, options.playtest ?? positionOn(grid));
}

export function hideExplorer() {
  visit?.building.abort();
  visit = null;
  map.show(null, "");
  showAdvice(null);
  if (dialog.open) ignoreRepeatedClicks();
  dialog.close();
}

/** @param {boolean} isModal */
function open(isModal) {
  if (isModal) dialog.showModal();
  else dialog.show();
  dialog.scrollTop = 0;
  ignoreRepeatedClicks();
}

/** @param {Visit} started */
async function buildInBackground(started) {
  const { excuse } = started.analysis;
  try {
    started.analysis.graph = await graphInBackground(started.level.grid, started.building.signal);
  } catch (error) {
    started.analysis.excuse = `There is no graph: ${/** @type {Error} */ (error).message}. You can still play.`;
  }
  if (started !== visit) return;
  play.withdraw(excuse);
  showAnalysis(started);
  showProgress();
}

/**
 * @param {Level} level
 * @param {Options} options
 */
function showHeader(level, { onClose, onPrevious, onNext, onSpoilers, onEdit, place, editing, playtest }) {
  const { rows, cols } = sizeOf(level.grid);
  byId("level-name").textContent = titleOf(level);
  byId("level-size").textContent = `${place ?? `Board ${level.board}`} · ${rows}x${cols}`;
  for (const id of ["hint", "step"]) byId(id).hidden = Boolean(playtest);
  dialog.classList.toggle("editing", Boolean(editing));
  byId("play-pane").hidden = Boolean(editing);
  byId("edit-pane").hidden = !editing;
  byId("mode").hidden = !onEdit;
  byId("mode").ariaDisabled = String(Boolean(editing?.fault));
  byId("mode-name").textContent = editing ? "Play" : "Edit";
  byId("close").hidden = !onClose;
  byId("spoilers").hidden = !onSpoilers;
  byId("level-steps").hidden = !onPrevious && !onNext;
  // Unlike `disabled`, this leaves the focus on the button at the end of a pack.
  byId("previous-level").ariaDisabled = String(!onPrevious);
  byId("next-level").ariaDisabled = String(!onNext);
}

/** @param {Visit} shown */
function showAnalysis({ level, analysis, options }) {
  showSpoilers(level, options.hidesSpoilers ? null : analysis);
  const [{ graph }, { editing, onEdit, hidesSpoilers }] = [analysis, options];
  const isAdvised = graph && onEdit && !hidesSpoilers && (editing || graph.measures.moves === null);
  showAdvice(isAdvised ? { grid: level.grid, graph, onPick: onEdit } : null);
  editing?.onAnalysis(analysis);
}

function showProgress() {
  const graph = visit && !visit.options.hidesSpoilers ? visit.analysis.graph : null;
  if (visit?.options.editing) return map.show(graph, "");
  play.showStanding(visit?.options.playtest?.standingOf(play.game) ?? standingOf(play.game, graph));
  map.show(graph, play.game.path);
}

function toggleSpoilers() {
  if (!visit) return;
  const { options } = visit;
  options.hidesSpoilers = !options.hidesSpoilers;
  showAnalysis(visit);
  showProgress();
  options.onSpoilers?.(options.hidesSpoilers);
}

function switchMode() {
  const { editing, onEdit } = visit?.options ?? {};
  if (!editing) onEdit?.();
  else if (!editing.fault) editing.onPlay();
}

/**
 * Hands over the best tilt from here, or says why there is none.
 * @param {(letter: string) => void} use
 */
function withBestTilt(use) {
  if (!visit || play.game.hasEscaped) return;
  const { graph } = visit.analysis;
  const best = graph && bestTiltAfter(graph, play.game.path);
  if (best) use(best);
  else play.say(graph ? `No tilt leads to ${play.game.wording.withArticle} from here.` : visit.analysis.excuse);
}

const BUTTONS = {
  close: () => visit?.options.onClose?.(),
  "previous-level": () => visit?.options.onPrevious?.(),
  "next-level": () => visit?.options.onNext?.(),
  spoilers: toggleSpoilers,
  mode: switchMode,
  hint: () => withBestTilt((letter) => play.say(`Hint: tilt ${DIRECTIONS[letter]}.`, letter)),
  step: () => withBestTilt((letter) => play.tilt(letter)),
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
// A phone's back gesture cancels a dialog without any key.
dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  BUTTONS.close();
});
listenForKeys(dialog);
