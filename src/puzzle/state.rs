//! Where the marbles are, and which coins are left.

use std::fmt;

use super::Cell;

pub(crate) const MAX_MARBLES: usize = 32;
pub(crate) const MAX_COINS: usize = u32::BITS as usize;

/// Where the marbles are, and which coins are [left](super::Board::coins_left). Marbles of one
/// colour are interchangeable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    /// The reds, then the blues, each sorted; the rest is zero, so that equal states compare equal.
    cells: [Cell; MAX_MARBLES],
    reds: u8,
    marbles: u8,
    /// A bit for each of the board's coins, in reading order: it is left.
    pub(crate) coins: u32,
    /// Whether the game is won with reds still on the board: by targets, by coins, or by both.
    pub(super) is_complete: bool,
}

impl State {
    pub(crate) const EMPTY: Self = Self {
        cells: [Cell::new(0, 0); MAX_MARBLES],
        reds: 0,
        marbles: 0,
        coins: 0,
        is_complete: false,
    };

    /// The state with these marbles, at most [`MAX_MARBLES`] and each colour sorted.
    #[inline]
    pub(crate) fn new(reds: &[Cell], blues: &[Cell]) -> Self {
        let mut state = Self { reds: reds.len() as u8, ..Self::EMPTY };
        reds.iter().chain(blues).for_each(|&cell| state.push(cell));
        state
    }

    #[inline]
    pub(crate) fn with_coins(self, coins: u32) -> Self {
        Self { coins, ..self }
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

    /// Whether the game is won: no coin is left, and every red marble has dropped or every target is
    /// covered. So on a board without holes, an escape state still has its [`State::reds`].
    pub fn is_escape(&self) -> bool {
        self.reds == 0 || self.is_complete
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut state = f.debug_struct("State");
        state.field("reds", &self.reds()).field("blues", &self.blues());
        if self.coins != 0 {
            state.field("coins", &format_args!("{:#b}", self.coins));
        }
        state.finish()
    }
}
