//! The job behind `tiltgraph select`.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::excluded::Excluded;
use super::key::{Key, Sorted};
use super::ramp::{Ramp, Rating};
use super::{Constraints, Packed, played};
use crate::analysis::{Column, Record};
use crate::batch::{
    Choice, ChunkWriter, Context, Flow, Rejected, Searcher, Task, each_board_of, each_given_board,
};
use crate::best::Best;
use crate::collection::{Collection, Entry, Rejection};
use crate::error::{Error, Result};
use crate::graph::Extras;
use crate::pack::{Item, Pack, PackWriter};
use crate::playtests::Results;
use crate::puzzle::{Board, Fingerprint};
use crate::wording::counted;

/// The order of the boards that [`select`] writes. Ties keep the order of the input, and boards
/// with no value in the column go last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// That of the input.
    #[default]
    Input,
    /// By a numeric column, lowest first.
    Ascending(Column),
    /// By a numeric column, highest first.
    Descending(Column),
    /// Solvable boards that rise in even steps of difficulty, from the easiest to the hardest.
    /// Solutions and layouts differ, and neighbours open with different tilts, where the steps allow it.
    Ramp,
}

/// An order by any column's name: one of `boards.csv`, or of the boards' own. Numbers come by size,
/// and then text in natural order. Ties and empty cells go as for [`Order`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SortBy {
    column: String,
    is_descending: bool,
}

impl SortBy {
    /// By this `column`, lowest first unless it `is_descending`.
    pub fn new(column: &str, is_descending: bool) -> Self {
        Self { column: column.into(), is_descending }
    }
}

/// The options of [`select`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SelectOptions {
    /// The one board to look at; by default, all.
    pub choice: Option<Choice>,
    /// What a board must be.
    pub constraints: Constraints,
    /// Whether to drop boards that share a fingerprint with an earlier one.
    pub dedupe: bool,
    /// The order.
    pub order: Order,
    /// An order by a column's name, in place of `order`.
    pub sort_by: Option<SortBy>,
    /// How many boards are wanted; by default, all that match.
    pub take: Option<u64>,
    /// Files or folders of boards that a ramp must hold, whatever the constraints.
    pub keep: Vec<PathBuf>,
    /// Further boards to keep in that way.
    pub keep_entries: Vec<Entry>,
    /// Whether to wall up, first of all, the floor that no marble can roll over or rest on.
    pub tidy: bool,
    /// Files or folders of boards to leave out: those with the same fingerprint once both are tidied.
    pub exclude: Vec<PathBuf>,
    /// Further boards to leave out in that way.
    pub exclude_boards: Vec<Board>,
    /// Play-testers' CSV files, or folders of them. With these, conditions and `sort_by` take the
    /// columns of `playtests.csv`.
    pub results: Vec<PathBuf>,
}

/// Filters, sorts and picks boards from a collection.
///
/// # Errors
/// If the options make no sense, the pack cannot be written, or the input has no board.
pub fn select(
    boards: Collection,
    options: &SelectOptions,
    pack: Pack,
    context: &Context,
) -> Result<Packed, Error> {
    select_among(boards, |boards, _, _| Ok(boards), options, pack, context)
}

