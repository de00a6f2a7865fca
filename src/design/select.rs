//! Ordering and picking among boards that stream past.

use std::collections::BTreeMap;

use crate::analysis::Analysis;
use crate::collection::Entry;

/// A column of `boards.csv` to sort by.
#[derive(Clone, Copy, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Measure {
    Difficulty,
    Moves,
    OptimalSolutions,
    States,
    EscapeStates,
    UnsolvableStates,
    MovesToStrand,
    SearchStates,
    LuckBits,
    Detours,
    SolutionTraps,
}

impl Measure {
    /// A whole number that sorts as the column does; `None` where its cell is empty.
    pub fn of(self, analysis: &Analysis) -> Option<u64> {
        Some(match self {
            Self::Difficulty => analysis.challenge?.score().into(),
            Self::Moves => analysis.moves? as u64,
            Self::OptimalSolutions => analysis.optimal_solutions,
            Self::States => analysis.states,
            Self::EscapeStates => analysis.escape_states,
            Self::UnsolvableStates => analysis.unsolvable_states,
            Self::MovesToStrand => analysis.moves_to_strand? as u64,
            Self::SearchStates => analysis.challenge?.search_states,
            Self::LuckBits => analysis.challenge?.luck_millibits(),
            Self::Detours => analysis.challenge?.detours,
            Self::SolutionTraps => analysis.challenge?.solution_traps,
        })
    }
}

/// The first boards in some order. Ties keep the input's order, and boards without a value go last.
pub struct Ranking {
    is_descending: bool,
    most: usize,
    boards: BTreeMap<(bool, u64, u64), Entry>,
}

impl Ranking {
    pub fn new(is_descending: bool, most: usize) -> Self {
        Self { is_descending, most, boards: BTreeMap::new() }
    }

    pub fn offer(&mut self, entry: Entry, value: Option<u64>) {
        let key = value.map_or(0, |value| if self.is_descending { !value } else { value });
        self.boards.insert((value.is_none(), key, entry.number), entry);
        if self.boards.len() > self.most {
            self.boards.pop_last();
        }
    }

    pub fn finish(self) -> Vec<Entry> {
        self.boards.into_values().collect()
    }
}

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
