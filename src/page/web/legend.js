// The legend of tiles: each one's shape, its name and perhaps its rule.
import { drawTileAlone } from "./board.js";
import { make } from "./dom.js";
import { kindsAmong } from "./tiles.js";

/**
 * An item for each kind of tile in use.
 * @param {string} tiles their symbols
 * @param {{ tellsRules?: boolean, draw?: (symbol: string) => Node }} options
 */
export function legendOf(tiles, { tellsRules = false, draw = drawTileAlone } = {}) {
  return kindsAmong(tiles).map(({ symbol, label, rule }) => {
    const words = tellsRules ? make("span", "", make("b", "", label), `: ${rule}`) : label;
    return make("li", "", draw(symbol), words);
  });
}
