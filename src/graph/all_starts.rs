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

use super::NO_PATH;
use super::backward::{Backward, NO_EDGE};
use crate::puzzle::Size;

/// The node that a tilt leads to when red drops.
const WON: usize = 0;

/// A floor cell other than the hole.
#[derive(Clone, Copy)]
struct Spot {
    index: usize,
    /// Its lane along the row, and along the column.
    lanes: [usize; 2],
}

/// One end of a lane.
#[derive(Clone, Copy)]
struct End {
    /// The spot at the end, and the one before it, where a second marble stops.
    spots: [usize; 2],
    has_hole: bool,
}

#[derive(Default)]
pub(crate) struct AllStarts {
    /// In reading order, and last a spot cut off from all the others.
    spots: Vec<Spot>,
    /// For each axis, each lane's near and far end.
    lanes: [Vec<[End; 2]>; 2],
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
        let (spots, grids) = (&self.spots[..self.spots.len() - 1], self.grids());
        for (place, first) in spots.iter().enumerate() {
            for second in &spots[place + 1..] {
                visit(first.index, second.index, self.length(grids, first, second, true));
                visit(second.index, first.index, self.length(grids, second, first, false));
            }
        }
    }

    /// Calls `visit` with red's cell number and the length, for each start with blue shut away.
    pub fn each_lone_start(&self, mut visit: impl FnMut(usize, Option<usize>)) {
        if let Some((away, spots)) = self.spots.split_last() {
            spots
                .iter()
                .for_each(|red| visit(red.index, self.length(self.grids(), red, away, true)));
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
        let length = along(0).min(along(1));
        (length != NO_PATH).then_some(length as usize)
    }

    fn grids(&self) -> [Grid; 2] {
        let rows = Grid { first: WON + 1, lanes: self.lanes[0].len() };
        [rows, Grid { first: rows.end(), lanes: self.lanes[1].len() }]
    }

    fn find_lanes(&mut self, size: Size, hole: usize, is_floor: impl Fn(usize) -> bool) {
        let Self { spots, lanes, spot_at, .. } = self;
        spots.clear();
        lanes.iter_mut().for_each(Vec::clear);
        spot_at.resize(size.area(), 0);
        let lone = |spot: usize, has_hole: bool| End { spots: [spot; 2], has_hole };
        for row in 0..size.rows {
            for (col, index) in (row * size.cols..)
                .take(size.cols)
                .enumerate()
                .filter(|&(_, index)| is_floor(index))
            {
                let spot = spots.len();
                let before = [(col > 0).then(|| index - 1), (row > 0).then(|| index - size.cols)];
                let spot_lanes =
                    [0, 1].map(|axis| {
                        let open = before[axis].filter(|&cell| cell != hole && is_floor(cell));
                        let Some(lane) = open.map(|cell| spots[spot_at[cell]].lanes[axis]) else {
                            lanes[axis].extend((index != hole).then(|| {
                                [lone(spot, before[axis] == Some(hole)), lone(spot, false)]
                            }));
                            return lanes[axis].len().saturating_sub(1);
                        };
                        let [near, far] = &mut lanes[axis][lane];
                        if index == hole {
                            far.has_hole = true;
                        } else {
                            far.spots = [spot, far.spots[0]];
                            near.spots[1] =
                                if near.spots[0] == near.spots[1] { spot } else { near.spots[1] };
                        }
                        lane
                    });
                if index != hole {
                    spot_at[index] = spot;
                    spots.push(Spot { index, lanes: spot_lanes });
                }
            }
        }
        let away = spots.len();
        spots.push(Spot { index: size.area(), lanes: [lanes[0].len(), lanes[1].len()] });
        lanes.iter_mut().for_each(|lanes| lanes.push([lone(away, false); 2]));
    }

    fn link(&mut self) {
        let grids = self.grids();
        let Self { spots, lanes, last_in, earlier_in, .. } = self;
        last_in.clear();
        last_in.resize(grids[1].end(), NO_EDGE);
        earlier_in.resize(2 * grids[1].end(), NO_EDGE);
        let (last_in, earlier_in) = (&mut last_in[..], &mut earlier_in[..]);
        for (axis, across) in [(0, 1), (1, 0)] {
            let at_rest = |red: usize, blue: usize| {
                grids[across].node(spots[red].lanes[across], spots[blue].lanes[across], red < blue)
            };
            let mut add = |from: usize, side: usize, to: usize| {
                earlier_in[2 * from + side] =
                    std::mem::replace(&mut last_in[to], (2 * from + side) as u32);
            };
            for (blue_lane, blue_ends) in lanes[axis].iter().enumerate() {
                // A tilt that drops blue has no edge.
                for (side, blue) in blue_ends.iter().enumerate().filter(|(_, end)| !end.has_hole) {
                    for (red_lane, red_ends) in
                        lanes[axis].iter().enumerate().filter(|&(lane, _)| lane != blue_lane)
                    {
                        let red = red_ends[side];
                        let to = select_unpredictable(
                            red.has_hole,
                            WON,
                            at_rest(red.spots[0], blue.spots[0]),
                        );
                        add(grids[axis].node(red_lane, blue_lane, true), side, to);
                    }
                    let [front, back] = blue.spots;
                    if front != back {
                        add(
                            grids[axis].node(blue_lane, blue_lane, side == 0),
                            side,
                            at_rest(front, back),
                        );
                        add(
                            grids[axis].node(blue_lane, blue_lane, side != 0),
                            side,
                            at_rest(back, front),
                        );
                    }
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
