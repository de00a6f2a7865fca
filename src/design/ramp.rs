//! A run of boards that rises evenly in difficulty.

use std::collections::BTreeMap;

use crate::analysis::Analysis;
use crate::pack::Item;
use crate::puzzle::Tilt;

/// How many boards on either side of the nearest are tried for another opening.
const REACH: usize = 40;

/// What the ramp knows of a solvable board.
#[derive(Clone, Copy)]
pub struct Rung {
    score: u32,
    /// The first tilts of its solution.
    opening: [Option<Tilt>; 3],
}

impl Rung {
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
    kept: Vec<(Rung, Item)>,
    /// No more boards of one score are held than the ramp could use.
    by_score: BTreeMap<u32, Vec<(Rung, Item)>>,
}

impl Ramp {
    pub fn new(steps: usize, mut kept: Vec<(Rung, Item)>) -> Self {
        kept.sort_by_key(|(rung, _)| rung.score);
        Self { steps, kept, by_score: BTreeMap::new() }
    }

    pub fn offer(&mut self, rung: Option<Rung>, item: Item) {
        let Some(rung) = rung else { return };
        let boards = self.by_score.entry(rung.score).or_default();
        if boards.len() < self.steps.max(REACH) {
            boards.push((rung, item));
        }
    }

    pub fn finish(self) -> Vec<Item> {
        let offered: Vec<_> = self.by_score.into_values().flatten().collect();
        let rungs =
            |boards: &[(Rung, Item)]| boards.iter().map(|&(rung, _)| rung).collect::<Vec<_>>();
        let mut picks =
            pick(&rungs(&offered), &rungs(&self.kept), self.steps).into_iter().peekable();
        let picked =
            offered.into_iter().enumerate().filter(|(place, _)| picks.next_if_eq(place).is_some());
        let mut ramp: Vec<_> =
            self.kept.into_iter().chain(picked.map(|(_, board)| board)).collect();
        ramp.sort_by_key(|(rung, _)| rung.score);
        ramp.into_iter().map(|(_, item)| item).collect()
    }
}

/// The places among `offered` of the boards that fill the steps which the `kept` ones leave.
fn pick(offered: &[Rung], kept: &[Rung], steps: usize) -> Vec<usize> {
    let steps = steps.min(offered.len() + kept.len());
    let scores = || offered.iter().chain(kept).map(|rung| u64::from(rung.score));
    let (least, most) = (scores().min().unwrap_or(0), scores().max().unwrap_or(0));
    let target =
        |step: usize| (least + (most - least) * step as u64 / (steps as u64 - 1).max(1)) as u32;
    let leeway = ((most - least) / (4 * steps as u64).max(1)) as u32;
    let (mut picks, mut kept, mut before) = (Vec::<usize>::new(), kept, None);
    for step in 0..steps {
        if let [own, rest @ ..] = kept
            && (kept.len() == steps - step || 2 * own.score <= target(step) + target(step + 1))
        {
            (kept, before) = (rest, Some(*own));
            continue;
        }
        // Enough boards must be left for the steps to come.
        let open =
            picks.last().map_or(0, |last| last + 1)..offered.len() + kept.len() + step + 1 - steps;
        let above =
            offered.partition_point(|rung| rung.score < target(step)).clamp(open.start, open.end);
        let near = above.saturating_sub(REACH).max(open.start)..open.end.min(above + REACH);
        let after = kept.first().filter(|own| 2 * own.score <= target(step + 1) + target(step + 2));
        let best = near.min_by_key(|&place| {
            let (rung, miss) = (&offered[place], offered[place].score.abs_diff(target(step)));
            let likeness: usize =
                before.iter().chain(after).map(|other| rung.likeness(other)).sum();
            (miss.saturating_sub(leeway), likeness, miss)
        });
        picks.extend(best);
        before = best.map(|place| offered[place]);
    }
    picks
}
