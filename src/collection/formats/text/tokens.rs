//! What the lexer makes of a text.

use std::ops::Range;

use anstream::adapter::strip_str;

use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::{Row, Span};
use crate::collection::level::Name;
use crate::puzzle::Size;

pub struct Token {
    pub kind: Kind,
    pub span: Span,
    /// The place of its line in [`Passage::lines`].
    pub line: usize,
}

pub enum Kind {
    /// A row or the like: a word that is mostly cells, cells that stand apart, or any word in quotes.
    Run(Box<Run>),
    Word,
    /// A name that belongs to the bracket after it, such as `list` or `vec!`.
    Call,
    /// A line of comment with nothing but words.
    Remark,
    Size(Size),
    /// What follows the `;` of a name line.
    Name,
    Separator,
    Quote,
    Open,
    Close,
    /// `/`, or a line break that is spelled out.
    Break,
    /// A `+` between strings.
    Join,
    /// `//` or `/*`.
    Comment,
}

pub struct Run {
    pub row: Row,
    pub spacing: Spacing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// `R.O`
    Tight,
    /// `R . O` or `R,.,O`
    Apart,
    /// `'R', '.', 'O'`
    Quoted,
}

impl Token {
    pub fn run(&self) -> Option<&Run> {
        if let Kind::Run(run) = &self.kind { Some(run) } else { None }
    }

    pub fn row(&self) -> Option<&Row> {
        self.run().map(|run| &run.row)
    }

    pub fn is_single(&self) -> bool {
        self.row().is_some_and(|row| row.width() == 1)
    }

    /// Whether it only stands between things.
    pub fn is_mark(&self) -> bool {
        use Kind::*;
        matches!(self.kind, Separator | Quote | Open | Close | Break | Join)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Call | Kind::Remark | Kind::Comment)
    }
}

pub struct Line {
    /// Without its margin, and without a remark at its end.
    pub span: Span,
    pub tokens: Range<usize>,
    pub margin: Margin,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Margin {
    None,
    /// A mark that just some lines of a block may have, such as `/*`, `*` or `>`.
    Block,
    /// A mark that turns its line off, such as `//` or `#`.
    Comment,
}

/// A part of a text that is read by itself.
pub struct Passage<'a> {
    pub text: &'a str,
    pub symbols: &'a Symbols,
    pub tokens: Vec<Token>,
    /// All but the rules of tables, such as `|---|---|`.
    pub lines: Vec<Line>,
}

impl Passage<'_> {
    pub fn tokens_on(&self, line: usize) -> &[Token] {
        self.lines.get(line).map_or(&[], |line| &self.tokens[line.tokens.clone()])
    }

    pub fn has_words_on(&self, line: usize) -> bool {
        self.tokens_on(line).iter().any(Token::is_word)
    }

    /// Whether it has a name or a header, or nothing at all, and so is no row.
    pub fn is_heading(&self, line: usize) -> bool {
        self.tokens_on(line).first().is_none_or(|it| matches!(it.kind, Kind::Name | Kind::Size(_)))
    }

    /// The line that has this place in the text.
    pub fn line_at(&self, place: usize) -> usize {
        self.lines.partition_point(|line| line.span.start <= place).saturating_sub(1)
    }

    pub fn spelling(&self, token: usize) -> &str {
        &self.text[self.tokens[token].span.clone()]
    }
}

pub fn name_at(text: &str, span: Span) -> Name {
    let name = &text[span.clone()];
    let has_colours = name.contains('\x1b');
    Name { text: if has_colours { strip_str(name).to_string() } else { name.into() }, span }
}
