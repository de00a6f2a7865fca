//! Boards among other text: in code, comments, tables and notes.
//!
//! `line` tells what each line is, `gather` which lines belong together, and `block` what board they
//! are. None of them has to be right about every text, because of one invariant: **every run of
//! symbols near a board is accounted for**. A header or a wall all round shows where a board ends.
//! Any other board is refused if a row of its width stands near it and is in no board.

mod block;
mod gather;
mod inline;
mod layers;
mod line;
mod loose;
mod window;

use std::io;
use std::sync::Arc;

use self::block::Blame;
pub(super) use self::block::Block;
use self::inline::Inline;
use self::line::{Header, Kind, Line};
use self::loose::Loose;
use self::window::Window;
use super::Found;
use super::bytes::lines::Lines;
use super::cells::likeness::{
    has_hole, has_piece, has_red, has_terrain, is_clean, is_one_typo_from_row,
};
use super::cells::runs::runs;
use super::cells::symbols::Symbols;
use super::cells::words::is_space;
use crate::puzzle::{Board, MAX_SIDE, Size};
use crate::wording;

/// How many lines from a board count as near.
const NEAR: usize = 4;

/// Whether a line has a board or a row with red on it, so that no table starts further down.
pub(super) fn shows_a_board(line: &str) -> bool {
    let line = Line::read(0, line, &Symbols::default());
    let is_row = |cells: &str| is_clean(cells) && has_terrain(cells) && has_red(cells);
    line.name.is_none()
        && (matches!(line.kind, Kind::Boards(_)) || line.cells().is_some_and(is_row))
}

/// A board or a rejection, with what is known so far of where it ends.
#[derive(Clone)]
pub(super) struct Sighting {
    pub found: Found,
    /// Whether it is a board with neither a header nor a wall all round.
    pub is_open: bool,
    /// Whether its writer seems to be done with it, if the text ends or pauses here.
    pub is_whole: bool,
}

pub(super) struct LenientReader {
    window: Window,
    /// The name for the next board.
    name: Option<String>,
    loose: Loose,
    /// The last line that was passed over.
    passed: Option<Arc<Line>>,
    /// Whether the rows at hand are the rest of a grid that is too large.
    is_overflowing: bool,
    /// Whether there has been anything but boards, names and empty lines.
    pub has_other_text: bool,
    sightings: Vec<Sighting>,
}

impl LenientReader {
    pub fn new(lines: Lines, symbols: Symbols) -> Self {
        Self {
            window: Window::new(lines, symbols),
            name: None,
            loose: Loose::default(),
            passed: None,
            is_overflowing: false,
            has_other_text: false,
            sightings: Vec::new(),
        }
    }

    /// A copy whose text ends with what has come in so far.
    pub fn cut_off(&self) -> Self {
        let (name, loose, passed) = (self.name.clone(), self.loose.clone(), self.passed.clone());
        Self { window: self.window.cut_off(), name, loose, passed, sightings: Vec::new(), ..*self }
    }

    pub fn lines(&self) -> &Lines {
        &self.window.lines
    }

    pub fn has_symbols(&self) -> bool {
        !self.window.symbols.is_empty()
    }

    pub fn has_name(&self) -> bool {
        self.name.is_some()
    }

    /// Moves past boards that the strict parser has taken, and gives up the name for the first.
    pub fn skip_plain(&mut self, lines: usize, bytes: usize) -> Option<String> {
        self.window.skip_unseen(lines, bytes);
        self.window.lines.found_board();
        self.loose.clear();
        self.name.take()
    }

    /// Reads a line or a board; `None` at the end. A step changes nothing until it has seen all
    /// the lines that it needs, so after a pause it is just taken again.
    pub fn step(&mut self) -> io::Result<Option<Vec<Sighting>>> {
        let Some(first) = self.window.peek(0)? else { return Ok(None) };
        self.is_overflowing &= first.cells().is_some();
        if first.name.is_some() && !self.is_commented_board(&first)? {
            self.name = first.name.as_deref().and_then(wording::name);
            self.pass(&first);
        } else if let Some(header) = first.header {
            self.under_header(&first, header)?;
        } else if let Some(side @ 2..=MAX_SIDE) = first.count()
            && let Some((block, end)) = gather::square(&mut self.window, &first, side)?
            && (!self.has_other_text || block.any(has_piece))
        {
            self.sized(first.number, Some(Size { rows: side, cols: side }), &block, end)?;
        } else if first.cells().is_some() && !self.is_overflowing {
            self.bare(&first)?;
        } else if let Kind::Boards(boards) = &first.kind {
            self.inline(&first, boards)?;
        } else {
            self.pass(&first);
        }
        Ok(Some(std::mem::take(&mut self.sightings)))
    }

    /// Before a header or a row, `;` is a comment mark if the next line has it before a row too.
    fn is_commented_board(&mut self, first: &Line) -> io::Result<bool> {
        let is_row = |line: &Line| line.name.is_some() && line.cells().is_some_and(is_clean);
        Ok((first.header.is_some() || is_row(first))
            && self.window.peek(1)?.is_some_and(|next| is_row(&next)))
    }

