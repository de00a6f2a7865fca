//! What one line of text is, judged by itself.

use super::inline::{self, Inline};
use super::layers;
use crate::collection::cells::likeness::{
    embedded_row, has_hole, has_red, is_clean, is_near, is_pictures, is_row_like, is_surely_cells,
    is_symbol,
};
use crate::collection::cells::runs::{Run, runs};
use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::tile_cells::is_code;
use crate::collection::cells::words::{
    Word, is_number, is_separator, is_space, size, split, words,
};
use crate::puzzle::Size;

pub struct Line {
    pub number: u64,
    /// As the file has it.
    pub raw: String,
    /// The same in our symbols, if the user has others.
    pub mapped: Option<String>,
    /// In our symbols, without markup.
    pub text: String,
    /// What follows a leading `;`. That is a name, unless a whole board is commented out that way.
    pub name: Option<String>,
    /// Whether a mark makes a comment of just this line.
    pub is_comment: bool,
    pub header: Option<Header>,
    pub kind: Kind,
}

pub enum Kind {
    /// Nothing but white space, comment marks and punctuation.
    Blank,
    /// A table's line between rows, such as `|---|---|`.
    Rule,
    /// The cells of a row, clean or damaged.
    Row {
        cells: String,
        is_spaced: bool,
    },
    Boards(Vec<Inline>),
    Text,
}

#[derive(Clone, Copy)]
pub struct Header {
    pub size: Size,
    /// Whether it is just `N M`, which unlike `(N, M)` or `NxM` is rarely anything else.
    pub is_plain: bool,
}

impl Line {
    pub fn read(number: u64, raw: &str, symbols: &Symbols) -> Self {
        let (name, is_comment, header) = (None, false, None);
        let line = Self {
            number,
            raw: raw.into(),
            mapped: (!symbols.is_empty()).then(|| symbols.apply(raw).into()),
            text: String::new(),
            name,
            is_comment,
            header,
            kind: Kind::Blank,
        };
        if symbols.is_empty() && is_clean(raw) && !raw.contains(is_code) {
            return Self {
                text: raw.into(),
                kind: Kind::Row { cells: raw.into(), is_spaced: false },
                ..line
            };
        }
        let is_name = |name: &&str| {
            let is_row = name.chars().all(is_separator) || is_clean(name) && name.len() > 1;
            !is_row || name.starts_with(' ')
        };
        let name = raw.trim_start_matches(is_space).strip_prefix(';').filter(is_name);
        let own = name.unwrap_or(raw);
        let text = without_markup(&symbols.apply(own));
        let (bare, has_mark) = uncommented(&text);
        let header = if symbols.is_empty() {
            self::header(bare)
        } else {
            self::header(uncommented(&without_markup(own)).0)
        };
        let is_comment = has_mark || name.is_some();
        let layered = if text.contains("/+/") { layers::on_line(own, symbols) } else { Vec::new() };
        let kind = if layered.is_empty() { kind(bare) } else { Kind::Boards(layered) };
        Self { kind, text, name: name.map(String::from), is_comment, header, ..line }
    }

    pub fn cells(&self) -> Option<&str> {
        if let Kind::Row { cells, .. } = &self.kind { Some(cells) } else { None }
    }

    /// Whether it is a row of `width` cells beyond doubt.
    pub fn is_row_of(&self, width: usize) -> bool {
        self.cells().is_some_and(|cells| cells.len() == width && is_clean(cells))
    }

    /// Whether it holds anything but a name, or cells and numbers and what parts them.
    pub fn has_other_text(&self) -> bool {
        let is_of_board =
            |c: char| is_symbol(c) || c.is_ascii_digit() || is_space(c) || ",;|/+*XSxs".contains(c);
        match self.kind {
            Kind::Row { .. } | Kind::Boards(_) if self.is_comment => true,
            _ => self.name.is_none() && !self.text.chars().all(is_of_board),
        }
    }

    /// The number, if that is all it holds.
    pub fn count(&self) -> Option<usize> {
        self.raw.trim_matches(|c| is_space(c) || c == ',' || c == ';').parse().ok()
    }

    /// Whether it is one word of `width` characters, or that many cells apart, in any symbols.
    pub fn may_have_cells(&self, width: usize) -> bool {
        let is_row = |word: &Word| word.text.replace('\u{fe0f}', "").chars().count() == width;
        matches!(&words(&self.text)[..], [word] if is_row(word) && width > 2)
    }

    /// Whether it may be a row of `width` cells, damaged or among other words, given that it touches one.
    pub fn may_be_row(&self, width: usize) -> bool {
        let raw = self.raw.trim_matches(is_space);
        let is_one_word = !raw.contains(' ') && raw.starts_with(['#', '.']);
        let is_damaged = is_near(raw.chars().count(), width) && (is_one_word || is_row_like(raw));
        let is_long_enough =
            |run: &Run| run.len() >= width.max(2) && (self.name.is_none() || run.len() == width);
        self.name.is_none() && is_damaged || self.loose_runs().iter().any(is_long_enough)
    }

    /// Its runs of symbols, unless they are all in boards of the line's own.
    pub fn loose_runs(&self) -> Vec<Run> {
        let runs = runs(&self.text);
        let Kind::Boards(boards) = &self.kind else { return runs };
        // One that lacks a hole or red is more likely a part of another, unless it is spelled `R../..B`.
        let stands_alone = |board: &&Inline| {
            let joined = board.rows.join("/");
            let (has_hole, has_red) = (has_hole(&joined) || joined.contains('+'), has_red(&joined));
            has_hole && has_red || (has_hole || has_red) && self.raw.contains(&joined)
        };
        let in_boards: usize =
            boards.iter().filter(stands_alone).flat_map(|board| &board.rows).map(String::len).sum();
        let left_over = runs.iter().map(Run::len).sum::<usize>().saturating_sub(in_boards);
        if left_over < boards[0].rows[0].len() { Vec::new() } else { runs }
    }
}

