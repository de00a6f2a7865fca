//! Runs the attempts in parallel, and takes their finds in order.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::GenerateOptions;
use super::attempt::{Attempt, Tools};
use super::watch::Watch;
use crate::batch::{Context, Job, in_order};
use crate::best::Best;
use crate::design::excluded::Excluded;
use crate::error::Result;
use crate::pack::{Item, PackWriter};
use crate::puzzle::{Fingerprint, Size};

/// The most layouts that one attempt tries before it starts afresh.
const ATTEMPT_LAYOUTS: u64 = 200_000;

pub struct Search<'a> {
    watch: Watch<'a>,
    threads: Option<usize>,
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
    pub fn new(
        options: &GenerateOptions,
        excluded: Excluded,
        wants_measures: bool,
        context: &Context<'a>,
    ) -> Self {
        Self {
            watch: Watch::new(context.observer, options.time),
            threads: context.threads,
            excluded,
            wants_measures,
            seen: FxHashSet::default(),
            layouts: 0,
            longest_seen: 0,
            longest_kept: None,
            met_huge: false,
        }
    }

    /// Puts the boards in the pack as they are found, and the longest at the end. Returns their number.
    pub fn run(&mut self, options: &GenerateOptions, pack: &mut PackWriter) -> Result<u64> {
        let (watch, excluded, effort) =
            (&self.watch, &self.excluded, options.effort.unwrap_or(u64::MAX));
        let each = ATTEMPT_LAYOUTS.min(effort.div_ceil(2));
        // An attempt at the longest board uses all its layouts; any other ends with its first finds.
        let allowance = |number: u64| {
            if options.longest { each.min(effort.saturating_sub(number * each)) } else { each }
        };
        let attempts = (0..).take_while(|&number| allowance(number) > 0 && !watch.is_over());
        let needs_graphs = self.wants_measures || !excluded.is_empty();
        let work = |tools: &mut Tools, number: u64, job: &Job<_>| {
            let must_stop = || job.turn.is_cancelled() || watch.is_over();
            let mut harvest =
                Attempt::new(options, number, allowance(number), tools, &must_stop, watch).run();
            if needs_graphs {
                tools.measure(&mut harvest, options, excluded, &|| job.turn.is_cancelled());
            }
            let bytes = harvest.finds.len() * options.size.area();
            job.send(harvest, bytes);
        };

        let (boards_before, layouts_before, mut idle_work) = (pack.boards(), self.layouts, 0);
        let mut longest = Best::new(options.count.try_into().unwrap_or(usize::MAX));
        let context = Context { threads: self.threads, observer: watch, ..Context::default() };
        in_order(&context, attempts, work, |harvest| {
            self.layouts += harvest.layouts;
            self.longest_seen = self.longest_seen.max(harvest.longest_seen);
            self.met_huge |= harvest.met_huge;
            idle_work += harvest.work;
            for find in harvest.finds.into_iter().filter(|find| self.seen.insert(find.fingerprint))
            {
                if options.longest {
                    longest.offer((Reverse(find.moves), find.fingerprint), || find.item);
                } else if pack.boards() - boards_before < options.count {
                    idle_work = 0;
                    put(pack, find.item)?;
                }
            }
            pack.flush()?;
            watch.advance(pack.boards(), self.layouts);
            let is_over = pack.boards() - boards_before == options.count
                || self.layouts - layouts_before >= effort
                || options.gives_up() && idle_work > patience(options.size);
            Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.longest_kept = longest.iter().next().map(|(&(Reverse(moves), _), _)| moves);
        longest.into_values().try_for_each(|item| put(pack, item))?;
        Ok(pack.boards() - boards_before)
    }
}

fn put(pack: &mut PackWriter, mut item: Item) -> Result<()> {
    item.entry.number = pack.boards() + 1;
    pack.put(item)
}

/// How much work may pass without a new board: about half a minute of one core, less on small boards.
fn patience(size: Size) -> u64 {
    let inner = size.inner().area() as u64;
    (200_000 * inner * inner).min(500_000_000)
}
