//! The patches that make a drawn maze show another picture.

use super::pen::Pen;
use super::picture::{Picture, Square};
use super::{LevelFile, Patch};
use crate::collection::cells::drawn::Outline;
use crate::collection::cells::value::Rows;
use crate::collection::cells::{Content, Glyph};
use crate::puzzle::{ThinWall, draw_maze};

/// Draws a picture in the way of one maze, which has these `rows` and this `outline` now.
pub struct Redrawing<'a> {
    pub file: &'a LevelFile,
    pub pen: &'a Pen<'a>,
    pub rows: &'a Rows,
    pub outline: &'a Outline,
    pub picture: &'a Picture,
}

impl Redrawing<'_> {
    /// Replaces just the cells and sides that differ, if the picture has the maze's size.
    pub fn where_it_differs(&self) -> Result<Vec<Patch>, String> {
        let old = Picture::of(self.rows).map(|old| old.squares).unwrap_or_default();
        let glyphs =
            |layer: usize| self.rows.layer(layer).into_iter().flatten().flat_map(|it| &it.glyphs);
        let mut patches = Vec::new();
        for (at, (cell, below)) in glyphs(0).zip(glyphs(2)).enumerate() {
            let square = self.picture.squares[at];
            if (old[at].top, old[at].tile) != (square.top, square.tile) {
                patches.push(self.file.patch(cell.span.clone(), &self.inside(square)?));
            }
            // A line on the edge or beside a wall cell means nothing, and stays.
            let drawn = below.content.map(Content::sides).unwrap_or_default();
            let counted = self.picture.counted(at, drawn);
            if counted.right != square.sides.right {
                let mark = if square.sides.right { "|" } else { " " };
                patches.push(self.file.patch(cell.span.end..cell.span.end + 1, mark));
            }
            if counted.below != square.sides.below {
                let mark = if square.sides.below { "-" } else { " " };
                patches.push(
                    self.file.patch(below.span.clone(), &mark.repeat(self.outline.cell_width)),
                );
            }
        }
        Ok(patches)
    }

    /// Replaces every line, and adds or removes some.
    pub fn whole(&self) -> Result<Patch, String> {
        let Picture { size, squares } = self.picture;
        let insides = squares.iter().map(|&square| self.inside(square));
        let is_closed = |wall: ThinWall| {
            let sides = squares[size.index(wall.cell())].sides;
            wall.cells().iter().any(|&cell| squares[size.index(cell)].top == Content::Wall)
                || if wall.is_below() { sides.below } else { sides.right }
        };
        let Outline { lines, cell_width } = self.outline;
        let new =
            draw_maze(*size, *cell_width, &insides.collect::<Result<Vec<_>, _>>()?, is_closed);
        let gap = &self.file.text[lines[0].end..lines[1].start];
        Ok(self.file.patch(lines[0].start..lines[lines.len() - 1].end, &new.join(gap)))
    }

    /// The characters of a cell: as the maze has such a one already, or else its symbols in the middle.
    fn inside(&self, square: Square) -> Result<String, String> {
        let content = square.in_one_layer(false);
        let is_alike = |glyph: &&Glyph| glyph.content == Some(content);
        if let Some(alike) = self.rows.first.iter().flat_map(|row| &row.glyphs).find(is_alike) {
            return Ok(self.file.text[alike.span.clone()].into());
        }
        let width = self.outline.cell_width;
        let symbols = match content {
            Content::Floor => String::new(),
            Content::Wall => self.pen.in_drawing(content)?.repeat(width),
            _ => self.pen.in_drawing(content)?,
        };
        if symbols.chars().count() > width {
            return Err(format!("`{}` does not fit in a cell: draw them wider", content.name()));
        }
        Ok(self.file.escaped(&format!("{symbols:^width$}")))
    }
}
