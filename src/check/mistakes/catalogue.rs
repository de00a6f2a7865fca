//! The mistakes that solvers make. Where two give the same answers, the earlier one is named.

use super::flaw::Flaw::{
    self, AnswersFor, CountRunsOn, Counts, DepthFirst, FirstFound, GivesUp, Impossible, LateLimit,
    Limit, Misreads, Remembers, Roll, SkipsAtStart, Stack, TiltsPileUp,
};
use super::flaw::{Key, Marks, Misreading, OnLoss, OnWin, Per, Scope, Slip, Stride, When, Who};
use crate::judge::Judge;
use crate::puzzle::Tilt;

#[derive(Debug, PartialEq)]
pub struct Family {
    pub name: &'static str,
    pub explanation: &'static str,
    pub directions: Directions,
    /// Its usual forms.
    pub flaws: Vec<Flaw>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Directions {
    All,
    /// In all, on one axis or in any one, as when the code for each is written out.
    AllOrSome,
    /// Also in the two that share a sign, as when coordinates are compared whatever the direction.
    AllOrSomeOrBySign,
    Some,
}

impl Directions {
    pub fn scopes(self) -> Vec<Scope> {
        let axes = EITHER.map(|is_sideways| Scope::Axis { is_sideways });
        let some = [&Tilt::ALL.map(Scope::One)[..], &axes].concat();
        let signs = EITHER.map(|is_rising| Scope::Sign { is_rising });
        match self {
            Self::All => vec![Scope::All],
            Self::AllOrSome => [&[Scope::All], &some[..]].concat(),
            Self::AllOrSomeOrBySign => [&[Scope::All], &some[..], &signs].concat(),
            Self::Some => some,
        }
    }
}

fn family(
    name: &'static str,
    directions: Directions,
    explanation: &'static str,
    flaws: impl IntoIterator<Item = Flaw>,
) -> Family {
    Family { name, explanation, directions, flaws: flaws.into_iter().collect() }
}

const EITHER: [bool; 2] = [true, false];

pub fn families() -> Vec<Family> {
    [rules(), visited_sets(), searches(), limits(), sizes(), printing()]
        .into_iter()
        .flatten()
        .collect()
}

fn rules() -> Vec<Family> {
    use Directions::{All, AllOrSome, AllOrSomeOrBySign};
    let moves_first =
        |who| [false, true].map(|plugs_hole| Roll(Slip::MovesFirst { who, plugs_hole }));
    let skips = |red, blue| {
        let forms = [(false, false), (true, false), (false, true), (true, true)];
        forms.map(|(by_wall, is_late)| Roll(Slip::Skips { red, blue, by_wall, is_late }))
    };
    let start_blocks = |(red, blue)| Roll(Slip::StartBlocks { red, blue });
    vec![
        family(
            "win-before-blue",
            AllOrSome,
            "It declares the win before it checks blue. A tilt that drops both marbles loses.",
            [Roll(Slip::WinsBeforeBlue)],
        ),
        family(
            "dropped-red-blocks",
            AllOrSome,
            "A red marble that has dropped still plugs the hole, or the tilt ends there. Blue must roll on, and may drop too.",
            [Roll(Slip::RedPlugsHole)],
        ),
        family(
            "gives-up-on-blue",
            AllOrSome,
            "It gives up the whole search when blue drops. Only that one tilt is lost.",
            [OnLoss::Ends, OnLoss::EndsWhenTaken]
                .map(|on_loss| [false, true].map(|needs_both| GivesUp { on_loss, needs_both }))
                .concat(),
        ),
        family(
            "blue-ends-the-loop",
            AllOrSome,
            "When blue drops, it skips the remaining directions too, as with break for continue.",
            [false, true]
                .map(|needs_both| GivesUp { on_loss: OnLoss::SkipsOtherTilts, needs_both }),
        ),
        family(
            "blue-may-drop",
            AllOrSome,
            "It plays on after blue has reached the hole. That tilt loses.",
            [Roll(Slip::BlueMayDrop { stays_in: false }), Roll(Slip::BlueRollsOverHole)],
        ),
        family(
            "blue-is-forgotten",
            All,
            "It plays on with red alone once blue has dropped. That tilt loses.",
            [Roll(Slip::BlueMayDrop { stays_in: true })],
        ),
        family(
            "hole-only-at-rest",
            AllOrSome,
            "It looks for the hole only where a marble stops. A marble drops as soon as it gets there.",
            [Roll(Slip::HoleOnlyAtRest)],
        ),
        family(
            "hole-never-recognised",
            All,
            "It never finds a way, as when it looks for 0 or o in place of the letter O, or takes the hole for a wall.",
            [Roll(Slip::NoHole)],
        ),
        family(
            "blue-ignored",
            All,
            "It rolls red as if it were alone. Blue can block red, and must not drop.",
            [Roll(Slip::NoBlue)],
        ),
        family(
            "red-moves-first",
            AllOrSome,
            "It always moves red first, so blue blocks red though blue is about to roll away.",
            moves_first(Who::Red),
        ),
        family(
            "blue-moves-first",
            AllOrSome,
            "It always moves blue first, so red blocks blue though red is about to roll away.",
            moves_first(Who::Blue),
        ),
        family(
            "rear-moves-first",
            AllOrSomeOrBySign,
            "It moves the rear marble first. The one in front must go first.",
            moves_first(Who::Rear),
        ),
        family(
            "front-steps-back",
            AllOrSomeOrBySign,
            "When both marbles come to one cell, it steps the wrong one back. The one that came from further away ends behind.",
            [Roll(Slip::StepsBack(Who::Front))],
        ),
        family(
            "red-steps-back",
            AllOrSome,
            "When both marbles come to one cell, it always steps red back, even if red was in front.",
            [Roll(Slip::StepsBack(Who::Red))],
        ),
        family(
            "blue-steps-back",
            AllOrSome,
            "When both marbles come to one cell, it always steps blue back, even if blue was in front.",
            [Roll(Slip::StepsBack(Who::Blue))],
        ),
        family(
            "marbles-overlap",
            All,
            "When both marbles come to one cell, it leaves them there or skips the tilt. The rear one must stop a cell short.",
            [Roll(Slip::Overlaps), Roll(Slip::SkipsCollision)],
        ),
        family(
            "skips-if-red-stays",
            AllOrSome,
            "It skips a tilt if red cannot move. Moving blue alone can be the key.",
            skips(true, false),
        ),
        family(
            "skips-if-blue-stays",
            AllOrSome,
            "It skips a tilt if blue cannot move, though red could.",
            skips(false, true),
        ),
        family(
            "skips-if-either-stays",
            AllOrSome,
            "It skips a tilt unless both marbles move. One is enough.",
            skips(true, true),
        ),
        family(
            "missing-direction",
            Directions::Some,
            "It never makes some of the four tilts.",
            [Roll(Slip::Missing)],
        ),
        family(
            "first-tilt-missing",
            Directions::Some,
            "It never starts with some of the tilts, as when the direction before the first is taken for a real one.",
            [SkipsAtStart],
        ),
        family(
            "tilts-pile-up",
            All,
            "It does not put the marbles back, so each of a state's four tilts starts where the last one ended.",
            [TiltsPileUp],
        ),
        family(
            "start-cell-blocks",
            All,
            "It takes the R or B that is left in the grid for a wall. Those cells are floor.",
            [(true, true), (true, false), (false, true)].map(start_blocks),
        ),
    ]
}

fn visited_sets() -> Vec<Family> {
    let remembers = |name, explanation, keys: &[Key]| {
        let forms = |&key| {
            // Only these keys can take a win for a state that has been seen.
            let hides_wins =
                matches!(key, Key::Blue | Key::Apart { is_either: true } | Key::Without(0 | 1));
            let marks = [Marks::Start, Marks::Nothing].into_iter();
            marks
                .chain(hides_wins.then_some(Marks::StartAndWins))
                .map(move |marks| Remembers { key, marks })
        };
        family(name, Directions::All, explanation, keys.iter().flat_map(forms))
    };
    let (n, m) = (Stride::Rows, Stride::Cols);
    let digits = [[n, n, n], [m, m, m], [n, m, n], [n, n, m], [m, n, n], [n, m, m], [m, m, n]]
        .map(Key::Digits);
    let wrong_strides = [&[Key::ByRows(n), Key::ByColumns(m)], &digits[..]].concat();
    vec![
        remembers(
            "visited-red-alone",
            "Its visited set holds only red's cell. Red may have to come back, with blue elsewhere.",
            &[Key::Red],
        ),
        remembers(
            "visited-blue-alone",
            "Its visited set holds only blue's cell. A state is both marbles.",
            &[Key::Blue],
        ),
        remembers(
            "visited-apart",
            "It keeps a visited set for each marble. Two old cells can make a new state.",
            &EITHER.map(|is_either| Key::Apart { is_either }),
        ),
        remembers(
            "visited-colours-confused",
            "Its visited set does not tell red from blue. Swapped, they are another state.",
            &[Key::Unordered],
        ),
        remembers(
            "visited-lacks-a-coordinate",
            "Its visited set ignores one of the four coordinates, as when an index is typed twice.",
            &[0, 1, 2, 3].map(Key::Without),
        ),
        remembers(
            "visited-keys-collide",
            "Different states get the same key in its visited set, as with a sum or too small a base.",
            &[
                Key::Scaled(1),
                Key::Scaled(10),
                Key::SumByMarble,
                Key::SumByAxis,
                Key::ProductByMarble,
                Key::ProductOfCells,
            ],
        ),
        remembers(
            "sides-mixed-in-an-index",
            "Its key for a state has N where M belongs, as in row × N + column, or the reverse. So states of a wide or tall board collide.",
            &wrong_strides,
        ),
        remembers(
            "stride-too-small",
            "It multiplies by too little in its key for a state, so the end of a row collides with the start of the next.",
            &[
                Key::ByRows(Stride::Fixed(7)),
                Key::ByRows(Stride::ColsLess(3)),
                Key::Digits([Stride::Fixed(7); 3]),
            ],
        ),
    ]
}

fn searches() -> Vec<Family> {
    let depth_first = |on_win| EITHER.map(|marks_deepest| DepthFirst { marks_deepest, on_win });
    vec![
        family(
            "depth-first-visited",
            Directions::All,
            "It searches depth first and never unmarks a state, so a long way to a state shuts out a shorter one. Search breadth first.",
            [OnWin::GoesOn, OnWin::StepsBack, OnWin::LowersLimit, OnWin::Stops]
                .map(depth_first)
                .concat(),
        ),
        family(
            "first-way-found",
            Directions::All,
            "It searches depth first and prints the first or the last way that it finds, which need not be the shortest.",
            [FirstFound],
        ),
        family(
            "queue-is-a-stack",
            Directions::All,
            "It takes the newest state from its queue, so the first way that it finds need not be the shortest. Take the oldest.",
            [false, true].map(|ends_at_limit| Stack { ends_at_limit }),
        ),
    ]
}

fn limits() -> Vec<Family> {
    let limit =
        |name, explanation, tilts| family(name, Directions::All, explanation, [Limit(tilts)]);
    vec![
        limit("limit-9", "It stops after 9 tilts. A 10th is allowed.", 9),
        limit("limit-10", "It stops after 10 tilts, but this problem has no limit.", 10),
        limit("limit-11", "It allows an 11th tilt. The limit is 10.", 11),
        limit("no-limit", "It allows any number of tilts. The limit is 10.", usize::MAX),
        family(
            "limit-checked-late",
            Directions::All,
            "It checks the limit one state too late, so an 11th tilt wins if its state is first in the queue.",
            EITHER.map(|is_from_first| LateLimit { is_from_first }),
        ),
    ]
}

fn sizes() -> Vec<Family> {
    let bound = |(rows, cols)| [0, 1].map(|margin| Roll(Slip::WrongBound { rows, cols, margin }));
    let reach =
        |along_rows| [0, 1, 2, 3].map(|less| Roll(Slip::ReachOfOtherSide { less, along_rows }));
    let scan = |of_cols| {
        let scan = |is_overrun_fatal| Misreading::Scan { of_cols, is_overrun_fatal };
        [scan(false), scan(true), Misreading::Cut { of_cols }].map(Misreads)
    };
    vec![
        family(
            "sides-mixed-in-a-bound",
            Directions::All,
            "It compares a row with M or a column with N, so marbles stop short on tall or wide boards.",
            [(true, true), (true, false), (false, true)].map(bound).concat(),
        ),
        family(
            "slide-cut-short",
            Directions::AllOrSome,
            "Its marbles stop after too few cells. On a side of 10, one rolls 7.",
            [6, 5].map(|cells| Roll(Slip::Reach(cells))),
        ),
        family(
            "sides-mixed-in-a-slide",
            Directions::AllOrSome,
            "It counts the steps of a slide by the wrong one of N and M, so long slides end early.",
            [None, Some(true), Some(false)].map(reach).concat(),
        ),
        family(
            "sides-mixed-in-a-loop",
            Directions::All,
            "A loop over the grid has N for M or M for N, so it misreads tall or wide boards.",
            EITHER.map(scan).concat(),
        ),
        family(
            "sides-swapped",
            Directions::All,
            "It takes rows and columns the wrong way round, so only square boards work. The first number is the rows.",
            [Misreads(Misreading::SidesSwapped)],
        ),
        family(
            "rolls-one-cell",
            Directions::AllOrSome,
            "A tilt moves its marbles one cell. They must roll until something stops them.",
            [Roll(Slip::Reach(1))],
        ),
    ]
}

fn printing() -> Vec<Family> {
    let counts = |extra| [false, true].map(|shifts_limit| Counts { extra, shifts_limit });
    vec![
        family(
            "answers-another-problem",
            Directions::All,
            "It answers another of the four problems: 13459 wants 1 or 0, 13460 the number of tilts, and 15644 the tilts too.",
            [Judge::YesOrNo, Judge::Length].map(AnswersFor),
        ),
        family(
            "counts-one-too-many",
            Directions::All,
            "It prints one tilt too many, as when the start counts as 1.",
            counts(1),
        ),
        family(
            "counts-one-too-few",
            Directions::All,
            "It prints one tilt too few, as when the last is not counted.",
            counts(-1),
        ),
        family(
            "count-runs-on",
            Directions::All,
            "Its count goes up for each state or direction that it tries. Keep the number of tilts with each state.",
            [Per::State, Per::Direction].map(CountRunsOn),
        ),
        family(
            "wrong-impossible",
            Directions::All,
            "Where there is no way, it prints something other than the problem's -1, or its 0 in 13459.",
            [0, -1].map(|number| Impossible { number, when: When::Always }),
        ),
    ]
}
