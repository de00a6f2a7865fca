//! What `bindings/python` needs beyond the public library. The two always ship together, so this is
//! no part of the interface.

use std::ops::Range;

use serde::Serializer;

use crate::analysis::{Analysis, Column, Record};
use crate::collection::{Collection, Entry, Rejection};
use crate::puzzle::{Board, Cell, Outcome, Tilt};
pub use crate::report::frames::{Batches, Sums, Tabulated, grade, tabulate};
use crate::wording;

/// A board that comes from no file.
pub fn entry(board: Board, name: Option<&str>) -> Entry {
    Entry { name: name.and_then(wording::name), ..Entry::new(1, board) }
}

/// What stands for such a board if it is bad.
pub fn rejection(cause: &str) -> Rejection {
    let (source, collection) = Default::default();
    Rejection {
        number: Some(1),
        name: None,
        source,
        line: None,
        cause: wording::plain(cause),
        listed_as: None,
        collection,
    }
}

/// What one tilt does, in a word, and the board afterwards unless the game is over.
pub fn tilt(board: &Board, tilt: Tilt) -> (&'static str, Option<Board>) {
    let outcome = board.tilt(&board.start(), tilt);
    let after = match &outcome {
        // With no red left, the grid is no board.
        Outcome::Moved(state) => board.draw(state).join("/").parse().ok(),
        Outcome::Unchanged => Some(board.clone()),
        Outcome::Lost => None,
    };
    (outcome.name(), after)
}

/// How many files `boards` has to read or pass over.
pub fn file_count(boards: &Collection) -> usize {
    boards.file_count()
}

/// Leaves `boards` only those of its `files`, with so many boards `before` them.
pub fn narrow(boards: &mut Collection, files: Range<usize>, before: u64) {
    boards.keep_files(files);
    boards.number_after(before);
}

/// A JSON object of the columns that describe the board itself.
pub fn measures(entry: &Entry, analysis: &Analysis) -> serde_json::Result<Vec<u8>> {
    let (record, mut json) = (Record::new(entry, analysis, Record::DEFAULT_MOVE_LIMIT), Vec::new());
    let members = Column::measures().map(|column| (column.name(), column.value(&record)));
    serde_json::Serializer::new(&mut json).collect_map(members).map(|()| json)
}

/// The board alone, as SVG.
pub fn picture(board: &Board) -> String {
    crate::draw::svg::board_svg(board)
}

/// `LDRU`.
pub fn spell(tilts: &[Tilt]) -> String {
    crate::puzzle::spell(tilts)
}

/// `r1c2 r3c4`.
pub fn spell_cells(cells: &[Cell]) -> String {
    crate::puzzle::spell_cells(cells)
}
