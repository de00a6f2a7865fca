//! The account of what is left over when the closers have claimed their boards.
//!
//! A *fragment* is a loose run, or a paragraph that lacks a red marble or a goal. A board is rejected
//! if a fragment near it could be one of its rows, or if anything near it could be its tiles.
//! Fragments that look like part of a board are errors of their own.

use super::doubts::doubt;
use super::likeness::{has_sure_piece, is_each_once, is_like_a_board, is_like_a_row, is_part_of_a_board, is_prose, is_whole};
use super::pieces::{Claim, Piece, Pieces};
use super::tokens::{Kind, Passage, Spacing, Token, name_at};
use crate::collection::cells::{Content, Row, walled_sides};
use crate::collection::level::{Closure, Flaw, Grid, Level, Sink};
use crate::wording::excerpt;

/// How many lines from a board one of its rows may stand, and a whole layer such as under a key.
const ROW_REACH: usize = 4;
const LAYER_REACH: usize = 30;
const REMEDY: &str = "put each row on a line of its own, under an `N M` header";

/// A run that no closer has claimed, unless it is plainly part of a sentence.
pub fn loose_run(pieces: &Pieces, at: usize) -> Option<Claim> {
    let Passage { text, tokens, .. } = pieces.passage;
    let run = tokens[at].run().filter(|run| is_like_a_row(&run.row, text))?;
    let on_line = |token: &&Token| token.line == tokens[at].line;
    let is_past_quotes = |token: &&Token| !matches!(token.kind, Kind::Quote);
    let before = tokens[..at].iter().rev().take_while(on_line).find(is_past_quotes);
    let after = tokens[at + 1..].iter().take_while(on_line).find(is_past_quotes);
    let is_among_words = before.into_iter().chain(after).any(Token::is_word);
    let is_text = match run.spacing {
        Spacing::Tight if run.row.width() == 1 => {
            let is_field = [at.wrapping_sub(1), at + 1].iter().any(|&it| tokens.get(it).is_some_and(|it| matches!(it.kind, Kind::Separator)));
            !is_field && !run.row.is_layer_mark(text) && pieces.passage.has_words_on(tokens[at].line) || after.is_some_and(Token::is_word)
        }
        Spacing::Tight => is_among_words && is_prose(&run.row, text),
        Spacing::Apart | Spacing::Quoted => is_among_words && is_legend(&run.row) && run.row.width() == "#.ORB".len(),
    };
    (!is_text).then(|| Claim::Piece(Piece::new(vec![run.row.clone()], Closure::Open, at..at + 1)))
}

fn is_legend(row: &Row) -> bool {
    is_each_once(row) && row.strays() == 0
}

/// Gives `sink` a level for each of the `pieces` that is a board, or looks like part of one.
pub fn settle(passage: &Passage, pieces: Vec<Piece>, sink: Sink) {
    let account = Account::of(passage, &pieces);
    let mut flaws = Vec::from_iter(pieces.iter().map(|_| None));
    let mut is_blamed = vec![false; pieces.len()];
    for board in (0..pieces.len()).filter(|&place| account.roles[place] == Role::Board) {
        if let Some((part, flaw)) = account.possible_part(board) {
            flaws[board] = Some(flaw);
            is_blamed[part] = true;
        }
    }
    let mut is_reported = Vec::from_iter(account.roles.iter().zip(&is_blamed).map(|(role, is_blamed)| match role {
        Role::Board => true,
        Role::Incomplete => !is_blamed,
        Role::Fragment | Role::Text => false,
    }));
    let fragments = Vec::from_iter((0..pieces.len()).filter(|&place| account.roles[place] == Role::Fragment));
    for cluster in fragments.chunk_by(|&one, &next| account.belong_together(one, next)) {
        // What has rejected a board is reported with it, unless it may be a bad board of its own.
        let is_told = cluster.iter().any(|&it| is_blamed[it]) && !cluster.iter().any(|&it| may_be_a_board(&pieces[it]));
        if let Some((place, flaw)) = account.report(cluster).filter(|_| !is_told) {
            is_reported[place] = true;
            flaws[place] = flaw;
        }
    }
    let mut after_last = 0;
    for ((piece, flaw), _) in pieces.into_iter().zip(flaws).zip(is_reported).filter(|(_, is_reported)| *is_reported) {
        let end = piece.tokens.end;
        sink(level_of(passage, piece, flaw, after_last));
        after_last = end;
    }
}

