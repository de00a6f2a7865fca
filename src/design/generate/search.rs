//! Runs the attempts in parallel, and takes their finds in order.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::GenerateOptions;
use super::attempt::{Attempt, Buffers};
use super::progress::Progress;
use crate::batch::{Context, Job, in_order};
use crate::best::Best;
use crate::collection::OwnValue;
use crate::design::excluded::Excluded;
use crate::error::Result;
use crate::pack::{Item, PackWriter};
use crate::puzzle::{Fingerprint, Size};
use crate::tables::Record;

/// The most layouts that one attempt tries before it starts afresh.
const ATTEMPT_LAYOUTS: u64 = 200_000;
/// No search goes past this many states, whatever the context allows: an attempt needs many boards,
/// and every thread holds a graph at once.
const MAX_STATES: usize = 2_000_000;
/// A trial has this much less patience.
const TRIALS_A_SEARCH: u64 = 10;

pub struct Search<'a> {
    progress: Progress<'a>,
    threads: Option<usize>,
    /// A board with more states is passed over.
    pub max_states: usize,
    excluded: Excluded,
    wants_measures: bool,
    seen: FxHashSet<Fingerprint>,
    pub layouts: u64,
    /// The longest solution among all boards tried, wanted or not.
    pub longest_seen: usize,
    /// The length of the best board of a search for the longest.
    pub longest_kept: Option<usize>,
    /// Whether any board was passed over for having too many states.
    pub met_huge: bool,
}

impl<'a> Search<'a> {
    pub fn new(excluded: Excluded, wants_measures: bool, context: &Context<'a>) -> Self {
        Self {
            progress: Progress::new(context.observer, None),
            threads: context.threads,
            max_states: context.state_limit().min(MAX_STATES),
            excluded,
            wants_measures,
            seen: FxHashSet::default(),
            layouts: 0,
            longest_seen: 0,
            longest_kept: None,
            met_huge: false,
        }
    }

    /// Starts the clock and the record anew, for another kind of board.
    pub fn restart(&mut self, time: Option<Duration>) {
        self.progress.restart(time);
        self.longest_seen = 0;
    }

    /// Puts the boards in the pack as they are found, and the longest at the end. Returns their number.
    pub fn run(&mut self, options: &GenerateOptions, pack: &mut PackWriter) -> Result<u64> {
        let progress = &self.progress;
        let excluded = &self.excluded;
        let effort = options.effort.unwrap_or(u64::MAX);
        let each = ATTEMPT_LAYOUTS.min(effort.div_ceil(2));
        // An attempt at the longest board uses all its layouts; any other ends with its first finds.
        let allowance = |number: u64| {
            if options.longest { each.min(effort.saturating_sub(number * each)) } else { each }
        };
        let attempts = (0..)
            .take_while(|&number| allowance(number) > 0 && !progress.is_over(options.is_trial));
        // With no constraints an attempt searches nothing, so a lowered limit is checked afterwards.
        let max_states = self.max_states;
        let needs_graphs = self.wants_measures || !excluded.is_empty() || max_states < MAX_STATES;
        let work = |buffers: &mut Buffers, number: u64, job: &Job<_>| {
            let must_stop = || job.turn.is_cancelled() || progress.is_over(options.is_trial);
            let mut findings = Attempt::new(
                options,
                number,
                allowance(number),
                max_states,
                buffers,
                &must_stop,
                progress,
            )
            .run();
            if needs_graphs {
                buffers.measure(&mut findings, options, excluded, max_states, &|| {
                    job.turn.is_cancelled()
                });
            }
            let bytes = findings.finds.len() * options.size.area();
            job.send(findings, bytes);
        };

        let boards_before = pack.boards();
        let layouts_before = self.layouts;
        let mut idle_work = 0;
        let mut longest = Best::new(options.count.try_into().unwrap_or(usize::MAX));
        let context = Context { threads: self.threads, observer: progress, ..Context::default() };
        in_order(&context, attempts, work, |findings| {
            self.layouts += findings.layouts;
            self.longest_seen = self.longest_seen.max(findings.longest_seen);
            self.met_huge |= findings.met_huge;
            idle_work += findings.work;
            for find in findings.finds.into_iter().filter(|find| self.seen.insert(find.fingerprint))
            {
                if options.longest {
                    longest.offer((Reverse(find.moves), find.fingerprint), || find.item);
                } else if pack.boards() - boards_before < options.count {
                    idle_work = 0;
                    put(pack, find.item, options)?;
                }
            }
            pack.flush()?;
            progress.advance(pack.boards(), self.layouts);
            let has_enough = pack.boards() - boards_before == options.count;
            let is_in_vain = match options.is_trial {
                true => idle_work > patience(options.size) / TRIALS_A_SEARCH,
                false => options.gives_up() && idle_work > patience(options.size),
            };
            let is_over = has_enough || is_in_vain || self.layouts - layouts_before >= effort;
            Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.longest_kept = longest.iter().next().map(|(&(Reverse(moves), _), _)| moves);
        longest.into_values().try_for_each(|item| put(pack, item, options))?;
        Ok(pack.boards() - boards_before)
    }
}

fn put(pack: &mut PackWriter, mut item: Item, options: &GenerateOptions) -> Result<()> {
    for (own, column) in &options.fill {
        let Some(analysis) = &item.analysis else { continue };
        let value = column.json(&Record::new(&item.entry, analysis, Record::DEFAULT_MOVE_LIMIT));
        item.entry = item.entry.with_own(own, OwnValue::from_json(&value.to_string())?);
    }
    item.entry.number = pack.boards() + 1;
    pack.put(item)
}

/// How much work may pass without a new board: about half a minute of one core, less on small boards.
/// Those have fewer states, about the square of their cells, and reach the full wait at 50 inner cells.
fn patience(size: Size) -> u64 {
    let inner = size.inner().area() as u64;
    (200_000 * inner * inner).min(500_000_000)
}
