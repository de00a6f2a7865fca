//! Text as a series of signs: symbols, and what may stand between them.
//!
//! Nothing is rewritten, so each sign has its place in the file. What no reader sees gives no sign:
//! a terminal's colour codes, most tags of HTML, and characters without width.

use super::symbols::{EMOJI_STYLE, Symbols};
use super::{Content, Glyph, Row, Span};
use crate::puzzle::Size;

/// Stands in the text for each byte that is not UTF-8.
pub const UNDECODED: char = '\x7f';
/// Tags that are mere markup even with attributes. Another's may hold a row, as in `<row cells="R.O">`.
const MARKUP: [&str; 10] = ["table", "tr", "td", "th", "pre", "code", "span", "font", "div", "p"];
const MAX_TAG_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// Any character that could be meant as a cell, with what it stands for.
    Symbol(Option<Content>),
    Space,
    /// `,`, `;`, `|`, a tab, or the end of a cell in HTML.
    Separator,
    Quote,
    Open,
    Close,
    /// What ends a row: `/`, a line break, `\n` spelled out, or `<br>`.
    Break,
    /// `//` or `/*`.
    Comment,
    /// `:`, `=` or `>`, which end a label.
    Punctuation,
}

impl Sign {
    pub fn is_symbol(self) -> bool {
        matches!(self, Self::Symbol(_))
    }

    pub fn is_padding(self) -> bool {
        matches!(self, Self::Space | Self::Separator)
    }
}

pub type Signs = [(Sign, Span)];

impl Glyph {
    /// A sign as a cell, even if it is none.
    pub fn of((sign, span): (Sign, Span)) -> Self {
        Self { span, content: if let Sign::Symbol(content) = sign { content } else { None } }
    }
}

/// The signs in a `span` of `text`.
pub fn scan(text: &str, span: Span, symbols: &Symbols) -> impl Iterator<Item = (Sign, Span)> {
    let mut at = span.start;
    let pieces = std::iter::from_fn(move || {
        let rest = text.get(at..span.end).filter(|rest| !rest.is_empty())?;
        let is_after_space = at == span.start || text.as_bytes()[at - 1].is_ascii_whitespace();
        let (sign, length) = sign_at(rest, is_after_space, symbols);
        at += length;
        // Editors turn three full stops into one character.
        let is_ellipsis = rest.starts_with('…') && symbols.listed_at(rest).is_none();
        let copies = if is_ellipsis { 3 } else { 1 };
        Some(sign.map(|sign| std::iter::repeat_n((sign, at - length..at), copies)))
    });
    pieces.flatten().flatten()
}

/// The same as a list. One that grew would have threads wait for each other in the allocator.
pub fn signs_in(text: &str, span: Span, symbols: &Symbols) -> Vec<(Sign, Span)> {
    let mut signs = Vec::with_capacity(span.len());
    scan(text, span, symbols).for_each(|sign| signs.push(sign));
    signs
}

/// The sign that `rest` starts with, if it is visible, and its length.
#[inline]
fn sign_at(rest: &str, is_after_space: bool, symbols: &Symbols) -> (Option<Sign>, usize) {
    if let Some((length, content)) = symbols.listed_at(rest) {
        return (Some(Sign::Symbol(Some(content))), length);
    }
    match rest.as_bytes() {
        [0x1b, b'[', code @ ..] => {
            let end = code.iter().take_while(|byte| (b'0'..=b'?').contains(byte)).count();
            let has_letter = code.get(end).is_some_and(u8::is_ascii_alphabetic);
            return (None, 2 + end + usize::from(has_letter));
        }
        [0x1b, b'(', b'B', ..] => return (None, 3),
        [b'\\', b'n', ..] => return (Some(Sign::Break), 2),
        [b'\\', b'r', b'\\', b'n', ..] => return (Some(Sign::Break), 4),
        // Markdown's escape.
        [b'\\', b'#', ..] => return (None, 1),
        [b'/', b'/', ..] => return (Some(Sign::Comment), 2),
        // Without a space before them, these are a target and the end of a row.
        [b'/', b'*', ..] if is_after_space => return (Some(Sign::Comment), 2),
        [b'*', b'/'] | [b'*', b'/', b' ', ..] if is_after_space => return (None, 2),
        [b'<', ..] => {
            if let Some(tag) = tag_at(rest) {
                return tag;
            }
        }
        _ => {}
    }
    let first = rest.chars().next().expect("some text is left");
    (sign_of(first, symbols), first.len_utf8())
}

#[inline]
fn sign_of(character: char, symbols: &Symbols) -> Option<Sign> {
    Some(match character {
        ',' | ';' | '|' | '\t' => Sign::Separator,
        '"' | '\'' | '`' | '“' | '”' | '‘' | '’' => Sign::Quote,
        '[' | '{' | '(' => Sign::Open,
        ']' | '}' | ')' => Sign::Close,
        '/' | '\n' => Sign::Break,
        ':' | '=' | '>' => Sign::Punctuation,
        '\r' | '\u{1a}' | '\u{200b}' | '\u{feff}' | EMOJI_STYLE => return None,
        '…' => Sign::Symbol(Some(Content::Floor)),
        // The wide forms of ASCII, which East Asian keyboards type.
        '！'..='～' => return sign_of(char::from((character as u32 - 0xfee0) as u8), symbols),
        _ if character.is_whitespace() => Sign::Space,
        _ => Sign::Symbol(symbols.unlisted(character)),
    })
}

fn tag_at(rest: &str) -> Option<(Option<Sign>, usize)> {
    let end = rest.bytes().take(MAX_TAG_BYTES).position(|byte| byte == b'>')?;
    let inside = rest[1..end].trim_end_matches(['/', ' ']);
    let (tag, attributes) = inside.split_once(' ').unwrap_or((inside, ""));
    let name = tag.trim_start_matches('/');
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase());
    let sign = match tag {
        "table" => Some(Sign::Open),
        "/table" => Some(Sign::Close),
        "/td" | "/th" => Some(Sign::Separator),
        "br" | "/tr" | "/p" | "/div" => Some(Sign::Break),
        _ => None,
    };
    (is_name && (attributes.is_empty() || MARKUP.contains(&name))).then_some((sign, end + 1))
}

/// These `signs` as a row in which each is a cell, so that one that is none can be named.
pub fn verbatim(signs: impl Iterator<Item = (Sign, Span)>) -> Row {
    Row::of(signs.map(Glyph::of).collect())
}

/// The size that `text` gives and no more, as in `5 7`, `5,7` or `5 x 7`.
pub fn size(text: &str) -> Option<Size> {
    let (rows, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let cols = rest.trim_start_matches(|c: char| c.is_whitespace() || ",;|xX×".contains(c));
    // One too large to hold is still a number, and past every limit.
    let side = |digits: &str| {
        Some(digits.parse().unwrap_or(usize::MAX)).filter(|&side| is_number(digits) && side > 0)
    };
    Some(Size { rows: side(rows)?, cols: side(cols)? })
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
