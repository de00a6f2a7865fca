//! What looks like a row or a board. By these tests something is passed over as text, or else is a
//! row or an error. So a row that looks like none is not seen, unless a header or a list counts it.

use super::passage::Passage;
use crate::collection::cells::signs::{Sign, UNDECODED, is_number, scan, verbatim};
use crate::collection::cells::value::Rows;
use crate::collection::cells::{Content, Glyph, Row};
use crate::puzzle::Tile;

/// Whether it is mostly cells or tiles, between two walls, or made of emoji.
pub fn is_like_a_row(row: &Row, text: &str) -> bool {
    let unknown = row.width() - known_cells(row, text);
    let terrain =
        row.glyphs.iter().filter(|it| it.content.is_some_and(Content::is_terrain)).count();
    // A word of code such as `os.errors` is mostly cells too, so it has to show more.
    let is_apart = matches!(&row.glyphs[..], [one, two, ..] if one.span.end < two.span.start);
    unknown == 0
        || is_apart && terrain > 0 && 2 * unknown <= row.width()
        || row.strays() == 1 && terrain > 0
        || 2 * terrain >= row.width()
        || row.is_between_walls()
        || row.is_layer_mark(text)
        || is_pictures(row, text)
}

/// How many of its symbols are cells, or would be in a second layer.
pub fn known_cells(row: &Row, text: &str) -> usize {
    let is_known = |glyph: &&Glyph| match text[glyph.span.clone()].as_bytes() {
        [] => true,
        // Where a list of symbols has turned these off, they are just a letter and a digit.
        b"o" | b"0" => glyph.content.is_some(),
        &[symbol] => glyph.content.is_some() || Tile::of(symbol).is_some(),
        _ => glyph.content.is_some(),
    };
    row.glyphs.iter().filter(is_known).count()
}

fn is_pictures(row: &Row, text: &str) -> bool {
    let is_picture = |c: char| matches!(c, '\u{2580}'..='\u{2bff}' | '\u{1f000}'..);
    row.width() > 2 && row.glyphs.iter().all(|it| text[it.span.clone()].starts_with(is_picture))
}

/// Whether it is an ordinary word, such as `or` or `Bob.`, whose letters happen to be cells.
pub fn is_prose(row: &Row, text: &str) -> bool {
    let letters = text[row.span.clone()].trim_end_matches('.');
    letters.len() > 1
        && letters.starts_with(char::is_alphabetic)
        && letters.chars().skip(1).all(char::is_lowercase)
}

/// Whether it has such a marble or tile in a symbol that is rare in other text, as `o` is not.
pub fn has_sure(row: &Row, text: &str, is_it: fn(Content) -> bool) -> bool {
    row.glyphs.iter().any(|glyph| {
        let is_piece = glyph.content.is_some_and(|it| !it.is_terrain() && is_it(it));
        is_piece && !matches!(&text[glyph.span.clone()], "r" | "b" | "o" | "0")
    })
}

/// Whether no symbol comes twice in it, as in the legend `#.ORB`.
fn is_each_once(row: &Row) -> bool {
    let mut glyphs = row.glyphs.iter().enumerate();
    glyphs.all(|(place, glyph)| row.glyphs[..place].iter().all(|it| it.content != glyph.content))
}

pub fn may_be_legend(row: &Row) -> bool {
    row.width() == "#.ORB".len() && row.strays() == 0 && is_each_once(row)
}

/// Whether it is a number, as an answer or a count of boards is, perhaps in a comment.
pub fn is_count(spelling: &str) -> bool {
    is_number(spelling.trim_start_matches("# ").trim_start_matches('-'))
}

/// Whether one run, by itself, can hardly be anything but a row: `#R.O#`, but not `B.` or `".RB"`.
pub fn is_part_of_a_board(row: &Row, text: &str) -> bool {
    let has_both = has_sure(row, text, Content::is_red) && has_sure(row, text, Content::is_goal);
    let has_empty_field = row.glyphs.iter().any(|glyph| glyph.span.is_empty());
    let is_sure = match row.strays() {
        0 => has_both || has_sure(row, text, |_| true) && !is_each_once(row),
        strays => has_both && 4 * strays < row.width(),
    };
    is_sure && (row.has(Content::is_terrain) || has_empty_field) && !is_prose(row, text)
}

/// Whether these rows are meant as a board, be it damaged. A banner of `#` or a path is not.
pub fn is_like_a_board(rows: &[Row], text: &str) -> bool {
    match rows {
        [] => false,
        [row] => is_part_of_a_board(row, text),
        _ => {
            is_in_our_symbols(rows, text)
                || is_in_other_symbols(rows, text)
                || has_all_of_a_board(rows.iter(), text)
        }
    }
}

