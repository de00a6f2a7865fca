//! A pack in the form of the job's first input: that file, with just the job's changes.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use rustc_hash::FxHashSet;

use super::format::is_gzipped;
use crate::analysis::Analyzer;
use crate::batch::Context;
use crate::collection::{Collection, Entry, FileLevel, LevelFile, Rejection, Rewritten};
use crate::error::{Error, Result};
use crate::output::{Guard, Original, Output, Stream};
use crate::tables::measures_of;
use crate::wording::{counted, grouped, plain_path};

pub struct OwnFile<'a> {
    file: LevelFile,
    source: String,
    destination: Destination<'a>,
    entries: Vec<Entry>,
    /// The places of the levels that were rejected in the course of the job.
    rejected: FxHashSet<usize>,
    /// The place of the level whose edits the entries are.
    edited: Option<usize>,
    /// Whether the entries are new. In place they are added, and elsewhere they stand alone.
    pub has_new_boards: bool,
    /// The own key that the job gives a new value.
    renewed: Option<&'static str>,
}

enum Destination<'a> {
    Stream(Stream<'a>),
    InPlace(Original),
}

impl<'a> OwnFile<'a> {
    /// Writes to `output`, or with none over the first of the `inputs`.
    pub fn open(
        output: Option<&'a Output>,
        inputs: Option<&mut Collection>,
        context: &'a Context,
    ) -> Result<Self> {
        let no_file = || {
            Error::options(
                "only a file that is read first has a form to keep: name one, before any folder",
            )
        };
        let inputs = inputs.ok_or_else(no_file)?;
        let stream =
            output.map(|it| Stream::open(it, Guard::against_all(), Some(inputs), context.observer));
        let stream = stream.transpose()?;
        // It is noted before it is read, so that no change can slip in between.
        let first = inputs.files().next().filter(|path| stream.is_none() && path.is_file());
        let original = first.map(Original::of).transpose()?;
        let first = inputs.first_input()?.ok_or_else(no_file)?;
        let destination = match (stream, original.filter(|_| first.path.is_some())) {
            (Some(stream), _) => Destination::Stream(stream),
            (None, Some(original)) => Destination::InPlace(original),
            (None, None) => {
                let message =
                    format!("{} is no file, and cannot be changed in place", first.source);
                return Err(Error::options(message));
            }
        };
        Ok(Self {
            file: first.file,
            source: first.source,
            destination,
            entries: Vec::new(),
            rejected: FxHashSet::default(),
            edited: None,
            has_new_boards: false,
            renewed: None,
        })
    }

    /// Says that the boards to come are edits of this one. They take its place, and all others stay.
    pub fn expect_edits_of(&mut self, entry: &Entry) -> Result<()> {
        let elsewhere =
            || Error::options(format!("the board is not in {}, the first input", self.source));
        self.edited = Some(self.place_of(entry).ok_or_else(elsewhere)?);
        Ok(())
    }

    /// Has each level take its entry's value under `key`, and tells whether the file is JSON.
    pub fn renew(&mut self, key: &'static str) -> bool {
        self.renewed = Some(key);
        self.file.is_json()
    }

    pub fn put(&mut self, entry: Entry) {
        self.entries.push(entry);
    }

    /// Has a level stay in the file, since it is not known whether it would have been chosen.
    pub fn keep(&mut self, rejection: &Rejection) {
        let place = rejection
            .number
            .zip(rejection.line)
            .and_then(|(number, line)| self.file.place_of(number, line));
        self.rejected.extend(place);
    }

    fn place_of(&self, entry: &Entry) -> Option<usize> {
        self.file.place_of(entry.number, entry.line).filter(|_| *entry.source == self.source)
    }

