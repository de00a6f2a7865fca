//! The longest starts of a draft's walls, wherever its pieces are.

use super::draft::Draft;
use crate::dice::Dice;
use crate::layouts::{AllStarts, EveryHole};
use crate::puzzle::{Size, WALL};

/// On a larger grid, one search of all starts costs more than it gains.
pub const MAX_AREA: usize = 40 * 40;

#[derive(Default)]
pub struct LayoutSearch {
    every_hole: EveryHole,
    one_hole: AllStarts,
    has_every_hole: bool,
}

impl LayoutSearch {
    /// The length of the longest start of one red and one blue, and the work that it took to find.
    /// The hole may lie anywhere if that `is_free` and the grid is small, and stays otherwise.
    pub fn longest(&mut self, draft: &Draft, is_free: bool) -> (usize, usize) {
        let inner = draft.size.inner();
        self.has_every_hole = is_free && inner.area() <= EveryHole::MAX_CELLS;
        if self.has_every_hole {
            let is_floor =
                |cell: usize| u64::from(draft.symbols[outer(inner, cell)] != WALL) << cell;
            let floor: u64 = (0..inner.area()).map(is_floor).sum();
            self.every_hole.search(inner, floor, false);
            let longest = self.every_hole.lengths.longest();
            return (longest, floor.count_ones().pow(2) as usize * (longest + 8) / 150);
        }
        self.one_hole.search(draft.size, draft.hole(), |cell| draft.symbols[cell] != WALL);
        let mut longest = 0;
        self.one_hole.each_start(|_, _, length| longest = longest.max(length.unwrap_or(0)));
        (longest, self.one_hole.work())
    }

    /// The draft that was last searched, with its pieces on one of the starts of that `length`.
    pub fn place(&self, draft: &Draft, length: usize, dice: &mut Dice) -> Option<Draft> {
        let pieces = if self.has_every_hole {
            let start = dice.pick(|| self.every_hole.lengths.starts(length))?;
            [start.hole, start.red, start.blue?].map(|cell| outer(draft.size.inner(), cell))
        } else {
            let (hole, mut starts) = (draft.hole(), Vec::new());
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
