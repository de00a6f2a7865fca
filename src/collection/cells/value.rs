//! A value that is meant as a grid, in a table's cell or in JSON. It is taken as it stands.

use std::borrow::Cow;

use super::drawn::{Maze, Outline, mazes_in};
use super::signs::{Sign, Signs, scan, signs_in, size, verbatim};
use super::symbols::Symbols;
use super::{Flaw, Glyph, Row, Span};
use crate::puzzle::Size;

/// A value with its escapes undone, and the way back from it to the file.
#[derive(Default)]
pub struct Unescaped {
    pub text: String,
    /// For each byte of the text and for its end, the place in the file.
    places: Vec<usize>,
}

impl Unescaped {
    /// Adds a `value` that the file spells from `start` on. `spelled_bytes` tells how long the
    /// spelling of a character is, given that and its place.
    pub fn push(
        &mut self,
        value: &str,
        start: usize,
        spelled_bytes: impl Fn(char, usize) -> usize,
    ) {
        self.places.pop();
        let mut at = start;
        for character in value.chars() {
            self.places.extend(std::iter::repeat_n(at, character.len_utf8()));
            at += spelled_bytes(character, at);
        }
        self.places.push(at);
        self.text += value;
    }

    pub fn in_file(&self, span: &Span) -> Span {
        self.places[span.start]..self.places[span.end]
    }

    pub fn move_rows_to_file(&self, rows: &mut Rows) {
        rows.all_mut().for_each(|row| self.move_to_file(row));
        let lines = rows.outline.iter_mut().flat_map(|outline| &mut outline.lines);
        lines.for_each(|line| *line = self.in_file(line));
    }

    fn move_to_file(&self, row: &mut Row) {
        row.span = self.in_file(&row.span);
        row.glyphs.iter_mut().for_each(|glyph| glyph.span = self.in_file(&glyph.span));
    }
}

/// The rows in a value, as written.
#[derive(Clone, Default)]
pub struct Rows {
    pub header: Option<Size>,
    pub first: Vec<Row>,
    /// Those after a row `+`.
    pub second: Option<Vec<Row>>,
    /// Those after a second `+`.
    pub third: Option<Vec<Row>>,
    /// If they are drawn as a maze.
    pub outline: Option<Outline>,
}

impl Rows {
    /// No rows yet, and those that are added go in the `layer` with that number from 0.
    pub fn for_layer(layer: usize) -> Self {
        let [second, third] = [1, 2].map(|number| (layer == number).then(Vec::new));
        Self { second, third, ..Self::default() }
    }

    /// The maze that is drawn in `value`, if there is one.
    pub fn of_maze(value: &Unescaped, symbols: &Symbols) -> Option<Result<Self, Flaw>> {
        let text = &value.text;
        let Maze { span, mut rows } = mazes_in(text, 0..text.len(), symbols).into_iter().next()?;
        let beside = [&text[..span.start], &text[span.end..]];
        if beside.iter().any(|part| part.contains(|c: char| !c.is_whitespace() && c != '/')) {
            rows = rows.and(Err(Flaw::new(0, "the grid has more than its maze: remove the rest")));
        }
        match &mut rows {
            Ok(rows) => value.move_rows_to_file(rows),
            Err(flaw) => flaw.at = value.in_file(&(flaw.at..flaw.at)).start,
        }
        Some(rows)
    }

    pub fn layer(&self, number: usize) -> Option<&[Row]> {
        [Some(&self.first[..]), self.second.as_deref(), self.third.as_deref()][number]
    }

    /// Those that it has, each with its number from 0. In a record, a third needs no second.
    pub fn layers(&self) -> impl Iterator<Item = (usize, &[Row])> {
        (0..3).filter_map(|number| Some((number, self.layer(number)?)))
    }

    pub fn layers_mut(&mut self) -> impl Iterator<Item = &mut Vec<Row>> {
        std::iter::once(&mut self.first).chain(&mut self.second).chain(&mut self.third)
    }

    /// Its size, if every row, layer and header agrees on one.
    pub fn even_size(&self) -> Option<Size> {
        let size = Size { rows: self.first.len(), cols: self.first.first()?.width() };
        let fits = |layer: &[Row]| {
            layer.len() == size.rows && layer.iter().all(|it| it.width() == size.cols)
        };
        (self.layers().all(|(_, layer)| fits(layer))
            && self.header.is_none_or(|header| header == size))
        .then_some(size)
    }

    /// The rows of all layers.
    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Row> {
        self.layers_mut().flatten()
    }

    /// Adds the rows of `R.O/..B`, `2 3 R.O ..B`, `[['R', '.', 'O'], ['.', '.', 'B']]` or the like.
    pub fn with_grid(mut self, value: &Unescaped, symbols: &Symbols) -> Self {
        let text = &value.text;
        let header = leading_size(text, symbols);
        self.header = header.map(|(size, _)| size);
        let start = header.map_or(0, |(_, end)| end);
        self.push_rows(value, start, symbols);
        self
    }

