//! The ways in which a simulated solver can be wrong.

use crate::judge::Judge;
use crate::puzzle::{Cell, PlainBoard, Size, Tilt};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Roll(Slip),
    /// When blue drops, or only when both do, it ends the search or skips the state's other tilts.
    GivesUp {
        is_final: bool,
        needs_both: bool,
    },
    /// Its visited set holds this of a state.
    Remembers {
        key: Key,
        marks_start: bool,
    },
    /// It goes depth first with one visited set, which may or may not take the deepest states.
    DepthFirst {
        marks_deepest: bool,
        on_win: OnWin,
    },
    /// It goes depth first with no visited set, and prints the first way that it finds.
    FirstFound {
        counts_still_tilts: bool,
    },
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
    Impossible(i64),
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
                | Self::FirstFound { .. }
                | Self::LateLimit { .. }
        )
    }

    /// Whether it is a flaw in a solver of this problem.
    pub fn applies_to(self, judge: Judge) -> bool {
        match self {
            Self::Limit(10) => judge == Judge::Unlimited,
            Self::Limit(_) | Self::LateLimit { .. } => judge != Judge::Unlimited,
            Self::FirstFound { .. } => matches!(judge, Judge::Length | Judge::Tilts),
            Self::Counts { .. } => judge != Judge::YesOrNo,
            Self::Impossible(number) => number != judge.number(None),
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
    One(Tilt),
}

impl Scope {
    pub fn has(self, tilt: Tilt) -> bool {
        match self {
            Self::All => true,
            Self::Axis { is_sideways } => is_sideways == matches!(tilt, Tilt::Left | Tilt::Right),
            Self::One(only) => only == tilt,
        }
    }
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

impl Stride {
    fn of(self, size: Size) -> usize {
        match self {
            Self::Rows => size.rows,
            Self::Cols => size.cols,
            Self::ColsLess(less) => size.cols - less,
            Self::Fixed(stride) => stride,
        }
    }
}

impl Key {
    /// What it stores of a state: the same thing twice, unless it keeps the marbles apart.
    pub fn of(self, red: Cell, blue: Cell, size: Size) -> [usize; 2] {
        let mut whole = [red.row(), red.col(), blue.row(), blue.col()];
        let [red_row, red_col, blue_row, blue_col] = whole;
        // No part of a key on a 10x10 board takes more than 16 bits.
        let two = |one: usize, other: usize| one << 16 | other;
        let (reds, blues) = (size.index(red), size.index(blue));
        let key = match self {
            Self::Apart { .. } => return [two(0, reds), two(1, blues)],
            Self::Whole => two(reds, blues),
            Self::Red => reds,
            Self::Blue => blues,
            Self::Unordered => two(reds.min(blues), reds.max(blues)),
            Self::Without(coordinate) => {
                whole[coordinate] = 0;
                whole.into_iter().fold(0, |key, digit| key << 8 | digit)
            }
            Self::Scaled(base) => reds * base + blues,
            Self::SumByMarble => two(red_row + red_col, blue_row + blue_col),
            Self::SumByAxis => two(red_row + blue_row, red_col + blue_col),
            Self::ProductByMarble => two(red_row * red_col, blue_row * blue_col),
            Self::ProductOfCells => reds * blues,
            Self::ByRows(stride) => {
                two(red_row * stride.of(size) + red_col, blue_row * stride.of(size) + blue_col)
            }
            Self::ByColumns(stride) => {
                two(red_col * stride.of(size) + red_row, blue_col * stride.of(size) + blue_row)
            }
            Self::Digits(strides) => {
                let digits = strides.into_iter().zip([red_col, blue_row, blue_col]);
                digits.fold(red_row, |key, (stride, digit)| key * stride.of(size) + digit)
            }
        };
        [key; 2]
    }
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
