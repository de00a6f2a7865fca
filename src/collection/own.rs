//! A user's own columns: those of a table or of JSON that tiltgraph does not compute.

use std::sync::Arc;

use jsonc_parser::Scanner;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::number::Number;
use super::titles::{given, is_computed};
use crate::error::Error;
use crate::wording::{excerpt, guarded};

/// What a board has in a column of the user's own: text, or any other JSON value.
///
/// ```
/// use tiltgraph::{Entry, OwnValue};
///
/// let entry = Entry::new(1, "R.O".parse()?).with_own("id", OwnValue::from_text("007"));
/// let entry = entry.with_own("tags", OwnValue::from_json("[1, 2]")?);
/// assert_eq!(entry.own("id").map(OwnValue::to_json).as_deref(), Some("\"007\""));
/// assert_eq!(entry.own("tags").map(OwnValue::text), Some("[1,2]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct OwnValue {
    text: Box<str>,
    form: Form,
}

/// What a value's text stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Text,
    /// A table's cell, which has no type. It is text, except where a whole column gets a type.
    Cell,
    /// Any JSON value but a string. Null is spelled as nothing.
    Json,
}

impl PartialEq for OwnValue {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && (self.form == Form::Json) == (other.form == Form::Json)
    }
}

impl OwnValue {
    /// Text, which stays text however much it looks like a number.
    pub fn from_text(text: &str) -> Self {
        Self { text: text.into(), form: Form::Text }
    }

    pub(crate) fn from_cell(text: &str) -> Self {
        Self { text: text.into(), form: Form::Cell }
    }

    /// Any JSON value. Numbers keep their spelling, and keys their order.
    ///
    /// # Errors
    /// If `json` is not one.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        if let Ok(text) = serde_json::from_str::<String>(json) {
            return Ok(Self::from_text(&text));
        }
        let not_json = |cause| Error::options(format!("{} is not JSON: {cause}", excerpt(json)));
        serde_json::from_str::<IgnoredAny>(json).map_err(not_json)?;
        let mut tokens = Scanner::new(json, &Default::default());
        let mut compact = String::new();
        while let Ok(Some(_)) = tokens.scan() {
            compact += &json[tokens.token_start()..tokens.token_end()];
        }
        Ok(Self::spelled(&compact))
    }

    /// Any value but a string, which `json` is known to spell.
    pub(crate) fn spelled(json: &str) -> Self {
        Self { text: if json == "null" { "" } else { json }.into(), form: Form::Json }
    }

    /// As a table's cell has it. Null is empty, and a list or an object is its JSON.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// As JSON has it.
    pub fn to_json(&self) -> String {
        match (self.form, self.text()) {
            (Form::Text | Form::Cell, text) => Value::from(text).to_string(),
            (Form::Json, "") => "null".into(),
            (Form::Json, json) => json.into(),
        }
    }

    /// Its text for a table. A number such as `-5` is no formula, so it needs no guard.
    pub(crate) fn guarded(&self) -> String {
        let is_signed = self.text.starts_with(['-', '+']) && self.number().is_some();
        if is_signed { self.text().into() } else { guarded(self.text()) }
    }

    #[cfg(feature = "arrow")]
    pub(crate) fn form(&self) -> Form {
        self.form
    }

    pub(crate) fn number(&self) -> Option<Number> {
        Number::parse(&self.text)
    }
}

/// A column's name, and what one board has in it.
type OwnColumn = (Arc<str>, OwnValue);

/// A board's own columns, in the order of its file. A board from plain text has none, at no cost.
#[derive(Clone, Debug, Default)]
pub(crate) struct OwnColumns {
    columns: Option<Arc<[OwnColumn]>>,
    /// Whether the next board of its file may have others, as in JSON.
    pub may_vary: bool,
}

impl OwnColumns {
    pub fn new(columns: Vec<OwnColumn>, may_vary: bool) -> Self {
        Self { columns: (!columns.is_empty()).then(|| columns.into()), may_vary }
    }

    pub fn all(&self) -> &[OwnColumn] {
        self.columns.as_deref().unwrap_or_default()
    }

    /// The column of that name, or failing that of the name in another letter case.
    pub fn get(&self, name: &str) -> Option<&OwnValue> {
        let exact = self.all().iter().find(|(own, _)| **own == *name);
        let column = exact.or_else(|| self.all().iter().find(|(own, _)| is_same_name(own, name)));
        column.map(|(_, value)| value)
    }

    /// With a `value` in the column of that `name`, which gains `_given` if it is one of ours.
    pub fn with(&self, name: &str, value: OwnValue) -> Self {
        if is_computed(name) {
            return self.with(&given(name, |renamed| self.get(renamed).is_some()), value);
        }
        let mut columns = self.all().to_vec();
        match columns.iter_mut().find(|(own, _)| **own == *name) {
            Some((_, earlier)) => *earlier = value,
            None => columns.push((name.into(), value)),
        }
        Self::new(columns, true)
    }
}

pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() {
        return one.eq_ignore_ascii_case(other);
    }
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}
