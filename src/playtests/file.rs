//! The table in one player's text, as a spreadsheet or a chat message has left it.

use super::row::{Header, Row};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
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
    let (mut header, mut rows) = (None::<Header>, Vec::new());
    for (number, line) in lines(text) {
        let fault = |cause| Fault { line: Some(number), cause };
        match (header_in(&line), &header) {
            (Some(Ok(found)), _) if rows.is_empty() => header = Some(found),
            (Some(Err(cause)), None) => return vec![Err(fault(cause))],
            (Some(_), _) => {
                rows.push(Err(fault(SECOND_TABLE.into())));
                break;
            }
            (None, Some(header)) => {
                let cells = cells(&line, header.separator);
                if header.is_row(&cells) {
                    rows.push(header.read(&cells).map_err(fault));
                }
            }
            (None, None) => {}
        }
    }
    if rows.is_empty() {
        let cause = if header.is_some() { "has a header, but no results" } else { NO_TABLE };
        rows.push(Err(Fault { line: None, cause: cause.into() }));
    }
    rows
}

/// The lines with their numbers, without what a message has put round them.
fn lines(text: &str) -> Vec<(u64, String)> {
    let mut lines = Vec::new();
    let joined = |all: String, (_, more): (u64, &str)| all + " " + more;
    let mut rest = (1..).zip(text.lines().map(bare));
    while let Some((number, line)) = rest.next() {
        if let Some(width) = width_if_run_together(line) {
            // Such a line may have been wrapped since, at any space.
            let all = rest.by_ref().fold(line.to_owned(), joined);
            lines.extend(broken_up(&all, width).into_iter().map(|row| (number, bare(row).into())));
        } else {
            let more = lines_of_open_cell(line, rest.clone().map(|(_, line)| line));
            lines.push((number, rest.by_ref().take(more).fold(line.to_owned(), joined)));
        }
    }
    lines
}

/// How many of the `following` lines belong to a quoted cell that `line` leaves open, such as a
/// tester's remark. None do if that cell would swallow a row: then the quote is a stray one.
fn lines_of_open_cell<'a>(line: &str, following: impl Iterator<Item = &'a str>) -> usize {
    const MAX_LINES: usize = 20;
    const SEPARATORS_OF_A_ROW: usize = 4;
    let has_odd_quotes = |line: &str| line.matches('"').count() % 2 == 1;
    let Some((_, start)) = line.rsplit_once('"').filter(|_| has_odd_quotes(line)) else { return 0 };
    let mut separators = start.matches(SEPARATORS).count();
    for (taken, line) in (1..=MAX_LINES).zip(following) {
        separators += line.split('"').next().unwrap_or(line).matches(SEPARATORS).count();
        if has_odd_quotes(line) && separators < SEPARATORS_OF_A_ROW {
            return taken;
        }
    }
    0
}

/// Without a mail's `>`, a fence, or the words before a header, as in `[9:15, Monday] Me: board,name,…`.
fn bare(line: &str) -> &str {
    let line = line.trim_start_matches(['>', ' ', '`']).trim_end_matches([' ', '`']);
    match line.find("board,name,solved,") {
        Some(start) if !line[..start].ends_with([',', '"']) => &line[start..],
        _ => line,
    }
}

/// The number of columns, if `line` is the page's header with the first row after it, past a space.
fn width_if_run_together(line: &str) -> Option<usize> {
    let (header, rest) = line.split_once(char::is_whitespace)?;
    let has_row = rest.trim_start().split_once(',')?.0.parse::<u64>().is_ok();
    (header.starts_with("board,name,solved,") && has_row).then(|| header.split(',').count())
}

/// Puts back the line breaks that became spaces. Only names have spaces of their own, so one in the
/// last of `width` cells ends the row: `1,a b,4.0 2,c,7.5` is `1,a b,4.0` and `2,c,7.5`.
fn broken_up(text: &str, width: usize) -> Vec<&str> {
    let (mut cell, mut is_quoted) = (1, false);
    let ends_row = |c: char| {
        is_quoted ^= c == '"';
        cell += usize::from(c == ',' && !is_quoted);
        let is_end = c.is_whitespace() && !is_quoted && cell >= width;
        if is_end {
            cell = 1;
        }
        is_end
    };
    text.split(ends_row).collect()
}

fn header_in(line: &str) -> Option<Result<Header, String>> {
    // Most lines are rows, and are spared four parses.
    let lower = line.to_ascii_lowercase();
    if !lower.contains("solved") && !lower.contains("seconds") {
        return None;
    }
    SEPARATORS.into_iter().find_map(|separator| Header::of(&cells(line, separator), separator))
}

/// A line at a time, so that a stray quote spoils no other row.
fn cells(line: &str, separator: char) -> Vec<String> {
    let parse = |line: &str| -> Vec<String> {
        let mut parser = csv::ReaderBuilder::new();
        parser.delimiter(separator as u8).has_headers(false);
        let record = parser.from_reader(line.as_bytes()).into_records().flatten().next();
        record.iter().flatten().map(|cell| cell.trim().to_owned()).collect()
    };
    match parse(line) {
        // A spreadsheet that expects another separator takes the line for one cell, and quotes it.
        cells if cells.len() == 1 => parse(&cells[0]),
        cells => cells,
    }
}