/// [`select`] among the `candidates` that are made of `boards` once the pack is known to be safe.
pub(super) fn select_among(
    mut boards: Collection,
    candidates: impl FnOnce(Collection, &mut PackWriter, &mut Rejected) -> Result<Collection>,
    options: &SelectOptions,
    pack: Pack,
    context: &Context,
) -> Result<Packed> {
    options.constraints.check()?;
    let (sort_by, admit, wants_measures) =
        (options.sorting()?, pack.admission(), pack.wants_measures());
    let key = sort_by.as_ref().map(|sort_by| Key::named(&sort_by.column));
    let (own, others) = (boards.open_alike(&options.keep)?, boards.open_alike(&options.exclude)?);
    let players = Collection::open(&options.results)?;
    [&own, &others, &players].into_iter().try_for_each(|inputs| pack.spare(inputs))?;
    let mut pack = PackWriter::open(pack, Some(&mut boards), context)?;
    let (excluded, mut rejected) = Excluded::read(others, &options.exclude_boards, context)?;
    if options.keeps_any() {
        pack.expect_other_columns();
    }
    let own_key = key.iter().filter(|key| matches!(key, Key::Own(_))).map(Key::name);
    let own_columns = options.constraints.own_columns().chain(own_key);
    let is_of_results = |name: &&str| !options.results.is_empty() && played::is_column(name);
    let own_columns = own_columns.filter(|name| !is_of_results(name)).map(String::from).collect();
    let mut results = Results::read(&options.results)?;
    let most = options.take.unwrap_or(u64::MAX);
    let room = most.try_into().unwrap_or(usize::MAX);
    let (kept, unkept) = kept_boards(own, options, context)?;
    rejected.append(unkept);
    let own: FxHashSet<_> = kept.iter().map(|(_, item)| item.entry.board.fingerprint()).collect();
    let (mut ranking, mut ramp, mut seen) =
        (Best::new(room), Ramp::new(room, kept), FxHashSet::default());
    let mut boards = candidates(boards, &mut pack, &mut rejected)?;
    let other_columns =
        Column::ALL.iter().map(Column::name).chain(played::columns().filter(is_of_results));
    boards.await_own_columns(own_columns, other_columns.collect());
    if let Some(results) = &mut results {
        played::prepare(results, &mut boards, &mut rejected, context)?;
    }
    let task = Examine { options, key, wants_measures, excluded, admit: &admit, results };
    let finished = each_board_of(&mut boards, options.choice.as_ref(), context, &task, |matches| {
        for found in matches.drain(..) {
            let Ok(Match { item, fingerprint, value, rating }) =
                found.inspect_err(|it| pack.spare(it))
            else {
                continue;
            };
            let number = item.entry.number;
            let is_repeat = fingerprint
                .is_some_and(|print| own.contains(&print) || options.dedupe && !seen.insert(print));
            match &sort_by {
                _ if is_repeat => {}
                Some(SortBy { is_descending, .. }) => {
                    // Boards with no value go last either way, and ties keep the order of the input.
                    let is_empty = value.is_none();
                    let (up, down) = if *is_descending { (None, value) } else { (value, None) };
                    ranking.offer((is_empty, up, Reverse(down), number), || item);
                }
                None if options.order == Order::Ramp => ramp.offer(rating, item),
                None if pack.boards() < most => pack.put(item)?,
                None => {}
            }
            if pack.boards() == most {
                return Ok(Flow::StopAfter(number));
            }
        }
        pack.flush().map(|()| Flow::GoOn)
    })
    .map_err(|error| played::explained(error, &boards))?;
    if let Some(results) = &task.results {
        let found = finished.kept.into_iter().flatten().collect();
        let saw_all = options.choice.is_none() && pack.boards() < most;
        results
            .notes(saw_all.then_some(&found))
            .iter()
            .for_each(|note| context.observer.note(note));
    }
    ranking.into_values().chain(ramp.finish()).try_for_each(|item| pack.put(item))?;
    let boards = pack.boards();
    rejected.append(finished.rejected);
    rejected.append(pack.finish()?);
    let shortfall = match options.take {
        _ if boards == 0 => Some("no board matched".into()),
        Some(asked) if boards < asked => {
            Some(format!("found only {boards} of {}", counted(asked, "board")))
        }
        _ => None,
    };
    Ok(Packed { boards, rejected, shortfall })
}

/// The boards that the ramp must hold.
fn kept_boards(
    in_files: Collection,
    options: &SelectOptions,
    context: &Context,
) -> Result<(Vec<(Rating, Item)>, Rejected)> {
    if !options.keeps_any() {
        return Ok(Default::default());
    }
    if options.order != Order::Ramp {
        return Err(Error::options("‹keep› is for ‹ramp› alone"));
    }
    let (in_memory, task) = (options.keep_entries.clone(), Rate { tidy: options.tidy });
    let mut kept = Vec::new();
    let rejected = each_given_board(in_files, in_memory, context, &task, |it| kept.append(it))?;
    if let Some(steps) = options.take.filter(|&steps| steps < kept.len() as u64) {
        let boards = counted(kept.len() as u64, "board");
        return Err(Error::options(format!(
            "a ramp of {steps} cannot keep {boards}: make it longer"
        )));
    }
    Ok((kept, rejected))
}

/// The entry with its board tidied, if that `is_wanted`.
fn tidied_entry(
    entry: &Entry,
    is_wanted: bool,
    searcher: &mut Searcher,
) -> Result<Option<Entry>, Rejection> {
    let board = is_wanted.then(|| searcher.explore(entry, |graph| graph.tidied_board()));
    Ok(board.transpose()?.map(|board| Entry { board, ..entry.clone() }))
}

