//! The patches that make a level's grid show another picture.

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
    /// What each square has in each layer.
    layers: Vec<Vec<Content>>,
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
    /// Whole values for the level's fields, as the file spells them.
    pub values: Vec<(Role, String)>,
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
        let layers = if rows.second.is_some() || pen.knows_layers && picture.has_tiles() {
            two_layers(picture, rows)
        } else {
            // Without another tile beside them, two plain holes would be a fault.
            let is_hole_plain = picture.has_lone_hole() || !picture.has_only_holes();
            vec![picture.squares.iter().map(|it| it.in_one_layer(is_hole_plain)).collect()]
        };
        Some(Self { file, model, rows, pen: pen.for_level(rows), picture, layers })
    }

    /// Whether each cell of the picture has its place in the model.
    pub fn fits(&self) -> bool {
        self.rows.even_size() == Some(self.picture.size)
            && self.layers.len() == self.rows.layers().count()
    }

    /// Replaces just the cells that differ, if the picture [`Drawing::fits`].
    pub fn cell_by_cell(&self) -> Result<Drawn, String> {
        let old = Picture::of(self.rows).map(|old| old.squares).unwrap_or_default();
        let mut drawn = Drawn::default();
        for (layer, rows) in self.rows.layers().enumerate() {
            let glyphs = Vec::from_iter(rows.iter().flat_map(|row| &row.glyphs).enumerate());
            // The three cells of `…` have one span.
            for group in glyphs.chunk_by(|(_, one), (_, next)| one.span == next.span) {
                let is_right = group.iter().all(|&(at, glyph)| {
                    let is_same_square = old.get(at) == self.picture.squares.get(at);
                    glyph.content.is_some_and(|it| is_same_square || it == self.layers[layer][at])
                });
                if !is_right {
                    let cells =
                        group.iter().map(|&(at, _)| self.pen.spell(self.layers[layer][at], layer));
                    let span = self.with_escape(group[0].1.span.clone());
                    drawn
                        .patches
                        .push(self.file.patch(span, &cells.collect::<Result<String, _>>()?));
                }
            }
        }
        Ok(drawn)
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
        for layer in 0..self.layers.len() {
            match self.rows.layers().nth(layer).filter(|old| !old.is_empty()) {
                Some(old) => drawn.patches.extend(self.layer_over(old, layer, keeps_remarks)?),
                None if self.has_place_for_tiles() => {
                    drawn.values.push((Role::Tiles, self.value(layer)?))
                }
                None => {
                    let gaps = self.gaps(&self.rows.first);
                    let rows = self.spelled_rows(layer, &gaps)?.join(&gaps.row);
                    let end = extent(&self.rows.first).end;
                    let text = [&gaps.row, LAYER_MARK, &gaps.row, &rows].concat();
                    drawn.patches.push(self.file.patch(end..end, &text));
                }
            }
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
        let is_lone_row = self.picture.size.rows == 1 && self.layers.len() == 1;
        // In a table, the next cell could be taken for a second row.
        if is_lone_row && matches!(self.file.format, Format::Table(_)) && self.rows.first.len() > 1
        {
            drawn.patches.push(self.file.patch(end..end, "/"));
        }
        Ok(drawn)
    }

    /// Whole values in the model's style, for another level that has no rows yet.
    pub fn afresh(&self) -> Result<Drawn, String> {
        let mut values = vec![(Role::Grid, self.value(0)?)];
        if self.layers.len() > 1 && self.has_place_for_tiles() {
            values.push((Role::Tiles, self.value(1)?));
        } else if self.layers.len() > 1 || self.rows.header.is_some() {
            let field = self.grid_span();
            let spelled = self.file.patched(field, self.row_by_row(false)?.patches);
            values[0].1 = String::from_utf8_lossy(&spelled).into();
        }
        Ok(Drawn { patches: Vec::new(), values })
    }

    fn has_place_for_tiles(&self) -> bool {
        let is_json = matches!(self.file.format, Format::Json | Format::JsonLines);
        is_json || self.model.field(&Role::Tiles).is_some()
    }

    /// The model's grid with its header, quotes and brackets.
    fn grid_span(&self) -> Span {
        self.model.field(&Role::Grid).map_or(&self.model.level.span, |field| &field.value).clone()
    }

    /// What stands in that before the first cell, and after the last. A header is no part of it.
    fn surroundings(&self) -> (&str, &str) {
        let whole = self.grid_span();
        let inside = self.rows.layers().flatten().filter(|row| whole.contains(&row.span.start));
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
        self.layers[layer].chunks(self.picture.size.cols).map(row).collect()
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
fn two_layers(picture: &Picture, model: &Rows) -> Vec<Vec<Content>> {
    let count = |layer: &[Row], content: Content| {
        layer.iter().flat_map(|row| &row.glyphs).filter(|it| it.content == Some(content)).count()
    };
    let second = model.second.as_deref();
    let has_holes_below = second.is_some_and(|it| count(it, Content::Tile(Tile::Hole)) > 0);
    let has_holes_above = second.is_some() && count(&model.first, Content::Hole) > 1;
    let is_hole_in_first = has_holes_above || picture.has_lone_hole() && !has_holes_below;
    let omits_walls = second.is_some_and(|it| count(it, Content::Wall) == 0)
        && count(&model.first, Content::Wall) > 0;
    let split = |square: &Square| match square.in_two_layers(is_hole_in_first) {
        [top, Content::Wall] if omits_walls => (top, Content::Floor),
        [top, below] => (top, below),
    };
    let (first, second) = picture.squares.iter().map(split).unzip();
    vec![first, second]
}
