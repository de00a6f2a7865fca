//! The visited set of a wrong solver, whose key may not tell all states apart.

use rustc_hash::FxHashSet;

use super::flaw::{Key, Marks, Stride};
use super::roll::Marbles;
use crate::puzzle::{Cell, Size};

pub struct Visited {
    key: Key,
    marks: Marks,
    size: Size,
    keys: FxHashSet<usize>,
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
