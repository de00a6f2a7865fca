//! The commands: arguments, progress and exit codes. One file a command.

mod analyze;
mod audit;
mod census;
mod check;
mod console;
mod criteria;
mod edit;
mod generate;
mod graph;
mod help;
mod input;
mod lint;
mod manual;
mod pack;
mod select;
mod signals;
mod solve;
mod tweak;
mod values;

use std::ffi::OsString;
use std::io;

use anyhow::Result;
use clap::{Parser, Subcommand};
use tiltgraph::{Context, ErrorKind};

use self::console::Console;

/// Exhaustive state-graph analyzer for tilt puzzles such as Marble Escape
#[derive(Parser)]
#[command(name = "tiltgraph", bin_name = "tiltgraph", version, max_term_width = 100, help_template = help::template(), after_help = help::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Work on N threads; results are the same for any N [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = values::within(1..=1024), help_heading = "General")]
    threads: Option<usize>,

    /// Print only results and errors: no progress, summary or notes
    #[arg(short, long, global = true, help_heading = "General")]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Analyze(analyze::Args),
    Solve(solve::Args),
    Graph(graph::Args),
    Generate(generate::Args),
    Select(select::Args),
    Tweak(tweak::Args),
    Lint(lint::Args),
    Edit(edit::Args),
    Check(check::Args),
    Audit(audit::Args),
    Census(census::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// Runs the command that `arguments` name, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Cli { command, threads, quiet } = Cli::parse_from(arguments);
    let console = Console::new(quiet);
    let mut context = Context::default();
    context.threads = threads;
    context.observer = &console;
    let result = command.run(context, &console);
    console.close();
    match result {
        Err(error) if !is_closed_pipe(&error) => {
            // The library's messages already end in their source's.
            let is_complete = error.is::<tiltgraph::Error>();
            console.error(if is_complete { error.to_string() } else { format!("{error:#}") });
            2
        }
        _ => console.has_errors().into(),
    }
}

impl Command {
    fn run(self, context: Context, console: &Console) -> Result<()> {
        let runs_solvers = matches!(self, Self::Check(_));
        let ends_by_itself = runs_solvers || matches!(self, Self::Generate(_));
        signals::handle(ends_by_itself.then(|| console.stop_flag()))?;
        if runs_solvers {
            signals::stop_on_hangup(console.stop_flag())?;
        }
        match self {
            Self::Analyze(args) => args.run(context, console),
            Self::Solve(args) => args.run(context),
            Self::Graph(args) => args.run(context),
            Self::Generate(args) => args.run(context, console),
            Self::Select(args) => args.run(context, console),
            Self::Tweak(args) => args.run(context, console),
            Self::Lint(args) => args.run(context, console),
            Self::Edit(args) => args.run(context),
            Self::Check(args) => args.run(context, console),
            Self::Audit(args) => args.run(context, console),
            Self::Census(args) => args.run(context, console),
            Self::Completions(args) => args.run(console),
            Self::Man(args) => args.run(console),
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let of_job = error.downcast_ref().map(tiltgraph::Error::kind);
    let of_print = error.downcast_ref().map(|cause: &io::Error| ErrorKind::Io(cause.kind()));
    of_job.or(of_print) == Some(ErrorKind::Io(io::ErrorKind::BrokenPipe))
}
