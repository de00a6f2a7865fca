// A board's measures in words.
import { page } from "./data.js";
import { counted, grouped, make } from "./dom.js";
import { wordingFor } from "./wording.js";

/** @param {Pick<Level, "name" | "board">} level */
export function titleOf({ name, board }) {
  return name ?? `Board ${board}`;
}

/** @param {Measures} measures */
export function tierOf({ tier }) {
  return tier ?? "unsolvable";
}

/** @param {Measures} measures */
export function tierBadge(measures) {
  return make("span", `badge tier-${tierOf(measures)}`, tierOf(measures));
}

/** @param {number} place in `page.tiers` */
export function tierRange(place) {
  const [{ floor }, above] = page.tiers.slice(place);
  if (place === 0) return `below ${above.floor}`;
  return above ? `${floor} to ${above.floor}` : `${floor} and up`;
}

/**
 * @param {Measures} measures
 * @param {string} tiles the symbols of the board's tiles
 */
export function reasons(measures, tiles) {
  const { noun, verb, detour } = wordingFor(tiles);
  const { difficulty, moves, states, tier } = measures;
  if (difficulty === null || moves === null) {
    return [`It has no rating: no ${noun} can be reached from its ${counted(states, "state")}.`];
  }
  const range = tierRange(page.tiers.findIndex(({ name }) => name === tier));
  const ways = measures.optimal_solutions < 2 ** 53 ? counted(measures.optimal_solutions, "way") : "countless ways";
  const searched = counted(measures.search_states ?? 0, "state");
  return [
    `It scores ${difficulty.toFixed(2)}, and ${tier} is ${range}. The score grows with luck and search.`,
    `Luck: it takes ${counted(moves, "tilt")}, in ${ways}. Random play ${oddsOf(measures.luck_bits ?? 0)}.`,
    `Search: a patient solver looks through ${searched} before the first ${noun}.`,
    roleOfBlue(measures, noun),
    roleOfStoppers(measures),
    measures.detours ? `On ${counted(measures.detours, "tilt")} ${detour}.` : "",
    riskOfStranding(measures, verb),
    measures.solution_traps
      ? `Along the best solutions, ${counted(measures.solution_traps, "wrong tilt")} would lose or strand.`
      : "",
  ].filter(Boolean);
}

/** @param {number} luckBits */
function oddsOf(luckBits) {
  if (luckBits === 0) return "cannot miss";
  if (luckBits < 1) return "does that more often than not";
  const tries = Math.round(Number((2 ** luckBits).toPrecision(2)));
  return `does that about once in ${luckBits < 40 ? grouped(tries) : `2^${Math.round(luckBits)}`} tries`;
}

/**
 * @param {Measures} measures
 * @param {string} noun for a win
 */
function roleOfBlue({ blues, moves, moves_without_blue: without, blue_matters: matters }, noun) {
  if (blues === 0 || matters === null) return "";
  if (without === null) return `Blue is needed: without it, there is no ${noun}.`;
  if (without === moves) return "Without blue it would take just as many tilts.";
  return `Blue matters: without it, the board would take ${counted(without, "tilt")}.`;
}

/** @param {Measures} measures */
function roleOfStoppers({ reds, blues, stoppers }) {
  if (reds + blues < 2) return "";
  if (!stoppers) return "No marble has to stop another.";
  return `On at least ${counted(stoppers, "tilt")} of any best solution, one marble has to stop another.`;
}

/**
 * @param {Measures} measures
 * @param {string} verb for winning
 */
function riskOfStranding({ moves_to_strand: soonest, unsolvable_states: stranded, states }, verb) {
  if (soonest === null) return "The player can never be stranded.";
  const share = `${grouped(stranded)} of ${counted(states, "state")}`;
  return `The player can be stranded after ${counted(soonest, "tilt")}: ${share} cannot ${verb}.`;
}
