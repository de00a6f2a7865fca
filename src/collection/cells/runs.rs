//! Runs of board symbols, found without any idea of how the text around them is built.

use crate::collection::cells::likeness::{is_sure_symbol, is_surely_cells};
use crate::collection::cells::words::EMPTY_CELL;

/// Symbols with no letter or digit between them.
#[derive(Clone, Default)]
pub struct Run {
    pub cells: String,
    /// How many words they are in.
    pub words: usize,
}

impl Run {
    pub fn len(&self) -> usize {
        self.cells.chars().count()
    }

    /// Whether it could be one or more rows of `width` cells.
    pub fn fits(&self, width: usize) -> bool {
        self.cells.trim_matches(EMPTY_CELL).chars().count() == width
            || self.words > 1 && self.len() >= width
    }
}

pub fn runs(text: &str) -> Vec<Run> {
    let is_gap = |c: char| !c.is_alphanumeric() && !is_sure_symbol(c);
    let (mut runs, mut run, mut last_gap) = (Vec::new(), Run::default(), None);
    for part in text.split_inclusive(is_gap) {
        let word = part.trim_end_matches(is_gap);
        if is_surely_cells(word) {
            run.cells += word;
            run.words += 1;
        } else if !word.is_empty() {
            runs.push(std::mem::take(&mut run));
        }
        let mark = part.chars().next_back().filter(|c| ",;|\t".contains(*c));
        if word.is_empty() && mark.is_some() && mark == last_gap {
            run.cells.push(EMPTY_CELL);
        }
        last_gap =
            mark.or(last_gap.filter(|_| word.is_empty() && !part.ends_with([']', '}', ')'])));
    }
    runs.push(run);
    // Among other words, `###` is a heading or a banner.
    let is_titled = text.starts_with('#') && runs.len() > 1;
    let is_heading =
        |run: &Run| run.words == 1 && run.cells.bytes().all(|cell| cell == b'#') && is_titled;
    runs.retain(|run| run.words > 0 && !is_heading(run));
    runs
}
