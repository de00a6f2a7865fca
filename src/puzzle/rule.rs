//! The rule of the game: where a marble rolls, and when a game is won or lost.
//!
//! This is its one home. The search can run on it for any board, the faster forms in
//! `graph::kernels` are tested against it, and everything else asks here or asks the graph.

use super::{Board, Cell, State, Tile, Tilt};

/// What a tilt does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The marbles came to rest in another state, perhaps an escape state.
    Moved(State),
    /// Nothing moved, or the game was already won.
    Unchanged,
    /// A blue marble dropped, or any marble rolled onto a pit.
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
        let ends = self.roll(state, tilt);
        if self.loss_among(&ends, state).is_some() {
            return Outcome::Lost;
        }
        let after = self.state_after(ends, state);
        if after == *state { Outcome::Unchanged } else { Outcome::Moved(after) }
    }

    /// How `tilt` loses the game, in words, if it does.
    pub(crate) fn loss(&self, state: &State, tilt: Tilt) -> Option<&'static str> {
        self.loss_among(&self.roll(state, tilt), state)
    }

    /// The same where the marbles of `before` have rolled to these `ends`.
    fn loss_among(&self, ends: &[Cell], before: &State) -> Option<&'static str> {
        let is_on = |cells: &[Cell], tile| cells.iter().any(|&cell| self.tile(cell) == Some(tile));
        if is_on(ends, Tile::Pit) {
            Some("a marble falls into a pit")
        } else {
            is_on(&ends[before.reds().len()..], Tile::Hole).then_some("a blue marble drops")
        }
    }

    /// The state after a tilt in a game where a blue marble that drops is just gone.
    pub(crate) fn tilt_letting_blue_drop(&self, state: &State, tilt: Tilt) -> State {
        self.state_after(self.roll(state, tilt), state)
    }

    fn state_after(&self, ends: Vec<Cell>, before: &State) -> State {
        let mut reds = ends;
        let mut blues = reds.split_off(before.reds().len());
        for cells in [&mut reds, &mut blues] {
            cells.retain(|&cell| !self.drops_at(cell));
            cells.sort_unstable();
        }
        self.judged(State::new(&reds, &blues))
    }

    /// `state`, marked as won if a fitting marble rests on every target.
    #[inline]
    pub(crate) fn judged(&self, mut state: State) -> State {
        let is_covered = |(cell, target)| fitting(&state, target).any(|marble| marble == cell);
        state.covers_targets = self.has_targets() && self.targets().all(is_covered);
        state
    }

    /// Where a tilt takes each marble of `state`, the reds first and then the blues, each in their
    /// order there. One that drops ends on its hole or pit.
    ///
    /// The marble in front rolls first. Each stops at a wall, at another marble or on a sticky
    /// cell, or drops, and then it blocks nothing. Tilted right:
    ///
    /// ```text
    /// #R.B.R..#  ->  #....RBR#        #R.R.O.B.#  ->  #....O..B#
    /// #R.B.S..#  ->  #...RB..#, with blue on the sticky cell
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
        let roll_on = move |&cell: &Cell| match self.tile(cell) {
            Some(Tile::Hole | Tile::Pit | Tile::Sticky) => None,
            _ => ahead(cell),
        };
        std::iter::successors(ahead(from), roll_on)
    }

    /// Whether a marble that rolls onto `cell` leaves the board.
    pub(crate) fn drops_at(&self, cell: Cell) -> bool {
        self.tile(cell).is_some_and(Tile::swallows)
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.tiles().filter(|(_, tile)| tile.is_target())
    }

    /// How far the marbles are from a win if walls are ignored, in steps along rows and columns:
    /// from each red to its nearest hole, or from each target to its nearest fitting marble.
    pub(crate) fn steps_to_go(&self, state: &State) -> usize {
        if !self.has_tiles() {
            state.reds().iter().map(|red| red.manhattan(self.goal())).sum()
        } else if self.has_targets() {
            self.targets()
                .map(|(cell, target)| steps_to_nearest(cell, fitting(state, target)))
                .sum()
        } else {
            state.reds().iter().map(|&red| steps_to_nearest(red, self.holes())).sum()
        }
    }
}

/// The marbles that would cover `target`.
fn fitting(state: &State, target: Tile) -> impl Iterator<Item = Cell> {
    let reds = if target.takes_red() { state.reds() } else { &[] };
    let blues = if target.takes_blue() { state.blues() } else { &[] };
    reds.iter().chain(blues).copied()
}

fn steps_to_nearest(cell: Cell, others: impl Iterator<Item = Cell>) -> usize {
    others.map(|other| cell.manhattan(other)).min().unwrap_or(0)
}
