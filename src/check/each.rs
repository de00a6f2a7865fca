//! The job behind `tiltgraph check --each`: a folder of solvers, and a row for each.

use std::collections::BTreeMap;
use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fmt, fs, io, panic, thread};

use super::job::check_on;
use super::stage::Stage;
use super::template::Template;
use super::{CheckOptions, Checked, Mistake};
use crate::batch::{Context, Job, Observer, in_order};
use crate::error::{Error, ErrorKind, Result};
use crate::output::{Guard, Output, Stream};
use crate::puzzle::Board;
use crate::tables::csv_rows::{header, small_table};
use crate::tables::row::{Row, row};
use crate::wording::{counted, grouped, plain, plain_path};

row! {
    struct SolverRow<'a> {
        solver: &'a str,
        verdict: &'a str,
        mistakes: &'a str,
        grid: &'a str,
        guess: &'a str,
        boards: u64,
        alike: &'a str,
    }
}

/// What [`check_each`] has found. It displays as a count by verdict and by mistake.
#[derive(Clone, Debug, Default)]
pub struct CheckedEach {
    verdicts: BTreeMap<&'static str, u64>,
    mistakes: BTreeMap<&'static str, u64>,
}

impl CheckedEach {
    /// Whether no solver failed.
    pub fn all_passed(&self) -> bool {
        self.verdicts.keys().all(|verdict| *verdict == "passed")
    }

    /// Counts a solver, and gives its row. One that could not be started has no `checked`.
    fn add(&mut self, file: &Path, checked: Option<&Checked>) -> Vec<u8> {
        let verdict = checked.map_or("crash", Checked::verdict);
        let mistakes = names(checked.map_or(&[], Checked::mistakes));
        *self.verdicts.entry(verdict).or_default() += 1;
        mistakes.iter().for_each(|name| *self.mistakes.entry(name).or_default() += 1);
        let row = SolverRow {
            solver: &plain(&file.file_name().unwrap_or_default().to_string_lossy()),
            verdict,
            mistakes: &mistakes.join(" "),
            grid: &checked
                .and_then(Checked::counterexample)
                .map(Board::one_line)
                .unwrap_or_default(),
            guess: checked.and_then(Checked::guessed_mistake).map_or("", |mistake| mistake.name()),
            boards: checked.map_or(0, |checked| checked.tried),
            alike: &names(&checked.map_or(Vec::new(), Checked::alike_mistakes)).join(" "),
        };
        small_table(&[row.values()])
    }
}

impl fmt::Display for CheckedEach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Checked {}.", counted(self.verdicts.values().sum(), "solver"))?;
        for (title, counts) in [("Verdicts", &self.verdicts), ("Mistakes", &self.mistakes)] {
            let mut counts = Vec::from_iter(counts);
            counts.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
            for (place, (name, count)) in counts.into_iter().enumerate() {
                let title = if place == 0 { title } else { "" };
                write!(f, "\n{title:<8}{:>5}  {name}", grouped(*count))?;
            }
        }
        Ok(())
    }
}

/// Each name once, though a solver may have that mistake in two directions.
fn names(mistakes: &[Mistake]) -> Vec<&'static str> {
    let mut names = Vec::from_iter(mistakes.iter().map(Mistake::name));
    names.sort_unstable();
    names.dedup();
    names
}

/// Runs [`check`](crate::check) on every file of a folder, side by side, with `{}` in the program and its arguments
/// standing for the file. Hidden files and subfolders are passed over.
///
/// [`Observer::print`] gets CSV with a row for each, in natural order:
/// `solver,verdict,mistakes,grid,guess,boards,alike`. A file that cannot be started counts as a `crash`.
///
/// # Errors
/// If the command has no `{}` or has it in a shell's script, the folder cannot be read or has no
/// files, or the program that all the files share cannot be started.
pub fn check_each(
    folder: &Path,
    options: &CheckOptions,
    context: &Context,
) -> Result<CheckedEach, Error> {
    let template = Template::new(options)?;
    let files = solvers_in(folder)?;
    let output = Output::default();
    let observer = context.observer;
    let mut out = Stream::open(&output, Guard::against_all(), None, observer)?;
    // Fewer solvers than threads share them out.
    let threads_each = (context.thread_count() / files.len()).max(1);

    observer.start(Some(files.len() as u64));
    let stage = Stage::default();
    let done = AtomicU64::new(0);
    let work = |_: &mut (), place: usize, job: &Job<_>| {
        let turn = job.turn;
        let observer = &Silent(|| turn.is_cancelled());
        let alone = Context { threads: Some(threads_each), observer, ..*context };
        job.send((place, check_apart(&stage, &template.filled(&files[place]), &alone)), 0);
        let done = done.fetch_add(1, Relaxed) + 1;
        context.observer.advance(done, &counted(done, "solver"));
    };
    let mut all = CheckedEach::default();
    in_order(context, 0..files.len(), work, |(place, checked)| {
        let checked = match checked {
            Err(error)
                if template.starts_the_file() && matches!(error.kind(), ErrorKind::Io(_)) =>
            {
                observer.note(&error.to_string());
                None
            }
            checked => Some(checked?),
        };
        // The header waits for the first row, so that a missing interpreter prints no table.
        let header = if place == 0 { header(&SolverRow::headings(), b',') } else { Vec::new() };
        let row = all.add(&files[place], checked.as_ref());
        out.write(|out| out.write_all(&[header, row].concat()))?;
        Ok(Continue(()))
    })?;
    out.finish()?;
    Ok(all)
}

/// One solver's check, on a thread of no pool. A pool's thread that waits for another pool takes up further
/// jobs meanwhile, which would start the next solver in the middle of this one.
fn check_apart(stage: &Stage, options: &CheckOptions, context: &Context) -> Result<Checked> {
    thread::scope(|scope| {
        let run = || check_on(stage, None, options, &Output::default(), context);
        let thread = thread::Builder::new().spawn_scoped(scope, run);
        let thread = thread.map_err(|cause| Error::cannot("start the threads", &cause))?;
        thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

/// Keeps one solver's progress to itself, and stops it when the function says so.
struct Silent<F>(F);

impl<F: Fn() -> bool + Sync> Observer for Silent<F> {
    fn must_stop(&self) -> bool {
        self.0()
    }
}

fn solvers_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|entries| {
        entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()
    });
    let place = plain_path(folder);
    let mut names =
        listed.map_err(|cause| Error::cannot(&format!("read the folder {place}"), &cause))?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names
        .sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b)));
    // A link that leads nowhere gets its row too, so that no one's work goes missing unnoticed.
    let files = names.iter().map(|name| folder.join(name));
    let files = Vec::from_iter(files.filter(|file| file.is_file() || !file.exists()));
    if files.is_empty() {
        let passed_over = "hidden files and subfolders are passed over";
        return Err(Error::options(format!("{place} has no files to check: {passed_over}")));
    }
    Ok(files)
}
