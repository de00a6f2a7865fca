//! A small workbook can stand for a huge one: by compression, by shared strings, and by cells that
//! are far apart or say that they repeat. Each is measured before memory is spent on it.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::cells::damaged;
use crate::collection::Bytes;
use crate::collection::stream::decode::read_at_most;

/// Of the file, of all that it unpacks to, and of the text in its cells.
const MAX_BYTES: u64 = 128 << 20;
/// In all sheets, each up to its last row and column that is used.
const MAX_CELLS: u64 = 4_000_000;

/// What the sheets so far have used up.
#[derive(Default)]
pub struct Allowance {
    text: u64,
    cells: u64,
}

impl Allowance {
    pub fn take_text(&mut self, bytes: u64) -> Result<(), String> {
        self.text = self.text.saturating_add(bytes);
        if self.text > MAX_BYTES { Err(too_many_bytes()) } else { Ok(()) }
    }

    pub fn take_cells(&mut self, cells: u64) -> Result<(), String> {
        self.cells = self.cells.saturating_add(cells);
        let limit = crate::wording::grouped(MAX_CELLS);
        let remedy = "delete any stray cell far from the rest, or save the sheet as CSV";
        let too_many = || format!("spans more than {limit} cells, which is the limit: {remedy}");
        if self.cells > MAX_CELLS { Err(too_many()) } else { Ok(()) }
    }
}

fn too_many_bytes() -> String {
    format!(
        "unpacks to more than {} MiB, which is the limit: save the sheet as CSV",
        MAX_BYTES >> 20
    )
}

/// The whole file, once each part has been unpacked to see its size: what it says of itself may be false.
pub fn unpacked_within_limit(bytes: Bytes) -> Result<Vec<u8>, String> {
    let file = read_at_most(bytes, MAX_BYTES as usize)?.ok_or_else(too_many_bytes)?;
    let mut archive = ZipArchive::new(Cursor::new(&file)).map_err(damaged)?;
    let mut allowance = Allowance::default();
    for place in 0..archive.len() {
        let mut part = archive.by_index(place).map_err(damaged)?.take(MAX_BYTES + 1);
        allowance.take_text(io::copy(&mut part, &mut io::sink()).map_err(damaged)?)?;
    }
    Ok(file)
}
