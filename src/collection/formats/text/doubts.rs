//! Why rows without a header may not be the board that they spell.

use super::pieces::Piece;
use super::tokens::{Kind, Margin, Passage};
use crate::collection::cells::{Content, Row, walled_sides};
use crate::collection::level::{Closure, Flaw};
use crate::wording::excerpt;

/// The first reason to doubt a piece. One with a stray symbol or a short row has a plainer fault.
pub fn doubt(passage: &Passage, piece: &Piece) -> Option<Flaw> {
    let rows = &piece.rows.first;
    let is_sound = rows.iter().all(|row| row.width() == piece.width() && row.strays() == 0);
    if piece.rows.header.is_some() || !is_sound {
        return None;
    }
    let is_comment = |row: &Row| passage.lines[passage.line_at(row.span.start)].margin == Margin::Comment;
    if let Some(row) = rows.iter().find(|row| is_comment(row)).filter(|_| !rows.iter().all(is_comment)) {
        let cause = "this row is a comment and others are not: remove it or its mark";
        let quoted = excerpt(&passage.text[row.span.clone()]);
        return Some(Flaw::new(row.span.start, format!("{quoted}: {cause}")));
    }
    let cause = match walled_sides(rows) {
        _ if may_start_with_comment_marks(passage, rows) => {
            "the # that starts each row may be a wall or a comment mark: remove the marks, or add an `N M` header"
        }
        3 => "the board has a wall on just three sides: add the missing row or column, or an `N M` header if it is whole",
        0..3 if may_lack_cells(passage, piece) => {
            "the grid may have empty cells at its edges: write . for floor, or add an `N M` header"
        }
        _ => return None,
    };
    Some(Flaw::new(rows.first()?.span.start, cause))
}

/// `# . R` is a row of three cells, or a comment with a row of two. A wall all round settles that,
/// unless the rest has one too.
fn may_start_with_comment_marks(passage: &Passage, rows: &[Row]) -> bool {
    let is_marked = |row: &Row| {
        let line = &passage.lines[passage.line_at(row.span.start)];
        let is_apart = row.glyphs.get(1).is_some_and(|second| second.span.start > row.span.start + 1);
        line.margin == Margin::None && line.span.start == row.span.start && passage.text[row.span.clone()].starts_with("# ") && is_apart
    };
    let unmarked = || Vec::from_iter(rows.iter().map(|row| Row::of(row.glyphs[1..].into())));
    rows.iter().all(is_marked) && (walled_sides(rows) < 4 || walled_sides(&unmarked()) == 4)
}

/// Floor may have been left empty, as in `R,#,⏎,#,O`. That cannot be seen at the edges.
fn may_lack_cells(passage: &Passage, piece: &Piece) -> bool {
    let rows = &piece.rows.first;
    let margin = |row: &Row| passage.text[..row.span.start].rsplit('\n').next().unwrap_or_default();
    let is_shifted = |measure: fn(&str) -> usize| {
        piece.closure == Closure::Paragraph && rows.iter().any(|row| measure(margin(row)) != measure(margin(&rows[0])))
    };
    let inner = passage.tokens[piece.tokens.clone()].iter().take_while(|it| it.span.start < rows[rows.len() - 1].span.end);
    let is_literal = inner.into_iter().any(|token| matches!(token.kind, Kind::Quote | Kind::Open));
    let is_apart = |row: &Row| passage.text[row.span.clone()].contains([' ', ',', ';', '|', '\t', '<']);
    if rows.iter().any(|row| row.has(|it| it == Content::Floor)) {
        rows.iter().any(is_apart) && is_shifted(|margin| margin.matches([',', ';', '\t', '|']).count())
    } else {
        !is_literal && (rows.iter().any(is_apart) || is_shifted(str::len))
    }
}
