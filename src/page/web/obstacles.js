// The reasons why a board is unsolvable.

/** As in the column `obstacle`, and in the order of `Totals.obstacles`. The last is for an empty cell. */
export const OBSTACLES = [
  { name: "walled_off", title: "walled off", meaning: "No floor leads from red to a hole." },
  { name: "never_steered", title: "never steered", meaning: "No tilts bring red into a hole." },
  { name: "drops_blue", title: "drops blue", meaning: "Every way in drops a blue marble too." },
  { name: null, title: "other", meaning: "With pits, targets or coins, no one reason is the whole truth." },
];

/**
 * The boards with each of OBSTACLES.
 * @param {Totals} totals
 */
export function obstacleCounts({ metrics, obstacles }) {
  return [...obstacles, obstacles.reduce((rest, count) => rest - count, metrics.unsolvable)];
}

/**
 * Undefined for a solvable board.
 * @param {Row} row
 */
export function obstacleOf({ moves, obstacle }) {
  return moves === null ? OBSTACLES.find(({ name }) => name === obstacle) : undefined;
}

/**
 * The name of its filter in the address.
 * @param {(typeof OBSTACLES)[number]} obstacle
 */
export function traitOf({ name }) {
  return name ?? "other_obstacle";
}
