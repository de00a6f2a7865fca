//! The runs of symbols that have been passed over, and are in no board.

use std::collections::VecDeque;

use super::line::Line;
use super::runs::Run;
use super::words::EMPTY_CELL;
use super::{Blame, NEAR};
use crate::puzzle::MAX_SIDE;
use crate::wording::excerpt;

const REMEDY: &str = "put each row on a line of its own, under an `N M` header";

#[derive(Default)]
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

    pub fn add(&mut self, line: &Line) {
        if self.runs.back().is_some_and(|(last, _)| last + NEAR as u64 <= line.number) {
            self.clear();
        }
        // A lone symbol counts only in a list that has a cell on each line.
        let goes_on = self.runs.back().is_some_and(|(last, _)| last + 1 == line.number);
        let is_listed = goes_on
            || line.raw.ends_with("',")
            || line.raw.ends_with("\",")
            || line.cells().is_some();
        let runs = line.loose_runs().into_iter().filter(|run| run.len() > 1 || is_listed);
        for run in runs {
            if run.cells.contains('O') {
                self.hole_line = line.number;
            }
            self.runs.push_back((line.number, run));
        }
        self.runs.drain(..self.runs.len().saturating_sub(MAX_SIDE));
    }

    /// Adds a line of a rejected board. Only its length counts, or it would be reported again.
    pub fn add_reported(&mut self, line: &Line) {
        let blanked = |run: Run| Run { cells: run.cells.replace(['O', 'R', 'G'], "."), ..run };
        self.runs.extend(line.loose_runs().into_iter().map(|run| (line.number, blanked(run))));
    }

    /// A rejection if the runs have the makings of a board, which would otherwise be lost.
    /// A legend has too few cells for that, a quoted row too few words, and a ruler does not count.
    pub fn take_lost_board(&mut self) -> Option<Blame> {
        self.runs.front().filter(|(line, _)| *line <= self.hole_line)?;
        let runs = || {
            self.runs
                .iter()
                .map(|(_, run)| run)
                .filter(|run| run.cells.contains(|cell| cell != '#') || run.words > 1)
        };
        let has = |cells: &[char]| runs().any(|run| run.cells.contains(cells));
        let is_board = runs().map(|run| run.words).sum::<usize>() > 1
            && (runs().map(Run::len).sum::<usize>() > 5 || has(&[EMPTY_CELL]))
            && has(&['O'])
            && has(&['R', 'G'])
            && self.runs.iter().any(|(_, run)| run.cells.contains(['#', '.', EMPTY_CELL]));
        let (line, first) = self.runs.front().filter(|_| is_board)?;
        let blame = (
            *line,
            format!("the symbols from {} on look like a board: {REMEDY}", excerpt(&first.cells)),
        );
        self.clear();
        Some(blame)
    }

    /// A rejection of the board from `first_line` on, if what may be a row of it is within `reach` lines above it.
    pub fn doubt(&self, first_line: u64, width: usize, reach: usize) -> Option<Blame> {
        let is_near =
            |(line, run): &&(u64, Run)| line + reach as u64 >= first_line && run.fits(width);
        self.runs.iter().rfind(is_near).map(|(line, _)| doubt(*line, first_line))
    }
}

/// The rejection of the board from `first_line` on, for the symbols on another `line`.
pub fn doubt(line: u64, first_line: u64) -> Blame {
    (line, format!("this line may hold a row of the board at line {first_line}: {REMEDY}"))
}
