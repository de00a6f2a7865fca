//! `tiltgraph generate`.

use std::time::Duration;

use anyhow::Result;
use tiltgraph::{Context, GenerateOptions, Size};

use super::console::Console;
use super::criteria::Criteria;
use super::pack::Destination;
use super::values;

const EXAMPLES: &str = "\
Ctrl-C ends the search and keeps what it has found.

Examples:
  tiltgraph generate --size 10x10 --moves 40..45 --count 20 -o long.txt
  tiltgraph generate --size 8x8 --moves 1..20 --each --count 1000 -o train.jsonl
  tiltgraph generate --size 8x8 --longest --seconds 10
  tiltgraph generate --size 7x7 --red-targets 1 --blue-targets 1 --sticky 2 --moves 12..
  tiltgraph generate --size 8x8 --thin-walls 0.25 --coins 3 --holes 0 --blues 0 --moves 20..
  tiltgraph generate --size 7x7 --moves 9..11 --count 30 --split tests --judge 13460";

/// Make new boards to order, no two alike
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rows by columns, with the border
    #[arg(long, value_name = "NxM", value_parser = values::size)]
    size: Size,

    /// Make N boards
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::count)]
    count: u64,

    /// Make --count boards of every length in --moves
    #[arg(long, requires = "moves", conflicts_with = "longest")]
    each: bool,

    /// The same seed and options give the same boards [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Make this share of the inside wall, from 0 to 1 [default: it varies, or 0 with thin walls]
    #[arg(long, value_name = "SHARE")]
    walls: Option<f64>,

    /// Put a thin wall on this share of the sides between floor cells, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    thin_walls: f64,

    /// Place N red marbles
    #[arg(long, value_name = "N", default_value_t = 1)]
    reds: usize,

    /// Place N blue marbles
    #[arg(long, value_name = "N", default_value_t = 1)]
    blues: usize,

    /// Place N holes [default: 1, or none with targets]
    #[arg(long, value_name = "N")]
    holes: Option<usize>,

    /// Place N pits, which lose the game for any marble
    #[arg(long, value_name = "N", default_value_t = 0)]
    pits: usize,

    /// Place N sticky cells, which stop a marble
    #[arg(long, value_name = "N", default_value_t = 0)]
    sticky: usize,

    /// Place N targets for red to rest on, and no hole
    #[arg(long, value_name = "N", default_value_t = 0)]
    red_targets: usize,

    /// Place N targets for blue to rest on, and no hole
    #[arg(long, value_name = "N", default_value_t = 0)]
    blue_targets: usize,

    /// Place N coins for red to take; with --holes 0, the last one wins
    #[arg(long, value_name = "N", default_value_t = 0)]
    coins: usize,

    /// Look for the longest solutions
    #[arg(long, conflicts_with = "unsolvable")]
    longest: bool,

    /// Stop after about N layouts tried, repeatably [default: when nothing new turns up]
    #[arg(long, value_name = "N", value_parser = values::count)]
    effort: Option<u64>,

    /// Stop after N seconds
    #[arg(long, value_name = "N", conflicts_with = "effort", value_parser = values::count)]
    seconds: Option<u64>,

    #[command(flatten)]
    criteria: Criteria,

    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(self, context: Context, console: &Console) -> Result<()> {
        let mut options = GenerateOptions::new(self.size, console.seed(self.seed));
        options.count = self.count;
        options.reds = self.reds;
        options.blues = self.blues;
        options.holes = self.holes;
        options.pits = self.pits;
        options.sticky = self.sticky;
        options.red_targets = self.red_targets;
        options.blue_targets = self.blue_targets;
        options.coins = self.coins;
        options.walls = self.walls;
        options.thin_walls = self.thin_walls;
        options.each = self.each;
        options.exclude = self.criteria.exclude.clone();
        options.constraints = self.criteria.constraints();
        options.longest = self.longest;
        options.effort = self.effort;
        options.time = self.seconds.map(Duration::from_secs);
        self.destination.fill(console, |pack| tiltgraph::generate(&options, pack, &context))
    }
}
