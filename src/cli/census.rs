//! `tiltgraph census`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use indicatif::HumanCount;

use super::census_results::{check_folder, publish};
use super::console::counted;
use super::{Context, Status, values};
use crate::collection::plain_path;
use crate::design::census::{self, Frame, MAX_CELLS, Shard, Tally};
use crate::puzzle::Size;
use crate::report::{WholeFile, remove_with_drafts, write_whole};

/// The most wall patterns that run without `--shard`: minutes, not hours.
const MAX_UNSHARDED_PATTERNS: u64 = 1 << 32;
/// An unsharded run saves its work in up to this many parts.
const MAX_CHECKPOINTS: u64 = 256;

const EXAMPLES: &str = "\
An interrupted run takes up where it stopped.

Examples:
  tiltgraph census --size 6x6
  tiltgraph census --size 8x8 --shard 3/100 -o shards
  tiltgraph census --merge shards";

/// Count every board of a size by solution length, and list the longest
///
/// The boards have one red, one blue and one hole inside a wall border.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rows by columns, with the border
    #[arg(long, value_name = "NxM", value_parser = values::size, required_unless_present = "merge")]
    size: Option<Size>,

    /// Do only part I of N, counted from 1, and write it as one file
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(u64, u64)>,

    /// Join the parts in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["size", "shard"])]
    merge: Option<PathBuf>,

    /// Write to this folder [default: reports/census/NxM]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

fn parse_shard(text: &str) -> Result<(u64, u64), String> {
    let numbers = text
        .split_once('/')
        .and_then(|(number, of)| Some((number.parse().ok()?, of.parse().ok()?)));
    numbers
        .filter(|&(number, of)| Shard::is_part(number, of))
        .ok_or_else(|| format!("give I/N with I from 1 to N, and N at most {}", Shard::MAX_PARTS))
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let folder = |size: Size| {
        args.output
            .clone()
            .unwrap_or_else(|| ["reports", "census", &size.to_string()].iter().collect())
    };
    if let Some(parts) = &args.merge {
        let (frame, tally) = census::merge(parts)?;
        check_folder(&frame, &folder(frame.outer))?;
        return publish(&frame, &tally, &folder(frame.outer), &context.console);
    }
    let size = args.size.context("give --size or --merge")?;
    let (frame, folder) = (frame_of(size)?, folder(size));
    if let Some((number, of)) = args.shard {
        let shard = Shard::new(&frame, number, of);
        complete(&frame, &[shard], &folder, context)?;
        context.console.note(format_args!(
            "Shard {number} of {of} is in {}.",
            plain_path(&shard.path(&folder))
        ));
        return Ok(Status::Complete);
    }
    if frame.patterns() > MAX_UNSHARDED_PATTERNS {
        let hours = census::estimate_core_hours(&frame);
        let of = (hours * 10.0).clamp(10.0, 1000.0) as u64;
        bail!(
            "a census of {size} has {} boards and would take an estimated {hours:.1} core-hours, too long for one run.\n\
             Run each part I from 1 to {of}, on any machines:  tiltgraph census --size {size} --shard I/{of} -o shards\n\
             Then join them:  tiltgraph census --merge shards",
            HumanCount(frame.boards())
        );
    }
    check_folder(&frame, &folder)?;
    let (checkpoints, of) =
        (folder.join("unfinished"), (frame.patterns() >> 17).clamp(1, MAX_CHECKPOINTS));
    let shards: Vec<_> = (1..=of).map(|number| Shard::new(&frame, number, of)).collect();
    let status = publish(
        &frame,
        &complete(&frame, &shards, &checkpoints, context)?,
        &folder,
        &context.console,
    )?;
    // Parts that cannot be removed do no harm.
    let _ = shards.iter().try_for_each(|shard| fs::remove_file(shard.path(&checkpoints)));
    let _ = remove_with_drafts(&checkpoints);
    Ok(status)
}

fn frame_of(size: Size) -> Result<Frame> {
    let cells = size.inner().area();
    ensure!(cells >= 3, "{size} has no room inside its border for a hole and two marbles");
    Frame::new(size).with_context(|| {
        // Even at a nanosecond a wall pattern.
        let digits = (cells as f64 * 2f64.log10() - 3.6e12f64.log10()).floor();
        format!(
            "a census of {size} would take over 10^{digits} core-hours, and its counts would overflow. \
             The limit is {MAX_CELLS} cells inside the border, as in 9x9, with --shard I/N"
        )
    })
}

/// The joint tally of `shards`. Those that `folder` does not have yet are counted and saved there.
fn complete(
    frame: &Frame,
    shards: &[Shard],
    folder: &Path,
    Context { threads, console }: &Context,
) -> Result<Tally> {
    let (mut total, mut open) = (Tally::default(), Vec::new());
    for &shard in shards {
        match shard.finished_in(folder) {
            Some(tally) => total.merge(tally),
            None => open.push(shard),
        }
    }
    if open.len() < shards.len() {
        console.note(format_args!(
            "Skipping {} of {}: done before.",
            shards.len() - open.len(),
            counted(shards.len() as u64, "part")
        ));
    }
    // A trial file shows that the folder can be written, before the long wait.
    open.first().map(|shard| WholeFile::create(&shard.path(folder))).transpose()?;
    console.start_progress(Some(
        open.iter().map(|shard| shard.patterns().end - shard.patterns().start).sum(),
    ));
    let mut done = 0;
    let advance = |patterns: u64| {
        done += patterns;
        console.progress(done, "");
    };
    census::count(frame, &open, *threads, advance, |shard, tally| {
        let text = shard.encode(&tally)?;
        total.merge(tally);
        write_whole(&shard.path(folder), |out| out.write_all(text.as_bytes()))
    })?;
    console.end_progress();
    Ok(total)
}
