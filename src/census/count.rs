//! Counts shards in parallel, and saves each as it is finished.

use std::fs;
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::time::Instant;

use super::interior::Interior;
use super::shard::Shard;
use super::tally::Tally;
use crate::batch::{Context, Job, in_order};
use crate::error::Result;
use crate::layouts::EveryHole;
use crate::output::{clear_dead_drafts, try_writing, write_whole};
use crate::wording::counted;

/// A shard is cut into about this many jobs for the threads, within the two bounds below.
const JOBS_PER_SHARD: u64 = 256;
const MIN_JOB_PATTERNS: u64 = 1 << 14;
const MAX_JOB_PATTERNS: u64 = 1 << 20;
/// How many patterns are timed for an estimate.
const SAMPLE_PATTERNS: u64 = 1 << 22;

/// The tally of `shard`, counted in `parts` that are saved in `folder/unfinished` as they are done.
/// They stay until `save` has put the whole in a safe place.
pub fn in_parts<T>(
    interior: &Interior,
    shard: Shard,
    parts: u64,
    folder: &Path,
    context: &Context,
    save: impl FnOnce(&Tally) -> Result<T>,
) -> Result<T> {
    let checkpoints = folder.join("unfinished");
    let part =
        |part: u64| Shard::new(interior, (shard.number - 1) * parts + part, shard.of * parts);
    let parts: Vec<_> = (1..=parts).map(part).collect();
    let saved = save(&complete(interior, &parts, &checkpoints, context)?)?;
    // Parts that cannot be removed do no harm, and the folder stays while other shards use it.
    let _ = parts.iter().try_for_each(|part| fs::remove_file(part.path(&checkpoints)));
    let _ = fs::remove_dir(&checkpoints);
    Ok(saved)
}

/// The joint tally of `shards`. Those that `folder` does not have yet are counted and saved there.
fn complete(
    interior: &Interior,
    shards: &[Shard],
    folder: &Path,
    context: &Context,
) -> Result<Tally> {
    let mut total = Tally::default();
    let mut open = Vec::new();
    for &shard in shards {
        match shard.finished_in(folder) {
            Some(tally) => total.merge(tally),
            None => open.push(shard),
        }
    }
    if open.len() < shards.len() {
        let done = shards.len() - open.len();
        let all = counted(shards.len() as u64, "part");
        context.observer.note(&format!("Skipping {done} of {all}: done before."));
    }
    clear_dead_drafts(folder);
    open.first().map(|shard| try_writing(&shard.path(folder))).transpose()?;
    let length = |patterns: Range<u64>| patterns.end - patterns.start;
    context.observer.start(Some(open.iter().map(|shard| length(shard.patterns())).sum()));

    let work = |search: &mut EveryHole, (shard, patterns): (Shard, Range<u64>), job: &Job<_>| {
        job.send((shard, patterns.clone(), Tally::of(interior, patterns, search)), 0);
    };
    let mut tally = Tally::default();
    let mut done = 0;
    in_order(context, open.iter().flat_map(jobs), work, |(shard, patterns, part)| {
        tally.merge(part);
        if patterns.end == shard.patterns().end {
            write_whole(&shard.path(folder), shard.encode(&tally).as_bytes())?;
            total.merge(std::mem::take(&mut tally));
        }
        done += length(patterns);
        context.observer.advance(done, "");
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(total)
}

/// An empty shard still has a job, so that it is finished.
fn jobs(&shard: &Shard) -> impl Iterator<Item = (Shard, Range<u64>)> {
    let Range { start, end } = shard.patterns();
    let length = ((end - start) / JOBS_PER_SHARD).clamp(MIN_JOB_PATTERNS, MAX_JOB_PATTERNS);
    let firsts = (start..end.max(start + 1)).step_by(length as usize);
    firsts.map(move |first| (shard, first..end.min(first + length)))
}

/// The core-hours that the whole census would take here, from a small sample of its patterns.
pub fn estimate_core_hours(interior: &Interior) -> f64 {
    let sample = interior.patterns().min(SAMPLE_PATTERNS);
    let began = Instant::now();
    std::hint::black_box(Tally::of(interior, 0..sample, &mut EveryHole::default()));
    began.elapsed().as_secs_f64() / 3600.0 * (interior.patterns() / sample) as f64
}
