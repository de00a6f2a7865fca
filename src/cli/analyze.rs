//! `tiltgraph analyze`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::input::{self, Input};
use super::summary::{Longest, Summary};
use super::{Context, Status, signals};
use crate::analysis::{Analyst, Totals};
use crate::batch::{Batch, Flow, Job, Searcher, batches, in_order};
use crate::graph::{Explorer, Reach};
use crate::report::html::{self, Duplicates, Overview, Showcase};
use crate::report::{BoardTables, Folder, Report, Rows, Subject, total_tables};

const EXAMPLES: &str = "\
Examples:
  tiltgraph analyze levels.txt
  tiltgraph analyze tests/ -o out --only boards,html --with states";

/// Build every board's state graph, and write CSV tables and an HTML report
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

    /// Write these too: states and escape_distances are large, and left out otherwise
    #[arg(long, value_name = "REPORTS", value_delimiter = ',', value_parser = report_names(), hide_possible_values = true)]
    with: Vec<Report>,

    /// Mark solutions of at most N tilts as within_limit; the search is never cut short
    #[arg(long, value_name = "N", default_value_t = 10)]
    move_limit: usize,

    /// Overwrite files that are in the way
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    input: Input,
}

fn report_names() -> impl TypedValueParser<Value = Report> {
    let named = |name: String| {
        Report::ALL.into_iter().find(|report| report.name() == name).ok_or("no such report")
    };
    PossibleValuesParser::new(Report::ALL.map(Report::name)).try_map(named)
}

impl Args {
    fn reports(&self) -> Vec<Report> {
        let is_wanted = |report: &Report| {
            let is_chosen = if self.only.is_empty() {
                !report.is_optional()
            } else {
                self.only.contains(report)
            };
            is_chosen || self.with.contains(report) || *report == Report::Errors
        };
        Report::ALL.into_iter().filter(is_wanted).collect()
    }
}

/// What is kept of the boards once their rows are written. Each thread gathers its own.
#[derive(Default)]
struct Gathered {
    totals: Totals,
    longest: Longest,
    showcase: Showcase,
    duplicates: Duplicates,
}

impl Gathered {
    fn merged(mut self, other: Self) -> Self {
        self.totals.merge(&other.totals);
        self.longest.merge(other.longest);
        self.showcase.merge(other.showcase);
        self.duplicates.merge(other.duplicates);
        self
    }
}

#[derive(Default)]
struct Worker {
    searcher: Searcher,
    analyst: Analyst,
    tables: BoardTables,
    gathered: Gathered,
}

struct Piece {
    tables: Vec<Rows>,
    /// Sent back so that the thread that allocated them frees them, which is much cheaper.
    boards: Batch,
}

impl Worker {
    fn work(&mut self, args: &Args, reports: &[Report], mut boards: Batch, job: &Job<Piece>) {
        let Self { searcher, analyst, tables, gathered } = self;
        let send = |tables: Vec<Rows>, boards: Vec<_>| {
            let bytes =
                tables.iter().map(|rows| rows.bytes.len()).sum::<usize>() + 256 * boards.len();
            job.send(Piece { tables, boards }, bytes);
            !job.is_cancelled()
        };
        for read in &mut boards {
            if let Ok(entry) = read {
                let record = |explorer: &mut Explorer| {
                    let (graph, fingerprint) = (explorer.graph(), entry.board.fingerprint());
                    let analysis = analyst.analyze(graph);
                    let subject = Subject {
                        entry,
                        graph,
                        analysis,
                        fingerprint,
                        move_limit: args.move_limit,
                    };
                    tables.add(reports, subject, &|rows| send(vec![rows], Vec::new()));
                    gathered.totals.add(&entry.board, analysis);
                    gathered.longest.offer(entry, analysis);
                    if reports.contains(&Report::Html) {
                        gathered.showcase.offer(entry, analysis);
                        gathered.duplicates.add(entry, fingerprint);
                    }
                };
                if let Err(rejection) =
                    searcher.search(job, entry, Reach::Everything, args.input.max_states, record)
                {
                    *read = Err(rejection);
                }
            }
            if let Err(rejection) = read {
                tables.add_rejection(rejection);
            }
        }
        send(tables.take(), boards);
    }
}

pub fn run(args: &Args, Context { threads, console }: &Context) -> Result<Status> {
    let reports = args.reports();
    let mut collection = args.input.open()?;
    let mut folder = Folder::open(&args.output, &reports, args.force, &collection)?;
    signals::before_dying(folder.abandon_handle())?;

    let mut advance = input::track(&collection, console);
    let mut first_rejections = Vec::new();
    let work =
        |worker: &mut Worker, boards, job: &Job<Piece>| worker.work(args, &reports, boards, job);
    let workers =
        in_order(*threads, batches(&mut collection), work, |piece: Piece| -> Result<Flow> {
            piece.tables.iter().try_for_each(|rows| folder.write(rows))?;
            advance(piece.boards.len());
            for rejection in piece.boards.into_iter().filter_map(Result::err) {
                console.reject(&rejection);
                if first_rejections.len() < html::MAX_REJECTIONS {
                    first_rejections.push(rejection);
                }
            }
            Ok(Flow::Continue(()))
        })?;
    let status = input::finish(&collection, console, "errors.csv lists them")?;

    let gathered = workers.into_iter().map(|worker| worker.gathered).reduce(Gathered::merged);
    let Gathered { totals, longest, showcase, duplicates } = gathered.unwrap_or_default();
    let (rejected, move_limit) = (console.rejected(), args.move_limit);
    total_tables::all(&totals, rejected, move_limit)
        .iter()
        .try_for_each(|rows| folder.write(rows))?;
    if reports.contains(&Report::Html) {
        let overview = Overview {
            totals: &totals,
            move_limit,
            rejected,
            first_rejections: &first_rejections,
            duplicates,
        };
        folder.write(&Rows {
            report: Report::Html,
            bytes: html::report(overview, showcase, *threads)?.into_bytes(),
            count: 0,
        })?;
    }
    let committed =
        folder.commit(json!({ "move_limit": move_limit, "max_states": args.input.max_states }))?;
    if !console.is_quiet {
        let summary =
            Summary { totals, longest, rejected, move_limit, folder: &args.output, committed };
        console.print(|out| write!(out, "{summary}"))?;
    }
    Ok(status)
}
