//! One file being read: its stretches are parsed ahead, and their boards come out in order.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use rayon::ThreadPool;

use super::dialect::Dialect;
use super::stream::cutter::{Cut, Cutter, too_long_without_board};
use super::stream::decode::decode;
use super::stream::early::{GivenEarly, whole_so_far};
use super::stream::stretch::{JOB_WEIGHT, Job, Parsed};
use super::verdict::Found;
use super::{Bytes, MAX_BYTES_WITHOUT_BOARD, SHEET_MARK};
use crate::wording;

/// A job of parsing waits in line behind those of search, of which each worker has up to four.
const STRETCHES_AHEAD_A_WORKER: usize = 5;

/// Where a file's bytes come from.
pub struct Origin {
    pub label: Arc<str>,
    /// The name for the board if it turns out to be the only one.
    stem: Option<String>,
    /// In lower case, and before any `.gz`.
    pub extension: String,
    /// Whether the user named it, rather than a folder that it is in.
    pub is_named: bool,
    /// In a sheet, where a cell may have several lines, the line on which each row starts.
    row_starts: Vec<u64>,
}

impl Origin {
    pub fn stream(label: Arc<str>) -> Self {
        Self { label, stem: None, extension: String::new(), is_named: true, row_starts: Vec::new() }
    }

    pub fn sheet(workbook: &str, name: &str, row_starts: Vec<u64>, is_named: bool) -> Self {
        let label = format!("{workbook}{SHEET_MARK}{}", wording::plain(name)).into();
        Self { label, stem: wording::name(name), extension: "csv".into(), is_named, row_starts }
    }

    pub fn file(path: &Path, is_named: bool) -> Self {
        let extension =
            |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let unpacked = if extension(path) == "gz" { path.with_extension("") } else { path.into() };
        let stem = unpacked.file_stem().and_then(|stem| wording::name(&stem.to_string_lossy()));
        Self {
            label: wording::plain_path(path).into(),
            stem,
            extension: extension(&unpacked),
            is_named,
            row_starts: Vec::new(),
        }
    }
}

/// What comes next from a file.
#[allow(clippy::large_enum_variant, reason = "a box would cost an allocation a board")]
pub enum Event {
    One(Found),
    /// The boards of a stretch, which are light enough for one job of search.
    Many {
        found: Vec<Found>,
        weight: usize,
    },
    Pause,
    /// It is nothing to read boards from, for this reason.
    Refusal(String),
    /// Nothing is read from this line on.
    Halt {
        line: u64,
        cause: String,
    },
    End,
}

pub struct Source {
    pub origin: Origin,
    /// Whether it has given no board or rejection yet.
    pub is_empty: bool,
    cutter: Cutter,
    /// The stretches that have been cut, and after them any other cut, at which reading ahead stops.
    jobs: VecDeque<Job>,
    stop: Option<Cut>,
    /// What is left of the current stretch, and what follows that.
    ready: std::vec::IntoIter<Found>,
    after_ready: Option<Event>,
    /// How many lines stand above the current stretch, and above the next.
    lines_above: u64,
    lines_read: u64,
    bytes_without_board: usize,
    /// `None` unless boards are to be given in pauses.
    given_early: Option<GivenEarly>,
}

impl Source {
    /// The error says what the file is, if it is nothing to read boards from.
    pub fn open(
        origin: Origin,
        bytes: Bytes,
        dialect: &Dialect,
        is_prompt: bool,
    ) -> Result<Self, String> {
        let text = decode(bytes, dialect.encoding)?;
        Ok(Self {
            cutter: Cutter::new(text, dialect, &origin.extension, !origin.is_named),
            origin,
            is_empty: true,
            jobs: VecDeque::new(),
            stop: None,
            ready: Vec::new().into_iter(),
            after_ready: None,
            lines_above: 0,
            lines_read: 0,
            bytes_without_board: 0,
            given_early: is_prompt.then(GivenEarly::default),
        })
    }

    /// What to add to the line of the board that was given last.
    pub fn lines_above(&self) -> u64 {
        self.lines_above
    }

