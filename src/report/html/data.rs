//! The data in the page, and the budget that keeps it small. `page/types.d.ts` mirrors the shapes.

use std::io;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::{Duplicates, Exhibit, Showcase, page};
use crate::analysis::{DepthCounts, Tier, Totals};
use crate::batch::{Context, Job, Rejected, in_order};
use crate::collection::Rejection;
use crate::error::Result;
use crate::graph::{Explorer, StateGraph};
use crate::puzzle::{Board, Outcome, State, Tilt, spell};
use crate::report::total_tables::metrics;
use crate::wording::shortened;

/// The largest graph that a report embeds.
const MAX_REPORT_STATES: u64 = 2000;
/// The largest graph that a page of its own embeds.
pub const MAX_EXPLORER_STATES: u64 = 20_000;
/// With the page itself and the overview, this stays under 10 MB.
const BUDGET_BYTES: usize = 8_500_000;
/// A longer histogram is summed into wider bars.
const MAX_BARS: usize = 120;

/// What the page says of the whole collection.
pub struct Overview<'a> {
    pub totals: &'a Totals,
    pub move_limit: usize,
    pub rejected: &'a Rejected,
    pub duplicates: Duplicates,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Page {
    overview: Option<Value>,
    tier_floors: [f64; 4],
    max_states: u64,
    boards: Vec<Shown>,
}

