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
use super::{Content, Flaw, Glyph, Row, Span, lines_in};
use crate::puzzle::{Sides, Tile};
use crate::wording::{counted, excerpt};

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

/// The mazes in a `span` of `text`, in order.
pub fn mazes_in(text: &str, span: Span, symbols: &Symbols) -> Vec<Maze> {
    let mut mazes = Vec::new();
    if !text[span.clone()].contains("+-") {
        return mazes;
    }
    let lines = Vec::from_iter(lines_in(text, span).flat_map(|line| ruled_parts(text, line)));
    let mut rest = &lines[..];
    while !rest.is_empty() {
        let lines = first_drawing(text, rest);
        rest = &rest[lines.len().max(1)..];
        mazes.extend(Drawing { text, lines: &lines, symbols }.maze());
    }
    mazes
}

/// Each part of a `line` from a `+` or `|` to the last, or just `None` if it has none. Beside those may
/// be quotes, labels or remarks. It has several if it is a list of strings, or a string with breaks.
fn ruled_parts(text: &str, line: Span) -> Vec<Option<Span>> {
    let mut start = line.start;
    let parts = text[line].split_inclusive(['"', '\'', '/', '\\']).filter_map(|part| {
        let part_start = start;
        start += part.len();
        let ruled = part.find(['+', '|'])?..part.rfind(['+', '|'])? + 1;
        // A lone `+` joins two strings, or stands between two layers.
        (part[ruled.clone()] != *"+").then(|| part_start + ruled.start..part_start + ruled.end)
    });
    let parts = Vec::from_iter(parts.map(Some));
    if parts.is_empty() { vec![None] } else { parts }
}

/// Those of the first `lines` that are one maze or table, from its top on.
fn first_drawing(text: &str, lines: &[Option<Span>]) -> Vec<Span> {
    let is_wall_at = |place: usize| {
        lines.get(place).is_some_and(|it| it.as_ref().is_some_and(|it| is_of_walls(text, it)))
    };
    let belongs = |&(place, line): &(usize, &Span)| match place {
        0 => is_wall_at(0) && text[line.clone()].contains("+-"),
        // Two lines of walls are the bottom of one drawing and the top of the next.
        _ if is_wall_at(place) => !is_wall_at(place - 1),
        // A lone `|` is a row that lacks an outer wall, or else something below the drawing.
        _ => line.len() > 1 || is_wall_at(place + 1),
    };
    let ruled = lines.iter().map_while(Option::as_ref).enumerate();
    ruled.take_while(belongs).map(|(_, line)| line.clone()).collect()
}

fn is_of_walls(text: &str, line: &Span) -> bool {
    text[line.clone()].starts_with('+')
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

    /// `None` if it is a table, a banner or some other drawing.
    fn maze(&self) -> Option<Maze> {
        let [top, .., bottom] = self.lines else { return None };
        let span = top.start..bottom.end;
        let is_maze = self.lines.iter().any(|line| self.is_open(line)) && self.has_a_piece(&span);
        is_maze.then(|| Maze { span, rows: self.cell_width().and_then(|width| self.rows(width)) })
    }

    /// Whether a `line` lacks a wall that a table would have. A title across a table does not count.
    fn is_open(&self, line: &Span) -> bool {
        let spelling = &self.text[line.clone()];
        let top = &self.text[self.lines[0].clone()];
        if is_of_walls(self.text, line) || spelling.contains("+-") {
            return spelling.contains("+ ") || spelling.contains(" +");
        }
        let has_only_pieces = spelling.split([' ', '|']).all(|word| self.content_of(word).is_ok());
        let fits = self.lines.len() > 2 && spelling.chars().count().abs_diff(top.len()) <= 1;
        let is_title = !has_only_pieces && !self.has_a_piece(line);
        !is_title && fits && spelling.matches('|').count() < top.matches('+').count()
    }

    /// Whether a red marble or a goal stands by itself in `span`, as the `R` of a word does not.
    fn has_a_piece(&self, span: &Span) -> bool {
        let words = self.text[span.clone()].split([' ', '|', '\n']).filter(|&word| word != "0");
        words.filter_map(|word| self.content_of(word).ok()).any(|it| it.is_red() || it.is_goal())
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
                let (length, wanted) = (counted(length as u64, "character"), top.len());
                format!("this line has {length} from wall to wall: make it {wanted}, as the top")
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
