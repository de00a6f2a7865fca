//! Many boards in the plain form, cut out of a file for another thread to parse.
//!
//! The reading thread only makes sure that each frame will give one board or one rejection, so that
//! it can number what follows. That takes a look at the line breaks and one count over the bytes.

use std::io::Cursor;
use std::sync::Arc;

use super::entry::Group;
use super::strict::BoardText;
use super::{Collection, Entry, Rejection};
use crate::wording;

/// The most that the squares of its boards' areas add up to: 128 boards of 10x10.
const MAX_WEIGHT: usize = 128 * 100 * 100;
const MAX_BOARDS: u64 = 128;

#[derive(Default)]
pub(crate) struct Stretch {
    pub(super) text: String,
    pub(super) lines: usize,
    pub boards: u64,
    pub weight: usize,
    /// The numbers of the board and the line before it.
    pub(super) after_board: u64,
    pub(super) after_line: u64,
    pub(super) source: Arc<str>,
    pub(super) collection: Group,
}

impl Stretch {
    /// The boards at the start of `text` that another frame follows. If they are not all of our own
    /// symbols, with two marbles at most on average, the error is how many there are.
    pub(super) fn cut(text: &str) -> Result<Self, u64> {
        let (mut stretch, mut rest, mut cells, mut in_names) = (Self::default(), text, 0, [0; 2]);
        let mut next = BoardText::at(text);
        while stretch.weight < MAX_WEIGHT
            && stretch.boards < MAX_BOARDS
            && let Some(frame) = next
        {
            next = BoardText::at(frame.rest);
            if next.is_none()
                || frame.name.is_some_and(|name| name.contains(char::REPLACEMENT_CHARACTER))
            {
                break;
            }
            if let Some([symbols, marbles]) = frame.name.map(|name| count(name.as_bytes())) {
                in_names = [in_names[0] + symbols, in_names[1] + marbles];
            }
            (rest, cells) = (frame.rest, cells + frame.size.area());
            stretch.weight += frame.size.area().saturating_mul(frame.size.area()).min(MAX_WEIGHT);
            stretch.lines += frame.lines();
            stretch.boards += 1;
        }
        let text = &text[..text.len() - rest.len()];
        let [symbols, marbles] = count(text.as_bytes());
        if stretch.boards == 0
            || symbols - in_names[0] != cells
            || (marbles - in_names[1]) as u64 > 2 * stretch.boards
        {
            return Err(stretch.boards);
        }
        Ok(Self { text: text.into(), ..stretch })
    }

    /// Parses the boards, and shows each to `visit`.
    pub fn each(&self, mut visit: impl FnMut(Result<&Entry, Rejection>)) {
        // Copies, because threads that count references to the same text slow one another down.
        let collection = Group { name: self.collection.name[..].into(), ..self.collection };
        let (source, mut entry): (Arc<str>, Option<Entry>) = (self.source[..].into(), None);
        let (mut rest, mut after_line) = (&self.text[..], self.after_line);
        for number in self.after_board + 1.. {
            let Some(frame) = BoardText::at(rest) else { break };
            let (name, line) =
                (frame.name.and_then(wording::name), after_line + 1 + frame.lines_before as u64);
            match (frame.board(), &mut entry) {
                (Some(board), Some(entry)) => {
                    (entry.number, entry.name, entry.line, entry.board) =
                        (number, name, line, board);
                    visit(Ok(entry));
                }
                (Some(board), None) => {
                    let (source, collection) = (source.clone(), collection.clone());
                    visit(Ok(entry.insert(Entry {
                        name,
                        source,
                        line,
                        collection,
                        ..Entry::new(number, board)
                    })));
                }
                (None, _) => {
                    let alone = Cursor::new(rest[..rest.len() - frame.rest.len()].to_owned());
                    let rejection = Collection::from_reader(&source, alone).find_map(Result::err);
                    let rejection =
                        rejection.expect("the lenient layer rejects what makes no board");
                    let line = rejection.line.map(|line| after_line + line);
                    visit(Err(Rejection {
                        number: Some(number),
                        line,
                        collection: collection.clone(),
                        ..rejection
                    }));
                }
            }
            (rest, after_line) = (frame.rest, after_line + frame.lines() as u64);
        }
    }
}

/// How many of the bytes are one of `#.ORB`, and how many are marbles.
fn count(bytes: &[u8]) -> [usize; 2] {
    let mut totals = [0; 2];
    for chunk in bytes.chunks(1 << 15) {
        let (mut symbols, mut marbles) = (0u16, 0u16);
        for &byte in chunk {
            let is_marble = (byte == b'R') | (byte == b'B');
            symbols += u16::from(is_marble | (byte == b'#') | (byte == b'.') | (byte == b'O'));
            marbles += u16::from(is_marble);
        }
        totals = [totals[0] + usize::from(symbols), totals[1] + usize::from(marbles)];
    }
    totals
}
