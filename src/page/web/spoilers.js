// The parts of the explorer that give a level away: its graph, its rating and its file.
import { depthChart } from "./charts.js";
import { byId, counted, grouped, make } from "./dom.js";
import { reasons, tierBadge } from "./facts.js";
import { layersOf } from "./layers.js";
import { graphLegend } from "./painter.js";
import { wordingFor } from "./wording.js";

/** A level's graph, or a sentence on why there is none. @typedef {{ graph: Graph | null, excuse: string }} Analysis */

/**
 * @param {Level} level
 * @param {Analysis | null} analysis null to hide every spoiler
 */
export function showSpoilers(level, analysis) {
  const graph = analysis?.graph;
  const { tiles } = layersOf(level.grid);
  byId("explorer").classList.toggle("unspoiled", !analysis);
  byId("map").hidden = !analysis;
  byId("spoilers").textContent = analysis ? "Hide spoilers" : "Show spoilers";
  byId("level-place").textContent = analysis && level.source ? ` · ${level.source}:${level.line}` : "";
  byId("level-tier").replaceChildren(graph ? tierBadge(graph.measures) : "");
  byId("graph-note").textContent = graph ? noteOn(graph) : (analysis?.excuse ?? "");
  for (const id of ["graph-tools", "graph-frame", "graph-legend", "level-facts"]) byId(id).hidden = !graph;
  byId("graph-legend").replaceChildren(...graphLegend(wordingFor(tiles)));
  byId("reasons").replaceChildren(...(graph ? reasons(graph.measures, tiles) : []).map((reason) => make("li", "", reason)));
  byId("board-depths").replaceChildren(graph ? depthChart(graph.depths, wordingFor(tiles)) : "");
}

/** @param {Graph} graph */
function noteOn({ measures, picture }) {
  const states = counted(measures.states, "state");
  const shown = picture.isWhole
    ? `${states}, a row for each depth.`
    : `${grouped(picture.nodes.length)} of ${states}: just the shortest solutions and their wrong turns.`;
  return `${shown} Click one to jump there. Drag to pan, and scroll or pinch to zoom.`;
}
