// The editor on a whole file: which work is open, what the buttons do to it, and how it is kept.
import { changeView, followAddress } from "./address.js";
import { byId, counted, make } from "./dom.js";
import { gridOfLink, linkedForm } from "./draft.js";
import { showLevelOf, warnOfLink } from "./editor.js";
import { FileDownload } from "./file-download.js";
import { listenForFiles } from "./file-input.js";
import { LevelList } from "./level-list.js";
import { OwnColumns } from "./own-columns.js";
import { Entry, readBookmark, writeBookmark } from "./shelf.js";
import { followOtherTabs } from "./storage.js";
import { Work } from "./work.js";

/** @typedef {import("./address.js").View} View */
/** @typedef {Pick<import("./explorer.js").Options, "hidesSpoilers" | "onSpoilers">} Spoilers */

/** As in ../file.rs. A longer file could not be opened again. */
const MAX_LEVELS = 2000;
/** As in level-list.css. */
const BESIDE_THE_BOARD = "(min-width: 1200px)";

const position = /** @type {HTMLInputElement} */ (byId("level-position"));

/** @param {...(string | Node)} message */
function say(...message) {
  byId("file-note").replaceChildren(...message);
}

/**
 * A short hash (FNV-1a), to tell whether the page was written anew from a changed file.
 * @param {LevelFile} file
 */
function versionOf(file) {
  let hash = 0x811c9dc5;
  for (const character of JSON.stringify([file.name, file.source])) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return String(hash >>> 0);
}

export class FileEditor {
  #pageFile;
  #pageVersion;
  /** The version of the page's file that the user has opened or turned down. */
  #seenVersion;
  #entry;
  /** Work that was left for other work. It keeps its history, and lasts even without storage. @type {Set<Entry>} */
  #left = new Set();
  #isPlaying = false;
  #list = new LevelList((place) => this.#pick(place));
  #ownColumns = new OwnColumns((column, text) => this.#change(() => this.#work.setOwn(column, text)));
  #download = new FileDownload(() => this.#work.file, say);

  /**
   * @param {LevelFile} file
   * @param {(view: View) => Spoilers} spoilerOptions
   */
  constructor(file, spoilerOptions) {
    const bookmark = readBookmark();
    const kept = bookmark && Entry.read(bookmark.key, bookmark.place);
    this.#pageFile = file;
    this.#pageVersion = versionOf(file);
    this.#seenVersion = kept || bookmark?.file ? bookmark.version : this.#pageVersion;
    this.#entry = kept ?? new Entry(new Work(bookmark?.file ?? file));
    this.#mount();
    this.#listen();
    followAddress((view) => this.#show(view, spoilerOptions(view)));
  }

  get #work() {
    return this.#entry.work;
  }

