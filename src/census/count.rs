//! Counts shards in parallel, and saves each as it is finished.

use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::time::Instant;

use super::frame::Frame;
use super::shard::Shard;
use super::tally::Tally;
use crate::batch::{Context, Job, in_order};
use crate::error::Result;
use crate::graph::AllStarts;
use crate::output::{clear_dead_drafts, try_writing, write_whole};
use crate::wording::counted;

/// Wall patterns in a job.
const JOB_PATTERNS: u64 = 1 << 13;

/// The joint tally of `shards`. Those that `folder` does not have yet are counted and saved there.
pub fn complete(
    frame: &Frame,
    shards: &[Shard],
    folder: &Path,
    context: &Context,
) -> Result<Tally> {
    let (mut total, mut open) = (Tally::default(), Vec::new());
    for &shard in shards {
        match shard.finished_in(folder) {
            Some(tally) => total.merge(tally),
            None => open.push(shard),
        }
    }
    if open.len() < shards.len() {
        let (done, all) = (shards.len() - open.len(), counted(shards.len() as u64, "part"));
        context.observer.note(&format!("Skipping {done} of {all}: done before."));
    }
    clear_dead_drafts(folder);
    open.first().map(|shard| try_writing(&shard.path(folder))).transpose()?;
    let length = |patterns: Range<u64>| patterns.end - patterns.start;
    context.observer.start(Some(open.iter().map(|shard| length(shard.patterns())).sum()));

    let work = |starts: &mut AllStarts, (shard, patterns): (Shard, Range<u64>), job: &Job<_>| {
        job.send((shard, patterns.clone(), Tally::of(frame, patterns, starts)), 0);
    };
    let (mut tally, mut done) = (Tally::default(), 0);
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
    let firsts = (start..end.max(start + 1)).step_by(JOB_PATTERNS as usize);
    firsts.map(move |first| (shard, first..end.min(first + JOB_PATTERNS)))
}

/// The core-hours that the whole census would take here, from a small sample of its patterns.
pub fn estimate_core_hours(frame: &Frame) -> f64 {
    let (sample, began) = (frame.patterns().min(1 << 15), Instant::now());
    std::hint::black_box(Tally::of(frame, 0..sample, &mut AllStarts::default()));
    began.elapsed().as_secs_f64() / 3600.0 * (frame.patterns() / sample) as f64
}
