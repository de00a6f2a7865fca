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
//! [`generate`], [`select`], [`tweak`], [`edit`], [`check`], [`audit`] and [`census`]. Each takes its options, an [`Output`] and a [`Context`].
//!
//! Depend on the crate with `default-features = false` to leave out the command line.

#![deny(missing_docs)]
#![forbid(unsafe_code)]

mod analysis;
mod batch;
mod best;
mod census;
mod check;
mod collection;
mod design;
mod dice;
mod error;
#[cfg(feature = "python")]
#[doc(hidden)]
pub mod for_python;
mod graph;
mod judge;
mod output;
mod puzzle;
mod report;
mod wording;

pub use analysis::{Analysis, Analyzed, Analyzer, Challenge, Column, DepthCounts, Tier};
pub use batch::{Choice, Context, Observer, Rejected, analyze_all};
pub use census::{Census, census, census_shard, merge_census};
pub use check::{Audit, CheckOptions, Checked, Mistake, audit, check};
pub use collection::{Collection, Entry, Rejection};
pub use design::{
    Condition, Constraints, GenerateOptions, Order, Packed, SelectOptions, advise, generate,
    select, tweak,
};
pub use error::{Error, ErrorKind};
pub use graph::{Edge, StateGraph, StateId, TooManyStates};
pub use judge::Judge;
pub use output::{Output, abandon_outputs};
pub use puzzle::{
    Board, BoardError, BoardErrorKind, Cell, Ending, Fingerprint, Grade, Outcome, Size, State, Tilt,
};
/// What the engine in the page runs. The two always ship together, so it is no part of the interface.
#[doc(hidden)]
pub use report::answer_page;
pub use report::{
    AnalyzeOptions, Answer, GraphFormat, GraphOptions, GraphView, Pack, PackFormat, Report,
    SolveOptions, Summary, analyze, edit, export_graph, export_graphs, solve,
};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;
