// The coins of a board in play. They lie over the marbles, so that one under blue still shows.
import { makeSvg } from "./dom.js";
import { layersOf, piecesIn } from "./layers.js";
import { COIN, SHAPES } from "./shapes.js";

export class Coins {
  picture = makeSvg("svg", { class: "coins", "aria-hidden": "true" });
  /** By their cells. @type {Map<number, SVGElement>} */
  #coins = new Map();

  /** @param {string} grid */
  start(grid) {
    const { cols, tiles } = layersOf(grid);
    this.#coins.clear();
    for (const { x, y } of piecesIn(tiles, cols).filter(({ symbol }) => symbol === COIN)) {
      const coin = makeSvg("g", { class: "coin", transform: `translate(${x + 0.5} ${y + 0.5})` });
      coin.append(...SHAPES[COIN].map(({ path, paint }) => makeSvg("path", { d: path, fill: paint })));
      this.#coins.set(y * cols + x, coin);
    }
    this.picture.setAttribute("viewBox", `0 0 ${cols} ${tiles.length / cols}`);
    this.picture.replaceChildren(...this.#coins.values());
  }

  /** @param {string} tiles those that are left */
  show(tiles) {
    for (const [cell, coin] of this.#coins) coin.classList.toggle("taken", tiles[cell] !== COIN);
  }
}
