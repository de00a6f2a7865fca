//! The fewest tilts of a marble that is alone on the board: a search over cells, with no graph.

use super::Slides;
use crate::puzzle::Cell;

#[derive(Default)]
pub struct LoneSearch {
    /// The cells reached, by depth.
    reached: Vec<Cell>,
    is_reached: Vec<bool>,
}

impl LoneSearch {
    /// The fewest tilts that bring it from any of the `starts` to a hole, if any do.
    pub fn solve(&mut self, slides: &Slides, starts: impl Iterator<Item = Cell>) -> Option<usize> {
        let Self { reached, is_reached } = self;
        is_reached.clear();
        is_reached.resize(slides.size.area(), false);
        // Each stop is written, and kept only if it is new: a branch there would mispredict.
        reached.resize(reached.len().max(slides.size.area() + 1), slides.hole);
        let mut found = 0;
        for start in starts {
            reached[found] = start;
            found +=
                usize::from(!std::mem::replace(&mut is_reached[slides.size.index(start)], true));
        }
        let mut layer = 0..found;
        let mut moves = 0;
        while !layer.is_empty() {
            moves += 1;
            for place in layer.clone() {
                for stop in slides.from(reached[place]).map(|stop| Cell(stop as u16)) {
                    reached[found] = stop;
                    let is_old = &mut is_reached[slides.size.index(stop)];
                    found += usize::from(!*is_old);
                    *is_old = true;
                }
            }
            if is_reached[slides.size.index(slides.hole)] {
                return Some(moves);
            }
            layer = layer.end..found;
        }
        None
    }
}
