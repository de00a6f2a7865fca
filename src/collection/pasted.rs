//! A board that is pasted into the page. It is text already, so the engine needs no decoder.

use std::io::Cursor;

use super::decode::{Decoded, Headed};
use super::source::{Dialect, Origin, Source};
use super::{Found, Halt};
use crate::puzzle::Board;

pub(crate) struct Pasted {
    pub name: Option<String>,
    pub board: Board,
    /// Whether further boards follow it.
    pub has_more: bool,
}

/// The first board in `text`, or why there is none.
pub(crate) fn pasted(text: String) -> Result<Pasted, String> {
    let decoded = Decoded { text: Headed::of(Box::new(Cursor::new(text))), guess: None };
    let mut source = Source::open(Origin::stream("".into()), decoded, &Dialect::default())?;
    let first = source.next().map_err(|Halt { line, cause }| format!("line {line}: {cause}"))?;
    let Found { name, line, board, .. } =
        first.ok_or("the text holds no board: a board is rows of # . O R B")?;
    let board = board.map_err(|cause| format!("line {line}: {cause}"))?;
    Ok(Pasted { name, board, has_more: matches!(source.next(), Ok(Some(_))) })
}
