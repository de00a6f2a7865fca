//! The arguments shared by the commands that read boards.

use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};
use tiltgraph::{Choice, Collection, Context};

use super::values::{self, within};

#[derive(clap::Args)]
pub struct Input {
    /// Files or folders of boards, or - for standard input [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The files are in this encoding, such as euc-kr [default: UTF-8, or what a mark says]
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    encoding: Option<String>,

    /// Your own symbols for cells and tiles, such as 'X=#,_=.,1=R,~=sticky,@=R+red-target'
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = "Input")]
    symbols: Option<String>,

    /// Take the boards of a table or of JSON from this column or key [default: grid]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    grid_field: Option<String>,

    /// Reject a board with more than N states; a state takes about 100 bytes
    #[arg(long, value_name = "N", default_value_t = Context::default().max_states, value_parser = within(1..=1_000_000_000), help_heading = "General")]
    max_states: usize,
}

impl Input {
    pub fn has_paths(&self) -> bool {
        !self.paths.is_empty()
    }

    /// Whether no path is given and nothing is piped in.
    pub fn is_absent(&self) -> io::Result<bool> {
        let mut stdin = io::stdin().lock();
        Ok(self.paths.is_empty() && (stdin.is_terminal() || stdin.fill_buf()?.is_empty()))
    }

    /// Opens the boards, and puts their limit in `context`.
    pub fn open(&self, context: &mut Context) -> Result<Collection> {
        context.max_states = self.max_states;
        if self.paths.is_empty() && io::stdin().is_terminal() {
            bail!(
                "no boards to read: name a file or a folder, pipe boards in, or give - to type them"
            );
        }
        let mut boards = if self.paths.is_empty() {
            Collection::open(["-"])
        } else {
            Collection::open(&self.paths)
        }?;
        if let Some(label) = &self.encoding {
            boards = boards.with_encoding(label)?;
        }
        if let Some(symbols) = &self.symbols {
            boards = boards.with_symbols(symbols)?;
        }
        if let Some(name) = &self.grid_field {
            boards = boards.with_grid_field(name);
        }
        Ok(boards)
    }
}

/// The arguments that pick one board.
#[derive(clap::Args)]
pub struct Which {
    /// Take the board with this number, counted from 1 as in boards.csv
    #[arg(long, value_name = "NUMBER", conflicts_with = "name", value_parser = values::count, help_heading = "Input")]
    board: Option<u64>,

    /// Take the board with this name
    #[arg(long, help_heading = "Input")]
    name: Option<String>,
}

impl Which {
    pub fn choice(self) -> Option<Choice> {
        self.board.map(Choice::Number).or(self.name.map(Choice::Name))
    }
}
