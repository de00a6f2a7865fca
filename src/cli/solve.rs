//! `tiltgraph solve`.

use anyhow::Result;
use tiltgraph::{Answer, Context, Judge, Output, SolveOptions, Tilt};

use super::input::{Input, Which};
use super::values;

const EXAMPLES: &str = "\
A line is `5 LDRDL`, `-1` if there is no solution, or `error` for a rejected board.

Examples:
  tiltgraph solve levels.txt
  tiltgraph solve level.txt --play LDRU --steps
  tiltgraph solve --judge 13460 < 1.in";

/// Print each board's shortest solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Count only solutions of at most N tilts [default: no limit]
    #[arg(long, value_name = "N")]
    move_limit: Option<usize>,

    /// Print every optimal solution, up to 1,000 a board
    #[arg(long)]
    all_solutions: bool,

    /// Draw the board after each tilt
    #[arg(long)]
    steps: bool,

    /// Try your own tilts, such as LDRU, and say how they end
    #[arg(long, value_name = "TILTS", value_parser = |text: &str| Tilt::parse_all(text).map(Box::<[Tilt]>::from), conflicts_with_all = ["move_limit", "all_solutions"])]
    play: Option<Box<[Tilt]>>,

    /// Print exactly what this Baekjoon problem expects
    #[arg(long, value_name = "ID", value_parser = values::judge(), conflicts_with_all = ["move_limit", "all_solutions", "steps", "play"])]
    judge: Option<Judge>,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    which: Which,
}

impl Args {
    pub fn run(self, mut context: Context) -> Result<()> {
        let mut options = SolveOptions::default();
        options.answer = match (self.judge, self.play) {
            (Some(judge), _) => Answer::Judge(judge),
            (None, Some(tilts)) => Answer::Verdict(tilts.into()),
            (None, None) if self.all_solutions => Answer::AllSolutions,
            (None, None) => Answer::Solution,
        };
        options.move_limit = self.move_limit;
        options.steps = self.steps;
        options.choice = self.which.choice();
        let boards = self.input.open(&mut context)?;
        tiltgraph::solve(boards, &options, &Output::default(), &context)?;
        Ok(())
    }
}
