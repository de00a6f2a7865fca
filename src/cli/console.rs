//! The terminal: messages and progress on standard error, results on standard output.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::styling::AnsiColor;
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use tiltgraph::{Observer, Rejection};

/// A run that is over sooner never shows a bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(400);
const REJECTIONS_SHOWN: u64 = 5;

#[derive(Default)]
pub struct Console {
    is_quiet: bool,
    progress: OnceLock<ProgressBar>,
    /// Rejections since the last count of them.
    rejected: AtomicU64,
    has_errors: AtomicBool,
    stop: Arc<AtomicBool>,
}

impl Console {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_quiet, ..Self::default() }
    }

    pub fn error(&self, message: impl Display) {
        let style = AnsiColor::Red.on_default().bold();
        self.say(format_args!("{style}error:{style:#} {message}"));
        self.has_errors.store(true, Relaxed);
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors.load(Relaxed)
    }

    /// Once it is set, the job is asked to stop.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        self.stop.clone()
    }

    /// Shows a message even under `--quiet`.
    fn say(&self, message: impl Display) {
        let message = self.reword(&message.to_string());
        // With standard error gone, there is nowhere left to complain.
        let _ = self.beside_progress(|| writeln!(anstream::stderr(), "{message}"));
    }

    /// The seed that was `given`, or else a new one, which is shown.
    pub fn seed(&self, given: Option<u64>) -> u64 {
        given.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) >> 32;
            self.say(format_args!("Using --seed {seed}"));
            seed
        })
    }

    /// Ends the progress bar, and says how many rejections were not shown.
    pub fn close(&self) {
        self.progress.get().inspect(|bar| bar.finish_and_clear());
        let all = self.rejected.swap(0, Relaxed);
        if all > REJECTIONS_SHOWN {
            let more = HumanCount(all - REJECTIONS_SHOWN);
            let all = HumanCount(all);
            self.error(format_args!(
                "{more} more, {all} rejected in all; analyze lists them in errors.csv"
            ));
        }
    }

    /// Writes results to standard output.
    pub fn results(&self, bytes: &[u8]) -> Result<()> {
        self.print(bytes).context("cannot write to standard output")
    }

    /// Closes, and writes what a job has come to unless the run is quiet.
    pub fn summary(&self, summary: impl Display) -> Result<()> {
        self.close();
        if self.is_quiet {
            Ok(())
        } else {
            self.results(self.reword(&summary.to_string()).as_bytes())
        }
    }

    /// Closes, and writes a result that decides the exit status.
    pub fn verdict(&self, verdict: impl Display, is_good: bool) -> Result<()> {
        self.close();
        self.has_errors.fetch_or(!is_good, Relaxed);
        self.results(self.reword(&verdict.to_string()).as_bytes())
    }

    fn beside_progress<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.progress.get().filter(|bar| !bar.is_hidden()) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Observer for Console {
    /// Starts a bar with the time left, or a spinner if the steps are not known.
    fn start(&self, steps: Option<u64>) {
        if self.is_quiet || !io::stderr().is_terminal() {
            return;
        }
        let template = match steps {
            Some(_) => "{bar:30} {percent:>3}%  {eta} left  {wide_msg}",
            None => "{spinner} {elapsed}  {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar =
            ProgressBar::with_draw_target(steps, ProgressDrawTarget::hidden()).with_style(style);
        // A job may read one collection before it starts on another.
        if let Some(earlier) = self.progress.get() {
            earlier.set_style(bar.style());
            earlier.update(|state| state.set_len(steps.unwrap_or(0)));
            return earlier.reset();
        }
        let bar = self.progress.get_or_init(|| bar).clone();
        std::thread::spawn(move || {
            std::thread::sleep(PROGRESS_DELAY);
            if !bar.is_finished() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(200));
            }
        });
    }

    fn advance(&self, steps: u64, status: &str) {
        if let Some(bar) = self.progress.get() {
            bar.set_message(status.to_owned());
            bar.set_position(steps);
        }
    }

    fn reject(&self, rejection: &Rejection) {
        if self.rejected.fetch_add(1, Relaxed) < REJECTIONS_SHOWN {
            self.error(format_args!("{rejection:#}"));
        }
    }

    fn reword(&self, message: &str) -> String {
        tiltgraph::rename_options(message, |option| format!("--{}", option.replace('_', "-")))
    }

    fn note(&self, note: &str) {
        if !self.is_quiet {
            self.say(note);
        }
    }

    fn print(&self, results: &[u8]) -> io::Result<()> {
        self.beside_progress(|| {
            let mut stdout = io::stdout().lock();
            stdout.write_all(results).and_then(|()| stdout.flush())
        })
    }

    fn must_stop(&self) -> bool {
        self.stop.load(Relaxed)
    }
}
