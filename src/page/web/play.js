// The board, its buttons and its status line. It knows nothing that could spoil a level.
import { BoardView } from "./board.js";
import { listenForSwipes } from "./controls.js";
import { byId, make } from "./dom.js";
import { DIRECTIONS, Game, TILTS } from "./game.js";
import { legendSymbolsOf } from "./layers.js";
import { legendOf } from "./legend.js";
import { goalOf } from "./wording.js";

/** What a change counts as. A tilt that moves nothing is no effort. @typedef {"tilt" | "reset" | null} Effort */

export class PlayPane {
  game = new Game("");
  #board = new BoardView(byId("board"));
  #remark = make("span", "");
  #standing = make("b", "");
  #onChange;

  /** @param {(effort: Effort) => void} onChange called after each action, and expected to call `showStanding` */
  constructor(onChange) {
    this.#onChange = onChange;
    byId("status").replaceChildren(this.#standing, " ", this.#remark);
    for (const letter of TILTS) byId(`tilt-${letter}`).addEventListener("click", () => this.tilt(letter));
    byId("undo").addEventListener("click", () => this.#undo());
    byId("reset").addEventListener("click", () => this.jump(""));
    listenForSwipes(byId("board"));
  }

  /**
   * @param {string} grid
   * @param {import("./positions.js").Position} position the tilts that are already played
   */
  start(grid, { path, hasJumped }) {
    this.game = new Game(grid);
    this.#board.start(grid);
    if (hasJumped) this.game.jump(path);
    else for (const letter of path) if (!this.game.hasEscaped) this.game.tilt(letter);
    if (path) this.#board.place(this.game.grid);
    byId("goal").textContent = goalOf(grid);
    byId("tile-legend").replaceChildren(...legendOf(legendSymbolsOf(grid), { tellsRules: true }));
    this.#changed("");
  }

  /** @param {string} letter */
  tilt(letter) {
    if (this.game.hasEscaped) return;
    const { outcome, loss, rolls } = this.game.tilt(letter);
    if (outcome === "lost") {
      this.#board.rollAndReturn(rolls);
      this.#changed(`Tilting ${DIRECTIONS[letter]} loses: ${loss}. It is taken back.`, "tilt");
    } else {
      this.#board.roll(rolls);
      if (outcome === "unchanged") this.#changed(`Nothing moves ${DIRECTIONS[letter]}.`);
      else this.#changed("", "tilt");
    }
  }

  /** @param {string} path tilts from the start */
  jump(path) {
    const isReset = path === "" && this.game.path !== "";
    this.game.jump(path);
    this.#board.place(this.game.grid);
    this.#changed(this.game.hasJumped ? "Undo takes the jump back." : "", isReset ? "reset" : null);
  }

  /**
   * Adds a remark to the status line until the next action.
   * @param {string} remark
   * @param {string} [hinted] the tilt whose button to point out
   */
  say(remark, hinted) {
    this.#remark.textContent = remark;
    for (const letter of TILTS) byId(`tilt-${letter}`).classList.toggle("hinted", letter === hinted);
  }

  /** @param {string} remark one that is no longer true */
  withdraw(remark) {
    if (this.#remark.textContent === remark) this.say("");
  }

  /** @param {import("./routes.js").Standing} standing */
  showStanding({ mood, text }) {
    byId("status").className = `status ${mood}`;
    this.#standing.textContent = text;
  }

  #undo() {
    const undone = this.game.undo();
    if (undone) this.#board.rollBack(undone.rolls);
    else this.#board.place(this.game.grid);
    this.#changed("");
  }

  /**
   * @param {string} remark
   * @param {Effort} effort
   */
  #changed(remark, effort = null) {
    const { path, grid } = this.game;
    this.#board.showTiles(grid);
    const played = byId("played");
    played.textContent = path ? `Played: ${path}` : "Use the arrow keys or the buttons, or swipe the board.";
    played.scrollTop = played.scrollHeight;
    this.say(remark);
    this.#onChange(effort);
  }
}
