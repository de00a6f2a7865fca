//! The boards of a collection that lie furthest out. Of equal ones, the first counts.

use std::cmp::Reverse;

use super::Analysis;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "arrow", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Outlier {
    pub board: u64,
    pub value: u64,
}

/// Each is `None` while no board has such a value.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "arrow", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Outliers {
    /// By tilts.
    pub longest: Option<Outlier>,
    /// By difficulty, in hundredths.
    pub hardest: Option<Outlier>,
    /// By states.
    pub largest: Option<Outlier>,
    /// The solvable board with the most unsolvable states.
    pub most_stranding: Option<Outlier>,
}

impl Outliers {
    pub fn offer(&mut self, board: u64, analysis: &Analysis) {
        let outlier = |value| Outlier { board, value };
        let can_strand = analysis.moves.is_some() && analysis.unsolvable_states > 0;
        self.merge(&Self {
            longest: analysis.moves.map(|moves| outlier(moves as u64)),
            hardest: analysis.challenge.map(|challenge| outlier(challenge.score.into())),
            largest: Some(outlier(analysis.states)),
            most_stranding: can_strand.then_some(outlier(analysis.unsolvable_states)),
        });
    }

    pub fn merge(&mut self, other: &Self) {
        self.longest = further(self.longest, other.longest);
        self.hardest = further(self.hardest, other.hardest);
        self.largest = further(self.largest, other.largest);
        self.most_stranding = further(self.most_stranding, other.most_stranding);
    }

    /// Whether the board with that number is one of them.
    pub fn holds(&self, board: u64) -> bool {
        let all = [self.longest, self.hardest, self.largest, self.most_stranding];
        all.iter().flatten().any(|outlier| outlier.board == board)
    }
}

fn further(one: Option<Outlier>, other: Option<Outlier>) -> Option<Outlier> {
    one.into_iter().chain(other).max_by_key(|it| (it.value, Reverse(it.board)))
}
