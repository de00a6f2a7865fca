//! The answer among what a solver prints.

use crate::judge::{Judge, lines};

/// Which number is the answer among other output: the last or first, or of those alone on a line.
/// The first is the usual place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Place {
    #[default]
    Last,
    /// As before a line with the time taken.
    LastAlone,
    FirstAlone,
    First,
}

impl Place {
    pub const ALL: [Self; 4] = [Self::Last, Self::LastAlone, Self::FirstAlone, Self::First];

    /// The number that stands there in `output`, as it is written.
    pub fn find(self, output: &str) -> Option<&str> {
        let mut lone = output.lines().map(str::trim).filter(|line| is_number(line));
        match self {
            Self::Last => numbers(output).next_back(),
            Self::LastAlone => lone.next_back(),
            Self::FirstAlone => lone.next(),
            Self::First => numbers(output).next(),
        }
    }

    pub fn number(self, output: &str) -> Option<i64> {
        self.find(output)?.parse().ok()
    }

    pub fn words(self) -> &'static str {
        [
            "its last number",
            "its last line that is a number",
            "its first line that is a number",
            "its first number",
        ][self as usize]
    }
}

fn is_number(text: &str) -> bool {
    text.parse::<i64>().is_ok()
}

/// The whole numbers in a text. `0.25` is none, and `3.` at the end of a sentence is one.
fn numbers(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-.".contains(c));
    words.map(|word| word.trim_matches('.')).filter(|word| is_number(word))
}

/// Whether `output` has a number, and more than the problem's answer has, be that right or wrong.
pub fn has_extra(output: &str, judge: Judge) -> bool {
    let is_word = |line: &str| line.trim().chars().all(char::is_alphabetic);
    match lines(output)[..] {
        [number] if is_number(number.trim()) => false,
        [number, tilts] if judge == Judge::Tilts && is_number(number.trim()) && is_word(tilts) => {
            false
        }
        _ => numbers(output).next().is_some(),
    }
}
