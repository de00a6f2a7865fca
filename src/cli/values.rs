//! Parsers for the kinds of value that several commands take.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tiltgraph::{Board, Judge, Output, Size};

/// One of `choices`, each with its name and perhaps its help.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (T, impl Into<PossibleValue>)>,
) -> impl TypedValueParser<Value = T> {
    let (values, names): (Vec<T>, Vec<PossibleValue>) =
        choices.into_iter().map(|(value, name)| (value, name.into())).unzip();
    PossibleValuesParser::new(names.clone()).try_map(move |text| {
        let place = names.iter().position(|name| name.get_name() == text);
        place.map(|place| values[place]).ok_or("no such value")
    })
}

pub fn judge() -> impl TypedValueParser<Value = Judge> {
    let helps = [
        (Judge::YesOrNo, "1 if at most 10 tilts win, else 0"),
        (Judge::Length, "The fewest tilts if at most 10, else -1"),
        (Judge::Tilts, "As 13460, with the tilts on a second line"),
        (Judge::Unlimited, "The fewest tilts however many, else -1"),
    ];
    one_of(helps.map(|(judge, help)| (judge, PossibleValue::new(judge.id()).help(help))))
}

/// A whole number in `range`.
pub fn within(range: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number
            .ok_or_else(|| format!("give a whole number from {} to {}", range.start(), range.end()))
    }
}

/// Output to `path`, which for a command that writes a folder may be named anything.
pub fn folder(path: Option<PathBuf>, force: bool) -> Output {
    let mut output = Output::default();
    output.path = path;
    output.force = force;
    output
}

/// Output to the file that `-o` names, unless that is `-` for standard output.
pub fn file(path: Option<PathBuf>, force: bool) -> Output {
    folder(path.filter(|path| path != Path::new("-")), force)
}

/// A whole number from 1.
pub fn count(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("give a whole number, 1 or more")
}

/// A time in seconds, above 0.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 2.5")
}

/// `NxM`, for a board with a border.
pub fn size(text: &str) -> Result<Size, String> {
    const MAX_SIDE: usize = Board::MAX_SIDE;
    let side = |text: &str| text.parse().ok().filter(|side| (3..=MAX_SIDE).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, cols)| Some(Size { rows: side(rows)?, cols: side(cols)? }));
    size.ok_or_else(|| {
        format!("give rows and columns with the border, each from 3 to {MAX_SIDE}, such as 10x10")
    })
}
