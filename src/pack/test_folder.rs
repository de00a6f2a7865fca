//! A folder of judge tests, `1.in`, `1.out` and so on, which is replaced as a whole.

use crate::batch::{Context, too_many_states};
use crate::collection::{Collection, Entry, Rejection, write_board};
use crate::error::{Error, ErrorKind, Result};
use crate::graph::{Explorer, Sought};
use crate::judge::Judge;
use crate::output::{Folder, Guard, Output, spare_inputs};
use crate::puzzle::{Board, MAX_SIDE};
use crate::wording::{counted, plain_path};

pub(crate) struct TestFolder<'a> {
    folder: Folder,
    judge: Option<Judge>,
    context: &'a Context<'a>,
    explorer: Explorer,
    earlier: Vec<String>,
    tests: u64,
    /// How many tests are larger than the judge allows, and the first of them.
    oversized: Option<(u64, u64)>,
}

impl<'a> TestFolder<'a> {
    pub fn open(
        output: &Output,
        judge: Option<Judge>,
        inputs: Option<&Collection>,
        context: &'a Context,
    ) -> Result<Self> {
        let folder = Folder::open(output, Guard::against_all())?;
        let earlier = folder.present(|name| test_number(name).is_some())?;
        folder.check(&earlier, inputs)?;
        let explorer = Explorer::default();
        Ok(Self { folder, judge, context, explorer, earlier, tests: 0, oversized: None })
    }

    /// Fails if any of these further inputs is a test in the folder.
    pub fn spare(output: &Output, inputs: &Collection) -> Result<()> {
        let names = inputs.files().filter_map(|path| path.file_name()?.to_str());
        let tests = names.filter(|name| test_number(name).is_some());
        spare_inputs(
            &tests.filter_map(|name| Some(output.path.as_ref()?.join(name))).collect::<Vec<_>>(),
            inputs,
        )
    }

    /// Whether the board can be a test, as far as that shows without a search.
    pub fn admit(entry: &Entry, judge: Option<Judge>) -> Result<Board, Rejection> {
        judge.map_or(Ok(()), |_| Judge::admit(entry))?;
        entry.board.with_border().ok_or_else(|| {
            entry.rejected(format!(
                "with the border that a test needs, the board would have more than {MAX_SIDE} rows \
                 or columns and could not be read back: make it smaller, or wall its own edge"
            ))
        })
    }

    /// Adds the board as the next test, unless it is rejected.
    pub fn add(&mut self, entry: &Entry) -> Result<Result<(), Rejection>> {
        let (board, answer) = match self.prepare(entry) {
            Ok(test) => test,
            Err(rejection) => return Ok(Err(rejection)),
        };
        self.tests += 1;
        let number = self.tests;
        let mut input = Vec::new();
        write_board(&mut input, None, &board);
        self.folder.write(&format!("{number}.in"), |out| out.write_all(&input))?;
        if let Some(answer) = answer {
            self.folder.write(&format!("{number}.out"), |out| out.write_all(answer.as_bytes()))?;
            if board.rows().max(board.cols()) > Judge::MAX_SIDE {
                self.oversized.get_or_insert((0, number)).0 += 1;
            }
        }
        Ok(Ok(()))
    }

    /// The board as a test has it, and the judge's answer if there is a judge.
    fn prepare(&mut self, entry: &Entry) -> Result<(Board, Option<String>), Rejection> {
        let board = Self::admit(entry, self.judge)?;
        let Some(judge) = self.judge else { return Ok((board, None)) };
        let limit = self.context.state_limit();
        let found = self
            .explorer
            .solve(&board, Sought::first(judge.move_limit()), &|states| states <= limit);
        let solution = found.map_err(|cause| too_many_states(entry, cause, limit))?.solution();
        Ok((board, Some(judge.answer(solution.as_deref()))))
    }

    pub fn finish(self) -> Result<()> {
        let Self { folder, tests, .. } = self;
        // An answer that is not written anew belongs to an input that is.
        let (stale_answers, leftovers): (Vec<_>, Vec<_>) =
            folder.outliving(self.earlier).into_iter().partition(|name| {
                test_number(name).is_some_and(|number| (1..=tests).contains(&number))
            });
        if !leftovers.is_empty() {
            return Err(beside_leftovers(&folder, &leftovers));
        }
        let wrote = format!("Wrote {} to {}.", counted(tests, "test"), plain_path(folder.path()));
        let oversized = self.oversized.map(|(count, first)| {
            let tests = counted(count, "test");
            let side = Judge::MAX_SIDE;
            format!("The judge allows at most {side}x{side} with the border. Larger than that: {tests}, such as {first}.in.")
        });
        let notes = [Some(wrote), oversized];
        folder.commit(&stale_answers)?;
        notes.iter().flatten().for_each(|note| self.context.observer.note(note));
        Ok(())
    }
}

/// They would pass for tests of the new set, though their answers may be for another judge.
fn beside_leftovers(folder: &Folder, leftovers: &[String]) -> Error {
    const MOST_NAMED: usize = 10;
    let named = leftovers[..leftovers.len().min(MOST_NAMED)].join(", ");
    let more = if leftovers.len() > MOST_NAMED { ", …" } else { "" };
    let message = format!(
        "{} has {} beyond the new tests ({named}{more}): remove them, or choose another folder",
        plain_path(folder.path()),
        counted(leftovers.len() as u64, "older file"),
    );
    Error::new(ErrorKind::InTheWay, message)
}

/// 7 for `7.in` and `7.out`, but not for `07.in`, which is none of ours.
fn test_number(name: &str) -> Option<u64> {
    let stem = name.strip_suffix(".in").or(name.strip_suffix(".out"))?;
    stem.parse().ok().filter(|number: &u64| number.to_string() == stem)
}
