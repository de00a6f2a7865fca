//! The options that say which boards `generate`, `select` and `tweak` write.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use tiltgraph::{Condition, Constraints, Order, SelectOptions, Tier};

use super::values;

#[derive(clap::Args)]
#[command(next_help_heading = "Constraints")]
pub struct Criteria {
    /// The shortest solution takes this many tilts: 8..12, 8.., ..12 or 8
    #[arg(long, value_name = "A..B", value_parser = Constraints::parse_moves)]
    moves: Option<RangeInclusive<usize>>,

    /// The tier is easy, medium, hard or expert, or in a range such as medium..hard
    #[arg(long, value_name = "A..B", value_parser = Constraints::parse_tiers)]
    tier: Option<RangeInclusive<Tier>>,

    /// There is exactly one optimal solution
    #[arg(long)]
    one_solution: bool,

    /// The board is solvable but can strand the player: some tilts leave no way to win
    #[arg(long)]
    can_strand: bool,

    /// The board can be won from every state that the player can reach
    #[arg(long, conflicts_with = "can_strand")]
    never_strands: bool,

    /// The board has no solution
    #[arg(long, conflicts_with_all = ["moves", "tier", "one_solution", "can_strand", "never_strands"])]
    unsolvable: bool,

    /// A column of boards.csv or of your own holds this: states=100..200, world=ice, 'moves>=par', or note= for empty; any number of times
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<Condition>,

    /// It is none of the boards of PATH, rotated, mirrored, tidied or with the marbles elsewhere; any number of times
    #[arg(long, value_name = "PATH")]
    pub exclude: Vec<PathBuf>,
}

impl Criteria {
    pub fn constraints(&self) -> Constraints {
        let mut constraints = Constraints::default();
        constraints.moves = self.moves.clone();
        constraints.tier = self.tier.clone();
        constraints.unsolvable = self.unsolvable;
        constraints.one_solution = self.one_solution;
        constraints.can_strand = (self.can_strand || self.never_strands).then_some(self.can_strand);
        constraints.conditions = self.conditions.clone();
        constraints
    }
}

#[derive(clap::Args)]
pub struct Ranking {
    /// Order by this column of boards.csv or of your own, lowest first; boards without a value go last
    #[arg(long, value_name = "COLUMN")]
    sort: Option<String>,

    /// Sort highest first
    #[arg(long, requires = "sort")]
    descending: bool,

    /// Keep the first N boards
    #[arg(long, value_name = "N", value_parser = values::count)]
    take: Option<u64>,
}

impl Ranking {
    pub fn options(self, criteria: Criteria) -> SelectOptions {
        let mut options = SelectOptions::default();
        options.exclude = criteria.exclude.clone();
        options.constraints = criteria.constraints();
        options.take = self.take;
        if let Some(column) = self.sort {
            options.order = Order::By { column, is_descending: self.descending };
        }
        options
    }
}
