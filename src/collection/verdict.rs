//! From a level as it is written to a legal board, or to a cause that quotes the user's own text.

use encoding_rs::UTF_8;

use super::OwnColumns;
use super::cells::value::Rows;
use super::cells::{Content, Row, Span};
use super::dialect::Dialect;
use super::level::{Flaw, Grid, Level};
use crate::puzzle::{Board, Fault, LAYER_MARK, MAX_SIDE, Size};
use crate::wording::{self, excerpt, plain};

/// A level that has been judged, and is not yet numbered.
pub struct Found {
    pub name: Option<String>,
    /// The line of the board or of its fault, from 1 in the text that was parsed.
    pub line: u64,
    pub listed_as: Option<u64>,
    pub board: Result<Board, String>,
    pub own: OwnColumns,
}

/// Judges the levels of one text, in order.
pub struct Judge<'a> {
    /// As the file has them, and as [`text_of`](super::formats::text_of) has made them.
    bytes: &'a [u8],
    text: &'a str,
    dialect: &'a Dialect,
    /// A place and its line, so that each line break is counted once.
    known_place: usize,
    known_line: u64,
}

impl<'a> Judge<'a> {
    pub fn new(bytes: &'a [u8], text: &'a str, dialect: &'a Dialect) -> Self {
        Self { bytes, text, dialect, known_place: 0, known_line: 1 }
    }

    pub fn line_at(&mut self, place: usize) -> u64 {
        let between = &self.bytes[place.min(self.known_place)..place.max(self.known_place)];
        let breaks = memchr::memchr_iter(b'\n', between).count() as u64;
        self.known_line = if place < self.known_place {
            self.known_line - breaks
        } else {
            self.known_line + breaks
        };
        self.known_place = place;
        self.known_line
    }

    pub fn judge(&mut self, level: Level, may_own_vary: bool) -> Found {
        let Level { start, grid, name, own, listed_as, .. } = level;
        let garbled_name = name.as_ref().filter(|name| self.is_garbled(&name.span));
        let garbled_own = own.iter().find(|own| self.is_garbled(&own.span));
        let board = match (grid, garbled_name, garbled_own) {
            (_, Some(name), _) => Err(self.garbled("the name", &name.span)),
            (_, _, Some(own)) => Err(self.garbled(&excerpt(&own.title), &own.span)),
            (Grid::Plain(board), ..) => Ok(board),
            (Grid::Cells(rows), ..) => self.board(&rows, start),
            (Grid::Flawed(flaw), ..) => Err(flaw),
        };
        let own = own.into_iter().map(|own| (own.title, own.value));
        Found {
            name: name
                .as_ref()
                .filter(|_| garbled_name.is_none())
                .and_then(|it| wording::name(&it.text)),
            line: self.line_at(board.as_ref().map_or_else(|flaw| flaw.at, |_| start)),
            listed_as,
            board: board.map_err(|flaw| flaw.cause),
            own: OwnColumns::new(own.collect(), may_own_vary),
        }
    }

    /// Whether its name or one of its own values is not in the file's encoding.
    pub fn has_garbled_text(&self, level: &Level) -> bool {
        let name = level.name.as_ref().map(|name| &name.span);
        level.own.iter().map(|own| &own.span).chain(name).any(|span| self.is_garbled(span))
    }

    /// Whether the bytes there are not in the file's encoding. A decoder marks such bytes with the
    /// replacement character, but in UTF-8 that is text like any other.
    fn is_garbled(&self, span: &Span) -> bool {
        let is_decoded = self.dialect.encoding.is_some_and(|encoding| encoding != UTF_8);
        self.bytes[span.clone()] != self.text.as_bytes()[span.clone()]
            || is_decoded && self.text[span.clone()].contains(char::REPLACEMENT_CHARACTER)
    }

    fn garbled(&self, what: &str, span: &Span) -> Flaw {
        let encoding = self.dialect.encoding.unwrap_or(UTF_8).name();
        let remedy = "give the file's with ‹encoding›, such as windows-1252, shift_jis or euc-kr";
        Flaw::new(span.start, format!("{what} is not in the encoding {encoding}: {remedy}"))
    }

    fn board(&self, rows: &Rows, start: usize) -> Result<Board, Flaw> {
        if rows.header.is_some_and(|size| size.rows.max(size.cols) > MAX_SIDE) {
            let cause = format!("the header asks for more than {MAX_SIDE} rows or columns");
            return Err(Flaw::new(start, cause + ", which is the limit"));
        }
        let spelled = self.in_our_symbols(rows)?;
        let board = Board::from_rows(spelled.iter().map(String::as_str));
        let is_rectangle = !matches!(board, Err(Fault::Ragged { .. } | Fault::TooLarge));
        let size = Size { rows: rows.first.len(), cols: rows.first.first().map_or(0, Row::width) };
        match rows.header {
            Some(header) if is_rectangle && header != size => {
                Err(Flaw::new(start, header_mismatch(header, size)))
            }
            _ => board.map_err(|fault| self.blame(rows, start, &fault)),
        }
    }

