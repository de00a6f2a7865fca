//! The catalogue of mistakes, and the solvers that simulate them.

mod catalogue;
mod flaw;
mod roll;
mod search;
mod variant;
mod visited;

use std::fmt;
use std::sync::LazyLock;

use self::catalogue::Family;
use self::flaw::{Flaw, OnLoss, Prunes, Scope, Slip, When};
use self::variant::Variant;
use super::boards::Case;
use crate::judge::Judge;
use crate::puzzle::{Board, PlainBoard, Tilt};

static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(catalogue::families);

/// A mistake that solvers make. It displays as `red-moves-first`, as `red-moves-first (L only)` or,
/// in two directions, as `red-moves-first (L and R only)`.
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
    scope: Scope,
}

impl Mistake {
    /// Every mistake that a solver of this problem can make.
    pub fn all(judge: Judge) -> impl Iterator<Item = Self> {
        let applies =
            move |family: &&Family| family.flaws.iter().any(|flaw| flaw.applies_to(judge));
        FAMILIES.iter().filter(applies).flat_map(|family| {
            family.directions.scopes().into_iter().map(move |scope| Self { family, scope })
        })
    }

    /// Its name, which it shares with the same mistake in other directions.
    pub fn name(&self) -> &'static str {
        self.family.name
    }

    /// The directions that it is made in: all four, two or one.
    pub(super) fn directions(&self) -> impl Iterator<Item = Tilt> {
        Tilt::ALL.into_iter().filter(|&tilt| self.scope.has(tilt))
    }

    /// What the solver does and should do, for its author to read.
    pub fn explanation(&self) -> &'static str {
        self.family.explanation
    }

    /// What a solver prints that has the mistake in its most usual form. `None` if it would crash
    /// or work on garbage, or if the problem does not allow the board.
    pub fn answer(&self, board: &Board, judge: Judge) -> Option<String> {
        let Suspect { variant, .. } = self.forms(judge).next()?;
        let board = PlainBoard::new(board)
            .filter(|&board| Judge::objection(&board).is_none() && !variant.misreads(board))?;
        let way = variant.solve(board);
        let answer = variant.answers_for().answer(way.as_deref());
        let (_, tilts) = answer.split_once('\n')?;
        Some(format!("{}\n{tilts}", variant.prints(board)))
    }

    /// Each of its forms, with each order of the tilts where that matters.
    fn forms(self, judge: Judge) -> impl Iterator<Item = Suspect> {
        let flaws = self.family.flaws.iter().filter(move |flaw| flaw.applies_to(judge));
        flaws.flat_map(move |&flaw| {
            let orders = orders().take(if flaw.is_ordered() { usize::MAX } else { 1 });
            let is_form = move |order: &[Tilt; 4]| match flaw {
                // To skip the tilts after the last one is no mistake.
                Flaw::GivesUp { on_loss: OnLoss::SkipsOtherTilts, .. } => {
                    self.scope != Scope::One(order[3])
                }
                Flaw::Roll(Slip::ReachOfOtherSide { along_rows: Some(_), .. }) => {
                    self.scope == Scope::All
                }
                _ => true,
            };
            let variant =
                move |order| Variant { order, ..Variant::new(vec![(flaw, self.scope)], judge) };
            orders
                .filter(is_form)
                .map(move |order| Suspect { mistakes: vec![self], variant: variant(order) })
        })
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        let tilts = Vec::from_iter(self.directions().map(|tilt| tilt.to_string())).join(" and ");
        if self.scope == Scope::All { Ok(()) } else { write!(f, " ({tilts} only)") }
    }
}

/// The 24 orders of the four tilts, the alphabetical one first.
fn orders() -> impl Iterator<Item = [Tilt; 4]> {
    // Each byte spells a word of four tilts, two bits a tilt. An order is a word that has all four.
    let words = (0..256).map(|number| [6, 4, 2, 0].map(|shift| Tilt::ALL[number >> shift & 3]));
    words.filter(|word| Tilt::ALL.iter().all(|tilt| word.contains(tilt)))
}

/// One exact way to make a mistake, or a few together. With none, it is a right solver.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Suspect {
    pub mistakes: Vec<Mistake>,
    pub variant: Variant,
}

impl Suspect {
    pub fn right(judge: Judge) -> Self {
        Self { mistakes: Vec::new(), variant: Variant::new(Vec::new(), judge) }
    }

    /// Every form of every mistake by itself.
    pub fn all(judge: Judge) -> Vec<Self> {
        Mistake::all(judge).flat_map(|mistake| mistake.forms(judge)).collect()
    }

