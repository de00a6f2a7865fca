//! One identity for all rotations and mirror images of a board.
//!
//! Users store fingerprints, so this definition never changes: crop the grid to the cells that are
//! not wall; of its eight orientations take the least by rows, columns and then symbols in reading
//! order; hash those symbols with XXH3-64, seeded with the number of columns. On a board with
//! tiles, the symbol of a cell with one, a hole included, is the byte of [`with_tile`]. On one with
//! thin walls, the grid is first [`spread`] so that each side between two cells has a symbol too.

use std::borrow::Cow;
use std::fmt;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{BLUE, Board, FLOOR, RED, Size, Tile, Tilt, WALL};

/// In a spread grid, a side that has a thin wall. It is no symbol of any other grid.
const THIN_WALL: u8 = b'|';

/// Equal for boards that differ only by rotation, mirroring or outer rows and columns of wall.
///
/// It displays as `t` and 16 hex digits, so that no spreadsheet takes it for a number, and is the
/// same in every release and on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u64);

/// A way to read the cropped grid: from a corner, along a row and then down the rows.
#[derive(Clone, Copy)]
struct Reading {
    corner: isize,
    along: isize,
    down: isize,
}

impl Fingerprint {
    pub(super) fn of(board: &Board) -> Self {
        Self::with_tiles(board, board.symbols().into())
    }

    /// The same for its *ground*, which is all but the marbles.
    pub(crate) fn of_ground(board: &Board) -> Self {
        let bare = |&symbol: &u8| if matches!(symbol, RED | BLUE) { FLOOR } else { symbol };
        Self::with_tiles(board, board.symbols().iter().map(bare).collect())
    }

    /// That of a first layer's `symbols`, with the tiles of `board`.
    fn with_tiles(board: &Board, mut symbols: Cow<[u8]>) -> Self {
        for (cell, tile) in board.tiles().filter(|_| board.has_tiles()) {
            let symbol = &mut symbols.to_mut()[board.size().index(cell)];
            *symbol = with_tile(*symbol, tile);
        }
        Self::of_symbols(board, &symbols)
    }

    /// The same for its walls and thin walls alone, wherever its marbles and tiles are.
    pub(crate) fn of_layout(board: &Board) -> Self {
        let walls = board.symbols().iter().map(|&symbol| u8::from(symbol == WALL) * WALL);
        Self::of_symbols(board, &Vec::from_iter(walls))
    }

    /// That of `symbols`, which have the walls of `board`.
    fn of_symbols(board: &Board, symbols: &[u8]) -> Self {
        if board.has_thin_walls() {
            let (size, symbols) = spread(board, symbols);
            return Self::of_grid(size, &symbols);
        }
        Self::of_grid(board.size(), symbols)
    }

    fn of_grid(size: Size, symbols: &[u8]) -> Self {
        let width = size.cols;
        let open_row = |row: &usize| symbols[row * width..][..width].iter().any(|&s| s != WALL);
        let open_col = |col: &usize| symbols.chunks_exact(width).any(|row| row[*col] != WALL);
        let ends = |first: Option<usize>, last: Option<usize>| {
            (first.unwrap_or(0) as isize, last.unwrap_or(0) as isize)
        };
        let (top, bottom) = ends((0..size.rows).find(open_row), (0..size.rows).rfind(open_row));
        let (left, right) = ends((0..width).find(open_col), (0..width).rfind(open_col));
        let (height, length) = (bottom - top + 1, right - left + 1);
        let (rows, cols) = (height.min(length), height.max(length));

        let at = |reading: Reading, row: isize, col: isize| {
            symbols[(reading.corner + row * reading.down + col * reading.along) as usize]
        };
        let precedes = |one: Reading, other: Reading| {
            for row in 0..rows {
                for col in 0..cols {
                    if at(one, row, col) != at(other, row, col) {
                        return at(one, row, col) < at(other, row, col);
                    }
                }
            }
            false
        };
        let mut least = None;
        let width = width as isize;
        for (row, down) in [(top, width), (bottom, -width)] {
            for (col, along) in [(left, 1), (right, -1)] {
                let corner = row * width + col;
                let upright = Reading { corner, along, down };
                let turned = Reading { corner, along: down, down: along };
                for (reading, fits) in [(upright, height == rows), (turned, length == rows)] {
                    if fits && least.is_none_or(|least| precedes(reading, least)) {
                        least = Some(reading);
                    }
                }
            }
        }
        let least = least.expect("one of the two turns has the fewer rows");
        let mut canonical = Vec::with_capacity((rows * cols) as usize);
        for row in 0..rows {
            canonical.extend((0..cols).map(|col| at(least, row, col)));
        }
        Self(xxh3_64_with_seed(&canonical, cols as u64))
    }

    /// The one that displays as `text`, in either letter case.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix(['t', 'T'])?;
        let is_sound = digits.len() == 16 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u64::from_str_radix(digits, 16).ok().filter(|_| is_sound).map(Self)
    }

    /// The displayed form, for callers that write millions.
    pub(crate) fn ascii(self) -> [u8; 17] {
        std::array::from_fn(|place| match place {
            0 => b't',
            _ => b"0123456789abcdef"[(self.0 >> (64 - 4 * place)) as usize & 15],
        })
    }
}

/// The `symbols` of a maze with a row and a column between each two. A side between floor cells is
/// floor or [`THIN_WALL`], and all else that is added is wall. Such a grid turns as any other does.
///
/// ```text
/// R.#     with a thin wall     R..##
/// ..O     below r0c1 gives     .#|##
///                              ....O
/// ```
fn spread(board: &Board, symbols: &[u8]) -> (Size, Vec<u8>) {
    let size = Size { rows: 2 * board.rows() - 1, cols: 2 * board.cols() - 1 };
    let mut spread = vec![WALL; size.area()];
    for (cell, &symbol) in board.size().cells().zip(symbols).filter(|(_, it)| **it != WALL) {
        let place = 2 * (cell.row() * size.cols + cell.col());
        spread[place] = symbol;
        for (tilt, side) in [(Tilt::Right, place + 1), (Tilt::Down, place + size.cols)] {
            if cell.towards(tilt).is_some_and(|beside| !board.is_wall(beside)) {
                spread[side] = if board.step(cell, tilt).is_some() { FLOOR } else { THIN_WALL };
            }
        }
    }
    (size, spread)
}

/// One byte for a `tile` and the `symbol` of the first layer on it. It is no symbol of a plain board.
fn with_tile(symbol: u8, tile: Tile) -> u8 {
    128 + 4 * tile as u8 + u8::from(symbol == RED) + 2 * u8::from(symbol == BLUE)
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.ascii()))
    }
}
