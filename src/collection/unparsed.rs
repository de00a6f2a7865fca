//! Many boards in the plain form, cut out of a file for another thread to parse.
//!
//! The reading thread only makes sure that the text of each will give one board or one rejection, so that
//! it can number what follows. That takes a look at the line breaks and one count over the bytes.

use std::io::Cursor;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::entry::Group;
use super::strict::BoardText;
use super::{Collection, Entry, Rejection};
use crate::puzzle::Size;
use crate::wording;

/// No further board is added to boards of this [`weight`]: 128 of 10x10.
const MAX_WEIGHT: usize = 128 * 100 * 100;
const MAX_BOARDS: u64 = 128;

/// A guess at a board's states, up to a common factor. Two marbles have the square of the area. Each
/// further one multiplies that by an eighth of the area, since marbles rest only against something.
pub(crate) fn weight(size: Size, marbles: usize) -> usize {
    /// More than any job holds, and little enough to add up.
    const HEAVIEST: usize = 1 << 28;
    let area = size.area();
    let further_marbles = (area / 8).max(1).saturating_pow(marbles.saturating_sub(2) as u32);
    area.saturating_mul(area).saturating_mul(further_marbles).min(HEAVIEST)
}

#[derive(Default)]
pub(crate) struct UnparsedBoards {
    pub(super) text: String,
    pub(super) lines: usize,
    pub boards: u64,
    /// The sum of the [`weight`] of each.
    pub weight: usize,
    /// The numbers of the board and the line before it.
    pub(super) after_board: u64,
    pub(super) after_line: u64,
    pub(super) source: Arc<str>,
    pub(super) collection: Group,
}

/// What stands at the start of a text.
pub(super) enum Cut {
    Boards(UnparsedBoards),
    /// The reading thread must parse the next `boards` itself, and need not ask again before then.
    Unfit {
        boards: u64,
    },
}

impl UnparsedBoards {
    /// Cuts off the boards at the start of `text`. The last one stays, since only a header after a
    /// board shows that it has no further row.
    ///
    /// They are unfit if a cell is not one of `#.ORB`, or in a second layer of `#.OXSrb*`. The lenient
    /// reader may make more or fewer boards of such text, and the numbers of all later boards would be wrong.
    pub(super) fn cut(text: &str) -> Cut {
        // Most boards have two marbles, and to count those of each would double the work here.
        match Self::cut_weighing(text, |_| 2) {
            (Cut::Boards(cut), marbles) if marbles as u64 > 2 * cut.boards => {
                Self::cut_weighing(text, |rows| Counts::of(rows).marbles).0
            }
            (cut, _) => cut,
        }
    }

    /// The cut, given how many marbles to expect in a board's rows; and how many it has in all.
    fn cut_weighing(text: &str, marbles_in: impl Fn(&str) -> usize) -> (Cut, usize) {
        let (mut cut, mut rest, mut cells, mut in_names) =
            (Self::default(), text, 0, Counts::default());
        let (mut in_tiles, mut tile_cells) = (Counts::default(), 0);
        let mut next = BoardText::at(text);
        while cut.weight < MAX_WEIGHT
            && cut.boards < MAX_BOARDS
            && let Some(found) = next
        {
            next = BoardText::at(found.rest);
            // A name in the wrong encoding calls for a note, which the reading thread gives.
            let is_garbled = |name: &str| name.contains(char::REPLACEMENT_CHARACTER);
            if next.is_none() || found.name.is_some_and(is_garbled) {
                break;
            }
            if let Some(name) = found.name {
                in_names.add(name);
            }
            if !found.tiles.is_empty() {
                in_tiles.add_layer(found.tiles);
                tile_cells += found.size.area();
            }
            rest = found.rest;
            cells += found.size.area();
            cut.weight += weight(found.size, marbles_in(found.rows));
            cut.lines += found.lines();
            cut.boards += 1;
        }
        let text = &text[..text.len() - rest.len()];
        let in_all = Counts::of(text);
        let has_only_our_symbols = in_all.symbols - in_names.symbols - in_tiles.symbols == cells
            && in_tiles.symbols - in_tiles.marbles + in_tiles.tiles == tile_cells;
        let cut = if cut.boards > 0 && has_only_our_symbols {
            Cut::Boards(Self { text: text.into(), ..cut })
        } else {
            Cut::Unfit { boards: cut.boards }
        };
        (cut, in_all.marbles - in_names.marbles)
    }

    /// Parses the boards, and shows each to `visit`.
    pub fn parse_each(&self, mut visit: impl FnMut(Result<&Entry, Rejection>)) {
        // Copies, because threads that count references to the same text slow one another down.
        let collection = Group { name: self.collection.name[..].into(), ..self.collection };
        let (source, mut entry): (Arc<str>, Option<Entry>) = (self.source[..].into(), None);
        let (mut rest, mut after_line) = (&self.text[..], self.after_line);
        for number in self.after_board + 1.. {
            let Some(found) = BoardText::at(rest) else { break };
            let (name, line) =
                (found.name.and_then(wording::name), after_line + 1 + found.lines_before as u64);
            match (found.board(), &mut entry) {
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
                // Such as a board with no hole. The whole reader words the cause.
                (None, _) => {
                    let alone = Cursor::new(rest[..rest.len() - found.rest.len()].to_owned());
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
            (rest, after_line) = (found.rest, after_line + found.lines() as u64);
        }
    }
}

/// How many bytes of some text are one of `#.ORB`, and how many of those are marbles.
#[derive(Default)]
struct Counts {
    symbols: usize,
    marbles: usize,
    /// Those that are one of `XSrb*`, if it is a second layer.
    tiles: usize,
}

impl Counts {
    fn of(text: &str) -> Self {
        let mut counts = Self::default();
        dispatch!(Level::new(), _ => counts.add(text));
        counts
    }

    fn add_layer(&mut self, text: &str) {
        let is_tile = |byte: &u8| b"XSrb*".iter().fold(false, |is, tile| is | (byte == tile));
        self.tiles += text.bytes().filter(is_tile).count();
        self.add(text);
    }

    #[inline(always)]
    fn add(&mut self, text: &str) {
        // With narrow counters and no branch, the compiler can count a vector of bytes at a time.
        for chunk in text.as_bytes().chunks(1 << 15) {
            let (mut symbols, mut marbles) = (0u16, 0u16);
            for &byte in chunk {
                let is_marble = (byte == b'R') | (byte == b'B');
                symbols += u16::from(is_marble | (byte == b'#') | (byte == b'.') | (byte == b'O'));
                marbles += u16::from(is_marble);
            }
            self.symbols += usize::from(symbols);
            self.marbles += usize::from(marbles);
        }
    }
}
