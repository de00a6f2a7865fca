//! Playing somebody's tilts, and how they end.

use std::fmt;

use super::{Board, Outcome, State, Tilt};

/// How a list of tilts ends on a board. It displays as `solve --play` prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// How the game stands after them.
    pub ending: Ending,
    /// How many were played before the game was over. One that moves nothing counts.
    pub played: usize,
    /// How many came after that.
    pub left_over: usize,
    /// The fewest tilts that win, if any do.
    pub fewest: Option<usize>,
    /// The tilt that lost, and how.
    loss: Option<(Tilt, &'static str)>,
    has_holes: bool,
}

/// How a game stands after some tilts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// No coin is left, and every red marble has dropped or every target is covered.
    Escaped,
    /// A blue marble has dropped, a marble has rolled onto a pit, or the reds are gone and a coin is left.
    Lost,
    /// Neither.
    Unfinished,
}

impl Ending {
    /// `escaped`, `lost` or `unfinished`.
    pub fn name(self) -> &'static str {
        ["escaped", "lost", "unfinished"][self as usize]
    }
}

impl Board {
    /// Each tilt with its outcome and the state after it, until the game is won or lost.
    pub(crate) fn play(&self, tilts: &[Tilt]) -> impl Iterator<Item = (Tilt, Outcome, State)> {
        let mut state = self.start();
        let mut is_over = false;
        tilts.iter().map_while(move |&tilt| {
            let outcome = (!is_over).then(|| self.tilt(&state, tilt))?;
            if let Outcome::Moved(after) = outcome {
                state = after;
            }
            is_over = outcome == Outcome::Lost || state.is_escape();
            Some((tilt, outcome, state))
        })
    }
}

impl Grade {
    pub(crate) fn new(board: &Board, tilts: &[Tilt], fewest: Option<usize>) -> Self {
        let (played, last) =
            board.play(tilts).fold((0, None), |(played, _), step| (played + 1, Some(step)));
        let ending = match last {
            Some((_, Outcome::Lost, _)) => Ending::Lost,
            Some((.., state)) if state.is_escape() => Ending::Escaped,
            _ => Ending::Unfinished,
        };
        let lost = last.filter(|_| ending == Ending::Lost);
        let loss = lost.and_then(|(tilt, _, before)| Some((tilt, board.loss(&before, tilt)?)));
        Self {
            ending,
            played,
            left_over: tilts.len() - played,
            fewest,
            loss,
            has_holes: board.has_holes(),
        }
    }

    /// Whether the tilts win in the fewest there are, with none left over.
    pub fn is_optimal(&self) -> bool {
        self.ending == Ending::Escaped && Some(self.played) == self.fewest && self.left_over == 0
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tilts = |count: usize| format!("{count} tilt{}", if count == 1 { "" } else { "s" });
        let played = tilts(self.played);
        let won = if self.has_holes { "escaped" } else { "won" };
        match (self.ending, self.loss, self.fewest) {
            (Ending::Lost, Some((tilt, how)), _) => {
                write!(f, "lost at tilt {} ({tilt}): {how}", self.played)
            }
            (Ending::Escaped, _, Some(fewest)) if fewest < self.played => {
                write!(f, "{won} in {played}, not optimal: the best is {fewest}")
            }
            (Ending::Escaped, ..) if self.is_optimal() => write!(f, "{won} in {played}, optimal"),
            (Ending::Escaped, ..) => write!(f, "{won} in {played}"),
            _ => write!(f, "not finished after {played}"),
        }?;
        if self.left_over > 0 { write!(f, "; {} left over", tilts(self.left_over)) } else { Ok(()) }
    }
}
