//! A maze as it is drawn: lines of walls and lines of cells in turn.
//!
//! ```text
//! +-+-+-+      +---+---+---+
//! |R  |$|      | R     | $ |      A cell has one to three characters, with a marble, a tile
//! + +-+ +      +   +---+   +      or both anywhere among them.
//! |     |      |           |
//! +-+-+-+      +---+---+---+
//! ```
//!
//! A table that is ruled in the same way has no open side, and is no maze.

use super::symbols::Symbols;
use super::value::Rows;
use super::{Content, Flaw, Glyph, Row, Span};
use crate::puzzle::{Sides, Tile};
use crate::wording::excerpt;

const MAX_CELL_WIDTH: usize = 3;

/// How a maze is drawn. In its [`Rows`], each glyph of the first layer is a whole cell, and each of
/// the third is the side below that cell.
#[derive(Clone)]
pub struct Outline {
    /// Each from its left wall to its right.
    pub lines: Vec<Span>,
    pub cell_width: usize,
}

/// A maze in a text, sound or not.
pub struct Maze {
    pub span: Span,
    pub rows: Result<Rows, Flaw>,
}

/// The lines that are ruled like a maze or a table, from the first of these `lines` on.
pub fn ruled_lines(text: &str, lines: impl Iterator<Item = Span>) -> Vec<Span> {
    let mut ruled = Vec::<Span>::new();
    for line in lines.map_while(|line| between_margins(text, line)) {
        // Two lines of walls are the bottom of one drawing and the top of the next.
        let follows_cells = ruled.last().is_some_and(|above| !is_of_walls(text, above));
        let belongs = match ruled.is_empty() {
            true => is_of_walls(text, &line) && text[line.clone()].contains("+-"),
            false => follows_cells || !is_of_walls(text, &line),
        };
        if !belongs {
            break;
        }
        ruled.push(line);
    }
    ruled
}

/// A `line` from its first `+` or `|` to its last. Beside those may be quotes, labels or remarks.
fn between_margins(text: &str, line: Span) -> Option<Span> {
    let spelling = &text[line.clone()];
    let first = spelling.find(['+', '|'])?;
    let last = spelling.rfind(['+', '|']).filter(|&last| last > first)?;
    Some(line.start + first..line.start + last + 1)
}

fn is_of_walls(text: &str, line: &Span) -> bool {
    text[line.clone()].starts_with('+')
}

/// The maze that these [`ruled_lines`] are, unless they are a table or some other drawing.
pub fn maze(text: &str, lines: &[Span], symbols: &Symbols) -> Option<Maze> {
    let [top, _, ..] = lines else { return None };
    let corners = text[top.clone()].matches('+').count();
    let is_open = |line: &Span| match is_of_walls(text, line) {
        true => text[line.clone()].contains("+ ") || text[line.clone()].contains(" +"),
        false => text[line.clone()].matches('|').count() < corners,
    };
    if !lines.iter().any(is_open) {
        return None;
    }
    let drawing = Drawing { text, lines, symbols };
    let rows = match drawing.cell_width() {
        Ok(width) => drawing.rows(width),
        Err(flaw) if drawing.has_red() => Err(flaw),
        Err(_) => return None,
    };
    Some(Maze { span: top.start..lines[lines.len() - 1].end, rows })
}

struct Drawing<'a> {
    text: &'a str,
    lines: &'a [Span],
    symbols: &'a Symbols,
}

