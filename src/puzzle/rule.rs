//! The rule of the game: where a marble rolls, and when a game is won or lost.
//!
//! This is its one home. The search can run on it for any board, the faster forms in
//! `graph::kernels` are tested against it, and everything else asks here or asks the graph.

use super::{Board, Cell, State, Tilt};

/// What a tilt does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The marbles came to rest in another state, perhaps an escape state.
    Moved(State),
    /// Nothing moved, or the game was already won.
    Unchanged,
    /// A blue marble dropped.
    Lost,
}

impl Outcome {
    /// `moved`, `escaped`, `unchanged` or `lost`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Moved(state) if state.is_escape() => "escaped",
            Self::Moved(_) => "moved",
            Self::Unchanged => "unchanged",
            Self::Lost => "lost",
        }
    }
}

impl Board {
    /// Tilts the board once, with its marbles in `state`, which is a state of this board.
    pub fn tilt(&self, state: &State, tilt: Tilt) -> Outcome {
        if state.is_escape() {
            return Outcome::Unchanged;
        }
        let after = self.tilt_letting_blue_drop(state, tilt);
        if after.blues().len() < state.blues().len() {
            Outcome::Lost
        } else if after == *state {
            Outcome::Unchanged
        } else {
            Outcome::Moved(after)
        }
    }

    /// The state after a tilt in a game where a blue marble that drops is just gone.
    pub(crate) fn tilt_letting_blue_drop(&self, state: &State, tilt: Tilt) -> State {
        let mut reds = self.roll(state, tilt);
        let mut blues = reds.split_off(state.reds().len());
        for cells in [&mut reds, &mut blues] {
            cells.retain(|&cell| !self.drops_at(cell));
            cells.sort_unstable();
        }
        State::new(&reds, &blues)
    }

    /// Where a tilt takes each marble of `state`, the reds first and then the blues, each in their
    /// order there. One that drops ends on the hole.
    ///
    /// The marble in front rolls first. Each stops at a wall or another marble, or drops, and
    /// then it blocks nothing. Tilted right:
    ///
    /// ```text
    /// #R.B.R..#  ->  #....RBR#        #R.R.O.B.#  ->  #....O..B#
    /// ```
    pub fn roll(&self, state: &State, tilt: Tilt) -> Vec<Cell> {
        let mut cells = state.marbles().to_vec();
        let mut front_first: Vec<usize> = (0..cells.len()).collect();
        front_first.sort_unstable_by_key(|&marble| cells[marble]);
        if matches!(tilt, Tilt::Down | Tilt::Right) {
            front_first.reverse();
        }
        for marble in front_first {
            let is_free = |cell: &Cell| self.drops_at(*cell) || !cells.contains(cell);
            if let Some(end) = self.path_alone(cells[marble], tilt).take_while(is_free).last() {
                cells[marble] = end;
            }
        }
        cells
    }

    /// The cells that a marble on `from` enters if no other is in its way.
    pub(crate) fn path_alone(&self, from: Cell, tilt: Tilt) -> impl Iterator<Item = Cell> {
        let ahead = move |cell: Cell| cell.towards(tilt).filter(|&ahead| !self.is_wall(ahead));
        let roll_on = move |&cell: &Cell| if self.drops_at(cell) { None } else { ahead(cell) };
        std::iter::successors(ahead(from), roll_on)
    }

    /// Whether a marble that rolls onto `cell` leaves the board.
    pub(crate) fn drops_at(&self, cell: Cell) -> bool {
        cell == self.hole()
    }

    /// The cells that red marbles must reach.
    pub(crate) fn goals(&self) -> impl Iterator<Item = Cell> {
        [self.hole()].into_iter()
    }

    /// How far the marbles are from a win if walls are ignored, in steps along rows and columns.
    pub(crate) fn steps_to_go(&self, state: &State) -> usize {
        state.reds().iter().map(|red| red.manhattan(self.hole())).sum()
    }
}
