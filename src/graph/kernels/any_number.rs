//! A tilt of more marbles than one vector holds, on the [`State`] itself.

use super::Slides;
use crate::graph::tilting::{Successors, Tilting};
use crate::puzzle::{Cell, MAX_MARBLES, State, Tilt};

/// The state after `tilt`, or `None` if a blue marble drops.
///
/// Packed with the same stop keep their order, so each ends as many cells short of the stop as it
/// has marbles ahead. That count goes over whole arrays, which the compiler turns into vectors.
fn roll(state: &State, tilt: Tilt, slides: &Slides) -> Option<State> {
    // A marble's lead is the higher, the further in front it is.
    let mut stops = [slides.hole; MAX_MARBLES];
    let mut leads = [0; MAX_MARBLES];
    for (marble, &cell) in state.marbles().iter().enumerate() {
        stops[marble] = Cell(slides.from(cell)[tilt as usize] as u16);
        leads[marble] = if matches!(tilt, Tilt::Down | Tilt::Right) { cell.0 } else { !cell.0 };
    }
    let (reds, marbles) = (state.reds().len(), state.marbles().len());
    if stops[reds..marbles].contains(&slides.hole) {
        return None;
    }
    let mut rests = [slides.hole; MAX_MARBLES];
    let mut staying = 0;
    for (&stop, &lead) in stops.iter().zip(&leads).filter(|(stop, _)| **stop != slides.hole) {
        let is_ahead = |other: usize| u16::from((stops[other] == stop) & (leads[other] > lead));
        let ahead: u16 = (0..MAX_MARBLES).map(is_ahead).sum();
        rests[staying] = Cell(stop.0.wrapping_sub(ahead.wrapping_mul(tilt.step())));
        staying += 1;
    }
    let (reds, blues) = rests[..staying].split_at_mut(staying - (marbles - reds));
    reds.sort_unstable();
    blues.sort_unstable();
    Some(State::new(reds, blues))
}

impl Tilting<State> for Slides {
    fn successors(&self, state: &State) -> Successors<State> {
        Successors::one_by_one(state, state.is_escape(), |tilt| roll(state, tilt, self))
    }

    fn is_escape(&self, state: &State) -> bool {
        state.is_escape()
    }
}
