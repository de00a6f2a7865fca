//! A run of boards that rises evenly in difficulty.

use std::collections::BTreeMap;

use crate::collection::Entry;

/// Picks boards whose scores rise in even steps from the easiest to the hardest.
pub struct Ramp {
    steps: usize,
    /// No more boards of one score are kept than the ramp could use.
    by_score: BTreeMap<u64, Vec<Entry>>,
}

impl Ramp {
    pub fn new(steps: usize) -> Self {
        Self { steps, by_score: BTreeMap::new() }
    }

    pub fn offer(&mut self, entry: Entry, score: Option<u64>) {
        if let Some(boards) = score.map(|score| self.by_score.entry(score).or_default())
            && boards.len() < self.steps
        {
            boards.push(entry);
        }
    }

    pub fn finish(self) -> Vec<Entry> {
        let scores: Vec<u64> = self
            .by_score
            .iter()
            .flat_map(|(&score, boards)| boards.iter().map(move |_| score))
            .collect();
        let steps = self.steps.min(scores.len());
        let (mut is_picked, mut next) = (vec![false; scores.len()], 0);
        for step in 0..steps {
            let (least, most) = (scores[0], scores[scores.len() - 1]);
            let target = least + (most - least) * step as u64 / (steps as u64 - 1).max(1);
            // Enough boards must be left for the steps to come.
            let open = &scores[next..=scores.len() - (steps - step)];
            let above = open.partition_point(|&score| score < target).min(open.len() - 1);
            let below = open.partition_point(|&score| score < open[above.saturating_sub(1)]);
            next += if open[below].abs_diff(target) < open[above].abs_diff(target) {
                below
            } else {
                above
            };
            is_picked[next] = true;
            next += 1;
        }
        let boards = self.by_score.into_values().flatten().zip(is_picked);
        boards.filter_map(|(entry, is_picked)| is_picked.then_some(entry)).collect()
    }
}
