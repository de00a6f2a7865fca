//! A solver's answers, and whether a suspect would have given them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::check::boards::Case;
use crate::check::mistakes::Suspect;
use crate::check::printed::Place;
use crate::check::trial::{Fault, Trial};
use crate::judge::{Judge, lines};

/// Stands for output with no number, such as `None`, `impossible` or nothing at all.
const NO_NUMBER: i64 = i64::MIN;
/// Among several mistakes, each must account for this many answers that the others do not. One or
/// two could be chance, since thousands of suspects are tried.
const LEAST_SUPPORT: usize = 3;
/// So many boards must have got the answer of another of their size, though theirs is different.
const LEAST_IGNORED: usize = 10;
/// How many answers are enough to compare two kinds of board.
const SAMPLE: usize = 40;

pub struct Evidence {
    pub judge: Judge,
    pub place: Place,
    /// Those on the smallest boards first, since suspects are quickest to try there.
    pub answers: Vec<Answer>,
}

pub struct Answer {
    pub case: Case,
    /// `None` after a crash, a time-out or the like.
    pub number: Option<i64>,
    /// Whether the judge would refuse it even without any extra output.
    pub is_wrong: bool,
    /// In 15644: whether a number of tilts came without the tilts.
    lacks_tilts: bool,
}

impl Evidence {
    pub fn of(trials: &[Trial], judge: Judge) -> Self {
        let mut trials = Vec::from_iter(trials);
        trials.sort_by_key(|trial| trial.case.board.size().area());
        let right = |trial: &Trial| trial.case.right_number(judge);
        let misses = |place: &Place| {
            trials.iter().filter(|it| place.number(&it.ran.output) != Some(right(it))).count()
        };
        // Another place than the usual one must be far better, or a trace could pass for the answer.
        let usual = Place::default();
        let best = Place::ALL.into_iter().min_by_key(misses).unwrap_or(usual);
        let place = if misses(&best) + trials.len() / 5 < misses(&usual) { best } else { usual };
        let answer = |trial: &Trial| {
            let has_ended_well = matches!(trial.fault, None | Some(Fault::Wrong | Fault::Extra));
            let number =
                has_ended_well.then(|| place.number(&trial.ran.output).unwrap_or(NO_NUMBER));
            let is_wrong = number != Some(right(trial)) || trial.fault == Some(Fault::Wrong);
            let lacks_tilts =
                judge == Judge::Tilts && number > Some(0) && lines(&trial.ran.output).len() == 1;
            Answer { case: trial.case.clone(), number, is_wrong, lacks_tilts }
        };
        Self { judge, place, answers: trials.into_iter().map(answer).collect() }
    }

    /// Words for it, if the answers go by nothing but the size of the board.
    pub fn blindness(&self) -> Option<String> {
        let mut first_by_size = BTreeMap::new();
        let mut ignored = 0;
        for answer in &self.answers {
            let (board, right) = (&answer.case.board, answer.case.right_number(self.judge));
            let own = (answer.number?, right);
            let first = *first_by_size.entry((board.rows(), board.cols())).or_insert(own);
            if first.0 != own.0 {
                return None;
            }
            ignored += usize::from(first.1 != right);
        }
        let number = self.answers.first()?.number?;
        let how = match first_by_size.values().all(|first| first.0 == number) {
            true if number == NO_NUMBER => "it never prints a number".into(),
            true => format!("it always answers {number}"),
            false => "they go by its size alone".into(),
        };
        (ignored >= LEAST_IGNORED).then_some(how)
    }

    /// Every form of every mistake by itself, with the solver's own words for "impossible".
    pub fn suspects(&self) -> Vec<Suspect> {
        let mut counts = BTreeMap::<i64, usize>::new();
        let unsolvable = self.answers.iter().filter(|answer| answer.case.solution.is_none());
        unsolvable
            .filter_map(|answer| answer.number)
            .for_each(|number| *counts.entry(number).or_default() += 1);
        let mut numbers = Vec::from_iter(counts);
        numbers.sort_by_key(|&(_, count)| Reverse(count));
        // It may print one thing when the states run out, and another when the tilts do.
        let usual = numbers.into_iter().take(2);
        let own =
            usual.flat_map(|(number, _)| Suspect::printing_for_impossible(number, self.judge));
        let all = Suspect::all(self.judge);
        let pruning = Vec::from_iter(all.iter().flat_map(Suspect::pruning_otherwise));
        all.into_iter().chain(pruning).chain(own).collect()
    }

