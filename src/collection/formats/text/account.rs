//! The account of what is left over when the closers have taken their boards.
//!
//! A *fragment* is a loose run, or a paragraph that lacks a red marble or a goal. A board is
//! rejected if a fragment near it could be one of its rows, or if anything near it could be its
//! tiles. What else looks like part of a board is an error of its own.

use super::doubts::doubt;
use super::likeness::{
    has_all_of_a_board, is_like_a_board, is_like_a_row, is_prose, is_whole, known_cells,
    may_be_legend,
};
use super::name::{name_among, without_caption};
use super::passage::{Passage, Piece, Quoting};
use super::reach::{are_near, possible_row, possible_thin_walls, possible_tiles};
use crate::collection::cells::drawn::Maze;
use crate::collection::cells::{Content, Row, walled_sides};
use crate::collection::level::{Closure, Flaw, Grid, Level, Sink};
use crate::wording::excerpt;

const REMEDY: &str = "write just the rows, a line each, under an `N M` header";

/// A run that no closer has taken, unless it is plainly part of a sentence.
pub fn loose_run(passage: &Passage, at: usize) -> Option<Piece> {
    let run = &passage.runs[at];
    let row = Some(&run.row).filter(|row| is_like_a_row(row, passage.text))?;
    let after = &passage.text[row.span.end..];
    let is_word = if row.is_layer_mark(passage.text) {
        // The bullet of a list, or a sum.
        after.starts_with(' ')
    } else if row.width() == 1 {
        // Unless it is a table's only cell in a row of empty ones.
        ![",,", "\t", " |"].iter().any(|fields| after.starts_with(fields))
    } else if may_be_legend(row) && run.quoting != Quoting::Row {
        let is_listed = run.quoting == Quoting::Cells || passage.spelling(row).contains(", ");
        is_listed && passage.gaps[at].closes == 0
    } else {
        let is_damaged = known_cells(row, passage.text) < row.width() && !row.is_between_walls();
        let is_bare = run.quoting == Quoting::None && !passage.spelling(row).contains([',', '\t']);
        is_prose(row, passage.text) || is_damaged && is_bare
    };
    let is_text = is_word && passage.lines[run.line].has_words;
    Piece::new(vec![row.clone()], Closure::Open).filter(|_| !is_text)
}

pub struct Account<'a> {
    passage: &'a Passage<'a>,
    items: Vec<Item>,
}

struct Item {
    piece: Piece,
    /// Whether it is closed, and has a header or else a red marble and a goal.
    is_board: bool,
    looks_like_one: bool,
    /// What is wrong with it by itself.
    flaw: Option<Flaw>,
}

impl Item {
    fn is_fragment(&self) -> bool {
        !self.is_board
            && !matches!(self.piece.closure, Closure::Wall | Closure::List | Closure::Literal)
    }

    /// Whether a fragment has enough to be a bad board of its own.
    fn may_stand_alone(&self) -> bool {
        let rows = &self.piece.rows.first;
        self.piece.closure != Closure::Open
            && rows.len() > 1
            && rows.iter().any(|row| row.has(Content::is_red))
    }
}

impl<'a> Account<'a> {
    pub fn new(passage: &'a Passage) -> Self {
        Self { passage, items: Vec::new() }
    }

    /// Takes the next piece. Fragments that are likely of one board become one, and so one error.
    pub fn add(&mut self, piece: Piece) {
        let Piece { rows, closure, .. } = &piece;
        let is_whole = *closure != Closure::Open && is_whole(rows);
        let looks_like_one = rows.header.is_some()
            || is_like_a_board(&rows.first, self.passage.text) && !self.ends_sentence(&piece)
            || is_whole && rows.second.is_some();
        let is_board = rows.header.is_some() || looks_like_one && is_whole;
        let item = Item { piece, is_board, looks_like_one, flaw: None };
        let belongs = self.items.last().is_some_and(|last| self.belong_together(last, &item));
        match self.items.last_mut().filter(|_| belongs) {
            Some(last) => {
                last.looks_like_one |= item.looks_like_one;
                last.piece.closure = Closure::Open;
                last.piece.span.end = item.piece.span.end;
                last.piece.rows.first.extend(item.piece.rows.first);
            }
            None => self.items.push(item),
        }
    }

    /// Takes the next piece if that is a maze, which nothing else looks like.
    pub fn add_maze(&mut self, maze: &Maze) {
        let rows = maze.rows.clone().unwrap_or_default();
        // In a pipe, the rest of a flawed one may be yet to come.
        let closure = if maze.rows.is_ok() { Closure::Outline } else { Closure::Unfinished };
        let piece = Piece { rows, closure, span: maze.span.clone() };
        let flaw = maze.rows.as_ref().err().cloned();
        self.items.push(Item { piece, is_board: true, looks_like_one: true, flaw });
    }

    /// As `OR.` does after other words.
    fn ends_sentence(&self, piece: &Piece) -> bool {
        let word = self.passage.text[piece.span.clone()].strip_suffix('.');
        let has_words = self.passage.lines[self.passage.line_at(piece.span.start)].has_words;
        let is_bare = self.passage.text[..piece.span.start].ends_with(' ');
        has_words && is_bare && word.is_some_and(|word| word.chars().all(char::is_alphabetic))
    }

