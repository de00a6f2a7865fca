// The page for play-testers: a list of levels, and perhaps one of them over it.
import { changeView, closeBoard, followAddress } from "./address.js";
import { Checklist } from "./checklist.js";
import { page } from "./data.js";
import { byId, grouped } from "./dom.js";
import { hideExplorer, showExplorer } from "./explorer.js";
import { titleOf } from "./facts.js";
import { legendOf } from "./legend.js";
import { Progress } from "./progress.js";
import { hideCopiedResults, offerResults } from "./results.js";
import { standingOf } from "./routes.js";
import { COIN } from "./shapes.js";
import { prepareSheet } from "./sheet.js";
import { Stopwatch } from "./stopwatch.js";

const TILTING = "Tilt the board up, down, left or right, and every marble rolls until something stops it.";
const SAME_TILT = "If a blue marble drops into a hole, even on the same tilt as the last red, you lose.";
const COIN_LEFT = "You also lose if the last red drops while a coin is left.";
const isInUse = (/** @type {string} */ symbol) => page.tilesInUse.includes(symbol);
/** The legend tells the rest, tile by tile. */
const RULES = [TILTING, isInUse("O") && SAME_TILT, isInUse("O") && isInUse(COIN) && COIN_LEFT].filter(Boolean).join(" ");

/** @typedef {{ pack: Pack, levels: Level[], progress: Progress, stopwatch: Stopwatch }} Session */

/**
 * @param {Session} session
 * @param {number} board
 * @returns {import("./explorer.js").Playtest}
 */
function playtestOf({ pack, levels, progress, stopwatch }, board) {
  return {
    path: progress.of(board).path,
    record({ hasEscaped, path }, effort) {
      stopwatch.save();
      progress.leaveAt(board, hasEscaped ? "" : path);
      if (effort === "tilt") progress.add(board, { tilts: 1, solved: hasEscaped });
      if (effort === "reset") progress.add(board, { resets: 1 });
    },
    standingOf(game) {
      const { mood, text } = standingOf(game, null);
      const words = [text];
      if (game.hasEscaped) {
        const isShortest = game.path.length === pack.solutions[board - 1]?.length;
        words.push(isShortest ? "That is the fewest possible." : "It can be done in fewer.");
        if (board === levels.length) words.push("This is the last board: your results are under “All boards”.");
      } else if (game.path === "") {
        if (progress.of(board).solved) words.push("You have solved this one already.");
        if (!progress.isStored) words.push("This browser will not store your progress.");
      }
      return { mood, text: words.join(" ") };
    },
  };
}

/**
 * @param {Session} session
 * @param {Level} level
 */
function openLevel(session, level) {
  /** @param {number} board */
  const stepTo = (board) => (session.levels[board - 1] ? () => changeView({ board: String(board) }) : null);
  showExplorer(level, {
    onClose: closeBoard,
    onPrevious: stepTo(level.board - 1),
    onNext: stepTo(level.board + 1),
    hidesSpoilers: true,
    onSpoilers: null,
    place: `Board ${level.board} of ${grouped(session.levels.length)}`,
    playtest: playtestOf(session, level.board),
  });
}

/**
 * @param {Pack} pack
 * @param {Level[]} levels numbered from 1
 */
export function showPack(pack, levels) {
  document.body.prepend(/** @type {HTMLTemplateElement} */ (byId("pack-screens")).content);
  byId("pack-title").textContent = pack.title;
  byId("pack-rules").textContent = RULES;
  byId("pack-legend").replaceChildren(...legendOf(page.tilesInUse, { tellsRules: true }));
  byId("close").textContent = "All boards";

  /** @type {Level | undefined} */
  let open;
  /** @param {number} board */
  const showChange = (board) => {
    checklist.mark(board);
    showTotals();
    hideCopiedResults();
  };
  // The marbles follow another tab, or this one would go on from a position that its count no longer leads to.
  const progress = new Progress(pack.id, showChange, (board) => board === open?.board && openLevel({ pack, levels, progress, stopwatch }, open));
  const checklist = new Checklist(levels, progress);
  const stopwatch = new Stopwatch(progress);
  function showTotals() {
    checklist.showTotals();
    byId("unsaved").hidden = progress.isStored;
  }
  showTotals();
  offerResults(pack, levels, progress);
  prepareSheet(pack, levels, RULES);

  followAddress((view) => {
    const level = levels[Number(view.board) - 1];
    document.title = level ? `${titleOf(level)} · ${pack.title}` : pack.title;
    if (level === open) return;
    open = level;
    stopwatch.switchTo(level?.board ?? null);
    if (level) openLevel({ pack, levels, progress, stopwatch }, level);
    else hideExplorer();
  });
}
