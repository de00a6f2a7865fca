//! One reverse search that gives the solution length of every start of one red and one blue.
//!
//! A *lane* is a run of floor along a row or a column, between walls or the hole. Where a tilt
//! takes the marbles depends only on their two lanes along it, and on their order if they share one.
//! An optimal solution never tilts twice along one axis, since the second tilt alone would do as
//! much. So the search runs over pairs of lanes, which are far fewer than pairs of cells: a node
//! means "the marbles are in these lanes, and the next tilt is along them".
//!
//! ```text
//! layout      row lanes   column lanes
//! . . # .     a a # b     p q # t
//! . O . .     c O d d     p O s t        the left end of d has the hole
//! ```

use std::hint::select_unpredictable;

use crate::graph::{Backward, NO_EDGE, NO_PATH};
use crate::puzzle::Size;

/// The node that a tilt leads to when red drops.
const WON: usize = 0;

/// Tables with an entry an axis have the rows first, then the columns.
const ROWS: usize = 0;
const COLUMNS: usize = 1;

/// A floor cell other than the hole.
#[derive(Clone, Copy)]
struct Spot {
    index: usize,
    /// Its lane on each axis.
    lanes: [usize; 2],
}

/// Where a tilt towards one end of a lane leaves the marbles in it.
#[derive(Clone, Copy)]
struct End {
    /// The spot at the end.
    front: usize,
    /// The spot before it, where a second marble stops. In a lane of one spot, `front` again.
    behind: usize,
    /// Whether the hole lies just beyond, so that they drop instead.
    has_hole: bool,
}

#[derive(Clone, Copy)]
struct Lane {
    /// The left or upper end.
    near: End,
    /// The right or lower end.
    far: End,
}

impl Lane {
    fn starting_at(spot: usize, follows_hole: bool) -> Self {
        let end = |has_hole: bool| End { front: spot, behind: spot, has_hole };
        Self { near: end(follows_hole), far: end(false) }
    }

    fn extend_to(&mut self, spot: usize) {
        if self.near.behind == self.near.front {
            self.near.behind = spot;
        }
        (self.far.front, self.far.behind) = (spot, self.far.front);
    }

    /// The near end is side 0, and the far end side 1.
    fn end(&self, side: usize) -> End {
        if side == 0 { self.near } else { self.far }
    }
}

#[derive(Default)]
pub(crate) struct AllStarts {
    /// In reading order.
    spots: Vec<Spot>,
    /// The lanes of each axis.
    lanes: [Vec<Lane>; 2],
    /// For each cell, its place in `spots`.
    spot_at: Vec<usize>,
    /// For each node the last edge into it, and for each edge the one before that. A node's two
    /// edges are numbered twice its own number, and one more.
    last_in: Vec<u32>,
    earlier_in: Vec<u32>,
    distances: Vec<u32>,
    backward: Backward,
}

impl AllStarts {
    /// Searches the layout whose floor is the cells that pass `is_floor`, with the hole on one.
    pub fn search(&mut self, size: Size, hole: usize, is_floor: impl Fn(usize) -> bool) {
        self.find_lanes(size, hole, is_floor);
        self.link();
        self.search_back();
    }

    /// Calls `visit` with the cell numbers of red and blue and the length, for each start.
    #[inline]
    pub fn each_start(&self, mut visit: impl FnMut(usize, usize, Option<usize>)) {
        let (spots, grids) = (&self.spots, self.grids());
        for (place, first) in spots.iter().enumerate() {
            for second in &spots[place + 1..] {
                visit(first.index, second.index, self.length(grids, first, second, true));
                visit(second.index, first.index, self.length(grids, second, first, false));
            }
        }
    }

    /// The cost of the last search and a pass over its starts, in states of a forward search.
    pub fn work(&self) -> usize {
        self.distances.len() / 5 + self.spots.len() * self.spots.len() / 40
    }

    #[inline]
    fn length(
        &self,
        grids: [Grid; 2],
        red: &Spot,
        blue: &Spot,
        red_is_first: bool,
    ) -> Option<usize> {
        let along = |axis: usize| {
            self.distances[grids[axis].node(red.lanes[axis], blue.lanes[axis], red_is_first)]
        };
        let length = along(ROWS).min(along(COLUMNS));
        (length != NO_PATH).then_some(length as usize)
    }

    fn grids(&self) -> [Grid; 2] {
        let rows = Grid { first: WON + 1, lanes: self.lanes[ROWS].len() };
        [rows, Grid { first: rows.end(), lanes: self.lanes[COLUMNS].len() }]
    }

