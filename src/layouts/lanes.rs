//! The *lanes* of a layout: its runs of floor along the rows and along the columns.
//!
//! A tilt takes a marble to an end of its lane, or next to that end if the other marble gets there
//! first. The floor cells are numbered in reading order, as *spots*.
//!
//! ```text
//! layout      spots       row lanes   column lanes
//! . . # .     0 1 # 2     0 0 # 1     0 1 # 2
//! . # . .     3 # 4 5     2 # 3 3     0 # 3 2
//! ```

use super::PlainLayout;

/// Tables with an entry an axis have the rows first, then the columns.
pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;

/// Each pair has the near (left or upper) end, then the far one. In a lane of one spot, all four
/// are that spot.
#[derive(Clone, Copy)]
pub struct Lane {
    pub ends: [u16; 2],
    /// The spots next to the ends, where a second marble stops.
    pub seconds: [u16; 2],
}

#[derive(Default)]
pub struct Axis {
    pub lanes: Vec<Lane>,
    /// The lane of each spot.
    pub lane_of: Vec<u16>,
}

impl Axis {
    /// Adds `spot` to the far end of the `open` lane, or else to a new one, and returns that lane.
    #[inline(always)]
    fn push(&mut self, spot: u16, open: Option<u16>) -> u16 {
        let lane = open.unwrap_or(self.lanes.len() as u16);
        match self.lanes.get_mut(usize::from(lane)) {
            Some(Lane { ends: [near, far], seconds }) => {
                *seconds = [if near == far { spot } else { seconds[0] }, *far];
                *far = spot;
            }
            None => self.lanes.push(Lane { ends: [spot; 2], seconds: [spot; 2] }),
        }
        self.lane_of.push(lane);
        lane
    }
}

#[derive(Default)]
pub struct Lanes {
    /// The cell of each spot.
    pub cells: Vec<usize>,
    pub axes: [Axis; 2],
    /// For each column, the lane that comes down from the row above, unless a wall is there.
    from_above: Vec<Option<u16>>,
}

impl Lanes {
    pub fn find(&mut self, PlainLayout { size, is_floor }: PlainLayout<impl Fn(usize) -> bool>) {
        let Self { cells, axes, from_above } = self;
        cells.clear();
        for axis in axes.iter_mut() {
            axis.lanes.clear();
            axis.lane_of.clear();
        }
        from_above.clear();
        from_above.resize(size.cols, None);
        for row in 0..size.rows {
            let mut left = None;
            for (cell, above) in (row * size.cols..).zip(from_above.iter_mut()) {
                if is_floor(cell) {
                    let spot = cells.len() as u16;
                    cells.push(cell);
                    left = Some(axes[ROWS].push(spot, left));
                    *above = Some(axes[COLUMNS].push(spot, *above));
                } else {
                    left = None;
                    *above = None;
                }
            }
        }
    }
}
