//! One tilt of one red and one blue marble, as a solver with a slip would make it.
//!
//! These are wrong rules on purpose, so they cannot ask `puzzle`, and take plain boards only.

use super::flaw::{Slip, Who};
use crate::puzzle::{Cell, PlainBoard, Tilt};

#[derive(Clone, Copy, PartialEq)]
pub struct Marbles {
    pub red: Cell,
    pub blue: Cell,
}

pub enum Tilted {
    To(Marbles),
    Won,
    Lost { has_red_dropped: bool },
    Skipped,
}

pub struct Roll<'a> {
    pub board: PlainBoard<'a>,
    pub tilt: Tilt,
    pub slip: Option<Slip>,
}

impl Roll<'_> {
    pub fn from(&self, before: Marbles) -> Tilted {
        let (after, hole) = (self.rests(before), self.board.hole());
        let has_red_dropped = after.red == hole;
        match self.slip {
            _ if self.is_skipped(before, after) => Tilted::Skipped,
            Some(
                Slip::WinsBeforeBlue
                | Slip::BlueRollsOverHole
                | Slip::BlueMayDrop { stays_in: true },
            ) if has_red_dropped => Tilted::Won,
            Some(Slip::BlueMayDrop { .. } | Slip::BlueRollsOverHole) if !has_red_dropped => {
                Tilted::To(after)
            }
            _ if after.blue == hole => Tilted::Lost { has_red_dropped },
            _ if has_red_dropped => Tilted::Won,
            _ => Tilted::To(after),
        }
    }

    fn is_skipped(&self, before: Marbles, after: Marbles) -> bool {
        let Some(Slip::Skips { red, blue, by_wall, is_late }) = self.slip else {
            return self.slip == Some(Slip::Missing);
        };
        let stays =
            |from: Cell, to: Cell| if by_wall { self.ahead(from).is_none() } else { from == to };
        let is_over = [after.red, after.blue].contains(&self.board.hole());
        !(is_late && is_over)
            && (red && stays(before.red, after.red) || blue && stays(before.blue, after.blue))
    }

    /// A marble that drops rests on the hole.
    fn rests(&self, Marbles { red, blue }: Marbles) -> Marbles {
        let hole = self.board.hole();
        let red_leads = (red > blue) == matches!(self.tilt, Tilt::Down | Tilt::Right);
        let is_red = |who: Who| match who {
            Who::Red => true,
            Who::Blue => false,
            Who::Front => red_leads,
            Who::Rear => !red_leads,
        };
        let slide_red = |other| self.slide(red, other, self.slip == Some(Slip::HoleOnlyAtRest));
        let slide_blue = |other| match self.slip {
            Some(Slip::BlueMayDrop { stays_in: true }) if blue == hole => hole,
            slip => self.slide(
                blue,
                other,
                matches!(slip, Some(Slip::HoleOnlyAtRest | Slip::BlueRollsOverHole)),
            ),
        };
        let (first, plugs_hole) = match self.slip {
            Some(Slip::Overlaps) => {
                return Marbles { red: slide_red(None), blue: slide_blue(None) };
            }
            Some(Slip::StepsBack(who)) => {
                let mut alone = Marbles { red: slide_red(None), blue: slide_blue(None) };
                if alone.red == alone.blue && alone.red != hole {
                    let marble = if is_red(who) { &mut alone.red } else { &mut alone.blue };
                    *marble = Cell(marble.0.wrapping_sub(self.tilt.step()));
                }
                return alone;
            }
            Some(Slip::MovesFirst { who, plugs_hole }) => (who, plugs_hole),
            slip => (Who::Front, slip == Some(Slip::RedPlugsHole)),
        };
        let in_the_way = |cell: Cell| Some(cell).filter(|&cell| cell != hole || plugs_hole);
        if is_red(first) {
            let red = slide_red(in_the_way(blue));
            Marbles { red, blue: slide_blue(in_the_way(red)) }
        } else {
            let blue = slide_blue(in_the_way(red));
            Marbles { red: slide_red(in_the_way(blue)), blue }
        }
    }

    fn slide(&self, from: Cell, other: Option<Cell>, passes_hole: bool) -> Cell {
        let is_sideways = matches!(self.tilt, Tilt::Left | Tilt::Right);
        let other_side = if is_sideways { self.board.rows() } else { self.board.cols() };
        let reach = match self.slip {
            Some(Slip::Reach(cells)) => cells,
            Some(Slip::ReachOfOtherSide { less, along_rows })
                if along_rows != Some(!is_sideways) =>
            {
                other_side - less
            }
            _ => usize::MAX,
        };
        let mut cell = from;
        for _ in 0..reach {
            let Some(ahead) = self.ahead(cell).filter(|&ahead| Some(ahead) != other) else { break };
            cell = ahead;
            if cell == self.board.hole() && !passes_hole {
                break;
            }
        }
        cell
    }

    /// The next cell, unless the solver takes it for a wall.
    fn ahead(&self, cell: Cell) -> Option<Cell> {
        let (board, ahead) = (self.board, cell.towards(self.tilt)?);
        let seems_wall = match self.slip {
            Some(Slip::StartBlocks { red, blue }) => {
                red && board.red() == ahead || blue && board.blue() == ahead
            }
            Some(Slip::WrongBound { rows, cols, margin }) => {
                rows && ahead.row() + margin >= board.cols()
                    || cols && ahead.col() + margin >= board.rows()
            }
            _ => false,
        };
        (!seems_wall && !board.is_wall(ahead)).then_some(ahead)
    }
}
