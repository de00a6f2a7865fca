//! One row of a player's results.

use crate::collection::Number;
use crate::puzzle::Fingerprint;
use crate::wording::{self, excerpt, unguarded};

/// What spreadsheets make of `true` and `false` in their languages, and what people type.
const YES: &str = "true 1 yes wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda \
    pravda igaz истина";
const NO: &str = "false 0 no falsch faux falso onwaar falskt usann falsk epätosi fałsz nepravda \
    hamis ложь";
/// What a line of sums may have in place of a level's name.
const SUMS: [&str; 6] = ["total", "totals", "sum", "average", "mean", "median"];
/// The page's clock also runs while a player leafs past a level. Without a tilt, a shorter look is no try.
const SECONDS_OF_A_GLANCE: f64 = 10.0;
/// Thirty years. Below it, no sum or median overflows.
const MAX_NUMBER: f64 = 1e9;

/// What one player did on one level.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub solved: bool,
    pub tilts: u64,
    pub resets: u64,
    pub seconds: f64,
}

impl Effort {
    pub fn is_a_try(&self) -> bool {
        self.solved || self.tilts + self.resets > 0 || self.seconds >= SECONDS_OF_A_GLANCE
    }
}

pub struct Row {
    /// Release 0.2 wrote none.
    pub fingerprint: Option<Fingerprint>,
    pub name: Option<String>,
    pub effort: Effort,
}

/// Where a file has its columns.
pub struct Header {
    pub separator: u8,
    width: usize,
    solved: usize,
    tilts: usize,
    resets: usize,
    seconds: usize,
    name: Option<usize>,
    fingerprint: Option<usize>,
}

impl Header {
    /// `None` if these cells are no header at all, and an error if they are a faulty one.
    pub fn of(titles: &[&str], separator: u8) -> Option<Result<Self, String>> {
        let places = |title: &'static str| {
            (0..titles.len()).filter(move |&place| titles[place].eq_ignore_ascii_case(title))
        };
        let known = ["name", "solved", "tilts", "resets", "seconds", "fingerprint"];
        if known.into_iter().filter(|title| places(title).next().is_some()).count() < 3 {
            return None;
        }
        let header = || {
            if let Some(title) = known.into_iter().find(|title| places(title).count() > 1) {
                return Err(format!("the header has `{title}` twice"));
            }
            let needed =
                |title| places(title).next().ok_or(format!("the header has no column `{title}`"));
            let (name, fingerprint) = (places("name").next(), places("fingerprint").next());
            name.or(fingerprint).ok_or("the header has neither `fingerprint` nor `name`")?;
            Ok(Self {
                separator,
                width: titles.len(),
                solved: needed("solved")?,
                tilts: needed("tilts")?,
                resets: needed("resets")?,
                seconds: needed("seconds")?,
                name,
                fingerprint,
            })
        };
        Some(header())
    }

    /// Whether the cells were meant as a row, sound or not, unlike `Thanks, that was fun` or a line of sums.
    pub fn is_row(&self, cells: &[&str]) -> bool {
        let is_number = |cell: &&str| cell.parse::<u64>().is_ok();
        let has_outcome = cells.get(self.solved).is_some_and(|cell| !cell.is_empty());
        let name = self.name.and_then(|place| cells.get(place)).map(|name| name.to_lowercase());
        let has_level = name
            .is_some_and(|name| !name.is_empty() && !SUMS.contains(&name.trim_end_matches(':')));
        cells.iter().any(|cell| Fingerprint::parse(cell).is_some())
            || cells.len() > 1 && is_number(&cells[0])
            || (has_outcome || has_level) && cells.iter().any(is_number)
            || cells.len() > 2 && cells.iter().any(|cell| ["true", "false"].contains(cell))
    }

    pub fn read(&self, cells: &[&str]) -> Result<Row, String> {
        if cells.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            let separator = char::from(self.separator);
            return Err(format!(
                "the row has more cells than the header: put quotes round a cell with {separator:?} in it"
            ));
        }
        let cell = |place: usize| {
            cells.get(place).copied().ok_or("the row is cut short: ask for it again")
        };
        let fingerprint = self.fingerprint.map(cell).transpose()?.filter(|text| !text.is_empty());
        let name = self.name.map(cell).transpose()?;
        // Only then does the row need its name to find its level.
        if fingerprint.is_none() && name.is_some_and(|it| it.contains(char::REPLACEMENT_CHARACTER))
        {
            return Err("the name is not in the encoding UTF-8: save the file in that".into());
        }
        let fingerprint = fingerprint.map(|text| {
            Fingerprint::parse(text)
                .ok_or(format!("{} is no fingerprint, which is t and 16 hex digits", excerpt(text)))
        });
        Ok(Row {
            effort: Effort {
                solved: flag(cell(self.solved)?)?,
                tilts: count("tilts", cell(self.tilts)?)?,
                resets: count("resets", cell(self.resets)?)?,
                seconds: self.seconds(cell(self.seconds)?)?,
            },
            fingerprint: fingerprint.transpose()?,
            name: name.and_then(|name| wording::name(unguarded(name))),
        })
    }

    fn seconds(&self, text: &str) -> Result<f64, String> {
        // Commas part the cells only in languages whose point marks the decimals.
        let is_clear = self.separator == b',' || !may_be_thousands(text);
        number(text)
            .filter(|_| is_clear)
            .ok_or_else(|| format!("seconds is {}: write it as in 1234.5 or 1234,5", excerpt(text)))
    }
}

fn flag(text: &str) -> Result<bool, String> {
    let word = text.to_lowercase();
    let is_among = |words: &str| words.split(' ').any(|known| known == word);
    if is_among(YES) || is_among(NO) {
        Ok(is_among(YES))
    } else {
        Err(format!("solved is {}: write true or false", excerpt(text)))
    }
}

fn count(column: &str, text: &str) -> Result<u64, String> {
    let whole = number(text).filter(|number| number.fract() == 0.0 && !may_be_thousands(text));
    let not_whole = || format!("{column} is {}: write a whole number, as in 1234", excerpt(text));
    whole.map(|number| number as u64).ok_or_else(not_whole)
}

fn number(text: &str) -> Option<f64> {
    Number::parse(text)?.to_float().filter(|number| (0.0..MAX_NUMBER).contains(number))
}

/// As `1.200` may.
fn may_be_thousands(text: &str) -> bool {
    text.split_once('.').is_some_and(|(_, rest)| rest.len() == 3)
}
