//! The rows that each board adds to the tables. `docs/reports.md` defines the columns.

use super::row::{BoardNumber, Row, row};
use super::{Column, Record, Report, Schema};
use crate::analysis::Analysis;
use crate::batch::{Chunk, ChunkWriter};
use crate::collection::Rejection;
use crate::graph::StateGraph;
use crate::puzzle::{Cell, State, Tilt};

row! {
    struct DepthRow<'a> {
        board: &'a BoardNumber,
        depth: u64,
        states: u64,
        escape_states: u64,
        unsolvable_states: u64,
    }
}

row! {
    struct DistanceRow<'a> {
        board: &'a BoardNumber,
        distance: u64,
        states: u64,
    }
}

row! {
    struct EscapeRow<'a> {
        board: &'a BoardNumber,
        blue: &'a [Cell],
        depth: u64,
        shortest_paths: u64,
        path: &'a [Tilt],
        red: &'a [Cell],
        coins: &'a [Cell],
    }
}

row! {
    struct UnsolvableRow<'a> {
        board: &'a BoardNumber,
        red: &'a [Cell],
        blue: &'a [Cell],
        depth: u64,
        entry: bool,
        coins: &'a [Cell],
    }
}

row! {
    struct StateRow<'a> {
        board: &'a BoardNumber,
        red: &'a [Cell],
        blue: &'a [Cell],
        depth: u64,
        distance: Option<u64>,
        best_tilts: &'a [Tilt],
        coins: &'a [Cell],
        state: u64,
    }
}

row! {
    struct EdgeRow<'a> {
        board: &'a BoardNumber,
        from: u64,
        to: u64,
        tilt: &'a [Tilt],
    }
}

row! {
    struct EscapeDistanceRow<'a> {
        board: &'a BoardNumber,
        red: &'a [Cell],
        blue: &'a [Cell],
        escape_blue: &'a [Cell],
        distance: u64,
        escape_red: &'a [Cell],
        coins: &'a [Cell],
    }
}

row! {
    struct TrapRow<'a> {
        board: &'a BoardNumber,
        red: &'a [Cell],
        blue: &'a [Cell],
        depth: u64,
        distance: u64,
        tilt: &'a [Tilt],
        coins: &'a [Cell],
    }
}

row! {
    struct ErrorRow<'a> {
        board: Option<u64>,
        source: &'a str,
        line: Option<u64>,
        error: &'a str,
    }
}

/// The rows of one table in one format, on their way from a worker to the caller.
pub(crate) trait Rows: Chunk {
    fn add<R: Row>(&mut self, row: R);

    /// Adds a row of a board's `columns`, and then of its own that are `carried`.
    fn add_record(&mut self, columns: &[Column], carried: &[String], record: &Record);
}

/// What some consecutive boards add to each report.
#[derive(Default)]
pub struct RowsByReport<R>([R; Report::ALL.len()]);

impl<R> RowsByReport<R> {
    #[inline(always)]
    pub fn of(&mut self, report: Report) -> &mut R {
        &mut self.0[report as usize]
    }
}

impl<R: Chunk> Chunk for RowsByReport<R> {
    fn bytes(&self) -> usize {
        self.0.iter().map(R::bytes).sum()
    }

    fn write(&mut self) {
        self.0.iter_mut().for_each(R::write);
    }

    fn clear(&mut self) {
        self.0.iter_mut().for_each(R::clear);
    }
}

pub fn add_rejection(rows: &mut RowsByReport<impl Rows>, rejection: &Rejection) {
    let Rejection { number, source, line, cause, .. } = rejection;
    rows.of(Report::Errors).add(ErrorRow { board: *number, source, line: *line, error: cause });
}

/// Adds a board's rows to those tables of `schema` that have any.
pub fn add_board<R: Rows>(
    out: &mut ChunkWriter<RowsByReport<R>>,
    schema: &Schema,
    record: &Record,
    graph: &StateGraph,
) {
    let board = &BoardNumber::new(record.entry.number);
    let analysis = record.analysis;
    for &report in &schema.reports {
        let mut table = Table { out, report, rows_since_look: 0 };
        match report {
            Report::Boards => {
                out.of(report).add_record(&schema.board_columns, &schema.carried, record)
            }
            Report::Depths => add_depths(out.of(report), board, analysis),
            Report::Distances => add_distances(out.of(report), board, analysis),
            Report::Escapes => table.add_escapes(board, graph),
            Report::Unsolvable => table.add_unsolvable(board, graph, analysis),
            Report::States => table.add_states(board, graph),
            Report::EscapeDistances => table.add_escape_distances(board, graph),
            Report::Traps => table.add_traps(board, graph),
            Report::Edges => table.add_edges(board, graph),
            _ => {}
        }
    }
    out.go_on();
}

