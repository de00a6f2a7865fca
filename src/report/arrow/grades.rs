//! Many answers graded at once.

use super::Table;
use crate::batch::{ChunkWriter, Context, Flow, Searcher, Task, each_board_of};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::Error;
use crate::graph::Sought;
use crate::puzzle::{Grade, Tilt};
use crate::tables::arrow_rows::ArrowRows;
use crate::tables::row::{Row, Rows, row};
use crate::wording::counted;

row! {
    struct GradeRow<'a> {
        board: u64,
        ending: &'a str,
        optimal: bool,
        played: Option<u64>,
        left_over: Option<u64>,
        fewest: Option<u64>,
        verdict: &'a str,
    }
}

impl<'a> GradeRow<'a> {
    /// The row of an answer that could not be played.
    fn unplayed(board: u64, ending: &'a str, fewest: Option<u64>, verdict: &'a str) -> Self {
        Self { board, ending, optimal: false, played: None, left_over: None, fewest, verdict }
    }
}

/// Plays the first answer, such as `LDRU`, on board 1, and so on. A rejected board takes an answer too.
///
/// The columns are `board`, `ending`, `optimal`, `played`, `left_over`, `fewest` and `verdict`. An
/// ending is that of a [`Grade`], or `invalid` if the answer is not tilts, or `rejected`.
///
/// # Errors
/// If there are not as many answers as boards.
pub fn grade(
    mut boards: Collection,
    answers: &[impl AsRef<str>],
    context: &Context,
) -> Result<Table, Error> {
    let task = Grading { answers: answers.iter().map(AsRef::as_ref).collect() };
    let mut table = Table::new();
    each_board_of(&mut boards, None, context, &task, |rows| {
        if !rows.is_empty() {
            table.push(rows.take());
        }
        Ok(Flow::GoOn)
    })?;
    let graded: usize = table.iter().map(|batch| batch.num_rows()).sum();
    if graded != answers.len() {
        let boards = counted(graded as u64, "board");
        let answers = counted(answers.len() as u64, "answer");
        return Err(Error::options(format!("cannot pair {boards} with {answers}")));
    }
    if table.is_empty() {
        table.push(ArrowRows::new(GradeRow::headings()).take());
    }
    Ok(table)
}

struct Grading<'a> {
    answers: Vec<&'a str>,
}

impl Task for Grading<'_> {
    type PerThread = ();
    type Chunk = ArrowRows;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        _: &mut (),
        out: &mut ChunkWriter<ArrowRows>,
    ) -> Result<(), Rejection> {
        let board = entry.number;
        let answer = self.answers.get(board as usize - 1).copied().unwrap_or_default();
        let moves = searcher
            .solve(entry, Sought::first(usize::MAX), |found| Some(found.solution()?.len()))?;
        let fewest = moves.map(|moves| moves as u64);
        match Tilt::parse_all(answer).map(|tilts| Grade::new(&entry.board, &tilts, moves)) {
            Ok(grade) => out.add(GradeRow {
                board,
                ending: grade.ending.name(),
                optimal: grade.is_optimal(),
                played: Some(grade.played as u64),
                left_over: Some(grade.left_over as u64),
                fewest,
                verdict: &grade.to_string(),
            }),
            Err(cause) => out.add(GradeRow::unplayed(board, "invalid", fewest, &cause.to_string())),
        }
        Ok(())
    }

    fn reject(&self, rejection: &Rejection, _: &mut (), rows: &mut ArrowRows) {
        if let Some(board) = rejection.number {
            rows.add(GradeRow::unplayed(board, "rejected", None, &rejection.cause));
        }
    }
}
