//! A board's graph, as the page draws and plays it.

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Answer, too_large};
use crate::analysis::{Analyzer, DepthCounts};
use crate::collection::Entry;
use crate::draw::{GraphView, Layout, View};
use crate::graph::StateGraph;
use crate::puzzle::{Board, spell};
use crate::tables::{Column, Record};

/// Of a larger graph, the page draws the solution view.
const MAX_DRAWN_STATES: usize = 30_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Graph<'a> {
    measures: Map<String, Value>,
    gave_up_without_blue: bool,
    solution: String,
    depths: &'a [DepthCounts],
    picture: Picture,
    /// Why it is unsolvable, if that has a name.
    obstacle: Option<&'static str>,
    /// The grid with a wall wherever no marble ever comes.
    tidied: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Picture {
    is_whole: bool,
    width: f32,
    nodes: Vec<PictureNode>,
    edges: Vec<PictureEdge>,
}

#[derive(Serialize)]
struct PictureNode {
    state: usize,
    depth: usize,
    x: f32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PictureEdge {
    from: usize,
    to: usize,
    tilt: String,
    on_solution: bool,
}

pub fn answer(board: Board, max_states: usize) -> Answer {
    let entry = Entry::new(0, board);
    let mut analyzer = Analyzer::with_max_states(max_states);
    let found = analyzer.analyze(&entry.board).map_err(|cause| too_large(cause, max_states))?;
    let record = Record::new(&entry, found.analysis, Record::DEFAULT_MOVE_LIMIT);
    let reply = Graph {
        measures: Column::ALL
            .iter()
            .map(|column| (column.to_string(), column.json(&record)))
            .collect(),
        gave_up_without_blue: found.analysis.gave_up_without_blue,
        solution: spell(&found.analysis.solution),
        depths: &found.analysis.depths,
        picture: picture(&entry, found.graph),
        obstacle: found.analysis.obstacle.map(|obstacle| obstacle.describe(&entry.board)),
        tidied: found.graph.tidied_board().one_line(),
    };
    Ok((serde_json::to_string(&reply)?, tables(found.graph)))
}

/// The distance of each state, and then the next state for each of its four tilts; -1 for none.
fn tables(graph: &StateGraph) -> Vec<i32> {
    let mut numbers = vec![-1; 5 * graph.state_count()];
    let (distances, next) = numbers.split_at_mut(graph.state_count());
    for id in graph.states() {
        distances[id.index()] = graph.distance(id).map_or(-1, |distance| distance as i32);
    }
    for edge in graph.edges() {
        next[4 * edge.from.index() + edge.tilt as usize] = edge.to.index() as i32;
    }
    numbers
}

fn picture(entry: &Entry, graph: &StateGraph) -> Picture {
    let is_whole = graph.state_count() <= MAX_DRAWN_STATES;
    let view =
        View::new(entry, graph, if is_whole { GraphView::Full } else { GraphView::Solution });
    let Layout { nodes, links, width, depths } = Layout::of(&view);
    let nodes = nodes.iter().map(|placed| PictureNode {
        state: placed.node.id.index(),
        depth: depths[placed.layer],
        x: placed.x as f32,
    });
    let edges = links.into_iter().map(|placed| PictureEdge {
        from: placed.from,
        to: placed.to,
        on_solution: placed.link.solution_tilt.is_some(),
        tilt: placed.link.tilts,
    });
    Picture { is_whole, width: width as f32, nodes: nodes.collect(), edges: edges.collect() }
}