  #mount() {
    byId("explorer").classList.add("with-file");
    byId("explorer").querySelector(".panes")?.before(byId("level-file"));
    byId("level-file").hidden = false;
    byId("file-fold").toggleAttribute("open", matchMedia(BESIDE_THE_BOARD).matches);
  }

  #listen() {
    const changes = {
      "new-level": () => this.#insert({}),
      "duplicate-level": () => this.#insert({ ...this.#work.current, name: this.#work.current.name && `${this.#work.current.name} copy` }),
      "level-up": () => this.#work.moveTo(this.#work.place - 1),
      "level-down": () => this.#work.moveTo(this.#work.place + 1),
      "undo-in-list": () => this.#work.go(-1),
      "open-new-version": () => {
        this.#seenVersion = this.#pageVersion;
        this.#switchTo(new Entry(new Work(this.#pageFile)));
      },
      "keep-my-work": () => {
        this.#seenVersion = this.#pageVersion;
      },
      "open-original": () => this.#switchTo(new Entry(new Work(this.#pageFile))),
    };
    for (const [id, change] of Object.entries(changes)) byId(id).addEventListener("click", () => this.#change(change));
    // The second click of a double click would land on the next level.
    byId("delete-level").addEventListener("click", ({ detail }) => detail > 1 || this.#change(() => this.#work.remove()));
    position.addEventListener("change", () => position.reportValidity() && this.#change(() => this.#work.moveTo(position.valueAsNumber - 1)));
    byId("other-work").addEventListener("toggle", () => this.#showOtherWork());
    const open = (/** @type {LevelFile} */ file) => this.#change(() => this.#switchTo(new Entry(new Work(file))));
    listenForFiles(() => [this.#work.file, this.#pageFile], open, say);
    followOtherTabs(() => this.#catchUp());
    addEventListener("beforeunload", (event) => [this.#entry, ...this.#left].some((entry) => entry.isAtRisk) && event.preventDefault());
  }

  /**
   * Makes a change, stores it and shows it.
   * @param {() => void} change
   * @param {string} mode
   */
  #change(change, mode = "") {
    say();
    change();
    if (this.#entry.keep()) say("Another tab has changed this work, so this tab goes on with a copy. Theirs is under “Other work”.");
    const { key, isUntouched, work } = this.#entry;
    const isOtherFile = isUntouched && work.file.source !== this.#pageFile.source;
    writeBookmark({ key, place: work.place, version: this.#seenVersion, file: isOtherFile ? work.file : undefined }, !isUntouched);
    this.#showCurrent(mode);
  }

  /** @param {string} mode */
  #showCurrent(mode) {
    const { current, place } = this.#work;
    changeView({ draft: linkedForm(current.grid), name: current.name, level: String(place + 1), mode });
  }

  /**
   * Looking at a level stores nothing: the address has the place.
   * @param {number} place
   */
  #pick(place, mode = "") {
    say();
    this.#work.place = place;
    this.#showCurrent(mode);
  }

  /** Shows what another tab has done, as a reload would. */
  #catchUp() {
    const bookmark = readBookmark();
    const isElsewhere = bookmark && bookmark.key !== this.#entry.key && !this.#entry.isAtRisk;
    const latest = isElsewhere && Entry.read(bookmark.key, this.#work.place);
    if (latest) {
      // That work may be on an older version of the file than this page has.
      this.#seenVersion = bookmark.version;
      this.#switchTo(latest);
    } else if (!this.#entry.catchUp()) return;
    say(this.#entry.isAtRisk ? "Another tab has forgotten this work. Your next change stores it again." : "This tab has caught up with your changes in another.");
    this.#showCurrent(this.#isPlaying ? "play" : "");
  }

  /** @param {Partial<FileLevel>} level */
  #insert(level) {
    if (this.#work.levels.length < MAX_LEVELS) this.#work.insert(level);
    else say(`No level is added: the editor's limit is ${counted(MAX_LEVELS, "level")}.`);
  }

  /** @param {Entry} entry */
  #switchTo(entry) {
    const hasWork = !this.#entry.isUntouched;
    if (hasWork) this.#left.add(this.#entry);
    this.#left.delete(entry);
    entry.catchUp();
    say(`Opened ${entry.work.file.name}.`, hasWork ? " What you had open is under “Other work”." : "");
    this.#entry = entry;
  }

  /**
   * @param {Draft} draft
   * @param {string} origin in words
   * @param {string} [mode]
   */
  #add(draft, origin, mode) {
    this.#change(() => {
      say(`${origin} is added as a new level.`);
      this.#insert(draft);
    }, mode);
  }

  /** @param {Draft} draft */
  #paste({ name, grid }) {
    const work = this.#work;
    if (work.isAtBlank) this.#change(() => work.add({ name: name || work.current.name, grid }));
    else this.#add({ name, grid }, "The pasted board");
  }

  /**
   * @param {View} view
   * @param {Spoilers} spoilers
   */
  #show(view, spoilers) {
    const { levels, current, place } = this.#work;
    const linked = gridOfLink(view.draft);
    const draft = linked === null ? null : { name: view.name.replaceAll(/\s/g, " "), grid: linked };
    /** @param {Draft | undefined} level */
    const isMeant = (level) => level && [view.name, draft?.name].includes(level.name) && (level.grid === linked || linkedForm(level.grid) === view.draft);
    if (view.draft === "" || (view.level === String(place + 1) && isMeant(current))) return this.#showWork(view, spoilers);
    const given = Number(view.level) - 1;
    const found = isMeant(levels[given]) ? given : levels.findIndex(isMeant);
    if (found >= 0) this.#pick(found, view.mode);
    else if (draft && view.level === "") this.#add(draft, "The link's board", view.mode);
    else this.#outlive(given in levels ? given : place, draft);
    if (view.level === "" || (found < 0 && !draft)) warnOfLink(view.draft);
  }

  /**
   * For an address that an editor once had, whose level has changed or gone since. Only a copied link adds a level unasked.
   * @param {number} place
   * @param {Draft | null} draft
   */
  #outlive(place, draft) {
    this.#pick(place);
    if (!draft) return;
    const add = make("button", "", "Add it");
    add.onclick = () => this.#add(draft, "The address's board");
    say(`The address was of “${draft.name || "Untitled"}” as this file no longer has it. `, add);
  }

  /**
   * @param {View} view
   * @param {Spoilers} spoilers
   */
  #showWork(view, spoilers) {
    const work = this.#work;
    this.#isPlaying = view.mode === "play";
    const stepTo = (/** @type {number} */ place) => (place in work.levels ? () => this.#pick(place, view.mode) : null);
    const [onPrevious, onNext] = [stepTo(work.place - 1), stepTo(work.place + 1)];
    const options = { ...spoilers, onClose: null, onPrevious, onNext, place: `Level ${work.place + 1} of ${work.levels.length}` };
    showLevelOf(work, options, view, { onSave: (draft) => this.#change(() => work.add(draft)), onPaste: (draft) => this.#paste(draft) });
    document.title = `${work.file.name} · tiltgraph`;
    position.max = String(work.levels.length);
    position.valueAsNumber = work.place + 1;
    byId("level-up").ariaDisabled = String(!onPrevious);
    byId("level-down").ariaDisabled = String(!onNext);
    byId("undo-in-list").ariaDisabled = String(!work.canGo(-1));
    this.#list.show(work);
    this.#ownColumns.show(work);
    this.#download.show(work.file);
    this.#showWarnings();
    this.#showOtherWork();
  }

  #showWarnings() {
    byId("new-version").hidden = this.#seenVersion === this.#pageVersion;
    byId("not-stored").hidden = ![this.#entry, ...this.#left].some((entry) => entry.isAtRisk);
  }

  #showOtherWork() {
    if (!byId("other-work").hasAttribute("open")) return;
    // This tab's own copy of an entry has the history, so it takes the place of the stored one.
    const entries = new Map([...Entry.all(), ...this.#left].map((entry) => [entry.key, entry]));
    entries.delete(this.#entry.key);
    const newestFirst = [...entries.values()].sort((a, b) => b.time - a.time);
    byId("other-work-list").replaceChildren(...newestFirst.map((entry) => this.#rowOf(entry)));
  }

  /** @param {Entry} entry */
  #rowOf(entry) {
    const [{ name, levels }, open, forget] = [entry.work.file, make("button", "", "Open"), make("button", "", "Forget")];
    open.onclick = () => this.#change(() => this.#switchTo(entry));
    // It cannot be undone, so it takes a second click.
    forget.onclick = () => {
      forget.textContent = "Forget for good?";
      forget.onclick = ({ detail }) => {
        if (detail > 1) return;
        this.#left.delete(entry);
        this.#change(() => entry.forget());
      };
    };
    const words = `${name} · ${counted(levels.length, "level")} · ${new Date(entry.time).toLocaleString()}`;
    return make("li", "edit-row", make("span", "note", words), open, forget);
  }
}
