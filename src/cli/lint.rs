//! `tiltgraph lint`.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, bail};
use tiltgraph::{Condition, Context, Failure, LintOptions, Observer, Repair};

use super::console::Console;
use super::criteria::Criteria;
use super::input::Input;

const EXAMPLES: &str = "\
A level must be readable, solvable, no duplicate of an earlier one, and meet the constraints.
With no PATH, it takes the levels that tiltgraph.toml names. The rules there hold unless a flag replaces them.

Examples:
  tiltgraph lint levels.json --require 'moves>=par' --never-strands
  tiltgraph lint";

/// Check a game's levels, as in CI, and say how to mend those that fail
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Each level meets this, as in 'moves>=par' or states=20..; any number of times
    #[arg(long, value_name = "CONDITION")]
    require: Vec<Condition>,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    criteria: Criteria,
}

impl Args {
    pub fn run(mut self, mut context: Context, console: &Console) -> Result<()> {
        if !self.input.has_paths()
            && let Some(project) = tiltgraph::Project::find(".")?
        {
            if project.levels().is_empty() {
                bail!("the list `levels` in tiltgraph.toml is empty");
            }
            self.input.paths = project.levels().into();
        }
        let reading = self
            .input
            .form
            .reading(self.input.paths.iter().chain(&self.criteria.exclude), &context)?;
        let levels = self.input.open_as(&reading, &mut context)?;
        let mut options = LintOptions::default();
        options.constraints = self.criteria.constraints();
        options.require = self.require;
        options.exclude = self.criteria.exclude;
        options.project = reading.project;
        let linted = tiltgraph::lint(levels, &options, &context)?;
        let mut lines = String::new();
        for failure in &linted.failures {
            writeln!(lines, "{failure}")?;
            failure.repair.iter().try_for_each(|repair| writeln!(lines, "  {repair}"))?;
            command_for(failure, &self.input)
                .iter()
                .try_for_each(|it| writeln!(lines, "  {it}"))?;
        }
        console.verdict(lines, linted.failures.is_empty())?;
        console.note(&linted.to_string());
        Ok(())
    }
}

/// The command that makes the repair, if the level is in a file that can be changed.
fn command_for(failure: &Failure, input: &Input) -> Option<String> {
    let Some(Repair::Found { edit, board, .. }) = failure.repair else { return None };
    let file = Some(&*failure.source).filter(|file| Path::new(file).is_file())?;
    let file = if file.starts_with('-') { format!("./{file}") } else { file.into() };
    let (board, edit) = (board.to_string(), edit.to_string());
    let flags = input.form.flags();
    let words = ["tiltgraph", "tweak", &file, "--board", &board, "--edit", &edit, "--in-place"];
    let command =
        shlex::try_join(words.into_iter().chain(flags.iter().map(String::as_str))).ok()?;
    (!command.contains(char::is_control)).then_some(command)
}
