//! The lists of records in a file: the parts that can be moved, dropped or added, each with its comments.

use jsonc_parser::tokens::Token;
use rustc_hash::FxHashMap;

use super::{LevelFile, line_end, line_start};
use crate::collection::cells::Span;
use crate::collection::formats::Format;
use crate::collection::formats::json::{scanner, without_fence};

pub struct List {
    /// All that stands between its brackets, or below its header.
    pub span: Span,
    pub records: Vec<Record>,
    pub has_commas: bool,
}

pub struct Record {
    /// With its comments and its comma.
    pub span: Span,
    /// Without them.
    pub body: Span,
    pub comma: Option<usize>,
    /// Whether it ends in a comment that would take in the rest of its line.
    pub ends_line: bool,
    /// The place of its level. An item of JSON may be something else.
    pub slot: Option<usize>,
}

impl Record {
    fn bare(body: Span, slot: Option<usize>) -> Self {
        Self { span: body.clone(), body, comma: None, ends_line: false, slot }
    }
}

impl LevelFile {
    /// In the file's order. `None` unless every level is a record of one.
    pub(super) fn lists(&self) -> Option<Vec<List>> {
        if self.halt.is_some() {
            return None;
        }
        let whole = 0..self.text.len();
        let (span, records) = match &self.format {
            Format::Notebook => return None,
            Format::Json => return self.json_lists(),
            Format::JsonLines => match self.json_lists() {
                Some(lists) => return Some(lists),
                // It would no longer be JSON with a second line.
                None if self.slots.len() == 1 && self.name.to_lowercase().ends_with(".json") => {
                    return None;
                }
                None => (whole, self.with_comments(self.lines()?)),
            },
            Format::Table(layout) => {
                let rows = self.slots.iter().enumerate();
                let rows =
                    rows.map(|(place, slot)| Record::bare(slot.level.span.clone(), Some(place)));
                (layout.header.end..whole.end, rows.collect())
            }
            Format::Text => {
                (whole, self.with_comments(self.lines().filter(|_| self.is_plain_pack())?))
            }
        };
        Some(vec![List { span, records, has_commas: false }])
    }

    /// The whole lines of each level, unless two share one.
    fn lines(&self) -> Option<Vec<Record>> {
        let mut records = Vec::<Record>::new();
        for (place, slot) in self.slots.iter().enumerate() {
            let Span { start, end } = slot.level.span;
            if records.last().is_some_and(|last| start < last.body.end) {
                return None;
            }
            let lines = line_start(&self.text, start)..line_end(&self.text, end);
            records.push(Record::bare(lines, Some(place)));
        }
        Some(records)
    }

    /// Whether it has only boards, comments and empty lines. Other text may count the boards, or be code.
    fn is_plain_pack(&self) -> bool {
        let is_harmless = |line: &str| line.trim_matches(is_blank).is_empty() || is_comment(line);
        let mut end = 0;
        for slot in &self.slots {
            let above = &self.text[end..slot.level.span.start.max(end)];
            let indent = &above[line_start(above, above.len())..];
            if !above.lines().all(is_harmless) || !indent.trim().is_empty() {
                return false;
            }
            end = slot.level.span.end;
        }
        self.text[end..].lines().all(is_harmless)
    }

    /// Widens each record by the comments that touch it, and by a name above an empty line. Comments
    /// between two levels go with the lower. Those at the file's ends may be about all of it, so they
    /// stay there unless the next level has their like.
    fn with_comments(&self, mut records: Vec<Record>) -> Vec<Record> {
        let mut starts = Vec::new();
        let mut limit = 0;
        for (record, slot) in records.iter_mut().zip(&self.slots) {
            record.span.start = self.top_of_comments(record.body.start, limit);
            let name = slot.level.name.as_ref().map(|name| line_start(&self.text, name.span.start));
            let far_name = name.filter(|&name| (limit..record.span.start).contains(&name));
            starts.push(far_name.map(|name| self.top_of_comments(name, limit)));
            limit = record.body.end;
        }
        if matches!(starts[..], [_] | [_, None, ..]) {
            starts[0] = None;
        }
        let mut limit = self.text.len();
        for (record, start) in records.iter_mut().zip(starts).rev() {
            record.span =
                start.unwrap_or(record.span.start)..self.end_of_comments(record.body.end, limit);
            limit = record.span.start;
        }
        if let [others @ .., last] = &mut records[..]
            && others.last().is_none_or(|above| above.span.end == above.body.end)
        {
            last.span.end = last.body.end;
        }
        records
    }

    /// Where the comments start that stand right above the line at `start`, and below `limit`.
    fn top_of_comments(&self, start: usize, limit: usize) -> usize {
        let above = self.text[limit..start].split_inclusive('\n').skip(usize::from(limit > 0));
        let above = Vec::from_iter(above);
        start
            - above
                .iter()
                .rev()
                .take_while(|line| is_comment(line))
                .map(|it| it.len())
                .sum::<usize>()
    }

    /// Where the comments end that stand right below the line that ends at `end`, and above `limit`.
    fn end_of_comments(&self, end: usize, limit: usize) -> usize {
        let mut lines = self.text[end..limit].split_inclusive('\n');
        let line_break = lines.next().unwrap_or_default().len();
        let comments: usize = lines.take_while(|line| is_comment(line)).map(str::len).sum();
        end + self.text[end..end + line_break + comments].trim_end_matches(['\r', '\n']).len()
    }

    /// The lists whose items are levels, or hold one each.
    fn json_lists(&self) -> Option<Vec<List>> {
        let starts =
            self.slots.iter().enumerate().map(|(place, slot)| (slot.level.span.start, place));
        let mut levels = FxHashMap::from_iter(starts);
        if levels.len() < self.slots.len() {
            return None;
        }
        let inside = without_fence(&self.text);
        let mut tokens = scanner(&self.text[inside.clone()]);
        // For each bracket that is open, its list, or `None` for an object.
        let mut open = Vec::<Option<OpenList>>::new();
        let mut lists = Vec::new();
        while let Some(token) = tokens.scan().ok()? {
            let span = inside.start + tokens.token_start()..inside.start + tokens.token_end();
            if matches!(token, Token::CloseBracket | Token::CloseBrace) {
                lists.extend(open.pop()?.and_then(|list| list.close(span.start)));
            }
            if let Some(Some(list)) = open.last_mut() {
                list.add(&token, span.clone(), &self.text);
            }
            if let Some(level) = levels.remove(&span.start) {
                let item = open.iter_mut().flatten().last()?.records.last_mut()?;
                item.slot.replace(level).is_none().then_some(())?;
            }
            match token {
                Token::OpenBracket => open.push(Some(OpenList::at(span.end))),
                Token::OpenBrace => open.push(None),
                _ => {}
            }
        }
        let are_apart = lists.windows(2).all(|two| two[0].span.end < two[1].span.start);
        (open.is_empty() && levels.is_empty() && are_apart).then_some(lists)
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
                if comments.is_some() || breaks_since(end) > 0 {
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

fn is_comment(line: &str) -> bool {
    [";", "//", "# "].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// DOS ends a file with Ctrl-Z.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{1a}'
}
