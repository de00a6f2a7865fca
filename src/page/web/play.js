// The board, its buttons and its status line. It knows nothing that could spoil a level.
import { BoardView } from "./board.js";
import { listenForSwipes } from "./controls.js";
import { byId, make } from "./dom.js";
import { DIRECTIONS, Game, TILTS } from "./game.js";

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

  /** @param {string} grid */
  start(grid) {
    this.game = new Game(grid);
    this.#board.start(grid);
    const reds = grid.split("R").length > 2 ? "every red" : "red";
    byId("goal").textContent = `Tilt ${reds} into the hole.${grid.includes("B") ? " Keep blue out." : ""}`;
    this.#changed("");
  }

  /** @param {string} letter */
  tilt(letter) {
    if (this.game.hasEscaped) return;
    const { outcome, rolls } = this.game.tilt(letter);
    if (outcome === "lost") {
      this.#board.rollAndReturn(rolls);
      this.#changed(`Tilting ${DIRECTIONS[letter]} drops a blue marble and loses, so it is taken back.`, "tilt");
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
    const { path } = this.game;
    const played = byId("played");
    played.textContent = path ? `Played: ${path}` : "Use the arrow keys or the buttons, or swipe the board.";
    played.scrollTop = played.scrollHeight;
    this.say(remark);
    this.#onChange(effort);
  }
}
