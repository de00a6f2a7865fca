//! The commands: arguments, progress and exit codes. One file a command.

mod analyze;
mod census;
mod census_results;
mod console;
mod criteria;
mod generate;
mod graph;
mod input;
mod judge;
mod manual;
mod select;
mod signals;
mod sink;
mod solve;
mod summary;
mod values;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use console::Console;

const AFTER_HELP: &str = "\
Examples:
  tiltgraph analyze levels.txt     write reports/report.html and the CSV tables
  tiltgraph solve levels.txt       print each board's shortest solution

Exit status:
  0  every board was handled
  1  boards or files were rejected, or fewer boards were found than asked for, or none matched
  2  the run could not be done";

/// Exhaustive state-graph analyzer for tilt puzzles such as Marble Escape
#[derive(Parser)]
#[command(name = "tiltgraph", bin_name = "tiltgraph", version, max_term_width = 100, after_help = AFTER_HELP)]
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
    Census(census::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// What every command is given besides its own arguments.
struct Context {
    threads: Option<usize>,
    console: Console,
}

/// How a run that came to its end went.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Complete = 0,
    /// Something was rejected, or too little was found.
    Partial = 1,
}

impl Status {
    fn complete_if(is_complete: bool) -> Self {
        if is_complete { Self::Complete } else { Self::Partial }
    }
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let Cli { command, threads, quiet } = Cli::parse();
    let context = Context { threads, console: Console::new(quiet) };
    let result: Result<Status> = match command {
        Command::Analyze(args) => analyze::run(&args, &context),
        Command::Solve(args) => solve::run(&args, &context),
        Command::Graph(args) => graph::run(&args, &context),
        Command::Generate(args) => generate::run(&args, &context),
        Command::Select(args) => select::run(&args, &context),
        Command::Census(args) => census::run(&args, &context),
        Command::Completions(args) => args.run(&context),
        Command::Man(args) => args.run(&context),
    };
    context.console.end_progress();
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if error.chain().any(is_closed_pipe) => {
            ExitCode::from(Status::complete_if(context.console.rejected() == 0) as u8)
        }
        Err(error) => {
            context.console.error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    cause.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
