// A board's measures in words.
import { counted, grouped, make } from "./dom.js";

export const TIERS = ["easy", "medium", "hard", "expert"];

/** @param {Facts} facts */
export function titleOf({ name, number }) {
  return name ?? `Board ${number}`;
}

/** @param {Facts} facts */
export function tierOf({ challenge }) {
  return challenge?.tier ?? "unsolvable";
}

/** @param {Facts} facts */
export function tierBadge(facts) {
  return make("span", `badge tier-${tierOf(facts)}`, tierOf(facts));
}

/**
 * @param {number[]} floors
 * @param {number} tier
 */
export function tierRange(floors, tier) {
  if (tier === 0) return `below ${floors[1]}`;
  return tier + 1 < floors.length ? `${floors[tier]} to ${floors[tier + 1]}` : `${floors[tier]} and up`;
}

/**
 * @param {Facts} facts
 * @param {number[]} floors
 */
export function reasons(facts, floors) {
  const { challenge, states } = facts;
  if (!challenge) return [`It has no rating: no escape can be reached from its ${counted(states, "state")}.`];
  const { difficulty, tier, searchStates, detours, luckBits, traps } = challenge;
  const forSearch = Math.log2(searchStates).toFixed(2);
  const forDetours = Math.max(0, difficulty - Number(forSearch)).toFixed(2);
  const odds = luckBits < 40 ? grouped(Math.round(Number((2 ** luckBits).toPrecision(2)))) : `2^${Math.round(luckBits)}`;
  const solutions = facts.optimalSolutions < 2 ** 53 ? counted(facts.optimalSolutions, "way") : "countless ways";
  return [
    `It scores ${difficulty.toFixed(2)}, and ${tier} is ${tierRange(floors, TIERS.indexOf(tier))}. A point more is twice the work.`,
    `${forSearch} for the search: a patient solver looks through ${counted(searchStates, "state")} before the first escape.`,
    detours === 0
      ? "Nothing for detours: red never has to move away from the hole."
      : `${forDetours} for detours: on ${counted(detours, "tilt")} red has to move away from the hole.`,
    `It takes ${counted(facts.solution.length, "tilt")}, in ${solutions}. Random play does that about once in ${odds} tries.`,
    facts.movesToStrand === null
      ? "The player can never be stranded."
      : `The player can be stranded after ${counted(facts.movesToStrand, "tilt")}: ${grouped(facts.unsolvableStates)} of ${counted(states, "state")} cannot escape.`,
    ...(traps > 0 ? [`Along the best solutions, ${counted(traps, "wrong tilt")} would lose or strand.`] : []),
  ];
}
