// Ways through a state graph. They are looked up, so no rule is known here.
import { TILTS } from "./game.js";

/**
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
