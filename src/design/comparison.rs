//! The conditions that are written with `<`, `<=`, `>`, `>=`, `!=` or `==`.

use super::key::Key;
use crate::collection::OwnValue;
use crate::tables::Record;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Less,
    AtMost,
    More,
    AtLeast,
    Unequal,
    Equal,
}

/// What a column is held against.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Operand {
    Value(OwnValue),
    Column(Key),
}

impl Operator {
    /// Those of two characters come first, since the others begin them.
    const SPELLINGS: [(&str, Self); 6] = [
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("!=", Self::Unequal),
        ("==", Self::Equal),
        ("<", Self::Less),
        (">", Self::More),
    ];

    /// The two sides of `text` and what stands between them, unless it is of the form `COLUMN=VALUE`.
    /// That form wins, so that `time>10=yes` speaks of a title of the user's own.
    pub fn split(text: &str) -> Option<(&str, Self, &str)> {
        let at = match text.find('=') {
            Some(at) if text[..at].ends_with(['<', '>', '!']) => at - 1,
            Some(at) => at,
            None => text.find(['<', '>'])?,
        };
        let (left, rest) = text.split_at(at);
        let mut spellings = Self::SPELLINGS.into_iter();
        let (operator, right) =
            spellings.find_map(|(sign, it)| Some((it, rest.strip_prefix(sign)?)))?;
        Some((left, operator, right.trim()))
    }

    pub fn needs_numbers(self) -> bool {
        !matches!(self, Self::Unequal | Self::Equal)
    }

    /// A board that lacks a number to compare meets no such condition, so that none passes unseen.
    pub fn holds(self, key: &Key, operand: &Operand, record: &Record) -> bool {
        let (other, is_measure) = match operand {
            Operand::Value(value) => (Some(value.clone()), false),
            Operand::Column(column) => (column.value(record), column.is_measure()),
        };
        let value = key.value(record);
        if self.needs_numbers() || is_measure || key.is_measure() {
            let number = |value: Option<OwnValue>| value?.number();
            return number(value).zip(number(other)).is_some_and(|(one, other)| match self {
                Self::Less => one < other,
                Self::AtMost => one <= other,
                Self::More => one > other,
                Self::AtLeast => one >= other,
                Self::Unequal => one != other,
                Self::Equal => one == other,
            });
        }
        let [value, other] = [value, other].map(|it| it.unwrap_or(OwnValue::from_text("")));
        are_equal(&value, &other) == (self == Self::Equal)
    }
}

/// Letter case does not count, since spreadsheets write `TRUE`. `7.0` is `7`, and `2,5` is `2.5`. But
/// a zero that adds nothing to a number makes it a label: `007` is not `7`, nor level `1.10` level `1.1`.
pub(super) fn are_equal(one: &OwnValue, other: &OwnValue) -> bool {
    let amount = |value: &OwnValue| {
        let text = value.text().trim();
        let number = value.number()?;
        let has_leading_zero = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        let has_trailing_zero =
            text.ends_with('0') && !number.is_whole() && !text.contains(['e', 'E']);
        (!has_leading_zero && !has_trailing_zero).then_some(number)
    };
    one.text().trim().to_lowercase() == other.text().trim().to_lowercase()
        || amount(one).is_some() && amount(one) == amount(other)
}
