//! What every parser yields: a level's typed cells and own values, and where each stands in the file.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::OwnValue;
pub use super::cells::Flaw;
use super::cells::value::Rows;
use super::cells::{Row, Span};
use super::titles::GIVEN;
use crate::puzzle::Board;
use crate::wording::counted;

/// Takes each level that a parser finds.
pub type Sink<'a> = &'a mut dyn FnMut(Level);

#[derive(Clone)]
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
    /// All the cells of its row or members of its object, if it is read for editing and they are sure.
    pub fields: Vec<Field>,
}

impl Level {
    pub fn new(span: Span, closure: Closure, grid: Grid) -> Self {
        let start = span.start;
        Self {
            span,
            start,
            closure,
            grid,
            name: None,
            own: Vec::new(),
            listed_as: None,
            fields: Vec::new(),
        }
    }

    /// That of one of its own fields.
    pub fn value_of(&self, field: &Field) -> Option<&OwnValue> {
        field.own_title()?;
        let place = self.own.binary_search_by_key(&field.start, |own| own.span.start).ok()?;
        Some(&self.own[place].value)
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
    /// The outer wall of a maze that is drawn.
    Outline,
    /// A header or a first layer promises more rows than there are.
    Unfinished,
    /// Nothing does, so it is no board.
    Open,
}

#[derive(Clone)]
pub enum Grid {
    /// The shortcut for bulk work: a legal board in our own spelling, with no span for each cell.
    /// A file that is read for editing has none of these.
    Plain(Board),
    Cells(Rows),
    Flawed(Flaw),
}

#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// What a level has in one of the user's own columns.
#[derive(Clone)]
pub struct Own {
    pub title: Arc<str>,
    pub value: OwnValue,
    pub span: Span,
}

/// A cell of a table's row, or a member of an object.
#[derive(Clone)]
pub struct Field {
    /// As the file has it.
    pub title: Arc<str>,
    pub role: Role,
    /// Where its key starts, or else its value.
    pub start: usize,
    /// With any quotes.
    pub value: Span,
}

impl Field {
    pub fn own_title(&self) -> Option<&str> {
        if let Role::Own(title) = &self.role { Some(title) } else { None }
    }

    /// What to call an own field among the others of its file, where none of ours is in its way.
    pub fn label(&self) -> Option<&str> {
        let own = self.own_title()?;
        let has_given_way =
            own.strip_prefix(self.title.trim()).is_some_and(|it| it.starts_with(GIVEN));
        Some(if has_given_way { &self.title } else { own })
    }
}

#[derive(Clone, PartialEq)]
pub enum Role {
    Grid,
    Tiles,
    ThinWalls,
    Name,
    /// One of the columns that tiltgraph wrote, such as `moves`.
    Ours,
    /// With its title among the board's own columns.
    Own(Arc<str>),
}

impl Role {
    /// The fields that may hold the second layer and the third, with their titles.
    pub const LAYERS: [(Self, &str); 2] = [(Self::Tiles, "tiles"), (Self::ThinWalls, "thin_walls")];
}

impl Grid {
    /// The grid of a record that starts `at`: its `rows`, with the `further` layers that it has in
    /// fields of their own. A flat layer is cut into rows of the record's `width`.
    pub fn of_record(
        at: usize,
        mut rows: Rows,
        further: impl IntoIterator<Item = Rows>,
        width: Option<NonZeroUsize>,
    ) -> Self {
        if rows.first.is_empty() {
            return Self::Flawed(Flaw::new(at, "the grid is empty: fill it or remove the level"));
        }
        for Rows { second, third, .. } in further {
            let has_tiles = rows.second.is_some() || rows.outline.is_some();
            let cause = if second.is_some() && has_tiles {
                "the grid has a second layer, and `tiles` has another: keep one"
            } else if third.is_some() && rows.third.is_some() {
                "the grid has thin walls, and `thin_walls` has others: keep one"
            } else {
                rows.second = rows.second.or(second);
                rows.third = rows.third.or(third);
                continue;
            };
            return Self::Flawed(Flaw::new(at, cause));
        }
        let width = width.filter(|_| rows.outline.is_none());
        let cut = rows
            .layers_mut()
            .try_for_each(|layer| width.map_or(Ok(()), |it| cut_if_flat(layer, it.get())));
        cut.map_or_else(Self::Flawed, |()| Self::Cells(rows))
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
