//! The library's side of the talk with the page. `web/engine.js` is the other.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::analysis::{Analyzer, Column, DepthCounts, Record};
use crate::collection::Entry;
use crate::graph::{DEFAULT_MAX_STATES, StateGraph};
use crate::puzzle::{Board, Outcome, Tilt, spell};
use crate::report::GraphView;
use crate::report::export::View;
use crate::report::layout::Layout;
use crate::wording::counted;

/// Of a larger graph, the page draws the solution view.
const MAX_DRAWN_STATES: usize = 30_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Tilt { grid: String, letter: char },
    Graph { grid: String, max_states: Option<usize> },
}

#[derive(Serialize)]
struct Graph<'a> {
    measures: Map<String, Value>,
    solution: String,
    depths: &'a [DepthCounts],
    picture: Picture,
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

/// The reply in JSON to a request in JSON, and the tables of numbers that go with it.
pub fn answer_page(request: &[u8]) -> (String, Vec<i32>) {
    answer(request)
        .unwrap_or_else(|error| (json!({ "error": error.to_string() }).to_string(), Vec::new()))
}

type Answer = Result<(String, Vec<i32>), Box<dyn std::error::Error>>;

fn answer(request: &[u8]) -> Answer {
    match serde_json::from_slice(request)? {
        Request::Tilt { grid, letter } => {
            let tilt =
                Tilt::ALL.into_iter().find(|tilt| tilt.letter() == letter).ok_or("no such tilt")?;
            Ok((tilted(&grid.parse()?, tilt).to_string(), Vec::new()))
        }
        Request::Graph { grid, max_states } => {
            graph(grid.parse()?, max_states.unwrap_or(DEFAULT_MAX_STATES))
        }
    }
}

fn tilted(board: &Board, tilt: Tilt) -> Value {
    let (start, size) = (board.start(), board.size());
    let (outcome, after) = match board.tilt(&start, tilt) {
        Outcome::Moved(after) if after.is_escape() => ("escaped", after),
        Outcome::Moved(after) => ("moved", after),
        Outcome::Unchanged => ("unchanged", start),
        Outcome::Lost => ("lost", start),
    };
    let rolls = start.marbles().iter().zip(board.roll(&start, tilt)).map(|(&from, to)| {
        let colour = if start.reds().contains(&from) { "R" } else { "B" };
        json!({ "colour": colour, "from": size.index(from), "to": size.index(to), "drops": to == board.hole() })
    });
    json!({ "outcome": outcome, "grid": board.draw(&after).join("/"), "rolls": rolls.collect::<Value>() })
}

fn graph(board: Board, max_states: usize) -> Answer {
    let (entry, mut analyzer) = (Entry::new(0, board), Analyzer::with_max_states(max_states));
    let found = analyzer.analyze(&entry.board).map_err(|cause| match cause.is_out_of_memory() {
        true => cause.to_string(),
        false => format!("the page builds graphs of up to {}", counted(max_states as u64, "state")),
    })?;
    let record = Record::new(&entry, found.analysis, Record::DEFAULT_MOVE_LIMIT);
    let reply = Graph {
        measures: Column::ALL
            .iter()
            .map(|column| (column.to_string(), column.value(&record)))
            .collect(),
        solution: spell(&found.analysis.solution),
        depths: &found.analysis.depths,
        picture: picture(&entry, found.graph),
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
