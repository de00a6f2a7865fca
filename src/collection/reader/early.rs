//! Boards that are given in a pause of their pipe, before the parser has seen what follows them.
//!
//! A program that drives `solve` sends a board and waits for the answer, while the parser wants the
//! next line first. So a board that looks whole is given early. The parser knows nothing of that,
//! and reads the same with pauses as without. When it comes to the board, the two are compared.

use std::collections::VecDeque;

use crate::collection::Found;
use crate::puzzle::Board;

/// Each board that was given early and that the parser has not come to; `None` for a rejection.
#[derive(Default)]
pub(super) struct GivenEarly(VecDeque<Option<Board>>);

impl GivenEarly {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, found: &Found) {
        self.0.push_back(found.board.as_ref().ok().cloned());
    }

    /// What is left to say of what the parser has found: nothing, if it was given early and rightly.
    pub fn settle(&mut self, found: Found) -> Option<Found> {
        let Some(given) = self.0.pop_front() else { return Some(found) };
        if given.as_ref() == found.board.as_ref().ok() {
            return None;
        }
        let cause = "more of this board came after it was taken as whole, so that answer is wrong";
        let cause =
            found.board.as_ref().err().map_or(cause.into(), |why| format!("{cause}: {why}"));
        Some(Found { board: Err(cause), ..found })
    }
}
