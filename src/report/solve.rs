//! The job behind `tiltgraph solve`.

use super::answers;
use crate::batch::{
    Choice, Chunk, ChunkWriter, Context, Flow, Rejected, Searcher, Task, each_board_of,
};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::Error;
use crate::graph::{FirstEscape, Sought};
use crate::judge::Judge;
use crate::output::{Guard, Output, Stream};
use crate::puzzle::{Grade, Tilt};

const MAX_SOLUTIONS: usize = 1000;

/// What [`solve`] writes for a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The first optimal solution, as in `5 LDRDL`, or `-1`.
    #[default]
    Solution,
    /// Such a line for each optimal solution, up to 1,000.
    AllSolutions,
    /// How these tilts end: escaped, lost or not finished.
    Verdict(Vec<Tilt>),
    /// Exactly what this judge expects. The other options do not apply.
    Judge(Judge),
}

/// The options of [`solve`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The one board to solve; by default, all.
    pub choice: Option<Choice>,
    /// What to write for each board.
    pub answer: Answer,
    /// Only solutions of at most this many tilts count.
    pub move_limit: Option<usize>,
    /// Whether to draw the board after each tilt.
    pub steps: bool,
}

/// Writes a line for each board, and `error` for a rejected one. The search stops at the first escape.
/// A board from a pipe is answered as soon as it is whole.
///
/// # Errors
/// If the output cannot be written, or the input has no board.
pub fn solve(
    mut boards: Collection,
    options: &SolveOptions,
    output: &Output,
    context: &Context,
) -> Result<Rejected, Error> {
    let mut stream =
        Stream::open(output, Guard::against_all(), Some(&mut boards), context.observer)?;
    boards.yield_boards_at_once();
    let is_labelled = boards.has_several_files() && !matches!(options.answer, Answer::Judge(_));
    let finished = each_board_of(
        &mut boards,
        options.choice.as_ref(),
        context,
        &Solve { options, is_labelled },
        |lines| {
            stream.write(|out| out.write_all(&lines.text))?;
            lines.notes.iter().for_each(|note| context.observer.note(note));
            Ok(Flow::GoOn)
        },
    )?;
    stream.finish()?;
    Ok(finished.rejected)
}

#[derive(Default)]
struct Lines {
    text: Vec<u8>,
    notes: Vec<String>,
}

impl Chunk for Lines {
    fn bytes(&self) -> usize {
        self.text.len()
    }

    fn clear(&mut self) {
        self.text.clear();
        self.notes.clear();
    }
}

struct Solve<'a> {
    options: &'a SolveOptions,
    /// Whether each line starts with its board's name or place.
    is_labelled: bool,
}

impl Task for Solve<'_> {
    type PerThread = ();
    type Chunk = Lines;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        _: &mut (),
        out: &mut ChunkWriter<Lines>,
    ) -> Result<(), Rejection> {
        let within = match self.options.answer {
            Answer::Judge(judge) => Judge::admit(entry).map(|()| judge.move_limit())?,
            Answer::Verdict(_) => usize::MAX,
            _ => self.options.move_limit.unwrap_or(usize::MAX),
        };
        let sought = Sought { within, is_every_one: self.options.answer == Answer::AllSolutions };
        searcher.solve(entry, sought, |found| self.answer(entry, &found, out))
    }

    fn reject(&self, rejection: &Rejection, _: &mut (), lines: &mut Lines) {
        if rejection.number.is_some() {
            self.label(lines, || rejection.name.clone().unwrap_or_else(|| rejection.place()));
            lines.text.extend(b"error\n");
        }
    }
}

impl Solve<'_> {
    fn label(&self, lines: &mut Lines, label: impl FnOnce() -> String) {
        if self.is_labelled {
            lines.text.extend((label() + ": ").bytes());
        }
    }

    fn answer(&self, entry: &Entry, found: &FirstEscape, out: &mut ChunkWriter<Lines>) {
        match (&self.options.answer, found.solution()) {
            (Answer::Judge(judge), solution) => {
                out.text.extend(judge.answer(solution.as_deref()).bytes())
            }
            (Answer::Verdict(tilts), solution) => {
                let grade = Grade::new(&entry.board, tilts, solution.map(|best| best.len()));
                self.show(entry, tilts, out, |text| text.extend(format!("{grade}\n").bytes()));
            }
            (_, None) => self.show(entry, &[], out, |text| text.extend(b"-1\n")),
            (Answer::Solution, Some(tilts)) => {
                self.show(entry, &tilts, out, |text| answers::solution(text, &tilts));
            }
            (Answer::AllSolutions, Some(_)) => {
                let mut solutions = found.solutions();
                for tilts in solutions.by_ref().take(MAX_SOLUTIONS) {
                    self.show(entry, &tilts, out, |text| answers::solution(text, &tilts));
                }
                if solutions.next().is_some() {
                    let cut = format!("printed only the first {MAX_SOLUTIONS} optimal solutions");
                    out.notes.push(format!("{}: {cut}; analyze counts them all", entry.label()));
                }
            }
        }
    }

    /// Adds the `line` about `tilts`, and their drawings if those are wanted.
    fn show(
        &self,
        entry: &Entry,
        tilts: &[Tilt],
        out: &mut ChunkWriter<Lines>,
        line: impl FnOnce(&mut Vec<u8>),
    ) {
        self.label(out, || entry.label());
        line(&mut out.text);
        if out.go_on() && self.options.steps {
            for frame in answers::frames(&entry.board, tilts) {
                out.text.extend(frame.bytes());
                if !out.go_on() {
                    break;
                }
            }
        }
    }
}
