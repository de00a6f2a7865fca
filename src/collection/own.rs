//! A user's own columns: those of a table or of JSON that tiltgraph does not compute.

use std::sync::Arc;

use serde_json::Value;

use crate::error::Error;
use crate::wording::{excerpt, guarded};

/// The columns that are computed afresh wherever an input has them. A test holds this list to
/// [`Column::ALL`](crate::Column::ALL).
#[rustfmt::skip]
const COMPUTED: &[&str] = &[
    "board", "name", "source", "line", "rows", "cols", "reds", "blues", "solvable", "moves",
    "within_limit", "solution", "optimal_solutions", "states", "edges", "losing_tilts",
    "escape_states", "unsolvable_states", "max_depth", "max_distance", "moves_to_strand",
    "search_states", "luck_bits", "detours", "solution_traps", "difficulty", "tier", "fingerprint",
    "grid", "collection", "moves_without_blue", "stoppers", "walls", "blue_matters", "obstacle",
];

pub(crate) fn is_computed(name: &str) -> bool {
    let name = name.trim();
    COMPUTED.iter().any(|computed| computed.eq_ignore_ascii_case(name))
}

/// How many of a record's first columns can shape its board, as `tiles` and `width` do. In a record
/// that we wrote, what follows our measures was carried along, and the grid is whole without it.
pub(super) fn shaping_columns<'a>(titles: impl Iterator<Item = &'a str>) -> usize {
    // Every release has written these in a row, from `optimal_solutions` to `fingerprint`.
    let measures = &COMPUTED[12..28];
    let titles = Vec::from_iter(titles);
    titles.windows(measures.len()).position(|run| run == measures).unwrap_or(titles.len())
}

/// The titles that give the width of a flat grid. Our own `cols` is renewed, and so may be stale.
pub(super) fn width_titles(is_ours: bool) -> &'static [&'static str] {
    if is_ours { &["width"] } else { &["width", "cols", "columns"] }
}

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnValue {
    text: Box<str>,
    /// Whether `text` spells a JSON value that is no string. Null is spelled as nothing.
    is_json: bool,
}

impl OwnValue {
    /// Text, which stays text however much it looks like a number.
    pub fn from_text(text: &str) -> Self {
        Self { text: text.into(), is_json: false }
    }

    /// Any JSON value.
    ///
    /// # Errors
    /// If `json` is not one.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        let not_json = |cause| Error::options(format!("{} is not JSON: {cause}", excerpt(json)));
        serde_json::from_str(json).map(Self::of).map_err(not_json)
    }

    pub(crate) fn of(value: Value) -> Self {
        match value {
            Value::String(text) => Self { text: text.into(), is_json: false },
            Value::Null => Self { text: "".into(), is_json: true },
            other => Self { text: other.to_string().into(), is_json: true },
        }
    }

    /// A number, a list or an object, which `json` is known to spell.
    pub(super) fn spelled(json: String) -> Self {
        Self { text: json.into(), is_json: true }
    }

    /// As a table's cell has it. Null is empty, and a list or an object is its JSON.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// As JSON has it.
    pub fn to_json(&self) -> String {
        match (self.is_json, self.text()) {
            (false, text) => Value::from(text).to_string(),
            (true, "") => "null".into(),
            (true, json) => json.into(),
        }
    }

    /// Its text for a table. A number such as `-5` is no formula, so it needs no guard.
    pub(crate) fn guarded(&self) -> String {
        if self.number().is_some() { self.text().into() } else { guarded(self.text()) }
    }

    /// The number that it spells, as `-2.5` and `007` do. So does `2,5`, but `1,000` may be two.
    pub(crate) fn number(&self) -> Option<f64> {
        let text = self.text.trim();
        let has_decimal_comma = text.split_once(',').is_some_and(|(_, rest)| rest.len() != 3);
        let number = if has_decimal_comma { text.replace(',', ".").parse() } else { text.parse() };
        number.ok().filter(|number: &f64| number.is_finite())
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

    pub fn with(&self, name: &str, value: OwnValue) -> Self {
        let mut columns = self.all().to_vec();
        match columns.iter_mut().find(|(own, _)| **own == *name) {
            Some((_, earlier)) => *earlier = value,
            None => columns.push((name.into(), value)),
        }
        Self::new(columns, true)
    }
}

pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() {
        return one.eq_ignore_ascii_case(other);
    }
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

#[test]
fn the_computed_columns_are_those_of_the_table() {
    let names = crate::Column::ALL.iter().map(crate::Column::name);
    assert_eq!(Vec::from_iter(names), COMPUTED);
}
