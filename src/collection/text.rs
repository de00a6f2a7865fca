//! The boards of a text: by `strict` where they are in the plain form, and else by `lenient`.
//!
//! A board with neither a header nor a wall all round is certain only if the file has no other text.
//! So it waits here, with all that follows it, until other text or the end of the file comes.

use std::collections::VecDeque;

use super::bytes::lines::Lines;
use super::bytes::pipe::is_pause;
use super::cells::symbols::Symbols;
use super::lenient::{LenientReader, Sighting};
use super::strict::BoardText;
use super::unparsed::{Cut, UnparsedBoards};
use super::{Found, Halt};
use crate::wording;

/// How far below a board other text still makes it a guess. This bounds the memory of those that wait.
const MAX_LINES_WAITING: u64 = 20_000;

pub(super) struct TextReader {
    lenient: LenientReader,
    waiting: VecDeque<Sighting>,
    /// How many of the next boards are known to be unfit for handing on unparsed.
    unfit_boards: u64,
    /// What has ended the text, to be reported after the boards before it.
    fault: Option<Halt>,
    has_ended: bool,
}

impl TextReader {
    pub fn new(lines: Lines, symbols: Symbols) -> Self {
        let lenient = LenientReader::new(lines, symbols);
        Self { lenient, waiting: VecDeque::new(), unfit_boards: 0, fault: None, has_ended: false }
    }

    pub fn next(&mut self) -> Result<Option<Found>, Halt> {
        loop {
            if let Some(found) = self.next_settled() {
                return Ok(Some(found));
            }
            if self.has_ended {
                return self.fault.take().map_or(Ok(None), Err);
            }
            match self.plain() {
                Some(found) if self.waiting.is_empty() => return Ok(Some(found)),
                Some(found) => {
                    self.waiting.push_back(Sighting { found, is_open: false, is_whole: true })
                }
                None => self.step()?,
            }
        }
    }

    pub fn has_other_text(&self) -> bool {
        self.lenient.has_other_text
    }

    /// The first that waits, if it is known by now whether it is a guess.
    fn next_settled(&mut self) -> Option<Found> {
        let (first, has_other_text) = (self.waiting.front()?, self.lenient.has_other_text);
        let has_waited = first.found.line + MAX_LINES_WAITING < self.lenient.lines().number();
        if first.is_open && !(has_other_text || has_waited || self.has_ended) {
            return None;
        }
        let Sighting { found, is_open, .. } = self.waiting.pop_front()?;
        Some(Found { is_guess: is_open && has_other_text, ..found })
    }

    fn step(&mut self) -> Result<(), Halt> {
        let line = self.lenient.lines().number() + 1;
        match self.lenient.step() {
            Ok(Some(sightings)) => self.waiting.extend(sightings),
            Ok(None) => self.has_ended = true,
            Err(cause) if is_pause(&cause) => return Err(Halt { line, cause }),
            Err(cause) => {
                let whole = self.pending().take_while(|sighting| sighting.is_whole);
                self.waiting.extend(whole);
                (self.fault, self.has_ended) = (Some(Halt { line, cause }), true);
            }
        }
        Ok(())
    }

    /// What the lines that have come in, and are not yet read, would give if the text ended there.
    fn pending(&self) -> impl Iterator<Item = Sighting> + use<> {
        let mut reader = self.lenient.cut_off();
        std::iter::from_fn(move || reader.step().ok()?).flatten()
    }

    /// In a pause: the boards that [`TextReader::next`] will give unless further rows come for one
    /// that looks whole, less the first `skipped`. It stops at one that may be a guess, if asked to.
    pub fn whole_so_far(&self, skipped: usize, must_be_certain: bool) -> Vec<Found> {
        let waiting = self.waiting.iter().skip(skipped).cloned();
        let pending = self.pending().skip(skipped.saturating_sub(self.waiting.len()));
        let whole = waiting.chain(pending.take_while(|sighting| sighting.is_whole));
        whole
            .take_while(|sighting| !(must_be_certain && sighting.is_open))
            .map(|sighting| sighting.found)
            .collect()
    }

    /// The next board, if it is in the plain form.
    #[inline]
    fn plain(&mut self) -> Option<Found> {
        let text = self.lenient.lines().ahead();
        let plain =
            BoardText::at(text).filter(|plain| plain.is_closed() && !self.lenient.has_symbols())?;
        let (board, name) = (plain.board()?, plain.name.map(wording::name));
        let line = self.lenient.lines().number() + 1 + plain.lines_before as u64;
        let earlier_name = self.lenient.skip_plain(plain.lines(), text.len() - plain.rest.len());
        Some(Found::new(name.unwrap_or(earlier_name), line, Ok(board)))
    }

    /// The next boards as unparsed text, if they are plain enough for that.
    pub fn unparsed(&mut self) -> Option<UnparsedBoards> {
        self.unfit_boards = self.unfit_boards.saturating_sub(1);
        let is_between_boards = self.waiting.is_empty() && !self.lenient.has_name();
        if self.unfit_boards > 0
            || !is_between_boards
            || self.has_ended
            || self.lenient.has_symbols()
        {
            return None;
        }
        match UnparsedBoards::cut(self.lenient.lines().ahead()) {
            Cut::Boards(mut unparsed) => {
                unparsed.after_line = self.lenient.lines().number();
                self.lenient.skip_plain(unparsed.lines, unparsed.text.len());
                Some(unparsed)
            }
            Cut::Unfit { boards } => {
                self.unfit_boards = boards;
                None
            }
        }
    }
}
