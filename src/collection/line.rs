//! What one line of text is, judged by itself.

use std::borrow::Cow;

use super::inline::{self, Inline};
use super::symbols::{
    embedded_row, has_terrain, is_clean, is_row_like, is_separator, is_space, size, split_header,
    words,
};
use crate::puzzle::{MAX_SIDE, Size};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Line<'a> {
    /// Nothing but white space, comment marks and punctuation.
    Blank,
    Header(Header),
    /// The cells of a row, clean or damaged.
    Row(Cow<'a, str>),
    /// What follows `;`.
    Name(String),
    /// Whole boards on one line.
    Boards(Vec<Inline>),
    Prose,
}

impl Line<'_> {
    pub fn into_owned(self) -> Line<'static> {
        match self {
            Self::Blank => Line::Blank,
            Self::Header(header) => Line::Header(header),
            Self::Row(cells) => Line::Row(cells.into_owned().into()),
            Self::Name(name) => Line::Name(name),
            Self::Boards(boards) => Line::Boards(boards),
            Self::Prose => Line::Prose,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Header {
    pub size: Size,
    /// Whether it is just `N M`, which unlike `(N, M)` or `NxM` is rarely anything else.
    pub is_plain: bool,
}

#[inline]
pub(super) fn classify(raw: &str) -> Line<'_> {
    if is_clean(raw) {
        Line::Row(raw.into())
    } else if let Some(size) =
        raw.bytes().position(|byte| byte == b' ').and_then(|gap| size(&raw[..gap], &raw[gap + 1..]))
    {
        Line::Header(Header { size, is_plain: true })
    } else if raw.contains(['…', '＃', '．']) && !raw.trim_start().starts_with(';') {
        classify_untidy(retyped(raw).trim_matches(is_space)).into_owned()
    } else {
        classify_untidy(raw.trim_matches(is_space))
    }
}

/// Undoes what editors and input methods make of `...`, `#` and letters.
fn retyped(raw: &str) -> String {
    let narrow = |c: char| {
        if ('！'..='～').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c }
    };
    raw.replace('…', "...").chars().map(narrow).collect()
}

fn classify_untidy(text: &str) -> Line<'_> {
    if let Some(name) =
        text.strip_prefix(';').filter(|name| name.starts_with(' ') || words(name).next().is_some())
    {
        return Line::Name(name.to_owned());
    }
    let text = unwrapped(uncommented(text));
    let bare = text.trim_matches(is_separator);
    if bare.is_empty() {
        return Line::Blank;
    }
    let parts: Vec<&str> = words(bare).collect();
    // A label may stand before a header, as in `Input: 5 7`.
    let unlabelled = &parts[usize::from(parts[0].ends_with(':'))..];
    if let (Some(size), []) = split_header(unlabelled) {
        let is_plain =
            text.contains(is_space) && text.split_whitespace().eq(unlabelled.iter().copied());
        return Line::Header(Header { size, is_plain });
    }
    let boards = inline::find(text);
    if !boards.is_empty() {
        return Line::Boards(boards);
    }
    if parts.len() > 1 && parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit())) {
        return Line::Prose;
    }
    let has_empty_cell = [",,", ";;", "\t\t"].iter().any(|gap| bare.contains(gap));
    if !has_empty_cell && parts.iter().all(|part| part.chars().count() == 1) {
        return row_or_prose(parts.concat().into());
    }
    // In code, the row is the string literal, whatever stands around it.
    let pieces: Vec<&str> =
        text.split(['"', '\'']).map(|piece| piece.trim_end_matches("\\n")).collect();
    match pieces[..] {
        [_, row, _] if row.len() > 2 && is_clean(row) && has_terrain(row) => Line::Row(row.into()),
        _ => row_or_prose(bare.into()),
    }
}

fn row_or_prose(cells: Cow<'_, str>) -> Line<'_> {
    if is_row_like(&cells) || embedded_row(&cells) { Line::Row(cells) } else { Line::Prose }
}

/// `text` without the marks that comments and quotations put around it.
fn uncommented(mut text: &str) -> &str {
    const MAX_MARKS: usize = 8;
    for _ in 0..MAX_MARKS {
        let (mark, rest) = text.split_once(is_space).unwrap_or((text, ""));
        let is_cell = |word: &str| {
            word.chars().count() == 1 && !word.starts_with(|c| ('1'..='9').contains(&c))
        };
        let is_spaced_row = || words(rest).take(MAX_SIDE).all(is_cell);
        text =
            if let Some(rest) = ["/*", "//", ">"].iter().find_map(|mark| text.strip_prefix(mark)) {
                rest
            } else if ["*", "-", "--", "%", "!", "/", "*/"].contains(&mark)
                || mark == "#" && !is_spaced_row()
            {
                rest
            } else {
                break;
            }
            .trim_start_matches(is_space);
    }
    let code = text.split_once(" //").map_or(text, |(code, _)| code);
    code.trim_end_matches("*/").trim_end_matches(is_space)
}

/// `text` without HTML tags at its ends, or the `name =` before a list.
fn unwrapped(mut text: &str) -> &str {
    let is_tag = |tag: &str| {
        tag.trim_start_matches('/').starts_with(|c: char| c.is_ascii_lowercase())
            && !tag.contains(['#', '<', '>'])
    };
    while let Some((_, rest)) =
        text.strip_prefix('<').and_then(|rest| rest.split_once('>')).filter(|(tag, _)| is_tag(tag))
    {
        text = rest;
    }
    while let Some((rest, _)) =
        text.strip_suffix('>').and_then(|rest| rest.rsplit_once('<')).filter(|(_, tag)| is_tag(tag))
    {
        text = rest;
    }
    match text.split_once(" = ") {
        Some((name, list)) if list.starts_with(['[', '{']) && !name.contains('#') => list,
        _ => text,
    }
}

/// Whether the line is behind a mark that makes a comment of just that line.
pub(super) fn is_commented(raw: &str, cells: &str) -> bool {
    let text = raw.trim_start_matches(is_space);
    let has_hash = text.starts_with("# ") && text.matches('#').count() > cells.matches('#').count();
    has_hash || ["//", "; ", "-- ", "% "].iter().any(|mark| text.starts_with(mark))
}
