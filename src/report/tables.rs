//! The rows of every CSV table. `docs/reports.md` defines the columns.

use super::Report;
use super::sheet::Sheet;
use crate::analysis::{Analysis, DepthCounts, Tier, Totals};
use crate::collection::{Entry, Rejection};
use crate::graph::{Backward, StateGraph};
use crate::puzzle::{Fingerprint, Tilt};

/// A table is handed on when it holds this much, even in the middle of a board.
const SPILL_BYTES: usize = 1 << 20;

/// Some rows of one table.
pub struct Rows {
    pub report: Report,
    pub bytes: Vec<u8>,
    pub count: u64,
}

impl Rows {
    fn take(report: Report, sheet: &mut Sheet) -> Self {
        Self { report, bytes: sheet.take(), count: std::mem::take(&mut sheet.rows) }
    }
}

/// Everything that the per-board tables are made from.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub entry: &'a Entry,
    pub graph: &'a StateGraph,
    pub analysis: &'a Analysis,
    pub fingerprint: Fingerprint,
    pub move_limit: usize,
}

/// One thread's rows of the per-board tables, not yet written.
#[derive(Default)]
pub struct BoardTables {
    sheets: [Sheet; Report::ALL.len()],
    path: Vec<Tilt>,
    backward: Backward,
}

impl BoardTables {
    /// Adds a board's rows to those of `reports` that have any. Long tables leave through `spill`,
    /// which may ask for no more by returning false.
    pub fn add(&mut self, reports: &[Report], subject: Subject, spill: &dyn Fn(Rows) -> bool) {
        let Subject { entry, graph, analysis, .. } = subject;
        let board = entry.number;
        for &report in reports {
            let sheet = &mut self.sheets[report as usize];
            let go_on =
                |sheet: &mut Sheet| sheet.len() < SPILL_BYTES || spill(Rows::take(report, sheet));
            match report {
                Report::Boards => board_row(sheet, subject),
                Report::Depths => {
                    for (depth, counts) in (0..).zip(&analysis.depths) {
                        depth_row(sheet.number(board), depth, counts);
                    }
                }
                Report::Distances => {
                    for (distance, &states) in (0..).zip(&analysis.distances) {
                        sheet.number(board).number(distance).number(states).end();
                    }
                }
                Report::Escapes => {
                    for &escape in graph.escapes() {
                        graph.write_path(escape, &mut self.path);
                        sheet.number(board).cells(graph.state(escape).blues());
                        sheet.number(self.path.len() as u64).number(graph.shortest_paths(escape));
                        sheet.letters(letters(&self.path)).end();
                        go_on(sheet);
                    }
                }
                Report::Unsolvable => {
                    let layers = (0..).zip(graph.layers()).zip(&analysis.depths);
                    for ((depth, layer), _) in
                        layers.filter(|(_, counts)| counts.unsolvable_states > 0)
                    {
                        for id in layer.filter(|&id| graph.distance(id).is_none()) {
                            let state = graph.state(id);
                            let is_entry = analysis.moves.is_some() && graph.follows_solvable(id);
                            sheet.number(board).cells(state.reds()).cells(state.blues());
                            sheet.number(depth).flag(is_entry).end();
                            go_on(sheet);
                        }
                    }
                }
                Report::States => {
                    for (depth, layer) in (0..).zip(graph.layers()) {
                        for id in layer {
                            let state = graph.state(id);
                            sheet.number(board).cells(state.reds()).cells(state.blues());
                            sheet.number(depth).optional(graph.distance(id)).end();
                            go_on(sheet);
                        }
                    }
                }
                Report::EscapeDistances => {
                    for &escape in graph.escapes() {
                        let goal = graph.state(escape);
                        for (id, distance) in self.backward.towards(graph, escape) {
                            let state = graph.state(id);
                            sheet.number(board).cells(state.reds()).cells(state.blues());
                            sheet.cells(goal.blues()).number(distance as u64).end();
                            if !go_on(sheet) {
                                return;
                            }
                        }
                    }
                    self.backward = Backward::default();
                }
                Report::DepthTotals
                | Report::Lengths
                | Report::Summary
                | Report::Errors
                | Report::Html => {}
            }
        }
    }

    pub fn add_rejection(&mut self, rejection: &Rejection) {
        let sheet = &mut self.sheets[Report::Errors as usize];
        sheet.optional(rejection.number.map(|number| number as usize)).text(&rejection.source);
        sheet.optional(rejection.line.map(|line| line as usize)).text(&rejection.cause).end();
    }

