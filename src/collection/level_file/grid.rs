//! The patches that make a level's grid show another picture.

use super::maze::Redrawing;
use super::pen::Pen;
use super::picture::{Picture, Square};
use super::{LevelFile, Patch, Slot};
use crate::collection::cells::value::Rows;
use crate::collection::cells::{Content, Row, Span};
use crate::collection::formats::Format;
use crate::collection::level::{Closure, Role};
use crate::puzzle::{LAYER_MARK, Size, Tile};

/// Draws a picture in the way of one level, its `model`.
pub struct Drawing<'a> {
    file: &'a LevelFile,
    model: &'a Slot,
    rows: &'a Rows,
    pen: Pen<'a>,
    picture: &'a Picture,
    /// What each square has in each layer that is drawn.
    layers: [Option<Vec<Content>>; 3],
}

/// What stands between the cells of a layer.
struct Gaps {
    cell: String,
    row: String,
}

/// A grid that has been drawn.
#[derive(Default)]
pub struct Drawn {
    pub patches: Vec<Patch>,
    /// Whole values for the level's fields, as the file spells them, each with the number of its layer.
    pub values: Vec<(usize, String)>,
}

impl<'a> Drawing<'a> {
    /// `None` if the `model` has no rows.
    pub fn new(
        file: &'a LevelFile,
        pen: &Pen<'a>,
        model: &'a Slot,
        picture: &'a Picture,
    ) -> Option<Self> {
        let rows = model.rows()?;
        let pen = pen.for_level(rows);
        let mut drawing = Self { file, model, rows, pen, picture, layers: Default::default() };
        let gains_third = rows.third.is_none() && picture.has_thin_walls();
        // After a `+`, a third layer needs a second before it.
        let has_second = rows.second.is_some()
            || drawing.pen.knows_layers && picture.has_tiles()
            || gains_third && !drawing.has_field_for(2);
        let [first, second] = if has_second {
            two_layers(picture, rows).map(Some)
        } else {
            // Without another tile beside them, two plain holes would be a fault.
            let is_hole_plain = picture.has_lone_hole() || !picture.has_only_holes();
            [Some(picture.squares.iter().map(|it| it.in_one_layer(is_hole_plain)).collect()), None]
        };
        let third = (rows.third.is_some() || gains_third).then(|| third_layer(picture, rows));
        drawing.layers = [first, second, third];
        Some(drawing)
    }