    /// What the user should know, now that the file has a board. It is said once.
    pub fn take_note(&mut self) -> Option<&'static str> {
        std::mem::take(&mut self.cutter.is_other_json).then_some(
            "is JSON with no `grid`, and was read as text, without names: ‹grid_field› names the key of the boards",
        )
    }

    /// With `workers`, those parse ahead, and boards come many at once if they `are_alike` to the caller.
    pub fn next(&mut self, workers: Option<&ThreadPool>, are_alike: bool) -> Event {
        loop {
            if let Some(found) = self.ready.next() {
                return Event::One(found);
            }
            if let Some(event) = self.after_ready.take() {
                return event;
            }
            self.lines_above = self.lines_read;
            let Parsed { mut found, weight, .. } = self.next_stretch(workers);
            self.name_only_board(&mut found);
            self.count_in_rows(&mut found);
            self.is_empty &= found.is_empty();
            if workers.is_some() && are_alike && found.len() > 1 && weight <= 2 * JOB_WEIGHT {
                return Event::Many { found, weight };
            }
            self.ready = found.into_iter();
        }
    }

    /// The boards of the next stretch. What stops the reading there is left in `after_ready`.
    fn next_stretch(&mut self, workers: Option<&ThreadPool>) -> Parsed {
        self.read_ahead(workers);
        let Some(job) = self.jobs.pop_front() else {
            // They are few, and not worth weighing.
            return Parsed { found: self.at_stop(), weight: usize::MAX, ..Parsed::default() };
        };
        let mut parsed = job.finish();
        self.lines_read += parsed.line_breaks;
        let has_board = parsed.found.iter().any(|found| found.board.is_ok());
        self.bytes_without_board =
            if has_board { 0 } else { self.bytes_without_board + parsed.bytes };
        if let Some((line, cause)) = parsed.halt.take() {
            self.after_ready = Some(Event::Halt { line: self.lines_above + line, cause });
        } else if self.bytes_without_board > MAX_BYTES_WITHOUT_BOARD {
            self.after_ready =
                Some(Event::Halt { line: self.lines_read + 1, cause: too_long_without_board() });
        }
        if let Some(given) = self.given_early.as_mut().filter(|given| !given.is_empty()) {
            parsed.found = parsed.found.into_iter().filter_map(|it| given.settle(it)).collect();
        }
        parsed
    }

    fn read_ahead(&mut self, workers: Option<&ThreadPool>) {
        // Beside a lone worker, this thread has the time to parse.
        let workers = workers.filter(|pool| pool.current_num_threads() > 1);
        let wanted =
            workers.map_or(1, |pool| STRETCHES_AHEAD_A_WORKER * pool.current_num_threads());
        while self.jobs.len() < wanted && self.stop.is_none() {
            // The first is needed at once.
            self.cut_next(workers.filter(|_| !self.jobs.is_empty()));
        }
    }

    fn cut_next(&mut self, workers: Option<&ThreadPool>) {
        match self.cutter.next() {
            Cut::Stretch(stretch) => self.jobs.push_back(Job::new(stretch, workers)),
            stop => self.stop = Some(stop),
        }
    }

    /// Passes on what has stopped the reading, and gives the boards that are due before it.
    fn at_stop(&mut self) -> Vec<Found> {
        let rest = self.cutter.rest();
        let (event, are_due) = match self.stop.take() {
            Some(Cut::Pause) => (Event::Pause, self.given_early.is_some()),
            Some(Cut::Refusal(reason)) => (Event::Refusal(reason), false),
            Some(Cut::Fault(cause)) => {
                let lines =
                    rest.as_ref().map_or(0, |it| memchr::memchr_iter(b'\n', &it.bytes).count());
                (Event::Halt { line: self.lines_read + lines as u64 + 1, cause }, true)
            }
            _ => (Event::End, false),
        };
        self.after_ready = Some(event);
        let whole = rest.filter(|_| are_due).map(|rest| whole_so_far(&rest)).unwrap_or_default();
        match &mut self.given_early {
            Some(given) => given.add(whole),
            None => whole,
        }
    }

    /// In a sheet, a board's line is its row.
    fn count_in_rows(&mut self, found: &mut [Found]) {
        let starts = &self.origin.row_starts;
        if starts.is_empty() {
            return;
        }
        let above = std::mem::take(&mut self.lines_above);
        let row_of = |line: u64| starts.partition_point(|&start| start <= line) as u64;
        found.iter_mut().for_each(|found| found.line = row_of(above + found.line));
        if let Some(Event::Halt { line, .. }) = &mut self.after_ready {
            *line = row_of(*line);
        }
    }

    /// A file's only board is named after the file, unless that is a table with a column for names.
    fn name_only_board(&mut self, found: &mut [Found]) {
        let stem = self.origin.stem.take_if(|_| !found.is_empty());
        if let ([only], Some(stem)) = (found, stem)
            && only.name.is_none()
            && !self.cutter.has_names()
            && self.is_rest_empty()
        {
            only.name = Some(stem);
        }
    }

    /// Whether the file ends without a further board or a fault.
    fn is_rest_empty(&mut self) -> bool {
        let mut bytes = 0;
        for place in 0.. {
            if place == self.jobs.len() && self.stop.is_none() {
                self.cut_next(None);
            }
            let Some(job) = self.jobs.get(place) else { break };
            let is_empty = job.with_parsed(|parsed| {
                bytes += parsed.bytes;
                parsed.found.is_empty() && parsed.halt.is_none()
            });
            if !is_empty || bytes > MAX_BYTES_WITHOUT_BOARD {
                return false;
            }
        }
        self.after_ready.is_none() && matches!(self.stop, Some(Cut::End))
    }
}
