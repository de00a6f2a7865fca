// One board to play, beside its state graph.
import { BoardView } from "./board.js";
import { histogramChart, STATE_SERIES } from "./charts.js";
import { byId, counted, grouped, make } from "./dom.js";
import { reasons, tierBadge, titleOf } from "./facts.js";
import { Game, LOSES, NOT_EXPORTED, NOTHING_MOVES, TILTS } from "./game.js";
import { GraphView, graphLegend, MAX_STATES_WITH_BACK_EDGES } from "./graph.js";

/** @type {Record<string, string>} */
const DIRECTIONS = { D: "down", L: "left", R: "right", U: "up" };

/** The id of the button that each key presses. @type {Record<string, string>} */
const KEYS = {
  arrowdown: "tilt-D",
  arrowleft: "tilt-L",
  arrowright: "tilt-R",
  arrowup: "tilt-U",
  z: "undo",
  backspace: "undo",
  r: "reset",
  h: "hint",
  s: "step",
};

/**
 * @param {Shown} shown
 * @param {Page} page
 */
export function explore(shown, page) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("explorer"));
  describe(shown, page);
  byId("close").hidden = !page.overview;
  byId("close").onclick = () => dialog.close();
  // Open first, because the graph is laid out to the room that it gets.
  if (page.overview) dialog.showModal();
  else dialog.show();
  dialog.scrollTop = 0;

  const game = new Game(shown);
  const board = new BoardView(byId("board"), shown.facts.grid);
  const graph = shown.graph && new GraphView(byId("graph"), game, (state) => act(() => game.jump(state)));

  /** Runs an action, which may return a remark, and shows the result. @param {() => unknown} action */
  function act(action) {
    for (const tilt of TILTS) byId(`tilt-${tilt}`).classList.remove("hinted");
    const remark = action();
    board.show(game.marbles);
    graph?.update();
    const [mood, standing] = standingOf(game);
    byId("status").className = `status ${mood}`;
    byId("status").replaceChildren(make("b", "", standing), " ", typeof remark === "string" ? remark : "");
    byId("played").textContent = game.trail.length ? `Played: ${game.trail.map((step) => step.tilt).join("")}` : "Tilt with the arrow keys or the buttons.";
  }

  for (const tilt of TILTS) byId(`tilt-${tilt}`).onclick = () => act(() => game.distance !== 0 && refusal(game.tilt(tilt), tilt));
  byId("undo").onclick = () => act(() => game.trail.pop());
  byId("reset").onclick = () => act(() => game.jump(0));
  byId("step").onclick = () =>
    act(() => {
      const best = game.bestEdge(game.state);
      return best && game.tilt(best.tilt);
    });
  byId("hint").onclick = () =>
    act(() => {
      const best = game.bestEdge(game.state);
      if (best) byId(`tilt-${best.tilt}`).classList.add("hinted");
      return best && `Hint: tilt ${DIRECTIONS[best.tilt]}.`;
    });
  document.onkeydown = (event) => {
    const button = KEYS[event.key.toLowerCase()];
    if (!dialog.open || !button || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    byId(button).click();
  };
  act(() => {});
}

/**
 * @param {Shown} shown
 * @param {Page} page
 */
function describe({ facts, graph }, page) {
  const rows = facts.grid.split("/");
  const states = counted(facts.states, "state");
  byId("title").replaceChildren(titleOf(facts), " ", tierBadge(facts));
  byId("about").textContent = `Board ${facts.number} · ${rows.length}x${rows[0].length} · ${facts.place}`;
  byId("reasons").replaceChildren(...reasons(facts, page.tierFloors).map((reason) => make("li", "", reason)));
  byId("board-depths").replaceChildren(histogramChart(facts.depths, STATE_SERIES));
  byId("graph-legend").replaceChildren(...graphLegend());
  byId("graph").hidden = byId("graph-legend").hidden = !graph;
  const why = facts.states > page.maxStates ? `this page holds graphs of up to ${grouped(page.maxStates)}` : "this page has no room for more graphs";
  const backEdges = facts.states > MAX_STATES_WITH_BACK_EDGES ? " Tilts that lead no deeper show only from the current state." : "";
  const advice = page.overview ? ` Export it with: tiltgraph graph --board ${facts.number}` : "";
  byId("graph-note").textContent = graph
    ? `${states}, a row for each depth. Click one to jump there.${backEdges}`
    : `The graph has ${states}, and ${why}, so only the solution can be played.${advice}`;
}

/**
 * @param {number} outcome
 * @param {string} tilt
 */
function refusal(outcome, tilt) {
  if (outcome === LOSES) return `Tilting ${DIRECTIONS[tilt]} drops a blue marble and loses, so it was not played.`;
  if (outcome === NOT_EXPORTED) return "Only the solution's tilts are in this page.";
  return outcome === NOTHING_MOVES && `Nothing moves ${DIRECTIONS[tilt]}.`;
}

/**
 * A style and a sentence for where the player stands.
 * @param {Game} game
 */
function standingOf({ distance, trail, graph }) {
  const fewest = graph.distances[0];
  if (fewest < 0) return ["stranded", "✕ This board has no solution."];
  if (distance < 0) {
    const fatal = trail.findIndex((step) => graph.distances[step.state] < 0) + 1;
    return ["stranded", `✕ Point of no return: since tilt ${fatal}, red cannot escape. Undo or reset.`];
  }
  if (distance > 0) return ["", `${counted(distance, "tilt")} to go.`];
  return ["escaped", `✓ Escaped in ${counted(trail.length, "tilt")}: ${trail.length === fewest ? "optimal" : `the best is ${fewest}`}.`];
}
