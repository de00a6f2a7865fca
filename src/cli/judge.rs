//! The four Marble Escape problems on the Baekjoon online judge.

use std::io::Write;

use crate::collection::{Entry, Rejection};
use crate::graph::{Explorer, Reach};
use crate::puzzle::spell;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Judge {
    /// 1 if at most 10 tilts win, else 0
    #[value(name = "13459")]
    YesOrNo,
    /// The fewest tilts if at most 10, else -1
    #[value(name = "13460")]
    Length,
    /// As 13460, with the tilts on a second line
    #[value(name = "15644")]
    Tilts,
    /// The fewest tilts however many, else -1
    #[value(name = "15653")]
    Unlimited,
}

impl Judge {
    pub fn admit(entry: &Entry) -> Result<(), Rejection> {
        if entry.board.is_pair() {
            return Ok(());
        }
        let start = entry.board.start();
        let (reds, blues) = (start.reds().len(), start.blues().len());
        Err(entry.rejected(format!(
            "the board has {reds} red and {blues} blue marbles, but --judge needs one of each"
        )))
    }

    pub fn reach(self) -> Reach {
        Reach::FirstEscape { within: if self == Self::Unlimited { usize::MAX } else { 10 } }
    }

    /// Appends what the judge expects, after a search as far as [`Judge::reach`].
    pub fn answer(self, text: &mut Vec<u8>, explorer: &Explorer) {
        let graph = explorer.graph();
        // Writing to memory does not fail.
        let _ = match (self, graph.escapes().first()) {
            (Self::YesOrNo, escape) => writeln!(text, "{}", u8::from(escape.is_some())),
            (_, None) => writeln!(text, "-1"),
            (Self::Tilts, Some(&escape)) => {
                writeln!(text, "{}\n{}", graph.depth(escape), spell(&graph.path(escape)))
            }
            (_, Some(&escape)) => writeln!(text, "{}", graph.depth(escape)),
        };
    }
}
