// The draft's name, and a link to the draft.
import { byId, copyThrough } from "./dom.js";
import { linkedForm } from "./draft.js";
import { UNREAD_TEXT } from "./draft-text.js";

const NEEDS_THE_PAGE = " The link holds the board, but not this page: on another computer, put its part from # on behind the address of a copy.";
const field = /** @type {HTMLInputElement} */ (byId("draft-name"));
const linkBox = /** @type {HTMLTextAreaElement} */ (byId("draft-link"));

export class DraftName {
  #draft = { name: "", grid: "" };

  /**
   * @param {(name: string) => void} onRename
   * @param {() => boolean} useTypedText false if that is no board
   */
  constructor(onRename, useTypedText) {
    const confirm = () => field.value === this.#draft.name || onRename(field.value.trim());
    field.addEventListener("change", confirm);
    // A name that is typed and not confirmed counts too, before a stroke begins or the tab closes.
    document.addEventListener("pointerdown", ({ target }) => target === field || confirm(), { capture: true });
    addEventListener("pagehide", confirm);
    document.addEventListener("visibilitychange", confirm);
    // Keys that are typed here are no shortcuts.
    field.addEventListener("keydown", (event) => event.stopPropagation());
    byId("copy-link").addEventListener("click", () => {
      if (useTypedText()) this.#copyLink();
      else byId("link-note").textContent = `No link is copied: ${UNREAD_TEXT}.`;
    });
  }

  /** @param {Draft} draft */
  show({ name, grid }) {
    field.value = name;
    // The field drops line breaks, which must not pass for a change by the user.
    this.#draft = { name: field.value, grid };
    linkBox.hidden = true;
    byId("link-note").textContent = "";
  }

  async #copyLink() {
    const link = new URL(location.href);
    const { name, grid } = this.#draft;
    const board = new URLSearchParams(link.hash.slice(1)).get("board");
    link.hash = String(new URLSearchParams({ ...(board && { board }), ...(name && { name }), draft: linkedForm(grid) }));
    linkBox.hidden = false;
    const isCopied = await copyThrough(link.href, linkBox);
    linkBox.hidden = isCopied;
    const outcome = isCopied ? "Copied." : "The browser refused to copy. Copy the link in the box.";
    byId("link-note").textContent = link.protocol === "file:" ? outcome + NEEDS_THE_PAGE : outcome;
  }
}
