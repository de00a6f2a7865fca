//! The job behind `tiltgraph select`.

use rustc_hash::FxHashSet;

use super::ramp::Ramp;
use super::{Constraints, Packed};
use crate::analysis::{Column, Record};
use crate::batch::{Choice, Context, Flow, Outbox, Searcher, Task, each_board_of};
use crate::best::Best;
use crate::collection::{Collection, Entry, Rejection};
use crate::error::{Error, Result};
use crate::puzzle::Fingerprint;
use crate::report::{Pack, PackWriter};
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
    Ramp,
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
    options.constraints.check()?;
    let task = Examine { options, key: options.order.key()?, admit: &pack.admission() };
    let mut pack = PackWriter::open(pack, Some(&mut boards), context)?;
    let most = options.take.unwrap_or(u64::MAX);
    let room = most.try_into().unwrap_or(usize::MAX);
    let (mut ranking, mut ramp, mut seen) =
        (Best::new(room), Ramp::new(room), FxHashSet::default());
    let finished =
        each_board_of(&mut boards, options.choice.as_ref(), context, &task, |matches| {
            for Match { entry, fingerprint, value } in matches.drain(..) {
                let number = entry.number;
                match options.order {
                    _ if fingerprint.is_some_and(|fingerprint| !seen.insert(fingerprint)) => {}
                    Order::Input if pack.boards() < most => pack.put(entry)?,
                    Order::Input => {}
                    Order::Ascending(_) => {
                        ranking.offer((value.is_none(), value, number), || entry)
                    }
                    Order::Descending(_) => {
                        ranking
                            .offer((value.is_none(), value.map(|value| !value), number), || entry);
                    }
                    Order::Ramp => ramp.offer(entry, value),
                }
                if pack.boards() == most {
                    return Ok(Flow::StopAfter(number));
                }
            }
            pack.flush().map(|()| Flow::GoOn)
        })?;
    ranking.into_values().chain(ramp.finish()).try_for_each(|entry| pack.put(entry))?;
    let (boards, mut rejected) = (pack.boards(), finished.rejected);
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

impl Order {
    /// The column that decides it.
    fn key(self) -> Result<Option<Column>> {
        match self {
            Self::Input => Ok(None),
            Self::Ramp => "difficulty".parse().map(Some),
            Self::Ascending(column) | Self::Descending(column) if column.is_numeric() => {
                Ok(Some(column))
            }
            Self::Ascending(column) | Self::Descending(column) => {
                Err(Error::options(format!("cannot sort by {column}, which holds no numbers")))
            }
        }
    }
}

/// A board that meets the constraints.
struct Match {
    entry: Entry,
    fingerprint: Option<Fingerprint>,
    /// In the column that decides the order.
    value: Option<u64>,
}

struct Examine<'a> {
    options: &'a SelectOptions,
    key: Option<Column>,
    admit: &'a (dyn Fn(&Entry) -> Result<(), Rejection> + Sync),
}

impl Task for Examine<'_> {
    type Kept = ();
    type Piece = Vec<Match>;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        _: &mut (),
        out: &mut Outbox<Vec<Match>>,
    ) -> Result<(), Rejection> {
        let SelectOptions { constraints, dedupe, .. } = self.options;
        let (mut is_match, mut value) = (true, None);
        if self.key.is_some() || !constraints.is_empty() {
            searcher.analyze(entry, |found| {
                let record = Record::new(entry, found.analysis, Record::DEFAULT_MOVE_LIMIT);
                is_match = constraints.gap(found.analysis) == 0;
                value = self.key.and_then(|column| column.number(&record));
            })?;
        }
        if is_match {
            (self.admit)(entry)?;
            let fingerprint = dedupe.then(|| entry.board.fingerprint());
            out.push(Match { entry: entry.clone(), fingerprint, value });
        }
        Ok(())
    }
}
