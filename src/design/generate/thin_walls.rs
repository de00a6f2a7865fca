//! The thin walls of a draft. They keep their share of the sides between floor cells as it changes.

use crate::dice::Dice;
use crate::puzzle::{Size, ThinWall, WALL};

#[derive(Clone)]
pub(super) struct ThinWalls {
    share: f64,
    /// Together these are the sides between floor cells.
    standing: Vec<ThinWall>,
    open: Vec<ThinWall>,
}

impl ThinWalls {
    /// For a grid of that `size` with these `symbols`.
    pub fn random(share: f64, size: Size, symbols: &[u8], dice: &mut Dice) -> Self {
        let mut walls = Self { share, standing: Vec::new(), open: Vec::new() };
        walls.fit(size, symbols, dice);
        walls
    }

    /// Follows wall cells that have moved, and leaves as many thin walls as it can where they are.
    pub fn fit(&mut self, size: Size, symbols: &[u8], dice: &mut Dice) {
        let is_between_floor =
            |side: &ThinWall| side.cells().iter().all(|&cell| symbols[size.index(cell)] != WALL);
        self.standing.sort_unstable();
        let sides = ThinWall::all_in(size).filter(is_between_floor);
        (self.standing, self.open) = sides.partition(|it| self.standing.binary_search(it).is_ok());
        let wanted = (self.share * (self.standing.len() + self.open.len()) as f64).round() as usize;
        while self.standing.len() < wanted {
            self.standing.push(self.open.swap_remove(dice.below(self.open.len())));
        }
        while self.standing.len() > wanted {
            self.open.push(self.standing.swap_remove(dice.below(self.standing.len())));
        }
    }

    /// Moves one to any open side, and tells whether it could.
    pub fn move_one(&mut self, dice: &mut Dice) -> bool {
        let Self { standing, open, .. } = self;
        if standing.is_empty() || open.is_empty() {
            return false;
        }
        let (from, to) = (dice.below(standing.len()), dice.below(open.len()));
        std::mem::swap(&mut standing[from], &mut open[to]);
        true
    }

    pub fn layer(&self, size: Size) -> Vec<u8> {
        ThinWall::layer(size, self.standing.iter().copied()).expect("they are sides of this grid")
    }
}
