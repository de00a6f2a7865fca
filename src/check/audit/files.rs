//! The files of a test set, which solvers get as they stand, and their answers.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::check::boards::{Case, input};
use crate::collection::{Collection, Skipped};
use crate::judge::{Judge, lines};
use crate::puzzle::Board;
use crate::wording::{excerpt, plain_path, shortened};

/// Far more than any test or answer holds.
const MAX_BYTES: u64 = 1 << 16;

const ANSWER_EXTENSIONS: [&str; 5] = ["out", "ans", "a", "OUT", "ANS"];

pub struct TestFiles {
    /// By the name that the reader gives them, each with whether it has found anything there.
    tests: BTreeMap<String, (TestFile, bool)>,
}

#[derive(Clone)]
pub struct TestFile {
    input: PathBuf,
    answer: Option<PathBuf>,
}

pub enum AnswerFile {
    Right,
    /// With what is wrong and where.
    Wrong(String),
    /// The test that has none.
    Missing(String),
}

impl TestFiles {
    pub fn among(tests: &Collection) -> Self {
        let test = |path: &Path| Some((plain_path(path), (TestFile::at(path)?, false)));
        Self { tests: tests.files().filter_map(test).collect() }
    }

    pub fn take(&mut self, source: &str) -> Option<TestFile> {
        let (file, is_taken) = self.tests.get_mut(source)?;
        *is_taken = true;
        Some(file.clone())
    }

    /// Those that were never taken.
    pub fn left(&self) -> Vec<&str> {
        self.tests
            .iter()
            .filter(|(_, (_, is_taken))| !is_taken)
            .map(|(name, _)| &name[..])
            .collect()
    }

    /// The `skipped` files that are named like answers, but belong to no test.
    pub fn stray_answers<'a>(&self, skipped: &'a [Skipped]) -> impl Iterator<Item = &'a str> {
        let known: BTreeSet<_> = self
            .tests
            .values()
            .filter_map(|(file, _)| file.answer.as_deref().map(plain_path))
            .collect();
        let is_answer = |path: &Path| {
            let extension = path.extension().unwrap_or_default();
            ANSWER_EXTENSIONS.iter().any(|known| extension == *known) && !path.ends_with("a.out")
        };
        let sources = skipped.iter().map(|file| &*file.source);
        sources.filter(move |&source| is_answer(Path::new(source)) && !known.contains(source))
    }
}

impl TestFile {
    /// A test is an `.in` file, or any other with an answer: `01` has `01.a`, and `input/1.txt` has `output/1.txt`.
    fn at(input: &Path) -> Option<Self> {
        let is_in = input.extension().is_some_and(|it| it.eq_ignore_ascii_case("in"));
        let beside = Some(input.to_owned()).filter(|_| is_in || input.extension().is_none());
        let renamed = input
            .to_str()
            .filter(|text| text.contains("input"))
            .map(|text| PathBuf::from(text.replace("input", "output")));
        let with_extensions = beside
            .iter()
            .chain(&renamed)
            .flat_map(|path| ANSWER_EXTENSIONS.map(|it| path.with_extension(it)));
        let answer = with_extensions.chain(renamed.clone()).find(|path| path.is_file());
        (is_in || answer.is_some()).then(|| Self { input: input.into(), answer })
    }

    /// How it differs from the judge's form of its `board`. Our reader forgives what solvers do not.
    pub fn objection(&self, board: &Board) -> Option<String> {
        let (found, wanted) = match read(&self.input) {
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
        let Some(path) = &self.answer else { return AnswerFile::Missing(plain_path(&self.input)) };
        let solution = case.solution.as_deref();
        let fault = match read(path) {
            Ok(text) if judge.accepts(&case.board, solution, &text) => return AnswerFile::Right,
            Ok(text) => {
                format!("has {}, but {} is right", excerpt(&text), excerpt(&judge.answer(solution)))
            }
            Err(cause) => format!("cannot be read: {cause}"),
        };
        AnswerFile::Wrong(format!("{}: {fault}", plain_path(path)))
    }
}

fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
