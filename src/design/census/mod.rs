//! Every board of a size with one red, one blue and one hole, counted by solution length.
//!
//! Only the floor that is connected to the hole decides a board. So the census searches each
//! connected *region* once, up to symmetry, and multiplies by the ways to fill the cells that
//! neither belong to it nor wall it in.

mod frame;
mod longest;
mod merge;
mod shard;
mod tally;

use std::ops::Range;
use std::time::Instant;

use anyhow::Result;

pub use self::frame::{Frame, MAX_CELLS};
pub use self::longest::longest_boards;
pub use self::merge::merge;
pub use self::shard::Shard;
pub use self::tally::{MAX_LISTED, Tally};
use crate::batch::{Flow, Job, in_order};
use crate::graph::AllStarts;

/// Wall patterns in a job.
const JOB_PATTERNS: u64 = 1 << 13;

/// Counts `shards` one after another. `advance` is told how many patterns have just been done,
/// and `finish` gets each shard's tally.
pub fn count(
    frame: &Frame,
    shards: &[Shard],
    threads: Option<usize>,
    mut advance: impl FnMut(u64),
    mut finish: impl FnMut(Shard, Tally) -> Result<()>,
) -> Result<()> {
    let jobs = shards.iter().flat_map(|&shard| {
        let Range { start, end } = shard.patterns();
        // An empty shard still has a job, so that it is finished.
        let firsts = (0..(end - start).div_ceil(JOB_PATTERNS).max(1))
            .map(move |job| start + job * JOB_PATTERNS);
        firsts.map(move |first| (shard, first..end.min(first + JOB_PATTERNS)))
    });
    let work = |starts: &mut AllStarts, (shard, patterns): (Shard, Range<u64>), job: &Job<_>| {
        job.send((shard, patterns.clone(), Tally::of(frame, patterns, starts)), 0);
    };
    let mut tally = Tally::default();
    in_order(
        threads,
        jobs,
        work,
        |(shard, patterns, part): (Shard, Range<u64>, Tally)| -> Result<Flow> {
            tally.merge(part);
            advance(patterns.end - patterns.start);
            if patterns.end == shard.patterns().end {
                finish(shard, std::mem::take(&mut tally))?;
            }
            Ok(Flow::Continue(()))
        },
    )?;
    Ok(())
}

/// The core-hours that the whole census would take here, from a small sample of its patterns.
pub fn estimate_core_hours(frame: &Frame) -> f64 {
    let (sample, began) = (frame.patterns().min(1 << 15), Instant::now());
    std::hint::black_box(Tally::of(frame, 0..sample, &mut AllStarts::default()));
    began.elapsed().as_secs_f64() / 3600.0 * (frame.patterns() / sample) as f64
}
