//! Many answers graded at once.

use super::Table;
use crate::batch::{ChunkWriter, Context, Flow, Searcher, Task, each_board_of};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::Error;
use crate::graph::{Sought, StateGraph, StateId};
use crate::puzzle::{Grade, Tilt};
use crate::report::reply::Reply;
use crate::tables::arrow_rows::ArrowRows;
use crate::tables::board_tables::Rows;
use crate::tables::row::{Row, row};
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
        tilts: &'a [Tilt],
        first_mistake: Option<u64>,
        distance_left: Option<u64>,
    }
}

impl<'a> GradeRow<'a> {
    /// The row of an answer that has no tilts to play.
    fn unplayed(board: u64, ending: &'a str, fewest: Option<u64>, verdict: &'a str) -> Self {
        Self {
            board,
            ending,
            optimal: false,
            played: None,
            left_over: None,
            fewest,
            verdict,
            tilts: &[],
            first_mistake: None,
            distance_left: None,
        }
    }
}

/// Plays the first answer, such as `LDRU`, on board 1, and so on. A rejected board takes an answer too.
///
/// An answer may be written as language models write it, such as `right, down` or `<answer>RD</answer>`.
/// `docs/python.md` has the forms, and the columns. An ending is that of a [`Grade`], `unsolvable` or
/// `gave_up` if the answer rightly or wrongly says that there is no solution, `invalid` if it cannot
/// be read, or `rejected`.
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
        let reply = Reply::read(answer);
        let tilts = if let Ok(Reply::Tilts(tilts)) = &reply { &tilts[..] } else { &[] };
        // A board with too many states for its whole graph may still be solved.
        let progress =
            searcher.explore(entry, |graph| Progress::of(graph, tilts)).or_else(|_| {
                let sought = Sought::first(usize::MAX);
                let fewest =
                    searcher.solve(entry, sought, |found| Some(found.solution()?.len()))?;
                Ok(Progress { fewest, ..Progress::default() })
            })?;
        let fewest = progress.fewest.map(|moves| moves as u64);
        match (&reply, fewest) {
            (Ok(Reply::Tilts(_)), _) => {
                let grade = Grade::new(&entry.board, tilts, progress.fewest);
                out.add(GradeRow {
                    board,
                    ending: grade.ending.name(),
                    optimal: grade.is_optimal(),
                    played: Some(grade.played as u64),
                    left_over: Some(grade.left_over as u64),
                    fewest,
                    verdict: &grade.to_string(),
                    tilts,
                    first_mistake: progress.first_mistake,
                    distance_left: progress.distance_left.map(|distance| distance as u64),
                });
            }
            (Ok(Reply::Unsolvable), None) => out.add(GradeRow {
                optimal: true,
                ..GradeRow::unplayed(board, "unsolvable", None, "rightly called unsolvable")
            }),
            (Ok(Reply::Unsolvable), Some(moves)) => {
                let verdict = format!("called unsolvable, but takes {}", counted(moves, "tilt"));
                out.add(GradeRow::unplayed(board, "gave_up", fewest, &verdict));
            }
            (Err(cause), _) => out.add(GradeRow::unplayed(board, "invalid", fewest, cause)),
        }
        Ok(())
    }

    fn reject(&self, rejection: &Rejection, _: &mut (), rows: &mut ArrowRows) {
        if let Some(board) = rejection.number {
            rows.add(GradeRow::unplayed(board, "rejected", None, &rejection.cause));
        }
    }
}

/// How near some tilts come to a win.
#[derive(Default)]
struct Progress {
    fewest: Option<usize>,
    /// The first tilt, from 1, that does not lower the distance.
    first_mistake: Option<u64>,
    distance_left: Option<usize>,
}

impl Progress {
    fn of(graph: &StateGraph, tilts: &[Tilt]) -> Self {
        let mut state = Some(StateId::START);
        let mut first_mistake = None;
        for (&tilt, number) in tilts.iter().zip(1..) {
            let Some(before) = state else { break };
            if first_mistake.is_none() && !graph.best_tilts(before).any(|best| best == tilt) {
                first_mistake = Some(number);
            }
            state = graph.after(before, tilt);
        }
        let distance_left = state.and_then(|state| graph.distance(state));
        Self { fewest: graph.distance(StateId::START), first_mistake, distance_left }
    }
}
