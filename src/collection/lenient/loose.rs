//! The runs of symbols that have been passed over, and are in no board.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::line::Line;
use super::{Blame, NEAR};
use crate::collection::cells::runs::Run;
use crate::collection::cells::words::EMPTY_CELL;
use crate::puzzle::MAX_SIDE;
use crate::wording::excerpt;

/// Each of the five symbols, and the full stops of two sentences.
const MAX_LEGEND: usize = 7;
const REMEDY: &str = "put each row on a line of its own, under an `N M` header";

#[derive(Clone, Default)]
pub struct Loose {
    /// The last runs, each near the one before, with their lines.
    runs: VecDeque<(u64, Run)>,
    /// The last line that had a hole, which spares most lines a look at all the runs.
    hole_line: u64,
}

impl Loose {
    pub fn clear(&mut self) {
        self.runs.clear();
    }

    /// Adds these `runs` of `line`.
    pub fn add(&mut self, line: &Line, runs: Vec<Run>) {
        if self.runs.back().is_some_and(|(last, _)| last + NEAR as u64 <= line.number) {
            self.clear();
        }
        // A lone symbol counts only in a list that has a cell on each line.
        let goes_on = self.runs.back().is_some_and(|(last, _)| last + 1 == line.number);
        let is_listed = goes_on
            || line.raw.ends_with("',")
            || line.raw.ends_with("\",")
            || line.cells().is_some();
        let runs = runs.into_iter().filter(|run| run.len() > 1 || is_listed);
        for run in runs {
            if run.cells.contains('O') {
                self.hole_line = line.number;
            }
            self.runs.push_back((line.number, run));
        }
        self.runs.drain(..self.runs.len().saturating_sub(MAX_SIDE));
    }

    /// Adds a line of a rejected board.
    pub fn add_reported(&mut self, line: &Line) {
        self.runs.extend(line.loose_runs().iter().map(|run| (line.number, blanked(run))));
    }

    /// A rejection if the runs have the makings of a board, which would otherwise be lost.
    /// A quoted row has too few words for that, and a ruler does not count. A legend, or letters in
    /// code such as `"RB"` and `"OR"`, have too few cells or too little wall and floor.
    pub fn take_lost_board(&mut self) -> Option<Blame> {
        self.runs.front().filter(|(line, _)| *line <= self.hole_line)?;
        let runs = || {
            self.runs.iter().map(|(_, run)| run).filter(|run| {
                run.cells.contains(|cell| cell != '#') || run.words > 1 || run.len() == 1
            })
        };
        let count = |cell: char| runs().map(|run| run.cells.matches(cell).count()).sum::<usize>();
        let (cells, terrain) = (runs().map(Run::len).sum::<usize>(), count('#') + count('.'));
        let has_walls = self.runs.iter().any(|(_, run)| run.cells.contains('#'));
        let is_grid = cells > MAX_LEGEND * count('O') && (terrain > 0 || has_walls);
        let is_board = runs().map(|run| run.words).sum::<usize>() > 1
            && (is_grid || count(EMPTY_CELL) > 0)
            && count('O') > 0
            && count('R') + count('G') > 0;
        let (line, first) = self.runs.front().filter(|_| is_board)?;
        let blame = (
            *line,
            format!("the symbols from {} on look like a board: {REMEDY}", excerpt(&first.cells)),
        );
        self.runs.iter_mut().for_each(|(_, run)| *run = blanked(run));
        Some(blame)
    }

    /// Which of `lines` has what may be a row of `width` cells.
    pub fn row_within(&self, lines: &RangeInclusive<u64>, width: usize) -> Option<u64> {
        let row = self.runs.iter().rfind(|(line, run)| lines.contains(line) && run.fits(width));
        row.map(|(line, _)| *line)
    }
}

/// Once a run has been reported, only its length counts, or it would be reported again.
fn blanked(run: &Run) -> Run {
    Run { cells: run.cells.replace(['O', 'R', 'G'], "."), ..*run }
}

/// The rejection of the board from `first_line` on, for the symbols on another `line`.
pub fn doubt(line: u64, first_line: u64) -> Blame {
    (line, format!("this line may hold a row of the board at line {first_line}: {REMEDY}"))
}
