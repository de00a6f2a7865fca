//! Lines to runs, with what matters of the text between them. Prose leaves nothing else behind.

use super::margins::{
    after_semicolon, is_board_behind_semicolon, is_remark, remark_start, without_marks,
};
use super::passage::{Gap, Line, Passage, Quoting, Run};
use super::runs::{Role, header_at, role_of, run_at};
use crate::collection::cells::drawn::{self, Maze};
use crate::collection::cells::signs::{Sign, Signs, signs_in, verbatim};
use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::{Row, Span};
use crate::puzzle::Size;

pub fn lex<'a>(text: &'a str, span: Span, symbols: &'a Symbols) -> Passage<'a> {
    let (lines, mazes) = lines_and_mazes(text, span, symbols);
    let passage =
        Passage { text, symbols, runs: Vec::new(), gaps: Vec::new(), lines: Vec::new(), mazes };
    let mut lexer = Lexer { passage, gap: Gap::default(), line: Line::default(), quotes: 0 };
    let mut lines = lines
        .into_iter()
        .map(|line| {
            // A maze is no series of signs.
            let is_maze = text[line.clone()].contains('\n');
            (
                line.clone(),
                if is_maze {
                    vec![(Sign::Punctuation, line)]
                } else {
                    signs_in(text, line, symbols)
                },
            )
        })
        .peekable();
    let mut is_commented_out = false;
    while let Some((span, signs)) = lines.next() {
        is_commented_out = is_board_behind_semicolon(&signs, text)
            && (is_commented_out
                || lines.peek().is_some_and(|(_, next)| is_board_behind_semicolon(next, text)));
        lexer.add_line(span, &signs, is_commented_out);
    }
    lexer.passage.gaps.push(lexer.gap);
    lexer.passage
}

/// The lines that are no rules, with all those of a maze as one; and those mazes.
fn lines_and_mazes(text: &str, span: Span, symbols: &Symbols) -> (Vec<Span>, Vec<Maze>) {
    let all = Vec::from_iter(lines_in(text, span));
    let mut rest = &all[..];
    let mut lines = Vec::with_capacity(all.len());
    let mut mazes = Vec::new();
    while !rest.is_empty() {
        let ruled = drawn::ruled_lines(text, rest.iter().cloned());
        let (taken, after) = rest.split_at(ruled.len().max(1));
        match drawn::maze(text, &ruled, symbols) {
            Some(maze) => {
                lines.push(maze.span.clone());
                mazes.push(maze);
            }
            None => lines
                .extend(taken.iter().filter(|&it| !is_rule(&text[it.clone()], symbols)).cloned()),
        }
        rest = after;
    }
    (lines, mazes)
}

pub fn lines_in(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let mut end = span.start;
    text[span].split_inclusive('\n').map(move |line| {
        let start = end;
        end += line.len();
        start..start + line.trim_end_matches(['\r', '\n']).len()
    })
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
