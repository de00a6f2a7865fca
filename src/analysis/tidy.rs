//! Tidying: walling up the floor that plays no part in a board.

use crate::graph::StateGraph;
use crate::puzzle::{Board, FLOOR, Tilt, WALL};

/// `board` with a wall on every floor cell that no marble can roll over or rest on, even in a
/// losing tilt. Its `graph` stays the same.
pub(crate) fn tidied(board: &Board, graph: &StateGraph) -> Board {
    let size = board.size();
    let (mut is_rest, mut symbols) = (vec![false; size.area()], board.symbols().to_vec());
    for state in graph.states().map(|id| graph.state(id)).filter(|state| !state.is_escape()) {
        state.marbles().iter().for_each(|&cell| is_rest[size.index(cell)] = true);
    }
    symbols.iter_mut().filter(|symbol| **symbol == FLOOR).for_each(|symbol| *symbol = WALL);
    for rest in (0..size.area()).filter(|&index| is_rest[index]).map(|index| size.cell(index)) {
        for tilt in Tilt::ALL {
            // What another marble keeps this one from, that marble passes itself.
            let ray = std::iter::successors(Some(rest), |cell| cell.towards(tilt));
            for cell in ray.take_while(|&cell| cell != board.hole() && !board.is_wall(cell)) {
                symbols[size.index(cell)] = board.symbols()[size.index(cell)];
            }
        }
    }
    Board::from_symbols(size, symbols).expect("the hole and the marbles stay")
}