fn add_depths(rows: &mut impl Rows, board: &BoardNumber, analysis: &Analysis) {
    for (depth, at) in (0..).zip(&analysis.depths) {
        rows.add(DepthRow {
            board,
            depth,
            states: at.states,
            escape_states: at.escape_states,
            unsolvable_states: at.unsolvable_states,
        });
    }
}

fn add_distances(rows: &mut impl Rows, board: &BoardNumber, analysis: &Analysis) {
    for (distance, &states) in (0..).zip(&analysis.distances) {
        rows.add(DistanceRow { board, distance, states });
    }
}

/// Room for the cells of the coins in one row after another.
#[derive(Default)]
struct Coins(Vec<Cell>);

impl Coins {
    #[inline(always)]
    fn left_in(&mut self, state: &State, graph: &StateGraph) -> &[Cell] {
        self.0.clear();
        self.0.extend(graph.board().coins_left(state));
        &self.0
    }
}

/// A table to which one board can add millions of rows, so that they are handed on as they come.
struct Table<'a, 'b, R> {
    out: &'a mut ChunkWriter<'b, RowsByReport<R>>,
    report: Report,
    rows_since_look: u8,
}

impl<R: Rows> Table<'_, '_, R> {
    /// Tells whether more rows are wanted. It looks at how many are waiting only after each 256.
    #[inline(always)]
    fn add(&mut self, row: impl Row) -> bool {
        self.out.of(self.report).add(row);
        self.rows_since_look = self.rows_since_look.wrapping_add(1);
        self.rows_since_look != 0 || self.out.go_on()
    }

    fn add_escapes(&mut self, board: &BoardNumber, graph: &StateGraph) {
        let mut path = Vec::with_capacity(64);
        for &escape in graph.escapes() {
            graph.write_path(escape, &mut path);
            let state = graph.state(escape);
            self.add(EscapeRow {
                board,
                blue: state.blues(),
                depth: path.len() as u64,
                shortest_paths: graph.shortest_paths(escape),
                path: &path,
                red: state.reds(),
                coins: &[],
            });
        }
    }

    fn add_unsolvable(&mut self, board: &BoardNumber, graph: &StateGraph, analysis: &Analysis) {
        let mut coins = Coins::default();
        let layers = (0..).zip(graph.layers()).zip(&analysis.depths);
        for ((depth, layer), _) in layers.filter(|(_, at)| at.unsolvable_states > 0) {
            for id in layer.filter(|&id| graph.distance(id).is_none()) {
                let entry = analysis.moves.is_some() && graph.follows_solvable(id);
                let state = graph.state(id);
                let (red, blue) = (state.reds(), state.blues());
                let coins = coins.left_in(&state, graph);
                self.add(UnsolvableRow { board, red, blue, depth, entry, coins });
            }
        }
    }

    fn add_states(&mut self, board: &BoardNumber, graph: &StateGraph) {
        let mut best_tilts = Vec::new();
        let mut coins = Coins::default();
        for (depth, layer) in (0..).zip(graph.layers()) {
            for id in layer {
                let state = graph.state(id);
                let (red, blue) = (state.reds(), state.blues());
                let distance = graph.distance(id).map(|tilts| tilts as u64);
                best_tilts.clear();
                best_tilts.extend(graph.best_tilts(id));
                self.add(StateRow {
                    board,
                    red,
                    blue,
                    depth,
                    distance,
                    best_tilts: &best_tilts,
                    coins: coins.left_in(&state, graph),
                    state: id.index() as u64,
                });
            }
        }
    }

    fn add_edges(&mut self, board: &BoardNumber, graph: &StateGraph) {
        for edge in graph.edges() {
            let (from, to) = (edge.from.index() as u64, edge.to.index() as u64);
            self.add(EdgeRow { board, from, to, tilt: &[edge.tilt] });
        }
    }

    fn add_traps(&mut self, board: &BoardNumber, graph: &StateGraph) {
        let mut coins = Coins::default();
        for edge in graph.edges().filter(|edge| graph.distance(edge.to).is_none()) {
            let Some(distance) = graph.distance(edge.from) else { continue };
            let state = graph.state(edge.from);
            self.add(TrapRow {
                board,
                red: state.reds(),
                blue: state.blues(),
                depth: graph.depth(edge.from) as u64,
                distance: distance as u64,
                tilt: &[edge.tilt],
                coins: coins.left_in(&state, graph),
            });
        }
    }

    fn add_escape_distances(&mut self, board: &BoardNumber, graph: &StateGraph) {
        let mut coins = Coins::default();
        for &escape in graph.escapes() {
            let goal = graph.state(escape);
            for (id, distance) in graph.distances_to(escape) {
                let state = graph.state(id);
                let is_more_wanted = self.add(EscapeDistanceRow {
                    board,
                    red: state.reds(),
                    blue: state.blues(),
                    escape_blue: goal.blues(),
                    distance: distance as u64,
                    escape_red: goal.reds(),
                    coins: coins.left_in(&state, graph),
                });
                if !is_more_wanted {
                    return;
                }
            }
        }
    }
}
