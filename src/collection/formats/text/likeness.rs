//! What looks like a row or a board. These tests decide only whether something is passed over or
//! is an error. None of them says where a board ends.

use super::tokens::Passage;
use crate::collection::cells::signs::{Sign, UNDECODED, is_number, scan, verbatim};
use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::value::Rows;
use crate::collection::cells::{Content, Glyph, Row, Span};

/// Whether it is mostly cells or tiles, between two walls, or made of emoji.
pub fn is_like_a_row(row: &Row, text: &str) -> bool {
    let known = known_cells(row, text);
    known == row.width()
        || row.is_layer_mark(text)
        || row.has(Content::is_terrain) && 2 * known >= row.width()
        || row.starts_with_wall() && row.ends_with_wall()
        || is_pictures(row, text)
}

fn known_cells(row: &Row, text: &str) -> usize {
    let is_tile = |glyph: &Glyph| matches!(&text[glyph.span.clone()], "" | "X" | "x" | "S" | "s" | "r" | "b" | "O" | "*");
    row.glyphs.iter().filter(|glyph| glyph.content.is_some() || is_tile(glyph)).count()
}

fn is_pictures(row: &Row, text: &str) -> bool {
    let is_picture = |c: char| matches!(c, '\u{2580}'..='\u{2bff}' | '\u{1f000}'..);
    row.width() > 2 && row.glyphs.iter().all(|glyph| text[glyph.span.clone()].starts_with(is_picture))
}

/// Whether it is an ordinary word, such as `or` or `Bob.`, whose letters happen to be cells.
pub fn is_prose(row: &Row, text: &str) -> bool {
    let letters = text[row.span.clone()].trim_end_matches('.');
    letters.len() > 1
        && letters.starts_with(char::is_alphabetic)
        && letters.chars().skip(1).all(char::is_lowercase)
}

/// Whether it has a marble or a tile in a symbol that is rare in other text, as `o` and `0` are not.
pub fn has_sure_piece(row: &Row, text: &str, is_it: fn(Content) -> bool) -> bool {
    row.glyphs.iter().any(|glyph| {
        let is_piece = glyph.content.is_some_and(|it| !it.is_terrain() && is_it(it));
        is_piece && !matches!(&text[glyph.span.clone()], "r" | "b" | "o" | "0")
    })
}

/// Whether no symbol comes twice in it, as in the legend `#.ORB`.
pub fn is_each_once(row: &Row) -> bool {
    let is_new = |(place, glyph): (usize, &Glyph)| row.glyphs[..place].iter().all(|it| it.content != glyph.content);
    row.glyphs.iter().enumerate().all(is_new)
}

/// Whether one run, by itself, can hardly be anything but a row: `#R.O#`, but not `B.` or `".RB"`.
pub fn is_part_of_a_board(row: &Row, text: &str) -> bool {
    let has_both = has_sure_piece(row, text, Content::is_red) && has_sure_piece(row, text, Content::is_goal);
    let has_terrain = row.has(Content::is_terrain) || row.glyphs.iter().any(|it| it.span.is_empty());
    let is_sure = match row.strays() {
        0 => has_both || has_sure_piece(row, text, |_| true) && !is_each_once(row),
        strays => has_both && 4 * strays < row.width(),
    };
    is_sure && has_terrain && !is_prose(row, text)
}

/// Whether these rows are meant as a board, be it damaged. A banner of `#` or a path is not.
pub fn is_like_a_board(rows: &[Row], text: &str) -> bool {
    if let [row] = rows {
        return is_part_of_a_board(row, text);
    }
    let sum = |count: &dyn Fn(&Row) -> usize| rows.iter().map(count).sum::<usize>();
    let cells = sum(&Row::width);
    let is_mostly_cells = 3 * sum(&|row| known_cells(row, text)) >= 2 * cells;
    let has_piece = |row: &Row| {
        let is_piece = |it: &Glyph| it.content.is_some_and(|it| !it.is_terrain()) && &text[it.span.clone()] != "0";
        row.glyphs.iter().any(is_piece)
    };
    let is_rectangle = rows.windows(2).all(|pair| pair[0].width() == pair[1].width());
    let has = |is_it| rows.iter().any(|row| row.has(is_it));
    // Its pieces may all be in letters that we do not know.
    let is_foreign = is_rectangle
        && (sum(&Row::strays) > 0 && has(|it| it == Content::Floor) && has(|it| it == Content::Wall)
            || rows.iter().all(|row| is_pictures(row, text)));
    let is_ours = is_mostly_cells && has(Content::is_terrain) && rows.iter().any(has_piece);
    let is_large = cells >= 2 * rows.len() || is_rectangle && has(Content::is_red) && has(Content::is_goal);
    !rows.is_empty() && is_large && (is_ours || is_foreign) && !rows.iter().all(|row| is_prose(row, text))
}

/// Whether it has a red marble and a goal, and so may be a board without any further row.
pub fn is_whole(rows: &Rows) -> bool {
    let mut both = rows.first.iter().chain(rows.second.iter().flatten());
    rows.first.iter().any(|row| row.has(Content::is_red)) && both.any(|row| row.has(Content::is_goal))
}

/// All that is in `span`, as one row.
pub fn line_as_row(text: &str, span: Span, symbols: &Symbols) -> Row {
    verbatim(scan(text, span, symbols))
}

/// Whether a line that touches a row of `width` cells may be another: with a typo, as `R.x#` and
/// `R. #` are, or in other symbols, as `___` is. A label, a number or a solution is none.
pub fn may_be_row(passage: &Passage, line: usize, width: usize) -> bool {
    let Passage { text, symbols, lines, .. } = passage;
    let Some(span) = lines.get(line).map(|line| line.span.clone()) else { return false };
    let signs = scan(text, span.clone(), symbols);
    let row = verbatim(signs.filter(|(sign, _)| matches!(sign, Sign::Symbol(_) | Sign::Punctuation)).take(width + 2));
    let spelling = text[span].trim();
    if row.width().abs_diff(width) > 1 || row.width() < 2 || passage.is_heading(line) {
        return false;
    }
    if is_number(spelling.trim_start_matches('-')) || spelling.chars().all(|c| "DLRU".contains(c)) {
        return row.width() == width && row.strays() == 0;
    }
    let is_one_word = !spelling.contains(char::is_whitespace);
    let is_no_word = !spelling.contains(UNDECODED) && (!spelling.contains(char::is_alphanumeric) || spelling.chars().all(|c| spelling.starts_with(c)));
    row.strays() <= 1
        || is_one_word && row.has(Content::is_terrain)
        || row.starts_with_wall() && row.ends_with_wall()
        || is_one_word && is_no_word && row.width() == width
}