    /// The numbers of the layers that are drawn.
    fn numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.layers.len()).filter(|&layer| self.layers[layer].is_some())
    }

    fn cells(&self, layer: usize) -> &[Content] {
        self.layers[layer].as_deref().unwrap_or_default()
    }

    /// If the model is drawn as a maze.
    fn as_maze(&self) -> Option<Redrawing<'_>> {
        let Self { file, pen, rows, picture, .. } = self;
        Some(Redrawing { file, pen, rows, outline: rows.outline.as_ref()?, picture })
    }

    /// Whether each cell of the picture has its place in the model.
    pub fn fits(&self) -> bool {
        let has_its_layers = self.numbers().eq(self.rows.layers().map(|(number, _)| number));
        self.rows.even_size() == Some(self.picture.size)
            && (has_its_layers || self.rows.outline.is_some())
    }

    /// Replaces just the cells that differ, if the picture [`Drawing::fits`].
    pub fn cell_by_cell(&self) -> Result<Drawn, String> {
        if let Some(maze) = self.as_maze() {
            return Ok(Drawn { patches: maze.where_it_differs()?, values: Vec::new() });
        }
        let old = Picture::of(self.rows).map(|old| old.squares).unwrap_or_default();
        let mut drawn = Drawn::default();
        for (layer, rows) in self.rows.layers() {
            let glyphs = Vec::from_iter(rows.iter().flat_map(|row| &row.glyphs).enumerate());
            // The three cells of `…` have one span.
            for group in glyphs.chunk_by(|(_, one), (_, next)| one.span == next.span) {
                let is_right = group.iter().all(|&(at, glyph)| {
                    glyph.content.is_some_and(|it| self.may_stay(it, layer, at, old.get(at)))
                });
                if !is_right {
                    let cells =
                        group.iter().map(|&(at, _)| self.pen.spell(self.cells(layer)[at], layer));
                    let span = self.with_escape(group[0].1.span.clone());
                    drawn
                        .patches
                        .push(self.file.patch(span, &cells.collect::<Result<String, _>>()?));
                }
            }
        }
        Ok(drawn)
    }

    /// Whether the `content` that a `layer` has for the square `at` will do, which was `old`.
    fn may_stay(&self, content: Content, layer: usize, at: usize, old: Option<&Square>) -> bool {
        let new = self.picture.squares[at];
        let is_same = old.is_some_and(|old| match layer {
            // A thin wall that stood beside a wall cell counts once that is gone.
            2 => {
                (old.top == Content::Wall) == (new.top == Content::Wall)
                    && self.picture.counted(at, content.sides()) == new.sides
            }
            _ => (old.top, old.tile) == (new.top, new.tile),
        });
        is_same || content == self.cells(layer)[at]
    }

    /// A cell's `span`, with the backslash that Markdown may have before a `#`.
    fn with_escape(&self, span: Span) -> Span {
        let is_escaped = self.file.text[..span.end].ends_with("\\#") && span.len() == 1;
        span.start - usize::from(is_escaped && self.file.dialect.symbols.listed_at("\\").is_none())
            ..span.end
    }

    /// Replaces every row, and adds or removes some. Remarks between them stay if it `keeps_remarks`.
    pub fn row_by_row(&self, keeps_remarks: bool) -> Result<Drawn, String> {
        let mut drawn = Drawn { patches: self.header(), values: Vec::new() };
        if let Some(maze) = self.as_maze() {
            drawn.patches.push(maze.whole()?);
            return Ok(drawn);
        }
        let mut appended = String::new();
        for layer in self.numbers() {
            match self.rows.layer(layer).filter(|old| !old.is_empty()) {
                Some(old) => drawn.patches.extend(self.layer_over(old, layer, keeps_remarks)?),
                None if self.has_field_for(layer) => drawn.values.push((layer, self.value(layer)?)),
                None => {
                    let gaps = self.gaps(&self.rows.first);
                    let rows = self.spelled_rows(layer, &gaps)?.join(&gaps.row);
                    appended += &[&gaps.row, LAYER_MARK, &gaps.row, &rows].concat();
                }
            }
        }
        if !appended.is_empty() {
            let last = self.rows.layer(1).filter(|it| !it.is_empty()).unwrap_or(&self.rows.first);
            drawn.patches.push(self.file.patch(extent(last).end..extent(last).end, &appended));
        }
        if !keeps_remarks
            && let Some(field) =
                self.model.field(&Role::Grid).filter(|_| self.rows.header.is_none())
        {
            let (before, after) = self.surroundings();
            let Span { start, end } = field.value;
            let ends = [start..start + before.len(), end - after.len()..end];
            let with_remarks =
                ends.into_iter().filter(|span| self.file.text[span.clone()].contains(['[', ']']));
            drawn.patches.extend(with_remarks.map(|span| {
                self.file.patch(span.clone(), &without_remarks(&self.file.text[span]))
            }));
        }
        let end = extent(&self.rows.first).end;
        let is_lone_row = self.picture.size.rows == 1 && self.numbers().count() == 1;
        // In a table, the next cell could be taken for a second row.
        if is_lone_row && matches!(self.file.format, Format::Table(_)) && self.rows.first.len() > 1
        {
            drawn.patches.push(self.file.patch(end..end, "/"));
        }
        Ok(drawn)
    }

    /// Whole values in the model's style, for another level that has no rows yet.
    pub fn afresh(&self) -> Result<Drawn, String> {
        let (apart, in_grid): (Vec<_>, Vec<_>) = self
            .numbers()
            .partition(|&layer| self.rows.outline.is_none() && self.has_field_for(layer));
        let grid = if in_grid.len() > 1 || self.rows.header.is_some() && apart.is_empty() {
            let patches = self.row_by_row(false)?.patches;
            let field = self.grid_span();
            let inside = patches
                .into_iter()
                .filter(|patch| patch.span.end <= field.end && field.start <= patch.span.start);
            String::from_utf8_lossy(&self.file.patched(field.clone(), inside.collect())).into()
        } else {
            self.value(0)?
        };
        let mut values = vec![(0, grid)];
        for layer in apart {
            values.push((layer, self.value(layer)?));
        }
        Ok(Drawn { patches: Vec::new(), values })
    }

    /// Whether a further `layer` has a field of its own, or can get one. If not, it follows a `+`.
    fn has_field_for(&self, layer: usize) -> bool {
        let is_json = matches!(self.file.format, Format::Json | Format::JsonLines);
        let has_column = |(role, _): &(Role, _)| self.model.field(role).is_some();
        // Beside a column of tiles, a table gains one for the thin walls.
        layer > 0 && (is_json || Role::LAYERS[..layer].iter().any(has_column))
    }

    /// The model's grid with its header, quotes and brackets.
    fn grid_span(&self) -> Span {
        self.model.field(&Role::Grid).map_or(&self.model.level.span, |field| &field.value).clone()
    }

    /// What stands in that before the first cell, and after the last. A header is no part of it.
    fn surroundings(&self) -> (&str, &str) {
        let whole = self.grid_span();
        let inside = self
            .rows
            .layers()
            .flat_map(|(_, layer)| layer)
            .filter(|row| whole.contains(&row.span.start));
        let end = inside.last().map_or(whole.end, |row| row.span.end);
        let before = &self.file.text[whole.start..extent(&self.rows.first).start];
        let header =
            before.find(|c: char| c.is_ascii_digit()).filter(|_| self.rows.header.is_some());
        (&before[..header.unwrap_or(before.len())], &self.file.text[end..whole.end.max(end)])
    }

    /// A layer as the whole value of a field.
    fn value(&self, layer: usize) -> Result<String, String> {
        let (before, after) = self.surroundings();
        let gaps = self.gaps(&self.rows.first);
        let rows = self.spelled_rows(layer, &gaps)?.join(&gaps.row);
        Ok([without_remarks(before), rows, without_remarks(after)].concat())
    }

    /// New numbers for the header, if the model has one.
    fn header(&self) -> Vec<Patch> {
        let Size { rows, cols } = self.picture.size;
        let start = self.grid_span().start;
        let above = &self.file.text[start..extent(&self.rows.first).start];
        let mut numbers = Vec::<Span>::new();
        for (at, _) in above.match_indices(|c: char| c.is_ascii_digit()) {
            match numbers.last_mut().filter(|last| last.end == start + at) {
                Some(last) => last.end += 1,
                None => numbers.push(start + at..start + at + 1),
            }
        }
        let sides = match numbers.len() {
            _ if self.rows.header.is_none() => Vec::new(),
            1 if rows != cols => vec![format!("{rows} {cols}")],
            _ => vec![rows.to_string(), cols.to_string()],
        };
        numbers.into_iter().zip(sides).map(|(span, side)| self.file.patch(span, &side)).collect()
    }

    fn layer_over(
        &self,
        old: &[Row],
        layer: usize,
        keeps_remarks: bool,
    ) -> Result<Vec<Patch>, String> {
        let gaps = self.gaps(old);
        let new = self.spelled_rows(layer, &gaps)?;
        // The last of these rows takes the place of all that follow it.
        let kept = if keeps_remarks { old.len().min(new.len()) - 1 } else { 0 };
        let rows = old[..kept].iter().zip(&new).map(|(old, new)| (old.span.clone(), new.clone()));
        let rest = (extent(&old[kept..]), new[kept..].join(&gaps.row));
        Ok(rows.chain([rest]).map(|(span, text)| self.file.patch(span, &text)).collect())
    }

    fn spelled_rows(&self, layer: usize, gaps: &Gaps) -> Result<Vec<String>, String> {
        let row = |cells: &[Content]| {
            let symbols = cells.iter().map(|&content| self.pen.spell(content, layer));
            Ok(symbols.collect::<Result<Vec<_>, String>>()?.join(&gaps.cell))
        };
        self.cells(layer).chunks(self.picture.size.cols).map(row).collect()
    }

    /// The shortest in this `layer`, since the others may have remarks.
    fn gaps(&self, layer: &[Row]) -> Gaps {
        let between = |one: &Span, next: &Span| self.file.text.get(one.end..next.start);
        let cells = layer.iter().flat_map(|row| row.glyphs.windows(2));
        let cell =
            cells.filter_map(|two| between(&two[0].span, &two[1].span)).min_by_key(|it| it.len());
        let rows = layer.windows(2).filter_map(|two| between(&two[0].span, &two[1].span));
        let row = rows
            .min_by_key(|gap| gap.len())
            .map_or_else(|| self.gap_after_lone_row(), without_remarks);
        Gaps { cell: cell.unwrap_or_default().into(), row }
    }

    /// For `["R.O"]` it is `", "`: what closes the row, and what opens it.
    fn gap_after_lone_row(&self) -> String {
        let (before, after) = self.surroundings();
        match (before.split_once('['), after.rsplit_once(']'), self.model.level.closure) {
            (Some((_, opens)), Some((closes, _)), _) => {
                format!("{}, {}", closes.trim_end(), opens.trim_start())
            }
            (_, _, Closure::Record | Closure::Literal) => "/".into(),
            _ => "\n".into(),
        }
    }
}

