//! One reverse search that gives the solution length of every start of one red and one blue.
//!
//! Here the hole ends a lane, as a wall does. Where a tilt takes the marbles depends only on their
//! two lanes along it, and on their order if they share one.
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

use super::PlainLayout;
use super::lanes::{COLUMNS, Lanes, ROWS};
use crate::graph::{Backward, NO_EDGE, NO_PATH};
use crate::puzzle::Size;

/// The node that a tilt leads to when red drops.
const WON: usize = 0;

#[derive(Default)]
pub(crate) struct AllStarts {
    lanes: Lanes,
    /// For each node the last edge into it, and for each edge the one before that. A node's two
    /// edges are numbered twice its own number, and one more.
    last_in: Vec<u32>,
    earlier_in: Vec<u32>,
    distances: Vec<u32>,
    backward: Backward,
}

impl AllStarts {
    /// Searches `layout`, with the `hole` on one of its floor cells.
    pub fn search(&mut self, layout: PlainLayout<impl Fn(usize) -> bool>, hole: usize) {
        let size = layout.size;
        let is_floor = |cell: usize| cell != hole && (layout.is_floor)(cell);
        self.lanes.find(PlainLayout { size, is_floor });
        self.link(self.lanes_into(hole, size));
        self.search_back();
    }

    /// Calls `visit` with the cell numbers of red and blue and the length, for each start.
    #[inline]
    pub fn each_start(&self, mut visit: impl FnMut(usize, usize, Option<usize>)) {
        let ([rows, columns], cells) = (&self.lanes.axes, &self.lanes.cells);
        let tables = self.node_tables();
        let distances = &self.distances[..];
        // A start may tilt along either axis first.
        let length = |red: [u16; 2], blue: [u16; 2], red_is_first: bool| {
            let along = |axis: usize| {
                distances[tables[axis].node(red[axis].into(), blue[axis].into(), red_is_first)]
            };
            let length = along(ROWS).min(along(COLUMNS));
            (length != NO_PATH).then_some(length as usize)
        };
        let lanes = rows.lane_of.iter().zip(&columns.lane_of).map(|(&row, &column)| [row, column]);
        let mut spots = cells.iter().zip(lanes);
        while let Some((&first, first_lanes)) = spots.next() {
            for (&second, second_lanes) in spots.clone() {
                visit(first, second, length(first_lanes, second_lanes, true));
                visit(second, first, length(second_lanes, first_lanes, false));
            }
        }
    }

    /// An estimate of the time of the last search and a pass over its starts, in states of a forward
    /// search. It decides when `generate` gives up, so other numbers would change a seed's boards.
    pub fn work(&self) -> usize {
        const NODES_PER_STATE: usize = 5;
        const STARTS_PER_STATE: usize = 40;
        self.distances.len() / NODES_PER_STATE + self.lanes.cells.len().pow(2) / STARTS_PER_STATE
    }

    fn node_tables(&self) -> [NodeTable; 2] {
        let [rows, columns] = &self.lanes.axes;
        let rows = NodeTable { first: WON + 1, lanes: rows.lanes.len() };
        [rows, NodeTable { first: rows.end(), lanes: columns.lanes.len() }]
    }

    /// For each axis, the lane that has the hole at its near end, and the one that has it at its far end.
    fn lanes_into(&self, hole: usize, size: Size) -> [[Option<usize>; 2]; 2] {
        let col = hole % size.cols;
        let right_and_left =
            [(col + 1 < size.cols).then_some(hole + 1), (col > 0).then(|| hole - 1)];
        let below_and_above = [Some(hole + size.cols), hole.checked_sub(size.cols)];
        [(ROWS, right_and_left), (COLUMNS, below_and_above)].map(|(axis, neighbours)| {
            neighbours.map(|cell| {
                let spot = self.lanes.cells.binary_search(&cell?).ok()?;
                Some(self.lanes.axes[axis].lane_of[spot].into())
            })
        })
    }

    /// Gives each node its two edges, one for each way to tilt along its axis. A tilt that drops
    /// blue has none.
    fn link(&mut self, into_hole: [[Option<usize>; 2]; 2]) {
        let tables = self.node_tables();
        let Self { lanes: Lanes { axes, .. }, last_in, earlier_in, .. } = self;
        last_in.clear();
        last_in.resize(tables[COLUMNS].end(), NO_EDGE);
        earlier_in.resize(2 * tables[COLUMNS].end(), NO_EDGE);
        let (last_in, earlier_in) = (&mut last_in[..], &mut earlier_in[..]);
        for (axis, across) in [(ROWS, COLUMNS), (COLUMNS, ROWS)] {
            let table = tables[axis];
            let lanes = &axes[axis].lanes[..];
            let lane_of = &axes[across].lane_of[..];
            let lane_across = |spot: u16| usize::from(lane_of[usize::from(spot)]);
            let at_rest = |red: u16, blue: u16| {
                tables[across].node(lane_across(red), lane_across(blue), red < blue)
            };
            let mut add = |from: usize, side: usize, to: usize| {
                let edge = 2 * from + side;
                earlier_in[edge] = std::mem::replace(&mut last_in[to], edge as u32);
            };
            for (blue_lane, side) in (0..lanes.len()).flat_map(|lane| [(lane, 0), (lane, 1)]) {
                let drops = |lane: usize| into_hole[axis][side] == Some(lane);
                if drops(blue_lane) {
                    continue;
                }
                let (end, second) = (lanes[blue_lane].ends[side], lanes[blue_lane].seconds[side]);
                for red_lane in (0..lanes.len()).filter(|&lane| lane != blue_lane) {
                    let rests = at_rest(lanes[red_lane].ends[side], end);
                    let to = select_unpredictable(drops(red_lane), WON, rests);
                    add(table.node(red_lane, blue_lane, true), side, to);
                }
                // In one lane, the marble that is nearer to the end gets it.
                if end != second {
                    add(table.node(blue_lane, blue_lane, side == 0), side, at_rest(end, second));
                    add(table.node(blue_lane, blue_lane, side != 0), side, at_rest(second, end));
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
/// more column for sharing red's lane and coming before red in it.
#[derive(Clone, Copy)]
struct NodeTable {
    first: usize,
    lanes: usize,
}

impl NodeTable {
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
        let mut starts = AllStarts::default();
        let mut explorer = Explorer::default();
        for board in samples::boards("RB", 2000) {
            let (size, start) = (board.size(), board.start());
            let wanted = (size.index(start.reds()[0]), size.index(start.blues()[0]));
            let is_floor = |cell: usize| board.symbols()[cell] != WALL;
            starts.search(PlainLayout { size, is_floor }, size.index(board.goal()));
            let mut found = Vec::new();
            starts.each_start(|red, blue, length| {
                found.extend(((red, blue) == wanted).then_some(length));
            });
            let graph = explorer.explore(&board, &|_| true).unwrap();
            assert_eq!(found, [graph.distance(StateId::START)], "{board:?}");
        }
    }
}
