//! What `lint` finds.

use std::fmt;
use std::sync::Arc;

use crate::collection::{Entry, Rejection};
use crate::puzzle::Edit;
use crate::wording::{counted, grouped, shortened};

/// How [`lint`](crate::lint) went. It displays as a count of the levels that pass or fail.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Linted {
    /// How many levels there are.
    pub levels: u64,
    /// One for each level or file that fails.
    pub failures: Vec<Failure>,
}

/// The first rule that a level breaks. It displays as `FILE:LINE: [RULE] NAME: FIGURES`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The level's file, as printable text.
    pub source: Arc<str>,
    /// Its line, or 1 if the fault is the whole file's.
    pub line: u64,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// `readable`, `solvable`, `no-duplicates`, `exclude`, a flag such as `never-strands`, or a condition.
    pub rule: String,
    /// What the level has instead, for people to read.
    pub figures: String,
    /// What came of the search for a repair, if there was one.
    pub repair: Option<Repair>,
}

/// What came of the search for an edit that passes every rule. It displays as a sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Repair {
    /// The smallest that does.
    Found {
        /// The edit.
        edit: Edit,
        /// The fewest tilts that win after it, if any do.
        moves: Option<usize>,
        /// The [`Choice::Number`](crate::Choice::Number) of the level, if its file is the only input.
        board: u64,
    },
    /// None of those that were tried does.
    NotFound {
        /// How many were tried before the search reached its bound.
        tried: u64,
        /// How many edits the level has.
        edits: u64,
    },
}

impl Failure {
    pub(super) fn of(entry: &Entry, rule: String, figures: String) -> Self {
        let Entry { source, line, name, .. } = entry;
        Self {
            source: source.clone(),
            line: *line,
            name: name.clone(),
            rule,
            figures,
            repair: None,
        }
    }

    pub(super) fn unreadable(rejection: &Rejection) -> Self {
        let Rejection { source, line, name, cause, .. } = rejection.clone();
        let rule = "readable".into();
        Self { source, line: line.unwrap_or(1), name, rule, figures: cause, repair: None }
    }
}

impl fmt::Display for Linted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let levels = counted(self.levels, "level");
        match self.failures.len() as u64 {
            0 => write!(f, "Checked {levels}: all is well."),
            failures => write!(f, "Checked {levels}: {}.", counted(failures, "failure")),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.as_ref().map(|name| shortened(name, 40) + ": ").unwrap_or_default();
        let figures = self.figures.replace('\n', "\n  ");
        write!(f, "{}:{}: [{}] {name}{figures}", self.source, self.line, self.rule)
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Found { edit, moves, .. } => {
                let tilts = moves.map(|it| format!(", in {}", counted(it as u64, "tilt")));
                write!(f, "{edit} would pass every rule{}", tilts.unwrap_or_default())
            }
            Self::NotFound { tried, edits } if tried == edits => {
                write!(f, "no single edit passes every rule")
            }
            Self::NotFound { tried, edits } => {
                let (tried, edits) = (grouped(tried), counted(edits, "edit"));
                write!(f, "the smallest {tried} of its {edits} do not pass; tweak tries them all")
            }
        }
    }
}
