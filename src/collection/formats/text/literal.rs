//! A board that is one literal: a list in brackets, a string, or a word with `/`.

use std::ops::Range;

use super::block::damaged_first_row;
use super::likeness::{is_like_a_row, is_part_of_a_board, is_whole, may_be_legend};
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
    let link = link_before(passage, first + 1).filter(|&link| match link {
        Link::InString => link_before(passage, first) != Some(link),
        Link::InList { depth } => gaps[first].opens > depth,
    })?;
    let end = (first + 1..).find(|&next| link_before(passage, next) != Some(link))?;
    let mut marks = (first..end).filter(|&at| passage.runs[at].row.is_layer_mark(text));
    let (runs, closure) = match (link, marks.nth(1)) {
        // The runs of a third layer mean nothing, so `layer` takes it, and its size says where it ends.
        (Link::InString, Some(mark)) => {
            (without_words_at_ends(&passage.runs[first..mark], text), Closure::Literal)
        }
        (Link::InList { .. }, Some(mark)) => (&passage.runs[first..mark], Closure::List),
        (Link::InString, None) => (rows_of_string(passage, first..end)?, Closure::Literal),
        (Link::InList { depth }, None) => {
            (rows_of_list(passage, first..end, depth)?, Closure::List)
        }
    };
    let like_rows = runs.iter().filter(|run| is_like_a_row(&run.row, text)).count();
    if runs.len() < 2 || 2 * like_rows < runs.len() {
        return None;
    }
    let mut piece = Piece::new(runs.iter().map(|run| run.row.clone()).collect(), closure)?;
    if let Some(mark) = piece.rows.first.iter().position(|row| row.is_layer_mark(text)) {
        let mut second = Vec::from_iter(piece.rows.first.drain(mark..).skip(1));
        second.iter_mut().for_each(|row| symbols.read_as_tiles(row, text));
        piece.rows.second = Some(second);
    }
    Some(piece)
}

/// `None` if the string may go on, or if its `/` may be a typo in a row of a larger board.
fn rows_of_string<'a>(passage: &'a Passage, runs: Range<usize>) -> Option<&'a [Run]> {
    let is_joined = passage.gaps[runs.start].joins_next || passage.gaps[runs.end].joins_previous;
    let lines = passage.runs[runs.start].line..passage.runs[runs.end - 1].line;
    let is_whole_line = passage.lines[lines.start].runs == runs;
    let may_be_typo = is_whole_line && damaged_first_row(passage, lines.start).is_some();
    let has_empty_line = passage.lines[lines].iter().any(|line| line.span.is_empty());
    let is_closed = !(is_joined || may_be_typo || has_empty_line);
    is_closed.then(|| without_words_at_ends(&passage.runs[runs], passage.text))
}

/// `None` if no bracket closes the list, or if it is a flat list of cells.
fn rows_of_list<'a>(passage: &'a Passage, runs: Range<usize>, depth: usize) -> Option<&'a [Run]> {
    let is_closed = passage.gaps[runs.end].closes > depth;
    let is_cells = |run: &Run| run.quoting == Quoting::Cells || run.row.width() == 1;
    let runs = &passage.runs[runs];
    let is_flat =
        depth == 0 && runs.iter().any(|run| is_cells(run) && !run.row.is_layer_mark(passage.text));
    (is_closed && !is_flat).then_some(runs)
}

/// A whole board of one row: `"R..O"` or `[['R', '.', 'O']]`. A flat list may be several rows.
pub fn close_one_row(passage: &Passage, at: usize) -> Option<Piece> {
    let run = Some(&passage.runs[at]).filter(|run| is_part_of_a_board(&run.row, passage.text))?;
    let next = link_before(passage, at + 1).map(|_| &passage.runs[at + 1].row);
    if next.is_some_and(|next| next.width() == run.row.width() && next.strays() == 0) {
        return None;
    }
    let before = &passage.gaps[at];
    let after = &passage.gaps[at + 1];
    let is_string = run.quoting == Quoting::Row && !before.joins_next && !after.joins_previous;
    let is_closed = if is_string {
        let ends_in_comma = passage.text[passage.line_of(&run.row).span.clone()].ends_with(',');
        let may_be_item = ends_in_comma && (before.opens > 0 || !run.is_labelled);
        before.opens > 0 && after.closes > 0 || !may_be_item && !may_be_legend(&run.row)
    } else {
        after.closes > 1 && opens_two_lists(&passage.text[..run.row.span.start])
    };
    Piece::new(vec![run.row.clone()], Closure::Literal).filter(|it| is_closed && is_whole(&it.rows))
}

/// Whether `text` ends in `[[` or the like. A call's bracket opens no list.
fn opens_two_lists(text: &str) -> bool {
    let marks = text.chars().rev().filter(|&mark| !mark.is_whitespace() && !"'\"".contains(mark));
    marks.take(2).filter(|&mark| "[{".contains(mark)).count() == 2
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
