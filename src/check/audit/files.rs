//! The files of a test set: each is a test, an answer, or not understood.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::contents::{is_compiled, is_like_an_answer, read};
use super::names;
use super::pairing::{Pairing, place};
use crate::check::boards::{Case, input};
use crate::collection::Collection;
use crate::judge::{Judge, lines};
use crate::puzzle::Board;
use crate::wording::{excerpt, plain_path, shortened, unreadable};

/// Files go by the names that the reader gives them.
pub struct TestFiles {
    tests: BTreeMap<String, TestFile>,
    /// Neither tests nor their answers, though they may turn out to be collections of boards.
    others: BTreeMap<String, PathBuf>,
    /// Those in which the reader has found anything.
    taken: HashSet<String>,
}

/// A file that solvers get as it stands: an `.in` file, or any other with an answer.
pub struct TestFile {
    input: PathBuf,
    answers: Vec<PathBuf>,
}

pub enum AnswerFile {
    Right,
    /// With what is wrong and where.
    Wrong(String),
    /// The test that has none.
    Missing(String),
}

/// A file that gave no board and answers no test, with its name and what is the matter.
pub enum Leftover {
    InvalidTest(String),
    StrayAnswer(String),
    /// Its name does not say so, but it may be an answer.
    Doubtful(String),
    Harmless(String),
}

impl TestFiles {
    /// Sorts the files of `set`, and leaves in it those that boards are to be read from.
    pub fn among(set: &mut Collection) -> Self {
        let mut pairing = Pairing::default();
        let mut files: Vec<_> = set
            .files()
            .chain(set.passed_over())
            .map(|path| TestFile::at(path, &mut pairing))
            .collect();

        // A file that a link leads to is read under the name of the link.
        let answers = || files.iter().flat_map(|file| &file.answers);
        let inputs = files.iter().filter(|file| file.is_test()).map(|file| &file.input);
        let targets: HashSet<_> =
            answers().chain(inputs).filter_map(|path| path.canonicalize().ok()).collect();
        let answers: HashSet<_> = answers().map(|path| place(path)).collect();
        files.retain(|file| {
            let place = place(&file.input);
            !answers.contains(&place) && (file.is_test() || !targets.contains(&place))
        });

        let (tests, others): (Vec<_>, Vec<_>) = files.into_iter().partition(TestFile::is_test);
        let mut others: Vec<_> = others.into_iter().map(|file| file.input).collect();
        let listed: HashSet<_> = set.files().collect();
        let may_hold_boards = |path: &&PathBuf| {
            let name = names::of(path);
            // In a folder of tests, a link is one more test even if it lacks its answer.
            let is_reached = listed.contains(path.as_path())
                || path.is_file()
                    && !names::is_hidden(&name)
                    && !pairing.answer_folders(path).is_empty();
            // Where there are no test files, boards may come from any kind of file.
            let is_aside = !tests.is_empty() && (names::is_paper(&name) || names::is_answer(&name));
            is_reached && !is_aside && !is_like_an_answer(path)
        };
        let readable = tests
            .iter()
            .map(|file| &file.input)
            .filter(|path| path.is_file() || listed.contains(path.as_path()));
        let wanted: HashSet<_> =
            others.iter().filter(may_hold_boards).chain(readable).cloned().collect();
        set.read_only(|path| wanted.contains(path));

        if answers.is_empty() {
            // The user may have named only `in`, beside an `out` whose names we cannot pair.
            let known: HashSet<_> = others.iter().map(|path| place(path)).collect();
            let unknown = pairing.in_answer_folders().into_iter();
            others
                .extend(unknown.filter(|it| is_like_an_answer(it) && !known.contains(&place(it))));
        }
        Self {
            tests: tests.into_iter().map(|file| (plain_path(&file.input), file)).collect(),
            others: others.into_iter().map(|path| (plain_path(&path), path)).collect(),
            taken: HashSet::new(),
        }
    }

