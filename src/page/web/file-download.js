// Download all, and what the user should know before pressing it.
import { byId, make, offer } from "./dom.js";
import { UNREAD_TEXT } from "./draft-text.js";
import { useTypedText } from "./editor.js";
import { saveAsNewFile, saveFile } from "./engine.js";

/** So long after the last change, the file is written on trial. */
const PAUSE_MS = 300;

export class FileDownload {
  /** What was last tried. @type {FileLevel[] | null} */
  #triedLevels = null;
  #trial = new AbortController();

  /**
   * @param {() => LevelFile} currentFile
   * @param {(...message: string[]) => void} say
   */
  constructor(currentFile, say) {
    for (const [id, save] of Object.entries({ "download-file": saveFile, "download-new-file": saveAsNewFile })) {
      byId(id).addEventListener("click", async () => {
        try {
          if (!useTypedText()) throw new Error(UNREAD_TEXT);
          say("Writing the file…");
          const { name, base64 } = await save(currentFile());
          offer(`data:application/octet-stream;base64,${base64}`, name);
          say();
        } catch (error) {
          say(`The file is not written: ${/** @type {Error} */ (error).message}.`);
        }
      });
    }
  }

  /** @param {LevelFile} file */
  show(file) {
    if (file.levels === this.#triedLevels) return;
    this.#triedLevels = file.levels;
    showUnread(file);
    this.#trial.abort();
    this.#trial = new AbortController();
    const { signal } = this.#trial;
    // The user learns at once of a change that the file cannot take, and not after an hour's work.
    setTimeout(() => signal.aborted || saveFile(file, signal).then(() => showRefusal(""), ({ message }) => showRefusal(message)), PAUSE_MS);
  }
}

/** @param {LevelFile} file */
function showUnread({ unread, levels }) {
  const lines = unread.flatMap(({ line, cause, origin }) => {
    const place = levels.findIndex((level) => level.origin === origin);
    if (origin === null) return `Line ${line}: ${cause}`;
    return place < 0 ? [] : `Line ${line}, open as a draft in level ${place + 1}: ${cause}`;
  });
  byId("file-unread").hidden = lines.length === 0;
  byId("file-unread-list").replaceChildren(...lines.map((line) => make("li", "", line)));
}

/** @param {string} cause */
function showRefusal(cause) {
  byId("file-refusal").hidden = cause === "";
  byId("file-refusal-cause").textContent = `Your file cannot take these changes: ${cause}.`;
}
