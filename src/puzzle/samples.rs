//! Random boards for the tests of the kernels.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{Board, FLOOR, Size, WALL};

/// `count` boards of up to 9x9 with a hole, these `marbles`, and a fifth of the rest wall.
pub(crate) fn boards(marbles: &str, count: usize) -> Vec<Board> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2026);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut boards = Vec::new();
    while boards.len() < count {
        let size = Size { rows: 1 + below(9), cols: 1 + below(9) };
        let mut symbols = format!("O{marbles}").into_bytes();
        if symbols.len() <= size.area() {
            symbols.resize_with(size.area(), || if below(5) == 0 { WALL } else { FLOOR });
            (1..symbols.len()).for_each(|last| symbols.swap(last, below(last + 1)));
            boards.push(Board::from_symbols(size, symbols).unwrap());
        }
    }
    boards
}
