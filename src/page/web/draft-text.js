// The draft as text: to paste, type, copy and download.
import { byId, copyThrough, download } from "./dom.js";
import { readBoard } from "./engine.js";
import { sizeOf } from "./layers.js";

const box = /** @type {HTMLTextAreaElement} */ (byId("draft-text"));
const note = byId("draft-note");

export class DraftText {
  #text = "";
  #name = "";
  #onRead;

  /** @param {(draft: Draft) => void} onRead */
  constructor(onRead) {
    this.#onRead = onRead;
    byId("use-text").addEventListener("click", () => this.#read(box.value));
    byId("download-draft").addEventListener("click", () => {
      if (this.#useTyped()) download(this.#text, "text/plain", `${this.#name || "board"}.txt`);
    });
    byId("copy-draft").addEventListener("click", async () => {
      if (!this.#useTyped()) return;
      note.textContent = (await copyThrough(this.#text, box)) ? "Copied." : "The browser refused to copy. Copy the text in the box.";
    });
    document.addEventListener("paste", (event) => {
      if (!box.checkVisibility() || /** @type {Element} */ (event.target).matches("textarea, input[type=number]")) return;
      this.#read(event.clipboardData?.getData("text") ?? "");
    });
  }

  /** @param {Draft} draft */
  show({ name, grid }) {
    const [{ rows, cols }, isTyped] = [sizeOf(grid), this.#isTyped()];
    this.#name = name;
    this.#text = `${name && `; ${name}\n`}${rows} ${cols}\n${grid.replaceAll("/", "\n")}\n`;
    if (!isTyped) box.value = this.#text;
    note.textContent = isTyped ? "Your text is not in use. Use it, or empty the box to see the board's." : "";
  }

  /** Whether the box holds text of the user's, which must not be lost. */
  #isTyped() {
    return box.value.trim() !== "" && box.value !== this.#text;
  }

  /** Returns whether the draft is now what the box says. */
  #useTyped() {
    return !this.#isTyped() || this.#read(box.value);
  }

  /** @param {string} text */
  #read(text) {
    const found = readBoard(text);
    if ("error" in found) {
      note.textContent = `Not read: ${found.error}.`;
      note.scrollIntoView({ block: "nearest" });
      return false;
    }
    box.value = this.#text;
    this.#onRead({ name: found.name ?? "", grid: found.grid });
    const notes = [
      found.hasMore && "The text has several boards. This is the first.",
      found.isGuess && "This board is a guess: nothing in the text says where it ends. Check that it has all its rows.",
    ];
    note.textContent = notes.filter(Boolean).join(" ");
    return true;
  }
}