/// Whether several rows are mostly cells, with both terrain and a piece.
fn is_in_our_symbols(rows: &[Row], text: &str) -> bool {
    let has = |is_it| rows.iter().any(|row| row.has(is_it));
    let cells: usize = rows.iter().map(Row::width).sum();
    let unknown = cells - rows.iter().map(|row| known_cells(row, text)).sum::<usize>();
    let is_mostly_cells = cells >= unknown * if is_rectangle(rows) { 3 } else { 5 };
    // A path such as `../foo` has pieces too, in small letters.
    let is_no_path = has(|it| it == Content::Wall)
        || is_rectangle(rows) && unknown == 0
        || text[rows[0].span.end..].starts_with(['\r', '\n']);
    let has_piece = rows.iter().any(|row| has_sure(row, text, |_| true))
        || has(Content::is_marble) && is_no_path;
    let is_column = cells == rows.len() && has(Content::is_red);
    let is_prose = !is_column && rows.iter().all(|row| is_prose(row, text) || row.width() == 1);
    is_mostly_cells && has(Content::is_terrain) && has_piece && !is_prose
}

/// Whether they are emoji, or wall and floor with pieces that we do not know.
fn is_in_other_symbols(rows: &[Row], text: &str) -> bool {
    let has = |is_it| rows.iter().any(|row| row.has(is_it));
    let has_other_pieces = rows.iter().any(|row| row.strays() > 0)
        && has(|it| it == Content::Wall)
        && has(|it| it == Content::Floor);
    is_rectangle(rows) && (has_other_pieces || rows.iter().all(|row| is_pictures(row, text)))
}

fn is_rectangle(rows: &[Row]) -> bool {
    rows.windows(2).all(|pair| pair[0].width() == pair[1].width())
}

/// Whether there is a red marble, a goal, and wall or floor among several rows.
pub fn has_all_of_a_board<'a>(rows: impl Iterator<Item = &'a Row> + Clone, text: &str) -> bool {
    let has = |is_it| rows.clone().any(|row| has_sure(row, text, is_it));
    let is_banner = |row: &Row| row.width() > 1 && row.is_solid();
    let has_terrain = rows.clone().any(|row| row.has(Content::is_terrain) && !is_banner(row));
    rows.clone().count() > 1 && has(Content::is_red) && has(Content::is_goal) && has_terrain
}

/// Whether it has a red marble and a goal, and so may be a board without any further row.
pub fn is_whole(rows: &Rows) -> bool {
    let mut both_layers = rows.first.iter().chain(rows.second.iter().flatten());
    rows.first.iter().any(|row| row.has(Content::is_red))
        && both_layers.any(|row| row.has(Content::is_goal))
}

/// A `line` that touches a row of `width` cells, if it may be another: with a typo, as `R.x#` and
/// `R. #` are, or in other symbols, as `___` is. A label, a number or a solution is none.
pub fn damaged_row(passage: &Passage, line: usize, width: usize) -> Option<Row> {
    let span = passage.lines.get(line).filter(|line| !line.is_name)?.span.clone();
    let spelling = &passage.text[span.clone()];
    let cells = scan(passage.text, span, passage.symbols)
        .filter(|(sign, _)| sign.is_symbol() || *sign == Sign::Punctuation);
    let row = verbatim(cells.take(width.saturating_add(2)));
    let is_solution = spelling.chars().all(|c| "DLRU".contains(c)) && row.strays() > 0;
    if passage.has_header_on(line) || is_solution || is_count(spelling) {
        return None;
    }
    let is_one_word = !spelling.contains(char::is_whitespace);
    let is_ornament = !spelling.contains(|c: char| c.is_alphanumeric() || c == UNDECODED)
        || spelling.chars().all(|c| spelling.starts_with(c));
    let is_like_one = row.strays() <= 1
        || row.is_between_walls()
        || is_one_word && (row.has(Content::is_terrain) || is_ornament && row.width() == width);
    let fits = row.width() > 1 && row.width().abs_diff(width) <= 1;
    let is_sparse = (1..width).contains(&row.width()) && has_fields(passage, line, width);
    (is_like_one && fits || is_sparse && row.strays() == 0).then(|| line_as_row(passage, line))
}

/// Whether `line` could be a spreadsheet's row of `width` cells, as `#,,,` is of four.
pub fn has_fields(passage: &Passage, line: usize, width: usize) -> bool {
    let spelling = &passage.text[passage.lines[line].span.clone()];
    passage.lone_run(line).is_some() && spelling.matches([',', ';', '\t']).count() + 1 >= width
}

/// The run that `line` has alone, or else all that is on it, so that a stray can be named.
pub fn line_as_row(passage: &Passage, line: usize) -> Row {
    let signs = scan(passage.text, passage.lines[line].span.clone(), passage.symbols);
    passage.lone_run(line).map_or_else(|| verbatim(signs), |run| run.row.clone())
}