    /// Moves past a line that is in no board.
    fn pass(&mut self, line: &Arc<Line>) {
        self.window.skip(1);
        self.passed = Some(line.clone());
        self.loose.add(line, runs(&line.text));
        self.has_other_text |=
            line.name.is_none() && !line.raw.chars().all(|c| is_space(c) || ",;".contains(c));
        if line.name.is_none()
            && let Some(blame) = self.loose.take_lost_board()
        {
            self.report(line.number, Err(blame), false, false);
        }
    }

    fn under_header(&mut self, first: &Arc<Line>, header: Header) -> io::Result<()> {
        let (block, end, name) = gather::under_header(&mut self.window, first, header.size)?;
        let (block, end) = layers::below(&mut self.window, &block, end)?.unwrap_or((block, end));
        // Among other text, two numbers are a header only if a grid follows, be it in other symbols.
        let is_as_wide =
            self.window.peek(1)?.is_some_and(|row| row.may_have_cells(header.size.cols));
        let is_meant = block.is_like_a_board()
            || block.with_header(0, header.size).is_ok()
            || header.is_plain && (is_as_wide || !self.has_other_text || block.is_like_a_grid());
        if !is_meant {
            self.pass(first);
            return Ok(());
        }
        self.name = self.name.take().or(name.as_deref().and_then(wording::name));
        self.sized(first.number, Some(header.size), &block, end)
    }

    /// Reports rows whose number is known, from a `header` on `line` or else from their second layer.
    /// They end `end` lines ahead, and the next line has been looked at.
    fn sized(
        &mut self,
        line: u64,
        header: Option<Size>,
        block: &Block,
        end: usize,
    ) -> io::Result<()> {
        let verdict =
            header.map_or_else(|| block.as_it_stands(line), |size| block.with_header(line, size));
        let rows_due = block.layer_mark().map(|rows| 2 * rows + 1).or(header.map(|size| size.rows));
        let is_finished = line + end as u64 <= self.window.first_unfinished;
        let is_whole = verdict.is_ok() || Some(block.0.len()) >= rows_due && is_finished;
        self.report(line, verdict, header.is_none(), is_whole).draft = block.draft();
        self.leave(block, end)
    }

    /// Reads the rows from the `first` line on, which have no header.
    fn bare(&mut self, first: &Arc<Line>) -> io::Result<()> {
        let (mut block, end) = gather::bare(&mut self.window, first)?;
        let (is_too_long, is_double_spaced) =
            (block.0.len() >= gather::MAX_ROWS, end > block.0.len());
        block.trim();
        if let Some((both, end)) = layers::below(&mut self.window, &block, end)? {
            return self.sized(both.0[0].number, None, &both, end);
        }
        let verdict = block.without_header();
        if !matches!(verdict, Some(Ok(_)))
            && let Some((whole, whole_end)) =
                gather::across_gaps(&mut self.window, first, &block, end)?
        {
            self.window.peek(whole_end)?;
            let gap = whole.0.windows(2).find(|rows| rows[0].number + 1 < rows[1].number);
            let cause = "the board has an empty line in it: remove that, or add an `N M` header";
            let line = gap.map_or(first.number, |rows| rows[0].number + 1);
            self.report(line, Err((line, cause.into())), false, whole.is_walled());
            return self.leave(&whole, whole_end);
        }
        // Among other text, or with each line alone as rulers are, it takes more to be a damaged board.
        let is_board = |verdict: &Result<Board, Blame>| {
            verdict.is_ok() || !(self.has_other_text || is_double_spaced) || block.is_like_a_board()
        };
        let Some(verdict) = verdict.filter(is_board) else {
            self.is_overflowing = is_too_long;
            for _ in 0..end {
                self.window.peek(0)?.inspect(|line| self.pass(line));
            }
            return Ok(());
        };
        let lines = (block.0[0].number, block.0[block.0.len() - 1].number);
        let below =
            gather::loose_below(&mut self.window, end, if block.is_walled() { 0 } else { NEAR })?;
        let has_gap = self.window.peek(end)?.is_some_and(|line| {
            line.raw.trim().is_empty() && line.number < self.window.first_unfinished
        });
        let is_whole = block.is_walled() && (verdict.is_ok() || has_gap)
            || has_gap && !is_double_spaced && !block.is_open_below();
        let verdict = verdict.and_then(|board| self.account_for(board, lines, &below));
        // What has no hole may be the other half of a board beside it.
        self.has_other_text |=
            block.0.len() != end && !is_double_spaced || !block.is_walled() && !block.any(has_hole);
        self.report(lines.0, verdict, true, is_whole).draft = block.draft();
        self.leave(&block, end)
    }

