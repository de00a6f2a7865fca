//! The rule of the game: where a marble rolls, and when a game is won or lost.
//!
//! This is its one home. The search can run on it for any board, the faster forms in
//! `graph::kernels` are tested against it, and everything else asks here or asks the graph.

use super::{Board, Cell, Sides, State, ThinWall, Tile, Tilt, WALL};

/// What a tilt does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The marbles came to rest in another state, perhaps an escape state.
    Moved(State),
    /// Nothing moved, or the game was already won.
    Unchanged,
    /// A blue marble dropped, any marble rolled onto a pit, or the last red dropped with a coin left.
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
        match self.after(state, tilt) {
            Ok(after) if after == *state => Outcome::Unchanged,
            Ok(after) => Outcome::Moved(after),
            Err(_) => Outcome::Lost,
        }
    }

    /// How `tilt` loses the game, in words, if it does.
    pub(crate) fn loss(&self, state: &State, tilt: Tilt) -> Option<&'static str> {
        self.after(state, tilt).err()
    }

    /// The state after `tilt`, or how that loses.
    fn after(&self, before: &State, tilt: Tilt) -> Result<State, &'static str> {
        let ends = self.roll(before, tilt);
        let is_on = |cells: &[Cell], tile| cells.iter().any(|&cell| self.tile(cell) == Some(tile));
        if is_on(&ends, Tile::Pit) {
            return Err("a marble falls into a pit");
        } else if is_on(&ends[before.reds().len()..], Tile::Hole) {
            return Err("a blue marble drops");
        }
        let after = self.state_after(ends, before, tilt);
        if after.reds().is_empty() && after.coins != 0 {
            return Err("the last red marble drops while a coin is left");
        }
        Ok(after)
    }

    /// The state after a tilt in a game where a blue marble that drops is just gone.
    pub(crate) fn tilt_letting_blue_drop(&self, state: &State, tilt: Tilt) -> State {
        self.state_after(self.roll(state, tilt), state, tilt)
    }

    /// The state in which `tilt` has taken the marbles of `before` to these `ends`.
    fn state_after(&self, ends: Vec<Cell>, before: &State, tilt: Tilt) -> State {
        let mut reds = ends;
        let mut blues = reds.split_off(before.reds().len());
        let mut coins = before.coins;
        for (&from, &end) in before.reds().iter().zip(&reds) {
            let entered = self.path_alone(from, tilt).take(from.manhattan(end));
            entered.for_each(|cell| coins &= !self.coin_bit(cell));
        }
        for cells in [&mut reds, &mut blues] {
            cells.retain(|&cell| !self.drops_at(cell));
            cells.sort_unstable();
        }
        self.judged(State::new(&reds, &blues).with_coins(coins))
    }

    /// `state`, marked as won if the board has no holes, no coin is left, and a fitting marble rests
    /// on every target.
    #[inline]
    pub(crate) fn judged(&self, mut state: State) -> State {
        let is_covered = |(cell, target)| fitting(&state, target).any(|marble| marble == cell);
        state.is_complete = !self.has_holes() && state.coins == 0 && self.targets().all(is_covered);
        state
    }

    /// Where a tilt takes each marble of `state`, the reds first and then the blues, each in their
    /// order there. One that drops ends on its hole or pit.
    ///
    /// The marble in front rolls first. Each stops at a wall or a thin wall, at another marble or
    /// on a sticky cell, or drops, and then it blocks nothing. Tilted right:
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

    /// Where one step from a floor cell leads, unless a wall, a thin wall or the edge is in the way.
    /// All that needs the shape of the board asks this.
    #[inline]
    pub(crate) fn step(&self, from: Cell, tilt: Tilt) -> Option<Cell> {
        let ahead = from.towards(tilt).filter(|&ahead| !self.is_wall(ahead))?;
        (!self.has_thin_wall(ThinWall::between(from, ahead))).then_some(ahead)
    }

    /// The same for all cells at once: for each in reading order, a bit for each tilt that has a step.
    pub(crate) fn write_exits(&self, exits: &mut Vec<u8>) {
        let cells = self.symbols();
        exits.clear();
        exits.resize(cells.len(), 0);
        // The first layer has no symbol of a thin wall, so it can stand in for a third.
        let thin_walls = self.third_layer().unwrap_or(cells);
        for tilt in Tilt::ALL {
            let is_vertical = matches!(tilt, Tilt::Down | Tilt::Up);
            let apart = if is_vertical { self.cols() } else { 1 };
            // A side is written at the first of its two cells, and a step back leaves the second.
            let leaving = if matches!(tilt, Tilt::Down | Tilt::Right) { 0 } else { apart };
            let sides = cells.iter().zip(&cells[apart..]).zip(thin_walls);
            // With no branch, the compiler makes vectors of this.
            for (exits, ((&first, &second), &thin)) in exits[leaving..].iter_mut().zip(sides) {
                let Sides { right, below } = Sides::in_symbol(thin);
                let is_parted = if is_vertical { below } else { right };
                *exits |= u8::from((first != WALL) & (second != WALL) & !is_parted) << tilt as u8;
            }
        }
        for row in exits.chunks_exact_mut(self.cols()) {
            row[0] &= !(1 << Tilt::Left as u8);
            row[row.len() - 1] &= !(1 << Tilt::Right as u8);
        }
    }

    /// The cells that a marble on `from` enters if no other is in its way.
    #[inline]
    pub(crate) fn path_alone(&self, from: Cell, tilt: Tilt) -> impl Iterator<Item = Cell> {
        let roll_on = move |&cell: &Cell| match self.tile(cell) {
            Some(tile) if tile.halts() => None,
            _ => self.step(cell, tilt),
        };
        std::iter::successors(self.step(from, tilt), roll_on)
    }

    /// Whether one marble of `state` rests against another in the direction of `tilt`.
    pub(crate) fn leans(&self, state: &State, tilt: Tilt) -> bool {
        let marbles = state.marbles();
        marbles
            .iter()
            .filter_map(|&cell| self.step(cell, tilt))
            .any(|ahead| marbles.contains(&ahead))
    }

    /// Whether a marble that rolls onto `cell` leaves the board.
    pub(crate) fn drops_at(&self, cell: Cell) -> bool {
        self.tile(cell).is_some_and(Tile::swallows)
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.tiles().filter(|(_, tile)| tile.is_target())
    }

    /// How far the marbles are from a win if walls are ignored, in steps along rows and columns:
    /// from each red to its nearest hole, from each target to its nearest fitting marble, and from
    /// each coin to its nearest red.
    pub(crate) fn steps_to_go(&self, state: &State) -> usize {
        let reds = || state.reds().iter().copied();
        if self.is_plain() {
            return reds().map(|red| red.manhattan(self.goal())).sum();
        }
        let to_holes = reds().map(|red| steps_to_nearest(red, self.holes()));
        let to_targets =
            self.targets().map(|(cell, target)| steps_to_nearest(cell, fitting(state, target)));
        let to_coins = self.coins_left(state).map(|coin| steps_to_nearest(coin, reds()));
        to_holes.chain(to_targets).chain(to_coins).sum()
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
