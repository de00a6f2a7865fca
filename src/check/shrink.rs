//! Making a board smaller and plainer while it keeps a property.

use crate::error::Result;
use crate::puzzle::{Board, Cell, Edit, FLOOR, PlainBoard, Size, WALL};

/// A large board has many cells to toggle, and each pick outdates the candidates after it, so only
/// this many are made at a time.
const TOGGLES_AT_ONCE: usize = 32;

/// Gives the place of the first candidate that has the property, if any has.
pub trait Pick: FnMut(&[Board]) -> Result<Option<usize>> {}

impl<F: FnMut(&[Board]) -> Result<Option<usize>>> Pick for F {}

/// Drops rows and columns, and fills and clears cells, until that gains nothing. The border and
/// the pieces stay, and the result is the candidate that was picked last.
pub fn shrink(board: Board, pick: &mut impl Pick) -> Result<Board> {
    let mut board = crop(board, pick)?;
    loop {
        let area = board.size().area();
        // Either may free a line to be dropped. Filling comes last, as it leaves the fewest states.
        for symbol in [WALL, FLOOR] {
            board = crop(toggle_each(board, symbol, pick)?, pick)?;
        }
        if board.size().area() == area {
            return Ok(board);
        }
    }
}

/// Drops rows and columns alone.
pub fn crop(mut board: Board, pick: &mut impl Pick) -> Result<Board> {
    loop {
        let mut smaller = without_a_line(&board);
        match pick(&smaller)? {
            Some(place) => board = smaller.swap_remove(place),
            None => return Ok(board),
        }
    }
}

/// Tries once to toggle each cell that holds `symbol`.
fn toggle_each(mut board: Board, symbol: u8, pick: &mut impl Pick) -> Result<Board> {
    let holds_it = |toggle: &Edit| board.symbols()[board.size().index(toggle.cell)] == symbol;
    let toggles: Vec<_> = board.toggles().filter(holds_it).collect();
    for mut rest in toggles.chunks(TOGGLES_AT_ONCE) {
        loop {
            let mut edited: Vec<_> = rest.iter().map(|&toggle| board.edited(toggle)).collect();
            let Some(place) = pick(&edited)? else { break };
            board = edited.swap_remove(place);
            rest = &rest[place + 1..];
        }
    }
    Ok(board)
}

/// The board without each inner row and column. A piece on that line goes to the line before it,
/// or to the one after: without its third column, `#.R.O#` is `#R.O#` or `#.RO#`.
fn without_a_line(board: &Board) -> Vec<Board> {
    let Size { rows, cols } = board.size();
    let lines = (1..rows - 1).map(|row| (true, row)).chain((1..cols - 1).map(|col| (false, col)));
    let mut smaller = Vec::new();
    for (is_row, line) in lines {
        for heir in [line - 1, line] {
            let candidate = without_line(board, is_row, line, heir);
            smaller.extend(candidate.filter(|candidate| !smaller.contains(candidate)));
        }
    }
    smaller
}

/// `heir` is the line, as numbered afterwards, that takes the pieces of the dropped one.
fn without_line(board: &Board, is_row: bool, line: usize, heir: usize) -> Option<Board> {
    let size = Size {
        rows: board.rows() - usize::from(is_row),
        cols: board.cols() - usize::from(!is_row),
    };
    let smaller = Board::from_fn(size, |cell: Cell| {
        let (own, along) = if is_row { (cell.row(), cell.col()) } else { (cell.col(), cell.row()) };
        let on = |line: usize| {
            let (row, col) = if is_row { (line, along) } else { (along, line) };
            board.symbols()[row * board.cols() + col]
        };
        let inherits = own == heir && ![WALL, FLOOR].contains(&on(line));
        if inherits { on(line) } else { on(own + usize::from(own >= line)) }
    });
    smaller.filter(|smaller| PlainBoard::new(smaller).is_some() && smaller.walled_sides() == 4)
}
