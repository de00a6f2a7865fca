//! What is wrong with a solver, going by its answers on many boards.

mod evidence;
mod guess;
mod pattern;
mod rivals;
mod search;

use std::ops::ControlFlow::Continue;
use std::time::Duration;

use self::evidence::Evidence;
pub use self::guess::Guess;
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

#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// How many answers it goes by.
    pub answers: usize,
    /// How many more boards there was no time for.
    pub untried: usize,
    /// Where the answers were taken from.
    pub place: Place,
    /// What the boards with wrong answers have in common; `None` if there are none.
    pub pattern: Option<Pattern>,
    /// The smallest of those boards.
    pub wrong_board: Option<Board>,
    pub finding: Finding,
}

#[derive(Clone, Debug)]
pub enum Finding {
    /// Its answers take no notice of the puzzle, in the way that these words say.
    Blind(String),
    /// The `mistakes` account for the answer on every board, and so does each rival in place of one.
    Certain {
        mistakes: Vec<Mistake>,
        rivals: Vec<Rival>,
    },
    Guess(Guess),
    Unknown,
}

/// `None` if the `failure` is of a kind that no mistake of the catalogue leads to.
///
/// Only the solver's runs are timed, and a name is certain only after all of them. So a busy machine
/// may cost a name, but gives no other.
pub fn diagnose(solver: Solver, failure: &Trial) -> Result<Option<Diagnosis>> {
    let options = solver.options;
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
    add_trials(solver, boards, solver.deadline(options.time), &mut trials)?;
    let untried = wanted - trials.len();

    let must_stop = || solver.context.observer.must_stop();
    let mut evidence = Evidence::of(&trials, options.judge);
    let blindness = evidence.blindness();
    let mut lead = blindness.is_none().then(|| closest(&evidence, &must_stop)).flatten();
    let fits_all = |lead: &&Lead| untried == 0 && lead.misfits.is_empty();
    // It was chosen among thousands to fit these answers, so it must also foretell some new ones.
    if let Some(Lead { suspect, .. }) = lead.as_ref().filter(fits_all) {
        let further = further.take(FURTHER_BOARDS).take_while(|_| !must_stop());
        let telling = telling_boards(suspect, &rivals(suspect, &evidence), further);
        add_trials(solver, telling, None, &mut trials)?;
        evidence = Evidence::of(&trials, options.judge);
        if !(0..trials.len()).all(|place| evidence.fits(suspect, place)) {
            lead = closest(&evidence, &must_stop);
        }
    }
    let certain = lead.as_ref().filter(fits_all).filter(|lead| evidence.bears_out(&lead.suspect));
    let finding = match (blindness, certain) {
        (Some(how), _) => Finding::Blind(how),
        (_, Some(Lead { suspect, .. })) => Finding::Certain {
            mistakes: suspect.mistakes.clone(),
            rivals: rivals(suspect, &evidence),
        },
        _ => lead
            .and_then(|lead| Guess::among(&lead.suspect, &evidence))
            .map_or(Finding::Unknown, Finding::Guess),
    };
    let wrong = evidence.answers.iter().find(|answer| answer.is_wrong);
    Ok(Some(Diagnosis {
        answers: trials.len(),
        untried,
        place: evidence.place,
        pattern: Pattern::of(&evidence),
        wrong_board: wrong.map(|answer| answer.case.board.clone()),
        finding,
    }))
}

fn add_trials(
    solver: Solver,
    boards: Vec<Board>,
    deadline: Option<Duration>,
    trials: &mut Vec<Trial>,
) -> Result<()> {
    solver.try_each(boards.into_iter(), deadline, |trial| {
        trials.push(trial.abridged());
        let boards = counted(trials.len() as u64, "board");
        solver.context.observer.advance(0, &format!("naming the mistake: {boards}"));
        Continue(())
    })
}
