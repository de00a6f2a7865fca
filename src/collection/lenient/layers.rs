//! The second layer of a board in text: below a line `+`, or after `/+/` on one line.

use std::io;

use super::block::{Block, Row};
use super::inline::Inline;
use super::line::Line;
use super::window::Window;
use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::words::{cells_of, is_number, is_separator};
use crate::puzzle::{LAYER_MARK, Tile};

/// If a line `+` follows the `first` layer, `end` lines ahead: both layers, and where they end.
pub fn below(window: &mut Window, first: &Block, end: usize) -> io::Result<Option<(Block, usize)>> {
    let Some(mark) = window.peek(end)?.filter(|_| !first.0.is_empty()) else { return Ok(None) };
    let Some(margin) = margin_of_mark(&mark) else { return Ok(None) };
    let mut second = vec![Row { cells: LAYER_MARK.into(), ..Row::of(&mark) }];
    while second.len() <= first.0.len() + 1
        && let Some(line) = window.peek(end + second.len())?
    {
        let row = line.raw.strip_prefix(margin).unwrap_or(&line.raw);
        let cells = cells_of(window.symbols.apply_to_tiles(row).trim_matches(is_separator));
        let is_tiles = cells.bytes().all(|cell| b"#.".contains(&cell) || Tile::of(cell).is_some());
        let starts_next = line.name.is_some() != mark.name.is_some() || line.header.is_some();
        // One row too many is a fault, but after a whole layer any other line is just what follows.
        let is_past = second.len() > first.0.len() && !(is_tiles && cells.len() == first.width());
        if cells.is_empty() || starts_next || is_past {
            break;
        }
        second.push(Row { cells, ..Row::of(&line) });
    }
    let end = end + second.len();
    window.peek(end)?;
    Ok(Some((Block(first.0.iter().cloned().chain(second).collect()), end)))
}

/// What stands before the `+`, such as a comment mark, if the line holds no more.
fn margin_of_mark(line: &Line) -> Option<&str> {
    let (margin, rest) = line.raw.split_once(LAYER_MARK)?;
    let is_own_symbol = line.mapped.as_ref().is_some_and(|mapped| !mapped.contains(LAYER_MARK));
    let is_alone = margin.chars().all(|c| is_separator(c) || "#%>-*".contains(c))
        && rest.chars().all(is_separator);
    (is_alone && !is_own_symbol).then_some(margin)
}

/// The boards in a line that are written in two layers, such as `R./../+/../.r`.
pub fn on_line(raw: &str, symbols: &Symbols) -> Vec<Inline> {
    let text = raw.replace("\\n", "/");
    let board = |word: &str| {
        let (first, second) = word.split_once("/+/")?;
        let both = symbols.apply_to_layers(first, second);
        // The number is the end of a header.
        let rows = both.split('/').filter(|row| !row.is_empty()).skip_while(|row| is_number(row));
        Some(Inline { header: None, rows: rows.map(String::from).collect(), is_joined: true })
    };
    text.split(|c| c != '/' && is_separator(c)).filter_map(board).collect()
}
