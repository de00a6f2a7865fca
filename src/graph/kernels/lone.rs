//! The fewest tilts of a marble that is alone on the board: a search over cells, with no graph.

use super::Slides;
use crate::puzzle::Cell;

#[derive(Default)]
pub struct Lone {
    /// The cells reached, by depth.
    reached: Vec<Cell>,
    is_reached: Vec<bool>,
}

impl Lone {
    /// The fewest tilts from `start` to the hole, and the number of states found on the way.
    pub fn solve(&mut self, slides: &Slides, start: Cell) -> Option<(usize, usize)> {
        let Self { reached, is_reached } = self;
        is_reached.clear();
        is_reached.resize(slides.size.area(), false);
        is_reached[slides.size.index(start)] = true;
        // Each stop is written, and kept only if it is new: a branch there would mispredict.
        reached.resize(reached.len().max(slides.size.area() + 1), start);
        reached[0] = start;
        let (mut layer, mut found, mut moves) = (0..1, 1, 0);
        while !layer.is_empty() {
            moves += 1;
            for place in layer.clone() {
                for stop in slides.from(reached[place]).map(|stop| Cell(stop as u16)) {
                    reached[found] = stop;
                    found += usize::from(!std::mem::replace(
                        &mut is_reached[slides.size.index(stop)],
                        true,
                    ));
                }
            }
            if is_reached[slides.size.index(slides.hole)] {
                return Some((moves, found));
            }
            layer = layer.end..found;
        }
        None
    }
}
