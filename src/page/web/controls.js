// Keys, swipes and stray clicks. Keys and swipes press buttons, so each action has one way in.
import { byId } from "./dom.js";

const MIN_SWIPE_PIXELS = 24;
const MAX_TAP_PIXELS = 10;

/** The buttons that each key presses, of which the first that is shown counts. @type {Record<string, string[]>} */
const KEYS = {
  ArrowDown: ["tilt-D"],
  ArrowLeft: ["tilt-L"],
  ArrowRight: ["tilt-R"],
  ArrowUp: ["tilt-U"],
  KeyZ: ["undo", "undo-edit"],
  KeyY: ["redo-edit"],
  Backspace: ["undo"],
  KeyR: ["reset"],
  KeyH: ["hint"],
  KeyS: ["step"],
  KeyE: ["mode"],
  KeyN: ["next-level"],
  KeyP: ["previous-level"],
  Escape: ["close"],
  "+": ["zoom-in", "board-zoom-in"],
  "=": ["zoom-in", "board-zoom-in"],
  "-": ["zoom-out", "board-zoom-out"],
  Digit0: ["fit", "board-fit"],
  KeyF: ["find-me"],
};

/** The buttons that a held key presses again and again. */
const REPEATING = /undo|redo|zoom|step|-level/;

/**
 * A key by its place, so that any layout works. A Latin one that moves the letters, as QWERTZ does, goes by the letter.
 * Plus and minus go by their signs, which are somewhere else on most layouts.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  if (/^[-+=]$/.test(key)) return key;
  return /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : code;
}

/** @param {KeyboardEvent} event */
function buttonsFor(event) {
  const key = keyOf(event);
  if (event.altKey) return [];
  if (!event.ctrlKey && !event.metaKey) return KEYS[key] ?? [];
  if (key === "KeyY" || (key === "KeyZ" && event.shiftKey)) return ["redo-edit"];
  return key === "KeyZ" ? ["undo-edit"] : [];
}

/** @param {HTMLDialogElement} dialog */
export function listenForKeys(dialog) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const fields = keyOf(event).startsWith("Key") ? "textarea, select" : "textarea, select, input[type=number]";
    const isTyping = target.matches(fields) && target.checkVisibility();
    if (!dialog.open || event.defaultPrevented || isTyping) return;
    // A held key must not count as many tilts, nor delete many levels.
    if (event.repeat && event.key === "Enter" && target.matches("button")) event.preventDefault();
    const id = buttonsFor(event).find((id) => !byId(id).closest("[hidden]"));
    if (!id) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.test(id)) byId(id).click();
  });
}

/** @param {HTMLElement} surface */
export function listenForSwipes(surface) {
  /** @type {PointerEvent | null} */
  let start = null;
  surface.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.button === 0 ? event : null;
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointerup", (event) => {
    if (event.pointerId !== start?.pointerId) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    start = null;
    if (Math.hypot(across, down) < MIN_SWIPE_PIXELS) return;
    const [sideways, upright] = [across > 0 ? "R" : "L", down > 0 ? "D" : "U"];
    byId(`tilt-${Math.abs(across) > Math.abs(down) ? sideways : upright}`).click();
  });
}

/**
 * Reports a finger or a pen that was lifted where it came down, with no other finger on the screen meanwhile.
 * @param {HTMLElement} surface
 * @param {(event: PointerEvent) => void} onTap
 */
export function listenForTaps(surface, onTap) {
  /** @type {PointerEvent | null} */
  let start = null;
  // The second finger of a pinch may land anywhere.
  document.addEventListener("pointerdown", (event) => {
    const isOnSurface = surface.contains(/** @type {Node} */ (event.target));
    start = isOnSurface && event.isPrimary && event.pointerType !== "mouse" ? event : null;
    // The picture under the finger may be redrawn before it is lifted.
    if (start) surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (start && Math.hypot(clientX - start.clientX, clientY - start.clientY) > MAX_TAP_PIXELS) start = null;
  });
  surface.addEventListener("pointerup", (event) => {
    if (event.pointerId === start?.pointerId) onTap(event);
    start = null;
  });
}

/** Drops the rest of a double click that opened or closed the dialog, which would land on whatever is there now. */
export function ignoreRepeatedClicks() {
  const listening = new AbortController();
  /** @param {MouseEvent} event */
  const sift = (event) => {
    if (event.detail === 1) listening.abort();
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("mousedown", sift, { capture: true, signal: listening.signal });
  document.addEventListener("click", sift, { capture: true, signal: listening.signal });
}
