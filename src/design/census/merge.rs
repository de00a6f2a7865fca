//! Joins the shard files in a folder, or says exactly what keeps them from being one census.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::shard::{EXTENSION, Shard};
use super::{Frame, Tally};
use crate::collection::plain_path;

/// How many missing files are named. The numbers to run again always cover all.
const MISSING_NAMED: usize = 10;

pub fn merge(folder: &Path) -> Result<(Frame, Tally)> {
    let listing = std::fs::read_dir(folder)
        .and_then(|files| files.map(|file| Ok(file?.path())).collect::<Result<Vec<_>, _>>());
    let mut paths = listing.with_context(|| format!("cannot read {}", plain_path(folder)))?;
    paths.retain(|path| path.extension() == Some(EXTENSION.as_ref()) && path.is_file());
    paths.sort();

    let mut faults = String::new();
    let mut runs = BTreeMap::<_, Vec<_>>::new();
    for path in &paths {
        match Shard::read(path) {
            Ok((shard, tally)) => runs
                .entry((shard.rows, shard.cols, shard.of))
                .or_default()
                .push((shard, tally, path)),
            Err(cause) => write!(faults, "\n  {}: {cause:#}", plain_path(path))?,
        }
    }
    // The census that most files belong to is taken to be the one meant.
    let mut runs: Vec<_> = runs.into_values().collect();
    runs.sort_by_key(Vec::len);
    let Some(parts) = runs.pop() else {
        bail!("{} has no sound .{EXTENSION} file: run every shard{faults}", plain_path(folder))
    };
    let model = parts[0].0;
    for (shard, _, path) in runs.iter().flatten() {
        let (theirs, ours) = (shard.size(), model.size());
        write!(
            faults,
            "\n  {}: mismatched: it is of {theirs} in {} shards, the others of {ours} in {}; move it away",
            plain_path(path),
            shard.of,
            model.of
        )?;
    }
    let (mut total, mut present) = (Tally::default(), BTreeMap::new());
    for (shard, tally, path) in parts {
        total.merge(tally);
        if let Some(twin) = present.insert(shard.number, path) {
            write!(
                faults,
                "\n  {}: repeated: {} is shard {} too; remove one",
                plain_path(path),
                plain_path(twin),
                shard.number
            )?;
        }
    }
    let missing: Vec<u64> = (1..=model.of).filter(|number| !present.contains_key(number)).collect();
    let absent = missing
        .iter()
        .map(|&number| Shard { number, ..model }.path(folder))
        .filter(|path| !path.exists());
    for path in absent.take(MISSING_NAMED) {
        write!(faults, "\n  {}: missing", plain_path(&path))?;
    }
    if !missing.is_empty() {
        write!(
            faults,
            "\nRun {} of the {} shards again: --array={}",
            missing.len(),
            model.of,
            array_indices(&missing)
        )?;
    }
    if !faults.is_empty() {
        bail!("the shards in {} are not one whole census:{faults}", plain_path(folder));
    }
    Ok((Frame::new(model.size()).context("no census has that size")?, total))
}

/// Ascending numbers as Slurm takes them: `2,5-7`.
fn array_indices(numbers: &[u64]) -> String {
    let spell = |run: &[u64]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(spell).collect::<Vec<_>>().join(",")
}
