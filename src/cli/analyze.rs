//! `tiltgraph analyze`.

use std::path::PathBuf;

use anyhow::{Context as _, Result, bail};
use clap::builder::TypedValueParser;
use tiltgraph::{AnalyzeOptions, Context, Report, TableFormat};

use super::console::Console;
use super::input::Input;
use super::values;

const EXAMPLES: &str = "\
Examples:
  tiltgraph analyze levels.txt --open
  tiltgraph analyze tests/ -o out --only boards,html --with states
  tiltgraph analyze study.txt --group-by rows,density
  tiltgraph analyze levels.csv --carry id --results results/";

/// Build every board's state graph, and write CSV tables and an HTML report
///
/// A state is where the marbles rest, and in an escape state the game is won. A board strands the
/// player if some tilts leave no way to win. Stoppers are tilts on which one marble must stop another.
///
/// The reports replace those of an earlier run only once all are written.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write the reports to this folder, in place of an earlier run's
    #[arg(short, long, value_name = "DIR", default_value = "reports")]
    output: PathBuf,

    /// Write only these reports, and errors.csv
    #[arg(long, value_name = "REPORTS", value_delimiter = ',', value_parser = report_names())]
    only: Vec<Report>,

    /// Write these too: states, edges and escape_distances, which are large, traps, or changes between two PATHs
    #[arg(long, value_name = "REPORTS", value_delimiter = ',', value_parser = report_names(), hide_possible_values = true)]
    with: Vec<Report>,

    /// Mark solutions of at most N tilts as within_limit; the search is never cut short
    #[arg(long, value_name = "N", default_value_t = AnalyzeOptions::default().move_limit)]
    move_limit: usize,

    /// Make a collection of each `path`, of each `file`, or of each combination of values in some
    /// columns, ours or yours, as in rows,density; up to 10,000
    #[arg(long, value_name = "WHAT", value_delimiter = ',', default_value = "path")]
    group_by: Vec<String>,

    /// Write the tables in this format; Parquet is typed, and far smaller
    #[arg(long, default_value = "csv", value_parser = values::one_of(TableFormat::ALL.iter().map(|&it| (it, it.name()))))]
    format: TableFormat,

    /// Add these columns of your own to the end of boards.csv
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    carry: Vec<String>,

    /// Join play-testers' results to the boards: a CSV file a player, or a folder; any number of times
    #[arg(long, value_name = "PATH", required_if_eq_any = [("only", "playtests"), ("with", "playtests")])]
    results: Vec<PathBuf>,

    /// Show the report in your browser
    #[arg(long)]
    open: bool,

    /// Overwrite files that are in the way
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    input: Input,
}

fn report_names() -> impl TypedValueParser<Value = Report> {
    values::one_of(Report::ALL.iter().map(|&report| (report, report.name())))
}

impl Args {
    pub fn run(self, mut context: Context, console: &Console) -> Result<()> {
        let mut options = AnalyzeOptions::default();
        options.move_limit = self.move_limit;
        options.group_by = tiltgraph::Grouping::named(&self.group_by);
        options.format = self.format;
        options.carry = self.carry;
        options.results = self.results;
        if !self.only.is_empty() {
            options.reports = self.only;
        }
        options.reports.extend(self.with);
        if self.open && !options.reports.contains(&Report::Html) {
            bail!("--open shows report.html: add html to --only");
        }
        let page = self.output.join(Report::Html.file());
        let boards = self.input.open(&mut context)?;
        let output = values::folder(Some(self.output), self.force);
        console.summary(tiltgraph::analyze(boards, &options, &output, &context)?)?;
        if self.open {
            // An absolute path cannot be taken for an option or an address.
            let opened = std::path::absolute(page).and_then(open::that_detached);
            opened.context("the reports are written, but no browser could be started")?;
        }
        Ok(())
    }
}
