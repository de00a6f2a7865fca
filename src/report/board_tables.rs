//! The rows that each board adds to the CSV tables. `docs/reports.md` defines the columns.

use super::figures::{Figures, RowStart};
use super::sheet::Sheet;
use super::{Report, Rows};
use crate::analysis::Analysis;
use crate::batch::PIECE_BYTES;
use crate::collection::{Entry, Rejection};
use crate::graph::StateGraph;
use crate::puzzle::{Fingerprint, Tilt};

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
    boards: Sheet,
    errors: Sheet,
    figures: [Figures; Report::ALL.len()],
    path: Vec<Tilt>,
}

impl BoardTables {
    /// Adds a board's rows to those of `reports` that have any. Long tables leave through `spill`,
    /// which may ask for no more by returning false.
    pub fn add(&mut self, reports: &[Report], subject: Subject, spill: &dyn Fn(Rows) -> bool) {
        let board = RowStart::new(subject.entry.number);
        for &report in reports {
            let mut table =
                Table { report, figures: &mut self.figures[report as usize], board, spill };
            match report {
                Report::Boards => board_row(&mut self.boards, subject),
                Report::Depths => table.depths(subject.analysis),
                Report::Distances => table.distances(subject.analysis),
                Report::Escapes => table.escapes(subject.graph, &mut self.path),
                Report::Unsolvable => table.unsolvable(subject.graph, subject.analysis),
                Report::States => table.states(subject.graph),
                Report::EscapeDistances => table.escape_distances(subject.graph),
                Report::DepthTotals
                | Report::Lengths
                | Report::Summary
                | Report::Errors
                | Report::Html => {}
            }
        }
    }

    pub fn add_rejection(&mut self, Rejection { number, source, line, cause, .. }: &Rejection) {
        self.errors.optional(*number).text(source).optional(*line).text(cause).end();
    }

    /// Empties every table.
    pub fn take(&mut self) -> Vec<Rows> {
        let figures = Report::ALL
            .into_iter()
            .zip(&mut self.figures)
            .map(|(report, figures)| figures.take(report));
        let sheets = [self.boards.take(Report::Boards), self.errors.take(Report::Errors)];
        figures.chain(sheets).filter(|rows| rows.count > 0).collect()
    }
}

fn board_row(sheet: &mut Sheet, Subject { entry, analysis, fingerprint, move_limit, .. }: Subject) {
    let (board, start) = (&entry.board, entry.board.start());
    sheet.number(entry.number).text(entry.name.as_deref().unwrap_or_default());
    sheet.text(&entry.source).number(entry.line).number(board.rows()).number(board.cols());
    sheet.number(start.reds().len()).number(start.blues().len());
    sheet.flag(analysis.moves.is_some()).optional(analysis.moves);
    sheet.flag(analysis.moves.is_some_and(|moves| moves <= move_limit));
    sheet.built(|field| field.extend(analysis.solution.iter().map(|tilt| tilt.letter() as u8)));
    sheet.number(analysis.optimal_solutions);
    sheet.number(analysis.states).number(analysis.edges).number(analysis.losing_tilts);
    sheet.number(analysis.escape_states).number(analysis.unsolvable_states);
    sheet.number(analysis.depths.len() - 1).optional(analysis.distances.len().checked_sub(1));
    sheet.optional(analysis.moves_to_strand);
    if let Some(challenge) = analysis.challenge {
        sheet.number(challenge.search_states).decimal(challenge.luck_millibits(), 3);
        sheet.number(challenge.detours).number(challenge.solution_traps);
        sheet.decimal(challenge.score().into(), 2).word(challenge.tier().name());
    } else {
        sheet.word("").word("").word("").word("").word("").word("");
    }
    sheet.word(fingerprint.ascii()).built(|field| {
        for row in board.lines() {
            field.push(if field.is_empty() { b'"' } else { b'/' });
            field.extend_from_slice(row);
        }
        field.push(b'"');
    });
    sheet.end();
}

/// One table, while one board adds to it.
struct Table<'a> {
    report: Report,
    figures: &'a mut Figures,
    board: RowStart,
    spill: &'a dyn Fn(Rows) -> bool,
}

impl Table<'_> {
    /// Hands the rows on if there are many, and tells whether more are wanted.
    fn go_on(&mut self) -> bool {
        self.figures.len() < PIECE_BYTES || (self.spill)(self.figures.take(self.report))
    }

    fn depths(&mut self, analysis: &Analysis) {
        for (depth, at) in (0..).zip(&analysis.depths) {
            let row = self.figures.row(self.board).number(depth).number(at.states);
            row.number(at.escape_states).number(at.unsolvable_states).end();
        }
    }

    fn distances(&mut self, analysis: &Analysis) {
        for (distance, &states) in (0..).zip(&analysis.distances) {
            self.figures.row(self.board).number(distance).number(states).end();
        }
    }

    fn escapes(&mut self, graph: &StateGraph, path: &mut Vec<Tilt>) {
        for &escape in graph.escapes() {
            graph.write_path(escape, path);
            let row = self
                .figures
                .row_with_room(self.board, path.len())
                .cells(graph.state(escape).blues());
            row.number(path.len() as u64).number(graph.shortest_paths(escape)).tilts(path).end();
            self.go_on();
        }
    }

    fn unsolvable(&mut self, graph: &StateGraph, analysis: &Analysis) {
        let layers = (0..).zip(graph.layers()).zip(&analysis.depths);
        for ((depth, layer), _) in layers.filter(|(_, at)| at.unsolvable_states > 0) {
            for id in layer.filter(|&id| graph.distance(id).is_none()) {
                let is_entry = analysis.moves.is_some() && graph.follows_solvable(id);
                let state = graph.state(id);
                let row = self.figures.row(self.board).cells(state.reds()).cells(state.blues());
                row.number(depth).flag(is_entry).end();
                self.go_on();
            }
        }
    }

    fn states(&mut self, graph: &StateGraph) {
        for (depth, layer) in (0..).zip(graph.layers()) {
            for id in layer {
                let state = graph.state(id);
                let row = self.figures.row(self.board).cells(state.reds()).cells(state.blues());
                row.number(depth).optional(graph.distance(id)).end();
                self.go_on();
            }
        }
    }

    fn escape_distances(&mut self, graph: &StateGraph) {
        for &escape in graph.escapes() {
            let goal = graph.state(escape);
            for (id, distance) in graph.distances_to(escape) {
                let state = graph.state(id);
                let row = self.figures.row(self.board).cells(state.reds()).cells(state.blues());
                row.cells(goal.blues()).number(distance as u64).end();
                if !self.go_on() {
                    return;
                }
            }
        }
    }
}
