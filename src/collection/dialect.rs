//! How the user says that the files are written.

use encoding_rs::Encoding;

use super::cells::symbols::Symbols;
use super::own::is_same_name;
use crate::wording::excerpt;

/// How many of a file's columns or keys a message lists.
const MAX_LISTED: usize = 20;

#[derive(Clone, Default)]
pub struct Dialect {
    pub encoding: Option<&'static Encoding>,
    pub symbols: Symbols,
    pub grid_field: Option<String>,
    /// Whether each cell and each field needs its span.
    pub is_for_editing: bool,
}

/// As much of a [`Dialect`] as has been said in one place.
#[derive(Clone, Default)]
pub struct Said {
    encoding: Option<&'static Encoding>,
    symbols: Option<Symbols>,
    pub grid_field: Option<String>,
}

impl Said {
    pub fn set_encoding(&mut self, label: &str) -> Result<(), String> {
        encoding_named(label).map(|encoding| self.encoding = Some(encoding))
    }

    pub fn set_symbols(&mut self, list: &str) -> Result<(), String> {
        Symbols::parse(list).map(|symbols| self.symbols = Some(symbols))
    }

    /// What it leaves open is taken from `elsewhere`.
    pub fn dialect(&self, elsewhere: Option<&Self>) -> Dialect {
        let elsewhere = elsewhere.unwrap_or(self);
        Dialect {
            encoding: self.encoding.or(elsewhere.encoding),
            symbols: self
                .symbols
                .as_ref()
                .or(elsewhere.symbols.as_ref())
                .cloned()
                .unwrap_or_default(),
            grid_field: self.grid_field.as_ref().or(elsewhere.grid_field.as_ref()).cloned(),
            is_for_editing: false,
        }
    }
}

impl Dialect {
    /// From the user's own words for it.
    pub fn of(
        encoding: Option<&str>,
        symbols: &str,
        grid_field: Option<String>,
    ) -> Result<Self, String> {
        let encoding = encoding.map(encoding_named).transpose()?;
        Ok(Self { encoding, symbols: Symbols::parse(symbols)?, grid_field, is_for_editing: false })
    }

    /// The column or key that holds the boards.
    pub fn field(&self) -> &str {
        self.grid_field.as_deref().unwrap_or("grid")
    }

    /// Whether a board in our own spelling may skip the lexer.
    pub fn takes_shortcut(&self) -> bool {
        self.symbols.is_empty() && !self.is_for_editing
    }

    /// What is wrong with a file whose columns or keys are these `others`.
    pub fn lacks(&self, what: &str, others: impl Iterator<Item = impl AsRef<str>>) -> String {
        let mut listed = Vec::new();
        for other in others.map(|other| excerpt(bare(other.as_ref()))) {
            if listed.len() < MAX_LISTED && other != "``" && !listed.contains(&other) {
                listed.push(other);
            }
        }
        let field = excerpt(self.field());
        format!("has no {what} {field} with boards: give ‹grid_field› one of {}", listed.join(", "))
    }
}

fn encoding_named(label: &str) -> Result<&'static Encoding, String> {
    let remedy = "give a WHATWG label such as utf-8, euc-kr or shift_jis";
    let encoding = Encoding::for_label_no_replacement(label.as_bytes());
    encoding.ok_or_else(|| format!("{} is no encoding: {remedy}", excerpt(label)))
}

/// A title without what may cling to it. Files that are joined have a byte order mark inside.
pub fn bare(title: &str) -> &str {
    title.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}'))
}

pub fn is_title(cell: &str, title: &str) -> bool {
    is_same_name(bare(cell).trim_matches('\''), title)
}
