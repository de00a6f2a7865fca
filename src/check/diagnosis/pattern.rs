//! What the boards that a solver fails on have in common.

use std::fmt;

use super::evidence::{Answer, Evidence};
use crate::judge::Judge;
use crate::puzzle::Tilt;
use crate::wording::{counted, grouped};

/// A trait of a board, in words that follow "All of them".
type Trait = (&'static str, fn(&Answer) -> bool);

/// Of those that are true of the same boards, the earlier says more.
const TRAITS: [Trait; 6] = [
    ("are wider than tall", |it| it.case.board.cols() > it.case.board.rows()),
    ("are taller than wide", |it| it.case.board.cols() < it.case.board.rows()),
    ("are not square", |it| it.case.board.cols() != it.case.board.rows()),
    ("have a side of 9 or more", |it| it.case.board.cols().max(it.case.board.rows()) >= 9),
    ("take 10 tilts or more", |it| {
        it.case.solution.as_ref().is_some_and(|tilts| tilts.len() >= 10)
    }),
    ("start with both marbles in one lane", |it| {
        let board = &it.case.board;
        let [red, blue] = [it.case.plain().red(), it.case.plain().blue()];
        Tilt::ALL.into_iter().any(|tilt| board.path_alone(red, tilt).any(|cell| cell == blue))
    }),
];
/// With fewer wrong answers, any trait could be chance.
const LEAST_FOR_TRAITS: usize = 5;

#[derive(Clone, Debug)]
pub struct Pattern {
    boards: usize,
    /// How many answers are wrong in each way, the most frequent first.
    kinds: Vec<(usize, &'static str)>,
    /// What all the boards with wrong answers are, unlike many of the others.
    traits: Vec<&'static str>,
}

impl Pattern {
    /// `None` if no answer is wrong.
    pub(super) fn of(evidence: &Evidence) -> Option<Self> {
        let (wrong, right): (Vec<_>, Vec<_>) =
            evidence.answers.iter().partition(|answer| answer.is_wrong);
        let mut all_kinds = Vec::from_iter(wrong.iter().map(|answer| kind(answer, evidence.judge)));
        all_kinds.sort_unstable();
        let mut kinds =
            Vec::from_iter(all_kinds.chunk_by(|a, b| a == b).map(|same| (same.len(), same[0])));
        kinds.sort_by_key(|(count, _)| usize::MAX - count);
        let is_telling = |(_, has): &&Trait| {
            let others = right.iter().filter(|answer| has(answer)).count();
            wrong.len() >= LEAST_FOR_TRAITS
                && wrong.iter().all(|answer| has(answer))
                && 5 * others < 4 * right.len()
        };
        let mut traits = Vec::from_iter(TRAITS.iter().filter(is_telling).map(|(words, _)| *words));
        traits.dedup_by(|later, earlier| *later == TRAITS[2].0 && earlier.contains("than"));
        (!wrong.is_empty()).then_some(Self { boards: evidence.answers.len(), kinds, traits })
    }
}

fn kind(answer: &Answer, judge: Judge) -> &'static str {
    let right = answer.case.right_number(judge);
    let no_way = judge.number(None);
    match answer.number {
        None => "crashed or gave no answer",
        Some(number) if number == right => "with the right number, but wrong all the same",
        Some(number) if number == no_way && judge == Judge::YesOrNo => "0 though there is a way",
        Some(number) if number == no_way => "-1 though there is a way",
        Some(_) if right == no_way => "something else where there is no way within the limit",
        Some(number) if number < -1 || judge == Judge::YesOrNo => "no possible answer",
        Some(number) if number > right => "too long",
        Some(_) => "too short",
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrong: usize = self.kinds.iter().map(|(count, _)| count).sum();
        let kind = |(count, words): &(usize, &str)| format!("{} × {words}", grouped(*count as u64));
        let kinds = Vec::from_iter(self.kinds.iter().map(kind)).join(", ");
        write!(
            f,
            "It fails on {} of {}: {kinds}.",
            grouped(wrong as u64),
            counted(self.boards as u64, "board")
        )?;
        if self.traits.is_empty() {
            Ok(())
        } else {
            write!(f, " All of them {}.", self.traits.join(" and "))
        }
    }
}
