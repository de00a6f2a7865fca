//! What `select` does with each board, on any thread.

use std::collections::BTreeSet;

use super::constraints::Filter;
use super::excluded::Excluded;
use super::key::{Key, Sorted};
use super::ramp::Rating;
use super::{Order, SelectOptions, hints, played};
use crate::analysis::{Analyzed, Extras};
use crate::batch::{ChunkWriter, Searcher, Task};
use crate::collection::{Entry, Rejection};
use crate::pack::{Admission, Item};
use crate::playtests::Results;
use crate::puzzle::Fingerprint;
use crate::tables::Record;

/// A board that meets the constraints.
pub struct Match {
    pub item: Item,
    pub fingerprint: Option<Fingerprint>,
    /// In the column that decides the order.
    pub value: Option<Sorted>,
    pub rating: Option<Rating>,
}

/// The task that tests each board against the options.
pub struct Examine<'a> {
    pub options: &'a SelectOptions,
    pub filter: Filter,
    pub key: Option<Key>,
    pub wants_measures: bool,
    pub excluded: Excluded,
    pub results: Option<Results>,
    pub admit: Admission,
    /// Whether the pack is the user's own file, in which no key may be renamed.
    pub keeps_keys: bool,
}

impl Task for Examine<'_> {
    /// The levels of the results that it has met.
    type PerThread = BTreeSet<Fingerprint>;
    type Chunk = Vec<Result<Match, Rejection>>;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        met: &mut Self::PerThread,
        out: &mut ChunkWriter<Self::Chunk>,
    ) -> Result<(), Rejection> {
        let tidy = tidied(entry, self.options.tidy, searcher)?;
        let with_figures = self.results.as_ref().map(|results| {
            // The pack may have been made before the board was tidied, or after.
            let mut prints = [entry].into_iter().chain(&tidy).map(|it| it.board.fingerprint());
            let level = prints.find(|&print| !results.attempts(print).is_empty());
            met.extend(level);
            played::with_figures(tidy.as_ref().unwrap_or(entry), results, level)
        });
        let entry = tidy.as_ref().unwrap_or(entry);
        let judged = with_figures.as_ref().unwrap_or(entry);
        self.filter.check_numbers(judged)?;
        self.key.iter().try_for_each(|key| key.check_number(judged))?;
        if self.options.hints && self.keeps_keys && hints::is_key_taken(entry) {
            let cause = "it has `hints` of its own, which would be lost: rename that key";
            return Err(entry.rejected(cause.into()));
        }
        let found = if self.needs_search() {
            searcher.analyze(entry, self.extras(), |found| self.measured(entry, judged, found))?
        } else {
            Some(self.unmeasured(entry))
        };
        if let Some(found) = found {
            (self.admit)(entry)?;
            out.push(Ok(found));
        }
        Ok(())
    }

    fn reject(&self, rejection: &Rejection, _: &mut Self::PerThread, out: &mut Self::Chunk) {
        out.push(Err(rejection.clone()));
    }
}

impl Examine<'_> {
    /// A plain copy of the boards does not.
    fn needs_search(&self) -> bool {
        let chooses = !self.filter.is_empty() || !self.excluded.is_empty();
        let ranks = matches!(self.options.order, Order::By { .. } | Order::Ramp);
        chooses || ranks || self.wants_measures || self.options.hints
    }

    fn extras(&self) -> Extras {
        let sorts_by_obstacle = self.key.as_ref().is_some_and(|key| key.name() == "obstacle");
        let obstacle = self.wants_measures || self.filter.asks_for("obstacle") || sorts_by_obstacle;
        Extras { obstacle, ..Extras::COLUMNS }
    }

    fn unmeasured(&self, entry: &Entry) -> Match {
        let may_repeat = self.options.dedupe || self.options.keeps_any();
        Match {
            item: Item { entry: entry.clone(), analysis: None },
            fingerprint: may_repeat.then(|| entry.board.fingerprint()),
            value: None,
            rating: None,
        }
    }

    /// `None` if the `entry` is no match. It is `judged` with any figures of play among its columns.
    fn measured(&self, entry: &Entry, judged: &Entry, found: Analyzed) -> Option<Match> {
        let record = Record::new(judged, found.analysis, Record::DEFAULT_MOVE_LIMIT);
        if self.filter.gap(&record) > 0 || self.excluded.holds(found.graph) {
            return None;
        }
        let mut matched = self.unmeasured(entry);
        if self.options.hints {
            matched.item.entry = hints::with_hints(matched.item.entry, found.graph);
        }
        matched.item.analysis = self.wants_measures.then(|| Box::new(found.analysis.clone()));
        matched.value = self.key.as_ref().and_then(|key| key.sorted(&record));
        if self.options.order == Order::Ramp {
            matched.rating = Rating::of(&entry.board, found.analysis);
        }
        Some(matched)
    }
}

/// The task for the boards that a ramp must keep.
pub struct Rate {
    pub tidy: bool,
}

impl Task for Rate {
    type PerThread = ();
    type Chunk = Vec<(Rating, Item)>;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        _: &mut (),
        out: &mut ChunkWriter<Self::Chunk>,
    ) -> Result<(), Rejection> {
        let tidy = tidied(entry, self.tidy, searcher)?;
        let entry = tidy.as_ref().unwrap_or(entry);
        let analysis =
            searcher.analyze(entry, Extras::COLUMNS, |found| Box::new(found.analysis.clone()))?;
        let Some(rating) = Rating::of(&entry.board, &analysis) else {
            return Err(
                entry.rejected("the board is unsolvable, so it has no place in a ramp".into())
            );
        };
        out.push((rating, Item { entry: entry.clone(), analysis: Some(analysis) }));
        Ok(())
    }
}

/// The entry with its board tidied, if that `is_wanted`.
fn tidied(
    entry: &Entry,
    is_wanted: bool,
    searcher: &mut Searcher,
) -> Result<Option<Entry>, Rejection> {
    let board = is_wanted.then(|| searcher.explore(entry, |graph| graph.tidied_board()));
    Ok(board.transpose()?.map(|board| Entry { board, ..entry.clone() }))
}