    fn belong_together(&self, one: &Item, next: &Item) -> bool {
        one.is_fragment()
            && next.is_fragment()
            && !(one.may_stand_alone() && next.may_stand_alone())
            && are_near(self.passage, &one.piece.span, &next.piece.span)
    }

    /// Gives `sink` a level for each piece that is a board, or looks like part of one.
    pub fn settle(self, sink: Sink) {
        let mut flaws = Vec::from_iter(
            self.items.iter().map(|item| item.flaw.clone().or_else(|| self.lack_of_end(item))),
        );
        let is_level =
            self.items.iter().zip(&flaws).map(|(item, flaw)| item.looks_like_one || flaw.is_some());
        let mut is_level = Vec::from_iter(is_level);
        let boards =
            Vec::from_iter((0..self.items.len()).filter(|&place| self.items[place].is_board));
        for (nth, &board) in
            boards.iter().enumerate().filter(|(_, it)| self.items[**it].flaw.is_none())
        {
            let span_of = |nth: usize| boards.get(nth).map(|&place| &self.items[place].piece.span);
            let free = span_of(nth.wrapping_sub(1)).map_or(0, |above| above.end)
                ..span_of(nth + 1).map_or(usize::MAX, |below| below.start);
            if let Some((part, flaw)) = self.possible_part(board) {
                flaws[board] = Some(flaw);
                // What has rejected a board is reported with it.
                is_level[part] &= self.items[part].may_stand_alone();
            } else if let Some(line) =
                possible_thin_walls(self.passage, &self.items[board].piece, free)
            {
                let quoted = excerpt(self.passage.text[line.clone()].trim());
                let remedy = "put them after a second line +, or give JSON with `thin_walls`";
                let cause =
                    format!("{quoted} may have thin walls of the board beside it: {remedy}");
                flaws[board] = Some(Flaw::new(line.start, cause));
            }
        }
        let mut end = 0;
        for ((item, flaw), is_level) in self.items.into_iter().zip(flaws).zip(is_level) {
            if is_level {
                let start = std::mem::replace(&mut end, item.piece.span.end);
                sink(level_of(self.passage, item.piece, flaw, start));
            }
        }
    }

    /// The error for runs that nothing closes, if one or all of them look like part of a board.
    fn lack_of_end(&self, item: &Item) -> Option<Flaw> {
        let rows = Some(&item.piece.rows.first).filter(|_| item.piece.closure == Closure::Open)?;
        // Among words it takes rows of one width, or `OR` and `...` would do.
        let red = rows.iter().find(|row| row.has(Content::is_red)).map(Row::width);
        let is_firm = |row: &&Row| Some(row.width()) == red || !self.passage.line_of(row).has_words;
        let has_all = has_all_of_a_board(rows.iter().filter(is_firm), self.passage.text);
        let cause = "looks like part of a board, but nothing says where that ends";
        (item.looks_like_one || has_all).then(|| self.flaw(&rows[0], &format!("{cause}: {REMEDY}")))
    }

    fn flaw(&self, row: &Row, cause: &str) -> Flaw {
        Flaw::new(row.span.start, format!("{} {cause}", excerpt(self.passage.spelling(row))))
    }

    /// An item between `board` and the boards beside it that could be part of it, and the rejection.
    fn possible_part(&self, board: usize) -> Option<(usize, Flaw)> {
        let is_no_board = |place: &usize| !self.items[*place].is_board;
        let below = (board + 1..self.items.len()).take_while(is_no_board);
        let above = (0..board).rev().take_while(is_no_board);
        below.chain(above).find_map(|place| {
            let side = if place > board { "above" } else { "below" };
            let board = &self.items[board].piece;
            let part = &self.items[place];
            let flaw = if let Some(row) = possible_tiles(self.passage, board, &part.piece) {
                let remedy =
                    "put just a line + between the layers, or give JSON with `grid` and `tiles`";
                self.flaw(row, &format!("may be in a layer of the board {side}: {remedy}"))
            } else if part.is_fragment() {
                let row = possible_row(self.passage, board, &part.piece)?;
                self.flaw(row, &format!("may be a row of the board {side}: {REMEDY}"))
            } else {
                return None;
            };
            Some((place, flaw))
        })
    }
}

/// The level of `piece`, under the last lines of a name from the place `start` on.
fn level_of(passage: &Passage, mut piece: Piece, flaw: Option<Flaw>, start: usize) -> Level {
    let lines = &passage.lines[passage.line_at(start)..=passage.line_at(piece.span.end)];
    let lines = if start > 0 { without_caption(lines) } else { lines };
    if walled_sides(&piece.rows.first) == 4 {
        let glyphs = piece.rows.all_mut().flat_map(|row| &mut row.glyphs);
        for empty_field in glyphs.filter(|glyph| glyph.span.is_empty()) {
            empty_field.content = Some(Content::Floor);
        }
    }
    let flaw = flaw.or_else(|| doubt(passage, &piece));
    let grid = flaw.map_or(Grid::Cells(piece.rows), Grid::Flawed);
    Level { name: name_among(lines, passage.text), ..Level::new(piece.span, piece.closure, grid) }
}
