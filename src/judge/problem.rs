//! The four Marble Escape problems on the Baekjoon online judge.

use crate::collection::{Entry, Rejection};
use crate::puzzle::{Tilt, spell};

/// A Marble Escape problem on the Baekjoon online judge, which fixes the form of the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judge {
    /// 13459: 1 if at most 10 tilts win, else 0.
    YesOrNo,
    /// 13460: the fewest tilts if at most 10, else -1.
    Length,
    /// 15644: as 13460, with the tilts on a second line.
    Tilts,
    /// 15653: the fewest tilts however many, else -1.
    Unlimited,
}

impl Judge {
    /// The longest side that the problems allow, border included.
    pub(crate) const MAX_SIDE: usize = 10;

    /// The problem's number.
    pub fn id(self) -> &'static str {
        ["13459", "13460", "15644", "15653"][self as usize]
    }

    /// The most tilts that count as a win.
    pub(crate) fn move_limit(self) -> usize {
        if self == Self::Unlimited { usize::MAX } else { 10 }
    }

    pub(crate) fn admit(entry: &Entry) -> Result<(), Rejection> {
        if entry.board.is_pair() {
            return Ok(());
        }
        let start = entry.board.start();
        let (reds, blues) = (start.reds().len(), start.blues().len());
        Err(entry.rejected(format!(
            "the board has {reds} red and {blues} blue marbles, but --judge needs one of each"
        )))
    }

    /// What the judge expects, given the solution within [`Judge::move_limit`] if there is one.
    pub(crate) fn answer(self, solution: Option<&[Tilt]>) -> String {
        match (self, solution) {
            (Self::YesOrNo, _) => format!("{}\n", u8::from(solution.is_some())),
            (_, None) => "-1\n".into(),
            (Self::Tilts, Some(tilts)) => format!("{}\n{}\n", tilts.len(), spell(tilts)),
            (_, Some(tilts)) => format!("{}\n", tilts.len()),
        }
    }
}
