//! People's times set against our difficulty.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use super::figures::Figures;
use super::results::{Attempt, Level, Results};
use crate::collection::Rejection;

/// Two levels always agree or disagree entirely, which says nothing.
const MIN_LEVELS: usize = 3;
/// A surprise is off by at least this share of the levels in rank, and this factor in time. By rank
/// alone, a few seconds would make one among levels that all take about as long.
const SURPRISING_SHARE: f64 = 1.0 / 3.0;
const SURPRISING_FACTOR: f64 = 2.0;

/// How people found a level, against its difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Surprise {
    Harder,
    Easier,
}

/// A board that someone played.
#[derive(Clone, Debug)]
pub struct Played {
    pub level: Level,
    /// Shared by all copies of the level.
    pub attempts: Arc<[Attempt]>,
    pub figures: Figures,
    pub surprise: Option<Surprise>,
}

/// The results of a run, joined to its boards.
#[derive(Clone, Debug)]
pub struct Playtests {
    /// By [`Attempt::player`].
    pub player_names: Vec<String>,
    /// Those who played any of these boards.
    pub players: u64,
    /// By board.
    pub levels: Vec<Played>,
    pub unmatched_rows: u64,
    /// Spearman's, of `difficulty` and `ranking_seconds`.
    pub correlation: Option<f64>,
    pub notes: Vec<String>,
    /// The same, with paths that start in the results' folder.
    pub page_notes: Vec<String>,
    /// The bad rows and files, with such paths too.
    pub rejections: Vec<Rejection>,
}

impl Playtests {
    /// `levels` are all that [`Results::level`] has found.
    pub fn new(mut results: Results, mut levels: Vec<Level>) -> Self {
        levels.sort_by_key(|level| level.board);
        results
            .join_names(levels.iter().filter_map(|it| Some((it.name.as_deref()?, it.fingerprint))));
        let prints = BTreeSet::from_iter(levels.iter().map(|level| level.fingerprint));
        let tried = prints.into_iter().filter_map(|print| {
            let attempts = Some(results.attempts(print)).filter(|attempts| !attempts.is_empty())?;
            Some((print, (Arc::<[Attempt]>::from(attempts), Figures::of(attempts))))
        });
        let tried = BTreeMap::from_iter(tried);
        let played = levels.into_iter().filter_map(|level| {
            let (attempts, figures) = tried.get(&level.fingerprint)?.clone();
            Some(Played { level, attempts, figures, surprise: None })
        });
        let mut levels = Vec::from_iter(played);
        let found = tried.keys().copied().collect();
        let attempts = tried.values().flat_map(|(attempts, _)| attempts.iter());
        let players = attempts.map(|attempt| attempt.player);
        let (page_notes, rejections) = results.for_a_page(&found);
        Self {
            page_notes,
            rejections,
            player_names: results.player_names(),
            players: players.collect::<BTreeSet<_>>().len() as u64,
            unmatched_rows: results.unmatched_rows(&found),
            correlation: compare(&mut levels),
            notes: results.notes(Some(&found)),
            levels,
        }
    }
}

/// Marks the surprises, and returns the rank correlation. Boards that share a fingerprint count
/// once, and unsolvable ones, which have no difficulty, not at all.
fn compare(levels: &mut [Played]) -> Option<f64> {
    let point = |it: &Played| {
        Some((it.level.fingerprint, (it.level.difficulty?, it.figures.ranking_seconds?)))
    };
    let points: BTreeMap<_, _> = levels.iter().filter_map(point).collect();
    if points.len() < MIN_LEVELS {
        return None;
    }
    let ours = Ranking::of(points.values().map(|&(difficulty, _)| difficulty));
    let theirs = Ranking::of(points.values().map(|&(_, seconds)| seconds));
    for played in levels {
        let Some((_, (difficulty, seconds))) = point(played) else { continue };
        let share = (theirs.rank(seconds) - ours.rank(difficulty)) / points.len() as f64;
        // If we were right, our third easiest level would have taken the third shortest time.
        let expected = theirs.0[ours.rank(difficulty) as usize];
        if share >= SURPRISING_SHARE && seconds >= expected * SURPRISING_FACTOR {
            played.surprise = Some(Surprise::Harder);
        } else if -share >= SURPRISING_SHARE && seconds <= expected / SURPRISING_FACTOR {
            played.surprise = (!played.figures.is_estimate()).then_some(Surprise::Easier);
        }
    }
    let middle = (points.len() - 1) as f64 / 2.0;
    let mut both = 0.0;
    let mut our_spread = 0.0;
    let mut their_spread = 0.0;
    for &(difficulty, seconds) in points.values() {
        let (our, their) = (ours.rank(difficulty) - middle, theirs.rank(seconds) - middle);
        both += our * their;
        our_spread += our * our;
        their_spread += their * their;
    }
    // It is 0 / 0 if all levels tie on one side.
    Some(both / f64::sqrt(our_spread * their_spread)).filter(|it| it.is_finite())
}

/// Values in rising order.
struct Ranking(Vec<f64>);

impl Ranking {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f64::total_cmp);
        Self(values)
    }

    /// The place of one of the values, from 0. Ties share the mean of their places.
    fn rank(&self, value: f64) -> f64 {
        let first = self.0.partition_point(|&other| other < value);
        let last = self.0.partition_point(|&other| other <= value) - 1;
        (first + last) as f64 / 2.0
    }
}
