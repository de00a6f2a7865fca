//! Where rows go: into CSV text, or into typed columns.

use super::Report;
use crate::analysis::{Column, Record};
use crate::batch::Piece;
use crate::puzzle::{Board, Cell, Tilt};

/// The rows of some boards in a row, by report.
pub(crate) trait Tables: Piece {
    type Sink: Sink;

    fn sink(&mut self, report: Report) -> &mut Self::Sink;
}

/// One table.
pub(crate) trait Sink {
    type Row<'a>: Fields
    where
        Self: 'a;
    /// A board's number, made ready once for all its rows.
    type Start;

    fn start(number: u64, board: &Board) -> Self::Start;

    /// Starts a row of at most `bytes` as CSV.
    fn blank_row(&mut self, bytes: usize) -> Self::Row<'_>;

    /// Starts a row with its board's number. It may hold a path of that many `tilts`.
    fn row(&mut self, start: &Self::Start, tilts: usize) -> Self::Row<'_>;

    /// Adds a whole row of a board's `columns`.
    fn record(&mut self, columns: &[Column], record: &Record);
}

/// A row being written, field by field.
pub(crate) trait Fields: Sized {
    #[must_use]
    fn number(self, number: u64) -> Self;
    #[must_use]
    fn optional(self, number: Option<u64>) -> Self;
    #[must_use]
    fn flag(self, flag: bool) -> Self;
    /// Users' text.
    #[must_use]
    fn text(self, text: &str) -> Self;
    #[must_use]
    fn cells(self, cells: &[Cell]) -> Self;
    #[must_use]
    fn tilts(self, tilts: impl Iterator<Item = Tilt>) -> Self;
    fn end(self);
}
