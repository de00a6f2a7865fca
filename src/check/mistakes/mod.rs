//! The catalogue of mistakes, and the solvers that simulate them.

mod catalogue;
mod flaw;
mod roll;
mod variant;

use std::fmt;
use std::sync::LazyLock;

use self::catalogue::{Directions, Family};
use self::flaw::{Flaw, Slip};
pub(super) use self::variant::Reply;
use self::variant::Variant;
use super::boards::Case;
use crate::judge::Judge;
use crate::puzzle::{Board, PlainBoard, Tilt};

static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(catalogue::families);

/// A mistake that solvers make. It displays as `red-moves-first`, or `red-moves-first (L only)`.
///
/// Later releases may know more mistakes, and word the explanations otherwise.
///
/// ```
/// use tiltgraph::{Judge, Mistake};
///
/// let mistake = Mistake::all(Judge::Length).find(|it| it.name() == "win-before-blue").unwrap();
/// let board = "#####/#BRO#/#####".parse()?;
/// assert_eq!(mistake.answer(&board, Judge::Length).as_deref(), Some("1\n"));
/// # Ok::<(), tiltgraph::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    family: &'static Family,
    only: Option<Tilt>,
}

impl Mistake {
    /// Every mistake that a solver of this problem can make.
    pub fn all(judge: Judge) -> impl Iterator<Item = Self> {
        let applies = move |family: &&Family| match family.flaws[0] {
            Flaw::Limit(10) => judge == Judge::Unlimited,
            Flaw::Limit(_) | Flaw::LateLimit { .. } => judge != Judge::Unlimited,
            _ => true,
        };
        FAMILIES.iter().filter(applies).flat_map(|family| {
            let in_all = (family.directions != Directions::One).then_some(None);
            let in_one = Tilt::ALL.into_iter().filter(|_| family.directions != Directions::All);
            in_all.into_iter().chain(in_one.map(Some)).map(move |only| Self { family, only })
        })
    }

    /// Its name, which it shares with the same mistake in other directions.
    pub fn name(&self) -> &'static str {
        self.family.name
    }

    /// The one direction that it is made in, if not in all.
    pub fn direction(&self) -> Option<Tilt> {
        self.only
    }

    /// What the solver does and should do, for its author to read.
    pub fn explanation(&self) -> &'static str {
        self.family.explanation
    }

    /// What a solver prints that has the mistake in its most usual form. `None` if it would crash
    /// or work on garbage, or if the problem does not allow the board.
    pub fn answer(&self, board: &Board, judge: Judge) -> Option<String> {
        let variant = self.variants().next().filter(|_| Judge::objection(board).is_none())?;
        match variant.reply(PlainBoard::new(board)?, judge) {
            Reply::Anything => None,
            reply => Some(judge.answer(reply.solution())),
        }
    }

    /// Each of its forms, with each order of the tilts where that matters.
    fn variants(self) -> impl Iterator<Item = Variant> {
        self.family.flaws.iter().flat_map(move |&flaw| {
            let is_ordered = !matches!(flaw, Flaw::Roll(_) | Flaw::Limit(_) | Flaw::Misreads(_));
            let orders = orders().take(if is_ordered { usize::MAX } else { 1 });
            let is_form = move |order: &[Tilt; 4]| match flaw {
                // To skip the tilts after the last one is no mistake.
                Flaw::GivesUp { is_final: false, .. } => self.only != Some(order[3]),
                Flaw::Roll(Slip::ReachOfOtherSide { along_rows: Some(_), .. }) => {
                    self.only.is_none()
                }
                _ => true,
            };
            let orders = orders.filter(is_form);
            orders.map(move |order| Variant { flaw, only: self.only, order })
        })
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.only.map_or(Ok(()), |tilt| write!(f, " ({tilt} only)"))
    }
}

/// The 24 orders of the four tilts, the alphabetical one first.
fn orders() -> impl Iterator<Item = [Tilt; 4]> {
    // Each byte spells a word of four tilts, two bits a tilt. An order is a word that has all four.
    let words = (0..256).map(|number| [6, 4, 2, 0].map(|shift| Tilt::ALL[number >> shift & 3]));
    words.filter(|word| Tilt::ALL.iter().all(|tilt| word.contains(tilt)))
}

/// One exact way to make a mistake.
#[derive(Clone, Copy)]
pub(super) struct Suspect {
    pub mistake: Mistake,
    judge: Judge,
    variant: Variant,
}

impl Suspect {
    pub fn all(judge: Judge) -> Vec<Self> {
        let of = |mistake: Mistake| {
            mistake.variants().map(move |variant| Self { mistake, judge, variant })
        };
        Mistake::all(judge).flat_map(of).collect()
    }

    /// `board` is one that the problem allows.
    pub fn reply(&self, board: PlainBoard) -> Reply {
        self.variant.reply(board, self.judge)
    }

    /// Whether its tilts may not work under the true rules.
    pub fn bends_rules(&self) -> bool {
        matches!(self.variant.flaw, Flaw::Roll(_))
    }

    /// Whether the first line of its answer is wrong.
    pub fn fails(&self, case: &Case) -> bool {
        let number = |solution| self.judge.number(solution);
        number(self.reply(case.plain()).solution()) != number(case.solution.as_deref())
    }
}
