//! Exhaustive state graphs of tilt puzzles.
//!
//! A [`Board`] is tilted until every red marble has dropped through the hole, and no blue one may.
//! [`StateGraph`] holds every state that the board can reach, [`Analysis`] measures that graph, and
//! [`analyze_all`] does both for a whole [`Collection`] in parallel.
//!
//! ```
//! use tiltgraph::{Analysis, Board, StateGraph};
//!
//! let board: Board = "R..#/.#.B/..O.".parse()?;
//! let analysis = Analysis::of(&StateGraph::new(&board)?);
//! assert_eq!(analysis.moves, Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Whole jobs do what the commands of the same names do: [`analyze`], [`solve`], [`export_graph`],
//! [`generate`], [`select`], [`tweak`], [`lint`], [`edit`], [`check`], [`audit`] and [`census`]. Each takes its options, an [`Output`] and a [`Context`].
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `cli`, the default | the binary; depend on the crate with `default-features = false` to leave it out |
//! | `arrow` | the module `arrow`, which has the tables in memory |
//! | `command` | `run_command`, for a program that ships the command line as its own |

#![deny(missing_docs)]
#![forbid(unsafe_code)]

// The command line names the library as any other client does.
#[cfg(feature = "command")]
extern crate self as tiltgraph;

mod analysis;
mod batch;
mod best;
mod census;
mod check;
#[cfg(feature = "command")]
#[expect(clippy::field_reassign_with_default, reason = "in the binary, it has no other way")]
mod cli;
mod collection;
mod common_folder;
mod design;
mod dice;
mod draw;
mod error;
mod extension;
mod graph;
mod judge;
mod layouts;
mod options;
mod output;
mod pack;
mod page;
mod playtests;
mod puzzle;
mod report;
mod tables;
mod wording;

pub use analysis::{
    Advice, Analysis, Analyzed, Analyzer, Challenge, DepthCounts, Effect, Goal, Obstacle,
    Suggestion, Tier,
};
pub use batch::{Choice, Context, Observer, Rejected, analyze_all};
pub use census::{Census, census, census_shard, merge_census};
pub use check::{Audit, CheckOptions, Checked, CheckedEach, Mistake, audit, check, check_each};
#[cfg(any(unix, windows))]
pub use collection::CollectionPart;
pub use collection::{Collection, Entry, OwnValue, Rejection, own_titles};
pub use design::{
    Condition, Constraints, Failure, GenerateOptions, LintOptions, Linted, Order, Packed, Project,
    Reading, Repair, SelectOptions, advise, edit, generate, generate_like, lint, select, tweak,
};
pub use draw::{GraphFormat, GraphOptions, GraphView};
pub use error::{Error, ErrorKind};
pub use graph::{Edge, StateGraph, StateId, TooManyStates};
pub use judge::Judge;
pub use options::rename_options;
pub use output::{Output, abandon_outputs};
pub use pack::{Pack, PackFormat};
/// What the engine in the page runs. The two always ship together, so it is no part of the interface.
#[doc(hidden)]
pub use page::answer_page;
pub use puzzle::{
    Board, BoardError, BoardErrorKind, Cell, Edit, EditKind, Ending, Fingerprint, Grade, Outcome,
    Size, State, ThinWall, Tile, Tilt,
};
#[cfg(feature = "arrow")]
pub use report::arrow;
pub use report::{
    AnalyzeOptions, Answer, SolveOptions, Summary, analyze, export_graph, export_graphs, solve,
};
pub use tables::{Column, Grouping, Report, TableFormat, Value};

/// Runs the `tiltgraph` command, and returns its exit status. The first argument is the program's name.
///
/// It takes over the process as a `main` would: it prints, handles signals, and exits on `--help`,
/// on bad usage and on Ctrl-C.
///
/// ```no_run
/// std::process::exit(tiltgraph::run_command(std::env::args_os()).into());
/// ```
#[cfg(feature = "command")]
pub fn run_command(arguments: impl IntoIterator<Item = std::ffi::OsString>) -> u8 {
    cli::run(arguments)
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
