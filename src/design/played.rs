//! The columns of `playtests.csv`, as `select` filters and sorts by them.

use crate::batch::{Context, Rejected};
use crate::collection::{Collection, Entry, OwnValue, is_computed};
use crate::error::{Error, ErrorKind, Result};
use crate::playtests::{Figures, Results};
use crate::puzzle::Fingerprint;
use crate::tables::playtest_table::PlaytestRow;
use crate::tables::row::Row;

/// Those that `boards.csv` has too are the board's, and a verdict is known only after the last board.
fn is_figure(name: &str) -> bool {
    !is_computed(name) && name != "verdict"
}

pub(super) fn columns() -> impl Iterator<Item = String> {
    PlaytestRow::headings().into_iter().map(|heading| heading.name).filter(|name| is_figure(name))
}

pub(super) fn is_column(name: &str) -> bool {
    columns().any(|column| column.eq_ignore_ascii_case(name))
}

/// Tells of the bad rows, and joins those that have only a name. Whether a name stands for one level
/// shows only after the last board, so for such rows alone all `boards` are read into memory first.
pub(super) fn prepare(
    results: &mut Results,
    boards: &mut Collection,
    rejected: &mut Rejected,
    context: &Context,
) -> Result<()> {
    results.rejections.iter().for_each(|rejection| rejected.add(rejection, context));
    results.check()?;
    if results.needs_names() {
        let named = boards.read_ahead().filter(|entry| results.has_name_of(entry));
        let named: Vec<_> =
            named.filter_map(|it| Some((it.name.as_deref()?, it.board.fingerprint()))).collect();
        results.join_names(named.into_iter());
    }
    Ok(())
}

/// A copy of `entry` with the figures of the level `played` in place of any own columns of their names.
pub(super) fn with_figures(entry: &Entry, results: &Results, played: Option<Fingerprint>) -> Entry {
    let figures = Figures::of(played.map_or(&[], |level| results.attempts(level)));
    let mut copy = Entry { own: Default::default(), ..entry.clone() };
    for (name, value) in entry.own_columns().filter(|(name, _)| !is_column(name)) {
        copy = copy.with_own(name, value.clone());
    }
    let cells = PlaytestRow::headings().into_iter().zip(PlaytestRow::of(&figures).values());
    for (heading, value) in cells.filter(|(heading, _)| is_figure(&heading.name)) {
        let text = value.map(|value| value.to_string()).unwrap_or_default();
        copy = copy.with_own(&heading.name, OwnValue::from_text(&text));
    }
    copy
}

/// The `error` of a run without results, with a better remedy if it is that `boards` lack such a column.
pub(super) fn explained(error: Error, boards: &Collection) -> Error {
    match boards.missing_own_column().filter(|name| is_column(name)) {
        Some(name) if error.kind() == ErrorKind::Options => Error::options(format!(
            "`{name}` comes from play-tests: give select the players' files with ‹results›"
        )),
        _ => error,
    }
}
