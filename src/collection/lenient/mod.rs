//! Boards among other text: in code, comments, tables and notes.
//!
//! `line` tells what each line is, `gather` which lines belong together, and `block` what board they
//! are. None of them has to be right about every text, because of one invariant: **every run of
//! symbols near a board is accounted for**. A header or a wall all round shows where a board ends.
//! Any other board is refused if a row of its width stands near it and is in no board.

mod block;
mod gather;
mod inline;
mod likeness;
mod line;
mod loose;
mod runs;
mod window;
mod words;

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use self::block::Blame;
pub(super) use self::block::Block;
use self::inline::Inline;
use self::likeness::{has_hole, has_red, is_one_typo_from_row};
pub(super) use self::likeness::{has_terrain, is_clean, is_row_like};
use self::line::{Header, Kind, Line};
use self::loose::Loose;
use self::window::Window;
pub(super) use self::words::{cells_of, leading_size};
use super::lines::Lines;
use super::strict::BoardText;
use super::symbols::Symbols;
use super::{Found, Halt, Stretch};
use crate::puzzle::{Board, MAX_SIDE, Size};
use crate::wording::{self, excerpt};

/// How many lines from a board count as near.
const NEAR: usize = 4;

/// Whether a line has a board or a row with red on it, so that no table starts further down.
pub(super) fn shows_a_board(line: &str) -> bool {
    let line = Line::read(0, line, &Symbols::default());
    let is_row = |cells: &str| is_clean(cells) && has_terrain(cells) && has_red(cells);
    line.name.is_none()
        && (matches!(line.kind, Kind::Boards(_)) || line.cells().is_some_and(is_row))
}

pub(super) struct TextReader {
    window: Window,
    /// The name for the next board.
    name: Option<String>,
    loose: Loose,
    /// The last line that was passed over.
    passed: Option<Arc<Line>>,
    /// The last line of the last board, and its width.
    last_row: (u64, usize),
    /// Whether the rows at hand are the rest of a grid that is too large.
    is_overflowing: bool,
    /// How many of the next boards are known to make no stretch.
    unfit_boards: u64,
    found: VecDeque<Found>,
}

impl TextReader {
    pub fn new(lines: Lines, symbols: Symbols) -> Self {
        let (loose, found) = (Loose::default(), VecDeque::new());
        Self {
            window: Window::new(lines, symbols),
            name: None,
            loose,
            passed: None,
            last_row: (0, 0),
            is_overflowing: false,
            unfit_boards: 0,
            found,
        }
    }

    pub fn next(&mut self) -> Result<Option<Found>, Halt> {
        loop {
            if let Some(found) = self.found.pop_front().or_else(|| self.plain()) {
                return Ok(Some(found));
            }
            let line = self.window.lines.number() + 1;
            let halt = |cause: io::Error| Halt { line, cause };
            let Some(first) = self.window.peek(0).map_err(halt)? else { return Ok(None) };
            // A step moves on only once it has seen all that it needs, so a pause just repeats it.
            self.step(&first).map_err(halt)?;
        }
    }

    /// The next board, if it is in the plain form.
    #[inline]
    fn plain(&mut self) -> Option<Found> {
        let text = self.window.lines.ahead();
        let frame = BoardText::at(text)
            .filter(|frame| frame.is_closed() && self.window.symbols.is_empty())?;
        let (board, earlier_name) = (frame.board()?, self.name.take());
        let name = frame.name.map_or(earlier_name, wording::name);
        let line = self.window.lines.number() + 1 + frame.lines_before as u64;
        self.leave_plain(frame.lines(), text.len() - frame.rest.len());
        Some(Found::new(name, line, Ok(board)))
    }

    /// The next boards as unparsed text, if they are plain enough for that.
    pub fn stretch(&mut self) -> Option<Stretch> {
        self.unfit_boards = self.unfit_boards.saturating_sub(1);
        if self.unfit_boards > 0
            || !self.found.is_empty()
            || self.name.is_some()
            || !self.window.symbols.is_empty()
        {
            return None;
        }
        let mut stretch = Stretch::cut(self.window.lines.ahead())
            .map_err(|boards| self.unfit_boards = boards)
            .ok()?;
        stretch.after_line = self.window.lines.number();
        self.leave_plain(stretch.lines, stretch.text.len());
        Some(stretch)
    }

