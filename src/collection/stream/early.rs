//! Boards that are given in a pause of their pipe, before it is known what follows them.
//!
//! A program that drives `solve` sends a board and waits for the answer, while text can be cut only
//! once the next board has begun. So a board that looks whole is given early. The parsers know nothing
//! of that, and read the same with pauses as without. When they come to the board, the two are compared.

use std::collections::VecDeque;

use super::stretch::Stretch;
use crate::collection::formats::Format;
use crate::collection::level::{Closure, Level};
use crate::collection::verdict::Found;
use crate::puzzle::Board;

/// The boards of an unfinished `text` that their writer seems to be done with. In the other formats,
/// all that is whole has been cut off.
pub fn whole_so_far(text: &Stretch) -> Vec<Found> {
    if !matches!(*text.format, Format::Text) {
        return Vec::new();
    }
    let mut endings = Vec::new();
    let mut found = text.parse_and_show(|level, text| endings.push(ending(level, text))).found;
    // Whatever stands above a whole board is done with too.
    let last = found.iter().zip(endings).rposition(|(found, ending)| match ending {
        Ending::Done => true,
        Ending::DoneIfLegal => found.board.is_ok(),
        Ending::Open => false,
    });
    found.truncate(last.map_or(0, |last| last + 1));
    found
}

enum Ending {
    Done,
    /// Its last row lacks a line break, and so may lack cells.
    DoneIfLegal,
    Open,
}

fn ending(level: &Level, text: &str) -> Ending {
    let mut lines = text[level.span.end..].split_inclusive('\n').filter(|it| it.ends_with('\n'));
    let has_line_ended = lines.next().is_some();
    let has_gap = lines.next().is_some_and(|line| line.trim().is_empty());
    match level.closure {
        Closure::Unfinished | Closure::Open => Ending::Open,
        Closure::Paragraph if !has_gap => Ending::Open,
        _ if has_line_ended => Ending::Done,
        Closure::Header | Closure::Wall => Ending::DoneIfLegal,
        _ => Ending::Open,
    }
}

/// Each board that was given early and has not been cut off since; `None` for a rejection.
#[derive(Default)]
pub struct GivenEarly(VecDeque<Option<Board>>);

impl GivenEarly {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those of the `whole` boards that are new, which from now on count as given.
    pub fn add(&mut self, mut whole: Vec<Found>) -> Vec<Found> {
        whole.drain(..self.0.len().min(whole.len()));
        self.0.extend(whole.iter().map(|found| found.board.as_ref().ok().cloned()));
        whole
    }

    /// What is left to say of a board that is now certain: nothing, if it was given early and rightly.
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
