//! A board's name, in the `;` lines above it.

use anstream::adapter::strip_str;

use super::passage::Line;
use crate::collection::cells::Span;
use crate::collection::level::Name;

/// The name in the last `;` lines among these that touch each other. Nothing says which of several
/// is the name and which a comment, so they are joined, less any at the end such as `; hint: left`.
pub fn name_among(lines: &[Line], text: &str) -> Option<Name> {
    let words = |line: &Line| text[line.span.clone()].trim();
    let mut blocks = lines.rsplit(|line| !line.is_name || words(line).is_empty());
    let mut block = blocks.find(|block| !block.is_empty())?;
    while let [rest @ .., last] = block
        && !rest.is_empty()
        && is_labelled(words(last))
    {
        block = rest;
    }
    let parts = block.iter().map(|line| name_at(text, line.span.clone()).text.trim().to_owned());
    let span = block.first()?.span.start..block.last()?.span.end;
    Some(Name { text: Vec::from_iter(parts).join("; "), span })
}

/// Those `lines` from the last of one board on that may name the next. `;` lines that touch only the
/// board above are its caption, as in packs of Sokoban.
pub fn without_caption(lines: &[Line]) -> &[Line] {
    let caption = lines.iter().skip(1).take_while(|line| line.is_name).count();
    let rest = &lines[1 + caption..];
    if rest.first().is_some_and(|line| line.span.is_empty()) { rest } else { lines }
}

fn is_labelled(words: &str) -> bool {
    words.split_once(':').is_some_and(|(label, _)| label.chars().all(char::is_alphabetic))
}

/// The name in one line.
pub fn name_at(text: &str, span: Span) -> Name {
    let name = &text[span.clone()];
    let has_colours = name.contains('\x1b');
    Name { text: if has_colours { strip_str(name).to_string() } else { name.into() }, span }
}
