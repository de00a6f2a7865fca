//! Tidying: walling up the floor that plays no part in a board.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use crate::batch::{Context, Flow, Outbox, Rejected, Searcher, Task, each_board_of};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::Result;
use crate::graph::StateGraph;
use crate::puzzle::{Board, FLOOR, Fingerprint, Tilt, WALL};

/// `board` with a wall on every floor cell that no marble can roll over or rest on, even in a
/// losing tilt. Its `graph` stays the same.
pub fn tidied(board: &Board, graph: &StateGraph) -> Board {
    let size = board.size();
    let (mut is_rest, mut symbols) = (vec![false; size.area()], board.symbols().to_vec());
    for state in graph.states().map(|id| graph.state(id)).filter(|state| !state.is_escape()) {
        state.marbles().iter().for_each(|&cell| is_rest[size.index(cell)] = true);
    }
    symbols.iter_mut().filter(|symbol| **symbol == FLOOR).for_each(|symbol| *symbol = WALL);
    for rest in (0..size.area()).filter(|&index| is_rest[index]).map(|index| size.cell(index)) {
        for tilt in Tilt::ALL {
            // What another marble keeps this one from, that marble passes itself.
            let ray = std::iter::successors(Some(rest), |cell| cell.towards(tilt));
            for cell in ray.take_while(|&cell| cell != board.hole() && !board.is_wall(cell)) {
                symbols[size.index(cell)] = board.symbols()[size.index(cell)];
            }
        }
    }
    Board::from_symbols(size, symbols).expect("the hole and the marbles stay")
}

/// The boards that `--exclude` names, by their fingerprints once tidied.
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
