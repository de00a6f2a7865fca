//! The rules: boards, cells, states and tilts. Nothing here knows of search.

mod board;
mod cell;
mod fault;
mod fingerprint;
mod state;
mod tilt;

pub use board::Board;
pub(crate) use board::{BLUE, FLOOR, HOLE, MAX_SIDE, RED, WALL, symbol};
pub use cell::Cell;
pub(crate) use cell::{Size, bits};
pub use fault::BoardError;
pub(crate) use fault::Fault;
pub use fingerprint::Fingerprint;
pub(crate) use state::MAX_MARBLES;
pub use state::State;
pub use tilt::{Outcome, Tilt};
pub(crate) use tilt::{roll, spell};
