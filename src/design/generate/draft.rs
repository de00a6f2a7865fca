//! A grid that is being worked on: drawn at random, then changed a little at a time.

use super::GenerateOptions;
use crate::dice::Dice;
use crate::puzzle::{BLUE, Board, FLOOR, HOLE, RED, Size, WALL};

#[derive(Clone)]
pub(super) struct Draft {
    pub size: Size,
    pub symbols: Vec<u8>,
}

impl Draft {
    /// A walled board with everything inside it placed at random. Unless the options fix the
    /// walls, they take from a tenth to three tenths of it; on the smallest boards, any share.
    pub fn random(options: &GenerateOptions, dice: &mut Dice) -> Self {
        let size = options.size;
        let (inner, inner_cols) = (size.inner().area(), size.inner().cols);
        let room = inner - options.reds - options.blues - 1;
        let (least, most) =
            if inner <= 9 { (0, room) } else { (inner / 10, (3 * inner / 10).min(room)) };
        let walls = options.wall_count().unwrap_or_else(|| least + dice.below(most - least + 1));

        let mut cells = vec![FLOOR; inner];
        let pieces = [(HOLE, 1), (RED, options.reds), (BLUE, options.blues), (WALL, walls)];
        for piece in pieces.into_iter().flat_map(|(piece, count)| std::iter::repeat_n(piece, count))
        {
            let free =
                std::iter::repeat_with(|| dice.below(inner)).find(|&place| cells[place] == FLOOR);
            cells[free.unwrap_or_default()] = piece;
        }
        let mut symbols = vec![WALL; size.area()];
        for (row, cells) in
            symbols.chunks_exact_mut(size.cols).skip(1).zip(cells.chunks_exact(inner_cols))
        {
            row[1..=inner_cols].copy_from_slice(cells);
        }
        Self { size, symbols }
    }

    pub fn board(&self) -> Board {
        Board::from_symbols(self.size, self.symbols.clone())
            .expect("changes only move the hole and the marbles")
    }

    pub fn hole(&self) -> usize {
        memchr::memchr(HOLE, &self.symbols).expect("changes only move the hole")
    }

    /// The same walls, with the hole, one red and one blue on these cells.
    pub fn with_pieces(&self, cells: [usize; 3]) -> Self {
        let mut symbols: Vec<u8> =
            self.symbols.iter().map(|&symbol| if symbol == WALL { WALL } else { FLOOR }).collect();
        cells.into_iter().zip([HOLE, RED, BLUE]).for_each(|(cell, piece)| symbols[cell] = piece);
        Self { size: self.size, symbols }
    }

    /// Adds or removes a wall, if `may_add_walls`, or swaps two cells: neighbours, or any two.
    pub fn change(&mut self, dice: &mut Dice, may_add_walls: bool) {
        let Size { rows, cols } = self.size;
        let pick = |dice: &mut Dice| (1 + dice.below(rows - 2)) * cols + 1 + dice.below(cols - 2);
        loop {
            // Of eight changes, two try a wall, five swap neighbours, and one swaps any two cells.
            let (one, kind) = (pick(dice), dice.below(8));
            let (tries_wall, is_nearby) = (kind < 2, kind < 7);
            let other = if is_nearby {
                let above_left = one - cols - 1;
                above_left + cols * dice.below(3) + dice.below(3)
            } else {
                pick(dice)
            };
            if tries_wall && may_add_walls && [WALL, FLOOR].contains(&self.symbols[one]) {
                self.symbols[one] = if self.symbols[one] == WALL { FLOOR } else { WALL };
                return;
            }
            if self.symbols[one] != self.symbols[other] && !self.size.on_edge(self.size.cell(other))
            {
                self.symbols.swap(one, other);
                return;
            }
        }
    }
}