/// The level of `piece`, under the last name from the token `from` on.
fn level_of(passage: &Passage, mut piece: Piece, flaw: Option<Flaw>, from: usize) -> Level {
    let tokens = &passage.tokens;
    let name = tokens[from..piece.tokens.end].iter().rfind(|token| matches!(token.kind, Kind::Name));
    let span = tokens[piece.tokens.start].span.start..tokens[piece.tokens.end - 1].span.end;
    if walled_sides(&piece.rows.first) == 4 {
        let rows = piece.rows.first.iter_mut().chain(piece.rows.second.iter_mut().flatten());
        let empty_fields = rows.flat_map(|row| &mut row.glyphs).filter(|glyph| glyph.span.is_empty());
        empty_fields.for_each(|glyph| glyph.content = Some(Content::Floor));
    }
    let grid = match flaw.or_else(|| doubt(passage, &piece)) {
        Some(flaw) => Grid::Flawed(flaw),
        None => Grid::Cells(piece.rows),
    };
    let name = name.map(|token| name_at(passage.text, token.span.clone()));
    Level { name, ..Level::new(span, piece.closure, grid) }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It is closed, and has a header or else a red marble and a goal.
    Board,
    /// A wall or a literal closes it, and it looks like a board but lacks one of those.
    Incomplete,
    /// A wall or a literal closes it, and it looks like no board.
    Text,
    Fragment,
}

struct Account<'a> {
    passage: &'a Passage<'a>,
    pieces: &'a [Piece],
    roles: Vec<Role>,
}

impl<'a> Account<'a> {
    fn of(passage: &'a Passage, pieces: &'a [Piece]) -> Self {
        let role = |piece: &Piece| {
            let is_like_one = is_like_a_board(&piece.rows.first, passage.text) || piece.rows.second.is_some() && is_whole(&piece.rows);
            match piece.closure {
                _ if piece.rows.header.is_some() => Role::Board,
                Closure::Open => Role::Fragment,
                _ if is_like_one && is_whole(&piece.rows) => Role::Board,
                Closure::Paragraph | Closure::Unfinished => Role::Fragment,
                _ if is_like_one => Role::Incomplete,
                _ => Role::Text,
            }
        };
        Self { passage, pieces, roles: pieces.iter().map(role).collect() }
    }

    /// A piece between `board` and the boards beside it that could be part of it, and the rejection.
    fn possible_part(&self, board: usize) -> Option<(usize, Flaw)> {
        let is_no_board = |place: &usize| self.roles[*place] != Role::Board;
        let below = (board + 1..self.pieces.len()).take_while(is_no_board);
        let above = (0..board).rev().take_while(is_no_board);
        below.chain(above).find_map(|part| {
            let row = self.pieces[part].rows.first.first()?;
            let quoted = || excerpt(&self.passage.text[row.span.clone()]);
            let side = if part > board { "above" } else { "below" };
            let cause = if self.could_be_tiles(board, part) {
                let remedy = "put just a line + between the layers, or give them as JSON";
                format!("{} may start a layer of the board {side}: {remedy}", quoted())
            } else if self.could_be_row(board, part) {
                format!("{} may be a row of the board {side}: {REMEDY}", quoted())
            } else {
                return None;
            };
            Some((part, Flaw::new(row.span.start, cause)))
        })
    }

    fn could_be_tiles(&self, board: usize, part: usize) -> bool {
        let Passage { text, symbols, .. } = self.passage;
        let lines_apart = self.lines_apart(board, part);
        let is_below = part > board;
        let (board, part) = (&self.pieces[board], &self.pieces[part]);
        let rows = &part.rows.first;
        if rows[0].is_layer_mark(text) {
            return is_below && lines_apart <= ROW_REACH && !self.passage.has_words_on(*part.lines(self.passage).start());
        }
        let as_tiles = || rows.iter().flat_map(|row| &row.glyphs).map(|glyph| {
            glyph.content.filter(|it| it.is_terrain()).or(symbols.in_second_layer(&text[glyph.span.clone()]))
        });
        let is_whole_layer = rows.len() == board.rows.first.len();
        let is_near = is_whole_layer && lines_apart <= LAYER_REACH || is_below && lines_apart <= ROW_REACH;
        is_near
            && board.rows.second.is_none()
            && rows.iter().all(|row| row.width() == board.width() && !is_prose(row, text))
            && as_tiles().all(|content| content.is_some())
            && as_tiles().flatten().any(|content| !content.is_terrain())
    }