    fn leave_plain(&mut self, lines: usize, bytes: usize) {
        self.window.skip_unseen(lines, bytes);
        self.window.lines.found_board();
        self.loose.clear();
    }

    fn step(&mut self, first: &Arc<Line>) -> io::Result<()> {
        self.is_overflowing &= first.cells().is_some();
        if let Some(name) = first.name.as_ref().filter(|_| !self.is_commented_board(first)) {
            self.name = wording::name(name);
        } else if let Some(header) = first.header {
            return self.under_header(first, header);
        } else if let Some(side @ 2..=MAX_SIDE) = first.count()
            && self.square(first, side)?
        {
            return Ok(());
        } else if first.cells().is_some() && !self.is_overflowing {
            return self.bare(first);
        } else if let Kind::Boards(boards) = &first.kind {
            let below = self.window.glance(1).and_then(|line| Some(line.cells()?.len()));
            if below.is_some_and(|width| first.may_be_row(width)) {
                return self.bare(first);
            }
            self.loose.add(first);
            boards.iter().for_each(|board| self.inline(first, board));
            self.window.skip(1);
            return Ok(());
        }
        self.pass(first);
        Ok(())
    }

    /// Before a header or a row, `;` is a comment mark if the next line has it before a row too.
    fn is_commented_board(&mut self, first: &Line) -> bool {
        let is_row = |line: &Line| line.name.is_some() && line.cells().is_some_and(is_clean);
        (first.header.is_some() || is_row(first))
            && self.window.glance(1).is_some_and(|next| is_row(&next))
    }

    /// Moves past a line that is in no board.
    fn pass(&mut self, line: &Arc<Line>) {
        self.window.skip(1);
        self.passed = Some(line.clone());
        self.loose.add(line);
        if line.name.is_none()
            && let Some(blame) = self.loose.take_lost_board()
        {
            self.report(line.number, Err(blame));
        }
    }

    fn under_header(&mut self, first: &Arc<Line>, header: Header) -> io::Result<()> {
        let (block, end, name) = gather::under_header(&mut self.window, first, header.size)?;
        if block.0.is_empty() && !header.is_plain {
            self.pass(first);
        } else {
            self.name = self.name.take().or(name.as_deref().and_then(wording::name));
            self.report(first.number, block.with_header(first.number, header.size));
            self.leave(&block, end);
        }
        Ok(())
    }

    /// Tells whether the lone number in the `first` line is the size of a square board.
    fn square(&mut self, first: &Line, side: usize) -> io::Result<bool> {
        let (mut block, mut end) = gather::square(&mut self.window, side)?;
        let (line, size) = (first.number, Size { rows: side, cols: side });
        if !block.has_size(size) {
            // The number may also be a count of boards, or an answer, above an ordinary board.
            let has_stars = block.0.iter().any(|row| row.raw().contains('*'));
            let is_walled = block.as_it_stands(line).is_ok_and(|board| board.walled_sides() == 4);
            if block.0.len() < 2 - usize::from(has_stars) || is_walled && !has_stars {
                return Ok(false);
            }
            let rest = gather::run(&mut self.window, first, end).0;
            end += rest.len();
            block.0.extend(rest);
        }
        self.report(line, block.with_header(line, size));
        self.leave(&block, end);
        Ok(true)
    }

    fn bare(&mut self, first: &Arc<Line>) -> io::Result<()> {
        if self.last_row.0 + 1 == first.number && first.is_row_of(self.last_row.1) {
            let cause = "this row came after its board was taken as whole, so that answer is wrong";
            self.report(
                first.number,
                Err((first.number, format!("{}: {cause}", excerpt(&first.raw)))),
            );
            self.is_overflowing = true;
            return Ok(());
        }
        let (mut block, end) = gather::bare(&mut self.window, first)?;
        self.is_overflowing = block.0.len() >= gather::MAX_ROWS;
        // Lone lines with nothing to play on are mere rulers.
        let is_rulers = end > block.0.len()
            && !block.any(|row| has_terrain(row) && row.contains(['R', 'G', 'B', 'O']))
            && block.as_it_stands(0).is_err();
        block.trim();
        let Some(verdict) = block.without_header().filter(|_| !is_rulers) else {
            for _ in 0..end {
                self.window.glance(0).inspect(|line| self.pass(line));
            }
            return Ok(());
        };
        let lines = (block.0[0].number, block.0[block.0.len() - 1].number);
        let verdict = verdict.and_then(|board| self.account_for(board, lines, end));
        self.report(lines.0, verdict);
        self.leave(&block, end);
        Ok(())
    }

