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
//! Depend on the crate with `default-features = false` to leave out the command line.

#![deny(missing_docs)]
#![forbid(unsafe_code)]
// Some of the crate's internals serve only the commands.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod batch;
#[cfg(feature = "cli")]
mod cli;
mod collection;
#[cfg(feature = "cli")]
mod design;
mod graph;
mod puzzle;
#[cfg(feature = "cli")]
mod report;

pub use analysis::{Analysis, Challenge, DepthCounts, Tier};
pub use batch::analyze_all;
pub use collection::{Collection, Entry, Rejection};
pub use graph::{Edge, StateGraph, StateId, TooManyStates};
pub use puzzle::{Board, BoardError, Cell, Fingerprint, Outcome, State, Tilt};

/// The entry point of the binary, and no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;
