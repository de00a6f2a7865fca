//! How the user says that the files are written.

use encoding_rs::Encoding;

use super::cells::symbols::Symbols;
use super::own::{is_computed, is_same_name};
use crate::wording::excerpt;

/// How many of a file's columns or keys a message lists.
const MAX_LISTED: usize = 20;

#[derive(Clone, Default)]
pub struct Dialect {
    pub encoding: Option<&'static Encoding>,
    pub symbols: Symbols,
    pub grid_field: Option<String>,
    /// Whether each cell needs its span, and the columns that tiltgraph computes are kept too.
    pub is_for_editing: bool,
}

impl Dialect {
    /// The column or key that holds the boards.
    pub fn field(&self) -> &str {
        self.grid_field.as_deref().unwrap_or("grid")
    }

    /// Whether a board in our own spelling may skip the lexer.
    pub fn takes_shortcut(&self) -> bool {
        self.symbols.is_empty() && !self.is_for_editing
    }

    /// Whether a column with this title, which is not the grid's, stays with its board.
    pub fn is_own(&self, title: &str) -> bool {
        if self.is_for_editing {
            !title.eq_ignore_ascii_case("name")
        } else {
            !title.is_empty() && !is_computed(title)
        }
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

/// A title without what may cling to it. Files that are joined have a byte order mark inside.
pub fn bare(title: &str) -> &str {
    title.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}'))
}

pub fn is_title(cell: &str, title: &str) -> bool {
    is_same_name(bare(cell).trim_matches('\''), title)
}
