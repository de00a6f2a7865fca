//! What the lexer makes of a text, and what the closers make of that.

use std::ops::Range;

use crate::collection::cells::drawn::Maze;
use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::value::Rows;
use crate::collection::cells::{Row, Span};
use crate::collection::level::Closure;
use crate::puzzle::Size;

/// A part of a text that is read by itself.
pub struct Passage<'a> {
    pub text: &'a str,
    pub symbols: &'a Symbols,
    pub runs: Vec<Run>,
    /// What stands before each run, and after the last.
    pub gaps: Vec<Gap>,
    /// All but the rules of tables, such as `|---|---|`.
    pub lines: Vec<Line>,
    /// Each is one line of words to all else.
    pub mazes: Vec<Maze>,
}

/// A word that is mostly cells, cells that stand apart, a header, or any word in a string.
pub struct Run {
    pub row: Row,
    pub line: usize,
    /// What it says as a header.
    pub size: Option<Size>,
    pub quoting: Quoting,
    /// Whether words stand before it on its line.
    pub is_labelled: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    None,
    /// `"R.O"`
    Row,
    /// `'R', '.', 'O'`
    Cells,
}

/// What matters of the text between two runs. A remark is no part of it, nor is a name that belongs
/// to a bracket, as in `list(` or `vec![`.
#[derive(Default)]
pub struct Gap {
    pub has_words: bool,
    pub has_quotes: bool,
    /// How many brackets close before any word, and how many open after any.
    pub closes: usize,
    pub opens: usize,
    /// Whether a `+` joins the string before it, or the one after it, to something.
    pub joins_previous: bool,
    pub joins_next: bool,
    /// Whether the last thing that divides it is a `/` or `\n`, rather than a comma.
    pub is_break: bool,
}

#[derive(Default)]
pub struct Line {
    /// Without comment marks, and without a remark at its end. For a name, what follows the `;`.
    pub span: Span,
    pub runs: Range<usize>,
    pub has_words: bool,
    pub is_comment: bool,
    pub is_name: bool,
}

impl Passage<'_> {
    pub fn runs_on(&self, line: usize) -> &[Run] {
        self.lines.get(line).map_or(&[], |line| &self.runs[line.runs.clone()])
    }

    pub fn has_header_on(&self, line: usize) -> bool {
        self.runs_on(line).iter().any(|run| run.size.is_some())
    }

    /// The run on `line`, if only marks stand beside it, or it is at an end of a string of lines.
    pub fn lone_run(&self, line: usize) -> Option<&Run> {
        const QUOTES: [char; 3] = ['"', '\'', '`'];
        let [run] = self.runs_on(line) else { return None };
        let Line { span, has_words, .. } = &self.lines[line];
        // A list with a cell on each line goes on past this one.
        let after = self.text.get(run.row.span.end..span.end)?;
        let before = &self.text[span.start..run.row.span.start];
        let opens_string = before.ends_with(QUOTES) && after.is_empty();
        let closes_string = before.is_empty() && after.starts_with(QUOTES);
        (!has_words || opens_string || closes_string).then_some(run)
    }

    /// The line that has this place in the text.
    pub fn line_at(&self, place: usize) -> usize {
        self.lines.partition_point(|line| line.span.start <= place).saturating_sub(1)
    }

    pub fn line_of(&self, row: &Row) -> &Line {
        &self.lines[self.line_at(row.span.start)]
    }

    /// The first run from this place in the text on.
    pub fn run_from(&self, place: usize) -> usize {
        self.runs.partition_point(|run| run.row.span.start < place)
    }

    pub fn spelling(&self, row: &Row) -> &str {
        &self.text[row.span.clone()]
    }
}

/// Rows that have been taken as a board, or as what may be part of one.
pub struct Piece {
    pub rows: Rows,
    pub closure: Closure,
    pub span: Span,
}

impl Piece {
    pub fn new(first: Vec<Row>, closure: Closure) -> Option<Self> {
        let span = first.first()?.span.start..first.last()?.span.end;
        Some(Self { rows: Rows { first, ..Rows::default() }, closure, span })
    }

    /// That of its first row.
    pub fn width(&self) -> usize {
        self.rows.first.first().map_or(0, Row::width)
    }
}
