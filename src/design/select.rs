//! The job behind `tiltgraph select`.

use std::cmp::Reverse;
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::examine::{Examine, Match, Rate};
use super::excluded::Excluded;
use super::key::{Key, Sorted};
use super::ramp::{Ramp, Rating};
use super::{Constraints, Packed, hints, played};
use crate::batch::{Choice, Context, Flow, Rejected, each_board_of, each_given_board};
use crate::best::Best;
use crate::collection::{Collection, Entry, Rejection};
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::pack::{Item, Pack, PackWriter};
use crate::playtests::Results;
use crate::puzzle::{Board, Fingerprint};
use crate::tables::Column;
use crate::wording::counted;

/// The order of the boards that [`select`] writes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// That of the input.
    #[default]
    Input,
    /// By a column. Numbers come by size, then text in natural order, and last the boards with no
    /// value. Ties keep the order of the input.
    By {
        /// One of `boards.csv`, or of the boards' own.
        column: String,
        /// Whether the highest comes first.
        is_descending: bool,
    },
    /// Solvable boards that rise in even steps of difficulty, from the easiest to the hardest.
    /// Solutions and layouts differ, and neighbours open with different tilts, where the steps allow it.
    Ramp,
    /// At random, so that `take` gives a fair sample.
    Shuffled {
        /// The same seed and input give the same order.
        seed: u64,
    },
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
    /// How many boards are wanted; by default, all that match.
    pub take: Option<u64>,
    /// Files or folders of boards that a ramp must hold, whatever the constraints.
    pub keep: Vec<PathBuf>,
    /// Further boards to keep in that way.
    pub keep_entries: Vec<Entry>,
    /// Whether to wall up, first of all, the floor that no marble can roll over or rest on.
    pub tidy: bool,
    /// Files or folders of boards to leave out: those with the same fingerprint once both are tidied,
    /// or with the same ground, which is all but the marbles.
    pub exclude: Vec<PathBuf>,
    /// Further boards to leave out in that way.
    pub exclude_boards: Vec<Board>,
    /// Play-testers' CSV files, or folders of them. With these, conditions and the order take the
    /// columns of `playtests.csv`.
    pub results: Vec<PathBuf>,
    /// Whether each board gains the own key `hints`: the best tilts from each state that can still be won.
    pub hints: bool,
    /// For [`tweak`](crate::tweak), the one edit to look at, as an [`Edit`](crate::Edit) displays.
    pub edit: Option<String>,
}

/// Filters, sorts and picks boards from a collection.
///
/// # Errors
/// If the options make no sense, the pack cannot be written, or the input has no board.
pub fn select(
    mut boards: Collection,
    options: &SelectOptions,
    pack: Pack,
    context: &Context,
) -> Result<Packed, Error> {
    let job = Selection::start(&mut boards, options, pack, context)?;
    job.run(boards, options.choice.as_ref())
}

impl SelectOptions {
    pub(super) fn keeps_any(&self) -> bool {
        !self.keep.is_empty() || !self.keep_entries.is_empty()
    }
}

/// A run of [`select`] whose pack is known to be safe, and whose further inputs have been read.
pub(super) struct Selection<'a> {
    pub picker: Picker<'a>,
    pub rejected: Rejected,
    task: Examine<'a>,
    context: &'a Context<'a>,
}

impl<'a> Selection<'a> {
    pub fn start(
        boards: &mut Collection,
        options: &'a SelectOptions,
        pack: Pack<'a>,
        context: &'a Context,
    ) -> Result<Self> {
        options.constraints.check()?;
        let to_keep = boards.open_alike(&options.keep)?;
        let to_exclude = boards.open_alike(&options.exclude)?;
        for inputs in [&to_keep, &to_exclude, &Collection::open(&options.results)?] {
            pack.spare(inputs)?;
        }
        let admit = pack.admission();
        let wants_measures = pack.wants_measures();
        let keeps_keys = matches!(pack, Pack::Same(_) | Pack::InPlace);
        let mut pack = PackWriter::open(pack, Some(boards), context)?;
        if options.hints {
            pack.expect_json_under(hints::KEY)?;
        }
        let (excluded, mut rejected) =
            Excluded::read(to_exclude, &options.exclude_boards, context)?;
        let results = Results::read(&options.results)?;
        let kept = kept_boards(to_keep, options, &mut rejected, context)?;
        let key = match &options.order {
            Order::By { column, .. } => Some(Key::named(column)),
            Order::Input | Order::Ramp | Order::Shuffled { .. } => None,
        };
        let filter = options.constraints.filter();
        let task =
            Examine { options, filter, key, wants_measures, excluded, results, admit, keeps_keys };
        Ok(Self { picker: Picker::new(pack, options, kept), rejected, task, context })
    }

    /// Picks among `boards`, or looks at just the one `choice`.
    pub fn run(mut self, mut boards: Collection, choice: Option<&Choice>) -> Result<Packed> {
        let context = self.context;
        self.await_columns(&mut boards);
        if let Some(results) = &mut self.task.results {
            played::prepare(results, &mut boards, &mut self.rejected, context)?;
        }
        let finished =
            each_board_of(&mut boards, choice, context, &self.task, |it| self.picker.take(it));
        let finished = finished.map_err(|error| {
            self.task.filter.explained(played::explained(error, &boards), &boards)
        })?;
        if let Some(results) = &self.task.results {
            let found = finished.kept.into_iter().flatten().collect();
            let saw_all = choice.is_none() && !self.picker.is_full();
            for note in results.notes(saw_all.then_some(&found)) {
                context.observer.note(&note);
            }
        }
        self.rejected.append(finished.rejected);
        self.picker.finish(self.rejected)
    }

