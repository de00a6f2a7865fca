//! Joins the shard files in a folder, or says exactly what keeps them from being one census.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::shard::{EXTENSION, Shard};
use super::tally::Tally;
use super::unsound;
use crate::error::{Error, Result};
use crate::puzzle::Size;
use crate::wording::plain_path;

/// How many missing files are named. The numbers to run again always cover all.
const MISSING_NAMED: usize = 10;

pub fn merge(folder: &Path) -> Result<(Size, Tally)> {
    let name = plain_path(folder);
    let paths =
        shard_files(folder).map_err(|cause| Error::cannot(&format!("read {name}"), &cause))?;
    let mut faults = String::new();
    let mut runs = BTreeMap::<_, Vec<_>>::new();
    for path in &paths {
        match Shard::read(path, Shard::MAX_PARTS) {
            Ok((shard, tally)) => {
                runs.entry((shard.rows, shard.cols, shard.of))
                    .or_default()
                    .push((shard, tally, path));
            }
            Err(cause) => faults += &fault(path, &cause),
        }
    }
    // The census that most files belong to is taken to be the one meant.
    let mut runs: Vec<_> = runs.into_values().collect();
    runs.sort_by_key(Vec::len);
    let Some(parts) = runs.pop() else {
        return Err(unsound(format!(
            "{name} has no sound .{EXTENSION} file: run every shard{faults}"
        )));
    };
    let model = parts[0].0;
    for (shard, _, path) in runs.iter().flatten() {
        let theirs = format!("{} in {} shards", shard.size(), shard.of);
        let ours = format!("{} in {}", model.size(), model.of);
        faults += &fault(
            path,
            &format!("mismatched: it is of {theirs}, the others of {ours}; move it away"),
        );
    }
    let mut total = Tally::default();
    let mut present = BTreeMap::new();
    for (Shard { number, .. }, tally, path) in parts {
        total.merge(tally);
        if let Some(twin) = present.insert(number, path) {
            faults += &fault(
                path,
                &format!("repeated: {} is shard {number} too; remove one", plain_path(twin)),
            );
        }
    }
    let missing: Vec<u64> = (1..=model.of).filter(|number| !present.contains_key(number)).collect();
    faults += &faults_of_missing(&missing, model, folder);
    if !faults.is_empty() {
        return Err(unsound(format!("the shards in {name} are not one whole census:{faults}")));
    }
    Ok((model.size(), total))
}

fn shard_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let listing = std::fs::read_dir(folder)?.map(|file| Ok(file?.path()));
    let mut paths = listing.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension() == Some(EXTENSION.as_ref()) && path.is_file());
    paths.sort();
    Ok(paths)
}

fn fault(path: &Path, cause: &str) -> String {
    format!("\n  {}: {cause}", plain_path(path))
}

/// Names the files that are not there at all, and says how to run every `missing` shard again.
fn faults_of_missing(missing: &[u64], model: Shard, folder: &Path) -> String {
    if missing.is_empty() {
        return String::new();
    }
    let files = missing.iter().map(|&number| Shard { number, ..model }.path(folder));
    let absent = files.filter(|path| !path.exists()).take(MISSING_NAMED);
    let named: String = absent.map(|path| fault(&path, "missing")).collect();
    let array = array_indices(missing);
    format!("{named}\nRun {} of the {} shards again: --array={array}", missing.len(), model.of)
}

/// Ascending numbers as Slurm takes them: `2,5-7`.
fn array_indices(numbers: &[u64]) -> String {
    let spell = |run: &[u64]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(spell).collect::<Vec<_>>().join(",")
}
