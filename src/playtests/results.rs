//! The results of all players, and the boards that they belong to.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::copies::{Likeness, SeenFiles};
use super::file::{self, Fault};
use super::file_note::{FileNote, Remark};
use super::row::{Effort, Row};
use crate::analysis::Analysis;
use crate::collection::{Collection, Entry, Group, Rejection};
use crate::common_folder::CommonFolder;
use crate::error::{Error, Result};
use crate::puzzle::Fingerprint;
use crate::wording::{counted, shortened};

/// A pack's page cuts a longer name, so its results have only this much.
const NAME_CHARS: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    /// The player's place among the files.
    pub player: usize,
    pub effort: Effort,
    /// The most seconds that this player spent on any level.
    pub longest_seconds: f64,
}

/// A board that some row may be about.
#[derive(Clone, Debug)]
pub struct Level {
    pub board: u64,
    pub name: Option<String>,
    pub fingerprint: Fingerprint,
    pub difficulty: Option<f64>,
    pub collection: Group,
}

/// The levels that players tried. Rows for the others are dropped as they are read.
#[derive(Default)]
pub struct Results {
    /// The file of each player.
    sources: Vec<Arc<str>>,
    /// One attempt a player, in the players' order.
    by_fingerprint: HashMap<Fingerprint, Vec<Attempt>>,
    /// The rows without a fingerprint, until [`Results::join_names`].
    by_name: BTreeMap<String, Vec<Attempt>>,
    /// Rows without a fingerprint whose name is missing or stands for several levels.
    unclear_rows: u64,
    /// Rows without a fingerprint whose name no board has.
    unknown_rows: u64,
    /// Further rows of one player for one level.
    repeated_rows: u64,
    file_notes: Vec<FileNote>,
    /// That of all the files.
    folder: CommonFolder,
    /// The bad rows and files.
    pub rejections: Vec<Rejection>,
}

impl Results {
    /// `None` if there are no `paths`.
    pub fn read(paths: &[PathBuf]) -> Result<Option<Self>> {
        if paths.is_empty() {
            return Ok(None);
        }
        let mut results = Self::default();
        let mut seen = SeenFiles::default();
        let (texts, skipped) = Collection::open(paths)?.into_texts();
        results.folder = CommonFolder::of(texts.iter().map(|(source, _)| Path::new(&**source)));
        for file in skipped {
            results.note(&file.source, Remark::PassedOver(file.reason));
        }
        for (source, text) in texts {
            let unreadable = |cause| vec![Err(Fault { line: None, cause })];
            let mut rows = Vec::new();
            for row in text.map_or_else(unreadable, |text| file::read(&text)) {
                match row {
                    Ok(row) => rows.push(row),
                    Err(Fault { line, cause }) => results.rejections.push(Rejection {
                        number: None,
                        source: source.clone(),
                        line,
                        ..Rejection::new(0, &cause)
                    }),
                }
            }
            if rows.iter().any(|row| row.effort.is_a_try()) {
                let likeness = seen.add(&source, &rows);
                if let Some(likeness) = likeness.clone() {
                    results.note(&source, Remark::Alike(likeness));
                }
                if !matches!(likeness, Some(Likeness::Same(_))) {
                    results.add_player(source, &rows);
                }
            } else if !rows.is_empty() {
                results.note(&source, Remark::Untried);
            }
        }
        Ok(Some(results))
    }

    fn note(&mut self, source: &str, remark: Remark) {
        self.file_notes.push(FileNote { source: source.into(), remark });
    }

    fn add_player(&mut self, source: Arc<str>, rows: &[Row]) {
        let player = self.sources.len();
        self.sources.push(source);
        let longest_seconds = rows.iter().map(|row| row.effort.seconds).fold(0.0, f64::max);
        let mut uses = HashMap::<_, u64>::new();
        rows.iter().for_each(|row| *uses.entry(&row.name).or_default() += 1);
        for row in rows.iter().filter(|row| row.effort.is_a_try()) {
            let attempt = Attempt { player, effort: row.effort, longest_seconds };
            match (row.fingerprint, &row.name) {
                (Some(fingerprint), _) => self.add_attempt(fingerprint, attempt),
                (None, Some(name)) if uses[&row.name] == 1 => {
                    self.by_name.entry(shortened(name, NAME_CHARS)).or_default().push(attempt);
                }
                (None, _) => self.unclear_rows += 1,
            }
        }
    }

    /// If a pack has a level twice, perhaps mirrored, only the first try was made without knowing it.
    fn add_attempt(&mut self, fingerprint: Fingerprint, attempt: Attempt) {
        let attempts = self.by_fingerprint.entry(fingerprint).or_default();
        match attempts.binary_search_by_key(&attempt.player, |earlier| earlier.player) {
            Ok(_) => self.repeated_rows += 1,
            Err(place) => attempts.insert(place, attempt),
        }
    }

