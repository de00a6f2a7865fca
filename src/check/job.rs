//! The job behind `tiltgraph check`.

use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use super::boards::{built_in, input, random};
use super::checked::Checked;
use super::diagnosis::{Diagnosis, diagnose};
use super::shrink::{crop, shrink};
use super::stage::{Part, Stage};
use super::trial::{Fault, Solver, Trial};
use crate::batch::{Context, Rejected, no_boards, start_threads};
use crate::collection::Collection;
use crate::error::{Error, Result};
use crate::judge::Judge;
use crate::output::{Guard, Output, Stream};
use crate::pack::TestFolder;
use crate::puzzle::Board;
use crate::wording::{counted, plain_path};

/// A failing board of more cells is worth a search among smaller ones.
const SMALL_AREA: usize = 25;
const SMALLER_BOARDS_TRIED: usize = 400;

/// The options of [`check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The problem that the solver is for.
    pub judge: Judge,
    /// The solver. It is run directly, never through a shell.
    pub program: OsString,
    /// Its arguments.
    pub arguments: Vec<OsString>,
    /// The seed of the random boards.
    pub seed: u64,
    /// How many boards to try, unless they are given; by default 4,000.
    pub count: u64,
    /// How long to try those; by default a minute. Shrinking a board may take half as long
    /// again, and the boards that name the mistake as long.
    pub time: Duration,
    /// How long the solver may take for one board; by default 5 seconds.
    pub timeout: Duration,
}

impl CheckOptions {
    /// The default options for a solver with no arguments.
    pub fn new(judge: Judge, program: impl Into<OsString>, seed: u64) -> Self {
        let (time, timeout) = (Duration::from_secs(60), Duration::from_secs(5));
        Self {
            judge,
            program: program.into(),
            arguments: Vec::new(),
            seed,
            count: 4000,
            time,
            timeout,
        }
    }
}

/// Runs a solver, one process a board, on all the `boards` or else on built-in and random ones.
/// A board that it fails on is made small, and saved to `output` if that names a file.
///
/// # Errors
/// If the solver cannot be started, the file cannot be written, or the input has no board.
pub fn check(
    boards: Option<Collection>,
    options: &CheckOptions,
    output: &Output,
    context: &Context,
) -> Result<Checked, Error> {
    check_on(&Stage::default(), boards, options, output, context)
}

/// [`check`], on a `stage` that other solvers may share.
pub(super) fn check_on(
    stage: &Stage,
    mut boards: Option<Collection>,
    options: &CheckOptions,
    output: &Output,
    context: &Context,
) -> Result<Checked, Error> {
    let open = |_| Stream::open(output, Guard::against_all(), boards.as_mut(), context.observer);
    let file = output.path.as_ref().map(open).transpose()?;
    let threads = &start_threads(context)?;
    let solver = Solver { options, context, threads, part: &Part::on(stage) };
    let mut checked = Checked::new(options);
    match boards {
        Some(boards) => try_given(solver, boards, &mut checked)?,
        None => {
            context.observer.start(Some(options.count));
            let boards = built_in().into_iter().chain(random(options.seed, usize::MAX));
            let boards = boards.take(options.count.try_into().unwrap_or(usize::MAX));
            try_all(solver, boards, solver.deadline(options.time), &mut checked)?;
        }
    }
    checked.was_disturbed = solver.part.needs_quiet();
    let Some(first) = checked.failure.take() else { return Ok(checked) };
    context.observer.start(None);
    let fault = first.fault;
    let mut smallest = smallest(solver, first, |trial| trial.fault == fault)?;
    checked.diagnosis = diagnose(solver, &smallest)?;
    // Behind extra output, a wrong answer is the more telling board.
    if let Some(Diagnosis { wrong_board: Some(board), place, .. }) = &checked.diagnosis
        && fault == Some(Fault::Extra)
    {
        let is_wrong = |trial: &Trial| {
            let right = trial.case.right_number(options.judge);
            trial.fault == fault && place.number(&trial.ran.output) != Some(right)
        };
        let mut wrong = None;
        solver.try_each([board.clone()].into_iter(), None, |trial| {
            wrong = Some(trial).filter(is_wrong);
            Break(())
        })?;
        smallest = wrong.map_or(Ok(smallest), |wrong| self::smallest(solver, wrong, is_wrong))?;
    }
    if let Some(mut file) = file {
        let saved = file.file().map(|path| format!("Saved the board to {}.", plain_path(path)));
        file.write(|out| out.write_all(input(&smallest.case.board).as_bytes()))?;
        file.finish()?;
        saved.inspect(|saved| context.observer.note(saved));
    }
    checked.failure = Some(smallest);
    Ok(checked)
}

fn try_given(solver: Solver, mut boards: Collection, checked: &mut Checked) -> Result<()> {
    let context = solver.context;
    let mut rejected = Rejected::default();
    let mut labels = Vec::new();
    context.observer.start(None);
    let admitted = boards.by_ref().filter_map(|read| {
        let admit = |entry| Ok((TestFolder::admit(&entry, Some(solver.options.judge))?, entry));
        let (board, entry) =
            read.and_then(admit).inspect_err(|cause| rejected.add(cause, context)).ok()?;
        labels.push(entry.label());
        Some(board)
    });
    try_all(solver, admitted, None, checked)?;
    checked.origin =
        checked.failure.as_ref().map(|_| labels.swap_remove(checked.tried as usize - 1));
    checked.rejected = rejected;
    if boards.found_nothing() { Err(no_boards()) } else { Ok(()) }
}

/// Stops at the first failure.
fn try_all(
    solver: Solver,
    boards: impl Iterator<Item = Board>,
    deadline: Option<Duration>,
    checked: &mut Checked,
) -> Result<()> {
    solver.try_each(boards, deadline, |trial| {
        checked.tried += 1;
        solver.context.observer.advance(checked.tried, &counted(checked.tried, "board"));
        checked.failure = trial.fault.map(|_| trial);
        if checked.failure.is_some() { Break(()) } else { Continue(()) }
    })
}

/// The trial of a small board that `is_alike`: the solver fails on it in the same way.
fn smallest(solver: Solver, first: Trial, is_alike: impl Fn(&Trial) -> bool) -> Result<Trial> {
    let deadline = solver.deadline(solver.options.time / 2);
    let fault = first.fault;
    let mut board = first.case.board.clone();
    let mut smallest = first;
    let mut pick = |candidates: &[Board]| {
        let mut place = 0;
        let mut is_found = false;
        solver.try_each(candidates.iter().cloned(), deadline, |trial| {
            is_found = is_alike(&trial);
            if is_found {
                solver
                    .context
                    .observer
                    .advance(0, &format!("it fails on {}", trial.case.board.size()));
                smallest = trial;
                return Break(());
            }
            place += 1;
            Continue(())
        })?;
        Ok(is_found.then_some(place))
    };
    // Each step that keeps a time-out takes as long as one.
    if fault == Some(Fault::TimeOut) {
        crop(board, &mut pick)?;
        return Ok(smallest);
    }
    loop {
        let area = shrink(board, &mut pick)?.size().area();
        if area <= SMALL_AREA {
            return Ok(smallest);
        }
        let known = built_in().into_iter().filter(|board| board.size().area() < area);
        let made = random(solver.options.seed, area - 1).take(SMALLER_BOARDS_TRIED);
        let mut smaller: Vec<_> = known.chain(made).collect();
        smaller.sort_by_key(|board| board.size().area());
        match pick(&smaller)? {
            Some(place) => board = smaller.swap_remove(place),
            None => return Ok(smallest),
        }
    }
}
