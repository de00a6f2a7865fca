//! Signs to runs: a word such as `R.O`, cells that stand apart as in `R . O` or `R,,O`, or a header.

use std::ops::Range;

use super::likeness::is_like_a_row;
use super::passage::Quoting;
use crate::collection::cells::signs::{Sign, Signs, is_number, size, verbatim};
use crate::collection::cells::{Content, Glyph, Row};
use crate::puzzle::{LAYER_MARK, MAX_SIDE, Size};

pub fn word_length(signs: &Signs) -> usize {
    signs.iter().take_while(|(sign, _)| sign.is_symbol()).count()
}

/// The run that `signs` start with, and how many of them it takes.
pub fn run_at(signs: &Signs, text: &str) -> (Row, usize) {
    let mut length = word_length(signs);
    // It takes no more than this to see that a row is too long.
    let mut row = verbatim(signs[..length.min(MAX_SIDE + 1)].iter().cloned());
    let divider = first_divider(signs, text);
    while let Some(step) = step(&signs[length - 1..], text)
        && Some(step.divider) == divider
    {
        let separators = signs[length..].iter().filter(|(sign, _)| *sign == Sign::Separator);
        for (_, separator) in separators.take(step.empty_fields) {
            let start = separator.end + usize::from(text[separator.end..].starts_with("  "));
            row.glyphs.push(Glyph { span: start..start, content: None });
        }
        length += step.length;
        row.glyphs.push(Glyph::of(signs[length - 1].clone()));
    }
    row.span.end = signs[length - 1].1.end;
    (row, length)
}

/// `None` if the first sign is no cell of a row but a mark or a label, as in `# .,R` and `+ # top`.
fn first_divider(signs: &Signs, text: &str) -> Option<Divider> {
    let first = step(signs, text).filter(|_| text[signs[0].1.clone()] != *LAYER_MARK)?;
    let second = step(&signs[first.length..], text);
    second.is_none_or(|second| second.divider == first.divider).then_some(first.divider)
}

/// All the runs among `signs`.
pub fn runs_in(mut signs: &Signs, text: &str) -> impl Iterator<Item = Row> {
    std::iter::from_fn(move || {
        let start = signs.iter().position(|(sign, _)| sign.is_symbol())?;
        let (row, length) = run_at(&signs[start..], text);
        signs = &signs[start + length..];
        Some(row)
    })
}

/// What some symbols are to the text around them.
pub enum Role {
    Run(Quoting),
    Word,
    /// They belong to the mark after them, or are only space.
    Nothing,
}

/// The role of a `row` that takes these `places` among the signs of a `line`.
pub fn role_of(row: &Row, line: &Signs, places: Range<usize>, text: &str) -> Role {
    let sign_at = |place: usize| line.get(place).map(|(sign, _)| *sign);
    let before = sign_at(places.start.wrapping_sub(1));
    let after = sign_at(places.end);
    let is_single = row.width() == 1;
    let is_letters = !row.has(Content::is_terrain);
    // As in `list(`, `b"R.O"` and `b = …`.
    let is_call = after == Some(Sign::Open) && (is_letters || row.strays() > 0);
    let opens_string =
        after == Some(Sign::Quote) && sign_at(places.end + 1).is_some_and(Sign::is_symbol);
    let is_variable = is_single && text[row.span.end..].trim_start_matches(' ').starts_with('=');
    // Where a space is a symbol, those that indent code or follow a comma are still none.
    let is_padding = places.len() < line.len() && text[row.span.clone()].trim().is_empty();
    match (before, after) {
        _ if is_call => Role::Nothing,
        (Some(Sign::Quote), Some(Sign::Quote)) if is_single => Role::Run(Quoting::Cells),
        (Some(Sign::Quote), Some(Sign::Quote)) => Role::Run(Quoting::Row),
        (Some(Sign::Break), _) | (_, Some(Sign::Break)) => Role::Run(Quoting::None),
        _ if is_padding || is_single && is_letters && opens_string => Role::Nothing,
        _ if is_like_a_row(row, text) && !is_variable => Role::Run(Quoting::None),
        _ => Role::Word,
    }
}

/// What stands between two cells. In a row it is the same throughout.
#[derive(Clone, Copy, PartialEq)]
enum Divider {
    Spaces(usize),
    /// With its first byte.
    Separator(u8),
}

struct Step {
    divider: Divider,
    /// How many signs further the next cell is.
    length: usize,
    empty_fields: usize,
}

/// The step from the first of these signs to the next word, if that is one cell.
fn step(signs: &Signs, text: &str) -> Option<Step> {
    let between = signs[1..].iter().take_while(|(sign, _)| sign.is_padding());
    let length = 1 + between.clone().count();
    if length == 1 || word_length(&signs[length..]) != 1 {
        return None;
    }
    let mut separators = between.filter(|(sign, _)| *sign == Sign::Separator);
    let divider = match separators.next() {
        Some((_, span)) => Divider::Separator(text.as_bytes()[span.start]),
        None => Divider::Spaces(length - 1),
    };
    Some(Step { divider, length, empty_fields: separators.count() })
}

/// The header `5 7`, `5x7` or `5,7` at `at` among the signs of a `line`, and how many it takes.
pub fn header_at(line: &Signs, at: usize, text: &str) -> Option<(Size, usize)> {
    let after = |start: usize, is_it: &dyn Fn(Sign, &str) -> bool| {
        let signs = line[start..].iter();
        start + signs.take_while(|(sign, span)| is_it(*sign, &text[span.clone()])).count()
    };
    let after_digits = |start| after(start, &|_, spelling| is_number(spelling));
    let after_rows = Some(after_digits(at)).filter(|&end| end > at)?;
    let cols = after(after_rows, &|sign, spelling| sign.is_padding() || " xX×".contains(spelling));
    let end = after_digits(cols);
    let spelling = &text[line[at].1.start..line[end - 1].1.end];
    let size = size(spelling)?;
    let next = after(end, &|sign, spelling| sign.is_padding() || spelling == " ");
    let is_header = if spelling.contains([',', ';', '|']) {
        // Elsewhere than alone in a row of a spreadsheet, these are the arguments of a call.
        next == line.len() && line[..at].iter().all(|(sign, _)| sign.is_padding())
    } else {
        // Rows may follow it on its line, but not a further number or cell.
        let word = word_length(&line[next..]);
        word == 0 || next > end && word > 1 && after_digits(next) < next + word
    };
    is_header.then_some((size, end - at))
}
