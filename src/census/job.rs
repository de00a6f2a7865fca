//! The three ways to run a census: whole, one shard of it, and the merge of its shards.

use std::path::{Path, PathBuf};

use super::count::{estimate_core_hours, in_parts};
use super::interior::{Interior, MAX_CELLS};
use super::merge::merge;
use super::results::{Census, Results, default_folder};
use super::shard::Shard;
use super::tally::Tally;
use crate::batch::Context;
use crate::error::{Error, Result};
use crate::output::{Output, clear_dead_drafts, try_writing, write_whole};
use crate::puzzle::Size;
use crate::wording::{grouped, plain_path};

/// The most wall patterns that run without shards: those of 8x8.
const MAX_UNSHARDED_PATTERNS: u64 = 1 << 36;
/// A checkpoint has at least this many patterns, unless it is the only one.
const MIN_CHECKPOINT_PATTERNS: u64 = 1 << 17;
const NANOSECONDS_PER_HOUR: f64 = 3.6e12;

/// Counts every board of a size by solution length, into `lengths.csv` and `longest.txt`.
///
/// The boards have one red, one blue and one hole inside a wall border. The folder is
/// `reports/census/NxM` unless `output` names another. An interrupted run takes up where it stopped.
///
/// # Errors
/// If the size is too small, or too large for one run; or if the folder cannot be written.
pub fn census(size: Size, output: &Output, context: &Context) -> Result<Census, Error> {
    let interior = interior_of(size)?;
    if interior.patterns() > MAX_UNSHARDED_PATTERNS {
        return Err(too_long(&interior));
    }
    let results = Results::open(&interior, output)?;
    let folder = results.path().to_owned();
    let parts = checkpoints(interior.patterns());
    in_parts(&interior, Shard::new(&interior, 1, 1), parts, &folder, context, |tally| {
        results.publish(tally)
    })
}

/// Does part `number` of a census that is cut into `of` parts, counted from 1, and returns its file.
/// A part that the folder has already is not done again, and an interrupted one takes up where it stopped.
///
/// # Errors
/// If there is no such part, or the folder cannot be written.
pub fn census_shard(
    size: Size,
    number: u64,
    of: u64,
    output: &Output,
    context: &Context,
) -> Result<PathBuf, Error> {
    let interior = interior_of(size)?;
    if !(1..=of).contains(&number) || of > Shard::MAX_PARTS {
        let most = Shard::MAX_PARTS;
        return Err(Error::options(format!(
            "give ‹shard› I/N with I from 1 to N, and N at most {most}"
        )));
    }
    let folder = output.path.clone().unwrap_or_else(|| default_folder(size));
    let shard = Shard::new(&interior, number, of);
    let path = shard.path(&folder);
    let patterns = shard.patterns();
    if shard.finished_in(&folder).is_some() {
        context.observer.note("Skipping it: done before.");
    } else {
        clear_dead_drafts(&folder);
        try_writing(&path)?;
        let save = |tally: &Tally| write_whole(&path, shard.encode(tally).as_bytes());
        in_parts(
            &interior,
            shard,
            checkpoints(patterns.end - patterns.start),
            &folder,
            context,
            save,
        )?;
    }
    context.observer.note(&format!("Shard {number} of {of} is in {}.", plain_path(&path)));
    Ok(path)
}

/// Joins the files that [`census_shard`] wrote to `shards`, into the results that [`census`] gives.
///
/// # Errors
/// If they are not one whole census. The message names each file at fault.
pub fn merge_census(shards: &Path, output: &Output) -> Result<Census, Error> {
    let (size, tally) = merge(shards)?;
    Results::open(&interior_of(size)?, output)?.publish(&tally)
}

/// In how many parts that many patterns are saved. Stored checkpoints depend on it.
fn checkpoints(patterns: u64) -> u64 {
    (patterns / MIN_CHECKPOINT_PATTERNS).clamp(1, Shard::MAX_CHECKPOINTS)
}

fn interior_of(size: Size) -> Result<Interior> {
    let cells = size.inner().rows.saturating_mul(size.inner().cols);
    Interior::new(size).ok_or_else(|| {
        if cells < 3 {
            return Error::options(format!("{size} has no room inside its border for a hole and two marbles"));
        }
        // Even at a nanosecond a wall pattern.
        let digits = (cells as f64 * 2f64.log10() - NANOSECONDS_PER_HOUR.log10()).floor();
        Error::options(format!(
            "a census of {size} would take over 10^{digits} core-hours, and its counts would overflow. \
             The limit is {MAX_CELLS} cells inside the border, as in 9x9, with ‹shard› I/N"
        ))
    })
}

fn too_long(interior: &Interior) -> Error {
    let size = interior.outer;
    let hours = estimate_core_hours(interior);
    // Shards of a tenth of an hour, as far as that gives a number that a cluster takes.
    let of = (hours * 10.0).clamp(10.0, 1000.0) as u64;
    Error::options(format!(
        "a census of {size} has {} boards and would take an estimated {hours:.1} core-hours, too long for one run.\n\
         Run each part I from 1 to {of}, on any machines, into one folder:  ‹size› {size} ‹shard› I/{of}\n\
         Then join them:  ‹merge› FOLDER",
        grouped(interior.boards())
    ))
}
