//! `tiltgraph audit`.

use std::path::PathBuf;

use anyhow::Result;
use tiltgraph::{Context, Judge, Pack, PackFormat};

use super::console::Console;
use super::input::Input;
use super::values;

const EXAMPLES: &str = "\
Examples:
  tiltgraph audit tests --judge 13460
  tiltgraph audit tests --judge 13460 --split more-tests

Exit status: 0 if every test is valid, every answer is right and every known mistake is caught; else 1.";

/// Examine a set of judge tests, and which solvers' mistakes it misses
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The Baekjoon problem that the tests are for
    #[arg(long, value_name = "ID", value_parser = values::judge())]
    judge: Judge,

    /// Write small tests that catch the missed mistakes to this folder: 1.in, 1.out, …
    #[arg(long, value_name = "DIR")]
    split: Option<PathBuf>,

    /// Write them to this file as a collection instead
    #[arg(short, long, value_name = "FILE", conflicts_with = "split")]
    output: Option<PathBuf>,

    /// Overwrite files that are in the way
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    input: Input,
}

impl Args {
    pub fn run(self, mut context: Context, console: &Console) -> Result<()> {
        let tests = self.input.open(&mut context)?;
        let format = self.output.as_deref().map(PackFormat::try_of_file).transpose()?;
        let file = values::file(self.output, self.force);
        let folder = values::folder(self.split, self.force);
        let further = match format {
            Some(format) => Some(Pack::File(&file, format)),
            None => folder.path.is_some().then_some(Pack::Tests(&folder, Some(self.judge))),
        };
        let audit = tiltgraph::audit(tests, self.judge, further, &context)?;
        console.verdict(&audit, audit.is_sound())
    }
}
