// Where a player stands, in a sentence.
import { counted } from "./dom.js";
import { statesAlong } from "./routes.js";

/** @typedef {{ mood: "" | "escaped" | "stranded", text: string }} Standing */

/**
 * @param {import("./game.js").Game} game
 * @param {Graph | null} graph without it, only what the player can see is said
 * @returns {Standing}
 */
export function standingOf({ path, hasEscaped, hasJumped }, graph) {
  const tilts = counted(path.length, "tilt");
  if (hasEscaped && hasJumped) return { mood: "", text: `An escape, ${tilts} from the start, reached with a jump.` };
  if (!graph) {
    if (hasEscaped) return { mood: "escaped", text: `✓ Escaped in ${tilts}.` };
    return { mood: "", text: path ? `${tilts} played.` : "Your move." };
  }
  const distances = statesAlong(graph, path).map((state) => graph.distances[state]);
  const [fewest, left] = [distances[0], distances[path.length]];
  if (fewest < 0) return { mood: "stranded", text: "✕ This board has no solution." };
  if (left < 0) {
    const text = `✕ Point of no return: since tilt ${distances.indexOf(-1)}, red cannot escape. Undo or reset.`;
    return { mood: "stranded", text };
  }
  if (left > 0) return { mood: "", text: `${counted(left, "tilt")} to go.` };
  const verdict = path.length === fewest ? "optimal" : `the best is ${fewest}`;
  return { mood: "escaped", text: `✓ Escaped in ${tilts}: ${verdict}.` };
}