    /// Empties every table.
    pub fn take(&mut self) -> Vec<Rows> {
        let filled =
            Report::ALL.into_iter().zip(&mut self.sheets).filter(|(_, sheet)| sheet.rows > 0);
        filled.map(|(report, sheet)| Rows::take(report, sheet)).collect()
    }
}

fn letters(tilts: &[Tilt]) -> impl Iterator<Item = u8> {
    tilts.iter().map(|tilt| tilt.letter() as u8)
}

fn board_row(sheet: &mut Sheet, Subject { entry, analysis, fingerprint, move_limit, .. }: Subject) {
    let (board, start) = (&entry.board, entry.board.start());
    sheet.number(entry.number).text(entry.name.as_deref().unwrap_or_default());
    sheet.text(&entry.source).number(entry.line);
    for count in [board.rows(), board.cols(), start.reds().len(), start.blues().len()] {
        sheet.number(count as u64);
    }
    sheet.flag(analysis.moves.is_some()).optional(analysis.moves);
    sheet.flag(analysis.moves.is_some_and(|moves| moves <= move_limit));
    sheet.letters(letters(&analysis.solution)).number(analysis.optimal_solutions);
    sheet.number(analysis.states).number(analysis.edges).number(analysis.losing_tilts);
    sheet.number(analysis.escape_states).number(analysis.unsolvable_states);
    sheet
        .number(analysis.depths.len() as u64 - 1)
        .optional(analysis.distances.len().checked_sub(1));
    sheet.optional(analysis.moves_to_strand);
    match analysis.challenge {
        Some(challenge) => {
            sheet
                .number(challenge.search_states)
                .decimal((1000.0 * challenge.luck_bits + 0.5) as u64, 3);
            sheet.number(challenge.detours).number(challenge.solution_traps);
            sheet.decimal(challenge.score().into(), 2).word(challenge.tier().name())
        }
        None => (0..6).fold(&mut *sheet, |sheet, _| sheet.word("")),
    };
    sheet.word(fingerprint.ascii()).grid(board.lines()).end();
}

fn depth_row(sheet: &mut Sheet, depth: u64, counts: &DepthCounts) {
    sheet.number(depth).number(counts.states);
    sheet.number(counts.escape_states).number(counts.unsolvable_states).end();
}

fn table(report: Report, fill: impl FnOnce(&mut Sheet)) -> Rows {
    let mut sheet = Sheet::default();
    fill(&mut sheet);
    Rows::take(report, &mut sheet)
}

/// The rows of `lengths.csv`, for a collection or a census.
pub fn lengths(solvable: impl IntoIterator<Item = (usize, u64)>, unsolvable: u64) -> Rows {
    table(Report::Lengths, |sheet| {
        let rows = solvable.into_iter().map(|(moves, boards)| (Some(moves), boards));
        for (moves, boards) in rows.chain([(None, unsolvable)]).filter(|&(_, boards)| boards > 0) {
            sheet.optional(moves).number(boards).end();
        }
    })
}

/// The metrics of `summary.csv`. New ones go at the end.
pub fn metrics(totals: &Totals, rejected: u64, move_limit: usize) -> Vec<(&'static str, u64)> {
    let mut metrics = vec![
        ("boards", totals.boards),
        ("solvable", totals.solvable()),
        ("within_limit", totals.within(move_limit)),
        ("move_limit", move_limit as u64),
        ("unsolvable", totals.unsolvable()),
        ("rejected", rejected),
        ("states", totals.states(|at| at.states)),
        ("edges", totals.edges),
        ("losing_tilts", totals.losing_tilts),
        ("escape_states", totals.states(|at| at.escape_states)),
        ("unsolvable_states", totals.states(|at| at.unsolvable_states)),
        ("can_strand", totals.can_strand),
        ("other_marbles", totals.other_marbles),
    ];
    metrics.extend(Tier::ALL.map(Tier::name).into_iter().zip(totals.tiers));
    metrics
}

/// The tables that sum over the collection.
pub fn collection_tables(totals: &Totals, rejected: u64, move_limit: usize) -> [Rows; 3] {
    let depth_totals = table(Report::DepthTotals, |sheet| {
        (0..).zip(&totals.depths).for_each(|(depth, counts)| depth_row(sheet, depth, counts));
    });
    let summary = table(Report::Summary, |sheet| {
        for (metric, value) in metrics(totals, rejected, move_limit) {
            sheet.word(metric).number(value).end();
        }
    });
    [depth_totals, lengths(totals.lengths.clone(), totals.unsolvable()), summary]
}
