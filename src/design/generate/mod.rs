//! New boards to order.
//!
//! The work is cut into numbered attempts, each with dice of its own, and their finds are taken in
//! order. So a seed means the same boards on any number of threads.

mod attempt;
mod dice;
mod draft;
mod options;
mod watch;

use std::cmp::Reverse;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use self::attempt::{Attempt, MAX_STATES, Tools};
pub use self::options::GenerateOptions;
use self::watch::Watch;
use super::Packed;
use crate::batch::{Context, Job, in_order};
use crate::best::Best;
use crate::error::{Error, Result};
use crate::puzzle::Size;
use crate::report::{Item, Pack, PackWriter};
use crate::wording::{counted, grouped};

/// The most layouts that one attempt tries before it starts afresh.
const ATTEMPT_LAYOUTS: u64 = 200_000;

/// Makes new boards to order, no two with the same fingerprint. The longest come longest first.
///
/// # Errors
/// If no board could meet the options, or the pack cannot be written.
pub fn generate(options: &GenerateOptions, pack: Pack, context: &Context) -> Result<Packed, Error> {
    options.check()?;
    if matches!(pack, Pack::Tests(_, Some(_))) && (options.reds, options.blues) != (1, 1) {
        return Err(Error::options("--judge needs one red and one blue marble"));
    }
    let wants_measures = pack.wants_measures();
    let mut pack = PackWriter::open(pack, None, context)?;
    context.observer.start(if options.longest { options.effort } else { Some(options.count) });
    let search = search(options, wants_measures, &mut pack, context)?;
    let (boards, rejected) = (pack.boards(), pack.finish()?);

    let tried = counted(search.layouts, "layout");
    if let Some(moves) = search.longest_kept {
        let moves = counted(moves as u64, "tilt");
        context.observer.note(&format!("The longest takes {moves}, from {tried}."));
    }
    if boards == options.count {
        return Ok(Packed { boards, rejected, shortfall: None });
    }
    if search.met_huge {
        let states = counted(MAX_STATES as u64, "state");
        context.observer.note(&format!("Boards with more than {states} were passed over."));
    }
    let seen = match search.longest_seen {
        0 => String::new(),
        moves => format!(", whose longest solution took {}", counted(moves as u64, "tilt")),
    };
    let found = format!("found {} of {}", grouped(boards), counted(options.count, "board"));
    let shortfall =
        format!("{found} in {tried}{seen}: ask for less, or search longer with --seconds");
    Ok(Packed { boards, rejected, shortfall: Some(shortfall) })
}

#[derive(Default)]
struct Search {
    layouts: u64,
    /// The longest solution among all boards tried, wanted or not.
    longest_seen: usize,
    /// The length of the best board of a search for the longest.
    longest_kept: Option<usize>,
    /// Whether any board was passed over for having more than [`MAX_STATES`] states.
    met_huge: bool,
}

/// Puts the boards in the pack as they are found, and the longest at the end.
fn search(
    options: &GenerateOptions,
    wants_measures: bool,
    pack: &mut PackWriter,
    context: &Context,
) -> Result<Search> {
    let (watch, effort) =
        (Watch::new(context.observer, options.time), options.effort.unwrap_or(u64::MAX));
    let each = ATTEMPT_LAYOUTS.min(effort.div_ceil(2));
    // An attempt at the longest board uses all its layouts; any other ends with its first finds.
    let allowance = |number: u64| {
        if options.longest { each.min(effort.saturating_sub(number * each)) } else { each }
    };
    let attempts = (0..).take_while(|&number| allowance(number) > 0 && !watch.must_stop());
    let work = |tools: &mut Tools, number: u64, job: &Job<_>| {
        let must_stop = || job.turn.is_cancelled() || watch.must_stop();
        let mut harvest =
            Attempt::new(options, number, allowance(number), tools, &must_stop, &watch).run();
        if wants_measures {
            tools.measure(&mut harvest, options, &|| job.turn.is_cancelled());
        }
        let bytes = harvest.finds.len() * options.size.area();
        job.send(harvest, bytes);
    };

    let (mut search, mut idle_work, mut seen) = (Search::default(), 0, FxHashSet::default());
    let mut longest = Best::new(options.count.try_into().unwrap_or(usize::MAX));
    // The attempts heed the observer themselves, so that what they have found is kept.
    let unobserved = Context { threads: context.threads, ..Context::default() };
    in_order(&unobserved, attempts, work, |harvest| {
        search.layouts += harvest.layouts;
        search.longest_seen = search.longest_seen.max(harvest.longest_seen);
        search.met_huge |= harvest.met_huge;
        idle_work += harvest.work;
        for find in harvest.finds.into_iter().filter(|find| seen.insert(find.fingerprint)) {
            if options.longest {
                longest.offer((Reverse(find.moves), find.fingerprint), || find.item);
            } else if pack.boards() < options.count {
                idle_work = 0;
                put(pack, find.item)?;
            }
        }
        pack.flush()?;
        watch.advance(pack.boards(), search.layouts);
        let is_over = pack.boards() == options.count
            || search.layouts >= effort
            || options.gives_up() && idle_work > patience(options.size);
        Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    search.longest_kept = longest.iter().next().map(|(&(Reverse(moves), _), _)| moves);
    longest.into_values().try_for_each(|item| put(pack, item))?;
    Ok(search)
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
