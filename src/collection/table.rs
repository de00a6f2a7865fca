//! CSV and TSV collections: any table with a `grid` column.

use std::io::{self, Cursor};
use std::iter;

use csv::StringRecord;

use super::lenient::{has_terrain, is_clean, is_row_like, shows_a_board};
use super::lines::Lines;
use super::records::{Record, Records};
use super::symbols::Symbols;
use super::{Found, Halt, grid};
use crate::wording::{self, unguarded};

const MAX_TITLE_LINES: usize = 100;

/// Where a table's header row is, and what it says.
pub(super) struct Layout {
    title_lines: usize,
    separator: u8,
    columns: usize,
    grid: usize,
    name: Option<usize>,
    number: Option<usize>,
}

impl Layout {
    /// Looks for a row with a `grid` cell that comes before any board and has grids below it.
    pub fn find(head: &[u8], symbols: &Symbols) -> Option<Self> {
        let lines = || Lines::new(Box::new(Cursor::new(head.to_vec())));
        let mut titles = lines();
        for title_lines in 0..MAX_TITLE_LINES {
            let line = titles.next().ok()??;
            if line.to_ascii_lowercase().contains("grid") && !line.starts_with("; ") {
                let at = |&separator: &u8| Self::at(lines(), title_lines, separator, symbols);
                // A separator that the row does not use still finds a lone `grid`.
                let layout =
                    b",;\t|".iter().filter_map(at).rev().max_by_key(|layout| layout.columns);
                if layout.is_some() {
                    return layout;
                }
            }
            if shows_a_board(line) {
                break;
            }
        }
        None
    }

    /// The layout, if the line after the titles is a header row.
    fn at(lines: Lines, title_lines: usize, separator: u8, symbols: &Symbols) -> Option<Self> {
        let mut records = records(lines, title_lines, separator).ok()?;
        let mut records = iter::from_fn(|| Some(records.next().ok()??.cells.clone())).peekable();
        let header = records.next()?;
        let column = |title: &str| header.iter().position(|cell| is_title(cell, title));
        let (grid, name, number) = (column("grid")?, column("name"), column("board"));
        // One row alone on its line, spaced or not, is that of a board in plain text.
        let has_grid = |record: StringRecord| {
            let rows = grid::rows(record.get(grid).unwrap_or_default());
            let (cells, is_wide) = (rows.concat(), rows.iter().any(|row| row.chars().count() > 1));
            let is_grid_like =
                is_row_like(&symbols.apply(&cells)) || name.is_some() && rows.len() > 1;
            cells.len() > 1 && is_grid_like && (rows.len() > 1 && is_wide || record.len() > 1)
        };
        // The head may end before the first grid does.
        let is_table = records.peek().is_none() && name.is_some() || records.any(has_grid);
        is_table.then_some(Self {
            title_lines,
            separator,
            columns: header.len(),
            grid,
            name,
            number,
        })
    }
}

fn records(mut lines: Lines, title_lines: usize, separator: u8) -> io::Result<Records> {
    (0..title_lines).try_for_each(|_| lines.next().map(drop))?;
    Ok(Records::new(lines, separator, is_grid))
}

fn is_title(cell: &str, title: &str) -> bool {
    cell.trim_matches(|c: char| c.is_whitespace() || "\"'\u{feff}".contains(c))
        .eq_ignore_ascii_case(title)
}

fn is_grid(cell: &str) -> bool {
    cell.len() > 3
        && has_terrain(cell)
        && matches!(&grid::rows(cell)[..], rows @ [_, _, ..] if is_row_like(&rows.concat()))
}

pub(super) struct TableReader {
    records: Records,
    layout: Layout,
    symbols: Symbols,
}

impl TableReader {
    pub fn new(lines: Lines, layout: Layout, symbols: Symbols) -> io::Result<Self> {
        Ok(Self { records: records(lines, layout.title_lines, layout.separator)?, layout, symbols })
    }

    pub fn has_names(&self) -> bool {
        self.layout.name.is_some()
    }

    pub fn next(&mut self) -> Result<Option<Found>, Halt> {
        while let Some(Record { cells, line, has_open_quote }) = self.records.next()? {
            let grid = cells.get(self.layout.grid).unwrap_or_default();
            // Empty rows, Markdown's rules and fences, and the header itself wherever it recurs.
            let is_filler = |cell: &str| cell.trim().chars().all(|c| "-:`".contains(c));
            if cells.iter().all(is_filler) || is_title(grid, "grid") {
                continue;
            }
            let cell = |column: Option<usize>| cells.get(column?).map(str::trim);
            let name = cell(self.layout.name).and_then(|name| wording::name(unguarded(name)));
            let listed_as = cell(self.layout.number).and_then(|number| number.parse().ok());
            let has_rows_astray = cells
                .iter()
                .skip(self.layout.columns)
                .any(|cell| has_terrain(cell) && is_clean(cell.trim()));
            let board = if has_open_quote {
                Err("a quote is left open in this row: close it".into())
            } else if has_rows_astray {
                Err("this row has more cells than the header: put its grid in quotes".into())
            } else {
                grid::from_text(grid, &self.symbols)
            };
            if !grid.trim().is_empty() {
                self.records.found_board();
            }
            return Ok(Some(Found { listed_as, ..Found::new(name, line, board) }));
        }
        Ok(None)
    }
}
