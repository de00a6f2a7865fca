//! Lines to runs, with what matters of the text between them. Prose leaves nothing else behind.

use super::margins::{
    after_semicolon, is_board_behind_semicolon, is_remark, remark_start, without_marks,
};
use super::passage::{Gap, Line, Passage, Quoting, Run};
use super::runs::{Role, header_at, role_of, run_at};
use crate::collection::cells::drawn::{Maze, mazes_in};
use crate::collection::cells::signs::{Sign, Signs, signs_in, size, verbatim};
use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::{Row, Span, line_start, lines_in};
use crate::puzzle::Size;

pub fn lex<'a>(text: &'a str, span: Span, symbols: &'a Symbols) -> Passage<'a> {
    let passage = Passage {
        text,
        symbols,
        runs: Vec::new(),
        gaps: Vec::new(),
        lines: Vec::new(),
        mazes: Vec::new(),
    };
    let mut lexer = Lexer { passage, gap: Gap::default(), line: Line::default(), quotes: 0 };
    let mut start = span.start;
    for maze in mazes_in(text, span.clone(), symbols) {
        let maze = with_header(maze, text, start);
        lexer.add_lines(
            start..start + text[start..maze.span.start].trim_end_matches([' ', '\t']).len(),
        );
        // The end of its last line is no empty line.
        let rest = text[maze.span.end..span.end].trim_start_matches([' ', '\t', '\r']);
        start = span.end - rest.strip_prefix('\n').unwrap_or(rest).len();
        lexer.add_maze(maze);
    }
    lexer.add_lines(start..span.end);
    lexer.passage.gaps.push(lexer.gap);
    lexer.passage
}

/// A `maze` with the header on the line above it, if there is one after the place `start`.
fn with_header(mut maze: Maze, text: &str, start: usize) -> Maze {
    let above = text[start..maze.span.start]
        .rsplit_once('\n')
        .filter(|(_, indent)| indent.trim().is_empty());
    let line = above.map_or("", |(above, _)| &above[line_start(above, above.len())..]);
    if let (Some(size), Some((above, _)), Ok(rows)) = (size(line.trim()), above, &mut maze.rows) {
        rows.header = Some(size);
        maze.span.start = start + above.len() - line.trim_start().len();
    }
    maze
}

/// Whether it is a table's line between rows, such as `|---|---|` or `+--+--+`.
fn is_rule(line: &str, symbols: &Symbols) -> bool {
    let line = line.trim_start_matches(['#', '/', '>', ' ']);
    line.chars().all(|c| "|+-: ".contains(c))
        && line.contains(['|', '+'])
        && line.contains('-')
        && symbols.listed_at("-").is_none()
}

struct Lexer<'a> {
    passage: Passage<'a>,
    /// What has come since the last run.
    gap: Gap,
    /// The current line, and how many quotes it has had.
    line: Line,
    quotes: usize,
}

