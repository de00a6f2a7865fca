// Which part of a picture is in view, and at what scale.

/** @typedef {{ x: number, y: number }} Point */

const AXES = /** @type {const} */ (["x", "y"]);
const MARGIN = 26;
/** Pixels to a unit of the picture: the most when fitted, the most at all, and the least at which it reads well. */
const SCALES = { fitted: 84, closest: 130, legible: { x: 30, y: 46 } };

/** Each axis is fitted and capped by itself, so a very wide or deep picture fills the frame and evens out up close. */
export class Viewport {
  /** The frame, in pixels. */
  size = { x: 0, y: 0 };
  #extent = { x: 0, y: 0 };
  #centre = { x: 0, y: 0 };
  /** 1 shows everything. */
  #zoom = 1;
  scale = { x: 1, y: 1 };

  /** @param {Point} extent the picture's far corner */
  start(extent) {
    this.#extent = extent;
    this.fit();
  }

  /** @param {Point} size */
  resize(size) {
    this.size = size;
    this.#settle();
  }

  fit() {
    this.#zoom = 1;
    this.#settle();
  }

  /**
   * @param {number} value in the picture's units
   * @param {"x" | "y"} axis
   */
  pixelOf(value, axis) {
    return (value - this.#centre[axis]) * this.scale[axis] + this.size[axis] / 2;
  }

  /** @param {Point} pixels */
  panBy(pixels) {
    for (const axis of AXES) this.#centre[axis] -= pixels[axis] / this.scale[axis];
    this.#settle();
  }

  /**
   * @param {number} factor
   * @param {Point} anchor the pixel that stays put
   */
  zoomBy(factor, anchor) {
    const before = { ...this.scale };
    this.#zoom *= factor;
    this.#rescale();
    for (const axis of AXES) {
      this.#centre[axis] += (anchor[axis] - this.size[axis] / 2) * (1 / before[axis] - 1 / this.scale[axis]);
    }
    this.#settle();
  }

  /**
   * Centres a point, near enough to read its surroundings.
   * @param {Point} point
   */
  closeInOn(point) {
    this.#zoom = Math.max(this.#zoom, ...AXES.map((axis) => SCALES.legible[axis] / this.#fittedScale(axis)));
    this.#centre = { ...point };
    this.#settle();
  }

  /**
   * Pans if a point is out of view or near the edge.
   * @param {Point} point
   */
  follow(point) {
    for (const axis of AXES) {
      const offCentre = Math.abs(this.pixelOf(point[axis], axis) / this.size[axis] - 0.5);
      if (offCentre > 0.35) this.#centre[axis] = point[axis];
    }
    this.#settle();
  }

  /** @param {"x" | "y"} axis */
  #room(axis) {
    return Math.max(1, this.size[axis] - 2 * MARGIN);
  }

  /** @param {"x" | "y"} axis */
  #fittedScale(axis) {
    return Math.min(SCALES.fitted, this.#room(axis) / this.#extent[axis]);
  }

  #rescale() {
    const closest = SCALES.closest / Math.min(...AXES.map((axis) => this.#fittedScale(axis)));
    this.#zoom = Math.max(1, Math.min(closest, this.#zoom));
    for (const axis of AXES) this.scale[axis] = Math.min(SCALES.closest, this.#fittedScale(axis) * this.#zoom);
  }

  /** Keeps the zoom in range and the picture in the frame. */
  #settle() {
    this.#rescale();
    for (const axis of AXES) {
      const reach = Math.min(this.#extent[axis], this.#room(axis) / this.scale[axis]) / 2;
      this.#centre[axis] = Math.max(reach, Math.min(this.#extent[axis] - reach, this.#centre[axis]));
    }
  }
}
