//! From the cells that calamine finds to text.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Dimensions, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::Sheet;
use super::limits::{Allowance, unpacked_within_limit};
use super::ods;
use crate::collection::Bytes;

/// The text of each cell that has any, by row and column from 0.
type Cells = BTreeMap<(u32, u32), String>;

/// The error says what is wrong with the file.
pub fn sheets_of(bytes: Bytes, extension: &str) -> Result<Vec<Sheet>, String> {
    let file = unpacked_within_limit(bytes)?;
    let mut allowance = Allowance::default();
    let sheets = if extension == "ods" {
        of_ods(file, &mut allowance)?
    } else {
        of_xlsx(file, &mut allowance)?
    };
    let sheets = sheets.into_iter().filter(|(_, cells)| !cells.is_empty());
    let sheets: Vec<_> = sheets
        .map(|(about, cells)| sheet(about, &cells, &mut allowance))
        .collect::<Result<_, _>>()?;
    if sheets.iter().all(|sheet| sheet.is_hidden) {
        return Err("is a workbook with no sheet that is shown and has cells".into());
    }
    Ok(sheets)
}

pub(super) fn damaged(cause: impl Display) -> String {
    let cause = crate::wording::plain(&cause.to_string());
    format!("cannot be read as a workbook ({cause}): save it again, without a password")
}

/// A cell at a time, since calamine's ranges hold every empty cell between two that are far apart.
fn of_xlsx(
    file: Vec<u8>,
    allowance: &mut Allowance,
) -> Result<Vec<(calamine::Sheet, Cells)>, String> {
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for about in workbook.sheets_metadata().to_vec() {
        if about.typ != SheetType::WorkSheet {
            continue;
        }
        let merged = workbook.merge_cells_by_sheet_name(&about.name).map_err(damaged)?;
        let mut reader = workbook.worksheet_cells_reader(&about.name).map_err(damaged)?;
        let mut cells = Cells::new();
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            add(&mut cells, cell.get_position(), &cell.get_value().clone().into(), allowance)?;
        }
        unmerge(&mut cells, &merged, allowance)?;
        sheets.push((about, cells));
    }
    Ok(sheets)
}

fn of_ods(
    file: Vec<u8>,
    allowance: &mut Allowance,
) -> Result<Vec<(calamine::Sheet, Cells)>, String> {
    let merged = ods::survey(&file)?;
    let mut workbook = Ods::new(Cursor::new(file)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for (about, merged) in workbook.sheets_metadata().to_vec().into_iter().zip(merged) {
        let range = workbook.worksheet_range(&about.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut cells = Cells::new();
        for (row, col, value) in range.used_cells() {
            add(&mut cells, (top + row as u32, left + col as u32), value, allowance)?;
        }
        unmerge(&mut cells, &merged, allowance)?;
        sheets.push((about, cells));
    }
    Ok(sheets)
}

fn add(
    cells: &mut Cells,
    place: (u32, u32),
    value: &Data,
    allowance: &mut Allowance,
) -> Result<(), String> {
    let text = match value {
        Data::DateTime(time) if !time.is_duration() => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                let date = format!("{year}-{month:02}-{day:02}T");
                let date = if time.as_f64() < 1.0 { "" } else { &date };
                format!("{date}{hour:02}:{minute:02}:{second:02}")
            }
        },
        other => other.to_string(),
    };
    allowance.take_text(text.len() as u64)?;
    if !text.is_empty() {
        cells.insert(place, text.replace("\r\n", "\n").replace('\r', "\n"));
    }
    Ok(())
}

/// Gives a merged cell's text to the cells that it covers: a symbol to all, as for a long wall, and
/// other text down its column, as for a world of several levels. A whole board stays one board.
fn unmerge(
    cells: &mut Cells,
    merged: &[Dimensions],
    allowance: &mut Allowance,
) -> Result<(), String> {
    let right = cells.keys().map(|&(_, col)| col).max().unwrap_or(0);
    let mut copies = Vec::new();
    for &Dimensions { start, end } in merged {
        let Some(text) = cells.get(&start).filter(|text| !text.contains(['/', '\n'])) else {
            continue;
        };
        // An emoji may have a second character, which says how to draw it.
        let is_symbol = text.chars().filter(|&it| it != '\u{fe0f}').count() == 1;
        let cols = start.1..=if is_symbol { end.1.min(right) } else { start.1 };
        let rows = start.0..=end.0;
        allowance.take_cells(end.0.saturating_sub(start.0).into())?;
        // A row that has nothing of its own is only there to make the one above it taller.
        let is_used =
            |&row: &u32| is_symbol || cells.range((row, 0)..=(row, u32::MAX)).next().is_some();
        for place in rows.filter(is_used).flat_map(|row| cols.clone().map(move |col| (row, col))) {
            allowance.take_cells(1)?;
            allowance.take_text(text.len() as u64)?;
            copies.push((place, text.clone()));
        }
    }
    cells.extend(copies);
    Ok(())
}

fn sheet(
    about: calamine::Sheet,
    cells: &Cells,
    allowance: &mut Allowance,
) -> Result<Sheet, String> {
    let ends = |(first, last): (u32, u32), &(_, col): &(u32, u32)| (first.min(col), last.max(col));
    let (left, right) = cells.keys().fold((u32::MAX, 0), ends);
    let bottom = cells.keys().next_back().map_or(0, |&(row, _)| row);
    allowance.take_cells((u64::from(bottom) + 1).saturating_mul(u64::from(right - left) + 1))?;
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut row_starts = Vec::new();
    let mut line = 1;
    // An empty cell at the end keeps a lone column from being split at another separator, or quoted.
    let right = right.max(left.saturating_add(1));
    for row in 0..=bottom {
        let values = (left..=right).map(|col| cells.get(&(row, col)).map_or("", String::as_str));
        row_starts.push(line);
        line += 1 + values.clone().map(|it| it.matches('\n').count() as u64).sum::<u64>();
        writer.write_record(values).map_err(damaged)?;
    }
    let text = writer.into_inner().map_err(damaged)?;
    let is_hidden = about.visible != SheetVisible::Visible;
    Ok(Sheet { name: about.name, is_hidden, text, row_starts })
}
