//! The arguments shared by the commands that read boards.

use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use tiltgraph::{Board, Choice, Collection, Context, Project, Reading};

use super::values::{self, within};

#[derive(clap::Args)]
pub struct Input {
    /// Files or folders of boards, or - for standard input [default: standard input]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    #[command(flatten)]
    pub form: Form,

    /// Reject a board with more than N states; a state takes about 100 bytes [default: 10000000]
    #[arg(long, value_name = "N", value_parser = within(1..=1_000_000_000), help_heading = "General")]
    max_states: Option<usize>,
}

/// How the files are written.
#[derive(clap::Args)]
pub struct Form {
    /// The files are in this encoding, such as euc-kr [default: UTF-8, or what a mark says]
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    encoding: Option<String>,

    /// Your own symbols for # wall, . floor, O hole, R red, B blue and tiles, such as 'X=#,_=.,1=R,~=sticky,@=R+red-target'
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = "Input")]
    symbols: Option<String>,

    /// Take the boards of a table or of JSON from this column or key [default: grid]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    grid_field: Option<String>,

    /// Say which tiltgraph.toml is used, and for which of the paths
    #[arg(long, help_heading = "Input")]
    show_settings: bool,
}

impl Form {
    /// How to read these `paths`. Standard input alone needs no settings, so a fault in those cannot stop it.
    pub fn reading<'a>(
        &self,
        paths: impl IntoIterator<Item = &'a PathBuf>,
        context: &Context,
    ) -> Result<Reading> {
        let files = Vec::from_iter(paths.into_iter().filter(|path| *path != Path::new("-")));
        let mut reading = Reading::default();
        reading.encoding = self.encoding.clone();
        reading.symbols = self.symbols.clone();
        reading.grid_field = self.grid_field.clone();
        reading.project = if files.is_empty() { None } else { Project::find(".")? };
        if self.show_settings {
            context.observer.note(&settings_used(reading.project.as_ref(), &files));
        }
        Ok(reading)
    }

    /// The same flags, for another command.
    pub fn flags(&self) -> Vec<String> {
        let flags = [
            ("encoding", &self.encoding),
            ("symbols", &self.symbols),
            ("grid-field", &self.grid_field),
        ];
        let given = flags
            .into_iter()
            .filter_map(|(flag, value)| Some([format!("--{flag}"), value.clone()?]));
        given.flatten().collect()
    }
}

fn settings_used(project: Option<&Project>, paths: &[&PathBuf]) -> String {
    let Some(project) = project else {
        let cause = if paths.is_empty() {
            "no file is read"
        } else {
            "there is no tiltgraph.toml here or above"
        };
        return format!("Settings: none, as {cause}.");
    };
    let lines = paths.iter().map(|path| {
        let extent = match project.covers(path) {
            true => "among its levels",
            false if path.is_dir() => "not among its levels, but for any that lie in it",
            false => "not among its levels",
        };
        format!("\n  {path:?} is {extent}")
    });
    format!("Settings: {}{}", project.file().display(), String::from_iter(lines))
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
        self.open_beside(&[], context)
    }

    /// The same for a job that reads `others` too, in the same way.
    pub fn open_beside(&self, others: &[PathBuf], context: &mut Context) -> Result<Collection> {
        self.open_as(&self.form.reading(self.paths.iter().chain(others), context)?, context)
    }

    pub fn open_as(&self, reading: &Reading, context: &mut Context) -> Result<Collection> {
        let covers_all = |project: &&Project| {
            self.has_paths() && self.paths.iter().all(|path| project.covers(path))
        };
        let of_project = reading.project.as_ref().filter(covers_all).and_then(Project::max_states);
        context.max_states = self.max_states.or(of_project).unwrap_or(context.max_states);
        if self.paths.is_empty() && io::stdin().is_terminal() {
            bail!(
                "no boards to read: name a file or a folder, pipe boards in, or give - to type them"
            );
        }
        let is_board =
            |path: &&PathBuf| !path.exists() && path.to_string_lossy().parse::<Board>().is_ok();
        if let Some(board) = self.paths.iter().find(is_board) {
            let board = board.to_string_lossy().replace('\n', "/").replace(char::is_control, "");
            bail!(
                "{board} is no file; to give it as a board, pipe it in: echo '{board}' | tiltgraph …"
            );
        }
        let boards = if self.paths.is_empty() {
            Collection::open(["-"])
        } else {
            Collection::open(&self.paths)
        };
        Ok(reading.apply(boards?)?)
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
