// The draft as text: to paste, type, copy and download.
import { byId, copyThrough, download } from "./dom.js";
import { sizeOf } from "./draft.js";
import { readBoard } from "./engine.js";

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
    byId("download-draft").addEventListener("click", () => download(this.#text, "text/plain", `${this.#name || "board"}.txt`));
    byId("copy-draft").addEventListener("click", async () => {
      note.textContent = (await copyThrough(this.#text, box)) ? "Copied." : "The browser refused to copy. Copy the text in the box.";
    });
    document.addEventListener("paste", (event) => {
      if (!box.checkVisibility() || /** @type {Element} */ (event.target).matches("textarea, input[type=number]")) return;
      this.#read(event.clipboardData?.getData("text") ?? "");
    });
  }

  /** @param {Draft} draft */
  show({ name, grid }) {
    const { rows, cols } = sizeOf(grid);
    this.#name = name;
    this.#text = `${name && `; ${name}\n`}${rows} ${cols}\n${grid.replaceAll("/", "\n")}\n`;
    box.value = this.#text;
    note.textContent = "";
  }

  /** @param {string} text */
  #read(text) {
    const found = readBoard(text);
    if ("error" in found) {
      box.value = text;
      note.textContent = `Not read: ${found.error}.`;
      note.scrollIntoView({ block: "nearest" });
      return;
    }
    this.#onRead({ name: found.name ?? "", grid: found.grid });
    if (found.hasMore) note.textContent = "The text has several boards. This is the first.";
  }
}
