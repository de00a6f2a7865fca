//! One part of a census, and its file: a line of JSON, then a line with that line's checksum.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::interior::Interior;
use super::tally::Tally;
use crate::puzzle::Size;

/// It covers the fields, and which patterns belong to which shard.
const FORMAT: u32 = 1;
const MAX_FILE_BYTES: u64 = 1 << 20;
pub(super) const EXTENSION: &str = "census";

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// With the border.
    pub rows: usize,
    pub cols: usize,
    /// From 1.
    pub number: u64,
    pub of: u64,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    tiltgraph_census: u32,
    shard: Shard,
    tally: T,
}

#[derive(Deserialize)]
struct Version {
    tiltgraph_census: u32,
}

impl Shard {
    pub const MAX_PARTS: u64 = 1_000_000;
    /// A part saves its work as up to this many smaller parts.
    pub const MAX_CHECKPOINTS: u64 = 256;

    pub fn new(interior: &Interior, number: u64, of: u64) -> Self {
        Self { rows: interior.outer.rows, cols: interior.outer.cols, number, of }
    }

    pub fn size(self) -> Size {
        Size { rows: self.rows, cols: self.cols }
    }

    /// The numbers of its wall patterns.
    pub fn patterns(self) -> Range<u64> {
        let bound = |number: u64| {
            ((u128::from(number) << self.size().inner().area()) / u128::from(self.of)) as u64
        };
        bound(self.number - 1)..bound(self.number)
    }

    pub fn path(self, folder: &Path) -> PathBuf {
        folder.join(format!("{}-shard-{}-of-{}.{EXTENSION}", self.size(), self.number, self.of))
    }

    /// The contents of its file.
    pub fn encode(self, tally: &Tally) -> String {
        let stored = Stored { tiltgraph_census: FORMAT, shard: self, tally };
        let json = serde_json::to_string(&stored).expect("numbers are always valid JSON");
        format!("{json}\n{}\n", checksum(&json))
    }

    /// Its tally, if `folder` has its file and that is sound.
    pub fn finished_in(self, folder: &Path) -> Option<Tally> {
        Self::read(&self.path(folder), self.of)
            .ok()
            .filter(|(shard, _)| *shard == self)
            .map(|(_, tally)| tally)
    }

    /// The shard in a file, or what is wrong with the file.
    pub(super) fn read(path: &Path, most_parts: u64) -> Result<(Self, Tally), String> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes))
            .map_err(|cause| format!("unreadable: {cause}"))?;
        let text = String::from_utf8_lossy(&bytes);
        let (json, sum) = text.split_once('\n').unwrap_or_default();
        if sum.trim_end() != checksum(json.trim_end()) {
            return Err("damaged: its checksum does not match".into());
        }
        let damaged = |cause: serde_json::Error| format!("damaged: {cause}");
        let Version { tiltgraph_census: format } = serde_json::from_str(json).map_err(damaged)?;
        if format != FORMAT {
            return Err(format!("written in format {format}, which needs a newer tiltgraph"));
        }
        let Stored { shard, tally, .. } = serde_json::from_str(json).map_err(damaged)?;
        let is_part = (1..=shard.of).contains(&shard.number) && shard.of <= most_parts;
        if Interior::cells_in(shard.size()).is_none() || !is_part {
            return Err("damaged: no census has such a shard".into());
        }
        Ok((shard, tally))
    }
}

fn checksum(json: &str) -> String {
    format!("xxh3 {:016x}", xxh3_64(json.as_bytes()))
}
