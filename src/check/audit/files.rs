//! The `.in` files of a test set, which solvers get as they stand, and their answers.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::check::boards::{Case, input};
use crate::collection::Collection;
use crate::judge::{Judge, lines};
use crate::puzzle::Board;
use crate::wording::{excerpt, plain_path, shortened};

/// Far more than any test or answer holds.
const MAX_BYTES: u64 = 1 << 16;

/// By the name that the reader gives them, each with whether it has found anything there.
pub struct TestFiles(BTreeMap<String, (PathBuf, bool)>);

pub struct TestFile(PathBuf);

pub enum AnswerFile {
    Right,
    /// With what is wrong and where.
    Wrong(String),
    /// The test that has none.
    Missing(String),
}

impl TestFiles {
    pub fn among(tests: &Collection) -> Self {
        let is_test =
            |path: &&Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("in"));
        Self(
            tests
                .files()
                .filter(is_test)
                .map(|path| (plain_path(path), (path.into(), false)))
                .collect(),
        )
    }

    pub fn take(&mut self, source: &str) -> Option<TestFile> {
        let (path, is_taken) = self.0.get_mut(source)?;
        *is_taken = true;
        Some(TestFile(path.clone()))
    }

    /// Those that were never taken.
    pub fn left(self) -> Vec<String> {
        self.0.into_iter().filter(|(_, (_, is_taken))| !is_taken).map(|(name, _)| name).collect()
    }
}

impl TestFile {
    /// How it differs from the judge's form of its `board`. Our reader forgives what solvers do not.
    pub fn objection(&self, board: &Board) -> Option<String> {
        let (found, wanted) = match read(&self.0) {
            Ok(text) => (text, input(board)),
            Err(cause) => return Some(format!("cannot be read: {cause}")),
        };
        let (found, wanted) = (lines(&found), lines(&wanted));
        let line =
            (0..found.len().max(wanted.len())).find(|&line| found.get(line) != wanted.get(line))?;
        let shown = |lines: &[&str]| {
            lines.get(line).map_or("nothing".into(), |text| format!("{:?}", shortened(text, 30)))
        };
        Some(format!(
            "line {} has {} where the judge's form has {}",
            line + 1,
            shown(&found),
            shown(&wanted)
        ))
    }

    pub fn answer(&self, case: &Case, judge: Judge) -> AnswerFile {
        let mut beside =
            ["out", "ans", "OUT", "ANS"].into_iter().map(|it| self.0.with_extension(it));
        let Some(path) = beside.find(|path| path.is_file()) else {
            return AnswerFile::Missing(plain_path(&self.0));
        };
        let solution = case.solution.as_deref();
        let fault = match read(&path) {
            Ok(text) if judge.accepts(&case.board, solution, &text) => return AnswerFile::Right,
            Ok(text) => {
                format!("has {}, but {} is right", excerpt(&text), excerpt(&judge.answer(solution)))
            }
            Err(cause) => format!("cannot be read: {cause}"),
        };
        AnswerFile::Wrong(format!("{}: {fault}", plain_path(&path)))
    }
}

fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
