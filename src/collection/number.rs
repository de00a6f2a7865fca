//! A user's number, exactly as large as it is written. A float would merge long ids.

use std::cmp::Ordering;

/// `-0.digits × 10^exponent`, or the same without the minus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    is_negative: bool,
    exponent: i64,
    /// With no zero at either end, so zero has none.
    digits: String,
}

impl Number {
    /// The number that `text` spells, as `-2.5`, `007`, `1e5`, `2,5` and `1,500,000` do.
    /// [`has_two_readings`] tells why `1,500` does not.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let power: i32 = power.parse().ok()?;
        let (whole, fraction) = split_at_decimal_mark(unsigned(mantissa))?;
        let digits = whole + fraction;
        if !are_digits(&digits) {
            return None;
        }
        let significant = digits.trim_start_matches('0');
        if significant.is_empty() {
            return Some(Self { is_negative: false, exponent: i64::MIN, digits: String::new() });
        }
        Some(Self {
            is_negative: text.starts_with('-'),
            exponent: i64::from(power) + significant.len() as i64 - fraction.len() as i64,
            digits: significant.trim_end_matches('0').into(),
        })
    }

    pub fn is_whole(&self) -> bool {
        self.digits.is_empty() || self.exponent >= self.digits.len() as i64
    }

    /// The nearest float, if that is finite.
    pub fn to_float(&self) -> Option<f64> {
        let sign = if self.is_negative { "-" } else { "" };
        let float = format!("{sign}0.{}0e{}", self.digits, self.exponent).parse();
        float.ok().filter(|float: &f64| float.is_finite())
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_size = self.exponent.cmp(&other.exponent).then(self.digits.cmp(&other.digits));
        let by_sign = other.is_negative.cmp(&self.is_negative);
        by_sign.then(if self.is_negative { by_size.reverse() } else { by_size })
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Whether the comma in `text` may mark the thousands or the decimals, as that of `1,500` may.
pub(crate) fn has_two_readings(text: &str) -> bool {
    let text = unsigned(text.trim());
    text.matches(',').count() == 1 && is_grouped(text, ',')
}

/// The digits before the decimal mark, without any marks for thousands, and those after it.
fn split_at_decimal_mark(text: &str) -> Option<(String, &str)> {
    if has_two_readings(text) {
        return None;
    } else if is_grouped(text, ',') {
        return Some((text.replace(',', ""), ""));
    }
    let Some(mark) = text.rfind(['.', ',']) else { return Some((text.into(), "")) };
    let whole = &text[..mark];
    let fraction = &text[mark + 1..];
    let thousands = if text[mark..].starts_with('.') { ',' } else { '.' };
    let has_thousands = is_grouped(whole, thousands);
    Some((if has_thousands { whole.replace(thousands, "") } else { whole.into() }, fraction))
}

/// Whether `text` is digits in groups of three, with a `mark` between them.
fn is_grouped(text: &str, mark: char) -> bool {
    let Some((first, rest)) = text.split_once(mark) else { return false };
    let is_first_group = first.len() <= 3 && are_digits(first) && !first.starts_with('0');
    is_first_group && rest.split(mark).all(|group| group.len() == 3 && are_digits(group))
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['-', '+']).unwrap_or(text)
}

fn are_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[test]
fn numbers_compare_exactly_however_they_are_spelled() {
    let rising: [&[&str]; 9] = [
        &["-1e400"],
        &["-2,5", "-2.50", "-25e-1"],
        &["-0.001"],
        &["0", "-0", "0.00", ".0", "0e9"],
        &["0,500", ".5"],
        &["7", "007", "+7.", "7.0"],
        &["1,500.25", "1.500,25", "1500,250"],
        &["9007199254740992", "9,007,199,254,740,992"],
        &["9007199254740993"],
    ];
    let ranked = (0..).zip(rising).flat_map(|(rank, alike)| alike.iter().map(move |it| (rank, it)));
    for (rank, text) in ranked.clone() {
        for (other_rank, other) in ranked.clone() {
            let order = Number::parse(text).unwrap().cmp(&Number::parse(other).unwrap());
            assert_eq!(order, rank.cmp(&other_rank), "{text} {other}");
        }
    }
    for text in ["", ".", "-", "1,500", "1.2.3", "1,2,3", "e5", "1e", "inf", "NaN", "--1", "1 2"] {
        assert_eq!(Number::parse(text), None, "{text}");
    }
    let floats = ["0", "-2,5", "1e400"].map(|text| Number::parse(text).unwrap().to_float());
    assert_eq!(floats, [Some(0.0), Some(-2.5), None]);
}
