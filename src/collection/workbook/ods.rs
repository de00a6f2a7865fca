//! What calamine does not tell of an `.ods` file: how large it is, and which cells are merged.

use std::io::{BufReader, Cursor};

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::cells::damaged;
use super::limits::Allowance;

/// The merged cells of each sheet. It fails if the file is too large with its repeats written out,
/// which calamine does at once when it opens one.
pub fn survey(file: &[u8]) -> Result<Vec<Vec<Dimensions>>, String> {
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    let content = archive.by_name("content.xml").map_err(damaged)?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut extent = Extent::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) => extent.open(&tag)?,
            Event::Empty(tag) => {
                extent.open(&tag)?;
                extent.is_in_cell &= !is_cell(tag.name().0);
            }
            Event::Text(text) => extent.fill(text.len() as u64)?,
            Event::CData(text) => extent.fill(text.len() as u64)?,
            Event::GeneralRef(_) => extent.fill(1)?,
            Event::End(tag) if is_cell(tag.name().0) => extent.is_in_cell = false,
            Event::Eof => return Ok(extent.merged),
            _ => {}
        }
    }
}

fn is_cell(name: &str) -> bool {
    matches!(name, "table:table-cell" | "table:covered-table-cell")
}

#[derive(Default)]
struct Extent {
    allowance: Allowance,
    /// The rows and columns of the sheet so far, to the end of the current cell.
    passed: [u64; 2],
    /// How often the current row and the current cell repeat.
    repeats: [u64; 2],
    /// The rows and columns up to the last cell that has anything.
    used: [u64; 2],
    is_in_cell: bool,
    merged: Vec<Vec<Dimensions>>,
}

impl Extent {
    fn open(&mut self, tag: &BytesStart) -> Result<(), String> {
        let number = |name: &str| {
            let attribute = tag.try_get_attribute(name).ok().flatten();
            attribute.and_then(|it| it.value.parse().ok()).unwrap_or(1)
        };
        match tag.name().0 {
            "table:table" => {
                (self.passed, self.used, self.is_in_cell) = ([0; 2], [0; 2], false);
                self.merged.push(Vec::new());
            }
            "table:table-row" => {
                self.repeats[0] = number("table:number-rows-repeated");
                self.passed = [self.passed[0].saturating_add(self.repeats[0].max(1)), 0];
                self.is_in_cell = false;
            }
            name if is_cell(name) => {
                self.repeats[1] = number("table:number-columns-repeated");
                self.passed[1] = self.passed[1].saturating_add(self.repeats[1]);
                self.is_in_cell = true;
                self.merge([
                    number("table:number-rows-spanned"),
                    number("table:number-columns-spanned"),
                ])?;
                let attributes = tag.attributes().flatten();
                let values = attributes
                    .filter(|it| it.key.0.starts_with("office:") || it.key.0 == "table:formula");
                self.fill(values.map(|it| 1 + it.value.len() as u64).sum())?;
            }
            // A run of spaces.
            "text:s" => self.fill(number("text:c"))?,
            _ => self.fill(1)?,
        }
        Ok(())
    }

    /// Notes that the current cell, and each of its repeats down the sheet, spans so many rows and columns.
    fn merge(&mut self, spans: [u64; 2]) -> Result<(), String> {
        if spans == [1, 1] {
            return Ok(());
        }
        self.allowance.take_cells(self.repeats[0])?;
        let small = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        let last = |first: u64, span: u64| small(first.saturating_add(span.max(1) - 1));
        let col = self.passed[1].saturating_sub(self.repeats[1]);
        let rows = self.passed[0].saturating_sub(self.repeats[0])..self.passed[0];
        let areas = rows.map(|row| Dimensions {
            start: (small(row), small(col)),
            end: (last(row, spans[0]), last(col, spans[1])),
        });
        self.merged.last_mut().into_iter().for_each(|merged| merged.extend(areas.clone()));
        Ok(())
    }

    /// Counts so many `bytes` in the current cell, and in each of its repeats.
    fn fill(&mut self, bytes: u64) -> Result<(), String> {
        if bytes == 0 || !self.is_in_cell {
            return Ok(());
        }
        let area = |[rows, cols]: [u64; 2]| rows.max(1).saturating_mul(cols);
        let before = area(self.used);
        self.used = [0, 1].map(|axis| self.used[axis].max(self.passed[axis]));
        self.allowance.take_cells(area(self.used) - before)?;
        self.allowance.take_text(bytes.saturating_mul(area(self.repeats)))
    }
}
