//! The ways in which a simulated solver can be wrong.

use crate::judge::Judge;
use crate::puzzle::{Cell, PlainBoard, Tilt};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Roll(Slip),
    /// It gives up more than the one tilt when blue drops, or only when both do.
    GivesUp {
        on_loss: OnLoss,
        needs_both: bool,
    },
    /// Its visited set holds this of a state.
    Remembers {
        key: Key,
        marks: Marks,
    },
    /// It goes depth first with one visited set, which may or may not take the deepest states.
    DepthFirst {
        marks_deepest: bool,
        on_win: OnWin,
    },
    /// It goes depth first with no visited set, and prints the first way that it finds.
    FirstFound,
    /// It takes the newest state from its queue. The first that is at the limit may end the search.
    Stack {
        ends_at_limit: bool,
    },
    /// Each of a state's four tilts starts where the one before it ended.
    TiltsPileUp,
    SkipsAtStart,
    /// Its count of tilts goes up for each of these.
    CountRunsOn(Per),
    Limit(usize),
    /// It takes an 11th tilt from the first state of its layer, or one to the first of the next.
    LateLimit {
        is_from_first: bool,
    },
    /// On some boards it crashes or works on garbage.
    Misreads(Misreading),
    /// Its count is off by one, and its limit perhaps goes by that count.
    Counts {
        extra: i64,
        shifts_limit: bool,
    },
    /// It prints this where there is no way.
    Impossible {
        number: i64,
        when: When,
    },
    AnswersFor(Judge),
}

impl Flaw {
    /// Whether the answers depend on the order in which the tilts are tried.
    pub fn is_ordered(self) -> bool {
        matches!(
            self,
            Self::GivesUp { .. }
                | Self::Remembers { .. }
                | Self::DepthFirst { .. }
                | Self::FirstFound
                | Self::Stack { .. }
                | Self::TiltsPileUp
                | Self::CountRunsOn(_)
                | Self::LateLimit { .. }
        )
    }

    /// Whether the answers depend on what the solver [`Prunes`]. A tilt that stops short, for one,
    /// can be made good by making it again.
    pub fn minds_pruning(self) -> bool {
        use Slip::{MovesFirst, Reach, ReachOfOtherSide, StepsBack};
        matches!(
            self,
            Self::FirstFound
                | Self::Roll(MovesFirst { .. } | StepsBack(_) | Reach(_) | ReachOfOtherSide { .. })
        )
    }

    /// Whether it is a flaw in a solver of this problem.
    pub fn applies_to(self, judge: Judge) -> bool {
        match self {
            Self::Limit(10) => judge == Judge::Unlimited,
            Self::Limit(_) | Self::LateLimit { .. } => judge != Judge::Unlimited,
            Self::FirstFound => matches!(judge, Judge::Length | Judge::Tilts),
            Self::Counts { .. } => judge != Judge::YesOrNo,
            Self::Impossible { number, .. } => number != judge.number(None),
            Self::AnswersFor(Judge::YesOrNo) => judge != Judge::YesOrNo,
            Self::AnswersFor(_) => matches!(judge, Judge::YesOrNo | Judge::Tilts),
            _ => true,
        }
    }
}

/// The tilts in which a flaw is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    All,
    /// Left and right, or else down and up.
    Axis {
        is_sideways: bool,
    },
    /// Down and right, in which rows and columns count up, or else left and up.
    Sign {
        is_rising: bool,
    },
    One(Tilt),
}

impl Scope {
    pub fn has(self, tilt: Tilt) -> bool {
        match self {
            Self::All => true,
            Self::Axis { is_sideways: wanted } => wanted == is_sideways(tilt),
            Self::Sign { is_rising } => is_rising == matches!(tilt, Tilt::Down | Tilt::Right),
            Self::One(only) => only == tilt,
        }
    }
}

pub fn is_sideways(tilt: Tilt) -> bool {
    matches!(tilt, Tilt::Left | Tilt::Right)
}

