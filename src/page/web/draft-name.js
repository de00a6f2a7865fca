// The draft's name, and a link to the draft.
import { byId, copyThrough } from "./dom.js";
import { linkedForm } from "./draft.js";

const field = /** @type {HTMLInputElement} */ (byId("draft-name"));
const linkBox = /** @type {HTMLTextAreaElement} */ (byId("draft-link"));

export class DraftName {
  #draft = { name: "", grid: "" };

  /** @param {(name: string) => void} onRename */
  constructor(onRename) {
    byId("draft-text").before(byId("draft-naming"));
    byId("draft-naming").hidden = false;
    const confirm = () => field.value === this.#draft.name || onRename(field.value.trim());
    field.addEventListener("change", confirm);
    // A name that is typed and not confirmed counts too, before a stroke begins or the tab closes.
    document.addEventListener("pointerdown", ({ target }) => target === field || confirm(), { capture: true });
    addEventListener("pagehide", confirm);
    document.addEventListener("visibilitychange", confirm);
    // Keys that are typed here are no shortcuts.
    field.addEventListener("keydown", (event) => event.stopPropagation());
    byId("copy-link").addEventListener("click", () => this.#copyLink());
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
    byId("link-note").textContent = isCopied ? "Copied." : "The browser refused to copy. Copy the link in the box.";
  }
}
