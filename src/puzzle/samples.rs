//! Random boards for the tests of the kernels.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{Board, FLOOR, Size, WALL};

/// `count` boards of up to 9x9 with a hole, these `marbles`, and a fifth of the rest wall.
pub(crate) fn boards(marbles: &str, count: usize) -> Vec<Board> {
    boards_with_tiles(marbles, "O", count)
}

/// The same with these `tiles`, on which the marbles may start.
pub(crate) fn boards_with_tiles(marbles: &str, tiles: &str, count: usize) -> Vec<Board> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2026);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut boards = Vec::new();
    while boards.len() < count {
        let size = Size { rows: 1 + below(9), cols: 1 + below(9) };
        if marbles.len().max(tiles.len()) <= size.area() {
            let mut first = marbles.as_bytes().to_vec();
            let mut second = tiles.as_bytes().to_vec();
            first.resize_with(size.area(), || if below(5) == 0 { WALL } else { FLOOR });
            second.resize(size.area(), FLOOR);
            for layer in [&mut first, &mut second] {
                (1..size.area()).for_each(|last| layer.swap(last, below(last + 1)));
            }
            boards.extend(Board::from_layers(size, first, second));
        }
    }
    boards
}
