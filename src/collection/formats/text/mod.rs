//! The levels in free text. A board is read only where the text says where it ends.
//!
//! 1. `lexer` finds the runs of cells, however they are quoted or set apart, and the mazes that are drawn.
//! 2. `header`, `literal` and `block` each take the runs that they can close into a board.
//! 3. `account` goes through what is left. Whatever looks like part of a board is an error, and a
//!    board is rejected if that could be one of its rows or layers.
//!
//! So a form that no closer knows is refused rather than guessed at.

mod account;
mod block;
pub mod cuts;
mod doubts;
mod header;
mod layer;
mod lexer;
mod likeness;
mod literal;
mod margins;
mod name;
mod passage;
mod plain;
mod reach;
mod runs;

use self::account::Account;
use self::passage::Passage;
pub(crate) use self::plain::write_board;
use crate::collection::cells::Content;
use crate::collection::cells::symbols::Symbols;
use crate::collection::dialect::Dialect;
use crate::collection::level::Sink;

/// Gives `sink` the levels in `text`.
pub fn parse(text: &str, dialect: &Dialect, sink: Sink) {
    let mut at = 0;
    while at < text.len() {
        if dialect.takes_shortcut() {
            at = plain::parse(text, at, sink);
        }
        let mut line_starts = text[at..].match_indices('\n').map(|(end, _)| at + end + 1);
        let seam = line_starts.find(|&start| plain::is_seam(text, start, &dialect.symbols));
        let end = seam.unwrap_or(text.len());
        parse_passage(&lexer::lex(text, at..end, &dialect.symbols), sink);
        at = end;
    }
}

fn parse_passage(passage: &Passage, sink: Sink) {
    let mut account = Account::new(passage);
    let mut taken_up_to = 0;
    let mut mazes = passage.mazes.iter().peekable();
    for (at, run) in passage.runs.iter().enumerate() {
        while let Some(maze) = mazes.next_if(|maze| maze.span.start < run.row.span.start) {
            account.add_maze(maze);
        }
        if run.row.span.start < taken_up_to {
            continue;
        }
        let closed = header::close(passage, at)
            .or_else(|| literal::close(passage, at))
            .or_else(|| block::close_wall(passage, at))
            .or_else(|| block::close_paragraph(passage, at, taken_up_to))
            .or_else(|| literal::close_one_row(passage, at));
        let closed = closed.map(|piece| layer::with_further_layers(passage, piece));
        if let Some(piece) = closed.or_else(|| account::loose_run(passage, at)) {
            taken_up_to = piece.span.end;
            account.add(piece);
        }
    }
    mazes.for_each(|maze| account.add_maze(maze));
    account.settle(sink);
}

/// Whether `line` is a header or has part of a board, so that it is no title above a table.
pub fn shows_a_board(line: &str, symbols: &Symbols) -> bool {
    let passage = lexer::lex(line, 0..line.len(), symbols);
    let has_words = passage.lines.iter().any(|line| line.has_words);
    let mut rows = passage.runs.iter().map(|run| &run.row).filter(|row| row.strays() == 0);
    let has_row = rows.any(|row| {
        likeness::is_part_of_a_board(row, line)
            || !has_words && row.width() > 1 && row.has(Content::is_red)
    });
    has_row || !passage.runs.is_empty() && header::is_plain(&passage, 0)
}
