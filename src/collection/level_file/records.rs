//! The lists of records in a file: the parts that can be moved, dropped or added, each with its comments.

use super::{LevelFile, line_end};
use crate::collection::cells::{Span, line_start};
use crate::collection::formats::Format;
use crate::collection::formats::json::is_whole;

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
    pub fn bare(body: Span, slot: Option<usize>) -> Self {
        Self { span: body.clone(), body, comma: None, ends_line: false, slot }
    }
}

impl LevelFile {
    /// In the file's order. `None` unless every level is a record of one.
    pub(super) fn lists(&self) -> Option<Vec<List>> {
        if self.halt.is_some() {
            return None;
        }
        let is_one_object = self.slots.len() == 1 && self.name.to_lowercase().ends_with(".json");
        match &self.format {
            Format::Table(layout) => Some(self.tables(layout.header.end)),
            Format::Json => self.json_lists(),
            // With a second line, it would no longer be JSON.
            Format::JsonLines if is_one_object => self.json_lists(),
            Format::JsonLines => self.json_lists().or_else(|| self.lines()),
            Format::Text if self.is_plain_pack() => self.lines(),
            Format::Text if is_whole(&self.text) => self.json_lists(),
            Format::Text | Format::Notebook => None,
        }
    }

    /// The rows from `start` on. Where the header comes again, so does a list.
    fn tables(&self, start: usize) -> Vec<List> {
        let header = self.text[..start].lines().last().unwrap_or_default();
        let mut lists =
            vec![List { span: start..self.text.len(), records: Vec::new(), has_commas: false }];
        let mut end = start;
        for (place, slot) in self.slots.iter().enumerate() {
            let row = slot.level.span.clone();
            if let Some(at) = self.text[end..row.start].find(header).filter(|_| place > 0) {
                let start = end + at + header.len();
                lists.last_mut().into_iter().for_each(|above| above.span.end = end + at);
                lists.push(List {
                    span: start..self.text.len(),
                    records: Vec::new(),
                    has_commas: false,
                });
            }
            end = row.end;
            lists
                .last_mut()
                .expect("there is a first")
                .records
                .push(Record::bare(row, Some(place)));
        }
        lists
    }

    /// One list, with the whole lines of each level, unless two share one.
    fn lines(&self) -> Option<Vec<List>> {
        let mut records = Vec::<Record>::new();
        for (place, slot) in self.slots.iter().enumerate() {
            let Span { start, end } = slot.level.span;
            if records.last().is_some_and(|last| start < last.body.end) {
                return None;
            }
            let lines = line_start(&self.text, start)..line_end(&self.text, end);
            records.push(Record::bare(lines, Some(place)));
        }
        let mut records = self.with_comments(records);
        // A remark after the last row is the level's own, and no part of its style.
        for (record, slot) in records.iter_mut().zip(&self.slots) {
            if is_comment(&self.text[slot.level.span.end..record.body.end]) {
                record.body.end = slot.level.span.end;
            }
        }
        Some(vec![List { span: 0..self.text.len(), records, has_commas: false }])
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
        let comments = above.iter().rev().take_while(|line| is_comment(line));
        start - comments.map(|line| line.len()).sum::<usize>()
    }

    /// Where the comments end that stand right below the line that ends at `end`, and above `limit`.
    fn end_of_comments(&self, end: usize, limit: usize) -> usize {
        let mut lines = self.text[end..limit].split_inclusive('\n');
        let line_break = lines.next().unwrap_or_default().len();
        let comments: usize = lines.take_while(|line| is_comment(line)).map(str::len).sum();
        end + self.text[end..end + line_break + comments].trim_end_matches(['\r', '\n']).len()
    }
}

fn is_comment(line: &str) -> bool {
    [";", "//", "# "].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// DOS ends a file with Ctrl-Z.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{1a}'
}
