//! Play-testers' results, joined to the boards.
//!
//! `file` finds the table in one player's text and `row` reads its rows. `results` holds those of all
//! players and finds their boards. `figures` sums up one level, and `comparison` sets all the levels
//! against our rating.

mod comparison;
mod copies;
mod figures;
mod file;
mod file_note;
mod message;
mod results;
mod row;

pub(crate) use comparison::{Played, Playtests, Surprise};
pub(crate) use figures::Figures;
pub(crate) use results::{Level, Results};
