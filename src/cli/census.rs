//! `tiltgraph census`.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use tiltgraph::{Context, Size};

use super::console::Console;
use super::values;

const EXAMPLES: &str = "\
An interrupted run takes up where it stopped.

Examples:
  tiltgraph census --size 6x6
  tiltgraph census --size 8x8 --shard 3/100 -o shards
  tiltgraph census --merge shards";

/// Count every board of a size by solution length, and list the longest
///
/// The boards have one red, one blue and one hole inside a wall border. It counts no mazes: no
/// thin walls, coins or other tiles.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rows by columns, with the border
    #[arg(long, value_name = "NxM", value_parser = values::size, required_unless_present = "merge")]
    size: Option<Size>,

    /// Do only part I of N, counted from 1, and write it as one file
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(u64, u64)>,

    /// Join the parts in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["size", "shard"])]
    merge: Option<PathBuf>,

    /// Write to this folder [default: reports/census/NxM]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Overwrite files that are in the way
    #[arg(long)]
    force: bool,
}

fn parse_shard(text: &str) -> Result<(u64, u64), &'static str> {
    text.split_once('/')
        .and_then(|(number, of)| Some((number.parse().ok()?, of.parse().ok()?)))
        .ok_or("give I/N with I from 1 to N")
}

impl Args {
    pub fn run(self, context: Context, console: &Console) -> Result<()> {
        let output = values::folder(self.output, self.force);
        if let Some(shards) = self.merge {
            return console.summary(tiltgraph::merge_census(&shards, &output)?);
        }
        let size = self.size.context("give --size or --merge")?;
        match self.shard {
            Some((number, of)) => {
                Ok(tiltgraph::census_shard(size, number, of, &output, &context).map(drop)?)
            }
            None => console.summary(tiltgraph::census(size, &output, &context)?),
        }
    }
}