    /// Fails unless somebody played something. Call it once the rejections have been told.
    pub fn check(&self) -> Result<()> {
        if self.sources.is_empty() {
            return Err(Error::options("found no level that was played in the files of ‹results›"));
        }
        Ok(())
    }

    /// Whether some rows can find their boards only when the names of all boards are known.
    pub fn needs_names(&self) -> bool {
        !self.by_name.is_empty()
    }

    /// The board as a level, if a row has its fingerprint or its name.
    pub fn level(
        &self,
        entry: &Entry,
        fingerprint: Fingerprint,
        analysis: &Analysis,
        collection: &Group,
    ) -> Option<Level> {
        let is_meant = self.by_fingerprint.contains_key(&fingerprint) || self.has_name_of(entry);
        is_meant.then(|| Level {
            board: entry.number,
            name: entry.name.clone(),
            fingerprint,
            difficulty: analysis.challenge.map(|challenge| challenge.difficulty()),
            collection: collection.clone(),
        })
    }

    pub fn has_name_of(&self, entry: &Entry) -> bool {
        let name = entry.name.as_ref().filter(|_| self.needs_names());
        name.is_some_and(|name| self.by_name.contains_key(&shortened(name, NAME_CHARS)))
    }

    /// Gives each row that has only a name to the board of that name, if all such `boards` are alike.
    pub fn join_names<'a>(&mut self, boards: impl Iterator<Item = (&'a str, Fingerprint)>) {
        let mut bearers = HashMap::<_, BTreeSet<_>>::new();
        for (name, fingerprint) in boards {
            bearers.entry(shortened(name, NAME_CHARS)).or_default().insert(fingerprint);
        }
        for (name, attempts) in std::mem::take(&mut self.by_name) {
            match Vec::from_iter(bearers.remove(&name).unwrap_or_default())[..] {
                [] => self.unknown_rows += attempts.len() as u64,
                [only] => attempts.into_iter().for_each(|attempt| self.add_attempt(only, attempt)),
                _ => self.unclear_rows += attempts.len() as u64,
            }
        }
    }

    pub fn attempts(&self, fingerprint: Fingerprint) -> &[Attempt] {
        self.by_fingerprint.get(&fingerprint).map_or(&[], Vec::as_slice)
    }

    /// Each player's file without folder and extension, unless that is another player's too.
    pub(super) fn player_names(&self) -> Vec<String> {
        let stem = |source: &str| {
            Path::new(source).file_stem().unwrap_or_default().to_string_lossy().into_owned()
        };
        let mut uses = HashMap::<_, u64>::new();
        self.sources.iter().for_each(|source| *uses.entry(stem(source)).or_default() += 1);
        let name = |source: &Arc<str>| {
            if uses[&stem(source)] == 1 { stem(source) } else { self.folder.shorten(source) }
        };
        self.sources.iter().map(name).collect()
    }

    /// The rows that belong to none of the boards that were `found`.
    pub(super) fn unmatched_rows(&self, found: &BTreeSet<Fingerprint>) -> u64 {
        let lost = self.by_fingerprint.iter().filter(|(print, _)| !found.contains(print));
        lost.map(|(_, attempts)| attempts.len() as u64).sum::<u64>()
            + self.unknown_rows
            + self.unclear_rows
    }

    /// What was left out, for people to read. `found` is `None` if not all boards were looked at.
    pub fn notes(&self, found: Option<&BTreeSet<Fingerprint>>) -> Vec<String> {
        self.notes_naming(found, str::to_owned)
    }

    /// The notes and the rejections for a page, whose paths start in the results' own folder.
    pub(super) fn for_a_page(
        &self,
        found: &BTreeSet<Fingerprint>,
    ) -> (Vec<String>, Vec<Rejection>) {
        let notes = self.notes_naming(Some(found), |source| self.folder.shorten(source));
        let shortened = |it: &Rejection| Rejection {
            source: self.folder.shorten(&it.source).into(),
            ..it.clone()
        };
        (notes, self.rejections.iter().map(shortened).collect())
    }

    fn notes_naming(
        &self,
        found: Option<&BTreeSet<Fingerprint>>,
        name: impl Fn(&str) -> String,
    ) -> Vec<String> {
        let unmatched = found.map_or(0, |found| self.unmatched_rows(found) - self.unclear_rows);
        let left_out = [
            (unmatched, "found no board, as after a level is edited or removed"),
            (
                self.unclear_rows,
                "found no board, with no fingerprint and no name of just one level",
            ),
            (self.repeated_rows, "repeated a level for one player: the first try counts"),
        ];
        let left_out = left_out.into_iter().filter(|&(rows, _)| rows > 0);
        let left_out =
            left_out.map(|(rows, why)| format!("{} of results {why}.", counted(rows, "row")));
        self.file_notes.iter().map(|note| note.sentence(&name)).chain(left_out).collect()
    }
}
