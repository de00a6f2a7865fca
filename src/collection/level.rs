//! What every parser yields: a level's typed cells and own values, and where each stands in the file.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::OwnValue;
use super::cells::value::Rows;
use super::cells::{Row, Span};
use crate::puzzle::Board;
use crate::wording::counted;

/// Takes each level that a parser finds.
pub type Sink<'a> = &'a mut dyn FnMut(Level);

pub struct Level {
    /// A table's row, an object of JSON, or in text all from the header to the last row.
    pub span: Span,
    /// The place that gives the board its line.
    pub start: usize,
    pub closure: Closure,
    pub grid: Grid,
    pub name: Option<Name>,
    pub own: Vec<Own>,
    /// The number in the `board` column of its table.
    pub listed_as: Option<u64>,
}

impl Level {
    pub fn new(span: Span, closure: Closure, grid: Grid) -> Self {
        let start = span.start;
        Self { span, start, closure, grid, name: None, own: Vec::new(), listed_as: None }
    }
}

/// What says where a board ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closure {
    /// It is in a table's cell, or under a key.
    Record,
    Header,
    Wall,
    /// A list in brackets.
    List,
    /// A string, or a word with `/`.
    Literal,
    Paragraph,
    /// A header or a first layer promises more rows than there are.
    Unfinished,
    /// Nothing does, so it is no board.
    Open,
}

pub enum Grid {
    /// The shortcut for bulk work: a legal board in our own spelling, with no span for each cell.
    /// A file that is read for editing has none of these.
    Plain(Board),
    Cells(Rows),
    Flawed(Flaw),
}

/// What is wrong, and where.
pub struct Flaw {
    pub at: usize,
    pub cause: String,
}

impl Flaw {
    pub fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }
}

pub struct Name {
    pub text: String,
    pub span: Span,
}

/// What a level has in one of the user's own columns.
pub struct Own {
    pub title: Arc<str>,
    pub value: OwnValue,
    pub span: Span,
}

impl Grid {
    /// The grid of a record that starts `at`: its `rows`, with the record's `tiles` as their second
    /// layer. A flat layer is cut into rows of the record's `width`.
    pub fn of_record(
        at: usize,
        mut rows: Rows,
        tiles: Option<Rows>,
        width: Option<NonZeroUsize>,
    ) -> Self {
        if rows.first.is_empty() {
            return Self::Flawed(Flaw::new(at, "the grid is empty: fill it or remove the level"));
        }
        if let Some(tiles) = tiles
            && std::mem::replace(&mut rows.second, tiles.second).is_some()
        {
            let cause = "the grid has a second layer, and `tiles` has another: keep one";
            return Self::Flawed(Flaw::new(at, cause));
        }
        let mut layers = std::iter::once(&mut rows.first).chain(&mut rows.second);
        match layers.try_for_each(|layer| width.map_or(Ok(()), |it| cut_if_flat(layer, it.get()))) {
            Ok(()) => Self::Cells(rows),
            Err(flaw) => Self::Flawed(flaw),
        }
    }
}

/// A flat grid is one string, which has been read as one row, or one list, with a cell a row.
fn cut_if_flat(layer: &mut Vec<Row>, width: usize) -> Result<(), Flaw> {
    if layer.len() > 1 && layer.iter().any(|row| row.width() > 1) {
        return Ok(());
    }
    let flat = Row::of(layer.drain(..).flat_map(|row| row.glyphs).collect());
    if !flat.width().is_multiple_of(width) {
        let cells = counted(flat.width() as u64, "cell");
        let cause = format!("{cells} make no rows of {width}: mend or rename the width");
        return Err(Flaw::new(flat.span.start, cause));
    }
    layer.extend(flat.glyphs.chunks(width).map(|cells| Row::of(cells.into())));
    Ok(())
}
