//! One mistake that is likely, where no mistakes account for every answer.
//!
//! To fit many answers says little: a solver that mostly finds no way fits every mistake that loses
//! ways. So a mistake is tried on its own predictions, the wrong answers that it alone would cause.
//! A misreading predicts none, since it excuses any.

use super::evidence::{Answer, Evidence};
use crate::check::Mistake;
use crate::check::mistakes::Suspect;

/// Of the predictions that would not come true by chance, so many must, and this share. On solvers
/// with faults from outside the catalogue, mistakes that they did not have mostly stay below 0.8.
const LEAST_BEYOND_CHANCE: f64 = 10.0;
const LEAST_SHARE: f64 = 0.85;
/// The chance of an answer is taken from so many similar boards.
const NEIGHBOURS: usize = 10;

#[derive(Clone, Debug)]
pub struct Guess {
    pub mistake: Mistake,
    /// How many wrong answers it would cause.
    pub foretold: usize,
    pub came_true: usize,
}

impl Guess {
    /// The mistake of the `closest` explanation that is best borne out, if any is.
    pub(super) fn among(closest: &Suspect, evidence: &Evidence) -> Option<Self> {
        let alone = (0..closest.mistakes.len()).map(|place| closest.only(place));
        let borne_out = alone.filter_map(|suspect| Self::borne_out(&suspect, evidence));
        borne_out.max_by_key(|guess| guess.came_true)
    }

    fn borne_out(suspect: &Suspect, evidence: &Evidence) -> Option<Self> {
        let (mut foretold, mut others) = (Vec::new(), Vec::new());
        for answer in &evidence.answers {
            let board = answer.case.plain();
            let number = (!suspect.variant.misreads(board)).then(|| suspect.variant.prints(board));
            match number.filter(|&number| number != answer.case.right_number(evidence.judge)) {
                Some(number) => foretold.push((answer, number)),
                None => others.push(answer),
            }
        }
        let came_true = foretold.iter().filter(|(it, number)| it.number == Some(*number)).count();
        let chances = foretold.iter().map(|&(it, number)| chance(number, it, &others, evidence));
        let by_chance: f64 = chances.sum();
        let least = LEAST_BEYOND_CHANCE.max(LEAST_SHARE * (foretold.len() as f64 - by_chance));
        let guess = Self { mistake: suspect.mistakes[0], foretold: foretold.len(), came_true };
        (came_true as f64 - by_chance >= least).then_some(guess)
    }
}

/// How often the solver is wrong as `number` would be on the board of `answer`, among the `others`
/// that are nearest to it in length and size: with that very number, or off by as much.
fn chance(number: i64, answer: &Answer, others: &[&Answer], evidence: &Evidence) -> f64 {
    let right = |it: &Answer| it.case.right_number(evidence.judge);
    let area = |it: &Answer| it.case.board.size().area();
    let mut nearest = others.to_vec();
    nearest.sort_by_key(|it| (right(it).abs_diff(right(answer)), area(it).abs_diff(area(answer))));
    let errs_alike = |it: &&&Answer| {
        let shifted = number.saturating_sub(right(answer)).saturating_add(right(it));
        it.is_wrong && (it.number == Some(number) || number > 0 && it.number == Some(shifted))
    };
    nearest.iter().take(NEIGHBOURS).filter(errs_alike).count() as f64 / NEIGHBOURS as f64
}
