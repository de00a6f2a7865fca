//! The parts of a passage that have been claimed as boards, or as what may be one.

use std::ops::{Range, RangeInclusive};

use super::tokens::{Passage, Token};
use crate::collection::cells::value::Rows;
use crate::collection::cells::Row;
use crate::collection::level::Closure;

pub struct Piece {
    pub rows: Rows,
    pub closure: Closure,
    pub tokens: Range<usize>,
}

impl Piece {
    pub fn new(first: Vec<Row>, closure: Closure, tokens: Range<usize>) -> Self {
        Self { rows: Rows { first, ..Rows::default() }, closure, tokens }
    }

    /// That of its first row.
    pub fn width(&self) -> usize {
        self.rows.first.first().map_or(0, Row::width)
    }

    pub fn lines(&self, passage: &Passage) -> RangeInclusive<usize> {
        let last = &passage.tokens[self.tokens.end - 1];
        passage.tokens[self.tokens.start].line..=passage.line_at(last.span.end)
    }
}

/// What a closer makes of the tokens from some place on.
pub enum Claim {
    Piece(Piece),
    /// It has nothing to claim before this token.
    NotBefore(usize),
}

pub struct Pieces<'a> {
    pub passage: &'a Passage<'a>,
    is_claimed: Vec<bool>,
    pieces: Vec<Piece>,
}

impl<'a> Pieces<'a> {
    pub fn new(passage: &'a Passage) -> Self {
        Self { passage, is_claimed: vec![false; passage.tokens.len()], pieces: Vec::new() }
    }

    pub fn claim_at_each_token(&mut self, close: impl Fn(&Self, usize) -> Option<Claim>) {
        let mut at = 0;
        while at < self.is_claimed.len() {
            at = match self.free(at).and_then(|_| close(self, at)) {
                Some(Claim::Piece(piece)) => {
                    let end = piece.tokens.end;
                    self.is_claimed[piece.tokens.clone()].fill(true);
                    self.pieces.push(piece);
                    end
                }
                Some(Claim::NotBefore(next)) => next.max(at + 1),
                None => at + 1,
            };
        }
    }

    /// The token at that place, if there is one and it is in no piece.
    pub fn free(&self, at: usize) -> Option<&'a Token> {
        self.passage.tokens.get(at).filter(|_| !self.is_claimed[at])
    }

    pub fn is_free_line(&self, line: usize) -> bool {
        self.passage.lines.get(line).is_some_and(|it| !self.is_claimed[it.tokens.clone()].contains(&true))
    }

    pub fn in_order(mut self) -> Vec<Piece> {
        self.pieces.sort_by_key(|piece| piece.tokens.start);
        self.pieces
    }
}
