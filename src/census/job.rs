//! The three ways to run a census: whole, one shard of it, and the merge of its shards.

use std::fs;
use std::path::{Path, PathBuf};

use super::count::{complete, estimate_core_hours};
use super::frame::{Frame, MAX_CELLS};
use super::merge::merge;
use super::results::{Census, Results, default_folder};
use super::shard::Shard;
use crate::batch::Context;
use crate::error::{Error, Result};
use crate::output::Output;
use crate::puzzle::Size;
use crate::wording::{grouped, plain_path};

/// The most wall patterns that run without shards: minutes, not hours.
const MAX_UNSHARDED_PATTERNS: u64 = 1 << 32;
/// An unsharded run saves its work in up to this many parts.
const MAX_CHECKPOINTS: u64 = 256;

/// Counts every board of a size by solution length, into `lengths.csv` and `longest.txt`.
///
/// The boards have one red, one blue and one hole inside a wall border. The folder is
/// `reports/census/NxM` unless `output` names another. An interrupted run takes up where it stopped.
///
/// # Errors
/// If the size is too small, or too large for one run; or if the folder cannot be written.
pub fn census(size: Size, output: &Output, context: &Context) -> Result<Census, Error> {
    let frame = frame_of(size)?;
    if frame.patterns() > MAX_UNSHARDED_PATTERNS {
        return Err(too_long(&frame));
    }
    let results = Results::open(&frame, output)?;
    let checkpoints = results.path().join("unfinished");
    let of = (frame.patterns() >> 17).clamp(1, MAX_CHECKPOINTS);
    let shards: Vec<_> = (1..=of).map(|number| Shard::new(&frame, number, of)).collect();
    let census = results.publish(&complete(&frame, &shards, &checkpoints, context)?)?;
    // Parts that cannot be removed do no harm.
    let _ = shards.iter().try_for_each(|shard| fs::remove_file(shard.path(&checkpoints)));
    let _ = fs::remove_dir(&checkpoints);
    Ok(census)
}

/// Does part `number` of a census that is cut into `of` parts, counted from 1, and returns its file.
/// A part that the folder has already is not done again.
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
    let frame = frame_of(size)?;
    if !Shard::is_part(number, of) {
        let most = Shard::MAX_PARTS;
        return Err(Error::options(format!(
            "give --shard I/N with I from 1 to N, and N at most {most}"
        )));
    }
    let folder = output.path.clone().unwrap_or_else(|| default_folder(size));
    let shard = Shard::new(&frame, number, of);
    complete(&frame, &[shard], &folder, context)?;
    context
        .observer
        .note(&format!("Shard {number} of {of} is in {}.", plain_path(&shard.path(&folder))));
    Ok(shard.path(&folder))
}

/// Joins the files that [`census_shard`] wrote to `shards`, into the results that [`census`] gives.
///
/// # Errors
/// If they are not one whole census. The message names each file at fault.
pub fn merge_census(shards: &Path, output: &Output) -> Result<Census, Error> {
    let (size, tally) = merge(shards)?;
    Results::open(&frame_of(size)?, output)?.publish(&tally)
}

fn frame_of(size: Size) -> Result<Frame> {
    let cells = size.inner().rows.saturating_mul(size.inner().cols);
    Frame::new(size).ok_or_else(|| {
        if cells < 3 {
            return Error::options(format!("{size} has no room inside its border for a hole and two marbles"));
        }
        // Even at a nanosecond a wall pattern.
        let digits = (cells as f64 * 2f64.log10() - 3.6e12f64.log10()).floor();
        Error::options(format!(
            "a census of {size} would take over 10^{digits} core-hours, and its counts would overflow. \
             The limit is {MAX_CELLS} cells inside the border, as in 9x9, with --shard I/N"
        ))
    })
}

fn too_long(frame: &Frame) -> Error {
    let (size, hours) = (frame.outer, estimate_core_hours(frame));
    let of = (hours * 10.0).clamp(10.0, 1000.0) as u64;
    Error::options(format!(
        "a census of {size} has {} boards and would take an estimated {hours:.1} core-hours, too long for one run.\n\
         Run each part I from 1 to {of}, on any machines:  tiltgraph census --size {size} --shard I/{of} -o shards\n\
         Then join them:  tiltgraph census --merge shards",
        grouped(frame.boards())
    ))
}
