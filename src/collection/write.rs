//! Boards back to text.

use crate::puzzle::{Board, WALL};

/// Appends a board to a collection: its name line if it has a name, its header and its rows.
pub(crate) fn write_board(text: &mut Vec<u8>, name: Option<&str>, board: &Board) {
    if let Some(name) = name {
        text.extend_from_slice(format!("; {name}\n").as_bytes());
    }
    write_grid(text, board, 0);
}

/// Appends a board as a judge gives it: a header, and a wall all round.
pub(crate) fn write_judge_input(text: &mut Vec<u8>, board: &Board) {
    write_grid(text, board, usize::from(board.walled_sides() < 4));
}

fn write_grid(text: &mut Vec<u8>, board: &Board, border: usize) {
    let (rows, cols) = (board.rows() + 2 * border, board.cols() + 2 * border);
    text.extend_from_slice(format!("{rows} {cols}\n").as_bytes());
    let wall = vec![WALL; border * board.cols()];
    let edge = || std::iter::repeat_n(&wall[..], border);
    for row in edge().chain(board.lines()).chain(edge()) {
        text.resize(text.len() + border, WALL);
        text.extend_from_slice(row);
        text.resize(text.len() + border, WALL);
        text.push(b'\n');
    }
}
