//! CSV and TSV collections: any table with a `grid` column.

pub mod header;
mod records;

use std::io;

use self::header::Layout;
use self::records::{Record, Records};
use super::bytes::lines::Lines;
use super::cells::likeness::{has_terrain, is_clean, is_row_like};
use super::cells::symbols::Symbols;
use super::cells::words::cells_of;
use super::own::is_same_name;
use super::source::Dialect;
use super::{Found, Halt, grid};
use crate::wording::{self, excerpt, unguarded};

/// As in empty rows, and in Markdown's rules and fences.
pub(super) fn is_filler(cell: &str) -> bool {
    cell.trim().chars().all(|c| "-:`".contains(c))
}

pub(super) fn is_title(cell: &str, title: &str) -> bool {
    let cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}'));
    is_same_name(cell, title)
}

pub(super) fn is_grid(cell: &str) -> bool {
    cell.len() > 3
        && has_terrain(cell)
        && matches!(&grid::first_layer(cell)[..], rows @ [_, _, ..] if is_row_like(&rows.concat()))
}

/// Whether `next`, the cell after a `grid` of one row, is more likely its second row than a note, as
/// in `a,R.O,..B`. A number such as `0.0` is not, nor is a board of its own.
fn is_next_row(grid: &str, next: &str, symbols: &Symbols) -> bool {
    let cells = |text: &str| cells_of(symbols.apply(text).trim());
    let (first, second) = (cells(grid), cells(next));
    is_clean(&first)
        && is_clean(&second)
        && (first.len() == second.len() || second.len() > 1 && second.contains(['#', 'B']))
        && (has_terrain(&second) || second.chars().all(|cell| cell == 'B' || cell == 'R'))
        && !(symbols.is_empty() && next.trim().parse::<f64>().is_ok())
        && !(second.contains('R') && second.contains('O'))
}

pub(super) struct TableReader {
    records: Records,
    pub layout: Layout,
    dialect: Dialect,
}

impl TableReader {
    pub fn new(lines: Lines, layout: Layout, dialect: Dialect) -> io::Result<Self> {
        Ok(Self { records: layout.records(lines)?, layout, dialect })
    }

    pub fn has_names(&self) -> bool {
        self.layout.name.is_some()
    }

    /// See [`Records::lines`].
    pub fn lines(&mut self) -> Option<&mut Lines> {
        self.records.lines()
    }

    /// Hands the rows that have come in to a reader of their own.
    pub fn split_off(&mut self) -> Option<Self> {
        let records = self.records.split_off()?;
        Some(Self { records, layout: self.layout.clone(), dialect: self.dialect.clone() })
    }

    pub fn next(&mut self) -> Result<Option<Found>, Halt> {
        while let Some(Record { cells, line, has_open_quote }) = self.records.next()? {
            let grid = cells.get(self.layout.grid).unwrap_or_default();
            // The header is passed over wherever it recurs.
            if cells.iter().all(is_filler) || is_title(grid, self.dialect.field()) {
                continue;
            }
            let cell = |column: Option<usize>| cells.get(column?).map(str::trim);
            let name = cell(self.layout.name).and_then(|name| wording::name(unguarded(name)));
            let listed_as = cell(self.layout.number).and_then(|number| number.parse().ok());
            let has_rows_astray = cells
                .iter()
                .skip(self.layout.columns())
                .any(|cell| has_terrain(cell) && is_clean(cell.trim()));
            let next = cells.get(self.layout.grid + 1).unwrap_or_default();
            let board = if has_open_quote {
                Err("a quote is left open in this row: close it".to_owned().into())
            } else if has_rows_astray {
                Err("this row has more cells than the header: put its grid in quotes"
                    .to_owned()
                    .into())
            } else if is_next_row(grid, next, &self.dialect.symbols) {
                let remedy = "join the rows with /, or end a board of one row with /";
                Err(format!("the next cell, {}, may be a row of the grid: {remedy}", excerpt(next))
                    .into())
            } else {
                grid::from_text(grid, &self.dialect.symbols)
            };
            let own = self.layout.own_of(cells);
            if !grid.trim().is_empty() {
                self.records.found_board();
            }
            return Ok(Some(Found { listed_as, own, ..grid::found(name, line, board) }));
        }
        Ok(None)
    }
}
