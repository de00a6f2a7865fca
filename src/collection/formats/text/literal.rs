//! A board that is one literal: a list in brackets, a string, or a word with `/`.

use super::block::lone_run;
use super::header::with_second_layer;
use super::likeness::{is_each_once, is_like_a_row, is_part_of_a_board, is_whole, may_be_row};
use super::pieces::{Claim, Piece, Pieces};
use super::tokens::{Kind, Passage, Spacing, Token};
use crate::collection::cells::Row;
use crate::collection::level::Closure;

/// How one row leads to the next.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    /// `R.O/..B`, or `"R.O\n" + "..B"`.
    InString,
    /// Each row is in `depth` brackets of its own: none in `["R.O", "..B"]`, one in `[[R, O], [., B]]`.
    InList { depth: usize },
}

pub fn close(pieces: &Pieces, first: usize) -> Option<Claim> {
    let passage = pieces.passage;
    passage.tokens[first].run()?;
    let (link, _) = link_after(pieces, first)?;
    if matches!(link, Link::InList { depth } if !is_opened(passage, first, depth + 1)) {
        return None;
    }
    let next = |&at: &usize| link_after(pieces, at).filter(|(it, _)| *it == link).map(|(_, next)| next);
    let all = Vec::from_iter(std::iter::successors(Some(first), next));
    let runs = if link == Link::InString { without_words_at_ends(passage, &all) } else { &all[..] };
    let is_closed = match (link, runs) {
        (_, [] | [_]) => false,
        (Link::InString, &[first, .., last]) => {
            !is_joined_to_more(passage, first, last) && !is_a_typo(pieces, first, last)
        }
        (Link::InList { depth }, &[.., last]) => {
            // With no brackets of their own, quoted cells are parts of one row.
            let is_row = |&at: &usize| passage.tokens[at].run().is_some_and(|it| it.spacing != Spacing::Quoted);
            is_closed(passage, last, depth + 1) && (depth > 0 || runs.iter().all(is_row))
        }
    };
    let rows = runs.iter().filter_map(|&at| passage.tokens[at].row());
    if !is_closed || 2 * rows.clone().filter(|row| is_like_a_row(row, passage.text)).count() < runs.len() {
        return Some(Claim::NotBefore(all[all.len() - 1]));
    }
    let mut piece = Piece::new(rows.cloned().collect(), Closure::Literal, runs[0]..runs[runs.len() - 1] + 1);
    if let Some(mark) = piece.rows.first.iter().position(|row| row.is_layer_mark(passage.text)) {
        let mut second = Vec::from_iter(piece.rows.first.drain(mark..).skip(1));
        passage.symbols.read_as_tiles(&mut second, passage.text);
        piece.rows.second = Some(second);
    }
    Some(with_second_layer(pieces, piece))
}

/// A whole board of one row: `"R..O"` or `[['R', '.', 'O']]`. A flat list of cells may be several rows.
pub fn close_one_row(pieces: &Pieces, at: usize) -> Option<Claim> {
    let passage = pieces.passage;
    let run = passage.tokens[at].run().filter(|run| is_part_of_a_board(&run.row, passage.text))?;
    let is_quote = |token: &Token| matches!(token.kind, Kind::Quote);
    let mut after = passage.tokens[at + 1..].iter().skip_while(|it| matches!(it.kind, Kind::Break));
    let is_string = run.spacing != Spacing::Quoted
        && passage.tokens[..at].last().is_some_and(is_quote)
        && after.next().is_some_and(is_quote)
        && !is_joined_to_more(passage, at, at);
    let brackets = if is_string { 1 } else { 2 };
    let is_list = is_opened(passage, at, brackets) && is_closed(passage, at, brackets);
    let may_be_legend = run.row.width() == "#.ORB".len() && is_each_once(&run.row);
    let piece = Piece::new(vec![run.row.clone()], Closure::Literal, at..at + 1);
    ((is_list || is_string && !may_be_legend) && is_whole(&piece.rows)).then(|| with_second_layer(pieces, piece))
}

