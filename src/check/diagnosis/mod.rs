//! What is wrong with a solver, going by its answers on many boards.

mod evidence;
mod pattern;
mod search;

use std::ops::ControlFlow::Continue;
use std::time::Instant;

use self::evidence::Evidence;
pub use self::pattern::Pattern;
use super::Mistake;
use super::boards::{built_in, random};
use super::printed::Place;
use super::trial::{Fault, Solver, Trial};
use crate::error::Result;
use crate::judge::Judge;
use crate::puzzle::Board;
use crate::wording::counted;

/// Besides the built-in ones.
const RANDOM_BOARDS: usize = 300;
/// Agreement on fewer boards makes nothing certain.
const LEAST_BOARDS: usize = 200;

#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// How many answers it goes by.
    pub answers: usize,
    /// Whether the time ran out before all boards, or all explanations, were tried.
    pub is_cut_short: bool,
    /// Where the answers were taken from.
    pub place: Place,
    /// What the boards with wrong answers have in common; `None` if there are none.
    pub pattern: Option<Pattern>,
    /// The smallest of those boards.
    pub wrong_board: Option<Board>,
    /// The closest, if any is closer than a right solver.
    pub explanation: Option<Explanation>,
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub mistakes: Vec<Mistake>,
    /// How many of the answers it accounts for.
    pub fits: usize,
    /// Whether that is all of them, and enough to tell.
    pub is_certain: bool,
}

/// `None` if the `failure` is of a kind that no mistake of the catalogue leads to.
pub fn diagnose(solver: Solver, failure: &Trial) -> Result<Option<Diagnosis>> {
    let (options, observer) = (solver.options, solver.context.observer);
    let is_of_logic = matches!(failure.fault, Some(Fault::Wrong | Fault::Extra | Fault::Crash));
    if !is_of_logic || Judge::objection(&failure.case.board).is_some() {
        return Ok(None);
    }
    let mut boards = built_in();
    boards.extend(random(options.seed, usize::MAX).take(RANDOM_BOARDS));
    boards.retain(|board| *board != failure.case.board);
    let (wanted, mut trials) = (boards.len() + 1, vec![failure.clone()]);
    solver.try_each(boards.into_iter(), Instant::now().checked_add(options.time / 2), |trial| {
        trials.push(trial.abridged());
        observer
            .advance(0, &format!("naming the mistake: {}", counted(trials.len() as u64, "board")));
        Continue(())
    })?;

    let evidence = Evidence::of(trials, options.judge);
    let deadline = Instant::now().checked_add(options.time / 2);
    let must_stop =
        || observer.must_stop() || deadline.is_some_and(|deadline| Instant::now() > deadline);
    let closest = search::closest(&evidence, &must_stop);
    let answers = evidence.answers.len();
    let explanation = closest.map(|lead| Explanation {
        is_certain: lead.misfits.is_empty()
            && answers >= LEAST_BOARDS
            && evidence.bears_out(&lead.suspect),
        fits: answers - lead.misfits.len(),
        mistakes: lead.suspect.mistakes,
    });
    Ok(Some(Diagnosis {
        answers,
        is_cut_short: answers < wanted || must_stop(),
        place: evidence.place,
        pattern: Pattern::of(&evidence),
        wrong_board: evidence
            .answers
            .iter()
            .find(|answer| answer.is_wrong)
            .map(|answer| answer.case.board.clone()),
        explanation,
    }))
}
