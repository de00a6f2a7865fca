//! JSON as a tree with spans, built from the tokens of jsonc-parser.
//!
//! That crate's own tree is all or nothing. Here each object is handed over as soon as it closes, so
//! the levels before a fault are kept, and a text may begin or end in the middle of a document.

use std::borrow::Cow;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::collection::cells::Span;
use crate::collection::level::Flaw;
use crate::wording::excerpt;

/// Deeper nesting would overflow the stack.
pub const MAX_DEPTH: usize = 128;

pub struct Node<'a> {
    pub span: Span,
    pub value: Value<'a>,
}

pub enum Value<'a> {
    String(Cow<'a, str>),
    /// A number, `true`, `false` or `null`, as JSON spells it.
    Scalar(&'a str),
    List(Vec<Node<'a>>),
    Object(Vec<Member<'a>>),
    /// An object that has been handed over, or what holds one.
    Taken,
}

pub struct Member<'a> {
    pub key: Cow<'a, str>,
    pub start: usize,
    pub node: Node<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Bracket {
    List,
    Object,
}

/// Is shown each object with its span, and tells whether it takes it.
pub type Taker<'t, 'a> = &'t mut dyn FnMut(&[Member<'a>], Span) -> bool;

pub fn scanner(text: &str) -> Scanner<'_> {
    let options = ScannerOptions {
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_extended_string_escapes: false,
        ..ScannerOptions::default()
    };
    Scanner::new(text, &options)
}

pub struct Parser<'t, 'a> {
    text: &'a str,
    /// Where the scanner's part of the text starts.
    offset: usize,
    scanner: Scanner<'a>,
    take: Taker<'t, 'a>,
    depth: usize,
    /// Whether the file goes on after the text, so that brackets may stay open.
    goes_on: bool,
}

impl<'t, 'a> Parser<'t, 'a> {
    pub fn new(text: &'a str, span: Span, goes_on: bool, take: Taker<'t, 'a>) -> Self {
        Self { text, offset: span.start, scanner: scanner(&text[span]), take, depth: 0, goes_on }
    }

    /// Reads all the values in the text, which starts after a value inside these `open` brackets.
    pub fn read_all(mut self, open: &[Bracket]) -> Result<(), Flaw> {
        for bracket in open.iter().rev() {
            match bracket {
                Bracket::List => self.list(true)?,
                Bracket::Object => self.object(0, true)?,
            };
        }
        while let Some(token) = self.token()? {
            // A line of JSON Lines may have been an item of a list.
            if token != Token::Comma {
                self.node(token)?;
            }
        }
        Ok(())
    }

    fn token(&mut self) -> Result<Option<Token<'a>>, Flaw> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => return Err(self.broken(&error.kind().to_string().to_lowercase())),
            }
        }
    }

    fn span(&self) -> Span {
        self.offset + self.scanner.token_start()..self.offset + self.scanner.token_end()
    }

    fn broken(&self, what: &str) -> Flaw {
        let at = self.span().start;
        let rest = self.text[at..].split(['\r', '\n']).next().filter(|rest| !rest.is_empty());
        let place = rest.map_or("its end".into(), excerpt);
        Flaw::new(at, format!("the JSON is broken at {place} ({what}): mend it"))
    }

    fn node(&mut self, first: Token<'a>) -> Result<Node<'a>, Flaw> {
        let start = self.span().start;
        self.depth += 1;
        let value = match first {
            _ if self.depth > MAX_DEPTH => return Err(self.broken("it is nested too deeply")),
            Token::OpenBracket => self.list(false)?,
            Token::OpenBrace => self.object(start, false)?,
            Token::String(text) => Value::String(text),
            Token::Number(number) if number.ends_with(|last: char| last.is_ascii_digit()) => {
                Value::Scalar(number)
            }
            // JSON has no `NaN`, but Python writes it.
            Token::Number(number) => Value::String(number.into()),
            Token::Boolean(true) | Token::Word("True") => Value::Scalar("true"),
            Token::Boolean(false) | Token::Word("False") => Value::Scalar("false"),
            Token::Null | Token::Word("None") => Value::Scalar("null"),
            _ => return Err(self.broken("a value is due")),
        };
        self.depth -= 1;
        Ok(Node { span: start..self.span().end, value })
    }

    /// The first token of the next item, or `None` at the bracket that will `close` them all.
    fn next_item(&mut self, close: &Token, is_after_item: bool) -> Result<Option<Token<'a>>, Flaw> {
        match self.token()? {
            None if self.goes_on => Ok(None),
            None => Err(self.broken(&format!("a {} is missing", close.as_str()))),
            Some(token) if token == *close => Ok(None),
            Some(Token::Comma) if is_after_item => self.next_item(close, false),
            Some(_) if is_after_item => Err(self.broken("a comma is due")),
            token => Ok(token),
        }
    }

    fn list(&mut self, mut has_taken: bool) -> Result<Value<'a>, Flaw> {
        let mut items = Vec::new();
        while let Some(token) =
            self.next_item(&Token::CloseBracket, has_taken || !items.is_empty())?
        {
            let item = self.node(token)?;
            match item.value {
                Value::Taken => has_taken = true,
                _ => items.push(item),
            }
        }
        Ok(if has_taken { Value::Taken } else { Value::List(items) })
    }

    fn object(&mut self, start: usize, mut has_taken: bool) -> Result<Value<'a>, Flaw> {
        let mut members = Vec::new();
        while let Some(token) =
            self.next_item(&Token::CloseBrace, has_taken || !members.is_empty())?
        {
            let member = self.member(token)?;
            match member.node.value {
                Value::Taken => has_taken = true,
                _ => members.push(member),
            }
        }
        let span = start..self.span().end;
        let is_taken = (self.take)(&members, span);
        Ok(if is_taken || has_taken { Value::Taken } else { Value::Object(members) })
    }

    fn member(&mut self, first: Token<'a>) -> Result<Member<'a>, Flaw> {
        let start = self.span().start;
        let key = match first {
            Token::String(key) => key,
            Token::Word(key) => key.into(),
            _ => return Err(self.broken("a key is due")),
        };
        if self.token()? != Some(Token::Colon) {
            return Err(self.broken("a colon is due"));
        }
        let first = self.token()?.ok_or_else(|| self.broken("a value is due"))?;
        Ok(Member { key, start, node: self.node(first)? })
    }
}

impl Node<'_> {
    /// Those of a list, or else just itself.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// As JSON without spaces or comments. Numbers keep their spelling, and keys their order.
    pub fn to_json(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match &self.value {
            Value::String(text) => quoted(text),
            Value::Scalar(scalar) => (*scalar).into(),
            Value::List(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(Self::to_json)).join(","))
            }
            Value::Object(members) => {
                let member = |it: &Member| format!("{}:{}", quoted(&it.key), it.node.to_json());
                format!("{{{}}}", Vec::from_iter(members.iter().map(member)).join(","))
            }
            Value::Taken => "null".into(),
        }
    }
}