    /// Reads the boards that have all their rows on one `line`.
    fn inline(&mut self, line: &Arc<Line>, boards: &[Inline]) -> io::Result<()> {
        // It may also be the damaged first row of the rows below.
        let rest = gather::run(&mut self.window, line, 1)?;
        if rest.0.first().is_some_and(|row| line.may_be_row(row.width())) && !rest.is_walled() {
            return self.bare(line);
        }
        let (number, below) = (line.number, gather::loose_below(&mut self.window, 1, NEAR)?);
        let (before, is_finished) = (self.sightings.len(), number < self.window.first_unfinished);
        // A part of a wrapped list is no bad board of its own. The whole is reported once, as lost.
        if let [Inline { header: None, is_joined: false, rows }] = boards
            && Block::on_line(number, rows).as_it_stands(number).is_err()
            && [&self.loose, &below]
                .iter()
                .any(|loose| loose.row_within(&(number - 1..=number + 1), rows[0].len()).is_some())
        {
            self.pass(line);
            return Ok(());
        }
        self.loose.add(line, line.loose_runs());
        for inline in boards {
            let block = Block::on_line(number, &inline.rows);
            // In a list with no `.`, floor may have been left empty.
            let may_lack_cells =
                !inline.is_joined && !block.is_walled() && !block.any(|row| row.contains('.'));
            let verdict = match (inline.header, block.without_header()) {
                (Some(size), _) => block.with_header(number, size),
                (None, None) => continue,
                (None, Some(verdict)) if block.layer_mark().is_some() && block.any(has_red) => {
                    verdict
                }
                (None, Some(Err(_))) if line.has_other_text() && !block.is_like_a_board() => {
                    continue;
                }
                (None, Some(Ok(_))) if may_lack_cells => Err((
                    number,
                    "the grid has no . and no border: give its size first, as `N M`".into(),
                )),
                (None, Some(verdict)) => {
                    verdict.and_then(|board| self.account_for(board, (number, number), &below))
                }
            };
            // A list may go on in the next line.
            let is_whole = is_finished && !line.raw.trim_end().ends_with([',', '+']);
            self.report(number, verdict, inline.header.is_none(), is_whole).draft = block.draft();
            self.window.lines.found_board();
        }
        if self.sightings.len() == before {
            self.pass(line);
        } else {
            self.has_other_text |= line.has_other_text();
            self.window.skip(1);
        }
        Ok(())
    }

    /// The invariant, for a board without a header that stands on the lines `first` to `last`.
    fn account_for(
        &self,
        board: Board,
        (first, last): (u64, u64),
        below: &Loose,
    ) -> Result<Board, Blame> {
        let (width, is_walled) = (board.cols(), board.walled_sides() == 4);
        if let Some(above) =
            self.passed.as_ref().filter(|line| line.number + 1 == first && first < last)
            && above.may_be_row(width)
            && (!is_walled || is_one_typo_from_row(above.raw.trim(), width))
        {
            return Err(loose::doubt(above.number, first));
        }
        // A list may be wrapped just after a row of wall.
        let reach = if is_walled { u64::from(first == last) } else { NEAR as u64 };
        let near = first.saturating_sub(reach)..=if is_walled { last + reach } else { u64::MAX };
        let row = self.loose.row_within(&near, width).or(below.row_within(&near, width));
        row.map_or(Ok(board), |line| Err(loose::doubt(line, first)))
    }

    fn report(
        &mut self,
        line: u64,
        verdict: Result<Board, Blame>,
        is_bare: bool,
        is_whole: bool,
    ) -> &mut Found {
        let line = verdict.as_ref().err().map_or(line, |(blamed, _)| *blamed);
        let is_open = is_bare && verdict.as_ref().is_ok_and(|board| board.walled_sides() < 4);
        let found = Found::new(self.name.take(), line, verdict.map_err(|(_, cause)| cause));
        self.sightings.push(Sighting { found, is_open, is_whole });
        &mut self.sightings.last_mut().expect("one has just been added").found
    }

    /// Moves past the `end` lines of a block that has been reported. The next has been looked at.
    fn leave(&mut self, block: &Block, end: usize) -> io::Result<()> {
        for at in 0..end {
            self.has_other_text |= self.window.peek(at)?.is_some_and(|line| line.has_other_text());
        }
        self.window.skip(end);
        self.loose.clear();
        self.is_overflowing = block.0.len() >= gather::MAX_ROWS && block.layer_mark().is_none();
        // Headers alone do not lift the limit on barren text.
        let Some(last) = block.0.last() else { return Ok(()) };
        self.window.lines.found_board();
        let is_rejected = self.sightings.iter().any(|sighting| sighting.found.board.is_err());
        if let Some(line) = last.line.as_ref().filter(|_| is_rejected) {
            // The rest of a bad board must not pass for a whole one.
            let is_apart = self.window.peek(0)?.is_none_or(|next| next.raw.trim().is_empty());
            if !is_apart || block.is_fragment(is_apart) {
                self.loose.add_reported(line);
            }
        }
        Ok(())
    }
}
