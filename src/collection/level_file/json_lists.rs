//! The lists of JSON whose items are levels, or hold one each.

use jsonc_parser::tokens::Token;

use super::LevelFile;
use super::records::{List, Record};
use crate::collection::cells::Span;
use crate::collection::formats::json::{scanner, without_fence};
use crate::collection::level::Closure;

impl LevelFile {
    /// `None` unless each level has an item to itself, and no such list is inside another.
    pub(super) fn json_lists(&self) -> Option<Vec<List>> {
        let inside = without_fence(&self.text);
        let mut tokens = scanner(&self.text[inside.clone()]);
        // For each bracket that is open, its list, or `None` for an object.
        let mut open = Vec::<Option<OpenList>>::new();
        let mut lists = Vec::new();
        let mut levels = self.slots.iter().map(|slot| &slot.level).enumerate().peekable();
        while let Some(token) = tokens.scan().ok()? {
            let span = inside.start + tokens.token_start()..inside.start + tokens.token_end();
            let closes = matches!(token, Token::CloseBracket | Token::CloseBrace);
            if closes {
                lists.extend(open.pop()?.and_then(|list| list.close(span.start)));
            }
            if let Some(Some(list)) = open.last_mut() {
                list.add(&token, span.clone(), &self.text);
                // A level's item is the first to end that holds all of it. A row is not its board's.
                if let Some(item) = list.records.last_mut().filter(|item| item.body.end == span.end)
                    && let Some((place, _)) = levels.next_if(|(_, level)| {
                        let is_inside =
                            item.body.start <= level.span.start && level.span.end <= span.end;
                        is_inside && (closes || level.closure != Closure::List)
                    })
                {
                    item.slot = Some(place);
                }
            }
            match token {
                Token::OpenBracket => open.push(Some(OpenList::at(span.end))),
                Token::OpenBrace => open.push(None),
                _ => {}
            }
        }
        let are_apart = lists.windows(2).all(|two| two[0].span.end < two[1].span.start);
        (open.is_empty() && levels.next().is_none() && are_apart).then_some(lists)
    }
}

/// A list of JSON that is being read.
struct OpenList {
    start: usize,
    records: Vec<Record>,
    /// The comments that may be the next item's.
    comments: Option<Span>,
}

impl OpenList {
    fn at(start: usize) -> Self {
        Self { start, records: Vec::new(), comments: None }
    }

    /// Takes a `token` of its own, or one that opens or closes an item.
    fn add(&mut self, token: &Token, span: Span, text: &str) {
        let breaks_since = |end: usize| text[end..span.start].matches('\n').count();
        let comments = self.comments.take().filter(|above| breaks_since(above.end) < 2);
        let start = comments.as_ref().map_or(span.start, |above| above.start);
        match (token, self.records.last_mut()) {
            (Token::CloseBracket | Token::CloseBrace, Some(last)) => {
                last.body.end = span.end;
                last.span.end = span.end;
            }
            (Token::Comma, Some(last)) => {
                last.comma = Some(span.start);
                last.span.end = span.end;
                last.ends_line = false;
            }
            (Token::CommentLine(_) | Token::CommentBlock(_), last) => {
                let end = last.as_ref().map_or(self.start, |last| last.span.end);
                let rest_of_line = text[span.end..].trim_start_matches([' ', '\t']);
                let is_before_item = rest_of_line.starts_with(['{', '[', '"']);
                if comments.is_some() || breaks_since(end) > 0 || is_before_item {
                    self.comments = Some(start..span.end);
                } else if let Some(last) = last {
                    last.span.end = span.start + text[span].trim_end().len();
                    last.ends_line = matches!(token, Token::CommentLine(_));
                }
            }
            _ => self.records.push(Record { span: start..span.end, ..Record::bare(span, None) }),
        }
    }

    /// The list, if it has any level.
    fn close(self, end: usize) -> Option<List> {
        let has_level = self.records.iter().any(|record| record.slot.is_some());
        has_level.then_some(List { span: self.start..end, records: self.records, has_commas: true })
    }
}
