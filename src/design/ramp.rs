//! A run of boards that rises evenly in difficulty.

use std::collections::BTreeMap;

use crate::analysis::Analysis;
use crate::pack::Item;
use crate::puzzle::Tilt;

/// How many boards on either side of the nearest are tried for another opening.
const REACH: usize = 40;

/// What the ramp knows of a solvable board.
#[derive(Clone, Copy)]
pub struct Rating {
    score: u32,
    /// The first tilts of its solution.
    opening: [Option<Tilt>; 3],
}

impl Rating {
    pub fn of(analysis: &Analysis) -> Option<Self> {
        let opening = std::array::from_fn(|place| analysis.solution.get(place).copied());
        Some(Self { score: analysis.challenge?.score(), opening })
    }

    /// For how many tilts the two open alike.
    fn likeness(&self, other: &Self) -> usize {
        self.opening.iter().zip(other.opening).take_while(|(one, other)| **one == *other).count()
    }
}

/// Picks boards whose scores rise in even steps from the easiest to the hardest.
pub struct Ramp {
    steps: usize,
    /// The boards that must be in it, by score. Each takes the place of the nearest step.
    kept: Vec<(Rating, Item)>,
    /// No more boards of one score are held than the ramp could use.
    by_score: BTreeMap<u32, Vec<(Rating, Item)>>,
}

impl Ramp {
    pub fn new(steps: usize, mut kept: Vec<(Rating, Item)>) -> Self {
        kept.sort_by_key(|(rating, _)| rating.score);
        Self { steps, kept, by_score: BTreeMap::new() }
    }

    pub fn offer(&mut self, rating: Option<Rating>, item: Item) {
        let Some(rating) = rating else { return };
        let boards = self.by_score.entry(rating.score).or_default();
        if boards.len() < self.steps.max(REACH) {
            boards.push((rating, item));
        }
    }

    pub fn finish(self) -> Vec<Item> {
        let offered: Vec<_> = self.by_score.into_values().flatten().collect();
        let ratings = |boards: &[(Rating, Item)]| {
            boards.iter().map(|&(rating, _)| rating).collect::<Vec<_>>()
        };
        let mut picks =
            pick(&ratings(&offered), &ratings(&self.kept), self.steps).into_iter().peekable();
        let picked =
            offered.into_iter().enumerate().filter(|(place, _)| picks.next_if_eq(place).is_some());
        let mut ramp: Vec<_> =
            self.kept.into_iter().chain(picked.map(|(_, board)| board)).collect();
        ramp.sort_by_key(|(rating, _)| rating.score);
        ramp.into_iter().map(|(_, item)| item).collect()
    }
}

/// The places among `offered` of the boards that fill the steps which the `kept` ones leave.
///
/// Both lists are sorted by score. Five steps over scores from 100 to 500 aim at 100, 200 and so on
/// to 500, and a kept board of 320 takes the third.
fn pick(offered: &[Rating], kept: &[Rating], steps: usize) -> Vec<usize> {
    let steps = steps.min(offered.len() + kept.len());
    let scores = || offered.iter().chain(kept).map(|rating| u64::from(rating.score));
    let (least, most) = (scores().min().unwrap_or(0), scores().max().unwrap_or(0));
    let target =
        |step: usize| (least + (most - least) * step as u64 / (steps as u64 - 1).max(1)) as u32;
    // Within a quarter of a step of its target, a board is chosen for its opening instead.
    let leeway = ((most - least) / (4 * steps as u64).max(1)) as u32;
    // A kept board is due at a step unless the next step's target is nearer to its score.
    let is_due = |own: &Rating, step: usize| 2 * own.score <= target(step) + target(step + 1);
    let (mut picks, mut kept, mut before) = (Vec::<usize>::new(), kept, None);
    for step in 0..steps {
        let steps_left = steps - step;
        if let [own, rest @ ..] = kept
            && (kept.len() == steps_left || is_due(own, step))
        {
            (kept, before) = (rest, Some(*own));
            continue;
        }
        // Enough boards must be left for the steps to come.
        let picks_to_come = steps_left - kept.len() - 1;
        let open = picks.last().map_or(0, |last| last + 1)..offered.len() - picks_to_come;
        let above = offered
            .partition_point(|rating| rating.score < target(step))
            .clamp(open.start, open.end);
        let near = above.saturating_sub(REACH).max(open.start)..open.end.min(above + REACH);
        let after = kept.first().filter(|own| is_due(own, step + 1));
        let best = near.min_by_key(|&place| {
            let (rating, miss) = (&offered[place], offered[place].score.abs_diff(target(step)));
            let likeness: usize =
                before.iter().chain(after).map(|other| rating.likeness(other)).sum();
            (miss.saturating_sub(leeway), likeness, miss)
        });
        picks.extend(best);
        before = best.map(|place| offered[place]);
    }
    picks
}
