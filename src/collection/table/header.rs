//! Whether a file is a table, and where its header row is.

use std::io;
use std::sync::Arc;

use csv::StringRecord;
use rustc_hash::FxHashMap;

use super::records::Records;
use crate::collection::bytes::lines::Lines;
use crate::collection::bytes::start::Start;
use crate::collection::cells::likeness::{has_hole, has_red, is_clean, is_row_like};
use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::words::cells_of;
use crate::collection::grid;
use crate::collection::lenient::shows_a_board;
use crate::collection::level_file::TableForm;
use crate::collection::source::Dialect;
use crate::collection::table::{is_filler, is_grid, is_title};
use crate::collection::{OwnColumns, OwnValue};
use crate::puzzle::MAX_SIDE;
use crate::wording::unguarded;

/// How many lines may stand above the header, and how many rows below it are looked at.
const MAX_LINES: usize = 100;
/// How many lines are tried as the header. Each try reads the rows below it again.
const MAX_TRIES: usize = 4;

/// Where a table's header row is, and what it says.
#[derive(Clone)]
pub struct Layout {
    title_lines: usize,
    separator: u8,
    titles: Vec<String>,
    pub grid: usize,
    pub name: Option<usize>,
    pub number: Option<usize>,
    /// The user's own columns, each with its place.
    own: Vec<(usize, Arc<str>)>,
    /// Whether its cells are padded, as in `a, b` or `| a | b |`.
    is_padded: bool,
}

impl Layout {
    /// Looks for a header row above the first board. It is an error if the user named a column and
    /// the file is a table without it.
    pub fn find(start: &Start, dialect: &Dialect) -> Result<Option<Self>, String> {
        let (mut lines, mut plain) = (start.lines(), PlainBoard::default());
        let (mut tries, mut above, mut other_header) = (0, String::new(), None);
        for title_lines in 0..MAX_LINES {
            let Ok(Some(line)) = lines.next() else { break };
            let has_field = |cells: &[&str]| cells.iter().any(|it| is_title(it, dialect.field()));
            if let Some((separator, _)) = split(line, has_field).filter(|_| tries < MAX_TRIES) {
                tries += 1;
                let layout = Self::at(start, title_lines, separator, is_titles(line), dialect);
                if layout.is_some() {
                    return Ok(layout);
                }
            }
            if dialect.grid_field.is_some() && other_header.is_none() {
                other_header =
                    titles_over(&above, line).map(|titles| dialect.lacks("column", titles));
                line.clone_into(&mut above);
            }
            if is_size(line) || plain.shows_in(line, &dialect.symbols) {
                break;
            }
        }
        other_header.map_or(Ok(None), Err)
    }

    /// The layout, if the line after the titles is a header row. A row of mere titles is one if a
    /// row of cells follows. Any other, such as `def solve(n, grid, k):`, needs a grid below it.
    fn at(
        start: &Start,
        title_lines: usize,
        separator: u8,
        is_titles: bool,
        dialect: &Dialect,
    ) -> Option<Self> {
        let mut records = records(start.lines(), title_lines, separator).ok()?;
        let header = records.next().ok()??.cells.clone();
        let column = |title: &str| header.iter().position(|cell| is_title(cell, title));
        let (grid, name, number) = (column(dialect.field())?, column("name"), column("board"));
        let (own, is_padded) =
            (own_titles(&header, grid, dialect), header.iter().any(|it| it != it.trim()));
        let layout = Self {
            title_lines,
            separator,
            titles: header.iter().map(String::from).collect(),
            grid,
            name,
            number,
            own,
            is_padded,
        };
        let (mut rows, mut plain) = (0, PlainBoard::default());
        for _ in 0..MAX_LINES {
            let Some(row) = records.next().ok()?.map(|record| record.cells) else { break };
            if row.iter().all(is_filler) {
                continue;
            }
            rows += 1;
            let fits = row.len() == layout.columns() || name.is_some() && row.len() > 1;
            if is_titles && rows == 1 && fits || layout.has_grid(row, &dialect.symbols) {
                return Some(layout);
            }
            // A first row alone may be a board of one row, in a table of one column.
            if row.len() == 1
                && (is_size(&row[0]) || plain.shows_in(&row[0], &dialect.symbols) && rows > 1)
            {
                return None;
            }
        }
        (rows == 0 && name.is_some()).then_some(layout)
    }

    /// One row alone on its line, spaced or not, is that of a board in plain text.
    fn has_grid(&self, record: &StringRecord, symbols: &Symbols) -> bool {
        let rows = grid::first_layer(&symbols.apply(record.get(self.grid).unwrap_or_default()));
        let (cells, is_wide) = (rows.concat(), rows.iter().any(|row| row.chars().count() > 1));
        let is_grid_like = is_row_like(&cells) || self.name.is_some() && rows.len() > 1;
        cells.len() > 1 && is_grid_like && (rows.len() > 1 && is_wide || record.len() > 1)
    }

