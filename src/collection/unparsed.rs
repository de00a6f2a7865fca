//! Many boards in the plain form, cut out of a file for another thread to parse.
//!
//! The reading thread only makes sure that the text of each will give one board or one rejection, so that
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
pub(crate) struct UnparsedBoards {
    pub(super) text: String,
    pub(super) lines: usize,
    pub boards: u64,
    /// The sum of the squares of their areas, as a guess at the work.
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
    /// board shows that it has no further row. They are unfit if:
    ///
    /// - a cell is not one of `#.ORB`, or in a second layer of `#.OXSrb*`. The lenient reader may make more or fewer boards of such text,
    ///   and the numbers of all later boards would be wrong.
    /// - they have more than two marbles each on average. The weight goes by area alone, so many slow
    ///   boards would end up in one job.
    pub(super) fn cut(text: &str) -> Cut {
        let (mut cut, mut rest, mut cells, mut in_names) =
            (Self::default(), text, 0, Counts::default());
        let (mut in_tiles, mut tile_cells) = (Counts::default(), 0);
        let mut next = BoardText::at(text);
        while cut.weight < MAX_WEIGHT
            && cut.boards < MAX_BOARDS
            && let Some(found) = next
        {
            next = BoardText::at(found.rest);
            let name = found.name.unwrap_or_default();
            // A name in the wrong encoding calls for a note, which the reading thread gives.
            if next.is_none() || name.contains(char::REPLACEMENT_CHARACTER) {
                break;
            }
            in_names.add(name);
            in_tiles.add_layer(found.tiles);
            tile_cells += found.tiles.len().saturating_sub(found.size.rows);
            rest = found.rest;
            cells += found.size.area();
            cut.weight += found.size.area().saturating_mul(found.size.area()).min(MAX_WEIGHT);
            cut.lines += found.lines();
            cut.boards += 1;
        }
        let (text, mut in_all) = (&text[..text.len() - rest.len()], Counts::default());
        in_all.add(text);
        let has_only_our_symbols = in_all.symbols - in_names.symbols - in_tiles.symbols == cells
            && in_tiles.symbols - in_tiles.marbles + in_tiles.tiles == tile_cells;
        let has_few_marbles = (in_all.marbles - in_names.marbles) as u64 <= 2 * cut.boards;
        if cut.boards > 0 && has_only_our_symbols && has_few_marbles {
            Cut::Boards(Self { text: text.into(), ..cut })
        } else {
            Cut::Unfit { boards: cut.boards }
        }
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
    fn add_layer(&mut self, text: &str) {
        let is_tile = |byte: &u8| b"XSrb*".iter().fold(false, |is, tile| is | (byte == tile));
        self.tiles += text.bytes().filter(is_tile).count();
        self.add(text);
    }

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