    /// Those that print this `number` where there is no way, if that is a mistake.
    pub fn printing_for_impossible(number: i64, judge: Judge) -> impl Iterator<Item = Self> {
        let is_its = |it: &Mistake| matches!(it.family.flaws[0], Flaw::Impossible { .. });
        let mistakes = Vec::from_iter(Mistake::all(judge).find(is_its));
        let partly = [0, 1]
            .map(|more_tilts| [When::OutOfStates { more_tilts }, When::OutOfTilts { more_tilts }]);
        let whens = [When::Always].into_iter().chain(partly.into_iter().flatten());
        let flaws = whens.map(move |when| Flaw::Impossible { number, when });
        flaws.filter(move |flaw| flaw.applies_to(judge)).map(move |flaw| Self {
            mistakes: mistakes.clone(),
            variant: Variant::new(vec![(flaw, Scope::All)], judge),
        })
    }

    fn is_ordered(&self) -> bool {
        self.variant.flaws.iter().any(|(flaw, _)| flaw.is_ordered())
    }

    fn minds_pruning(&self) -> bool {
        self.variant.flaws.iter().any(|(flaw, _)| flaw.minds_pruning())
    }

    /// One with the mistakes of both, unless they have one in common, or their habits differ: the
    /// order of the tilts, and what they prune.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let is_other =
            |mistake: &Mistake| other.mistakes.iter().all(|its| its.name() != mistake.name());
        let is_one_order =
            !self.is_ordered() || !other.is_ordered() || self.variant.order == other.variant.order;
        let prunes = if self.minds_pruning() { self.variant.prunes } else { other.variant.prunes };
        let prunes_alike = !other.minds_pruning() || other.variant.prunes == prunes;
        (is_one_order && prunes_alike && self.mistakes.iter().all(is_other)).then(|| {
            let order = if self.is_ordered() { self.variant.order } else { other.variant.order };
            let flaws = [&self.variant.flaws[..], &other.variant.flaws].concat();
            Self {
                mistakes: [&self.mistakes[..], &other.mistakes].concat(),
                variant: Variant { flaws, order, prunes, ..self.variant },
            }
        })
    }

    /// The same without its mistake at that `place`.
    pub fn without(&self, place: usize) -> Self {
        let mut rest = self.clone();
        rest.mistakes.remove(place);
        rest.variant.flaws.remove(place);
        if !rest.minds_pruning() {
            rest.variant.prunes = Prunes::Nothing;
        }
        rest
    }

    /// The same with just its mistake at that `place`.
    pub fn only(&self, place: usize) -> Self {
        let others = (0..self.mistakes.len()).rev().filter(|&other| other != place);
        others.fold(self.clone(), |rest, other| rest.without(other))
    }

    /// The same as if it read every board rightly.
    pub fn reading_rightly(&self) -> Self {
        let is_misreading = |(flaw, _): &(Flaw, Scope)| matches!(flaw, Flaw::Misreads(_));
        let place = self.variant.flaws.iter().position(is_misreading);
        place.map_or(self.clone(), |place| self.without(place).reading_rightly())
    }

    /// The same with each other order of the tilts, if that matters.
    pub fn reordered(&self) -> impl Iterator<Item = Self> {
        let others = orders().filter(|order| self.is_ordered() && *order != self.variant.order);
        others.map(|order| Self {
            variant: Variant { order, ..self.variant.clone() },
            ..self.clone()
        })
    }

    /// The same with each other way of pruning, if that matters.
    pub fn pruning_otherwise(&self) -> impl Iterator<Item = Self> {
        let is_other = |prunes: &Prunes| self.minds_pruning() && *prunes != self.variant.prunes;
        Prunes::ALL.into_iter().filter(is_other).map(|prunes| Self {
            variant: Variant { prunes, ..self.variant.clone() },
            ..self.clone()
        })
    }

    /// Whether the judge would refuse its answer, whatever tilts it has in it. Garbage seldom wins,
    /// so on a board that it misreads it counts as finding no way.
    pub fn fails(&self, case: &Case) -> bool {
        let Self { variant, .. } = self;
        let board = case.plain();
        let right = case.right_number(variant.judge);
        if variant.misreads(board) {
            return right != variant.judge.number(None);
        }
        let number = variant.prints(board);
        let lacks_tilts = variant.judge == Judge::Tilts && variant.answers_for() != Judge::Tilts;
        number != right || lacks_tilts && number > 0
    }
}