    /// Whether `suspect` could have given the answer at that `place`. Where it misreads, any could be its.
    pub fn fits(&self, suspect: &Suspect, place: usize) -> bool {
        let answer = &self.answers[place];
        suspect.variant.misreads(answer.case.plain()) || self.predicts(suspect, answer)
    }

    fn predicts(&self, Suspect { variant, .. }: &Suspect, answer: &Answer) -> bool {
        let number = variant.prints(answer.case.plain());
        let omits_tilts =
            self.judge == Judge::Tilts && variant.answers_for() != Judge::Tilts && number > 0;
        // Wrong tilts of the right length come of the same flaw only if that is in the rules.
        let has_other_fault = answer.is_wrong
            && number == answer.case.right_number(self.judge)
            && !(variant.bends_rules() || omits_tilts);
        answer.number == Some(number) && answer.lacks_tilts == omits_tilts && !has_other_fault
    }

    /// A suspect that may answer anything on a board fits every solver there. But garbage seldom
    /// wins, so it is believed only if the solver does far worse on those boards than on the others.
    pub fn fails_where_it_misreads(&self, suspect: &Suspect) -> bool {
        let reading = suspect.reading_rightly();
        let solvable = self.answers.iter().filter(|answer| answer.case.solution.is_some());
        let share_as_if_read = |is_misread: bool| {
            let answers = solvable.clone();
            let answers =
                answers.filter(|it| suspect.variant.misreads(it.case.plain()) == is_misread);
            let (boards, as_if_read) = answers.take(SAMPLE).fold((0, 0), |(boards, so_far), it| {
                (boards + 1, so_far + u32::from(self.predicts(&reading, it)))
            });
            f64::from(as_if_read) / f64::from(boards.max(1))
        };
        reading == *suspect || 2.0 * share_as_if_read(true) < share_as_if_read(false)
    }

    /// Whether any number is wrong, and not only tilts. Any slip in the rules would excuse those.
    pub fn has_wrong_number(&self) -> bool {
        let right = |answer: &Answer| answer.case.right_number(self.judge);
        self.answers.iter().any(|answer| answer.number != Some(right(answer)) || answer.lacks_tilts)
    }

    /// On how many boards any answer would fit `suspect`.
    pub fn unpredicted(&self, suspect: &Suspect) -> usize {
        self.answers.iter().filter(|answer| suspect.variant.misreads(answer.case.plain())).count()
    }

    /// Whether the answers show each of the mistakes of a `suspect` that fits them all.
    pub fn bears_out(&self, suspect: &Suspect) -> bool {
        let is_needed = |mistake: usize| {
            let rest = suspect.without(mistake);
            let mut misfits = (0..self.answers.len()).filter(|&place| !self.fits(&rest, place));
            misfits.nth(LEAST_SUPPORT - 1).is_some()
        };
        suspect.mistakes.len() == 1 || (0..suspect.mistakes.len()).all(is_needed)
    }
}

#[cfg(test)]
impl Evidence {
    /// The answers of a simulated `solver` of 13460.
    pub fn simulated(solver: &Suspect, boards: impl Iterator<Item = crate::Board>) -> Self {
        let judge = Judge::Length;
        let mut explorer = crate::graph::Explorer::default();
        let answers = boards.map(|board| {
            let case = Case::new(board, judge, usize::MAX, &mut explorer).unwrap();
            let number = solver.variant.prints(case.plain());
            let is_wrong = number != case.right_number(judge);
            Answer { case, number: Some(number), is_wrong, lacks_tilts: false }
        });
        Self { judge, place: Place::default(), answers: answers.collect() }
    }
}
