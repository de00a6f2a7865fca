//! From a tally's longest starts to whole boards, each confirmed by the ordinary analysis.

use std::collections::HashSet;

use super::interior::Interior;
use super::tally::{MAX_LISTED, Start, Tally};
use super::unsound;
use crate::analysis::Analyzer;
use crate::error::Result;
use crate::puzzle::{BLUE, Board, BoardError, FLOOR, HOLE, RED, WALL, bits};

/// Up to [`MAX_LISTED`] of the longest boards, one for each fingerprint. Those without floor that
/// is cut off from the hole come first.
pub fn longest_boards(interior: &Interior, tally: &Tally) -> Result<Vec<Board>> {
    let mut boards = Vec::new();
    let mut seen = HashSet::new();
    for filling in 0.. {
        let mut floors = tally
            .longest
            .iter()
            .filter_map(|(&start, ())| Some((start, floor(interior, start, filling)?)))
            .peekable();
        if floors.peek().is_none() {
            break;
        }
        for (Start(_, pieces), floor) in floors {
            let board = board(interior, floor, pieces)
                .map_err(|fault| unsound(format!("the census lists what is no board: {fault}")))?;
            if seen.insert(board.fingerprint()) {
                let solution = Analyzer::new().solve(&board).ok().flatten();
                if solution.map(|tilts| tilts.len()) != Some(tally.max_length()) {
                    let grid = board.one_line();
                    return Err(unsound(format!("the analysis contradicts the census on {grid}")));
                }
                boards.push(board);
            }
            if boards.len() == MAX_LISTED {
                return Ok(boards);
            }
        }
    }
    Ok(boards)
}

/// The region and the free cells that the bits of `filling` choose; `None` once it has too many bits.
fn floor(interior: &Interior, Start(region, _): Start, filling: u64) -> Option<u64> {
    let free = interior.free_around(region);
    let chosen = bits(free).enumerate().map(|(place, cell)| (filling >> place & 1) << cell);
    (filling >> free.count_ones() == 0).then(|| region | chosen.sum::<u64>())
}

fn board(interior: &Interior, floor: u64, pieces: [usize; 3]) -> Result<Board, BoardError> {
    let mut symbols = vec![WALL; interior.outer.area()];
    let cells =
        bits(floor).map(|cell| (cell, FLOOR)).chain(pieces.into_iter().zip([HOLE, RED, BLUE]));
    for (cell, symbol) in cells.filter(|&(cell, _)| cell < interior.inner.area()) {
        symbols[interior.outer.index(interior.inner.cell(cell)) + interior.outer.cols + 1] = symbol;
    }
    Board::from_symbols(interior.outer, symbols).map_err(BoardError)
}
