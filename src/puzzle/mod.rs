//! The rules: boards, cells, tiles, thin walls, states and tilts. Nothing here knows of search.

mod board;
mod cell;
mod edit;
mod error;
mod fingerprint;
mod layers;
mod picture;
mod plain;
mod play;
mod prompt;
mod reshape;
mod rule;
#[cfg(test)]
pub(crate) mod samples;
mod state;
mod symbol;
mod thin_wall;
mod tile;
mod tilt;

pub use board::Board;
pub use cell::{Cell, Size};
pub(crate) use cell::{MAX_SIDE, bits, spell_cells};
pub use edit::{Edit, EditKind};
pub(crate) use error::Fault;
pub use error::{BoardError, BoardErrorKind};
pub use fingerprint::Fingerprint;
pub(crate) use layers::Layers;
pub(crate) use picture::draw_maze;
pub(crate) use plain::PlainBoard;
pub use play::{Ending, Grade};
pub use rule::Outcome;
pub use state::State;
pub(crate) use state::{MAX_COINS, MAX_MARBLES};
use symbol::stray;
pub(crate) use symbol::{BLUE, FLOOR, HOLE, LAYER_MARK, RED, WALL, symbol};
pub(crate) use thin_wall::Sides;
pub use thin_wall::ThinWall;
pub use tile::Tile;
pub use tilt::Tilt;
pub(crate) use tilt::spell;
