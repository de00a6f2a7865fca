//! A player's table, without what a mail or a chat has done to it.

const HEADER_START: &str = "board,name,solved,";

/// The lines of `text` as they were sent, each with its number.
pub fn lines(text: &str) -> Vec<(u64, String)> {
    let mut lines = Vec::new();
    let mut rest = (1..).zip(text.lines().map(bare));
    while let Some((number, line)) = rest.next() {
        let Some(width) = width_if_run_together(line) else {
            lines.push((number, line.into()));
            continue;
        };
        // Such a line may have been wrapped since, at any space.
        let all = rest.by_ref().fold(line.to_owned(), |all, (_, more)| all + " " + more);
        lines.extend(broken_up(&all, width).into_iter().map(|row| (number, bare(row).into())));
    }
    lines
}

/// Without a mail's `>`, a fence, or the words before a header, as in `[9:15, Monday] Me: board,name,…`.
fn bare(line: &str) -> &str {
    let line = line.trim_start_matches(['>', ' ', '`']).trim_end_matches([' ', '`']);
    match line.find(HEADER_START) {
        Some(start) if !line[..start].ends_with([',', '"']) => &line[start..],
        _ => line,
    }
}

/// The number of columns, if `line` is the page's header with the first row after it, past a space.
fn width_if_run_together(line: &str) -> Option<usize> {
    let (header, rest) = line.split_once(char::is_whitespace)?;
    let has_row = rest.trim_start().split_once(',')?.0.parse::<u64>().is_ok();
    (header.starts_with(HEADER_START) && has_row).then(|| header.split(',').count())
}

/// Puts back the line breaks that became spaces. Only names have spaces of their own, so one in the
/// last of `width` cells ends the row: `1,a b,4.0 2,c,7.5` is `1,a b,4.0` and `2,c,7.5`.
fn broken_up(text: &str, width: usize) -> Vec<&str> {
    let mut cell = 1;
    let mut is_quoted = false;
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
