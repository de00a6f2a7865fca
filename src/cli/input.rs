//! The arguments and messages shared by the commands that read boards.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail};

use super::Status;
use super::console::{Console, counted};
use super::values::within;
use crate::collection::Collection;
use crate::graph::{DEFAULT_MAX_STATES, HIGHEST_MAX_STATES};

#[derive(clap::Args)]
pub struct Input {
    /// Files or folders of boards, or - for standard input [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Reject a board with more than N states; a state takes about 100 bytes
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STATES, value_parser = within(1..=HIGHEST_MAX_STATES), help_heading = "General")]
    pub max_states: usize,
}

impl Input {
    pub fn open(&self) -> Result<Collection> {
        if !self.paths.is_empty() {
            return Ok(Collection::open(&self.paths)?);
        }
        if io::stdin().is_terminal() {
            bail!(
                "no boards to read: name a file or a folder, pipe boards in, or give - to type them"
            );
        }
        Ok(Collection::open(["-"])?)
    }

    pub fn has_several_files(&self) -> bool {
        self.paths.len() > 1 || self.paths.iter().any(|path| path.is_dir())
    }
}

/// Starts the progress bar, and returns the way to move it on by some boards.
pub fn track<'a>(collection: &Collection, console: &'a Console) -> impl FnMut(usize) + use<'a> {
    let size = |path: &std::path::Path| {
        path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
    };
    let bytes: Option<u64> = collection.files().map(size).sum();
    // Reading runs ahead of the work, so the bytes of a small input say nothing of the time left.
    console.start_progress(bytes.filter(|&bytes| bytes > 1 << 20 && !collection.has_stream()));
    let (bytes_read, mut done) = (collection.bytes_read(), 0);
    move |boards| {
        done += boards as u64;
        console.progress(bytes_read.load(Relaxed), counted(done, "board"));
    }
}

/// Where to send the user of a command that has no `errors.csv`.
pub const SEE_ANALYZE: &str = "analyze lists them in errors.csv";

/// Says what was left out of a collection that has been read, and fails if that was everything.
pub fn finish(collection: &Collection, console: &Console, where_to_look: &str) -> Result<Status> {
    console.end_progress();
    console.count_rejections(where_to_look);
    if collection.passed_over() > 0 {
        let files = counted(collection.passed_over(), "file");
        console.note(format_args!(
            "Passed over {files}: hidden, without a board, or written by tiltgraph."
        ));
    }
    if collection.is_barren() {
        bail!("found nothing like a board in the input");
    }
    Ok(Status::complete_if(console.rejected() == 0))
}
