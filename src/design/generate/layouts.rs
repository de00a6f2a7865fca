//! The longest starts of a draft's walls, wherever its pieces are.
//!
//! Only for options that pass `GenerateOptions::can_search_layouts`.

use super::draft::Draft;
use crate::dice::Dice;
use crate::layouts::{AllStarts, EveryHole, PlainLayout};
use crate::puzzle::{Size, WALL};

/// The longest start of one red and one blue.
pub struct Longest {
    /// 0 if no start is solvable.
    pub moves: usize,
    /// What it took to find, in states of a forward search.
    pub work: usize,
}

#[derive(Default)]
pub struct LayoutSearch {
    every_hole: EveryHole,
    one_hole: AllStarts,
    has_every_hole: bool,
}

impl LayoutSearch {
    /// The hole may lie anywhere if it `is_free` and the grid is small, and stays otherwise.
    pub fn longest(&mut self, draft: &Draft, is_free: bool) -> Longest {
        let inner = draft.size.inner();
        self.has_every_hole = is_free && inner.area() <= EveryHole::MAX_CELLS;
        if self.has_every_hole {
            let is_floor = |cell: usize| draft.symbols[outer(inner, cell)] != WALL;
            self.every_hole.search(PlainLayout { size: inner, is_floor }, false);
            let moves = self.every_hole.lengths.longest();
            return Longest { moves, work: self.every_hole.work(moves) };
        }
        let is_floor = |cell: usize| draft.symbols[cell] != WALL;
        self.one_hole.search(PlainLayout { size: draft.size, is_floor }, draft.hole());
        let mut longest = 0;
        self.one_hole.each_start(|_, _, length| longest = longest.max(length.unwrap_or(0)));
        Longest { moves: longest, work: self.one_hole.work() }
    }

    /// The draft that was last searched, with its pieces on one of the starts of that `length`.
    pub fn place(&self, draft: &Draft, length: usize, dice: &mut Dice) -> Option<Draft> {
        let pieces = if self.has_every_hole {
            let start = dice.pick(|| self.every_hole.lengths.starts(length))?;
            [start.hole, start.red, start.blue?].map(|cell| outer(draft.size.inner(), cell))
        } else {
            let hole = draft.hole();
            let mut starts = Vec::new();
            self.one_hole.each_start(|red, blue, found| {
                starts.extend((found == Some(length)).then_some([hole, red, blue]))
            });
            *starts.get(dice.below(starts.len()))?
        };
        Some(draft.with_pieces(pieces))
    }
}

/// The number of an inner cell in the grid with its border.
fn outer(inner: Size, cell: usize) -> usize {
    (cell / inner.cols + 1) * (inner.cols + 2) + cell % inner.cols + 1
}
