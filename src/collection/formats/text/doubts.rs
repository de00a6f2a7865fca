//! Why rows without a header may not be the board that they spell.

use super::passage::{Passage, Piece};
use crate::collection::cells::{Content, Row, line_start, walled_sides};
use crate::collection::level::Flaw;
use crate::wording::excerpt;

/// The first reason to doubt a piece. One with a stray symbol or a short row has a plainer fault.
pub fn doubt(passage: &Passage, piece: &Piece) -> Option<Flaw> {
    let rows = &piece.rows.first;
    let is_sound = rows.iter().all(|row| row.width() == piece.width() && row.strays() == 0);
    if piece.rows.header.is_some() || piece.rows.outline.is_some() || !is_sound {
        return None;
    }
    let is_comment = |row: &Row| passage.line_of(row).is_comment;
    if let Some(row) = rows.iter().find(|row| is_comment(row))
        && !rows.iter().all(is_comment)
    {
        let cause = "this row is a comment and others are not: remove it or its mark";
        let quoted = excerpt(passage.spelling(row));
        return Some(Flaw::new(row.span.start, format!("{quoted}: {cause}")));
    }
    let walls = walled_sides(rows);
    let cause = if may_start_with_comment_marks(passage, rows) {
        "the # that starts each row may be a wall or a comment mark: remove the marks"
    } else if may_be_indented(passage, rows) {
        "the spaces that start each row may be cells or an indent: remove any indent"
    } else if walls == 4 {
        return None;
    } else if walls == 3 {
        "the board has a wall on just three sides: add the missing row or column"
    } else if rows.len() == 1 && is_beside_a_width(passage, piece) {
        "the row may be a flat grid: put / between its rows"
    } else if may_lack_cells(passage, piece) {
        "the grid may have empty cells at its edges: write . for floor"
    } else {
        return None;
    };
    Some(Flaw::new(piece.span.start, format!("{cause}, or add an `N M` header")))
}

/// Where a space is a symbol, only quotes tell it from an indent.
fn may_be_indented(passage: &Passage, rows: &[Row]) -> bool {
    let is_bare = |row: &Row| passage.line_of(row).span == row.span;
    rows.iter().all(|row| passage.spelling(row).starts_with(' ') && is_bare(row))
}

/// As in `{width: 3, grid: "R.#..O"}`. Only in a table or in JSON is such a grid cut into rows.
fn is_beside_a_width(passage: &Passage, piece: &Piece) -> bool {
    const REACH_BYTES: usize = 100;
    let bytes = passage.text.as_bytes();
    let around =
        piece.span.start.saturating_sub(REACH_BYTES)..bytes.len().min(piece.span.end + REACH_BYTES);
    let around = String::from_utf8_lossy(&bytes[around]).to_lowercase();
    around.contains("width") || around.contains("cols")
}

/// `# . R` is a row of three cells, or a comment with a row of two. A wall all round settles that,
/// unless the rest has one too.
fn may_start_with_comment_marks(passage: &Passage, rows: &[Row]) -> bool {
    let is_marked = |row: &Row| {
        let line = passage.line_of(row);
        let is_apart = row.glyphs.get(1).is_some_and(|it| it.span.start > row.span.start + 1);
        let is_first = !line.is_comment && line.span.start == row.span.start;
        is_first && is_apart && passage.spelling(row).starts_with("# ")
    };
    let unmarked = || Vec::from_iter(rows.iter().map(|row| Row::of(row.glyphs[1..].into())));
    rows.iter().all(is_marked) && (walled_sides(rows) < 4 || walled_sides(&unmarked()) == 4)
}

/// Floor may have been left empty, as in `R,#,⏎,#,O`. That cannot be seen at the edges,
/// unless quotes or brackets mark them.
fn may_lack_cells(passage: &Passage, piece: &Piece) -> bool {
    const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
    if passage.text[piece.span.clone()].contains(['"', '\'', '[', '{', '(', '/']) {
        return false;
    }
    let rows = &piece.rows.first;
    let margin =
        |row: &Row| &passage.text[line_start(passage.text, row.span.start)..row.span.start];
    let is_shifted = |measure: fn(&str) -> usize| {
        let is_below =
            |pair: &&[Row]| passage.text[pair[0].span.end..pair[1].span.start].contains('\n');
        rows.windows(2)
            .filter(is_below)
            .any(|pair| measure(margin(&pair[0])) != measure(margin(&pair[1])))
    };
    let spelled_with = |marks: &[char]| rows.iter().any(|it| passage.spelling(it).contains(marks));
    let is_apart = spelled_with(&SEPARATORS) || spelled_with(&[' ', '<']);
    if rows.iter().any(|row| row.has(|it| it == Content::Floor)) {
        is_apart && is_shifted(|margin| margin.matches(SEPARATORS).count())
    } else {
        is_apart || is_shifted(str::len)
    }
}
