//! Which format a file has. That is decided once, from as little of its start as it takes, so that
//! a pipe is answered at once and it makes no difference how the bytes arrive.

use super::table::records::{self, Record, Records, SEPARATORS};
use super::table::{Layout, is_filler};
use super::{Format, json, text};
use crate::collection::cells::Row;
use crate::collection::cells::line_start;
use crate::collection::cells::value::Rows;
use crate::collection::dialect::{Dialect, is_title};

/// How many lines may stand above a table's header, and how many rows below it are looked at.
const MAX_LINES: usize = 100;
/// JSON with a longer first line is one document.
const MAX_LINE_BYTES: usize = 256 << 10;

pub enum Detected {
    Format(Format),
    /// JSON without the key of the boards. It is read as text, and the user is told.
    OtherJson,
    /// It has none of the columns or keys that the user has named.
    Lacking(String),
    /// It takes more of the file to tell.
    Unknown,
}

/// The format of a file with this `extension` that starts with `head`, which may be all of it.
pub fn detect(head: &str, is_all: bool, extension: &str, dialect: &Dialect) -> Detected {
    let lines = if is_all { head } else { &head[..line_start(head, head.len())] };
    let has_long_line = head.len() - lines.len() > MAX_LINE_BYTES;
    let json = as_json(if has_long_line { head } else { lines }, is_all, extension, dialect);
    json.or_else(|| as_table(lines, is_all, dialect)).unwrap_or(Detected::Format(Format::Text))
}

/// `None` if it does not start like JSON. Once it shows the key of the boards, it is nothing else.
fn as_json(head: &str, is_all: bool, extension: &str, dialect: &Dialect) -> Option<Detected> {
    let body = &head[json::without_fence(head).start..];
    match json::starts_with_object(body) {
        Some(true) if extension == "ipynb" => return Some(Detected::Format(Format::Notebook)),
        Some(true) => {}
        _ if extension == "jsonl" => {}
        None if !is_all => return Some(Detected::Unknown),
        _ => return None,
    }
    // A line at a time, since one that is broken hides what follows it.
    let keys = || body.lines().flat_map(json::keys);
    let is_indented = matches!(body.lines().next().map(str::trim), Some("[" | "{"));
    let is_field = |key: &str| is_title(key, dialect.field());
    Some(match keys().find(|key| is_field(key) || json::NOTEBOOK_KEYS.contains(&&**key)) {
        Some(key) if !is_field(&key) => Detected::Format(Format::Notebook),
        Some(_) if extension == "jsonl" && !is_indented => Detected::Format(Format::JsonLines),
        Some(_) => lines_or_document(body, is_all),
        None if !is_all => Detected::Unknown,
        None if keys().next().is_none() => return None,
        None if dialect.grid_field.is_some() => Detected::Lacking(dialect.lacks("key", keys())),
        None => Detected::OtherJson,
    })
}

/// JSON Lines starts with a whole value, or with a broken object that another follows.
fn lines_or_document(body: &str, is_all: bool) -> Detected {
    let mut lines = body.lines().filter(|line| !line.trim().is_empty());
    let first = lines.next().unwrap_or_default().trim();
    let is_lines = match lines.next() {
        _ if first.len() > MAX_LINE_BYTES || first.starts_with('/') => false,
        _ if json::is_whole(first) => true,
        Some(second) => {
            first.starts_with('{') && second.starts_with('{') && !first.ends_with(['[', ',', ':'])
        }
        None if is_all => false,
        None => return Detected::Unknown,
    };
    Detected::Format(if is_lines { Format::JsonLines } else { Format::Json })
}

