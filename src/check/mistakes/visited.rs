//! The visited set of a wrong solver, whose key may not tell all states apart.

use rustc_hash::FxHashSet;

use super::roll::Marbles;
use crate::puzzle::{Cell, Size};

pub struct Visited {
    key: Key,
    marks: Marks,
    size: Size,
    keys: FxHashSet<usize>,
}

/// Which states it marks, besides those that it goes on from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    Start,
    Nothing,
    /// A win too must be new, as when it is noticed only after its turn in the queue.
    StartAndWins,
}

impl Visited {
    pub fn new(key: Key, marks: Marks, start: Marbles, size: Size) -> Self {
        let keys = FxHashSet::with_capacity_and_hasher(64, Default::default());
        let mut visited = Self { key, marks, size, keys };
        if marks != Marks::Nothing {
            visited.insert(start);
        }
        visited
    }

    /// Marks the state if the solver takes it for a new one, and tells whether it does.
    pub fn insert(&mut self, Marbles { red, blue }: Marbles) -> bool {
        let keys = self.key.of(red, blue, self.size);
        let [one, other] = keys.map(|key| self.keys.contains(&key));
        let is_old =
            if self.key == (Key::Apart { is_either: true }) { one || other } else { one && other };
        if !is_old {
            self.keys.extend(keys);
        }
        !is_old
    }

    pub fn lets_win(&mut self, won: Marbles) -> bool {
        self.marks != Marks::StartAndWins || self.insert(won)
    }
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
    fn of(self, red: Cell, blue: Cell, size: Size) -> [usize; 2] {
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
