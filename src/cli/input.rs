//! The arguments shared by the commands that read boards.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};
use tiltgraph::{Collection, Context};

use super::values::within;

#[derive(clap::Args)]
pub struct Input {
    /// Files or folders of boards, or - for standard input [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Reject a board with more than N states; a state takes about 100 bytes
    #[arg(long, value_name = "N", default_value_t = Context::default().max_states, value_parser = within(1..=1_000_000_000), help_heading = "General")]
    max_states: usize,
}

impl Input {
    /// Opens the boards, and puts their limit in `context`.
    pub fn open(&self, context: &mut Context) -> Result<Collection> {
        context.max_states = self.max_states;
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
}
