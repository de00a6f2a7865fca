//! The levels in free text. A board is read only where the text says where it ends.
//!
//! 1. `lexer` finds the runs of cells, however they are quoted or set apart.
//! 2. `header`, `literal` and `block` each claim the runs that they can close into a board.
//! 3. `account` goes through what is left. Whatever looks like part of a board is an error, and a
//!    board is rejected if that could be one of its rows or layers.
//!
//! So a form that no closer knows is refused, and never misread.

mod account;
mod block;
mod doubts;
mod header;
mod lexer;
mod likeness;
mod literal;
mod pieces;
mod plain;
mod runs;
mod tokens;

use self::pieces::Pieces;
pub(crate) use self::plain::write_board;
use self::plain::Heading;
use self::tokens::{Kind, Passage};
use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::{Content, Span};
use crate::collection::dialect::Dialect;
use crate::collection::level::{Closure, Grid, Level, Sink};

/// Gives `sink` the levels in `text`.
pub fn parse(text: &str, dialect: &Dialect, sink: Sink) {
    let mut at = 0;
    while at < text.len() {
        if dialect.takes_shortcut() {
            at = plain::parse(text, at, sink);
        }
        let mut line_starts = text[at..].match_indices('\n').map(|(end, _)| at + end + 1);
        let end = line_starts.find(|&start| is_seam(text, start, &dialect.symbols));
        let end = end.unwrap_or(text.len());
        parse_passage(text, at..end, &dialect.symbols, sink);
        at = end;
    }
}

fn parse_passage(text: &str, span: Span, symbols: &Symbols, sink: Sink) {
    let passage = lexer::lex(text, span, symbols);
    let mut pieces = Pieces::new(&passage);
    pieces.claim_at_each_token(|pieces, at| header::close(pieces, at).or_else(|| literal::close(pieces, at)));
    pieces.claim_at_each_token(block::close_wall);
    pieces.claim_at_each_token(block::close_paragraph);
    pieces.claim_at_each_token(literal::close_one_row);
    pieces.claim_at_each_token(account::loose_run);
    account::settle(&passage, pieces.in_order(), sink);
}

/// Whether a row ends at `at` and a plain header follows. What stands on one side of such a seam is
/// read without a look at the other.
fn is_seam(text: &str, at: usize, symbols: &Symbols) -> bool {
    let before = text[..at].strip_suffix('\n').unwrap_or_default();
    let before = before.strip_suffix('\r').unwrap_or(before);
    let is_after_row = || {
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        likeness::line_as_row(text, start..before.len(), symbols).strays() == 0
    };
    before.ends_with(|last| last != '\n') && Heading::at(text, at).is_some() && is_after_row()
}

/// The last place at which `text` can be cut without a change to what either part holds.
pub fn last_end(text: &str, dialect: &Dialect) -> Option<usize> {
    let mut line_starts = text.rmatch_indices('\n').map(|(end, _)| end + 1);
    let lines = &text[..line_starts.clone().next()?];
    line_starts
        .find(|&start| is_seam(text, start, &dialect.symbols))
        .or_else(|| last_end_between_boards(lines, dialect))
}

/// Without plain headers it takes a parse. Nothing beyond a whole board bears on the one before it.
fn last_end_between_boards(text: &str, dialect: &Dialect) -> Option<usize> {
    let mut boards = Vec::new();
    parse(text, dialect, &mut |level: Level| {
        let is_whole = match &level.grid {
            Grid::Plain(_) => true,
            Grid::Cells(rows) => likeness::is_whole(rows) && level.closure != Closure::Unfinished,
            Grid::Flawed(_) => false,
        };
        boards.extend(is_whole.then_some(level.span));
    });
    boards.windows(2).rev().find_map(|pair| {
        let rest_of_line = text[pair[0].end..pair[1].start].split_inclusive('\n').next()?;
        let opens_more = rest_of_line.contains(['[', '{', '(']);
        (rest_of_line.ends_with('\n') && !opens_more).then(|| pair[0].end + rest_of_line.len())
    })
}

/// Whether `line` is a header or has part of a board, so that it is no title above a table.
pub fn shows_a_board(line: &str, symbols: &Symbols) -> bool {
    let Passage { tokens, .. } = lexer::lex(line, 0..line.len(), symbols);
    let has_words = tokens.iter().any(|token| matches!(token.kind, Kind::Word | Kind::Call));
    let rows = || tokens.iter().filter_map(|token| token.row()).filter(|row| row.strays() == 0);
    let is_header = matches!(&tokens[..], [only] if matches!(only.kind, Kind::Size(_)));
    is_header && line.trim().contains(' ')
        || rows().any(|row| likeness::is_part_of_a_board(row, line))
        || !has_words && rows().any(|row| row.width() > 1 && row.has(Content::is_red))
}
