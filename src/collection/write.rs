//! Boards back to text.

use crate::puzzle::Board;

/// Appends a board to a collection: its name line if it has a name, its header and its rows.
pub(crate) fn write_board(text: &mut Vec<u8>, name: Option<&str>, board: &Board) {
    if let Some(name) = name {
        text.extend_from_slice(format!("; {name}\n").as_bytes());
    }
    text.extend_from_slice(format!("{} {}\n", board.rows(), board.cols()).as_bytes());
    for row in board.lines() {
        text.extend_from_slice(row);
        text.push(b'\n');
    }
}