impl Drawing<'_> {
    fn flaw(&self, line: &Span, cause: &str) -> Flaw {
        Flaw::new(line.start, format!("{}: {cause}", excerpt(&self.text[line.clone()])))
    }

    /// Whether a red marble stands by itself somewhere, as the `R` of a word does not.
    fn has_red(&self) -> bool {
        let words = self.lines.iter().flat_map(|line| self.text[line.clone()].split([' ', '|']));
        words.filter_map(|word| self.content_of(word).ok()).any(Content::is_red)
    }

    /// How many characters a cell has, if the lines are those of a whole maze.
    fn cell_width(&self) -> Result<usize, Flaw> {
        let top = &self.text[self.lines[0].clone()];
        let mut widths = top.split_terminator('+').skip(1).map(str::len);
        let width = widths.next().filter(|width| (1..=MAX_CELL_WIDTH).contains(width));
        let Some(width) = width.filter(|&width| widths.all(|other| other == width)) else {
            let cause = "a maze needs a + at each corner, and cells of one width from 1 to 3";
            return Err(self.flaw(&self.lines[0], cause));
        };
        for (place, line) in self.lines.iter().enumerate() {
            let length = self.text[line.clone()].chars().count();
            let is_last = place + 1 == self.lines.len();
            let cause = if is_of_walls(self.text, line) != place.is_multiple_of(2) {
                "a maze has lines of walls and of cells in turn: add the walls above this one"
                    .into()
            } else if length != top.len() {
                let wanted = top.len();
                format!(
                    "this line has {length} characters from wall to wall: make it {wanted}, as the top"
                )
            } else if is_last && !place.is_multiple_of(2) {
                "the maze has no wall below this line: add one".into()
            } else {
                continue;
            };
            return Err(self.flaw(line, &cause));
        }
        Ok(width)
    }

    fn rows(&self, cell_width: usize) -> Result<Rows, Flaw> {
        let is_outer_wall = |line: &Span| self.text[line.clone()].chars().all(|c| "+-".contains(c));
        let ends = [&self.lines[0], &self.lines[self.lines.len() - 1]];
        if let Some(line) = ends.into_iter().find(|line| !is_outer_wall(line)) {
            return Err(self.flaw(line, "the maze has a gap in its outer wall: close it"));
        }
        let mut first = Vec::new();
        let mut third = Vec::new();
        for pair in self.lines[1..].chunks_exact(2) {
            let (cells, walls) = self.row(&pair[0], &pair[1], cell_width)?;
            first.push(cells);
            third.push(walls);
        }
        let outline = Some(Outline { lines: self.lines.into(), cell_width });
        Ok(Rows { first, third: Some(third), outline, ..Rows::default() })
    }

    /// The first and the third layer of a line of `cells`, which has the line of `walls` below it.
    fn row(&self, cells: &Span, walls: &Span, width: usize) -> Result<(Row, Row), Flaw> {
        let mut first = Vec::new();
        let mut third = Vec::new();
        for ((cell, right), (below, corner)) in
            self.parts(cells, width).zip(self.parts(walls, width))
        {
            let content = self.content_of(&self.text[cell.clone()]);
            let content = content.map_err(|cause| self.flaw(cells, &cause))?;
            let side = &self.text[below.clone()];
            let is_all = |mark: char| side.chars().all(|other| other == mark);
            if !"| ".contains(right) {
                let cause = format!("{right:?} stands between two cells: use | or a space");
                return Err(self.flaw(cells, &cause));
            } else if !(is_all('-') || is_all(' ')) || !"+-| ".contains(corner) {
                return Err(self.flaw(walls, "between two + there must be only - or only spaces"));
            }
            let sides = Sides { right: right == '|', below: is_all('-') };
            first.push(Glyph { span: cell, content: Some(content) });
            third.push(Glyph { span: below, content: Some(Content::of_sides(sides)) });
        }
        Ok((Row::of(first), Row::of(third)))
    }

    /// For each column, the `width` characters that it has in a `line`, and the one after them.
    fn parts(&self, line: &Span, width: usize) -> impl Iterator<Item = (Span, char)> {
        let start = line.start;
        let characters = self.text[line.clone()].char_indices().skip(1);
        let firsts = characters.clone().step_by(width + 1);
        let afters = characters.skip(width).step_by(width + 1);
        firsts
            .zip(afters)
            .map(move |((first, _), (end, after))| (start + first..start + end, after))
    }

    /// All that stands in one `cell`.
    fn content_of(&self, cell: &str) -> Result<Content, String> {
        let mut all = Content::Floor;
        let mut rest = cell.trim_start();
        while let Some(symbol) = rest.chars().next() {
            let ours = || Some((symbol.len_utf8(), self.symbols.in_drawing(symbol)?));
            let Some((length, content)) = self.symbols.listed_at(rest).or_else(ours) else {
                let remedy = "use R B # O X S r b * $ or a space, or map it with ‹symbols›";
                return Err(format!("{symbol:?} is not a marble or tile: {remedy}"));
            };
            let crowded = || {
                format!("{} is too much for a cell: it takes a marble and a tile", excerpt(cell))
            };
            all = all.joined(content).ok_or_else(crowded)?;
            rest = rest[length..].trim_start();
        }
        Ok(all)
    }
}

impl Content {
    /// What a cell has that has both, if one can.
    fn joined(self, other: Self) -> Option<Self> {
        // A maze may have several holes.
        let other = if other == Self::Hole { Self::Tile(Tile::Hole) } else { other };
        match (self, other) {
            (Self::Floor, only) | (only, Self::Floor) => Some(only),
            (Self::Wall, Self::Wall) => Some(Self::Wall),
            (Self::Tile(tile), marble) | (marble, Self::Tile(tile)) => match marble {
                Self::Red | Self::Green => Some(Self::RedOn(tile)),
                Self::Blue => Some(Self::BlueOn(tile)),
                _ => None,
            },
            _ => None,
        }
    }
}
