//! One tilt of one red and one blue marble, as a solver with a slip would make it.
//!
//! These are wrong rules on purpose, so they cannot ask `puzzle`, and take plain boards only.

use super::flaw::{Slip, Who, is_sideways};
use crate::puzzle::{Cell, PlainBoard, Tilt};

#[derive(Clone, Copy, PartialEq)]
pub struct Marbles {
    pub red: Cell,
    pub blue: Cell,
}

pub enum Tilted {
    To(Marbles),
    Won(Marbles),
    Lost { has_red_dropped: bool },
    Skipped,
}

pub struct Roll<'a> {
    pub board: PlainBoard<'a>,
    pub tilt: Tilt,
    pub slips: Vec<Slip>,
}

impl Roll<'_> {
    pub fn from(&self, before: Marbles) -> Tilted {
        let after = self.rests(before);
        let hole = self.board.hole();
        let [has_red_dropped, has_blue_dropped] = [after.red, after.blue].map(|cell| cell == hole);
        let forgives_blue = |slip: &Slip| match slip {
            Slip::WinsBeforeBlue => has_red_dropped,
            Slip::BlueMayDrop { stays_in } => *stays_in || !has_red_dropped,
            Slip::BlueRollsOverHole => true,
            _ => false,
        };
        if self.slips.iter().any(|&slip| self.is_skipped(slip, before, after)) {
            Tilted::Skipped
        } else if self.has(Slip::NoHole) {
            Tilted::To(after)
        } else if has_blue_dropped && !self.slips.iter().any(forgives_blue) {
            Tilted::Lost { has_red_dropped }
        } else if has_red_dropped {
            Tilted::Won(after)
        } else {
            Tilted::To(after)
        }
    }

    fn has(&self, slip: Slip) -> bool {
        self.slips.contains(&slip)
    }

    fn is_skipped(&self, slip: Slip, before: Marbles, after: Marbles) -> bool {
        let is_over = [after.red, after.blue].contains(&self.board.hole());
        match slip {
            Slip::Skips { red, blue, by_wall, is_late } => {
                let stays = |from: Cell, to: Cell| {
                    if by_wall { self.ahead(from).is_none() } else { from == to }
                };
                !(is_late && is_over)
                    && (red && stays(before.red, after.red)
                        || blue && stays(before.blue, after.blue))
            }
            Slip::SkipsCollision => after.red == after.blue && !is_over,
            slip => slip == Slip::Missing,
        }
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
        let passes_hole = self.has(Slip::HoleOnlyAtRest);
        let slide_red = |other| self.slide(red, other, passes_hole);
        let slide_blue =
            |other| match blue == hole && self.has(Slip::BlueMayDrop { stays_in: true }) {
                true => hole,
                false => self.slide(blue, other, passes_hole || self.has(Slip::BlueRollsOverHole)),
            };
        let alone = || Marbles { red: slide_red(None), blue: slide_blue(None) };
        let mut first = Who::Front;
        let mut plugs = self.has(Slip::RedPlugsHole);
        for &slip in &self.slips {
            match slip {
                Slip::NoBlue => return Marbles { red: slide_red(None), blue },
                Slip::Overlaps | Slip::SkipsCollision => return alone(),
                Slip::StepsBack(who) => {
                    let mut alone = alone();
                    if alone.red == alone.blue && (alone.red != hole || plugs) {
                        let marble = if is_red(who) { &mut alone.red } else { &mut alone.blue };
                        *marble = Cell(marble.0.wrapping_sub(self.tilt.step()));
                    }
                    // A step back into a wall would lead off the board.
                    let is_in_wall =
                        self.board.is_wall(alone.red) || self.board.is_wall(alone.blue);
                    return if is_in_wall { Marbles { red, blue } } else { alone };
                }
                Slip::MovesFirst { who, plugs_hole } => (first, plugs) = (who, plugs || plugs_hole),
                _ => {}
            }
        }
        let in_the_way = |cell: Cell| Some(cell).filter(|&cell| cell != hole || plugs);
        if is_red(first) {
            let red = slide_red(in_the_way(blue));
            Marbles { red, blue: slide_blue(in_the_way(red)) }
        } else {
            let blue = slide_blue(in_the_way(red));
            Marbles { red: slide_red(in_the_way(blue)), blue }
        }
    }

    fn slide(&self, from: Cell, other: Option<Cell>, passes_hole: bool) -> Cell {
        let is_sideways = is_sideways(self.tilt);
        let other_side = if is_sideways { self.board.rows() } else { self.board.cols() };
        let reach = self.slips.iter().find_map(|slip| match *slip {
            Slip::Reach(cells) => Some(cells),
            Slip::ReachOfOtherSide { less, along_rows } if along_rows != Some(!is_sideways) => {
                Some(other_side - less)
            }
            _ => None,
        });
        let mut cell = from;
        for _ in 0..reach.unwrap_or(usize::MAX) {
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
        let board = self.board;
        let ahead = cell.towards(self.tilt)?;
        let seems_wall = |slip: &Slip| match *slip {
            Slip::StartBlocks { red, blue } => {
                red && board.red() == ahead || blue && board.blue() == ahead
            }
            Slip::WrongBound { rows, cols, margin } => {
                rows && ahead.row() + margin >= board.cols()
                    || cols && ahead.col() + margin >= board.rows()
            }
            _ => false,
        };
        (!board.is_wall(ahead) && !self.slips.iter().any(seems_wall)).then_some(ahead)
    }
}
