// The current level's own columns, each in a box to type in.
import { byId, make } from "./dom.js";

/** A file with more has a key of its own for each level. */
const MAX_COLUMNS = 100;

const list = byId("own-columns");

/** @param {string} json */
function wordsOf(json) {
  return json.startsWith('"') ? JSON.parse(json) : json.replace(/^null$/, "");
}

export class OwnColumns {
  /** Each box, and what it was last given. @type {Map<string, { box: HTMLTextAreaElement, shown: string }>} */
  #boxes = new Map();

  /** @param {(column: string, text: string) => void} onType */
  constructor(onType) {
    const confirm = () => {
      for (const [column, entry] of this.#boxes) {
        if (entry.box.value === entry.shown) continue;
        entry.shown = entry.box.value;
        onType(column, entry.shown);
      }
    };
    list.addEventListener("change", confirm);
    // What is typed and not confirmed counts too, before another level is picked or the tab closes.
    document.addEventListener("pointerdown", ({ target }) => target === document.activeElement || confirm(), { capture: true });
    addEventListener("pagehide", confirm);
    document.addEventListener("visibilitychange", confirm);
    list.addEventListener("keydown", (event) => {
      // Keys that are typed here are no shortcuts.
      event.stopPropagation();
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      confirm();
    });
  }

  /**
   * Shows the columns that any level has, so that a new one can be given them.
   * @param {import("./work.js").Work} work
   */
  show({ levels, current }) {
    const columns = [...new Set(levels.flatMap(({ own }) => own.map(([column]) => column)))].slice(0, MAX_COLUMNS);
    // The boxes stay if they can, and with them the focus.
    if (JSON.stringify(columns) !== JSON.stringify([...this.#boxes.keys()])) this.#layOut(columns);
    const values = new Map(current.own);
    for (const [column, entry] of this.#boxes) {
      entry.box.value = wordsOf(values.get(column) ?? "null");
      entry.box.rows = Math.min(3, entry.box.value.split("\n").length);
      // A box spells line breaks its own way, which must not pass for typing.
      entry.shown = entry.box.value;
    }
  }

  /** @param {string[]} columns */
  #layOut(columns) {
    this.#boxes = new Map(columns.map((column) => [column, { box: document.createElement("textarea"), shown: "" }]));
    list.replaceChildren(...[...this.#boxes].map(([column, { box }]) => make("label", "", make("span", "", column), box)));
  }
}