/// How the run at `at` leads to the next, and where that is.
fn link_after(pieces: &Pieces, at: usize) -> Option<(Link, usize)> {
    let is_between = |token: &Token| token.is_mark() || matches!(token.kind, Kind::Call | Kind::Remark);
    let next = (at + 1..).find(|&next| !pieces.free(next).is_some_and(is_between))?;
    pieces.free(next)?.run()?;
    let between = &pieces.passage.tokens[at + 1..next];
    let count = |is_it: fn(&Kind) -> bool| between.iter().filter(|it| is_it(&it.kind)).count();
    let depth = count(|kind| matches!(kind, Kind::Close));
    let opens = count(|kind| matches!(kind, Kind::Open));
    let last_divider = between.iter().rfind(|it| matches!(it.kind, Kind::Break | Kind::Separator));
    if depth + opens == 0 && last_divider.is_some_and(|it| matches!(it.kind, Kind::Break)) {
        return Some((Link::InString, next));
    }
    // As in `check("R.O"); check("O.R")`.
    let are_statements = depth > 0 && (at + 1..next).any(|at| pieces.passage.spelling(at) == ";");
    let is_list = depth == opens && !are_statements && count(|kind| matches!(kind, Kind::Join)) == 0;
    is_list.then_some((Link::InList { depth }, next))
}

/// Whether that many brackets open just before the token `first`.
fn is_opened(passage: &Passage, first: usize, brackets: usize) -> bool {
    let before = passage.tokens[..first].iter().rev();
    let before = before.filter(|it| !matches!(it.kind, Kind::Quote | Kind::Call | Kind::Remark));
    before.take(brackets).take_while(|it| matches!(it.kind, Kind::Open)).count() == brackets
}

/// Whether that many brackets close just after the token `last`.
fn is_closed(passage: &Passage, last: usize, brackets: usize) -> bool {
    let after = passage.tokens[last + 1..].iter();
    let after = after.filter(|it| !matches!(it.kind, Kind::Quote | Kind::Separator | Kind::Break | Kind::Remark));
    after.take(brackets).take_while(|it| matches!(it.kind, Kind::Close)).count() == brackets
}

/// Whether a `+` joins the string with these runs to something else.
fn is_joined_to_more(passage: &Passage, first: usize, last: usize) -> bool {
    let is_outside = |token: &&Token| !matches!(token.kind, Kind::Quote | Kind::Break);
    let before = passage.tokens[..first].iter().rev().find(is_outside);
    let after = passage.tokens[last + 1..].iter().find(is_outside);
    before.into_iter().chain(after).any(|token| matches!(token.kind, Kind::Join))
}

/// Whether the `/` in a word such as `RO/.B` may be a typo in a row, since rows as wide touch it.
fn is_a_typo(pieces: &Pieces, first: usize, last: usize) -> bool {
    let line = pieces.passage.tokens[first].line;
    let beside = [line.wrapping_sub(1), line + 1].into_iter().filter_map(|it| lone_run(pieces, it));
    let mut widths = beside.filter_map(|at| pieces.passage.tokens[at].row()).map(Row::width);
    pieces.passage.lines[line].tokens == (first..last + 1)
        && widths.any(|width| may_be_row(pieces.passage, line, width))
}

/// The `runs` of a string, less a label or an answer, as in `"Level one\nR.O\n..B\n1"`.
fn without_words_at_ends<'a>(passage: &Passage, mut runs: &'a [usize]) -> &'a [usize] {
    let is_word = |at: usize, beside: usize| match (passage.tokens[at].row(), passage.tokens[beside].row()) {
        (Some(row), Some(beside)) => {
            !is_like_a_row(row, passage.text) && row.width().abs_diff(beside.width()) > 1
        }
        _ => false,
    };
    if matches!(runs, &[first, second, ..] if is_word(first, second)) {
        runs = &runs[1..];
    }
    if matches!(runs, &[.., before, last] if is_word(last, before)) {
        runs = &runs[..runs.len() - 1];
    }
    runs
}
