//! New boards to order.
//!
//! The work is cut into numbered attempts, each with dice of its own, and their finds are taken in
//! order. So a seed means the same boards on any number of threads.

mod attempt;
mod dice;
mod draft;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;

use rustc_hash::FxHashSet;

pub use self::attempt::MAX_STATES;
use self::attempt::{Attempt, Tools};
use super::Constraints;
use crate::batch::{Flow, Job, in_order};
use crate::puzzle::{Board, Size};

/// The most layouts that one attempt tries before it starts afresh.
const ATTEMPT_LAYOUTS: u64 = 200_000;

pub struct Request {
    /// With the border.
    pub size: Size,
    pub reds: usize,
    pub blues: usize,
    /// The exact number of walls inside the border, if that is fixed.
    pub walls: Option<usize>,
    pub constraints: Constraints,
    pub longest: bool,
    pub count: u64,
    pub seed: u64,
    /// How many layouts may be tried.
    pub effort: Option<u64>,
    /// Whether to stop when nothing new has turned up for a while.
    pub gives_up: bool,
}

/// The caller's hold on a search under way. It is used from all threads.
pub trait Watcher: Sync {
    fn must_stop(&self) -> bool;
    /// Told of the lengths of the boards that a search for the longest finds.
    fn found_length(&self, moves: usize);
}

#[derive(Default)]
pub struct Outcome {
    pub boards: u64,
    pub layouts: u64,
    /// The longest solution among all boards tried, wanted or not.
    pub longest_seen: usize,
    /// The length of the best board of a search for the longest.
    pub longest_kept: usize,
    /// Whether any board was passed over for having more than [`MAX_STATES`] states.
    pub met_huge: bool,
}

/// Passes the boards to `keep` as they are found; the longest come at the end, longest first.
/// `keep` is also called with no boards, to show progress.
pub fn generate<E: From<io::Error>>(
    request: &Request,
    threads: Option<usize>,
    watcher: &dyn Watcher,
    mut keep: impl FnMut(&[Board], &Outcome) -> Result<(), E>,
) -> Result<Outcome, E> {
    let effort = request.effort.unwrap_or(u64::MAX);
    let each = ATTEMPT_LAYOUTS.min(effort.div_ceil(2));
    // An attempt at the longest board uses all its layouts; any other ends with its first finds.
    let allowance = |number: u64| {
        if request.longest { each.min(effort.saturating_sub(number * each)) } else { each }
    };
    let attempts = (0..).take_while(|&number| allowance(number) > 0 && !watcher.must_stop());
    let work = |tools: &mut Tools, number: u64, job: &Job<_>| {
        let must_stop = || job.is_cancelled() || watcher.must_stop();
        let harvest =
            Attempt::new(request, number, allowance(number), tools, &must_stop, watcher).run();
        let bytes = harvest.finds.len() * request.size.area();
        job.send(harvest, bytes);
    };

    let (mut outcome, mut idle_work) = (Outcome::default(), 0);
    let (mut seen, mut longest) = (FxHashSet::default(), BTreeMap::new());
    in_order(threads, attempts, work, |harvest| -> Result<Flow, E> {
        outcome.layouts += harvest.layouts;
        outcome.longest_seen = outcome.longest_seen.max(harvest.longest_seen);
        outcome.met_huge |= harvest.met_huge;
        idle_work += harvest.work;
        let mut fresh = Vec::new();
        for find in harvest.finds.into_iter().filter(|find| seen.insert(find.fingerprint)) {
            if request.longest {
                let key = (Reverse(find.moves), find.fingerprint);
                longest.insert(key, find.board);
                if longest.len() as u64 > request.count {
                    longest.pop_last();
                }
            } else if outcome.boards < request.count {
                (outcome.boards, idle_work) = (outcome.boards + 1, 0);
                fresh.push(find.board);
            }
        }
        keep(&fresh, &outcome)?;
        let is_over = outcome.boards == request.count
            || outcome.layouts >= effort
            || request.gives_up && idle_work > patience(request.size);
        Ok(if is_over { Flow::Break(()) } else { Flow::Continue(()) })
    })?;
    outcome.boards += longest.len() as u64;
    outcome.longest_kept = longest.keys().next().map_or(0, |&(Reverse(moves), _)| moves);
    keep(&longest.into_values().collect::<Vec<_>>(), &outcome)?;
    Ok(outcome)
}

/// How much work may pass without a new board: about half a minute of one core, less on small boards.
fn patience(size: Size) -> u64 {
    let inner = size.inner().area() as u64;
    (200_000 * inner * inner).min(500_000_000)
}
