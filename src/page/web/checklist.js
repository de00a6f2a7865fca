// The list of a pack's levels, which shows what is solved and where to go on.
import { openBoard } from "./address.js";
import { byId, grouped, make } from "./dom.js";
import { titleOf } from "./facts.js";

export class Checklist {
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();
  #levels;
  #progress;

  /**
   * @param {Level[]} levels
   * @param {import("./progress.js").Progress} progress
   */
  constructor(levels, progress) {
    this.#levels = levels;
    this.#progress = progress;
    const list = byId("pack-levels");
    for (const level of levels) {
      const number = make("span", "note", String(level.board));
      const button = make("button", "", number, make("bdi", "", titleOf(level)), make("small", ""));
      button.addEventListener("click", () => openBoard(level.board));
      this.#buttons.set(level.board, button);
      this.mark(level.board);
      list.append(make("li", "", button));
    }
  }

  /** @param {number} board */
  mark(board) {
    const button = this.#buttons.get(board);
    if (!button?.lastChild) return;
    const { solved, tilts } = this.#progress.of(board);
    const unsolvedMark = tilts > 0 ? "tried" : "";
    button.classList.toggle("solved", solved);
    button.lastChild.textContent = solved ? "✓ solved" : unsolvedMark;
  }

  showTotals() {
    const unsolved = this.#levels.filter(({ board }) => !this.#progress.of(board).solved);
    const total = this.#levels.length;
    byId("solved-count").textContent = `${grouped(total - unsolved.length)} of ${grouped(total)} solved`;
    const resume = byId("resume");
    resume.hidden = unsolved.length === 0;
    if (resume.hidden) return;
    const { latest } = this.#progress;
    const { board } = unsolved.find((level) => level.board >= latest) ?? unsolved[0];
    resume.textContent = `${board === latest ? "Resume" : "Play"} board ${board}`;
    resume.onclick = () => openBoard(board);
  }
}
