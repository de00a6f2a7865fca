//! What `audit` has found, in words.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::files::{AnswerFile, Leftover};
use crate::check::Mistake;
use crate::check::mistakes::Suspect;
use crate::collection::Entry;
use crate::judge::Judge;
use crate::puzzle::{Fingerprint, Size};
use crate::wording::{counted, grouped};

const LISTED: usize = 20;
/// Solutions of more tilts are counted together.
const LONGEST_APART: usize = 11;

/// What [`audit`](crate::audit) has found. It displays as the command prints it.
#[derive(Clone, Debug)]
pub struct Audit {
    judge: Judge,
    valid: u64,
    invalid: Examples,
    right_answers: u64,
    wrong_answers: Examples,
    missing_answers: Examples,
    /// Files that are not understood, and may be answers.
    doubtful_files: Examples,
    harmless_files: Examples,
    grids: FxHashSet<u64>,
    fingerprints: FxHashSet<Fingerprint>,
    repeats: Examples,
    /// Valid tests by rows and columns.
    sizes: BTreeMap<(usize, usize), u64>,
    /// By the length of the solution.
    lengths: BTreeMap<Option<usize>, u64>,
    missed: Vec<Mistake>,
}

/// A count of things, and the first few in words.
#[derive(Clone, Debug, Default)]
struct Examples {
    count: u64,
    first: Vec<String>,
}

impl Examples {
    fn add(&mut self, words: String) {
        self.count += 1;
        if self.first.len() < LISTED {
            self.first.push(words);
        }
    }
}

impl fmt::Display for Examples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.first.iter().try_for_each(|words| writeln!(f, "  {words}"))?;
        match self.count - self.first.len() as u64 {
            0 => Ok(()),
            more => writeln!(f, "  and {} more", grouped(more)),
        }
    }
}

impl Audit {
    pub(super) fn new(judge: Judge) -> Self {
        Self {
            judge,
            valid: 0,
            invalid: Examples::default(),
            right_answers: 0,
            wrong_answers: Examples::default(),
            missing_answers: Examples::default(),
            doubtful_files: Examples::default(),
            harmless_files: Examples::default(),
            grids: FxHashSet::default(),
            fingerprints: FxHashSet::default(),
            repeats: Examples::default(),
            sizes: BTreeMap::new(),
            lengths: BTreeMap::new(),
            missed: Vec::new(),
        }
    }

    /// Whether every test is valid, every mistake is caught, no file may be an answer that was not
    /// read, and either no test has an answer or each has a right one.
    pub fn is_sound(&self) -> bool {
        let lacks_answers = self.has_answers() && self.missing_answers.count > 0;
        self.invalid.count + self.wrong_answers.count + self.doubtful_files.count == 0
            && !lacks_answers
            && self.missed.is_empty()
    }

    /// The mistakes that pass every valid test, in at least one of their forms.
    pub fn missed(&self) -> &[Mistake] {
        &self.missed
    }

    pub(super) fn tests(&self) -> u64 {
        self.valid + self.invalid.count
    }

    fn has_answers(&self) -> bool {
        self.right_answers + self.wrong_answers.count > 0
    }

    pub(super) fn add(&mut self, entry: &Entry, moves: Option<usize>) {
        let board = &entry.board;
        self.valid += 1;
        *self.sizes.entry((board.rows(), board.cols())).or_default() += 1;
        *self.lengths.entry(moves.map(|moves| moves.min(LONGEST_APART + 1))).or_default() += 1;
        self.fingerprints.insert(board.fingerprint());
        if !self.grids.insert(xxh3_64(board.one_line().as_bytes())) {
            self.repeats.add(entry.rejected("the same as an earlier test".into()).to_string());
        }
    }

    pub(super) fn add_invalid(&mut self, fault: String) {
        self.invalid.add(fault);
    }

    pub(super) fn add_answer(&mut self, answer: AnswerFile) {
        match answer {
            AnswerFile::Right => self.right_answers += 1,
            AnswerFile::Wrong(fault) => self.wrong_answers.add(fault),
            AnswerFile::Missing(test) => {
                self.missing_answers.add(format!("{test}: has no answer beside it"))
            }
        }
    }

    pub(super) fn add_leftover(&mut self, file: Leftover) {
        match file {
            Leftover::InvalidTest(fault) => self.invalid.add(fault),
            Leftover::StrayAnswer(fault) => self.wrong_answers.add(fault),
            Leftover::Doubtful(doubt) => self.doubtful_files.add(doubt),
            Leftover::Harmless(name) => self.harmless_files.add(name),
        }
    }

    pub(super) fn set_missed(&mut self, uncaught: &[Suspect]) {
        self.missed = uncaught.iter().map(|suspect| suspect.mistakes[0]).collect();
        self.missed.dedup();
    }

