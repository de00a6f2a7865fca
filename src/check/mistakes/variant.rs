//! One exact wrong solver, with one flaw or a few.

use super::flaw::{Flaw, Prunes, Scope};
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

    pub(super) fn limit(&self) -> usize {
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
}