/// A fault in one tilt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    WinsBeforeBlue,
    RedPlugsHole,
    /// The game goes on when blue drops, and blue rolls out again, or stays in.
    BlueMayDrop {
        stays_in: bool,
    },
    BlueRollsOverHole,
    HoleOnlyAtRest,
    NoHole,
    /// Red rolls as if it were alone.
    NoBlue,
    MovesFirst {
        who: Who,
        plugs_hole: bool,
    },
    /// When both come to one cell.
    StepsBack(Who),
    Overlaps,
    /// The tilt is skipped if both come to one cell.
    SkipsCollision,
    /// The tilt is skipped if these marbles stay, or already if they touch a wall.
    Skips {
        red: bool,
        blue: bool,
        by_wall: bool,
        /// Whether a tilt that ends the game is let through.
        is_late: bool,
    },
    Missing,
    StartBlocks {
        red: bool,
        blue: bool,
    },
    /// Rows are bounded by M, or columns by N, less the margin.
    WrongBound {
        rows: bool,
        cols: bool,
        margin: usize,
    },
    /// A marble rolls this many cells at most.
    Reach(usize),
    /// It rolls at most the length of the other side, less some cells: along rows, columns or both.
    ReachOfOtherSide {
        less: usize,
        along_rows: Option<bool>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Red,
    Blue,
    Front,
    Rear,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnWin {
    GoesOn,
    StepsBack,
    /// From then on it goes no deeper than could give a shorter solution.
    LowersLimit,
    Stops,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnLoss {
    Ends,
    /// The lost state joins the queue, and the search ends when it is taken from there.
    EndsWhenTaken,
    SkipsOtherTilts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Per {
    State,
    Direction,
}

/// Which tilts a search leaves out: those that move nothing, or those along the last one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prunes {
    Nothing,
    Still,
    SameTilt,
    SameAxis,
    StillAndSameAxis,
}

impl Prunes {
    pub const ALL: [Self; 5] =
        [Self::Nothing, Self::Still, Self::SameTilt, Self::SameAxis, Self::StillAndSameAxis];

    /// Whether it leaves out `tilt` after the `last` one.
    pub fn skips(self, tilt: Tilt, last: Option<Tilt>, is_still: bool) -> bool {
        let is_same_axis = last.is_some_and(|last| is_sideways(last) == is_sideways(tilt));
        match self {
            Self::Nothing => false,
            Self::Still => is_still,
            Self::SameTilt => last == Some(tilt),
            Self::SameAxis => is_same_axis,
            Self::StillAndSameAxis => is_still || is_same_axis,
        }
    }
}

/// A search without a win ends in two ways, and a solver may get just one of them wrong. Some see
/// the limit only one tilt past it, and may run out of states meanwhile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    Always,
    OutOfStates { more_tilts: usize },
    OutOfTilts { more_tilts: usize },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misreading {
    /// The loop that finds the marbles goes through N columns, or M rows. Running past the grid
    /// is fatal in some languages.
    Scan {
        of_cols: bool,
        is_overrun_fatal: bool,
    },
    /// The loop that reads the grid does so, and the rest of it seems to be wall.
    Cut {
        of_cols: bool,
    },
    SidesSwapped,
}

impl Misreading {
    /// Whether the solver goes wrong on this board: a loop through N columns misses a marble at the
    /// right of a wide board, and runs past the end of a tall one's rows.
    pub fn strikes(self, board: PlainBoard) -> bool {
        let (of_cols, is_overrun_fatal) = match self {
            Self::Scan { of_cols, is_overrun_fatal } => (of_cols, is_overrun_fatal),
            Self::Cut { of_cols } => (of_cols, false),
            Self::SidesSwapped => return board.rows() != board.cols(),
        };
        let (scanned, length) =
            if of_cols { (board.rows(), board.cols()) } else { (board.cols(), board.rows()) };
        let is_missed = |cell: &Cell| (if of_cols { cell.col() } else { cell.row() }) >= scanned;
        board.start().marbles().iter().any(is_missed) || is_overrun_fatal && scanned > length
    }
}

/// Which states a visited set marks, besides those that it goes on from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    Start,
    Nothing,
    /// A win too must be new, as when it is noticed only after its turn in the queue.
    StartAndWins,
}

/// What a visited set stores of a state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Whole,
    Red,
    Blue,
    /// A set for each marble. A state is old if both its cells are, or if either is.
    Apart {
        is_either: bool,
    },
    Unordered,
    /// Leaves out one of red's row and column and blue's.
    Without(usize),
    /// Red's cell number times this, plus blue's.
    Scaled(usize),
    SumByMarble,
    SumByAxis,
    ProductByMarble,
    ProductOfCells,
    /// Cells are numbered as row times this, plus column.
    ByRows(Stride),
    /// Cells are numbered as column times this, plus row.
    ByColumns(Stride),
    /// One number, with red's row and column and blue's as its digits. Before each of the last three
    /// is added, it is multiplied by its stride, which rightly are M, N and M.
    Digits([Stride; 3]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stride {
    Rows,
    Cols,
    /// M less this much. The border takes two columns, so three less is the most that is too little.
    ColsLess(usize),
    Fixed(usize),
}
