//! `tiltgraph tweak`.

use anyhow::Result;
use tiltgraph::{Constraints, Context, Order, Output};

use super::console::Console;
use super::criteria::{Criteria, Ranking};
use super::input::{Input, Which};
use super::pack::Destination;

const EXAMPLES: &str = "\
Examples:
  tiltgraph tweak level.txt
  tiltgraph tweak levels.txt --board 7 --moves 12..14 --never-strands -o better.txt
  tiltgraph tweak levels.js --board 3 --never-strands --take 1 --in-place
  tiltgraph tweak level.txt --sort difficulty --descending --take 5 --format csv

Alone, it draws a map of the edits and lists the most useful ones. With --edit, a constraint, --sort,
--take or an output option, it writes the edited boards as a collection instead.";

/// Show what every edit of one cell or thin wall would do
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Make this edit, written as tweak and lint print it: 'wall at r2c3'
    #[arg(long, value_name = "EDIT")]
    edit: Option<String>,

    #[command(flatten)]
    ranking: Ranking,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    which: Which,

    #[command(flatten)]
    criteria: Criteria,

    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(self, mut context: Context, console: &Console) -> Result<()> {
        let mut options = self.ranking.options(self.criteria);
        options.choice = self.which.choice();
        options.edit = self.edit;
        let boards = self.input.open_beside(&options.exclude, &mut context)?;
        let selects = options.constraints != Constraints::default()
            || !options.exclude.is_empty()
            || options.order != Order::Input
            || options.take.is_some()
            || options.edit.is_some();
        if selects || self.destination.is_given() {
            let job = |pack: tiltgraph::Pack| tiltgraph::tweak(boards, &options, pack, &context);
            return self.destination.fill(console, job);
        }
        let choice = options.choice.unwrap_or_default();
        tiltgraph::advise(boards, &choice, &Output::default(), &context)?;
        Ok(())
    }
}