#[derive(Serialize)]
struct Shown {
    #[serde(skip)]
    number: u64,
    facts: Box<RawValue>,
    graph: Option<Box<RawValue>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Facts {
    challenge: Option<Value>,
    depths: Histogram<3>,
    duplicate_of: Option<u64>,
    escape_states: u64,
    grid: String,
    moves_to_strand: Option<usize>,
    name: Option<String>,
    number: u64,
    optimal_solutions: u64,
    place: String,
    playback: Vec<i32>,
    solution: String,
    states: u64,
    unsolvable_states: u64,
}

/// `report.html`.
pub fn report(overview: Overview, showcase: Showcase, context: &Context) -> Result<String> {
    let Overview { totals, move_limit, rejected, duplicates } = overview;
    let (duplicates, originals) = duplicates.finish();
    let mut room = BUDGET_BYTES;
    let mut fits =
        |json: &RawValue| room.checked_sub(json.get().len()).map(|left| room = left).is_some();

    let mut shown = Vec::new();
    for exhibit in showcase.choose(totals.boards) {
        let number = exhibit.entry.number;
        let facts = facts(&exhibit, originals.get(&number).copied()).map_err(io::Error::from)?;
        if fits(&facts) {
            shown.push((Shown { number, facts, graph: None }, exhibit));
        }
    }
    let (mut boards, exhibits): (Vec<Shown>, Vec<Exhibit>) = shown.into_iter().unzip();
    let rebuild = |explorer: &mut Explorer, exhibits: &[Exhibit], job: &Job<Vec<_>>| {
        let graph = |Exhibit { entry, analysis }: &Exhibit| {
            if analysis.states > MAX_REPORT_STATES {
                return None;
            }
            let graph = explorer.explore(&entry.board, &|_| true).ok()?;
            Some(graph_json(&entry.board, graph))
        };
        job.send(exhibits.iter().map(graph).collect(), 0);
    };
    let mut waiting = boards.iter_mut();
    in_order(context, exhibits.chunks(16), rebuild, |graphs| {
        for (graph, shown) in graphs.into_iter().zip(waiting.by_ref()) {
            shown.graph = graph.transpose().map_err(io::Error::from)?.filter(|json| fits(json));
        }
        Ok(std::ops::ControlFlow::Continue(()))
    })?;
    boards.sort_by_key(|shown| shown.number);

    let longest = totals.lengths.keys().last().copied().unwrap_or(0);
    let lengths: Vec<_> =
        (1..=longest).map(|moves| [totals.lengths.get(&moves).copied().unwrap_or(0)]).collect();
    let rejection = |rejection: &Rejection| json!({ "number": rejection.number, "place": shortened(&rejection.place(), 300), "cause": rejection.cause });
    let overview = json!({
        "metrics": Value::from_iter(metrics(totals, rejected.count, move_limit)),
        "lengths": histogram(1, &lengths),
        "depths": depth_histogram(&totals.depths),
        "unsolvableTenths": totals.unsolvable_tenths,
        "duplicates": duplicates,
        "rejections": rejected.first.iter().map(rejection).collect::<Value>(),
    });
    Ok(page(&Page {
        overview: Some(overview),
        tier_floors: tier_floors(),
        max_states: MAX_REPORT_STATES,
        boards,
    })?)
}

/// The page for one board.
pub fn explorer(exhibit: &Exhibit, graph: &StateGraph) -> io::Result<String> {
    let is_small = exhibit.analysis.states <= MAX_EXPLORER_STATES;
    let graph = is_small.then(|| graph_json(&exhibit.entry.board, graph)).transpose()?;
    let boards = vec![Shown { number: exhibit.entry.number, facts: facts(exhibit, None)?, graph }];
    page(&Page {
        overview: None,
        tier_floors: tier_floors(),
        max_states: MAX_EXPLORER_STATES,
        boards,
    })
}

fn tier_floors() -> [f64; 4] {
    Tier::ALL.map(|tier| f64::from(tier.floor()) / 100.0)
}

fn facts(
    Exhibit { entry, analysis }: &Exhibit,
    duplicate_of: Option<u64>,
) -> serde_json::Result<Box<RawValue>> {
    let board = &entry.board;
    let mut playback = vec![board.start()];
    for &tilt in &analysis.solution {
        if let Outcome::Moved(state) = board.tilt(&playback[playback.len() - 1], tilt) {
            playback.push(state);
        }
    }
    let challenge = analysis.challenge.map(|challenge| {
        json!({
            "difficulty": challenge.difficulty(),
            "tier": challenge.tier().name(),
            "searchStates": challenge.search_states,
            "luckBits": (10.0 * challenge.luck_bits).round() / 10.0,
            "detours": challenge.detours,
            "traps": challenge.solution_traps,
        })
    });
    to_raw_value(&Facts {
        challenge,
        depths: depth_histogram(&analysis.depths),
        duplicate_of,
        escape_states: analysis.escape_states,
        grid: board.one_line(),
        moves_to_strand: analysis.moves_to_strand,
        name: entry.name.as_ref().map(|name| shortened(name, 200)),
        number: entry.number,
        optimal_solutions: analysis.optimal_solutions,
        place: format!("{}:{}", shortened(&entry.source, 300), entry.line),
        playback: marbles(board, playback.into_iter()),
        solution: spell(&analysis.solution),
        states: analysis.states,
        unsolvable_states: analysis.unsolvable_states,
    })
}

/// For each state in turn, the cell numbers of its reds, -1 for those that dropped, then its blues.
fn marbles(board: &Board, states: impl Iterator<Item = State>) -> Vec<i32> {
    let (mut cells, reds) = (Vec::new(), board.start().reds().len());
    for state in states {
        cells.extend(std::iter::repeat_n(-1, reds - state.reds().len()));
        cells.extend(state.marbles().iter().map(|&cell| board.size().index(cell) as i32));
    }
    cells
}

fn graph_json(board: &Board, graph: &StateGraph) -> serde_json::Result<Box<RawValue>> {
    const NOTHING_MOVES: i32 = -1;
    const LOSES: i32 = -2;

    #[derive(Serialize)]
    struct Graph {
        marbles: Vec<i32>,
        /// Four a state, in the order D, L, R, U.
        next: Vec<i32>,
        distances: Vec<i32>,
        /// The number of states at each depth.
        layers: Vec<usize>,
    }

    let mut next = vec![NOTHING_MOVES; 4 * graph.state_count()];
    for edge in graph.edges() {
        next[4 * edge.from.index() + edge.tilt as usize] = edge.to.index() as i32;
    }
    for id in graph.states() {
        for tilt in Tilt::ALL.into_iter().filter(|&tilt| graph.loses(id, tilt)) {
            next[4 * id.index() + tilt as usize] = LOSES;
        }
    }
    to_raw_value(&Graph {
        marbles: marbles(board, graph.states().map(|id| graph.state(id))),
        next,
        distances: graph
            .states()
            .map(|id| graph.distance(id).map_or(-1, |distance| distance as i32))
            .collect(),
        layers: graph.layers().map(|layer| layer.len()).collect(),
    })
}

/// At most [`MAX_BARS`] bars of `N` series, each summing `width` values, the first of which is `first`.
#[derive(Serialize)]
#[serde(bound = "[u64; N]: Serialize")]
struct Histogram<const N: usize> {
    bars: Vec<[u64; N]>,
    first: usize,
    width: usize,
}

/// Bars of states that can still escape, escape states and unsolvable states.
fn depth_histogram(depths: &[DepthCounts]) -> Histogram<3> {
    let bar = |at: &DepthCounts| {
        [
            at.states - at.escape_states - at.unsolvable_states,
            at.escape_states,
            at.unsolvable_states,
        ]
    };
    histogram(0, &depths.iter().map(bar).collect::<Vec<_>>())
}

fn histogram<const N: usize>(first: usize, counts: &[[u64; N]]) -> Histogram<N> {
    let width = counts.len().div_ceil(MAX_BARS).max(1);
    let bar = |counts: &[[u64; N]]| {
        std::array::from_fn(|series| counts.iter().map(|count| count[series]).sum())
    };
    Histogram { bars: counts.chunks(width).map(bar).collect(), first, width }
}
