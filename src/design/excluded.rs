//! The boards that `--exclude` leaves out.

use rustc_hash::FxHashSet;

use crate::batch::{ChunkWriter, Context, Rejected, Searcher, Task, each_given_board};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::Result;
use crate::graph::StateGraph;
use crate::puzzle::{Board, Fingerprint};

/// The fingerprints of boards once tidied, and of grounds. A ground has no marble, so the two never meet.
#[derive(Default)]
pub struct Excluded(FxHashSet<Fingerprint>);

impl Excluded {
    /// `files` has been opened on any number of paths.
    pub fn read(
        files: Collection,
        in_memory: &[Board],
        context: &Context,
    ) -> Result<(Self, Rejected)> {
        let mut excluded = Self::default();
        let entries = in_memory.iter().map(|board| Entry::new(0, board.clone())).collect();
        let rejected = each_given_board(files, entries, context, &Identify, |fingerprints| {
            excluded.0.extend(fingerprints.iter());
        })?;
        Ok((excluded, rejected))
    }

    /// Adds a board by its fingerprint once tidied.
    pub fn add(&mut self, tidied: Fingerprint) {
        self.0.insert(tidied);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn holds(&self, graph: &StateGraph) -> bool {
        !self.is_empty()
            && (self.0.contains(&Fingerprint::of_ground(graph.board()))
                || self.0.contains(&graph.tidied_board().fingerprint()))
    }
}

/// The task that gives the fingerprints of each board's ground, and of the board once tidied.
struct Identify;

impl Task for Identify {
    type PerThread = ();
    type Chunk = Vec<Fingerprint>;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        _: &mut (),
        out: &mut ChunkWriter<Self::Chunk>,
    ) -> Result<(), Rejection> {
        out.push(Fingerprint::of_ground(&entry.board));
        searcher.explore(entry, |graph| out.push(graph.tidied_board().fingerprint()))
    }
}
