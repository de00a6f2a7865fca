//! Where the marbles are.

use std::fmt;

use super::{Cell, Tilt};

pub(crate) const MAX_MARBLES: usize = 32;

/// Where the marbles are. Marbles of one colour are interchangeable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    /// The reds, then the blues, each sorted; the rest is zero, so that equal states compare equal.
    cells: [Cell; MAX_MARBLES],
    reds: u8,
    marbles: u8,
    /// Whether they cover every target of their board.
    pub(super) covers_targets: bool,
}

impl State {
    pub(crate) const EMPTY: Self =
        Self { cells: [Cell::new(0, 0); MAX_MARBLES], reds: 0, marbles: 0, covers_targets: false };

    /// The state with these marbles, at most [`MAX_MARBLES`] and each colour sorted.
    #[inline]
    pub(crate) fn new(reds: &[Cell], blues: &[Cell]) -> Self {
        let mut state = Self { reds: reds.len() as u8, ..Self::EMPTY };
        reds.iter().chain(blues).for_each(|&cell| state.push(cell));
        state
    }

    fn push(&mut self, cell: Cell) {
        self.cells[usize::from(self.marbles)] = cell;
        self.marbles += 1;
    }

    /// The red marbles still on the board, by row and then column.
    pub fn reds(&self) -> &[Cell] {
        &self.cells[..usize::from(self.reds)]
    }

    /// The blue marbles, by row and then column.
    pub fn blues(&self) -> &[Cell] {
        &self.cells[usize::from(self.reds)..usize::from(self.marbles)]
    }

    pub(crate) fn marbles(&self) -> &[Cell] {
        &self.cells[..usize::from(self.marbles)]
    }

    /// Whether one marble rests against another in the direction of `tilt`.
    pub(crate) fn leans(&self, tilt: Tilt) -> bool {
        let marbles = self.marbles();
        marbles.iter().filter_map(|cell| cell.towards(tilt)).any(|ahead| marbles.contains(&ahead))
    }

    /// Whether the game is won: every red marble has dropped or, on a board with targets, every
    /// target is covered. So with targets, an escape state still has its [`State::reds`].
    pub fn is_escape(&self) -> bool {
        self.reds == 0 || self.covers_targets
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State").field("reds", &self.reds()).field("blues", &self.blues()).finish()
    }
}
