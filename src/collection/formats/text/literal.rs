//! A board that is one literal: a list in brackets, a string, or a word with `/`.

use super::block::damaged_first_row;
use super::likeness::{is_each_once, is_like_a_row, is_part_of_a_board, is_whole};
use super::passage::{Passage, Piece, Quoting, Run};
use crate::collection::level::Closure;

/// How one row leads to the next.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    /// `R.O/..B`, or `"R.O\n" + "..B"`.
    InString,
    /// Each row has `depth` brackets of its own: none in `["R.O", "..B"]`, one in `[[R, O], [., B]]`.
    InList { depth: usize },
}

pub fn close(passage: &Passage, first: usize) -> Option<Piece> {
    let Passage { text, symbols, gaps, .. } = passage;
    let link = link_before(passage, first + 1)?;
    let is_start = match link {
        Link::InString => link_before(passage, first) != Some(link),
        Link::InList { depth } => gaps[first].opens > depth,
    };
    let end = (first + 1..).find(|&next| !is_start || link_before(passage, next) != Some(link))?;
    let mut runs = Some(&passage.runs[first..end]).filter(|_| is_start)?;
    let is_closed = match link {
        Link::InString => {
            runs = without_words_at_ends(runs, text);
            let (top, bottom) = (passage.runs[first].line, passage.runs[end - 1].line);
            let may_be_typo = top == bottom && damaged_first_row(passage, top).is_some();
            let has_empty_line = passage.lines[top..bottom].iter().any(|it| it.span.is_empty());
            let is_joined_to_more = gaps[first].joins_next || gaps[end].joins_previous;
            !(is_joined_to_more || may_be_typo || has_empty_line)
        }
        Link::InList { depth } => {
            // With no brackets of their own, single cells are parts of one row.
            let is_cells = |run: &Run| run.quoting == Quoting::Cells || run.row.width() == 1;
            let is_row = |run: &Run| !is_cells(run) || run.row.is_layer_mark(text);
            let has_loose_cells = depth == 0 && !runs.iter().all(is_row);
            gaps[end].closes > depth && !has_loose_cells
        }
    };
    let like_rows = runs.iter().filter(|run| is_like_a_row(&run.row, text)).count();
    if !is_closed || runs.len() < 2 || 2 * like_rows < runs.len() {
        return None;
    }
    let mut piece = Piece::new(runs.iter().map(|run| run.row.clone()).collect(), Closure::Literal)?;
    if let Some(mark) = piece.rows.first.iter().position(|row| row.is_layer_mark(text)) {
        let mut second = Vec::from_iter(piece.rows.first.drain(mark..).skip(1));
        symbols.read_as_tiles(&mut second, text);
        piece.rows.second = Some(second);
    }
    Some(piece)
}

/// A whole board of one row: `"R..O"` or `[['R', '.', 'O']]`. A flat list may be several rows.
pub fn close_one_row(passage: &Passage, at: usize) -> Option<Piece> {
    let run = Some(&passage.runs[at]).filter(|run| is_part_of_a_board(&run.row, passage.text))?;
    let next = link_before(passage, at + 1).map(|_| &passage.runs[at + 1].row);
    if next.is_some_and(|next| next.width() == run.row.width() && next.strays() == 0) {
        return None;
    }
    let (before, after) = (&passage.gaps[at], &passage.gaps[at + 1]);
    let is_string = run.quoting == Quoting::Row && !before.joins_next && !after.joins_previous;
    let is_in_brackets = before.opens > 0 && after.closes > 0;
    // A call's bracket makes no list of lists.
    let marks = passage.text[..run.row.span.start].chars().rev();
    let mut marks = marks.filter(|&mark| !mark.is_whitespace() && !"'\"".contains(mark)).take(2);
    let is_nested = before.opens > 1 && after.closes > 1 && marks.all(|it| "[{".contains(it));
    let may_be_legend = run.row.width() == "#.ORB".len() && is_each_once(&run.row);
    let is_closed = if is_string { is_in_brackets || !may_be_legend } else { is_nested };
    Piece::new(vec![run.row.clone()], Closure::Literal).filter(|it| is_closed && is_whole(&it.rows))
}

/// How the run before that at `at` leads to it. A header is no row, and so has no links.
fn link_before(passage: &Passage, at: usize) -> Option<Link> {
    let [previous, run] = passage.runs.get(at.checked_sub(1)?..=at)? else { return None };
    let gap = &passage.gaps[at];
    if gap.has_words || gap.closes != gap.opens || previous.size.or(run.size).is_some() {
        None
    } else if gap.is_break && gap.opens == 0 {
        Some(Link::InString)
    } else {
        (!gap.joins_next).then_some(Link::InList { depth: gap.opens })
    }
}

/// The `runs` of a string, less a label or an answer, as in `"Level one\nR.O\n..B\n1"`.
fn without_words_at_ends<'a>(mut runs: &'a [Run], text: &str) -> &'a [Run] {
    let is_word = |run: &Run, beside: &Run| {
        !is_like_a_row(&run.row, text) && run.row.width().abs_diff(beside.row.width()) > 1
    };
    if matches!(runs, [first, second, ..] if is_word(first, second)) {
        runs = &runs[1..];
    }
    if matches!(runs, [.., before, last] if is_word(last, before)) {
        runs = &runs[..runs.len() - 1];
    }
    runs
}
