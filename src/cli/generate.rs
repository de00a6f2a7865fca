//! `tiltgraph generate`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, Result};
use tiltgraph::{Collection, Column, Context, GenerateOptions, Size};

use super::console::Console;
use super::criteria::Criteria;
use super::input::Form;
use super::pack::Destination;
use super::values;

const EXAMPLES: &str = "\
Ctrl-C ends the search and keeps what it has found.

Examples:
  tiltgraph generate --size 10x10 --moves 40..45 --count 20 -o long.txt
  tiltgraph generate --like levels.json --moves 15..17 --count 20 --fill par=moves --in-place
  tiltgraph generate --size 8x8 --moves 1..20 --each --count 1000 -o train.jsonl
  tiltgraph generate --size 8x8,10x10 --walls 0.1,0.2,0.3 --count 10000 -o study.txt
  tiltgraph generate --size 8x8 --longest --seconds 10
  tiltgraph generate --size 7x7 --red-targets 1 --blue-targets 1 --sticky 2 --moves 12..
  tiltgraph generate --size 8x8 --thin-walls 0.25 --coins 3 --holes 0 --blues 0 --moves 20..
  tiltgraph generate --size 7x7 --moves 9..11 --count 30 --split tests --judge 13460";

/// Make new boards to order, no two alike
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Give each board the size, border, walls, marbles and tiles of one of these levels, and repeat none; other flags win
    #[arg(long, value_name = "PATH")]
    like: Vec<PathBuf>,

    /// Make N boards, for each --size and each share of --walls
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::count)]
    count: u64,

    /// Make --count boards of every length in --moves
    #[arg(long, requires = "moves", conflicts_with = "longest")]
    each: bool,

    /// The same seed and options give the same boards [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    shape: Shape,

    /// Look for the longest solutions
    #[arg(long, conflicts_with = "unsolvable")]
    longest: bool,

    /// Stop after about N layouts tried, repeatably [default: when nothing new turns up]
    #[arg(long, value_name = "N", value_parser = values::count)]
    effort: Option<u64>,

    /// Stop after N seconds
    #[arg(long, value_name = "N", conflicts_with = "effort", value_parser = values::count)]
    seconds: Option<u64>,

    /// Give each board a column or key of your own with the value of one of ours, as in par=moves; any number of times
    #[arg(long, value_name = "YOURS=OURS", value_parser = own_and_computed)]
    fill: Vec<(String, Column)>,

    #[command(flatten)]
    form: Form,

    #[command(flatten)]
    criteria: Criteria,

    #[command(flatten)]
    destination: Destination,
}

/// What each board has.
#[derive(clap::Args)]
struct Shape {
    /// Rows by columns, with the border; or several, as in 6x6,8x8
    #[arg(long, value_name = "NxM", value_delimiter = ',', value_parser = values::size, required_unless_present = "like")]
    size: Vec<Size>,

    /// Make this share of the inside wall, from 0 to 1; or several, as in 0.1,0.3 [default: it varies, or 0 with thin walls]
    #[arg(long, value_name = "SHARE", value_delimiter = ',')]
    walls: Vec<f64>,

    /// Put a thin wall on this share of the sides between floor cells, from 0 to 1
    #[arg(long, value_name = "SHARE")]
    thin_walls: Option<f64>,

    /// Place N red marbles [default: 1]
    #[arg(long, value_name = "N")]
    reds: Option<usize>,

    /// Place N blue marbles [default: 1]
    #[arg(long, value_name = "N")]
    blues: Option<usize>,

    /// Place N holes [default: 1, or none with targets]
    #[arg(long, value_name = "N")]
    holes: Option<usize>,

    /// Place N pits, which lose the game for any marble
    #[arg(long, value_name = "N")]
    pits: Option<usize>,

    /// Place N sticky cells, which stop a marble
    #[arg(long, value_name = "N")]
    sticky: Option<usize>,

    /// Place N targets for red to rest on, and no hole
    #[arg(long, value_name = "N")]
    red_targets: Option<usize>,

    /// Place N targets for blue to rest on, and no hole
    #[arg(long, value_name = "N")]
    blue_targets: Option<usize>,

    /// Place N coins for red to take; with --holes 0, the last one wins
    #[arg(long, value_name = "N")]
    coins: Option<usize>,
}

impl Shape {
    /// Sets what is given, and leaves the rest.
    fn adjust(&self, options: &mut GenerateOptions) {
        options.sizes.clone_from(&self.size);
        options.wall_shares.clone_from(&self.walls);
        options.holes = self.holes.or(options.holes);
        options.thin_walls = self.thin_walls.unwrap_or(options.thin_walls);
        options.reds = self.reds.unwrap_or(options.reds);
        options.blues = self.blues.unwrap_or(options.blues);
        options.pits = self.pits.unwrap_or(options.pits);
        options.sticky = self.sticky.unwrap_or(options.sticky);
        options.red_targets = self.red_targets.unwrap_or(options.red_targets);
        options.blue_targets = self.blue_targets.unwrap_or(options.blue_targets);
        options.coins = self.coins.unwrap_or(options.coins);
    }
}

fn own_and_computed(text: &str) -> Result<(String, Column)> {
    let sides = text.split_once('=').filter(|(own, _)| !own.trim().is_empty());
    let (own, computed) = sides.context("give your column and ours, as in par=moves")?;
    Ok((own.trim().into(), computed.trim().parse()?))
}

impl Args {
    pub fn run(self, context: Context, console: &Console) -> Result<()> {
        let mut options = GenerateOptions::new(Size::default(), console.seed(self.seed));
        self.shape.adjust(&mut options);
        options.count = self.count;
        options.each = self.each;
        options.fill = self.fill;
        options.constraints = self.criteria.constraints();
        options.exclude = self.criteria.exclude;
        options.reading = self.form.reading(self.like.iter().chain(&options.exclude), &context)?;
        options.longest = self.longest;
        options.effort = self.effort;
        options.time = self.seconds.map(Duration::from_secs);
        if self.like.is_empty() {
            return self
                .destination
                .fill(console, |pack| tiltgraph::generate(&options, pack, &context));
        }
        let levels = options.reading.apply(Collection::open(&self.like)?)?;
        let adjust = |options: &mut GenerateOptions| self.shape.adjust(options);
        self.destination.fill(console, |pack| {
            tiltgraph::generate_like(levels, &options, &adjust, pack, &context)
        })
    }
}
