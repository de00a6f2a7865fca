//! The rows that each board adds to the tables. `docs/reports.md` defines the columns.

use super::Report;
use super::rows::text_bytes;
use super::sink::{Fields, Sink, Tables};
use crate::analysis::{Analysis, Column, Record};
use crate::batch::Outbox;
use crate::collection::Rejection;
use crate::graph::StateGraph;

pub fn add_rejection(
    tables: &mut impl Tables,
    Rejection { number, source, line, cause, .. }: &Rejection,
) {
    let row = tables.sink(Report::Errors).blank_row(text_bytes(source) + text_bytes(cause));
    row.optional(*number).text(source).optional(*line).text(cause).end();
}

/// Adds a board's rows to those of `reports` that have any.
pub fn add_board<T: Tables>(
    out: &mut Outbox<T>,
    reports: &[Report],
    record: &Record,
    graph: &StateGraph,
) {
    let (start, analysis) =
        (T::Sink::start(record.entry.number, &record.entry.board), record.analysis);
    for &report in reports {
        let mut table = Table { out, report, start: &start, unchecked: 0 };
        match report {
            Report::Boards => table.rows().record(Column::ALL, record),
            Report::Depths => table.depths(analysis),
            Report::Distances => table.distances(analysis),
            Report::Escapes => table.escapes(graph),
            Report::Unsolvable => table.unsolvable(graph, analysis),
            Report::States => table.states(graph),
            Report::EscapeDistances => table.escape_distances(graph),
            _ => {}
        }
    }
    out.go_on();
}

/// One table, while one board adds to it.
struct Table<'a, 'b, T: Tables> {
    out: &'a mut Outbox<'b, T>,
    report: Report,
    start: &'a <T::Sink as Sink>::Start,
    /// Rows since the last look at how many are waiting.
    unchecked: u8,
}

impl<T: Tables> Table<'_, '_, T> {
    fn rows(&mut self) -> &mut T::Sink {
        self.out.sink(self.report)
    }

    /// Now and then hands the rows on if there are many. Tells whether more are wanted.
    #[inline]
    fn go_on(&mut self) -> bool {
        self.unchecked = self.unchecked.wrapping_add(1);
        self.unchecked != 0 || self.out.go_on()
    }

    fn depths(&mut self, analysis: &Analysis) {
        let (start, rows) = (self.start, self.rows());
        for (depth, at) in (0..).zip(&analysis.depths) {
            let row = rows.row(start, 0).number(depth).number(at.states);
            row.number(at.escape_states).number(at.unsolvable_states).end();
        }
    }

    fn distances(&mut self, analysis: &Analysis) {
        let (start, rows) = (self.start, self.rows());
        for (distance, &states) in (0..).zip(&analysis.distances) {
            rows.row(start, 0).number(distance).number(states).end();
        }
    }

    fn escapes(&mut self, graph: &StateGraph) {
        let (start, mut path) = (self.start, Vec::with_capacity(64));
        for &escape in graph.escapes() {
            graph.write_path(escape, &mut path);
            let row = self.rows().row(start, path.len()).cells(graph.state(escape).blues());
            row.number(path.len() as u64)
                .number(graph.shortest_paths(escape))
                .tilts(path.iter().copied())
                .end();
            self.go_on();
        }
    }

    fn unsolvable(&mut self, graph: &StateGraph, analysis: &Analysis) {
        let (start, layers) = (self.start, (0..).zip(graph.layers()).zip(&analysis.depths));
        for ((depth, layer), _) in layers.filter(|(_, at)| at.unsolvable_states > 0) {
            for id in layer.filter(|&id| graph.distance(id).is_none()) {
                let is_entry = analysis.moves.is_some() && graph.follows_solvable(id);
                let state = graph.state(id);
                let row = self.rows().row(start, 0).cells(state.reds()).cells(state.blues());
                row.number(depth).flag(is_entry).end();
                self.go_on();
            }
        }
    }

    fn states(&mut self, graph: &StateGraph) {
        let start = self.start;
        for (depth, layer) in (0..).zip(graph.layers()) {
            for id in layer {
                let (state, distance) = (graph.state(id), graph.distance(id));
                let row = self.rows().row(start, 4).cells(state.reds()).cells(state.blues());
                let row = row.number(depth).optional(distance.map(|tilts| tilts as u64));
                row.tilts(graph.best_tilts(id)).end();
                self.go_on();
            }
        }
    }

    fn escape_distances(&mut self, graph: &StateGraph) {
        let start = self.start;
        for &escape in graph.escapes() {
            let goal = graph.state(escape);
            for (id, distance) in graph.distances_to(escape) {
                let state = graph.state(id);
                let row = self.rows().row(start, 0).cells(state.reds()).cells(state.blues());
                row.cells(goal.blues()).number(distance as u64).end();
                if !self.go_on() {
                    return;
                }
            }
        }
    }
}
