//! CSV and TSV collections: any table with a `grid` column.

use std::{io, iter};

use csv::StringRecord;

use super::block::Block;
use super::decode::Lines;
use super::line::{Line, classify};
use super::records::{Record, Records};
use super::symbols::{has_terrain, is_clean, is_row_like, split_header};
use super::{Found, Unreadable};
use crate::puzzle::Board;
use crate::wording;

/// Text that starts with one of these is written behind a `'`, or a spreadsheet would run it.
pub(crate) const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

/// Where a table's header row is, and what it says.
pub(super) struct Layout {
    title_lines: usize,
    separator: u8,
    grid: usize,
    name: Option<usize>,
}

impl Layout {
    /// Looks for a row with a `grid` cell that comes before any board and has grids below it.
    pub fn find(head: &str) -> Option<Self> {
        let mut rest = head;
        for (title_lines, line) in head.split_inclusive('\n').take(100).enumerate() {
            if line.to_ascii_lowercase().contains("grid") && !line.starts_with("; ") {
                let layouts =
                    b",;\t|".iter().filter_map(|&separator| Self::at(rest, title_lines, separator));
                // A separator that the row does not use still finds a lone `grid`.
                if let Some((layout, _)) = layouts.rev().max_by_key(|&(_, columns)| columns) {
                    return Some(layout);
                }
            }
            match classify(line) {
                Line::Boards(_) => return None,
                Line::Row(cells)
                    if has_terrain(&cells)
                        && cells.contains(['R', 'r', 'G'])
                        && is_clean(&cells) =>
                {
                    return None;
                }
                _ => rest = &rest[line.len()..],
            }
        }
        None
    }

    /// The layout and its number of columns, if `text` starts with a header row.
    fn at(text: &str, title_lines: usize, separator: u8) -> Option<(Self, usize)> {
        let mut records = Records::new(Lines::of(text), separator, is_grid);
        let mut records = iter::from_fn(|| Some(records.next().ok()??.cells.clone()));
        let header = records.next()?;
        let column = |title: &str| header.iter().position(|cell| is_title(cell, title));
        let (grid, name) = (column("grid")?, column("name"));
        // A single row alone on its line is that of a board in plain text.
        let has_grid = |record: StringRecord| {
            let rows = rows(record.get(grid).unwrap_or_default());
            let cells = rows.concat();
            cells.len() > 1 && is_row_like(&cells) && (rows.len() > 1 || record.len() > 1)
        };
        let mut records = records.peekable();
        // The head may end before the first grid does.
        let is_table = records.peek().is_none() && name.is_some() || records.any(has_grid);
        is_table.then_some((Self { title_lines, separator, grid, name }, header.len()))
    }
}

fn is_title(cell: &str, title: &str) -> bool {
    cell.trim_matches(|c: char| c.is_whitespace() || "\"'\u{feff}".contains(c))
        .eq_ignore_ascii_case(title)
}

fn is_grid(cell: &str) -> bool {
    cell.len() > 3
        && has_terrain(cell)
        && matches!(&rows(cell)[..], rows @ [_, _, ..] if is_row_like(&rows.concat()))
}

pub(super) struct TableReader {
    records: Records,
    layout: Layout,
}

impl TableReader {
    pub fn new(mut lines: Lines, layout: Layout) -> io::Result<Self> {
        for _ in 0..layout.title_lines {
            lines.next()?;
        }
        Ok(Self { records: Records::new(lines, layout.separator, is_grid), layout })
    }

    pub fn has_names(&self) -> bool {
        self.layout.name.is_some()
    }

    pub fn next(&mut self) -> Result<Option<Found>, Unreadable> {
        while let Some(Record { cells, line, has_open_quote }) = self.records.next()? {
            let grid = cells.get(self.layout.grid).unwrap_or_default();
            // Empty rows, Markdown's rules and fences, and the header itself wherever it recurs.
            let is_filler = |cell: &str| cell.trim().chars().all(|c| "-:`".contains(c));
            if cells.iter().all(is_filler) || is_title(grid, "grid") {
                continue;
            }
            let name = self.layout.name.and_then(|column| cells.get(column)).map(str::trim);
            let name = name.and_then(|name| wording::name(without_guard(name)));
            let board = if has_open_quote {
                Err("a quote is left open in this row: close it".into())
            } else {
                board(grid, line)
            };
            if !grid.trim().is_empty() {
                self.records.found_board();
            }
            return Ok(Some(Found { name, line, board }));
        }
        Ok(None)
    }
}

fn without_guard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text)
}

/// The rows in a `grid` cell, which `/`, line breaks or else spaces divide.
fn rows(cell: &str) -> Vec<String> {
    let cell = cell.trim().trim_matches(['"', '\'']).replace("\\n", "\n");
    let is_spaced = !cell.contains(['/', '\n']);
    let divider = |c: char| c == '/' || c == '\n' || c.is_whitespace() && is_spaced;
    let cells = |row: &str| match classify(row) {
        Line::Row(cells) => cells.into_owned(),
        _ => row.trim().to_owned(),
    };
    cell.split(divider).filter(|row| !row.trim().is_empty()).map(cells).collect()
}

fn board(cell: &str, line: u64) -> Result<Board, String> {
    let words: Vec<&str> = cell.trim().splitn(3, |c: char| c == '/' || c.is_whitespace()).collect();
    let (size, grid) = match split_header(&words) {
        (Some(size), [grid]) => (Some(size), *grid),
        _ => (None, cell),
    };
    let block = Block::on_line(line, rows(grid).iter().map(String::as_str));
    match size {
        Some(size) => block.with_header(line, size),
        None if block.len() == 0 => {
            Err((line, "the grid cell is empty: fill it or remove the row".into()))
        }
        None => block.as_it_stands(line),
    }
    .map_err(|(_, cause)| cause)
}
