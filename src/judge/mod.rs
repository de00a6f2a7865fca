//! The four Marble Escape problems on the Baekjoon online judge.

use crate::collection::{Entry, Rejection};
use crate::puzzle::{Board, Grade, PlainBoard, Tilt, spell};

const ONE_OF_EACH: &str = "one of each marble and a lone hole";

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

    /// The one door to everything that is done for a judge: only a [`PlainBoard`] gets through.
    pub(crate) fn admit(entry: &Entry) -> Result<(), Rejection> {
        let refusal = |what| entry.rejected(format!("{what}, but the judge takes {ONE_OF_EACH}"));
        Self::plain(&entry.board).map(drop).map_err(refusal)
    }

    /// The board as one of the original game, or else what it has instead.
    fn plain(board: &Board) -> Result<PlainBoard<'_>, String> {
        PlainBoard::new(board).ok_or_else(|| {
            if board.has_thin_walls() {
                return "the board is a maze with thin walls".into();
            } else if board.has_coins() {
                return "the board is a maze with coins".into();
            } else if let Some(legend) = board.legend() {
                return format!("the board has tiles ({legend})");
            }
            let start = board.start();
            let (reds, blues) = (start.reds().len(), start.blues().len());
            format!("the board has {reds} red and {blues} blue marbles")
        })
    }

    /// Which of the problems' rules the board breaks, if any.
    pub(crate) fn objection(board: &Board) -> Option<String> {
        let side = Self::MAX_SIDE;
        if let Err(what) = Self::plain(board) {
            Some(format!("{what}, not {ONE_OF_EACH}"))
        } else if board.walled_sides() < 4 {
            Some("the border is not all wall".into())
        } else if board.rows().max(board.cols()) > side {
            Some(format!(
                "the board is {}, and the problem allows {side}x{side} at most",
                board.size()
            ))
        } else {
            None
        }
    }

    /// The first line of the answer, as a number.
    pub(crate) fn number(self, solution: Option<&[Tilt]>) -> i64 {
        match self {
            Self::YesOrNo => solution.is_some().into(),
            _ => solution.map_or(-1, |tilts| tilts.len() as i64),
        }
    }

    /// What the judge expects, given the solution within [`Judge::move_limit`] if there is one.
    pub(crate) fn answer(self, solution: Option<&[Tilt]>) -> String {
        let number = self.number(solution);
        match solution {
            Some(tilts) if self == Self::Tilts => format!("{number}\n{}\n", spell(tilts)),
            _ => format!("{number}\n"),
        }
    }

    /// Whether what was `printed` is right: [`Judge::answer`], but for trailing white space, and
    /// with any optimal tilts.
    pub(crate) fn accepts(self, board: &Board, solution: Option<&[Tilt]>, printed: &str) -> bool {
        let expected = self.answer(solution);
        match (&lines(printed)[..], &lines(&expected)[..]) {
            ([number, letters], [right, first]) => {
                let is_plain = letters.bytes().all(|letter| letter.is_ascii_uppercase());
                let is_optimal =
                    |tilts: Vec<Tilt>| Grade::new(board, &tilts, Some(first.len())).is_optimal();
                number == right && is_plain && Tilt::parse_all(letters).is_ok_and(is_optimal)
            }
            (printed, expected) => printed == expected,
        }
    }
}

/// The lines of a text as the judge sees them, without trailing white space.
pub(crate) fn lines(text: &str) -> Vec<&str> {
    text.trim_ascii_end().lines().map(str::trim_ascii_end).collect()
}
