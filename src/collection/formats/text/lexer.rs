//! Lines to tokens. Comment marks and remarks are left out, and headers and names are told apart.

use super::likeness::is_like_a_row;
use super::runs::{is_first_of_spaced_cells, join_spaced_cells};
use super::tokens::{Kind, Line, Margin, Passage, Run, Spacing, Token};
use crate::collection::cells::signs::{Sign, is_number, scan, size};
use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::{Content, Glyph, Row, Span};
use crate::puzzle::{LAYER_MARK, Size};

pub fn lex<'a>(text: &'a str, span: Span, symbols: &'a Symbols) -> Passage<'a> {
    let passage = Passage { text, symbols, tokens: Vec::new(), lines: Vec::new() };
    let mut lexer = Lexer { passage, rows_of_two_due: 0, is_behind_semicolons: false };
    let mut lines = lines_in(text, span).filter(|line| !is_rule(&text[line.clone()], symbols)).peekable();
    while let Some(line) = lines.next() {
        lexer.add_line(line, lines.peek());
    }
    join_spaced_cells(&mut lexer.passage);
    lexer.passage
}

fn lines_in(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let mut end = span.start;
    text[span].split_inclusive('\n').map(move |line| {
        let start = end;
        end += line.len();
        start..start + line.trim_end_matches(['\r', '\n']).len()
    })
}

/// Whether it is a table's line between rows, such as `|---|---|` or `+--+--+`.
fn is_rule(line: &str, symbols: &Symbols) -> bool {
    let line = line.trim_start_matches(['#', '/', '>', ' ']);
    line.chars().all(|c| "|+-: ".contains(c))
        && line.contains(['|', '+'])
        && line.contains('-')
        && symbols.listed_at("-").is_none()
}

struct Lexer<'a> {
    passage: Passage<'a>,
    /// Where digits are symbols, a row of two cells looks like a header. So many are known to come.
    rows_of_two_due: usize,
    /// Whether the last line was part of a board that is commented out with `;`.
    is_behind_semicolons: bool,
}