    /// The rows as we write them. Tiles that stand in the first layer are moved to a second.
    fn in_our_symbols(&self, rows: &Rows) -> Result<Vec<String>, Flaw> {
        for (number, layer) in rows.layers() {
            layer.iter().try_for_each(|row| self.check_symbols(row, number))?;
        }
        let mut spelled = Vec::from_iter(spell(&rows.first, Content::in_first_layer));
        let with_tile = rows.first.iter().find(|row| row.has(|it| it.tile().is_some()));
        let second = match (with_tile, &rows.second) {
            (None, None) if rows.third.is_none() => return Ok(spelled),
            (None, Some(second)) => second,
            (_, None) => &rows.first,
            (Some(row), Some(_)) => {
                let cause = "the board has a second layer, so its tiles belong there";
                return Err(self.flaw_in(row, None, cause));
            }
        };
        spelled.push(LAYER_MARK.into());
        spelled.extend(spell(second, Content::in_second_layer));
        if let Some(third) = &rows.third {
            spelled.push(LAYER_MARK.into());
            spelled.extend(spell(third, Content::in_third_layer));
        }
        Ok(spelled)
    }

    /// Fails at the first symbol that stands for nothing in the `layer` with that number.
    fn check_symbols(&self, row: &Row, layer: usize) -> Result<(), Flaw> {
        let Some(column) = row.glyphs.iter().position(|glyph| glyph.content.is_none()) else {
            return Ok(());
        };
        let span = &row.glyphs[column].span;
        let (kind, usual) =
            [("cell", "# . O R or B"), ("tile", "O X S r b * $ or .")][layer.min(1)];
        let cause = match &*plain(&self.text[span.clone()]) {
            _ if self.is_garbled(span) => return Err(self.garbled("a row", span)),
            "" => "a cell is empty: write . for floor".into(),
            LAYER_MARK if row.width() == 1 => Fault::FourthLayer.to_string(),
            symbol if layer == 2 => format!("'{symbol}' is not a thin wall: use | _ J or ."),
            symbol @ ("|" | "_" | "J") if layer == 1 && self.dialect.symbols.is_empty() => {
                format!("'{symbol}' is a thin wall: put those in a third layer, after a second +")
            }
            "$" if self.dialect.symbols.is_empty() => {
                "'$' is a coin: put it in a second layer, after a +, or give ‹symbols› '$=coin'"
                    .into()
            }
            symbol if self.dialect.symbols.is_empty() => {
                format!("'{symbol}' is not a {kind}: use {usual}, or map it with ‹symbols›")
            }
            symbol => format!("'{symbol}' is not a {kind} in your symbols: add it to ‹symbols›"),
        };
        Err(self.flaw_in(row, Some(column), &cause))
    }

    /// Shows the row at fault. A fault of the whole board goes to its `start`.
    fn blame(&self, rows: &Rows, start: usize, fault: &Fault) -> Flaw {
        let layer = rows.layer(fault.layer());
        match fault.row().and_then(|row| layer.unwrap_or(&rows.first).get(row)) {
            Some(row) => self.flaw_in(row, fault.cell().map(|it| it.col()), &fault.to_string()),
            None => Flaw::new(start, fault.to_string()),
        }
    }

    fn flaw_in(&self, row: &Row, column: Option<usize>, cause: &str) -> Flaw {
        let column = column.map_or(String::new(), |column| format!("column {} of ", column + 1));
        let quoted = excerpt(&self.text[row.span.clone()]);
        Flaw::new(row.span.start, format!("{column}{quoted}: {cause}"))
    }
}

fn spell(rows: &[Row], symbol: fn(Content) -> char) -> impl Iterator<Item = String> {
    rows.iter().map(move |row| {
        let mut spelled = String::with_capacity(row.width());
        spelled.extend(row.glyphs.iter().filter_map(|glyph| glyph.content).map(symbol));
        spelled
    })
}

fn header_mismatch(header: Size, Size { rows, cols }: Size) -> String {
    let found = if rows == 0 {
        "no grid follows: add the rows, map their symbols with ‹symbols›, or remove the header"
            .into()
    } else if (cols, rows) == (header.rows, header.cols) {
        format!("the grid has {rows} rows of {cols}: swapped?")
    } else {
        format!("the grid has {rows} rows of {cols}: mend one or the other")
    };
    format!("the header says {} rows of {}, but {found}", header.rows, header.cols)
}
