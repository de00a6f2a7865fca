//! `tiltgraph check`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use tiltgraph::{CheckOptions, Context, Judge, Observer};

use super::console::Console;
use super::input::Input;
use super::values;

const EXAMPLES: &str = "\
Without a PATH, it tries built-in boards and then random ones. The solver gets one board on standard
input, and is run directly, never through a shell.

Examples:
  tiltgraph check --judge 13460 -- ./a.out
  tiltgraph check --judge 15644 -o failing.in -- python3 main.py
  tiltgraph check tests --judge 13459 -- java Main
  tiltgraph check --judge 13460 --each class -- python3 {} > results.csv

Exit status: 0 if no board fails, 1 if one does, 2 if the solver cannot be run.";

/// `mut_arg` would put the paths behind the solver's command.
fn reword_paths(arg: clap::Arg) -> clap::Arg {
    match arg.get_id().as_str() {
        "paths" => arg.help("Files or folders of boards to try, or - for standard input"),
        _ => arg,
    }
}

/// Find a small board that your solver gets wrong, and name its mistake
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_args(reword_paths))]
pub struct Args {
    /// The Baekjoon problem that the solver is for
    #[arg(long, value_name = "ID", value_parser = values::judge())]
    judge: Judge,

    /// Check every file of this folder, with {} in the command standing for the file, and print CSV
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["paths", "output"])]
    each: Option<PathBuf>,

    /// Try N boards [default: 4000]
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with = "paths")]
    count: Option<u64>,

    /// Try boards for N seconds at most; shrinking and naming get half as long each [default: 60]
    #[arg(long, value_name = "N", value_parser = values::seconds)]
    seconds: Option<Duration>,

    /// Give the solver this long for each board [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,

    /// The same seed gives the same boards [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Save the failing board to this file, as the judge would give it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Overwrite a file that is in the way
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    input: Input,

    /// The solver and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(mut self, mut context: Context, console: &Console) -> Result<()> {
        let boards = self.input.has_paths().then(|| self.input.open(&mut context)).transpose()?;
        let seed = if boards.is_some() { self.seed.unwrap_or(0) } else { console.seed(self.seed) };
        let mut options = CheckOptions::new(self.judge, self.command.remove(0), seed);
        options.arguments = self.command;
        options.count = self.count.unwrap_or(options.count);
        options.time = self.seconds.unwrap_or(options.time);
        options.timeout = self.timeout.unwrap_or(options.timeout);
        if let Some(folder) = &self.each {
            let checked = tiltgraph::check_each(folder, &options, &context)?;
            // The rows are printed already, and the count stays out of their table.
            console.verdict("", checked.all_passed())?;
            console.note(&checked.to_string());
            return Ok(());
        }
        let output = values::file(self.output, self.force);
        let checked = tiltgraph::check(boards, &options, &output, &context)?;
        console.verdict(&checked, checked.counterexample().is_none())
    }
}
