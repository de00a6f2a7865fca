//! `tiltgraph select`.

use std::path::PathBuf;

use anyhow::Result;
use tiltgraph::{Context, Order};

use super::console::Console;
use super::criteria::{Criteria, Ranking};
use super::input::{Input, Which};
use super::pack::Destination;
use super::values;

const EXAMPLES: &str = "\
Examples:
  tiltgraph select levels.txt --dedupe --never-strands --ramp 30 -o pack.txt
  tiltgraph select levels.txt --sort difficulty --descending --take 10
  tiltgraph select levels.csv --results results/ --sort ranking_seconds -o ordered.csv
  tiltgraph select levels.json --dedupe --sort moves --in-place
  tiltgraph select levels.json --with hints -o hints.json
  tiltgraph select levels.txt --moves 9..11 --split tests --judge 13460";

/// Filter, sort and pick boards from a collection
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// First wall up the floor that no marble can roll over or rest on
    #[arg(long)]
    tidy: bool,

    /// Drop boards that repeat an earlier one, rotated, mirrored or not
    #[arg(long)]
    dedupe: bool,

    #[command(flatten)]
    ranking: Ranking,

    /// Pick N solvable boards that rise evenly in difficulty
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with_all = ["sort", "take", "unsolvable"])]
    ramp: Option<u64>,

    /// Put the boards of PATH in the ramp whatever they are; any number of times
    #[arg(long, value_name = "PATH", requires = "ramp")]
    keep: Vec<PathBuf>,

    /// Put the boards in a random order; with --take, that is a fair sample
    #[arg(long, conflicts_with_all = ["sort", "ramp"])]
    shuffle: bool,

    /// The same seed and input give the same order [default: a new one, which is printed]
    #[arg(long, value_name = "S", requires = "shuffle")]
    seed: Option<u64>,

    /// Read play-testers' results, so that --where and --sort take the columns of playtests.csv:
    /// a CSV file a player, or a folder; any number of times
    #[arg(long, value_name = "PATH")]
    results: Vec<PathBuf>,

    /// In JSON, add the best tilts from each state that can still be won
    #[arg(long, value_name = "KEY", value_parser = ["hints"])]
    with: Option<String>,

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
        options.tidy = self.tidy;
        options.dedupe = self.dedupe;
        options.keep = self.keep;
        options.results = self.results;
        if self.ramp.is_some() {
            options.order = Order::Ramp;
            options.take = self.ramp;
        } else if self.shuffle {
            options.order = Order::Shuffled { seed: console.seed(self.seed) };
        }
        options.choice = self.which.choice();
        options.hints = self.with.is_some();
        let boards = self
            .input
            .open_beside(&[&options.exclude[..], &options.keep].concat(), &mut context)?;
        self.destination.fill(console, |pack| tiltgraph::select(boards, &options, pack, &context))
    }
}
