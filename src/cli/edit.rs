//! `tiltgraph edit`.

use std::path::PathBuf;

use anyhow::Result;
use tiltgraph::Context;

use super::input::{Input, Which};
use super::values;

const EXAMPLES: &str = "\
Examples:
  tiltgraph edit -o editor.html                       a blank board
  tiltgraph edit levels.csv -o editor.html            a whole file
  tiltgraph edit levels.txt --board 7 -o editor.html  one board of it";

/// Write a level editor, as one page for your browser
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write the page to this file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Overwrite a file that is in the way
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    which: Which,
}

impl Args {
    pub fn run(self, mut context: Context) -> Result<()> {
        let choice = self.which.choice();
        let is_blank = choice.is_none() && self.input.is_absent()?;
        let boards = (!is_blank).then(|| self.input.open(&mut context)).transpose()?;
        let output = values::file(Some(self.output), self.force);
        tiltgraph::edit(boards, &choice.unwrap_or_default(), &output, &context)?;
        Ok(())
    }
}