/// `text` without what markup, escapes and input methods add.
fn without_markup(text: &str) -> String {
    let narrow = |c: char| {
        if ('！'..='～').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c }
    };
    let text: String = text.replace('…', "...").chars().map(narrow).collect();
    let text = without_tags(text.trim_matches(is_space));
    text.replace("\\r", "").replace("\\n", "/").replace("\\#", "#")
}

/// `text` without the marks of comments and quotations, and whether it is a comment.
fn uncommented(mut text: &str) -> (&str, bool) {
    const MAX_MARKS: usize = 8;
    let mut is_comment = false;
    for _ in 0..MAX_MARKS {
        let (word, rest) = text.split_once(is_space).unwrap_or((text, ""));
        let is_cell = |word: &Word| {
            word.text.chars().count() == 1
                && !word.gap.contains(['"', '\'', '['])
                && !word.text.starts_with(|c| ('1'..='9').contains(&c))
        };
        // In `# .,R`, the `#` is not parted from its neighbour as the cells are.
        let is_parted_alike = |cells: &[Word]| {
            cells.get(1).is_none_or(|second| second.gap.trim() == cells[0].gap.trim())
        };
        let is_wall = |cells: &[Word]| cells.iter().all(is_cell) && is_parted_alike(cells);
        let is_mark = ["*", "-", "--", "%", "!", "/", "*/"].contains(&word)
            || word == "#" && !is_wall(&split(rest));
        let Some(mark) = ["/*", "//", ">"]
            .into_iter()
            .find(|mark| text.starts_with(mark))
            .or(is_mark.then_some(word))
        else {
            break;
        };
        is_comment |= ["//", "#", "--", "%"].contains(&mark);
        text = text[mark.len()..].trim_start_matches(is_space);
    }
    (text, is_comment)
}

/// An HTML tag gives way to nothing, to a line break, or to the end of a table's cell. One that may
/// hold a row stays, as `<row cells="..R"/>` does.
fn without_tags(text: &str) -> String {
    let mut parts = text.split('<');
    let mut bare = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_tag = |tag: &str| {
            tag.trim_start_matches('/').starts_with(|c: char| c.is_ascii_lowercase())
                && !tag.contains('#')
                && runs(tag).iter().all(|run| run.len() < 2)
        };
        match part.split_once('>').filter(|(tag, _)| is_tag(tag)) {
            Some(("/td" | "/th", rest)) => bare.extend([",", rest]),
            Some(("br" | "br/" | "br /" | "/tr" | "/p" | "/div", rest)) => bare.extend(["/", rest]),
            Some((_, rest)) => bare += rest,
            None => bare.extend(["<", part]),
        }
    }
    bare
}

/// `text` without a comment at its end.
fn code(text: &str) -> &str {
    let code = text.split_once(" //").map_or(text, |(code, _)| code);
    // After a string, as in `".R.",  # red`, a `#` is no cell.
    let is_after_string = |before: &str| {
        before.trim_end_matches(|c| " ,+)]".contains(c)).ends_with(['"', '\''])
            && before.matches(['"', '\'']).count().is_multiple_of(2)
    };
    let comment = code.rmatch_indices(" #").take(3).filter(|(at, _)| is_after_string(&code[..*at]));
    let code = comment.last().map_or(code, |(at, _)| &code[..at]);
    code.trim_end_matches("*/").trim_end_matches(is_space)
}

fn header(text: &str) -> Option<Header> {
    let text = code(text);
    let words = split(text);
    // A label may stand before it, as in `Input: 5 7`.
    let words = &words[usize::from(words.first()?.text.ends_with(':'))..];
    let is_plain =
        words.len() > 1 && text.split_whitespace().eq(words.iter().map(|word| &word.text));
    Some(Header { size: size(words)?, is_plain })
}

fn kind(text: &str) -> Kind {
    let text = code(text);
    if text.contains(['|', '+']) && text.contains('-') && text.chars().all(|c| "|+-: ".contains(c))
    {
        return Kind::Rule;
    }
    let words = words(text);
    let boards = inline::find(&words);
    let row = |word: &Word| Kind::Row { cells: word.text.clone(), is_spaced: word.is_spaced };
    let mut rows = words.iter().filter(|word| word.text.len() > 1 && is_surely_cells(&word.text));
    let all = text.trim_matches(is_separator);
    // Each symbol once, in a sentence: `A cell is one of '.', '#', 'O', 'R', 'B'`.
    let is_legend = |word: &Word| {
        words.len() > 3 && word.text.len() == 5 && "#.ORB".chars().all(|c| word.text.contains(c))
    };
    match (&words[..], rows.next(), rows.next()) {
        ([], ..) => Kind::Blank,
        _ if !boards.is_empty() => Kind::Boards(boards),
        ([_, _, ..], ..) if words.iter().all(|word| is_number(&word.text)) => Kind::Text,
        // The `b =` of `b = [` is not two cells.
        ([word], ..)
            if word.text.len() == 2
                && word.text.ends_with('=')
                && text.ends_with(['[', '(', '{', '"', '\'', '`']) =>
        {
            Kind::Text
        }
        ([word], ..) if is_row_like(&word.text) || is_pictures(&word.text) => row(word),
        (_, Some(word), None) if word.is_literal() && !is_legend(word) => row(word),
        _ if is_row_like(all) || embedded_row(all) => {
            Kind::Row { cells: all.into(), is_spaced: false }
        }
        _ => Kind::Text,
    }
}