    pub fn columns(&self) -> usize {
        self.titles.len()
    }

    /// How to write the table again, whose file is `text`.
    pub fn form(&self, text: &str) -> TableForm {
        TableForm {
            title_lines: text.lines().take(self.title_lines).map(String::from).collect(),
            separator: self.separator,
            titles: self.titles.clone(),
            grid: self.grid,
            name: self.name,
            own: self.own.iter().map(|(place, name)| (*place, name.to_string())).collect(),
        }
    }

    /// What a `row` has in the user's own columns.
    pub fn own_of(&self, row: &StringRecord) -> OwnColumns {
        let column = |(place, title): &(usize, Arc<str>)| {
            let cell = row.get(*place).unwrap_or_default();
            let text = unguarded(if self.is_padded { cell.trim() } else { cell });
            (title.clone(), OwnValue::from_text(text))
        };
        OwnColumns::new(self.own.iter().map(column).collect(), false)
    }

    /// The file's rows, from the header on.
    pub fn records(&self, lines: Lines) -> io::Result<Records> {
        records(lines, self.title_lines, self.separator)
    }
}

/// The titles that are not ours. Where one comes again, as `note` may, the second is `note 2`.
fn own_titles(header: &StringRecord, grid: usize, dialect: &Dialect) -> Vec<(usize, Arc<str>)> {
    let mut counts = FxHashMap::<&str, u32>::default();
    let titles =
        header.iter().map(|title| title.trim().trim_matches(['"', '\u{feff}'])).enumerate();
    let own = titles.filter(|&(place, title)| place != grid && dialect.is_own(title));
    own.map(|(place, title)| {
        let count = *counts.entry(title).and_modify(|count| *count += 1).or_insert(1);
        let title = unguarded(title);
        (place, if count == 1 { title.into() } else { format!("{title} {count}").into() })
    })
    .collect()
}

fn records(mut lines: Lines, title_lines: usize, separator: u8) -> io::Result<Records> {
    (0..title_lines).try_for_each(|_| lines.next().map(drop))?;
    Ok(Records::new(lines, separator, is_grid))
}

/// The separator that gives `line` the most cells, of those whose cells are `wanted`.
fn split(line: &str, wanted: impl Fn(&[&str]) -> bool) -> Option<(u8, Vec<&str>)> {
    let by = |&separator: &u8| (separator, Vec::from_iter(line.split(char::from(separator))));
    let splits = b",;\t|".iter().map(by).filter(|(_, cells)| wanted(cells));
    // `; ` starts a board's name.
    splits.rev().max_by_key(|(_, cells)| cells.len()).filter(|_| !line.starts_with("; "))
}

/// Whether `line` is two titles or more, and neither code nor a board's row.
fn is_titles(line: &str) -> bool {
    let is_word = |cell: &str| cell.contains(char::is_alphabetic) && !is_clean(cell.trim());
    !line.starts_with(' ')
        && !line.contains(['(', ')', '[', '{', '=', ':', '/'])
        && !line.ends_with(';')
        && split(line, |cells| cells.iter().filter(|cell| is_word(cell)).count() > 1).is_some()
}

/// The titles in `line`, if `row` has a cell for each or opens a quoted one.
fn titles_over<'a>(line: &'a str, row: &str) -> Option<Vec<&'a str>> {
    let (separator, titles) = split(line, |_| is_titles(line))?;
    let cells = row.split(char::from(separator)).count();
    (cells == titles.len() || row.contains('"')).then_some(titles)
}

fn is_size(line: &str) -> bool {
    let is_side = |word: &str| word.parse().is_ok_and(|side: usize| side <= MAX_SIDE);
    line.trim().split_once(' ').is_some_and(|(rows, cols)| is_side(rows) && is_side(cols))
}

/// Watches lines for a board in plain text. No table starts below one, and a pipe waits for its answer.
#[derive(Default)]
struct PlainBoard {
    /// Whether the rows since the last line that was none have a red marble, and a hole.
    has_red: bool,
    has_hole: bool,
}

impl PlainBoard {
    fn shows_in(&mut self, line: &str, symbols: &Symbols) -> bool {
        let line = symbols.apply(line);
        let cells = cells_of(line.replace('*', "#").trim());
        self.has_red = is_clean(&cells) && (self.has_red || has_red(&cells));
        self.has_hole = is_clean(&cells) && (self.has_hole || has_hole(&cells));
        self.has_red && self.has_hole || shows_a_board(&line)
    }
}
