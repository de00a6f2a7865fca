//! Many answers graded at once.

use super::Batches;
use super::frame::Frame;
use crate::batch::{Context, Flow, Outbox, Piece, Searcher, Task, each_board_of};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::{Error, Result};
use crate::graph::Sought;
use crate::puzzle::{Grade, Tilt};
use crate::tables::sink::{Fields, Sink};
use crate::wording::counted;

const COLUMNS: [&str; 7] =
    ["board", "ending", "optimal", "played", "left_over", "fewest", "verdict"];

/// A row for each board and its answer. A board that is rejected has an answer too.
pub fn grade(mut boards: Collection, answers: &[String], context: &Context) -> Result<Batches> {
    let mut batches = vec![Grades::default().0.finish()];
    each_board_of(&mut boards, None, context, &Mark { answers }, |grades| {
        batches.push(grades.0.finish());
        Ok(Flow::GoOn)
    })?;
    let graded: usize = batches.iter().map(|batch| batch.num_rows()).sum();
    if graded != answers.len() {
        let (boards, answers) =
            (counted(graded as u64, "board"), counted(answers.len() as u64, "answer"));
        return Err(Error::options(format!("cannot pair {boards} with {answers}")));
    }
    Ok(batches)
}

struct Grades(Frame);

impl Default for Grades {
    fn default() -> Self {
        Self(Frame::with_columns(COLUMNS.map(String::from).into()))
    }
}

impl Piece for Grades {
    fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// Its consumer has taken the rows.
    fn clear(&mut self) {}
}

impl Grades {
    fn add(
        &mut self,
        board: u64,
        ending: &str,
        grade: Option<Grade>,
        fewest: Option<usize>,
        verdict: &str,
    ) {
        let counts = [grade.map(|it| it.played), grade.map(|it| it.left_over), fewest];
        let row = self
            .0
            .blank_row(0)
            .number(board)
            .text(ending)
            .flag(grade.is_some_and(|it| it.is_optimal()));
        counts
            .into_iter()
            .fold(row, |row, count| row.optional(count.map(|count| count as u64)))
            .text(verdict)
            .end();
    }
}

struct Mark<'a> {
    answers: &'a [String],
}

impl Task for Mark<'_> {
    type Kept = ();
    type Piece = Grades;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        _: &mut (),
        out: &mut Outbox<Grades>,
    ) -> Result<(), Rejection> {
        let answer = self.answers.get(entry.number as usize - 1).map_or("", String::as_str);
        let fewest = searcher
            .solve(entry, Sought::first(usize::MAX), |found| Some(found.solution()?.len()))?;
        match Tilt::parse_all(answer).map(|tilts| Grade::new(&entry.board, &tilts, fewest)) {
            Ok(grade) => {
                out.add(entry.number, grade.ending.name(), Some(grade), fewest, &grade.to_string())
            }
            Err(cause) => out.add(entry.number, "invalid", None, fewest, &cause.to_string()),
        }
        Ok(())
    }

    fn reject(&self, rejection: &Rejection, _: &mut (), grades: &mut Grades) {
        if let Some(number) = rejection.number {
            grades.add(number, "rejected", None, None, &rejection.cause);
        }
    }
}
