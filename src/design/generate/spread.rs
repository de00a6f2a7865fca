//! Shares the boards that are wanted among the lengths of a range, and among several shapes.
//!
//! Left alone, a search gives what it finds first: the shortest length. So each length and shape
//! gets a brief *trial* for its share, and one full search makes up for those that fall short.

use std::ops::RangeInclusive;

use super::GenerateOptions;
use super::search::Search;
use crate::design::Constraints;
use crate::error::Result;
use crate::pack::PackWriter;

/// The lengths to aim at, each with its share of `count`. `None` is any that the constraints allow.
fn lengths(options: &GenerateOptions) -> Vec<(Option<usize>, u64)> {
    let count = options.count;
    let is_closed =
        |moves: &&RangeInclusive<usize>| *moves.start() > 0 && *moves.end() < usize::MAX;
    let asked = options.constraints.moves.as_ref().filter(is_closed);
    let range = asked.and(options.constraints.filter().lengths());
    let Some(range) = range.filter(|range| range.start() < range.end() && count > 1) else {
        return vec![(None, count)];
    };
    // More steps than this would be finer than anyone asks for.
    const MAX_STEPS: u64 = 1000;
    let span = (range.end() - range.start()) as u64;
    let steps = count.min(span + 1).min(MAX_STEPS);
    let length = |step: u64| (u128::from(span) * u128::from(step) / u128::from(steps - 1)) as usize;
    let share = |step: u64| count / steps + u64::from(step < count % steps);
    (0..steps).map(|step| (Some(range.start() + length(step)), share(step))).collect()
}

/// Puts the boards of one part in the pack, shortest first, and returns their number.
/// The `shapes` differ only in what a board has.
pub(super) fn fill(
    shapes: &[GenerateOptions],
    search: &mut Search,
    pack: &mut PackWriter,
) -> Result<u64> {
    let Some(roomiest) = shapes.iter().max_by_key(|shape| shape.size.area()) else { return Ok(0) };
    let layouts_before = search.layouts;
    let lengths = lengths(roomiest);
    let needs_trials = !roomiest.longest && (shapes.len() > 1 || lengths.len() > 1);
    let mut able = Vec::from_iter(shapes.iter().filter(|_| needs_trials));
    let (mut found, mut trials) = (0, 0);
    for (length, mut missing) in lengths {
        while missing > 0 && !able.is_empty() {
            // A round has a trial for each shape, or for as many as boards are missing.
            for turns_left in (1..=missing.min(able.len() as u64)).rev() {
                let shape = able.remove(0);
                trials += 1;
                let moves = length.map(|it| it..=it).or(shape.constraints.moves.clone());
                let trial = GenerateOptions {
                    count: missing.div_ceil(turns_left),
                    constraints: Constraints { moves, ..shape.constraints.clone() },
                    seed: shape.seed ^ u64::reverse_bits(trials),
                    effort: shape
                        .effort
                        .map(|all| (all / 2).saturating_sub(search.layouts - layouts_before)),
                    is_trial: true,
                    ..shape.clone()
                };
                let made = search.run(&trial, pack)?;
                (found, missing) = (found + made, missing - made);
                // One that falls short would do so again with longer boards.
                if made == trial.count {
                    able.push(shape);
                }
            }
        }
    }
    if found < roomiest.count {
        let effort = roomiest.effort.map(|all| all.saturating_sub(search.layouts - layouts_before));
        let rest = GenerateOptions { count: roomiest.count - found, effort, ..roomiest.clone() };
        found += search.run(&rest, pack)?;
    }
    Ok(found)
}
