//! One exact wrong solver, with one flaw or a few, and what it prints.

use super::flaw::{Flaw, Prunes, Scope, When};
use super::search::{Ending, Search};
use crate::judge::Judge;
use crate::puzzle::{PlainBoard, Tilt};

#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// Of two that do the same job, such as two limits, the first counts.
    pub flaws: Vec<(Flaw, Scope)>,
    /// The order in which it tries the tilts.
    pub order: [Tilt; 4],
    /// The tilts that it leaves out as pointless, which they are under the true rules.
    pub prunes: Prunes,
    pub judge: Judge,
}

impl Variant {
    pub fn new(flaws: Vec<(Flaw, Scope)>, judge: Judge) -> Self {
        Self { flaws, order: Tilt::ALL, prunes: Prunes::Nothing, judge }
    }

    pub(super) fn find<T>(&self, wanted: impl Fn(Flaw) -> Option<T>) -> Option<T> {
        self.flaws.iter().find_map(|&(flaw, _)| wanted(flaw))
    }

    pub(super) fn flaws_in(&self, tilt: Tilt) -> impl Iterator<Item = Flaw> {
        self.flaws.iter().filter(move |(_, scope)| scope.has(tilt)).map(|&(flaw, _)| flaw)
    }

    /// Whether it crashes on `board`, or works on garbage.
    pub fn misreads(&self, board: PlainBoard) -> bool {
        self.flaws.iter().any(|(flaw, _)| matches!(flaw, Flaw::Misreads(how) if how.strikes(board)))
    }

    /// Whether its tilts may not work under the true rules, or not be as many as it says.
    pub fn bends_rules(&self) -> bool {
        use Flaw::{CountRunsOn, Counts, Roll, TiltsPileUp};
        let bends = |flaw| matches!(flaw, Roll(_) | TiltsPileUp | Counts { .. } | CountRunsOn(_));
        self.flaws.iter().any(|&(flaw, _)| bends(flaw))
    }

    /// The problem that it answers.
    pub fn answers_for(&self) -> Judge {
        self.find(|flaw| if let Flaw::AnswersFor(other) = flaw { Some(other) } else { None })
            .unwrap_or(self.judge)
    }

    fn limit(&self) -> usize {
        let usual = self.judge.move_limit();
        let limit = self.find(|flaw| match flaw {
            Flaw::Limit(limit) => Some(limit),
            Flaw::Counts { extra, shifts_limit: true } => {
                Some(usual.saturating_add_signed(-extra as isize))
            }
            _ => None,
        });
        limit.unwrap_or(usual)
    }

    /// The way that it finds on a board with a border, if it reads that rightly.
    pub fn solve(&self, board: PlainBoard) -> Option<Vec<Tilt>> {
        match Search::new(self, board).run(self.limit()) {
            Ending::Won { tilts, .. } => Some(tilts),
            Ending::OutOfStates | Ending::OutOfTilts => None,
        }
    }

    /// The number that it prints for such a board.
    pub fn prints(&self, board: PlainBoard) -> i64 {
        let (search, limit) = (Search::new(self, board), self.limit());
        let Ending::Won { tilts, count } = search.run(limit) else {
            let is_out_of_states =
                |more| matches!(search.run(limit.saturating_add(more)), Ending::OutOfStates);
            let holds = |when| match when {
                When::Always => true,
                When::OutOfStates { more_tilts } => is_out_of_states(more_tilts),
                When::OutOfTilts { more_tilts } => !is_out_of_states(more_tilts),
            };
            let own = self.find(|flaw| match flaw {
                Flaw::Impossible { number, when } if holds(when) => Some(number),
                _ => None,
            });
            return own.unwrap_or(self.answers_for().number(None));
        };
        let extra = self.find(|flaw| match flaw {
            Flaw::Counts { extra, .. } => Some(extra),
            _ => None,
        });
        let number = match self.answers_for() {
            Judge::YesOrNo => Judge::YesOrNo.number(Some(&tilts)),
            _ => count as i64,
        };
        number + extra.unwrap_or(0)
    }
}
