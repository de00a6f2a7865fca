// The draft as text: to paste, type, copy and download.
import { byId, copyThrough, download, make } from "./dom.js";
import { readBoard } from "./engine.js";
import { sizeOf } from "./layers.js";

export const UNREAD_TEXT = "the text box holds something that is no board, so mend or clear it";

const box = /** @type {HTMLTextAreaElement} */ (byId("draft-text"));
const note = byId("draft-note");

export class DraftText {
  #text = "";
  #name = "";
  #board = 0;
  /** Unused text, by the board for which it was typed. @type {Map<number, string>} */
  #setAside = new Map();
  #bringBack = make("button", "", "Bring it back");
  #onRead;

  /**
   * @param {(draft: Draft) => void} onRead
   * @param {(draft: Draft) => void} onPaste for a board that is pasted on the page, and not into a box
   */
  constructor(onRead, onPaste) {
    this.#onRead = onRead;
    this.#bringBack.addEventListener("click", () => {
      box.value = this.#setAside.get(this.#board) ?? box.value;
      this.#setAside.delete(this.#board);
      note.textContent = "";
      box.focus();
    });
    byId("use-text").addEventListener("click", () => this.useTyped());
    // A board that is typed and not confirmed counts too, before anything else is done or the tab is left.
    const confirm = () => box.checkVisibility() && this.#isTyped() && !("error" in readBoard(box.value)) && this.useTyped();
    document.addEventListener("click", ({ target }) => target === box || confirm(), { capture: true });
    for (const type of ["blur", "pagehide"]) addEventListener(type, confirm);
    document.addEventListener("visibilitychange", confirm);
    byId("download-draft").addEventListener("click", () => {
      if (this.useTyped()) download(this.#text, "text/plain", `${this.#name || "board"}.txt`);
    });
    byId("copy-draft").addEventListener("click", async () => {
      if (!this.useTyped()) return;
      note.textContent = (await copyThrough(this.#text, box)) ? "Copied." : "The browser refused to copy. Copy the text in the box.";
    });
    document.addEventListener("paste", (event) => {
      if (!box.checkVisibility() || /** @type {Element} */ (event.target).matches("textarea, input[type=number], input[type=text]")) return;
      this.#read(event.clipboardData?.getData("text") ?? "", ({ name, grid }) => onPaste({ name: name ?? "", grid }));
    });
  }

  /**
   * The box follows the board, so that what is exported is what is on the screen. Text that was typed and not used is set aside.
   * @param {Draft} draft
   * @param {number} board tells one board from another
   */
  show({ name, grid }, board) {
    const { rows, cols } = sizeOf(grid);
    if (this.#isTyped()) this.#setAside.set(this.#board, box.value);
    this.#board = board;
    this.#name = name;
    this.#text = `${name && `; ${name}\n`}${rows} ${cols}\n${grid.replaceAll("/", "\n")}\n`;
    box.value = this.#text;
    // The box may spell line breaks its own way, which must not pass for typing.
    this.#text = box.value;
    note.replaceChildren(...(this.#setAside.has(board) ? ["The text that you typed was not used. ", this.#bringBack] : []));
  }

  /** Whether the box holds text of the user's, which must not be lost. */
  #isTyped() {
    return box.value.trim() !== "" && box.value !== this.#text;
  }

  /** Returns whether the draft is now what the box says. */
  useTyped() {
    if (!this.#isTyped()) return true;
    return this.#read(box.value, ({ name, grid }) => {
      box.value = this.#text;
      this.#onRead({ name: name ?? this.#name, grid });
    });
  }

  /**
   * Returns whether the text has a board.
   * @param {string} text
   * @param {(found: { name: string | null, grid: string }) => void} take
   */
  #read(text, take) {
    const found = readBoard(text);
    if ("error" in found) {
      note.textContent = `Not read: ${found.error}.`;
      note.scrollIntoView({ block: "nearest" });
      return false;
    }
    note.textContent = "";
    take(found);
    if (found.hasMore) note.prepend("The text has several boards. This is the first. ");
    return true;
  }
}
