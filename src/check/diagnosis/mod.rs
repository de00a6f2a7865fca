//! What is wrong with a solver, going by its answers on many boards.

mod evidence;
mod pattern;
mod rivals;
mod search;

use std::ops::ControlFlow::Continue;
use std::time::Instant;

use self::evidence::Evidence;
pub use self::pattern::Pattern;
pub use self::rivals::Rival;
use self::rivals::{rivals, telling_boards};
use self::search::{Lead, closest};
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
/// Boards that tell explanations apart are sought among this many more.
const FURTHER_BOARDS: usize = 3000;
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
    /// Mistakes that account for every answer just as well, each in place of one of the above.
    pub rivals: Vec<Rival>,
}

impl Explanation {
    fn of(Lead { suspect, misfits, .. }: Lead, evidence: &Evidence) -> Self {
        let answers = evidence.answers.len();
        let is_certain =
            misfits.is_empty() && answers >= LEAST_BOARDS && evidence.bears_out(&suspect);
        let rivals = if is_certain { rivals(&suspect, evidence) } else { Vec::new() };
        Self { mistakes: suspect.mistakes, fits: answers - misfits.len(), is_certain, rivals }
    }
}

/// `None` if the `failure` is of a kind that no mistake of the catalogue leads to.
pub fn diagnose(solver: Solver, failure: &Trial) -> Result<Option<Diagnosis>> {
    let options = solver.options;
    let observer = solver.context.observer;
    let is_of_logic = matches!(failure.fault, Some(Fault::Wrong | Fault::Extra | Fault::Crash));
    if !is_of_logic || Judge::objection(&failure.case.board).is_some() {
        return Ok(None);
    }
    let mut further = random(options.seed, usize::MAX);
    let mut boards = built_in();
    boards.extend(further.by_ref().take(RANDOM_BOARDS));
    boards.retain(|board| *board != failure.case.board);
    let wanted = boards.len() + 1;
    let mut trials = vec![failure.clone()];
    add_trials(solver, boards, &mut trials)?;
    let has_all_answers = trials.len() == wanted;

    let deadline = Instant::now().checked_add(options.time / 2);
    let must_stop =
        || observer.must_stop() || deadline.is_some_and(|deadline| Instant::now() > deadline);
    let mut evidence = Evidence::of(&trials, options.judge);
    let mut lead = closest(&evidence, &must_stop);
    // It was chosen among thousands to fit these answers, so it must also foretell some new ones.
    if let Some(Lead { suspect, .. }) = lead.as_ref().filter(|lead| lead.misfits.is_empty()) {
        let further = further.take(FURTHER_BOARDS).take_while(|_| !must_stop());
        let telling = telling_boards(suspect, &rivals(suspect, &evidence), further);
        add_trials(solver, telling, &mut trials)?;
        evidence = Evidence::of(&trials, options.judge);
        if !(0..trials.len()).all(|place| evidence.fits(suspect, place)) {
            lead = closest(&evidence, &must_stop);
        }
    }
    let explanation = lead.map(|lead| Explanation::of(lead, &evidence));
    Ok(Some(Diagnosis {
        answers: trials.len(),
        is_cut_short: !has_all_answers || must_stop(),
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

/// Tries as many of the `boards` as there is time for.
fn add_trials(solver: Solver, boards: Vec<Board>, trials: &mut Vec<Trial>) -> Result<()> {
    let deadline = Instant::now().checked_add(solver.options.time / 2);
    solver.try_each(boards.into_iter(), deadline, |trial| {
        trials.push(trial.abridged());
        let boards = counted(trials.len() as u64, "board");
        solver.context.observer.advance(0, &format!("naming the mistake: {boards}"));
        Continue(())
    })
}
