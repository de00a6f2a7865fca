// Ways through a state graph, and where a player stands in it. They are looked up, so no rule is known here.
import { counted } from "./dom.js";
import { TILTS } from "./game.js";
import { capitalized } from "./wording.js";

/**
 * `next` has four places for each state, in the order of `TILTS`. A negative one is no edge.
 * @param {Graph} graph
 * @param {number} state
 */
export function edgesFrom({ next }, state) {
  return Array.from(TILTS, (tilt, place) => ({ tilt, state: next[4 * state + place] })).filter((edge) => edge.state >= 0);
}

/**
 * The start, and the state after each tilt of a path.
 * @param {Graph} graph
 * @param {string} path
 */
export function statesAlong({ next }, path) {
  const states = [0];
  for (const letter of path) states.push(next[4 * states[states.length - 1] + TILTS.indexOf(letter)]);
  return states;
}

/**
 * A tilt that leads from the end of a path towards the nearest escape, if there is one.
 * @param {Graph} graph
 * @param {string} path
 */
export function bestTiltAfter(graph, path) {
  const state = statesAlong(graph, path)[path.length];
  const distance = graph.distances[state];
  return edgesFrom(graph, state).find((edge) => distance > 0 && graph.distances[edge.state] === distance - 1)?.tilt;
}

/**
 * A state's shortest path. The first edge into a state is the last step of that path.
 * @param {Graph} graph
 * @param {number} goal
 */
export function pathTo({ next }, goal) {
  let path = "";
  for (let state = goal; state > 0; ) {
    const edge = next.indexOf(state);
    path = TILTS[edge % 4] + path;
    state = Math.floor(edge / 4);
  }
  return path;
}

/** @typedef {{ mood: "" | "escaped" | "stranded", text: string }} Standing */

/**
 * Where a player stands, in a sentence.
 * @param {import("./game.js").Game} game
 * @param {Graph | null} graph without it, only what the player can see is said
 * @returns {Standing}
 */
export function standingOf({ path, hasEscaped, hasJumped, wording }, graph) {
  const tilts = counted(path.length, "tilt");
  const won = `✓ ${capitalized(wording.past)} in ${tilts}`;
  if (hasEscaped && hasJumped) {
    return { mood: "", text: `${capitalized(wording.withArticle)}, ${tilts} from the start, reached with a jump.` };
  }
  if (!graph) {
    if (hasEscaped) return { mood: "escaped", text: `${won}.` };
    return { mood: "", text: path ? `${tilts} played.` : "Your move." };
  }
  const distances = statesAlong(graph, path).map((state) => graph.distances[state]);
  const [fewest, left] = [distances[0], distances[path.length]];
  if (fewest < 0) return { mood: "stranded", text: "✕ This board has no solution." };
  if (left < 0) {
    const text = `✕ Point of no return: since tilt ${distances.indexOf(-1)}, ${wording.stranding}. Undo or reset.`;
    return { mood: "stranded", text };
  }
  if (left > 0) return { mood: "", text: `${counted(left, "tilt")} to go.` };
  const verdict = path.length === fewest ? "optimal" : `the best is ${fewest}`;
  return { mood: "escaped", text: `${won}: ${verdict}.` };
}
