//! The records of a table, as the csv crate reads RFC 4180, with the span of each field.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::collection::cells::Span;
use crate::collection::cells::value::Unescaped;

pub const SEPARATORS: [u8; 4] = *b",;\t|";
/// See [`Record::has_open_quote`].
pub const OPEN_QUOTE: &str = "a quote is left open in this row, and takes in any below: close it";

pub struct Records<'a> {
    text: &'a str,
    at: usize,
    parser: Reader,
    /// The values of the current record, one after another.
    values: Vec<u8>,
    fields: Vec<Field>,
}

struct Field {
    /// In the file, with any quotes.
    span: Span,
    /// In the record's values.
    value: Span,
}

pub struct Record<'a> {
    text: &'a str,
    values: &'a str,
    fields: &'a [Field],
}

impl<'a> Records<'a> {
    /// The records of `text` from `start` on.
    pub fn new(text: &'a str, start: usize, separator: u8) -> Self {
        let mut parser = ReaderBuilder::new().delimiter(separator).build();
        // A fresh parser would drop a U+FEFF, though this may be the middle of a file.
        parser.read_field(b"\n", &mut [0]);
        Self { text, at: start, parser, values: vec![0; 1024], fields: Vec::new() }
    }

    /// The next record. Empty lines are none.
    pub fn next(&mut self) -> Option<Record<'_>> {
        let bytes = self.text.as_bytes();
        self.fields.clear();
        let mut start =
            self.at + bytes[self.at..].iter().take_while(|it| b"\r\n".contains(it)).count();
        let mut value = 0..0;
        loop {
            let (result, read, written) =
                self.parser.read_field(&bytes[self.at..], &mut self.values[value.end..]);
            self.at += read;
            value.end += written;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => self.values.resize(2 * self.values.len(), 0),
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    // It has read the separator or line break too, unless the text has ended.
                    let end = self.at - usize::from(read > 0);
                    self.fields.push(Field { span: start..end, value: value.clone() });
                    if record_end {
                        break;
                    }
                    start = self.at;
                    value.start = value.end;
                }
            }
        }
        let values = str::from_utf8(&self.values[..value.end]).expect("only ASCII is taken out");
        Some(Record { text: self.text, values, fields: &self.fields })
    }
}

impl<'a> Record<'a> {
    pub fn len(&self) -> usize {
        self.fields.len()
    }

    /// The value of a field. One that a short record lacks is empty.
    pub fn get(&self, place: usize) -> &'a str {
        self.fields.get(place).map_or("", |field| &self.values[field.value.clone()])
    }

    pub fn values(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.fields.iter().map(|field| &self.values[field.value.clone()])
    }

    pub fn span(&self) -> Span {
        self.span_of(0).start..self.fields.last().map_or(0, |field| field.span.end)
    }

    pub fn span_of(&self, place: usize) -> Span {
        let end = self.fields.last().map_or(0, |field| field.span.end);
        self.fields.get(place).map_or(end..end, |field| field.span.clone())
    }

    pub fn unescaped(&self, place: usize) -> Unescaped {
        let Span { start, end } = self.span_of(place);
        let is_quoted = self.text[start..end].starts_with('"');
        let mut value = Unescaped::default();
        value.push(self.get(place), start + usize::from(is_quoted), |character, at| {
            match &self.text[at..end] {
                rest if is_quoted && character == '"' && rest.starts_with("\"\"") => 2,
                // Text after a closing quote is kept too, and is then further on.
                rest => rest.find(character).map_or(0, |skipped| skipped + character.len_utf8()),
            }
        });
        value
    }

    /// Whether a quote that opens a field was never closed, or only by a quote in a later row. The
    /// csv crate takes all between for the field's value, and those rows would be lost in silence.
    pub fn has_open_quote(&self) -> bool {
        self.fields.iter().any(|field| {
            let Some(inside) = self.text[field.span.clone()].strip_prefix('"') else {
                return false;
            };
            if inside.ends_with('"') && inside.len() == field.value.len() + 1 {
                return false;
            }
            let unpaired = inside.replace("\"\"", "");
            let Some((value, after)) = unpaired.split_once('"') else { return true };
            value.contains('\n') && !after.trim().is_empty()
        })
    }
}

/// Where the last whole record of `text` ends, if one starts at `start`. A line break ends a record
/// unless it is in quotes, and only a quote at the start of a field opens any.
pub fn last_end(text: &[u8], start: usize, separator: u8) -> Option<usize> {
    let mut end = None;
    // From here up to the next opening quote, no line break is in quotes.
    let mut outside = Some(start);
    for quote in memchr::memchr_iter(b'"', &text[start..]).map(|at| start + at) {
        let Some(from) = outside else {
            outside = Some(quote + 1);
            continue;
        };
        // A quote right after the closing one is a doubled quote, and the field goes on.
        if quote == from || [separator, b'\n', b'\r'].contains(&text[quote - 1]) {
            end = after_last_break(text, from..quote).or(end);
            outside = None;
        }
    }
    outside.and_then(|from| after_last_break(text, from..text.len())).or(end)
}

fn after_last_break(text: &[u8], span: Span) -> Option<usize> {
    memchr::memrchr(b'\n', &text[span.clone()]).map(|at| span.start + at + 1)
}
