//! Rows through the `csv` crate, for the tables that have a row a board or fewer.

use csv::{ByteRecord, QuoteStyle, Writer, WriterBuilder};

use super::{Report, Rows};
use crate::collection::FORMULA_STARTS;

const IN_MEMORY: &str = "rows of equal length can always be written to memory";

pub(super) struct Sheet {
    writer: Writer<Vec<u8>>,
    record: ByteRecord,
    field: Vec<u8>,
    rows: u64,
}

impl Default for Sheet {
    fn default() -> Self {
        // `csv` cannot quote by column, and DuckDB guesses the quoting from the first rows alone.
        // So `text` always quotes, and nothing else needs it.
        let writer = WriterBuilder::new().quote_style(QuoteStyle::Never).from_writer(Vec::new());
        Self { writer, record: ByteRecord::new(), field: Vec::new(), rows: 0 }
    }
}

impl Sheet {
    /// A field that has no comma, quote or line break.
    pub fn word(&mut self, word: impl AsRef<[u8]>) -> &mut Self {
        self.record.push_field(word.as_ref());
        self
    }

    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.word(itoa::Buffer::new().format(number))
    }

    pub fn optional(&mut self, number: Option<impl itoa::Integer>) -> &mut Self {
        match number {
            Some(number) => self.number(number),
            None => self.word(""),
        }
    }

    /// `scaled` over ten to the power of `places`, with that many decimals.
    pub fn decimal(&mut self, scaled: u64, places: u32) -> &mut Self {
        let unit = 10u64.pow(places);
        self.built(|field| {
            field.extend(itoa::Buffer::new().format(scaled / unit).bytes());
            field.push(b'.');
            field.extend(itoa::Buffer::new().format(unit + scaled % unit).bytes().skip(1));
        })
    }

    pub fn flag(&mut self, flag: bool) -> &mut Self {
        self.word(if flag { "true" } else { "false" })
    }

    /// Users' text: quoted, and guarded so that no spreadsheet takes it for a formula.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.built(|field| {
            field.extend(if text.starts_with(FORMULA_STARTS) { &b"\"'"[..] } else { b"\"" });
            if text.contains('"') {
                field.extend(text.replace('"', "\"\"").as_bytes());
            } else {
                field.extend(text.as_bytes());
            }
            field.push(b'"');
        })
    }

    /// A field that `build` appends to an empty buffer.
    pub fn built(&mut self, build: impl FnOnce(&mut Vec<u8>)) -> &mut Self {
        self.field.clear();
        build(&mut self.field);
        self.record.push_field(&self.field);
        self
    }

    pub fn end(&mut self) {
        self.writer.write_byte_record(&self.record).expect(IN_MEMORY);
        self.record.clear();
        self.rows += 1;
    }

    /// Hands over the rows so far.
    pub fn take(&mut self, report: Report) -> Rows {
        let Self { writer, rows, .. } = std::mem::take(self);
        Rows { report, bytes: writer.into_inner().expect(IN_MEMORY), count: rows }
    }
}
