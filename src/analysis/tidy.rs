//! Tidying: walling up the floor that plays no part in a board.

use crate::graph::StateGraph;
use crate::puzzle::{Board, Tilt};

impl StateGraph {
    /// Its board with a wall on every floor cell that no marble can roll over or rest on, even in
    /// a losing tilt. That board has the same graph.
    pub fn tidied_board(&self) -> Board {
        let board = self.board();
        let size = board.size();
        let mut is_rest = vec![false; size.area()];
        for state in self.states().map(|id| self.state(id)).filter(|state| !state.is_escape()) {
            state.marbles().iter().for_each(|&cell| is_rest[size.index(cell)] = true);
        }
        let mut is_used = is_rest.clone();
        for rest in size.cells().filter(|&cell| is_rest[size.index(cell)]) {
            // Where another marble cuts this path short, that marble has passed the rest of it.
            for cell in Tilt::ALL.into_iter().flat_map(|tilt| board.path_alone(rest, tilt)) {
                is_used[size.index(cell)] = true;
            }
        }
        board.with_walls_on_floor(|cell| !is_used[size.index(cell)])
    }
}
