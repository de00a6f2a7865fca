//! A user's own symbols for cells.

use std::borrow::Cow;
use std::cmp::Reverse;

use crate::puzzle::symbol;
use crate::wording::excerpt;

/// What some keyboards put after an emoji, and others do not.
const EMOJI_STYLE: char = '\u{fe0f}';

/// Each of theirs with ours, longest first.
#[derive(Clone, Default)]
pub(super) struct Symbols(Vec<(String, char)>);

impl Symbols {
    /// From a list such as `X=#,_=.,🔴=R`. Theirs may be a space, a comma or `=` too.
    pub fn parse(list: &str) -> Result<Self, String> {
        let (mut pairs, list) = (Vec::<(String, char)>::new(), list.replace(EMOJI_STYLE, ""));
        let mut rest = &list[..];
        while !rest.is_empty() {
            let end = rest
                .char_indices()
                .skip(1)
                .find(|&(_, c)| c == ',')
                .map_or(rest.len(), |(at, _)| at);
            let (pair, unsound) =
                (&rest[..end], |why: &str| format!("‹symbols›: {} {why}", excerpt(&rest[..end])));
            let (theirs, ours) = match pair
                .trim_end()
                .rsplit_once('=')
                .map(|(theirs, ours)| (theirs, ours.trim().as_bytes()))
            {
                Some((theirs, &[ours])) if !theirs.is_empty() && symbol(ours).is_some() => {
                    (theirs, ours)
                }
                _ => return Err(unsound("is not your symbol, then =, then one of # . O R B")),
            };
            let theirs = if theirs.trim().is_empty() { theirs } else { theirs.trim() };
            if pairs.iter().any(|(known, _)| known == theirs) {
                return Err(unsound("maps a symbol for the second time"));
            }
            pairs.push((theirs.into(), ours.into()));
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        pairs.sort_by_key(|(theirs, _)| Reverse(theirs.len()));
        Ok(Self(pairs))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `text` in our symbols.
    pub fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.is_empty() {
            return text.into();
        }
        let (mut mapped, text) = (String::new(), text.replace(EMOJI_STYLE, ""));
        let mut rest = &text[..];
        while let Some(next) = rest.chars().next() {
            let pair = self.0.iter().find(|(theirs, _)| rest.starts_with(theirs));
            mapped.push(pair.map_or(next, |&(_, ours)| ours));
            rest = &rest[pair.map_or(next.len_utf8(), |(theirs, _)| theirs.len())..];
        }
        mapped.into()
    }
}