    /// Notes that the reader has found something in `source`, and gives it if it is a test file.
    pub fn take(&mut self, source: &str) -> Option<&TestFile> {
        self.taken.insert(source.to_owned());
        self.tests.get(source)
    }

    /// Those that were never taken.
    pub fn left(&self) -> Vec<Leftover> {
        let tests = self.tests.iter().filter(|(name, _)| !self.taken.contains(*name));
        let others = self.others.iter().filter(|(name, _)| !self.taken.contains(*name));
        let tests = tests.flat_map(|(_, file)| file.without_board());
        tests.chain(others.map(|(_, path)| Leftover::of(path))).collect()
    }
}

impl Leftover {
    fn of(path: &Path) -> Self {
        let name = names::of(path);
        let shown = plain_path(path);
        let is_hidden = names::is_hidden(&name);
        if path.is_dir() {
            Self::Harmless(format!(
                "{shown}: is a folder that is hidden, or was read under another name"
            ))
        } else if names::is_answer(&name) && !is_hidden && !is_compiled(path) {
            Self::StrayAnswer(format!("{shown}: no test was found for this answer"))
        } else if !names::is_paper(&name) && is_like_an_answer(path) {
            Self::Doubtful(format!("{shown}: may be an answer, but no test was found for it"))
        } else if !path.exists() && !is_hidden {
            Self::Doubtful(format!("{shown}: may be a test or an answer, but is a broken link"))
        } else {
            Self::Harmless(shown)
        }
    }
}

impl TestFile {
    fn at(input: &Path, pairing: &mut Pairing) -> Self {
        let name = names::of(input);
        let is_aside = names::is_hidden(&name) || names::is_paper(&name) || input.is_dir();
        let answers = if is_aside { Vec::new() } else { pairing.answers(input) };
        Self { input: input.into(), answers }
    }

    fn is_test(&self) -> bool {
        let name = names::of(&self.input);
        !self.answers.is_empty() || names::is_test(&name) && !names::is_hidden(&name)
    }

    /// What to say if it gave no board. `in/notes.txt` and `out/notes.txt` only look like a pair.
    fn without_board(&self) -> Vec<Leftover> {
        let is_answer = |path: &PathBuf| is_like_an_answer(path);
        if !names::is_test(&names::of(&self.input)) && !self.answers.iter().any(is_answer) {
            return self
                .answers
                .iter()
                .chain([&self.input])
                .map(|path| Leftover::of(path))
                .collect();
        }
        let fault = read(&self.input).map_or_else(unreadable, |_| "holds no board".into());
        vec![Leftover::InvalidTest(format!("{}: {fault}", plain_path(&self.input)))]
    }

    /// How it differs from the judge's form of its `board`. Our reader forgives what solvers do not.
    pub fn objection(&self, board: &Board) -> Option<String> {
        let (found, wanted) = match read(&self.input) {
            Ok(text) => (text, input(board)),
            Err(cause) => return Some(unreadable(cause)),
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

    /// The verdict on each of its answers, since `1.in` may have both `1.out` and `1.ans`.
    pub fn answers(&self, case: &Case, judge: Judge) -> Vec<AnswerFile> {
        if self.answers.is_empty() {
            return vec![AnswerFile::Missing(plain_path(&self.input))];
        }
        self.answers.iter().map(|path| AnswerFile::at(path, case, judge)).collect()
    }
}

impl AnswerFile {
    fn at(path: &Path, case: &Case, judge: Judge) -> Self {
        let solution = case.solution.as_deref();
        let fault = match read(path) {
            Ok(text) if judge.accepts(&case.board, solution, &text) => return Self::Right,
            Ok(text) => {
                format!("has {}, but {} is right", excerpt(&text), excerpt(&judge.answer(solution)))
            }
            Err(cause) => unreadable(cause),
        };
        Self::Wrong(format!("{}: {fault}", plain_path(path)))
    }
}
