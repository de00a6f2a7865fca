// Tells drags, pinches, the wheel and taps apart.

/** @typedef {import("./viewport.js").Point} Point */

/** A pointer that travels further is dragging, and its click is no tap. */
const MAX_TAP_PIXELS = 6;
const WHEEL_PIXELS_TO_DOUBLE = 240;
const PIXELS_A_WHEEL_LINE = 30;
const PIXELS_A_KEY = 80;

/** How each arrow key moves the picture. @type {Record<string, number[]>} */
const KEY_PANS = { ArrowDown: [0, -1], ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1] };

/**
 * @param {HTMLElement} surface
 * @param {object} handlers
 * @param {(pixels: Point) => void} handlers.onPan
 * @param {(factor: number, anchor: Point) => void} handlers.onZoom
 * @param {(point: Point) => void} handlers.onTap
 */
export function listenForGestures(surface, { onPan, onZoom, onTap }) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let travelled = 0;

  /** @param {MouseEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** The middle of the first two pointers, and how far apart they are. */
  function grip() {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    travelled = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, pointOf(event));
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, pointOf(event));
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    onPan({ x: after.x - before.x, y: after.y - before.y });
    if (before.spread > 0 && after.spread > 0) onZoom(after.spread / before.spread, after);
  });
  surface.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener("click", (event) => {
    if (travelled <= MAX_TAP_PIXELS) onTap(pointOf(event));
  });
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_WHEEL_LINE);
      onZoom(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), pointOf(event));
    },
    { passive: false },
  );
  // Plain arrow keys tilt the board.
  surface.closest("dialog")?.addEventListener("keydown", (event) => {
    const pan = KEY_PANS[event.code];
    if (!pan || !event.shiftKey || surface.closest("[hidden]")) return;
    event.preventDefault();
    onPan({ x: PIXELS_A_KEY * pan[0], y: PIXELS_A_KEY * pan[1] });
  });
}
