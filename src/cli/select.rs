//! `tiltgraph select`.

use std::path::PathBuf;

use anyhow::Result;
use tiltgraph::{Column, Context, Order, SelectOptions};

use super::console::Console;
use super::criteria::Criteria;
use super::input::{Input, Which};
use super::pack::Destination;
use super::values;

const EXAMPLES: &str = "\
Examples:
  tiltgraph select levels.txt --dedupe --never-strands --ramp 30 -o pack.txt
  tiltgraph select levels.txt --sort difficulty --descending --take 10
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

    /// Order by this column of boards.csv, lowest first; boards without a value go last
    #[arg(long, value_name = "KEY", value_parser = values::numeric_column())]
    sort: Option<Column>,

    /// Sort highest first
    #[arg(long, requires = "sort")]
    descending: bool,

    /// Keep the first N boards
    #[arg(long, value_name = "N", value_parser = values::count)]
    take: Option<u64>,

    /// Pick N solvable boards that rise evenly in difficulty
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with_all = ["sort", "take", "unsolvable"])]
    ramp: Option<u64>,

    /// Put the boards of PATH in the ramp whatever they are; any number of times
    #[arg(long, value_name = "PATH", requires = "ramp")]
    keep: Vec<PathBuf>,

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
        let mut options = SelectOptions::default();
        options.tidy = self.tidy;
        options.exclude = self.criteria.exclude.clone();
        options.constraints = self.criteria.constraints();
        options.dedupe = self.dedupe;
        options.take = self.take.or(self.ramp);
        options.keep = self.keep;
        options.order = match self.sort {
            Some(column) if self.descending => Order::Descending(column),
            Some(column) => Order::Ascending(column),
            None if self.ramp.is_some() => Order::Ramp,
            None => Order::Input,
        };
        options.choice = self.which.choice();
        let boards = self.input.open(&mut context)?;
        self.destination.fill(console, |pack| tiltgraph::select(boards, &options, pack, &context))
    }
}
