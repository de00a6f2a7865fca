//! Random boards for the tests of the kernels.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{Board, FLOOR, Layers, Size, Tile, WALL};

/// `count` boards of up to 9x9 with a hole, these `marbles`, and a fifth of the rest wall.
pub(crate) fn boards(marbles: &str, count: usize) -> Vec<Board> {
    boards_with(marbles, "O", false, count)
}

/// The same with as many of these `tiles` as fit, on which the marbles may start, and perhaps with thin walls.
pub(crate) fn boards_with(marbles: &str, tiles: &str, is_maze: bool, count: usize) -> Vec<Board> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2026);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut boards = Vec::new();
    while boards.len() < count {
        let size = Size { rows: 1 + below(9), cols: 1 + below(9) };
        if marbles.len().max(tiles.len()) <= size.area() {
            let mut first = marbles.as_bytes().to_vec();
            first.resize_with(size.area(), || if below(5) == 0 { WALL } else { FLOOR });
            (1..size.area()).for_each(|last| first.swap(last, below(last + 1)));
            let mut second = vec![FLOOR; size.area()];
            for tile in tiles.bytes().filter_map(Tile::of) {
                let fits = |&at: &usize| {
                    second[at] == FLOOR
                        && (first[at] == FLOOR || first[at] != WALL && tile.bears_a_marble())
                };
                let free = Vec::from_iter((0..size.area()).filter(fits));
                if !free.is_empty() {
                    second[free[below(free.len())]] = tile.byte();
                }
            }
            let cells = if is_maze { size.area() } else { 0 };
            let thin_walls = (0..cells).map(|_| b"......||__J"[below(11)]).collect();
            boards.extend(Layers { size, first, tiles: second, thin_walls }.into_board());
        }
    }
    boards
}