    fn inline(&mut self, line: &Arc<Line>, inline: &Inline) {
        let (number, block) = (line.number, Block::on_line(line.number, &inline.rows));
        // In a list with no `.`, floor may have been left empty.
        let may_lack_cells = |board: &Board| {
            !inline.is_joined && board.walled_sides() < 4 && !block.any(|row| row.contains('.'))
        };
        let verdict = match inline.header {
            Some(size) => Some(block.with_header(number, size)),
            None => block.without_header().map(|verdict| match verdict? {
                board if may_lack_cells(&board) => Err((
                    number,
                    "the grid has no . and no border: give its size first, as `N M`".into(),
                )),
                board => self.account_for(board, (number, number), 1),
            }),
        };
        if let Some(verdict) = verdict {
            self.report(number, verdict);
            self.window.lines.found_board();
        }
    }

    /// The invariant, for a board without a header that stands on `lines` and ends `end` lines ahead.
    fn account_for(
        &mut self,
        board: Board,
        (first, last): (u64, u64),
        end: usize,
    ) -> Result<Board, Blame> {
        let (width, is_walled) = (board.cols(), board.walled_sides() == 4);
        let doubt = |line: &Line| Err(loose::doubt(line.number, first));
        if let Some(above) =
            self.passed.as_ref().filter(|line| line.number + 1 == first && first < last)
            && above.may_be_row(width)
            && (!is_walled || is_one_typo_from_row(above.raw.trim(), width))
        {
            return doubt(above);
        }
        // A list may be wrapped just after a row of wall.
        let reach = if is_walled { usize::from(first == last) } else { NEAR };
        self.loose.doubt(first, width, reach).map_or(Ok(()), Err)?;
        let mut is_apart = false;
        for at in end..end + reach {
            let Some(below) = self.window.glance(at).filter(|line| line.header.is_none()) else {
                break;
            };
            is_apart |= below.raw.trim().is_empty();
            if below.cells().is_some()
                && !is_fragment(&gather::run(&mut self.window, &below, at), is_apart)
            {
                break;
            }
            if below.loose_runs().iter().any(|run| run.fits(width)) {
                return doubt(&below);
            }
        }
        Ok(board)
    }

    fn report(&mut self, line: u64, verdict: Result<Board, Blame>) {
        let line = verdict.as_ref().err().map_or(line, |(blamed, _)| *blamed);
        self.found.push_back(Found::new(
            self.name.take(),
            line,
            verdict.map_err(|(_, cause)| cause),
        ));
    }

    /// Moves past the `end` lines of a block that has been reported.
    fn leave(&mut self, block: &Block, end: usize) {
        self.window.skip(end);
        self.loose.clear();
        self.is_overflowing |= block.0.len() >= gather::MAX_ROWS;
        // Headers alone do not lift the limit on barren text.
        let Some(row) = block.0.last() else { return };
        self.window.lines.found_board();
        if self.found.iter().all(|found| found.board.is_ok()) {
            self.last_row = (row.number, row.width());
        } else if let Some(line) = &row.line {
            // The rest of a bad board must not pass for a whole one.
            let is_apart = self.window.glance(0).is_none_or(|next| next.raw.trim().is_empty());
            if !is_apart || is_fragment(block, is_apart) {
                self.loose.add_reported(line);
            }
        }
    }
}

/// Whether these rows are more likely a part of another board than a bad board of their own.
fn is_fragment(block: &Block, is_apart: bool) -> bool {
    let has = |piece: fn(&str) -> bool| block.any(|row| is_clean(row) && piece(row));
    block.0.len() < 2 || !has(has_hole) && (!has(has_red) || !is_apart)
}