/// What stands between some cells, less its comments and the spaces before them.
fn without_remarks(gap: &str) -> String {
    let marks = [("//", "\n"), ("/*", "*/"), (" ; ", "\n"), (" # ", "\n")];
    let first = marks.iter().filter_map(|(open, close)| Some((gap.find(open)?, *close))).min();
    let Some((start, close)) = first else { return gap.into() };
    let Some((_, rest)) = gap[start..].split_once(close) else { return gap.into() };
    let line_break = if close == "\n" { close } else { "" };
    [gap[..start].trim_end_matches(' '), line_break, &without_remarks(rest)].concat()
}

/// From the first cell of some `rows` to the last.
fn extent(rows: &[Row]) -> Span {
    rows[0].span.start..rows[rows.len() - 1].span.end
}

/// The `picture` in two layers, with its holes and walls where the `model` has them.
fn two_layers(picture: &Picture, model: &Rows) -> [Vec<Content>; 2] {
    let second = model.second.as_deref();
    let has_holes_below = second.is_some_and(|it| count(it, Content::Tile(Tile::Hole)) > 0);
    let has_holes_above = second.is_some() && count(&model.first, Content::Hole) > 1;
    let is_hole_in_first = has_holes_above || picture.has_lone_hole() && !has_holes_below;
    let omits_walls = omits_walls(model, 1);
    let split = |square: &Square| match square.in_two_layers(is_hole_in_first) {
        [top, Content::Wall] if omits_walls => (top, Content::Floor),
        [top, below] => (top, below),
    };
    let (first, second) = picture.squares.iter().map(split).unzip();
    [first, second]
}

/// Its thin walls, and its walls unless the `model` leaves them out there.
fn third_layer(picture: &Picture, model: &Rows) -> Vec<Content> {
    let omits_walls = omits_walls(model, 2);
    let content = |square: &Square| {
        if omits_walls { Content::of_sides(square.sides) } else { square.in_third_layer() }
    };
    picture.squares.iter().map(content).collect()
}

/// Whether the `model` has that `layer`, and does not repeat its walls there.
fn omits_walls(model: &Rows, layer: usize) -> bool {
    model.layer(layer).is_some_and(|it| count(it, Content::Wall) == 0)
        && count(&model.first, Content::Wall) > 0
}

fn count(layer: &[Row], content: Content) -> usize {
    layer.iter().flat_map(|row| &row.glyphs).filter(|it| it.content == Some(content)).count()
}
