//! What the attempts on one level add up to.

use super::results::Attempt;
use super::row::Effort;

#[derive(Clone, Debug)]
pub struct Figures {
    pub players: u64,
    pub solvers: u64,
    pub median_tilts: Option<f64>,
    pub median_resets: Option<f64>,
    pub median_seconds: Option<f64>,
    /// The median over all players, with [`seconds_to_rank`] for each.
    pub ranking_seconds: Option<f64>,
}

impl Figures {
    pub fn of(attempts: &[Attempt]) -> Self {
        let solved = || attempts.iter().map(|attempt| attempt.effort).filter(|it| it.solved);
        let of_solvers = |measure: fn(Effort) -> f64| median(solved().map(measure));
        let slowest = solved().map(|effort| effort.seconds).fold(0.0, f64::max);
        Self {
            players: attempts.len() as u64,
            solvers: solved().count() as u64,
            median_tilts: of_solvers(|effort| effort.tilts as f64),
            median_resets: of_solvers(|effort| effort.resets as f64),
            median_seconds: of_solvers(|effort| effort.seconds),
            ranking_seconds: median(attempts.iter().map(|it| seconds_to_rank(it, slowest))),
        }
    }

    /// Whether half or more gave up, so that `ranking_seconds` is no time in which anyone solved it.
    pub fn is_estimate(&self) -> bool {
        self.players > 0 && 2 * self.solvers <= self.players
    }
}

/// A solver's own time. Whoever gave up counts as no faster than the level's `slowest_solver`, nor
/// than on any other level that they played.
///
/// The Kaplan-Meier median would not do. It assumes that people leave for reasons other than the
/// level, so if four give up after 15 seconds and one solves it in 20, it says 20.
fn seconds_to_rank(attempt: &Attempt, slowest_solver: f64) -> f64 {
    let Effort { solved, seconds, .. } = attempt.effort;
    if solved { seconds } else { attempt.longest_seconds.max(slowest_solver) }
}

/// To two decimals, which is exact for times in tenths.
fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    let lower = values.get(values.len().checked_sub(1)? / 2)?;
    let upper = values[values.len() / 2];
    Some(((lower + upper) * 50.0).round() / 100.0)
}
