//! Where a text can be cut, so that its parts are parsed apart and memory stays flat.

use super::likeness::is_whole;
use super::reach::LAYER_REACH;
use super::{parse, plain};
use crate::collection::dialect::Dialect;
use crate::collection::level::{Closure, Grid, Level};
use crate::puzzle::MAX_SIDE;

/// Three layers of the largest board, with an empty line after each row.
const MAX_BOARD_LINES: usize = 6 * MAX_SIDE + 12;
/// Room for a few boards of the usual sizes.
const TAIL_LINES: usize = 60;

/// The last place to cut these first lines of a longer text. Without plain headers it takes a parse.
pub fn last_end(text: &str, dialect: &Dialect) -> Option<usize> {
    let text = &text[..=text.rfind('\n')?];
    let seam = line_starts(text).find(|&start| plain::is_seam(text, start, &dialect.symbols));
    seam.or_else(|| in_tail(text, dialect)).or_else(|| {
        let levels = levels_in(text, dialect);
        between_boards(text, &levels).or_else(|| far_from_boards(text, &levels))
    })
}

/// Most files are all boards, and need not be parsed twice. The first here may be half of one.
fn in_tail(text: &str, dialect: &Dialect) -> Option<usize> {
    let start = line_starts(text).nth(TAIL_LINES)?;
    let levels = levels_in(&text[start..], dialect);
    between_boards(&text[start..], levels.get(1..)?).map(|end| start + end)
}

fn levels_in(text: &str, dialect: &Dialect) -> Vec<Level> {
    let mut levels = Vec::new();
    parse(text, dialect, &mut |level| levels.push(level));
    levels
}

/// From the last to the first.
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    text.rmatch_indices('\n').map(|(end, _)| end + 1)
}

/// The account looks no further than the next board, so nothing beyond that bears on this one.
fn between_boards(text: &str, levels: &[Level]) -> Option<usize> {
    let is_board = |level: &&Level| match &level.grid {
        Grid::Plain(_) => true,
        Grid::Cells(rows) => is_whole(rows) && level.closure != Closure::Unfinished,
        Grid::Flawed(_) => false,
    };
    let boards = Vec::from_iter(levels.iter().filter(is_board));
    boards.windows(2).rev().find_map(|pair| {
        let between = text.get(pair[0].span.end..pair[1].span.start)?;
        let (rest_of_line, below) = between.split_once('\n')?;
        let opens_next = rest_of_line.contains(['[', '{', '(']);
        // A caption stays with the board above it, or it would name the next.
        let lines = below.split_inclusive('\n');
        let caption: usize =
            lines.take_while(|it| it.trim_start().starts_with(';')).map(str::len).sum();
        let is_caption =
            below[caption..].split_once('\n').is_some_and(|(next, _)| next.trim().is_empty());
        let end = pair[0].span.end + rest_of_line.len() + 1;
        (!opens_next).then_some(if is_caption { end + caption } else { end })
    })
}

/// In prose or junk: above any board that may have begun, and out of the reach of all others.
fn far_from_boards(text: &str, levels: &[Level]) -> Option<usize> {
    let mut starts = line_starts(text).skip(MAX_BOARD_LINES).step_by(LAYER_REACH + 1);
    let below = starts.next()?;
    let cut = starts.next()?;
    let above = starts.next()?;
    let is_near = |level: &Level| {
        let is_error = matches!(level.closure, Closure::Open | Closure::Unfinished);
        let is_endless = text[level.span.end..].trim_start().is_empty();
        !is_error && !is_endless && level.span.start < below && above < level.span.end
    };
    (!levels.iter().any(is_near)).then_some(cut)
}
