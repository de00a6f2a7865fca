//! The table in one player's text.

use super::message;
use super::row::{Header, Row};
use crate::collection::{OPEN_QUOTE, Records, SEPARATORS};

const NO_TABLE: &str = "has no play-test results: they start with a line like \
    `board,name,solved,tilts,resets,seconds,fingerprint`";
const SECOND_TABLE: &str = "a second table starts here, and is left out: a file is one player's, \
    so give each a file of their own";

/// What is wrong with a row, or with the file if there is no line.
pub struct Fault {
    pub line: Option<u64>,
    pub cause: String,
}

/// The rows of `text`. Whatever stands before, between or after them is passed over.
pub fn read(text: &str) -> Vec<Result<Row, Fault>> {
    let lines = Vec::from_iter(
        message::lines(text).into_iter().map(|(number, line)| (number, unquoted(line))),
    );
    let found =
        lines.iter().enumerate().find_map(|(place, (_, line))| Some((place, header_in(line)?)));
    let rows = match found {
        None => return vec![Err(Fault { line: None, cause: NO_TABLE.into() })],
        Some((place, Err(cause))) => return vec![Err(Fault { line: Some(lines[place].0), cause })],
        Some((place, Ok(header))) => rows_under(&header, &lines[place + 1..]),
    };
    if rows.is_empty() {
        return vec![Err(Fault { line: None, cause: "has a header, but no results".into() })];
    }
    rows
}

fn rows_under(header: &Header, lines: &[(u64, String)]) -> Vec<Result<Row, Fault>> {
    let mut table = String::new();
    let mut starts = Vec::new();
    for (_, line) in lines {
        starts.push(table.len());
        table.extend([line, "\n"]);
    }
    let mut records = Records::new(&table, 0, header.separator);
    let mut rows = Vec::new();
    while let Some(record) = records.next() {
        let (number, line) =
            &lines[starts.partition_point(|&start| start <= record.span().start) - 1];
        let fault = |cause: String| Fault { line: Some(*number), cause };
        let cells = Vec::from_iter(record.values().map(str::trim));
        if header_in(line).is_some() {
            rows.push(Err(fault(SECOND_TABLE.into())));
            break;
        } else if record.has_open_quote()
            && (header.is_row(&cells) || record.values().any(|it| it.trim().contains('\n')))
        {
            rows.push(Err(fault(OPEN_QUOTE.into())));
        } else if header.is_row(&cells) {
            rows.push(header.read(&cells).map_err(fault));
        }
    }
    rows
}

/// A spreadsheet that expects another separator takes a line for one cell, and quotes it.
fn unquoted(line: String) -> String {
    if !line.starts_with('"') {
        return line;
    }
    let mut records = Records::new(&line, 0, b',');
    let is_all_quoted = |cell: &&str| line == format!("\"{}\"", cell.replace('"', "\"\""));
    let cell = records.next().map(|record| record.get(0)).filter(is_all_quoted).map(String::from);
    cell.unwrap_or(line)
}

fn header_in(line: &str) -> Option<Result<Header, String>> {
    // Most lines are rows, and are spared four parses.
    let lower = line.to_ascii_lowercase();
    if !lower.contains("solved") && !lower.contains("seconds") {
        return None;
    }
    SEPARATORS.into_iter().find_map(|separator| {
        let mut records = Records::new(line, 0, separator);
        Header::of(&Vec::from_iter(records.next()?.values().map(str::trim)), separator)
    })
}