    /// Has the run fail if no board has an own column that the options name.
    fn await_columns(&self, boards: &mut Collection) {
        let has_results = self.task.results.is_some();
        let own_key = self.task.key.iter().filter(|key| matches!(key, Key::Own(_))).map(Key::name);
        let named = self.task.filter.own_columns().chain(own_key);
        let own = named.filter(|name| !(has_results && played::is_column(name)));
        let computed = Column::ALL.iter().map(Column::to_string);
        let others = computed.chain(played::columns().filter(|_| has_results));
        boards.await_own_columns(own.map(String::from).collect(), others.collect());
    }
}

/// The boards that the ramp must hold.
fn kept_boards(
    in_files: Collection,
    options: &SelectOptions,
    rejected: &mut Rejected,
    context: &Context,
) -> Result<Vec<(Rating, Item)>> {
    let mut kept = Vec::new();
    if options.keeps_any() && options.order != Order::Ramp {
        return Err(Error::options("‹keep› is for ‹ramp› alone"));
    }
    let task = Rate { tidy: options.tidy };
    let in_memory = options.keep_entries.clone();
    rejected.append(each_given_board(in_files, in_memory, context, &task, |it| kept.append(it))?);
    if let Some(steps) = options.take.filter(|&steps| steps < kept.len() as u64) {
        let boards = counted(kept.len() as u64, "board");
        return Err(Error::options(format!(
            "a ramp of {steps} cannot keep {boards}: make it longer"
        )));
    }
    Ok(kept)
}

/// A board's place in an order by a value. Only one of the two values is set.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_empty: bool,
    rising: Option<Sorted>,
    falling: Reverse<Option<Sorted>>,
    number: u64,
}

impl Rank {
    fn new(value: Option<Sorted>, is_descending: bool, number: u64) -> Self {
        let is_empty = value.is_none();
        let (rising, falling) = if is_descending { (None, value) } else { (value, None) };
        Self { is_empty, rising, falling: Reverse(falling), number }
    }
}

/// Takes the matches as they come, and puts those that are wanted in the pack, in their order.
pub(super) struct Picker<'a> {
    pub pack: PackWriter<'a>,
    options: &'a SelectOptions,
    ranking: Best<Rank, Item>,
    ramp: Ramp,
    /// Those of the boards that the ramp holds anyway.
    kept: FxHashSet<Fingerprint>,
    seen: FxHashSet<Fingerprint>,
}

impl<'a> Picker<'a> {
    fn new(
        mut pack: PackWriter<'a>,
        options: &'a SelectOptions,
        kept: Vec<(Rating, Item)>,
    ) -> Self {
        if options.keeps_any() {
            pack.expect_other_columns();
        }
        let room = options.take.and_then(|most| most.try_into().ok()).unwrap_or(usize::MAX);
        Self {
            pack,
            options,
            ranking: Best::new(room),
            kept: kept.iter().map(|(_, item)| item.entry.board.fingerprint()).collect(),
            ramp: Ramp::new(room, kept),
            seen: FxHashSet::default(),
        }
    }

    fn is_full(&self) -> bool {
        Some(self.pack.boards()) == self.options.take
    }

    fn take(&mut self, found: &mut Vec<Result<Match, Rejection>>) -> Result<Flow> {
        for found in found.drain(..) {
            match found {
                Ok(found) => {
                    let number = found.item.entry.number;
                    self.offer(found)?;
                    if self.is_full() {
                        return Ok(Flow::StopAfter(number));
                    }
                }
                Err(rejection) => self.pack.spare(&rejection),
            }
        }
        self.pack.flush().map(|()| Flow::GoOn)
    }

    fn offer(&mut self, Match { item, fingerprint, value, rating }: Match) -> Result<()> {
        let is_repeat = fingerprint.is_some_and(|print| {
            self.kept.contains(&print) || self.options.dedupe && !self.seen.insert(print)
        });
        let number = item.entry.number;
        match self.options.order {
            _ if is_repeat || self.is_full() => {}
            Order::Input => self.pack.put(item)?,
            Order::Ramp => self.ramp.offer(rating, item),
            Order::By { is_descending, .. } => {
                self.ranking.offer(Rank::new(value, is_descending, number), || item);
            }
            Order::Shuffled { seed } => {
                let lot = Sorted::Scaled(Dice::new(seed, number).any());
                self.ranking.offer(Rank::new(Some(lot), false, number), || item);
            }
        }
        Ok(())
    }

    fn finish(mut self, mut rejected: Rejected) -> Result<Packed> {
        for item in self.ranking.into_values().chain(self.ramp.finish()) {
            self.pack.put(item)?;
        }
        let boards = self.pack.boards();
        rejected.append(self.pack.finish()?);
        let shortfall = match self.options.take {
            _ if boards == 0 => Some("no board matched".into()),
            Some(asked) if boards < asked => {
                Some(format!("found only {boards} of {}", counted(asked, "board")))
            }
            _ => None,
        };
        Ok(Packed { boards, rejected, shortfall })
    }
}
