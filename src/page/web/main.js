// Shows what the address asks for: a report or a pack and perhaps a board over it, a file to edit, or else the page's one board.
import { changeView, closeBoard, followAddress } from "./address.js";
import { page } from "./data.js";
import { byId } from "./dom.js";
import { hideBoard, showBoard } from "./editor.js";
import { titleOf } from "./facts.js";
import { FileEditor } from "./file-editor.js";
import { boardNumberIn } from "./filters.js";
import { land } from "./landing.js";
import { whyMissing } from "./omissions.js";
import { showOverview } from "./overview.js";
import { showPack } from "./pack.js";
import { PlaytestCard } from "./playtests.js";
import { BoardTable } from "./table.js";

/** @param {import("./address.js").View} view */
function spoilerOptions({ spoilers }) {
  return {
    hidesSpoilers: spoilers === "" ? page.hidesSpoilers : spoilers === "off",
    /** @param {boolean} hides */
    onSpoilers(hides) {
      const word = hides ? "off" : "on";
      changeView({ spoilers: hides === page.hidesSpoilers ? "" : word });
    },
  };
}

/** @param {Level} level */
function showAlone(level) {
  document.title = `${titleOf(level)} · tiltgraph`;
  followAddress((view) => showBoard(level, { onClose: null, onPrevious: null, onNext: null, ...spoilerOptions(view) }, view));
}

/**
 * @param {Overview} overview
 * @param {number | null} board
 * @returns {Level | undefined}
 */
function findLevel({ rows, duplicates }, board) {
  if (board === null) return undefined;
  /** @param {Level} level */
  const isIt = (level) => level.board === board;
  return rows.find(isIt) ?? duplicates.groups.flatMap((group) => group.members).find(isIt);
}

/** @param {Level | undefined} level */
function stepTo(level) {
  return level ? () => changeView({ board: String(level.board) }) : null;
}

/** @param {Overview} overview */
function showReport(overview) {
  showOverview(overview);
  const table = new BoardTable(overview);
  const playtests = overview.playtests && new PlaytestCard(overview.playtests);
  const reportTitle = document.title;
  const spoilerSwitch = /** @type {HTMLInputElement} */ (byId("no-spoilers"));
  const notice = byId("missing-board");
  byId("report").hidden = false;

  followAddress((view) => {
    table.show(view);
    playtests?.show(view.collection);
    const spoilers = spoilerOptions(view);
    spoilerSwitch.checked = spoilers.hidesSpoilers;
    spoilerSwitch.onchange = () => spoilers.onSpoilers(spoilerSwitch.checked);

    const board = boardNumberIn(view.board);
    const level = findLevel(overview, board);
    const wasHidden = notice.hidden;
    notice.hidden = view.board === "" || level !== undefined;
    if (!notice.hidden) {
      const words = board === null ? [`“${view.board}” is no board number.`] : whyMissing(overview, board);
      notice.replaceChildren(...words);
      if (wasHidden) notice.scrollIntoView({ block: "nearest" });
    }

    document.title = level ? `${titleOf(level)} · ${reportTitle}` : reportTitle;
    if (level) {
      const [previous, next] = table.neighboursOf(level);
      showBoard(level, { onClose: closeBoard, onPrevious: stepTo(previous), onNext: stepTo(next), ...spoilers }, view);
    } else {
      hideBoard();
    }
  });
  if (notice.hidden) land();
}

if (page.overview) showReport(page.overview);
else if (page.pack) showPack(page.pack, page.levels);
else if (page.file) new FileEditor(page.file, spoilerOptions);
else showAlone(page.levels[0]);
