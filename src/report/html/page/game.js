// A player's walk through an exported graph. It looks tilts up and knows no rule.

export const TILTS = "DLRU";
export const NOTHING_MOVES = -1;
export const LOSES = -2;
export const NOT_EXPORTED = -3;

/**
 * The solution alone, as a graph.
 * @param {Facts} facts
 * @returns {Graph}
 */
function solutionChain({ playback, solution, challenge }) {
  const layers = new Array(solution.length + 1).fill(1);
  return {
    marbles: playback,
    next: layers.flatMap((_, state) => Array.from(TILTS, (tilt) => (tilt === solution[state] ? state + 1 : NOT_EXPORTED))),
    distances: layers.map((_, state) => (challenge ? solution.length - state : -1)),
    layers,
  };
}

export class Game {
  /** @param {Shown} shown */
  constructor({ facts, graph }) {
    this.graph = graph ?? solutionChain(facts);
    /** @type {{ tilt: string, state: number }[]} */
    this.trail = [];
  }

  get state() {
    return this.trail.at(-1)?.state ?? 0;
  }

  /** Tilts to the nearest escape, or -1. */
  get distance() {
    return this.graph.distances[this.state];
  }

  get marbles() {
    const count = this.graph.marbles.length / this.graph.distances.length;
    return this.graph.marbles.slice(count * this.state, count * (this.state + 1));
  }

  /** @param {number} state */
  edgesFrom(state) {
    const edges = Array.from(TILTS, (tilt, place) => ({ tilt, state: this.graph.next[4 * state + place] }));
    return edges.filter((edge) => edge.state >= 0);
  }

  /** @param {number} state */
  bestEdge(state) {
    const { distances } = this.graph;
    return distances[state] > 0 ? this.edgesFrom(state).find((edge) => distances[edge.state] === distances[state] - 1) : undefined;
  }

  /**
   * Plays a tilt if it leads to a state, and returns that state or why there is none.
   * @param {string} tilt
   */
  tilt(tilt) {
    const state = this.graph.next[4 * this.state + TILTS.indexOf(tilt)];
    if (state >= 0) this.trail.push({ tilt, state });
    return state;
  }

  /**
   * Goes to a state by its shortest path. The first edge into a state is the last step of that path.
   * @param {number} goal
   */
  jump(goal) {
    this.trail = [];
    for (let state = goal; state > 0; ) {
      const edge = this.graph.next.indexOf(state);
      this.trail.unshift({ tilt: TILTS[edge % 4], state });
      state = Math.floor(edge / 4);
    }
  }
}