    fn write_files(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [valid, invalid] = [self.valid, self.invalid.count].map(grouped);
        write!(f, "Inputs      {valid} valid, {invalid} invalid\n{}", self.invalid)?;
        if self.has_answers() {
            let (wrong, missing) = (&self.wrong_answers, &self.missing_answers);
            let counts = [self.right_answers, wrong.count, missing.count].map(grouped);
            write!(
                f,
                "Answers     {} right, {} wrong, {} missing\n{wrong}{missing}",
                counts[0], counts[1], counts[2]
            )?;
        } else if self.doubtful_files.count > 0 {
            writeln!(f, "Answers     none read")?;
        } else {
            writeln!(f, "Answers     none given")?;
        }
        let (doubtful, harmless) = (&self.doubtful_files, &self.harmless_files);
        if doubtful.count + harmless.count > 0 {
            let [all, unread] = [doubtful.count + harmless.count, doubtful.count].map(grouped);
            write!(
                f,
                "Other files {all} not understood, of which {unread} may be answers\n{doubtful}{harmless}"
            )?;
        }
        let turned = grouped((self.grids.len() - self.fingerprints.len()) as u64);
        let exact = grouped(self.repeats.count);
        write!(
            f,
            "Duplicates  {exact} exact, {turned} turned, mirrored or padded\n{}",
            self.repeats
        )
    }

    fn write_spread(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tests = |is_meant: &dyn Fn(usize, usize) -> bool| {
            grouped(
                self.sizes
                    .iter()
                    .filter(|&(&(rows, cols), _)| is_meant(rows, cols))
                    .map(|(_, tests)| tests)
                    .sum(),
            )
        };
        let sizes = || self.sizes.keys().map(|&(rows, cols)| Size { rows, cols });
        let (Some(least), Some(most)) =
            (sizes().min_by_key(|size| size.area()), sizes().max_by_key(|size| size.area()))
        else {
            return Ok(());
        };
        let [square, tall, wide] = [Ordering::Equal, Ordering::Greater, Ordering::Less]
            .map(|shape| tests(&|rows, cols| rows.cmp(&cols) == shape));
        let full = tests(&|rows, cols| rows.min(cols) == Judge::MAX_SIDE);
        writeln!(
            f,
            "Sizes       {least} to {most}: {square} square, {tall} tall, {wide} wide; {full} of full size"
        )?;
        let lengths = (1..=LONGEST_APART + 1).map(Some).chain([None]);
        let columns = lengths.map(|moves| {
            let heading = match moves {
                Some(moves @ ..=LONGEST_APART) => moves.to_string(),
                Some(_) => "more".into(),
                None => "unsolvable".into(),
            };
            let tests = grouped(self.lengths.get(&moves).copied().unwrap_or(0));
            let width = heading.len().max(tests.len());
            (format!("  {heading:>width$}"), format!("  {tests:>width$}"))
        });
        let (headings, tests): (String, String) = columns.unzip();
        writeln!(f, "Tilts     {headings}\n  tests   {tests}")
    }

    fn write_mistakes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all: Vec<_> = Mistake::all(self.judge).collect();
        writeln!(
            f,
            "Mistakes    {} caught, {} missed",
            all.len() - self.missed.len(),
            self.missed.len()
        )?;
        let same_name = |one: &Mistake, other: &Mistake| one.name() == other.name();
        let mut caught = Vec::new();
        for family in all.chunk_by(same_name) {
            let missed: Vec<_> =
                family.iter().filter(|mistake| self.missed.contains(mistake)).collect();
            let Some(first) = missed.first() else {
                caught.push(family[0].name());
                continue;
            };
            let only = confinement(&missed);
            writeln!(f, "  missed {}{only}\n    {}", first.name(), first.explanation())?;
        }
        caught.chunks(3).try_for_each(|names| writeln!(f, "  caught {}", names.join(", ")))
    }
}

/// Where the `missed` mistakes of one name are made: ` (U only, or L and R only)`. Nothing if one
/// of them is made in every direction.
fn confinement(missed: &[&Mistake]) -> String {
    let mut singles = Vec::new();
    let mut axes = Vec::new();
    for mistake in missed {
        match &Vec::from_iter(mistake.directions())[..] {
            [tilt] => singles.push(tilt.to_string()),
            [one, other] => axes.push(format!("{one} and {other}")),
            _ => return String::new(),
        }
    }
    let singles = (!singles.is_empty()).then(|| singles.join(" or "));
    format!(" ({} only)", Vec::from_iter(singles.into_iter().chain(axes)).join(" only, or "))
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.is_sound() { "sound" } else { "not sound" };
        writeln!(
            f,
            "{} for problem {}: {verdict}\n",
            counted(self.tests(), "test"),
            self.judge.id()
        )?;
        self.write_files(f)?;
        self.write_spread(f)?;
        self.write_mistakes(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missed_mistake_is_worded_with_its_directions() {
        let all = Vec::from_iter(Mistake::all(Judge::Length));
        let words = |scopes: &[&str]| {
            let is_meant = |mistake: &&Mistake| {
                let tilts: String = mistake.directions().map(|tilt| tilt.to_string()).collect();
                mistake.name() == "red-moves-first" && scopes.contains(&&*tilts)
            };
            confinement(&Vec::from_iter(all.iter().filter(is_meant)))
        };
        assert_eq!(words(&["LR"]), " (L and R only)");
        assert_eq!(words(&["L", "R", "LR"]), " (L or R only, or L and R only)");
        assert_eq!(words(&["DLRU", "L"]), "");
    }
}
