//! The terminal: messages and progress on standard error, results on standard output.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::styling::AnsiColor;
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::collection::{Rejection, shortened};

/// A run that is over sooner never shows a bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(400);
const REJECTIONS_SHOWN: u64 = 5;

pub struct Console {
    pub is_quiet: bool,
    progress: OnceLock<ProgressBar>,
    rejected: AtomicU64,
}

impl Console {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_quiet, progress: OnceLock::new(), rejected: AtomicU64::new(0) }
    }

    pub fn error(&self, message: impl Display) {
        let style = AnsiColor::Red.on_default().bold();
        self.say(format_args!("{style}error:{style:#} {message}"));
    }

    pub fn note(&self, message: impl Display) {
        if !self.is_quiet {
            self.say(message);
        }
    }

    /// Shows a message even under `--quiet`.
    pub fn say(&self, message: impl Display) {
        // With standard error gone, there is nowhere left to complain.
        let _ = self.beside_progress(|| writeln!(anstream::stderr(), "{message}"));
    }

    /// Counts a rejection, and shows it if it is among the first.
    pub fn reject(&self, rejection: &Rejection) {
        if self.rejected.fetch_add(1, Relaxed) < REJECTIONS_SHOWN {
            match &rejection.name {
                Some(name) => self.error(format_args!(
                    "{} ({}): {}",
                    rejection.place(),
                    shortened(name, 40),
                    rejection.cause
                )),
                None => self.error(rejection),
            }
        }
    }

    pub fn rejected(&self) -> u64 {
        self.rejected.load(Relaxed)
    }

    /// Says how many rejections were not shown, and `where_to_look` for them.
    pub fn count_rejections(&self, where_to_look: &str) {
        if self.rejected() > REJECTIONS_SHOWN {
            let (more, all) =
                (HumanCount(self.rejected() - REJECTIONS_SHOWN), HumanCount(self.rejected()));
            self.error(format_args!("{more} more, {all} rejected in all; {where_to_look}"));
        }
    }

    /// Starts a bar with the time left, or a spinner if the `length` is not known.
    pub fn start_progress(&self, length: Option<u64>) {
        let template = match length {
            Some(_) => "{bar:30} {percent:>3}%  {eta} left  {wide_msg}",
            None => "{spinner} {elapsed}  {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar =
            ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden()).with_style(style);
        let bar = self.progress.get_or_init(|| bar).clone();
        if !self.is_quiet && io::stderr().is_terminal() {
            std::thread::spawn(move || {
                std::thread::sleep(PROGRESS_DELAY);
                if !bar.is_finished() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(Duration::from_millis(200));
                }
            });
        }
    }

    pub fn progress(&self, position: u64, message: impl Display) {
        if let Some(bar) = self.progress.get() {
            bar.set_message(message.to_string());
            bar.set_position(position);
        }
    }

    pub fn end_progress(&self) {
        self.progress.get().inspect(|bar| bar.finish_and_clear());
    }

    fn beside_progress<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.progress.get().filter(|bar| !bar.is_hidden()) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Writes results to standard output.
    pub fn print(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let write = || {
            let mut out = io::BufWriter::new(io::stdout().lock());
            fill(&mut out)?;
            out.flush()
        };
        self.beside_progress(write).context("cannot write to standard output")
    }
}

/// `1 board`, `2,500 boards`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}
