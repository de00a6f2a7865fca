//! A run of boards that rises evenly in difficulty, and repeats itself as little as that allows.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::analysis::Analysis;
use crate::pack::Item;
use crate::puzzle::{Board, Fingerprint, Tilt};

/// How many boards on either side of the nearest are tried for the sake of variety.
const REACH: usize = 400;
/// How many boards of one score are held for a short ramp to choose from.
const MIN_HELD: usize = 40;

/// What the ramp knows of a solvable board.
#[derive(Clone, Copy)]
pub struct Rating {
    score: u32,
    /// The first tilts of its solution.
    opening: [Option<Tilt>; 3],
    /// Stands for its solution, however the board is turned or mirrored.
    route: u64,
    layout: Fingerprint,
}

impl Rating {
    pub fn of(board: &Board, analysis: &Analysis) -> Option<Self> {
        let opening = std::array::from_fn(|place| analysis.solution.get(place).copied());
        let score = analysis.challenge?.score;
        let route = route(&analysis.solution);
        Some(Self { score, opening, route, layout: Fingerprint::of_layout(board) })
    }

    /// For how many tilts the two open alike.
    fn likeness(&self, other: &Self) -> usize {
        self.opening.iter().zip(other.opening).take_while(|(one, other)| **one == *other).count()
    }
}

/// A hash of `tilts` as if the board were turned so that the first is down, and mirrored so that the
/// first across that is left. `RURD` and `ULUR` both become `DLDR`.
fn route(tilts: &[Tilt]) -> u64 {
    let is_vertical = |tilt: &Tilt| matches!(tilt, Tilt::Down | Tilt::Up);
    let first_on_axis = |vertical: bool| tilts.iter().find(|tilt| is_vertical(tilt) == vertical);
    let firsts = [first_on_axis(false), first_on_axis(true)];
    let turned = tilts.iter().map(|tilt| {
        let is_across = is_vertical(tilt) != is_vertical(&tilts[0]);
        (is_across, firsts[usize::from(is_vertical(tilt))] != Some(tilt))
    });
    FxBuildHasher.hash_one(Vec::from_iter(turned))
}

/// How often each solution and each layout is in the ramp so far.
#[derive(Default)]
struct Taken {
    routes: FxHashMap<u64, usize>,
    layouts: FxHashMap<Fingerprint, usize>,
}

impl Taken {
    fn add(&mut self, rating: &Rating) {
        *self.routes.entry(rating.route).or_default() += 1;
        *self.layouts.entry(rating.layout).or_default() += 1;
    }

    /// How often its solution is there, and how often its layout.
    fn repeats(&self, rating: &Rating) -> [usize; 2] {
        [self.routes.get(&rating.route), self.layouts.get(&rating.layout)]
            .map(|count| *count.unwrap_or(&0))
    }
}

/// Picks boards whose scores rise in even steps from the easiest to the hardest.
pub struct Ramp {
    steps: usize,
    /// The boards that must be in it, by score. Each takes the place of the nearest step.
    kept: Vec<(Rating, Item)>,
    /// Few more boards of one score are held than the ramp could use.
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
        // Past the usual number, there is still room for as many solutions that are new.
        let usual = self.steps.max(MIN_HELD);
        let is_new = || boards.iter().take(REACH).all(|(held, _)| held.route != rating.route);
        if boards.len() < usual || boards.len() < usual.saturating_mul(2) && is_new() {
            boards.push((rating, item));
        }
    }

    pub fn finish(self) -> Vec<Item> {
        let offered: Vec<_> = self.by_score.into_values().flatten().collect();
        let ratings = |boards: &[(Rating, Item)]| {
            boards.iter().map(|&(rating, _)| rating).collect::<Vec<_>>()
        };
        let mut picks = pick_varied(&ratings(&offered), &ratings(&self.kept), self.steps)
            .into_iter()
            .peekable();
        let picked =
            offered.into_iter().enumerate().filter(|(place, _)| picks.next_if_eq(place).is_some());
        let mut ramp: Vec<_> =
            self.kept.into_iter().chain(picked.map(|(_, board)| board)).collect();
        ramp.sort_by_key(|(rating, _)| rating.score);
        ramp.into_iter().map(|(_, item)| item).collect()
    }
}

/// [`pick`] with the least freedom that gives four boards in five a solution of their own, or failing
/// that as many as any does. The easiest boards all have much the same solution, so a ramp that
/// starts among them can only be varied by leaving them early.
fn pick_varied(offered: &[Rating], kept: &[Rating], steps: usize) -> Vec<usize> {
    const QUARTER_STEPS: [u32; 5] = [1, 2, 4, 6, 8];
    let mut best = Vec::new();
    let mut most_routes = 0;
    for freedom in QUARTER_STEPS {
        let picks = pick(offered, kept, steps, freedom);
        let boards = picks.iter().map(|&place| &offered[place]).chain(kept);
        let routes = FxHashSet::from_iter(boards.map(|rating| rating.route)).len();
        if routes > most_routes {
            best = picks;
            most_routes = routes;
        }
        if 5 * most_routes >= 4 * (best.len() + kept.len()) {
            break;
        }
    }
    best
}

/// The places among `offered` of the boards that fill the steps which the `kept` ones leave.
///
/// Both lists are sorted by score. Five steps over scores from 100 to 500 aim at 100, 200 and so on
/// to 500, and a kept board of 320 takes the third. For a solution or a layout that is new, a board
/// may be off its target by `freedom` quarters of a step, unless it is the last.
fn pick(offered: &[Rating], kept: &[Rating], steps: usize, freedom: u32) -> Vec<usize> {
    let steps = steps.min(offered.len() + kept.len());
    let scores = || offered.iter().chain(kept).map(|rating| u64::from(rating.score));
    let (least, most) = (scores().min().unwrap_or(0), scores().max().unwrap_or(0));
    let target =
        |step: usize| (least + (most - least) * step as u64 / (steps as u64 - 1).max(1)) as u32;
    // Within a quarter of a step of its target, a board is chosen for its opening instead.
    let leeway = ((most - least) / (4 * steps as u64).max(1)) as u32;
    // A kept board is due at a step unless the next step's target is nearer to its score.
    let is_due = |own: &Rating, step: usize| 2 * own.score <= target(step) + target(step + 1);
    let mut picks = Vec::<usize>::new();
    let mut kept = kept;
    let mut before = None;
    let mut taken = Taken::default();
    kept.iter().for_each(|own| taken.add(own));
    for step in 0..steps {
        let steps_left = steps - step;
        if let [own, rest @ ..] = kept
            && (kept.len() == steps_left || is_due(own, step))
        {
            kept = rest;
            before = Some(*own);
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
        let furthest = if steps_left == 1 { leeway } else { freedom * leeway };
        let best = near.min_by_key(|&place| {
            let rating = &offered[place];
            let miss = rating.score.abs_diff(target(step));
            let likeness: usize =
                before.iter().chain(after).map(|other| rating.likeness(other)).sum();
            (
                miss.saturating_sub(furthest),
                taken.repeats(rating),
                miss.saturating_sub(leeway),
                likeness,
                miss,
            )
        });
        picks.extend(best);
        before = best.map(|place| offered[place]);
        before.inspect(|rating| taken.add(rating));
    }
    picks
}