    /// Goes over the floor in reading order. On each axis, a cell extends the lane of the cell
    /// before it, or starts a new one; the hole ends that lane instead.
    fn find_lanes(&mut self, size: Size, hole: usize, is_floor: impl Fn(usize) -> bool) {
        let Self { spots, lanes, spot_at, .. } = self;
        spots.clear();
        lanes.iter_mut().for_each(Vec::clear);
        spot_at.resize(size.area(), 0);
        for index in (0..size.area()).filter(|&index| is_floor(index)) {
            let left = (size.cell(index).col() > 0).then(|| index - 1);
            let above = index.checked_sub(size.cols);
            let mut spot = Spot { index, lanes: [0; 2] };
            for (axis, before) in [(ROWS, left), (COLUMNS, above)] {
                let open = before.filter(|&cell| cell != hole && is_floor(cell));
                match open.map(|cell| spots[spot_at[cell]].lanes[axis]) {
                    Some(lane) if index == hole => lanes[axis][lane].far.has_hole = true,
                    None if index == hole => {}
                    Some(lane) => {
                        spot.lanes[axis] = lane;
                        lanes[axis][lane].extend_to(spots.len());
                    }
                    None => {
                        spot.lanes[axis] = lanes[axis].len();
                        lanes[axis].push(Lane::starting_at(spots.len(), before == Some(hole)));
                    }
                }
            }
            if index != hole {
                spot_at[index] = spots.len();
                spots.push(spot);
            }
        }
    }

    /// Gives each node its two edges, one for each way to tilt along its axis.
    fn link(&mut self) {
        let grids = self.grids();
        let Self { spots, lanes, last_in, earlier_in, .. } = self;
        last_in.clear();
        last_in.resize(grids[COLUMNS].end(), NO_EDGE);
        earlier_in.resize(2 * grids[COLUMNS].end(), NO_EDGE);
        let (last_in, earlier_in) = (&mut last_in[..], &mut earlier_in[..]);
        for (axis, across) in [(ROWS, COLUMNS), (COLUMNS, ROWS)] {
            let (grid, lanes) = (grids[axis], &lanes[axis]);
            let at_rest = |red: usize, blue: usize| {
                grids[across].node(spots[red].lanes[across], spots[blue].lanes[across], red < blue)
            };
            let mut add = |from: usize, side: usize, to: usize| {
                let edge = 2 * from + side;
                earlier_in[edge] = std::mem::replace(&mut last_in[to], edge as u32);
            };
            for (blue_lane, side) in (0..lanes.len()).flat_map(|lane| [(lane, 0), (lane, 1)]) {
                let End { front, behind, has_hole: blue_drops } = lanes[blue_lane].end(side);
                if blue_drops {
                    continue;
                }
                for red_lane in (0..lanes.len()).filter(|&lane| lane != blue_lane) {
                    let red = lanes[red_lane].end(side);
                    let to = select_unpredictable(red.has_hole, WON, at_rest(red.front, front));
                    add(grid.node(red_lane, blue_lane, true), side, to);
                }
                // In one lane, the marble that is nearer to the end gets it.
                if front != behind {
                    add(grid.node(blue_lane, blue_lane, side == 0), side, at_rest(front, behind));
                    add(grid.node(blue_lane, blue_lane, side != 0), side, at_rest(behind, front));
                }
            }
        }
    }

    fn search_back(&mut self) {
        let (last_in, earlier_in) = (&self.last_in[..], &self.earlier_in[..]);
        self.backward.search_chains(
            last_in.len(),
            [WON as u32],
            |node| last_in[node as usize],
            |edge| (edge / 2, earlier_in[edge as usize]),
            &mut self.distances,
        );
    }
}

/// The nodes of one axis: a row for each lane of red and a column for each lane of blue, with one
/// more column for sharing red's lane and coming first in it.
#[derive(Clone, Copy)]
struct Grid {
    first: usize,
    lanes: usize,
}

impl Grid {
    #[inline]
    fn node(self, red_lane: usize, blue_lane: usize, red_is_first: bool) -> usize {
        let column =
            select_unpredictable((red_lane == blue_lane) & !red_is_first, self.lanes, blue_lane);
        self.first + red_lane * (self.lanes + 1) + column
    }

    fn end(self) -> usize {
        self.first + self.lanes * (self.lanes + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::{Explorer, StateId};
    use crate::puzzle::{WALL, samples};

    #[test]
    fn a_start_has_the_length_that_its_own_graph_gives() {
        let (mut starts, mut explorer) = (AllStarts::default(), Explorer::default());
        for board in samples::boards("RB", 2000) {
            let (size, start) = (board.size(), board.start());
            let wanted = (size.index(start.reds()[0]), size.index(start.blues()[0]));
            starts.search(size, size.index(board.hole()), |cell| board.symbols()[cell] != WALL);
            let mut found = Vec::new();
            starts.each_start(|red, blue, length| {
                found.extend(((red, blue) == wanted).then_some(length));
            });
            let graph = explorer.explore(&board, crate::graph::Extras::NONE, &|_| true).unwrap();
            assert_eq!(found, [graph.distance(StateId::START)], "{board:?}");
        }
    }
}