/// The task for the boards that a ramp must keep.
struct Rate {
    tidy: bool,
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
        let tidy = tidied_entry(entry, self.tidy, searcher)?;
        let entry = tidy.as_ref().unwrap_or(entry);
        let analysis =
            searcher.analyze(entry, Extras::COLUMNS, |found| Box::new(found.analysis.clone()))?;
        let unsolvable =
            || entry.rejected("the board is unsolvable, so it has no place in a ramp".into());
        let rating = Rating::of(&entry.board, &analysis).ok_or_else(unsolvable)?;
        out.push((rating, Item { entry: entry.clone(), analysis: Some(analysis) }));
        Ok(())
    }
}

impl SelectOptions {
    fn keeps_any(&self) -> bool {
        !self.keep.is_empty() || !self.keep_entries.is_empty()
    }

    /// The column that decides the order, however it is given.
    fn sorting(&self) -> Result<Option<SortBy>> {
        match self.order {
            Order::Input => Ok(self.sort_by.clone()),
            _ if self.sort_by.is_some() => Err(Error::options("give one order, not two")),
            Order::Ramp => Ok(None),
            Order::Ascending(column) | Order::Descending(column) if !column.is_numeric() => {
                Err(Error::options(format!("cannot sort by {column}, which holds no numbers")))
            }
            Order::Ascending(column) => Ok(Some(SortBy::new(column.name(), false))),
            Order::Descending(column) => Ok(Some(SortBy::new(column.name(), true))),
        }
    }
}

/// A board that meets the constraints.
struct Match {
    item: Item,
    fingerprint: Option<Fingerprint>,
    /// In the column that decides the order.
    value: Option<Sorted>,
    rating: Option<Rating>,
}

/// The task that tests each board against the options.
struct Examine<'a> {
    options: &'a SelectOptions,
    key: Option<Key>,
    wants_measures: bool,
    excluded: Excluded,
    results: Option<Results>,
    admit: &'a (dyn Fn(&Entry) -> Result<(), Rejection> + Sync),
}

impl Task for Examine<'_> {
    /// The levels of the results that it has met.
    type PerThread = BTreeSet<Fingerprint>;
    type Chunk = Vec<Result<Match, Rejection>>;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        met: &mut BTreeSet<Fingerprint>,
        out: &mut ChunkWriter<Self::Chunk>,
    ) -> Result<(), Rejection> {
        let SelectOptions { constraints, dedupe, order, .. } = self.options;
        let (mut is_match, mut value, mut rating, mut analysis) = (true, None, None, None);
        let tidy = tidied_entry(entry, self.options.tidy, searcher)?;
        let with_figures = self.results.as_ref().map(|results| {
            // The pack may have been made before the board was tidied, or after.
            let mut prints = [entry].into_iter().chain(&tidy).map(|it| it.board.fingerprint());
            let level = prints.find(|&print| !results.attempts(print).is_empty());
            met.extend(level);
            played::with_figures(tidy.as_ref().unwrap_or(entry), results, level)
        });
        let entry = tidy.as_ref().unwrap_or(entry);
        let judged = with_figures.as_ref().unwrap_or(entry);
        constraints.conditions.iter().try_for_each(|condition| condition.check_number(judged))?;
        self.key.iter().try_for_each(|key| key.check_number(judged))?;
        let is_plain_copy = constraints.is_empty()
            && self.excluded.is_empty()
            && *order == Order::Input
            && self.key.is_none();
        if self.wants_measures || !is_plain_copy {
            let obstacle = self.wants_measures
                || constraints.extras().obstacle
                || self.key.as_ref().is_some_and(|key| key.name() == "obstacle");
            searcher.analyze(entry, Extras { obstacle, ..Extras::COLUMNS }, |found| {
                let record = Record::new(judged, found.analysis, Record::DEFAULT_MOVE_LIMIT);
                is_match = constraints.gap(&record) == 0 && !self.excluded.holds(found.graph);
                rating = (*order == Order::Ramp)
                    .then(|| Rating::of(&entry.board, found.analysis))
                    .flatten();
                analysis =
                    (is_match && self.wants_measures).then(|| Box::new(found.analysis.clone()));
                value = self.key.as_ref().and_then(|key| key.sorted(&record));
            })?;
        }
        if is_match {
            (self.admit)(entry)?;
            let fingerprint =
                (*dedupe || self.options.keeps_any()).then(|| entry.board.fingerprint());
            out.push(Ok(Match {
                item: Item { entry: entry.clone(), analysis },
                fingerprint,
                value,
                rating,
            }));
        }
        Ok(())
    }

    fn reject(&self, rejection: &Rejection, _: &mut Self::PerThread, out: &mut Self::Chunk) {
        out.push(Err(rejection.clone()));
    }
}