    /// Adds those of `value` from `start` on.
    fn push_rows(&mut self, value: &Unescaped, start: usize, symbols: &Symbols) {
        let was_in_third = self.third.is_some();
        let signs = signs_in(&value.text, start..value.text.len(), &self.symbols_due(symbols));
        for row in divided(trimmed(&signs)) {
            let end = row.span.end;
            self.push(row, value, symbols);
            if self.third.is_some() && !was_in_third {
                // The rest has other signs.
                return self.push_rows(value, end, symbols);
            }
        }
    }

    /// Adds a value that is known to be one row.
    pub fn push_row(&mut self, value: &Unescaped, symbols: &Symbols) {
        let text = value.text.trim_end_matches(['\r', '\n']);
        self.push(row(&signs_in(text, 0..text.len(), &self.symbols_due(symbols))), value, symbols);
    }

    /// Adds a row of which each of the `values` is a cell.
    pub fn push_cells(&mut self, values: impl Iterator<Item = Unescaped>, symbols: &Symbols) {
        let symbols = self.symbols_due(symbols);
        let mut glyphs = Vec::new();
        for value in values {
            let whole = 0..value.text.len();
            let content = match &signs_in(&value.text, whole.clone(), &symbols)[..] {
                [_] if self.is_in_second() => symbols.in_second_layer(&value.text),
                [(Sign::Symbol(content), _)] => *content,
                _ => None,
            };
            glyphs.push(Glyph { span: value.in_file(&whole), content });
        }
        self.last_layer().push(Row::of(glyphs));
    }

    fn push(&mut self, mut row: Row, value: &Unescaped, symbols: &Symbols) {
        if row.is_layer_mark(&value.text) && self.third.is_none() {
            *if self.second.is_some() { &mut self.third } else { &mut self.second } =
                Some(Vec::new());
            return;
        } else if self.is_in_second() {
            symbols.read_as_tiles(&mut row, &value.text);
        }
        value.move_to_file(&mut row);
        self.last_layer().push(row);
    }

    fn is_in_second(&self) -> bool {
        self.second.is_some() && self.third.is_none()
    }

    fn last_layer(&mut self) -> &mut Vec<Row> {
        self.third.as_mut().or(self.second.as_mut()).unwrap_or(&mut self.first)
    }

    /// Those in which the next row is written.
    fn symbols_due<'a>(&self, symbols: &'a Symbols) -> Cow<'a, Symbols> {
        if self.third.is_some() {
            Cow::Owned(symbols.of_third_layer())
        } else {
            Cow::Borrowed(symbols)
        }
    }
}

/// The size that `text` starts with, and where that ends. Digits that are symbols are cells.
fn leading_size(text: &str, symbols: &Symbols) -> Option<(Size, usize)> {
    let end = text.find(|c: char| !(c.is_ascii_digit() || " xX×".contains(c)))?;
    let header = text[..end].trim_end_matches(|c: char| !c.is_ascii_digit());
    // A row may start with the hole `0`.
    let header = header.strip_suffix(" 0").unwrap_or(header);
    let size = size(header.trim_start())?;
    let are_cells =
        scan(text, 0..header.len(), symbols).all(|(sign, _)| sign != Sign::Symbol(None));
    let fits = text[header.len()..].trim().split(['/', '\n']).count() == size.rows;
    (!are_cells || fits).then_some((size, header.len()))
}

/// Rows end at `/`, line breaks or brackets. Where there are none, each word is a row.
fn divided(signs: &Signs) -> Vec<Row> {
    let ends_row = |sign: Sign| matches!(sign, Sign::Break | Sign::Close | Sign::Comment);
    let is_divided = signs.iter().any(|(sign, _)| ends_row(*sign));
    let parts = signs.split(|(sign, _)| if is_divided { ends_row(*sign) } else { is_gap(*sign) });
    parts.map(trimmed).filter(|part| !part.is_empty()).map(row).collect()
}

fn is_gap(sign: Sign) -> bool {
    !matches!(sign, Sign::Symbol(_) | Sign::Punctuation)
}

fn trimmed(signs: &Signs) -> &Signs {
    let start = signs.iter().position(|(sign, _)| !is_gap(*sign)).unwrap_or(0);
    let end = signs.iter().rposition(|(sign, _)| !is_gap(*sign)).map_or(0, |last| last + 1);
    &signs[start..end]
}

/// One row, whose cells either all touch or all stand equally far apart.
fn row(signs: &Signs) -> Row {
    let places = Vec::from_iter((0..signs.len()).filter(|&place| !is_gap(signs[place].0)));
    let is_even = places.windows(3).all(|three| three[1] - three[0] == three[2] - three[1]);
    let is_apart = is_even && places.len() > 1 && places[1] > places[0] + 1;
    verbatim(signs.iter().filter(|(sign, _)| !(is_apart && is_gap(*sign))).cloned())
}
