//! Sums over a collection. They do not depend on the order in which boards are added.

use std::collections::BTreeMap;

use super::outliers::Outliers;
use super::share::{Moments, Share};
use super::{Analysis, DepthCounts};
use crate::puzzle::Board;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "arrow", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Totals {
    pub boards: u64,
    /// Boards that are not one red and one blue.
    pub other_marbles: u64,
    /// Solvable boards that have an unsolvable state.
    pub can_strand: u64,
    /// Boards and files.
    pub rejected: u64,
    pub rejected_files: u64,
    pub edges: u64,
    pub losing_tilts: u64,
    /// Solvable boards by solution length.
    pub lengths: BTreeMap<usize, u64>,
    /// Solvable boards by tier.
    pub tiers: [u64; 4],
    pub depths: Vec<DepthCounts>,
    /// Solvable boards that can strand, by the tenth of their states that is unsolvable.
    pub unsolvable_tenths: [u64; 10],
    /// Unsolvable boards by their [`Obstacle`](super::Obstacle), if the search was asked for that.
    pub obstacles: [u64; 3],
    /// The difficulties of the solvable boards, in hundredths.
    scores: u64,
    /// Of each board's unsolvable states and states.
    moments: Moments,
    pub outliers: Outliers,
    /// The least number of a board, rejected or not.
    pub first_board: Option<u64>,
}

impl Totals {
    pub fn add(&mut self, number: u64, board: &Board, analysis: &Analysis) {
        self.boards += 1;
        self.meet(Some(number));
        self.moments.add(analysis.unsolvable_states, analysis.states);
        self.outliers.offer(number, analysis);
        self.other_marbles += u64::from(!board.is_pair());
        self.edges += analysis.edges;
        self.losing_tilts += analysis.losing_tilts;
        self.add_depths(&analysis.depths);
        if let Some(obstacle) = analysis.obstacle {
            self.obstacles[obstacle as usize] += 1;
        }
        if let Some(challenge) = analysis.challenge {
            *self.lengths.entry(analysis.solution.len()).or_default() += 1;
            self.tiers[challenge.tier() as usize] += 1;
            self.scores += u64::from(challenge.score);
            if analysis.unsolvable_states > 0 {
                self.can_strand += 1;
                let tenths = 10 * analysis.unsolvable_states / analysis.states;
                self.unsolvable_tenths[tenths as usize] += 1;
            }
        }
    }

    /// A rejected file has no `number`.
    pub fn reject(&mut self, number: Option<u64>) {
        self.rejected += 1;
        self.rejected_files += u64::from(number.is_none());
        self.meet(number);
    }

    fn meet(&mut self, number: Option<u64>) {
        self.first_board = self.first_board.into_iter().chain(number).min();
    }

    pub fn merge(&mut self, other: &Self) {
        self.boards += other.boards;
        self.meet(other.first_board);
        self.moments.merge(&other.moments);
        self.outliers.merge(&other.outliers);
        self.scores += other.scores;
        self.other_marbles += other.other_marbles;
        self.can_strand += other.can_strand;
        self.rejected += other.rejected;
        self.rejected_files += other.rejected_files;
        self.edges += other.edges;
        self.losing_tilts += other.losing_tilts;
        self.add_depths(&other.depths);
        for (&moves, boards) in &other.lengths {
            *self.lengths.entry(moves).or_default() += boards;
        }
        let sums =
            self.tiers.iter_mut().chain(&mut self.unsolvable_tenths).chain(&mut self.obstacles);
        let more = other.tiers.iter().chain(&other.unsolvable_tenths).chain(&other.obstacles);
        sums.zip(more).for_each(|(sum, more)| *sum += more);
    }

    fn add_depths(&mut self, depths: &[DepthCounts]) {
        if self.depths.len() < depths.len() {
            self.depths.resize(depths.len(), DepthCounts::default());
        }
        self.depths.iter_mut().zip(depths).for_each(|(sum, more)| sum.add(more));
    }

    /// A count summed over all depths.
    pub fn states(&self, count: impl Fn(&DepthCounts) -> u64) -> u64 {
        self.depths.iter().map(count).sum()
    }

    pub fn solvable(&self) -> u64 {
        self.lengths.values().sum()
    }

    pub fn unsolvable(&self) -> u64 {
        self.boards - self.solvable()
    }

    pub fn solvable_share(&self) -> Option<Share> {
        Share::of_boards(self.solvable(), self.boards)
    }

    /// Of all states together, so a large board weighs more.
    pub fn unsolvable_state_share(&self) -> Option<Share> {
        self.moments.share(self.boards)
    }

    pub fn mean_states(&self) -> Option<f64> {
        (self.boards > 0).then(|| self.states(|at| at.states) as f64 / self.boards as f64)
    }

    /// Over the solvable boards.
    pub fn mean_difficulty(&self) -> Option<f64> {
        (self.solvable() > 0).then(|| self.scores as f64 / 100.0 / self.solvable() as f64)
    }

    /// Over the solvable boards; of two in the middle, the lower.
    pub fn median_moves(&self) -> Option<usize> {
        let half = self.solvable().div_ceil(2);
        let mut seen = 0;
        self.lengths.iter().find_map(|(&moves, boards)| {
            seen += boards;
            (seen >= half).then_some(moves)
        })
    }

    pub fn max_moves(&self) -> Option<usize> {
        self.lengths.keys().next_back().copied()
    }

    pub fn within(&self, move_limit: usize) -> u64 {
        self.lengths.range(..=move_limit).map(|(_, boards)| boards).sum()
    }
}

impl DepthCounts {
    fn add(&mut self, more: &Self) {
        self.states += more.states;
        self.escape_states += more.escape_states;
        self.unsolvable_states += more.unsolvable_states;
        self.stranded_states += more.stranded_states;
    }
}