impl Lexer<'_> {
    fn add_line(&mut self, mut span: Span, next: Option<&Span>) {
        let line = self.passage.lines.len();
        let mut margin = Margin::None;
        let name = self.after_semicolon(&span);
        self.is_behind_semicolons = name.as_ref().is_some_and(|it| self.is_commented_out(it, next));
        let mut tokens = match name {
            Some(rest) if self.is_behind_semicolons => {
                margin = Margin::Comment;
                self.words(rest)
            }
            Some(name) => vec![Token { kind: Kind::Name, span: name, line }],
            None => self.words(span.clone()),
        };
        if margin == Margin::None {
            margin = self.drop_margin(&mut tokens);
        }
        self.drop_remark(&mut tokens);
        if let (Some(first), Some(last)) = (tokens.first(), tokens.last()) {
            span = first.span.start..last.span.end;
        }
        self.find_headers(&mut tokens);
        let is_prose = |token: &Token| token.is_word() || token.is_single();
        if margin == Margin::Comment && tokens.iter().all(is_prose) && tokens.iter().any(Token::is_word) {
            tokens = vec![Token { kind: Kind::Remark, span: span.clone(), line }];
        }
        self.passage.tokens.append(&mut tokens);
        self.passage.lines.push(Line { span, tokens: 0..0, margin });
    }

    /// What follows the `;` that starts `line`, unless that is a separator, as in `;R;.`.
    fn after_semicolon(&self, line: &Span) -> Option<Span> {
        let Passage { text, symbols, .. } = self.passage;
        let mut signs = scan(text, line.clone(), symbols).skip_while(|(sign, span)| {
            *sign == Sign::Space || text[span.clone()].trim().is_empty()
        });
        let (_, mark) = signs.next().filter(|(sign, it)| *sign == Sign::Separator && &text[it.clone()] == ";")?;
        let rest = mark.end..line.end;
        let is_row = signs.all(|(sign, _)| matches!(sign, Sign::Separator | Sign::Symbol(Some(_))));
        (text[rest.clone()].starts_with(' ') || !is_row).then_some(rest)
    }

    /// `;` is a comment mark, and starts no name, where two lines in a row have a board behind it.
    fn is_commented_out(&self, rest: &Span, next_line: Option<&Span>) -> bool {
        let text = self.passage.text;
        let has_only = |rest: &Span, is_it: &dyn Fn(&Row) -> bool| {
            let words = self.words(rest.clone());
            words.iter().all(|word| word.is_mark() || word.row().is_some_and(|row| is_like_a_row(row, text)))
                && words.iter().filter_map(Token::row).any(is_it)
        };
        let is_row = |row: &Row| row.has(Content::is_terrain) || row.has(Content::is_marble) && row.strays() == 0;
        if self.is_behind_semicolons {
            return has_only(rest, &|_| true);
        }
        let next = next_line.and_then(|line| self.after_semicolon(line));
        next.is_some_and(|next| has_only(&next, &is_row))
            && (size(text[rest.clone()].trim()).is_some() || has_only(rest, &is_row))
    }

    /// The words and marks in `span`. Any word that could be a row or a cell is a run.
    fn words(&self, span: Span) -> Vec<Token> {
        let Passage { text, symbols, .. } = self.passage;
        let line = self.passage.lines.len();
        let mut tokens = Vec::new();
        let mut glyphs = Vec::new();
        for (sign, span) in scan(text, span, symbols) {
            let kind = match sign {
                Sign::Symbol(content) => {
                    glyphs.push(Glyph { span, content });
                    continue;
                }
                Sign::Space => None,
                Sign::Separator => Some(Kind::Separator),
                Sign::Quote => Some(Kind::Quote),
                Sign::Open => Some(Kind::Open),
                Sign::Close => Some(Kind::Close),
                Sign::Break => Some(Kind::Break),
                Sign::Comment => Some(Kind::Comment),
                Sign::Punctuation => Some(Kind::Word),
            };
            self.end_word(&mut tokens, &mut glyphs, sign);
            tokens.extend(kind.map(|kind| Token { kind, span, line }));
        }
        self.end_word(&mut tokens, &mut glyphs, Sign::Space);
        mark_joins(&mut tokens, text);
        tokens
    }

    /// Moves the `glyphs` of a word, which `next` follows, to the `tokens` of its line.
    fn end_word(&self, tokens: &mut Vec<Token>, glyphs: &mut Vec<Glyph>, next: Sign) {
        if glyphs.is_empty() {
            return;
        }
        let text = self.passage.text;
        let row = Row::of(std::mem::take(glyphs));
        let span = row.span.clone();
        let before = tokens.last().filter(|token| token.span.end == span.start).map(|it| &it.kind);
        let is_in_quotes = matches!((before, next), (Some(Kind::Quote), Sign::Quote));
        let is_in_string = is_in_quotes || matches!(before, Some(Kind::Break)) || next == Sign::Break;
        // Where a space is a symbol, those that indent code or follow a comma are still none.
        let is_own_line = before.is_none() && next == Sign::Space;
        if text[span.clone()].trim().is_empty() && !is_in_string && !is_own_line {
            return;
        }
        let kind = if next == Sign::Open && (row.strays() > 0 || !row.has(Content::is_terrain)) {
            Kind::Call
        } else if is_in_string || row.width() == 1 || is_like_a_row(&row, text) {
            Kind::Run(Box::new(Run { row, spacing: Spacing::Tight }))
        } else {
            Kind::Word
        };
        tokens.push(Token { kind, span, line: self.passage.lines.len() });
    }

    /// Drops the marks of comments and quotations from the start of a line.
    fn drop_margin(&self, tokens: &mut Vec<Token>) -> Margin {
        let text = self.passage.text;
        let is_below_margin = self.passage.lines.last().is_some_and(|it| it.margin != Margin::None);
        let mut margin = Margin::None;
        let mut marks = 0;
        while let Some(token) = tokens.get(marks) {
            let is_last = marks + 1 == tokens.len();
            let is_joined = tokens.get(marks + 1).is_some_and(|it| matches!(it.kind, Kind::Break | Kind::Close));
            let could_be_row = token.row().is_some_and(|row| is_like_a_row(row, text));
            let is_cell = could_be_row
                && (is_last && !is_below_margin || is_joined || is_first_of_spaced_cells(&tokens[marks..], text));
            margin = match &text[token.span.clone()] {
                _ if is_cell => break,
                "//" | "#" | "--" | "%" => Margin::Comment,
                // The third slash of `///`, and the second star of `/**`.
                "/" | "!" | "*" if margin != Margin::None => margin,
                "/*" | "*" | ">" | "-" if margin == Margin::None => Margin::Block,
                ">" => margin,
                _ => break,
            };
            marks += 1;
        }
        tokens.drain(..marks);
        margin
    }

    /// Drops the end of `"R.O", // top` or `R.O  # top`, unless that could hide a board.
    fn drop_remark(&self, tokens: &mut Vec<Token>) {
        let text = self.passage.text;
        let starts_remark = |three: &[Token]| {
            let [before, mark, after] = three else { return false };
            let spaces = text[before.span.end..mark.span.start].matches(' ').count();
            let is_next_cell = spaces < 2 && (before.is_single() || matches!(before.kind, Kind::Separator) && spaces == 0);
            &text[mark.span.clone()] == "#" && spaces > 0 && !is_next_cell && after.is_word()
        };
        let hash = tokens.windows(3).position(starts_remark).map(|before| before + 1);
        let slashes = tokens.iter().position(|token| matches!(token.kind, Kind::Comment));
        let Some(start) = hash.into_iter().chain(slashes).min() else { return };
        let is_row = |row: &Row| row.width() > 2 && row.has(Content::is_terrain);
        if !tokens[start..].iter().any(|token| token.row().is_some_and(is_row) || matches!(token.kind, Kind::Close | Kind::Quote) && &text[tokens[start].span.clone()] == "/*") {
            tokens.truncate(start);
        }
    }

    /// Makes one token of each `5 7`, `5x7` or `5,7` that rows could follow.
    fn find_headers(&mut self, tokens: &mut Vec<Token>) {
        if self.rows_of_two_due > 0 && matches!(&tokens[..], [one, two] if one.is_single() && two.is_single()) {
            self.rows_of_two_due -= 1;
            return;
        }
        let mut skipped = 0;
        let headers = Vec::from_iter((0..tokens.len()).map(|at| self.header_at(tokens, at)));
        for (token, header) in std::mem::take(tokens).into_iter().zip(headers) {
            match header {
                _ if skipped > 0 => skipped -= 1,
                Some((size, length, end)) => {
                    let is_like_a_row = self.passage.symbols.listed_at("1").or(self.passage.symbols.listed_at("2")).is_some();
                    self.rows_of_two_due = if size.cols == 2 && is_like_a_row { size.rows } else { 0 };
                    skipped = length - 1;
                    tokens.push(Token { kind: Kind::Size(size), span: token.span.start..end, line: token.line });
                }
                None => tokens.push(token),
            }
        }
    }

    /// The size that the tokens of a line give from `at` on, how many they are, and where they end.
    fn header_at(&self, tokens: &[Token], at: usize) -> Option<(Size, usize, usize)> {
        let text = self.passage.text;
        let spelling = |token: &Token| &text[token.span.clone()];
        let start = tokens[at].span.start;
        if !text.as_bytes()[start..].first()?.is_ascii_digit() || matches!(tokens[at].kind, Kind::Name) {
            return None;
        }
        let (size, length) = (1..=3).find_map(|length| {
            Some((size(text[start..tokens.get(at + length - 1)?.span.end].trim_end())?, length))
        })?;
        let end = tokens[at + length - 1].span.end;
        let (before, after) = (&tokens[..at], &tokens[at + length..]);
        let is_fit = if text[start..end].contains([',', ';', '|']) {
            // Elsewhere than alone in a row of a spreadsheet, these are the arguments of a call.
            before.iter().chain(after).all(|token| matches!(token.kind, Kind::Separator))
        } else {
            // A label, a string or another board may stand before it, and rows after it.
            let is_apart = |token: &Token| match &token.kind {
                Kind::Run(run) => run.row.width() > 1 && !is_number(spelling(token)),
                Kind::Quote | Kind::Break => true,
                _ => false,
            };
            let is_a_row = length == 1 && tokens[at].row().is_some_and(|row| row.strays() == 0 && !text[start..end].contains(' '));
            !is_a_row
                && before.last().is_none_or(|it| is_apart(it) || [":", "="].contains(&spelling(it)) || matches!(it.kind, Kind::Open) && after.is_empty())
                && (after.first().is_none_or(is_apart) || after.iter().all(|it| matches!(it.kind, Kind::Separator)))
        };
        is_fit.then_some((size, length, end))
    }
}

/// In code, a `+` outside the quotes joins strings, and is no mark between layers.
fn mark_joins(tokens: &mut [Token], text: &str) {
    let has_strings = tokens.iter().any(|token| matches!(token.kind, Kind::Quote));
    let mut is_outside = has_strings;
    for token in tokens.iter_mut().filter(|_| has_strings) {
        is_outside ^= matches!(token.kind, Kind::Quote);
        if is_outside && text[token.span.clone()].trim() == LAYER_MARK {
            token.kind = Kind::Join;
        }
    }
}
