//! The data of the page for play-testers.

use std::ffi::OsStr;

use serde_json::json;
use xxhash_rust::xxh3::Xxh3;

use super::data::Data;
use super::document::document;
use super::level::{Level, Texts};
use crate::collection::Entry;
use crate::puzzle::spell;
use crate::tables::Record;
use crate::wording::plain;

pub struct PackPage {
    title: String,
    levels: Vec<Level>,
    solutions: Vec<Option<String>>,
    /// By which the results find their boards again.
    fingerprints: Vec<String>,
    /// Of the grids in order. Progress is stored under it, so another pack starts afresh.
    hash: Box<Xxh3>,
}

impl PackPage {
    pub fn new(title: Option<&OsStr>) -> Self {
        let title = title.map_or("Tilt puzzles".into(), |title| plain(&title.to_string_lossy()));
        Self {
            title,
            levels: Vec::new(),
            solutions: Vec::new(),
            fingerprints: Vec::new(),
            hash: Box::default(),
        }
    }

    /// Its file's path is not for the testers, and is left out.
    pub fn add(&mut self, record: &Record) {
        let Record { entry, analysis, .. } = record;
        let anew = Entry::new(self.levels.len() as u64 + 1, entry.board.clone());
        self.levels.push(Level::of(&Entry { name: entry.name.clone(), ..anew }));
        self.solutions.push(analysis.moves.map(|_| spell(&analysis.solution)));
        self.fingerprints.push(record.fingerprint().to_string());
        self.hash.update(format!("{} ", entry.board).as_bytes());
    }

    /// The numbers that the unsolvable boards have in the page.
    pub fn unsolvable(&self) -> impl Iterator<Item = usize> {
        (1..).zip(&self.solutions).filter(|(_, solution)| solution.is_none()).map(|(at, _)| at)
    }

    pub fn document(&self) -> Vec<u8> {
        let mut texts = Texts::default();
        let levels = self.levels.iter().map(|level| level.stored(&mut texts)).collect();
        let id = format!("{:016x}", self.hash.digest());
        let pack = Some(json!({
            "title": self.title,
            "id": id,
            "solutions": self.solutions,
            "fingerprints": self.fingerprints,
        }));
        document(&Data { levels, pack, hides_spoilers: true, ..Data::new((), texts) })
    }
}
