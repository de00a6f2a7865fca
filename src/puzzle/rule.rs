//! The rule of the game, in plain form. The fast forms in `graph::kernels` are tested against it.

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
    /// As the page and Python call it.
    pub(crate) fn name(&self) -> &'static str {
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
        let mut ends = self.roll(state, tilt);
        let (reds, blues) = ends.split_at_mut(state.reds().len());
        if blues.contains(&self.hole()) {
            return Outcome::Lost;
        }
        // The reds that dropped go last, and are left out.
        reds.sort_unstable_by_key(|&red| (red == self.hole(), red));
        blues.sort_unstable();
        let staying = reds.partition_point(|&red| red != self.hole());
        let after = State::new(&reds[..staying], blues);
        if after == *state { Outcome::Unchanged } else { Outcome::Moved(after) }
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
            while cells[marble] != self.hole()
                && let Some(ahead) = cells[marble].towards(tilt)
                && !self.is_wall(ahead)
                && (ahead == self.hole() || !cells.contains(&ahead))
            {
                cells[marble] = ahead;
            }
        }
        cells
    }
}
