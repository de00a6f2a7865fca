//! The boards that `--exclude` leaves out.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use crate::analysis::tidied;
use crate::batch::{Context, Flow, Outbox, Rejected, Searcher, Task, each_board_of};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::Result;
use crate::graph::StateGraph;
use crate::puzzle::{Board, Fingerprint};

/// Boards by their fingerprints once tidied.
#[derive(Default)]
pub struct Excluded(FxHashSet<Fingerprint>);

impl Excluded {
    /// `boards` are those under `paths`.
    pub fn read(
        mut boards: Collection,
        paths: &[PathBuf],
        context: &Context,
    ) -> Result<(Self, Rejected)> {
        let mut excluded = Self::default();
        if paths.is_empty() {
            return Ok((excluded, Rejected::default()));
        }
        let finished = each_board_of(&mut boards, None, context, &Identify, |fingerprints| {
            excluded.0.extend(fingerprints.iter());
            Ok(Flow::GoOn)
        })?;
        Ok((excluded, finished.rejected))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn holds(&self, board: &Board, graph: &StateGraph) -> bool {
        !self.is_empty() && self.0.contains(&tidied(board, graph).fingerprint())
    }
}

struct Identify;

impl Task for Identify {
    type Kept = ();
    type Piece = Vec<Fingerprint>;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        _: &mut (),
        out: &mut Outbox<Self::Piece>,
    ) -> Result<(), Rejection> {
        searcher.explore(entry, |graph| out.push(tidied(&entry.board, graph).fingerprint()))
    }
}
