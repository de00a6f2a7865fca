//! Every board of a size with one red, one blue and one hole, counted by solution length.
//!
//! Only the floor that is connected to the hole decides a board. So the census searches each
//! connected *region* once, up to symmetry, and multiplies by the ways to fill the cells that
//! neither belong to it nor wall it in.
//!
//! It takes no board from outside: it makes plain ones, and has the longest confirmed by the
//! ordinary analysis.

mod count;
mod interior;
mod job;
mod longest;
mod merge;
mod results;
mod shard;
mod tally;

pub use job::{census, census_shard, merge_census};
pub use results::Census;

use crate::error::{Error, ErrorKind};

fn unsound(message: String) -> Error {
    Error::new(ErrorKind::Census, message)
}