    pub fn finish(self, context: &Context) -> Result<()> {
        let mut wanted = match self.edited {
            Some(place) => self.with_edits(place)?,
            None => self
                .entries
                .iter()
                .map(|entry| self.level_of(entry, self.place_of(entry)))
                .collect(),
        };
        let is_in_place = matches!(self.destination, Destination::InPlace(_));
        if self.has_new_boards && is_in_place {
            wanted.splice(..0, self.file.levels());
        }
        if self.file.keep_in_their_lists(&mut wanted) {
            context.observer.note(&format!(
                "{} has several lists, and each level stays in its own.",
                self.source
            ));
        }
        let mut analyzer = Analyzer::with_max_states(context.max_states);
        let is_rejected = |place| self.file.is_rejected(place) || self.rejected.contains(&place);
        let stays = |place| is_rejected(place) && (is_in_place || !self.has_new_boards);
        let written =
            self.file.rewritten(&wanted, &stays, &mut |grid| measures_of(grid, &mut analyzer));
        let written = written.map_err(|cause| {
            Error::options(format!("{} cannot take the change: {cause}", self.source))
        })?;
        let what = self.what_changed(&written);
        let note = match self.destination {
            Destination::InPlace(_) if written.bytes == self.file.bytes() => {
                Some(format!("{} is as it was.", self.source))
            }
            Destination::InPlace(original) => {
                original.replace(&compressed(written.bytes, self.file.was_gzipped)?)?;
                Some(format!("Changed {}: {what}.", self.source))
            }
            Destination::Stream(mut stream) => {
                let path = stream.file();
                let bytes = compressed(written.bytes, path.is_some_and(is_gzipped))?;
                stream.write(|out| out.write_all(&bytes))?;
                stream.finish()?;
                path.map(|path| format!("Wrote {}: {what}.", plain_path(path)))
            }
        };
        note.inspect(|note| context.observer.note(note));
        Ok(())
    }

    /// The level at `place` with the board of `entry`, or else the entry as a new level.
    fn level_of(&self, entry: &Entry, place: Option<usize>) -> FileLevel {
        let Some(mut level) = place.and_then(|place| self.file.level(place)) else {
            return FileLevel::of(entry);
        };
        if let Some((key, value)) = self.renewed.and_then(|key| Some((key, entry.own(key)?))) {
            level.own.retain(|(title, _)| title != key);
            level.own.push((key.into(), value.to_json()));
        }
        FileLevel { grid: entry.board.one_line(), ..level }
    }

    /// All the file's levels, with the edits for that at `place`. One edit keeps the level's name.
    fn with_edits(&self, place: usize) -> Result<Vec<FileLevel>> {
        let mut edits =
            Vec::from_iter(self.entries.iter().map(|it| self.level_of(it, Some(place))));
        if edits.len() > 1 && matches!(self.destination, Destination::InPlace(_)) {
            let count = grouped(edits.len() as u64);
            return Err(Error::options(format!(
                "{count} edits match, and ‹in_place› takes one: ask for more, or give ‹take› 1"
            )));
        }
        for (edit, entry) in edits.iter_mut().zip(&self.entries).filter(|_| self.entries.len() > 1)
        {
            edit.name = entry.name.clone().unwrap_or_default();
        }
        let mut levels = Vec::from_iter(self.file.levels());
        let at = levels.partition_point(|level| level.origin < Some(place));
        levels.splice(at..=at, edits);
        Ok(levels)
    }

    fn what_changed(&self, Rewritten { dropped, added, .. }: &Rewritten) -> String {
        if let [Entry { edit: Some(edit), line, .. }] = &self.entries[..] {
            return format!("{edit}, in the board at line {line}");
        }
        if self.has_new_boards {
            return counted(self.entries.len() as u64, "new board");
        }
        let counts =
            [(*dropped, "dropped"), (*added, "added")].into_iter().filter(|(count, _)| *count > 0);
        let counts = counts.map(|(count, what)| format!(", {} {what}", grouped(count as u64)));
        counted(self.entries.len() as u64, "board") + &String::from_iter(counts)
    }
}

fn compressed(bytes: Vec<u8>, is_wanted: bool) -> Result<Vec<u8>> {
    if !is_wanted {
        return Ok(bytes);
    }
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&bytes)?;
    Ok(gzip.finish()?)
}