/// `None` if no header row with the column of the boards stands above the first board.
fn as_table(head: &str, is_all: bool, dialect: &Dialect) -> Option<Detected> {
    let mut start = 0;
    let mut above = "";
    let mut lacking = None;
    for line in head.split_inclusive('\n').take(MAX_LINES) {
        let has_field = |cells: &[&str]| cells.iter().any(|cell| is_title(cell, dialect.field()));
        if let Some((separator, _)) = split(line, has_field)
            && let Some(detected) = table_at(head, start, separator, is_all, dialect)
        {
            return Some(detected);
        }
        if dialect.grid_field.is_some() && lacking.is_none() {
            lacking = titles_over(above, line)
                .map(|titles| Detected::Lacking(dialect.lacks("column", titles.into_iter())));
        }
        if text::shows_a_board(line, &dialect.symbols) {
            return lacking;
        }
        start += line.len();
        above = line;
    }
    if is_all || head.lines().nth(MAX_LINES - 1).is_some() {
        lacking
    } else {
        Some(Detected::Unknown)
    }
}

/// The table, if its header is at `start`. A row of mere titles is a header if a row of cells follows.
/// Any other line, such as `def solve(n, grid, k):`, needs a grid below it.
fn table_at(
    head: &str,
    start: usize,
    separator: u8,
    is_all: bool,
    dialect: &Dialect,
) -> Option<Detected> {
    let end = if is_all {
        Some(head.len())
    } else {
        records::last_end(head.as_bytes(), start, separator)
    };
    let Some(end) = end else { return Some(Detected::Unknown) };
    let mut records = Records::new(&head[..end], start, separator);
    let mut layout = Layout::of(&records.next()?, separator, dialect)?;
    let mut is_titles = is_titles(&head[layout.header.clone()]);
    for _ in 0..MAX_LINES {
        let Some(row) = records.next() else { return (!is_all).then_some(Detected::Unknown) };
        if is_filler(&row) {
            continue;
        }
        if is_titles && row.len() > 1 || has_grid(&row, &layout, dialect) {
            layout.has_trailing_separators = row.len() > layout.titles.len();
            return Some(Detected::Format(Format::Table(layout)));
        }
        if row.len() == 1 && text::shows_a_board(row.get(0), &dialect.symbols) {
            break;
        }
        is_titles = false;
    }
    None
}

/// One row alone on its line, under a label `Grid`, is that of a board in text.
fn has_grid(row: &Record, layout: &Layout, dialect: &Dialect) -> bool {
    let value = row.unescaped(layout.grid);
    if Rows::of_maze(&value, &dialect.symbols).is_some() {
        return true;
    }
    let rows = Rows::default().with_grid(&value, &dialect.symbols).first;
    let cells: usize = rows.iter().map(Row::width).sum();
    let is_divided =
        row.get(layout.grid).contains(['/', '\n', '[']) || rows.len() > 1 && cells > rows.len();
    let is_among_others = layout.titles.len() > 1 && row.len() > 1;
    cells > 1
        && 2 * rows.iter().map(Row::strays).sum::<usize>() < cells
        && (is_divided || is_among_others)
}

/// The separator that gives `line` the most cells, of those whose cells are `wanted`.
fn split(line: &str, wanted: impl Fn(&[&str]) -> bool) -> Option<(u8, Vec<&str>)> {
    let by = |separator: u8| (separator, Vec::from_iter(line.split(char::from(separator))));
    let splits = SEPARATORS.into_iter().map(by).filter(|(_, cells)| wanted(cells));
    // `; ` starts a board's name.
    splits.rev().max_by_key(|(_, cells)| cells.len()).filter(|_| !line.starts_with("; "))
}

/// Whether `line` is two titles or more, and neither code nor a board's row.
fn is_titles(line: &str) -> bool {
    let is_word =
        |cell: &&&str| cell.contains(|c: char| c.is_alphabetic() && !"RGBOrbo".contains(c));
    let is_statement = line.trim_end().ends_with(';') && line.contains(',');
    let is_code = line.starts_with(' ') || line.contains(['(', ')', '[', '{', '=', ':', '/']);
    let has_titles = split(line, |cells| cells.iter().filter(is_word).count() > 1).is_some();
    has_titles && !is_code && !is_statement
}

/// The titles in `line`, if `row` has a cell for each or opens a quoted one.
fn titles_over<'a>(line: &'a str, row: &str) -> Option<Vec<&'a str>> {
    let (separator, titles) = split(line, |_| true).filter(|_| is_titles(line))?;
    let cells = row.split(char::from(separator)).count();
    (cells == titles.len() || row.contains('"')).then_some(titles)
}