    fn could_be_row(&self, board: usize, part: usize) -> bool {
        let is_touching = self.lines_apart(board, part) <= 1;
        let rows = &self.pieces[part].rows.first;
        let nearest = if part > board { &rows[0] } else { &rows[rows.len() - 1] };
        let width = self.pieces[board].width();
        // On the same line or the next, it may be several rows in one, or one that lacks a cell.
        let is_nearly = is_touching && nearest.width() + 1 >= width && nearest.strays() == 0 && !nearest.is_solid() && nearest.has(Content::is_terrain);
        let fits = match walled_sides(&self.pieces[board].rows.first) {
            _ if self.pieces[board].rows.header.is_some() => false,
            // A fragment with a top of its own is another board.
            4 => {
                let has_own_top = rows.len() > 1 && nearest.is_solid();
                nearest.width() == width && nearest.starts_with_wall() && nearest.ends_with_wall() && !has_own_top
            }
            _ => nearest.width() == width || is_nearly,
        };
        let is_heading = nearest.is_solid() && !is_touching && self.passage.tokens.get(self.pieces[part].tokens.end).is_some_and(|it| {
            matches!(it.kind, Kind::Word) && self.passage.tokens_on(it.line)[0].span.start == nearest.span.start
        });
        self.roles[part] == Role::Fragment && fits && !is_heading && self.are_near(board, part)
    }

    fn lines_apart(&self, one: usize, other: usize) -> usize {
        let above = self.pieces[one.min(other)].lines(self.passage);
        let below = self.pieces[one.max(other)].lines(self.passage);
        below.start().saturating_sub(*above.end())
    }

    /// Whether few lines part them. An empty line and a line of words together start something new.
    fn are_near(&self, one: usize, other: usize) -> bool {
        let first = self.pieces[one.min(other)].lines(self.passage).end() + 1;
        let lines_apart = self.lines_apart(one, other);
        let between = || (first..first + lines_apart.saturating_sub(1)).map(|line| self.passage.tokens_on(line));
        let is_label = |token: &Token| matches!(token.kind, Kind::Word | Kind::Name);
        lines_apart <= ROW_REACH
            && !(between().any(<[Token]>::is_empty) && between().any(|tokens| tokens.iter().any(is_label)))
    }

    /// Whether two fragments in a row are likely to be of one board, and so are one error.
    fn belong_together(&self, one: usize, next: usize) -> bool {
        let is_of_table = |piece: &Piece| {
            let tokens = self.passage.tokens_on(self.passage.tokens[piece.tokens.start].line);
            [tokens.first(), tokens.last()].into_iter().flatten().any(|it| matches!(it.kind, Kind::Separator))
        };
        let pair = [&self.pieces[one], &self.pieces[next]];
        let is_alike = pair[0].width() == pair[1].width() || pair.iter().any(|it| is_of_table(it));
        next == one + 1
            && !pair.iter().all(|piece| may_be_a_board(piece))
            && (self.lines_apart(one, next) <= 1 || is_alike && self.are_near(one, next))
    }

    /// The fragment that stands for a `cluster` that looks like a board, and any flaw but its own.
    fn report(&self, cluster: &[usize]) -> Option<(usize, Option<Flaw>)> {
        let text = self.passage.text;
        let rows = || cluster.iter().flat_map(|&place| &self.pieces[place].rows.first);
        let is_like_one = |piece: &Piece| match piece.closure {
            Closure::Open => {
                let is_spaced = self.passage.tokens[piece.tokens.start].run().is_some_and(|it| it.spacing != Spacing::Tight);
                let row = &piece.rows.first[0];
                is_part_of_a_board(row, text) && !(is_spaced && is_legend(row))
            }
            _ => is_like_a_board(&piece.rows.first, text) || piece.rows.second.is_some() && piece.rows.first.iter().any(|row| has_sure_piece(row, text, Content::is_red)),
        };
        let has = |is_it| rows().any(|row| has_sure_piece(row, text, is_it));
        let has_all = cluster.len() > 1 && has(Content::is_red) && has(Content::is_goal) && rows().any(|row| row.has(Content::is_terrain));
        let place = cluster.iter().copied().find(|&it| is_like_one(&self.pieces[it])).or(has_all.then_some(cluster[0]))?;
        let piece = &self.pieces[place];
        let mut others = cluster.iter().filter(|&&it| it != place && self.pieces[it].width() == piece.width());
        let row = &piece.rows.first[0];
        let flaw = match (piece.closure, others.next()) {
            (Closure::Paragraph | Closure::Unfinished, None) => return Some((place, None)),
            (Closure::Paragraph, Some(&other)) if self.pieces[other].closure == Closure::Paragraph => {
                let gap = self.pieces[place.min(other)].lines(self.passage).end() + 1;
                let cause = "the board has an empty line or other text in it: remove that, or add an `N M` header";
                Flaw::new(self.passage.lines[gap].span.start, cause)
            }
            _ => {
                let quoted = excerpt(&text[row.span.clone()]);
                Flaw::new(row.span.start, format!("{quoted} looks like part of a board, but nothing says where that ends: {REMEDY}"))
            }
        };
        Some((place, Some(flaw)))
    }
}

/// Whether a fragment has enough to be a bad board of its own.
fn may_be_a_board(piece: &Piece) -> bool {
    piece.rows.first.len() > 1 && piece.rows.first.iter().any(|row| row.has(Content::is_red))
}