impl Lexer<'_> {
    fn add_lines(&mut self, span: Span) {
        let Passage { text, symbols, .. } = self.passage;
        let lines = lines_in(text, span).filter(|line| !is_rule(&text[line.clone()], symbols));
        let mut lines = lines.map(|line| (line.clone(), signs_in(text, line, symbols))).peekable();
        let mut is_commented_out = false;
        while let Some((span, signs)) = lines.next() {
            is_commented_out = is_board_behind_semicolon(&signs, text)
                && (is_commented_out
                    || lines.peek().is_some_and(|(_, next)| is_board_behind_semicolon(next, text)));
            self.add_line(span, &signs, is_commented_out);
        }
    }

    fn add_maze(&mut self, maze: Maze) {
        self.line.span = maze.span.clone();
        self.line.runs = self.passage.runs.len()..self.passage.runs.len();
        self.add_word();
        self.passage.lines.push(std::mem::take(&mut self.line));
        self.passage.mazes.push(maze);
    }

    fn add_line(&mut self, span: Span, signs: &Signs, is_commented_out: bool) {
        let text = self.passage.text;
        self.line.runs = self.passage.runs.len()..self.passage.runs.len();
        match after_semicolon(signs, text) {
            Some(rest) if is_commented_out => self.add_content(span, rest, true),
            Some(_) => {
                let mark = text[span.clone()].find(';').unwrap_or_default();
                self.line.span = span.start + mark + 1..span.end;
                self.line.is_name = true;
                self.add_word();
            }
            None => {
                let is_below_comment = self.passage.lines.last().is_some_and(|it| it.is_comment);
                let (rest, is_comment) = without_marks(signs, text, is_below_comment);
                self.add_content(span, rest, is_comment);
            }
        }
        self.passage.lines.push(std::mem::take(&mut self.line));
        self.quotes = 0;
    }

    /// Takes the `signs` of a `line` that are behind any comment marks.
    fn add_content(&mut self, line: Span, signs: &Signs, is_comment: bool) {
        let text = self.passage.text;
        let signs = &signs[..remark_start(signs, text)];
        let mut visible = signs.iter().filter(|(sign, _)| *sign != Sign::Space);
        let first = visible.next().map_or(line.start..line.start, |(_, span)| span.clone());
        self.line.span = first.start..visible.next_back().map_or(first.end, |(_, span)| span.end);
        self.line.is_comment = is_comment;
        if is_comment && is_remark(signs, text) {
            return;
        }
        let mut at = 0;
        while let Some((sign, span)) = signs.get(at) {
            if sign.is_symbol() {
                at += self.add_symbols(signs, at);
            } else {
                self.add_mark(*sign, &text[span.clone()]);
                at += 1;
            }
        }
    }

    fn add_mark(&mut self, sign: Sign, spelling: &str) {
        let gap = &mut self.gap;
        match sign {
            Sign::Quote => {
                gap.has_quotes = true;
                self.quotes += 1;
            }
            Sign::Open => gap.opens += 1,
            Sign::Close if gap.opens > 0 => gap.opens -= 1,
            Sign::Close if gap.has_words => {}
            Sign::Close => {
                gap.closes += 1;
                gap.joins_previous = false;
            }
            // The end of a statement, as in `check("R.O"); check("O.R")`.
            Sign::Separator if spelling == ";" && gap.closes > 0 => self.add_word(),
            Sign::Separator => gap.is_break = false,
            // At the start of a line it is rather a typo.
            Sign::Break => gap.is_break |= !self.line.runs.is_empty() || gap.has_quotes,
            Sign::Comment | Sign::Punctuation => self.add_word(),
            Sign::Space | Sign::Symbol(_) => {}
        }
    }

    fn add_word(&mut self) {
        self.line.has_words = true;
        self.gap = Gap { has_words: true, opens: 0, joins_next: false, ..self.gap };
    }

    /// Takes the symbols from `at` on as a run or as a word, and tells how many signs they are.
    fn add_symbols(&mut self, signs: &Signs, at: usize) -> usize {
        let text = self.passage.text;
        let before = signs[..at].iter().rfind(|(sign, _)| *sign != Sign::Space);
        let is_after_word = self.gap.has_words && before.is_some_and(|(it, _)| it.is_symbol());
        if !is_after_word && let Some((size, length)) = header_at(signs, at, text) {
            let digits = signs[at..at + length].iter().filter(|(sign, _)| sign.is_symbol());
            self.add_run(verbatim(digits.cloned()), Some(size), Quoting::None);
            return length;
        }
        let (row, length) = run_at(&signs[at..], text);
        match role_of(&row, signs, at..at + length, text) {
            Role::Nothing => {}
            _ if row.is_layer_mark(text) && self.is_join(signs, at) => {
                self.gap.joins_previous |= !self.gap.has_words;
                self.gap.joins_next = true;
            }
            Role::Run(quoting) => self.add_run(row, None, quoting),
            Role::Word => self.add_word(),
        }
        length
    }

    /// Whether the `+` at `at` stands outside a string, and beside one.
    fn is_join(&self, signs: &Signs, at: usize) -> bool {
        let is_visible = |sign: &Sign| *sign != Sign::Space;
        let before = signs[..at].iter().map(|(sign, _)| *sign).rfind(is_visible);
        let after = signs[at + 1..].iter().map(|(sign, _)| *sign).find(is_visible);
        match (before, after) {
            // Between quotes that touch it, only their number tells `"R"+"O"` from `"+"`.
            (Some(Sign::Quote), Some(Sign::Quote)) if signs[at + 1].0 == Sign::Quote => {
                self.quotes.is_multiple_of(2) && !self.line.runs.is_empty()
            }
            (Some(Sign::Break), _) | (_, Some(Sign::Break | Sign::Separator)) => false,
            _ => [before, after].contains(&Some(Sign::Quote)),
        }
    }

    fn add_run(&mut self, row: Row, size: Option<Size>, quoting: Quoting) {
        let gap = std::mem::take(&mut self.gap);
        let is_next_item = !gap.has_words && !gap.joins_next && gap.opens + gap.closes == 0;
        let cells = self.passage.runs.last_mut().filter(|last| last.quoting == Quoting::Cells);
        // Some programs print a list with a cell on each line.
        if let Some(cells) = cells.filter(|_| quoting == Quoting::Cells && is_next_item) {
            cells.row.span.end = row.span.end;
            cells.row.glyphs.extend(row.glyphs);
            return;
        }
        let line = self.passage.lines.len();
        self.passage.runs.push(Run { row, line, size, quoting, is_labelled: self.line.has_words });
        self.passage.gaps.push(gap);
        self.line.runs.end += 1;
    }
}
