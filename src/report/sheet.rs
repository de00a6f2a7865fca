//! CSV rows in memory, one typed field at a time.

use csv::{ByteRecord, QuoteStyle, Writer, WriterBuilder};

use crate::collection::FORMULA_STARTS;
use crate::puzzle::Cell;

pub(super) struct Sheet {
    writer: Writer<Vec<u8>>,
    record: ByteRecord,
    field: Vec<u8>,
    pub rows: u64,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            writer: WriterBuilder::new().quote_style(QuoteStyle::Never).from_writer(Vec::new()),
            record: ByteRecord::new(),
            field: Vec::new(),
            rows: 0,
        }
    }
}

impl Sheet {
    pub fn number(&mut self, number: u64) -> &mut Self {
        self.record.push_field(itoa::Buffer::new().format(number).as_bytes());
        self
    }
    pub fn optional(&mut self, number: Option<usize>) -> &mut Self {
        match number {
            Some(n) => self.number(n as u64),
            None => self.word(""),
        }
    }
    pub fn decimal(&mut self, scaled: u64, places: u32) -> &mut Self {
        let u = 10u64.pow(places);
        self.word(format!("{}.{:02$}", scaled / u, scaled % u, places as usize))
    }
    pub fn flag(&mut self, flag: bool) -> &mut Self {
        self.word(if flag { "true" } else { "false" })
    }
    pub fn word(&mut self, word: impl AsRef<[u8]>) -> &mut Self {
        self.record.push_field(word.as_ref());
        self
    }
    pub fn letters(&mut self, letters: impl Iterator<Item = u8>) -> &mut Self {
        self.field.clear();
        self.field.extend(letters);
        self.record.push_field(&self.field);
        self
    }
    pub fn cells(&mut self, cells: &[Cell]) -> &mut Self {
        self.field.clear();
        for c in cells {
            self.field.push(b'r');
            self.field.extend_from_slice(itoa::Buffer::new().format(c.row()).as_bytes());
            self.field.push(b'c');
            self.field.extend_from_slice(itoa::Buffer::new().format(c.col()).as_bytes());
            self.field.push(b' ');
        }
        self.field.pop();
        self.record.push_field(&self.field);
        self
    }
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.field.clear();
        self.field.push(b'"');
        if text.starts_with(FORMULA_STARTS) {
            self.field.push(b'\'');
        }
        for b in text.bytes() {
            self.field.push(b);
            if b == b'"' {
                self.field.push(b)
            }
        }
        self.field.push(b'"');
        self.record.push_field(&self.field);
        self
    }
    pub fn grid<'a>(&mut self, rows: impl Iterator<Item = &'a [u8]>) -> &mut Self {
        self.field.clear();
        self.field.push(b'"');
        for r in rows {
            self.field.extend_from_slice(r);
            self.field.push(b'/');
        }
        self.field.pop();
        self.field.push(b'"');
        self.record.push_field(&self.field);
        self
    }
    pub fn end(&mut self) {
        self.writer.write_byte_record(&self.record).unwrap();
        self.record.clear();
        self.rows += 1;
    }
    pub fn len(&self) -> usize {
        self.writer.get_ref().len()
    }
    pub fn take(&mut self) -> Vec<u8> {
        let w = std::mem::replace(
            &mut self.writer,
            WriterBuilder::new()
                .quote_style(QuoteStyle::Never)
                .from_writer(Vec::with_capacity(64 << 10)),
        );
        w.into_inner().unwrap()
    }
}
