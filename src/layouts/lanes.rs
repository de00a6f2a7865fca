//! The *lanes* of a small layout with no hole: its runs of floor along the rows and the columns.
//! Floor cells are numbered in reading order as *spots*.

use fearless_simd::{prelude::*, u8x64};

use crate::puzzle::{Size, bits};

pub const MAX_SPOTS: usize = 64;

/// Each pair has the near end, then the far one. In a lane of one spot, all are that one.
#[derive(Clone, Copy)]
pub struct Lane {
    pub ends: [u8; 2],
    /// The spots next to the ends.
    pub seconds: [u8; 2],
}

pub struct Axis {
    pub lanes: Vec<Lane>,
    pub spots: usize,
    /// Past the last spot, no lane's number.
    pub lane_of: [u8; MAX_SPOTS],
}

impl Default for Axis {
    fn default() -> Self {
        Self { lanes: Vec::new(), spots: 0, lane_of: [u8::MAX; MAX_SPOTS] }
    }
}

impl Axis {
    /// For each spot of blue, what decides where a tilt takes it: its lane, or one of two numbers
    /// past those if it shares red's lane and comes after or before red. Red's own spot keeps its
    /// lane, where the states have both marbles on one spot and so never get a length.
    #[inline(always)]
    pub fn columns<S: Simd>(&self, simd: S, red: usize) -> [u8; MAX_SPOTS] {
        let lanes = u8x64::load_array_ref(simd, &self.lane_of);
        let (spots, after) = (u8x64::from_fn(simd, |blue| blue as u8), self.lanes.len() as u8);
        let together = spots
            .simd_lt(red as u8)
            .select(u8x64::splat(simd, after + 1), u8x64::splat(simd, after));
        let is_together = lanes.simd_eq(self.lane_of[red]) & !spots.simd_eq(red as u8);
        is_together.select(together, lanes).to_array()
    }

    /// How many different columns there are.
    pub fn row_length(&self) -> usize {
        self.lanes.len() + 2
    }

    pub fn all_lanes(&self) -> u64 {
        !u64::MAX.unbounded_shl(self.lanes.len() as u32)
    }

    /// Adds the next spot, to the lane of the spot `before` it if there is one.
    #[inline(always)]
    fn push(&mut self, before: Option<u8>) {
        let spot = self.spots as u8;
        self.lane_of[self.spots] =
            before.map_or(self.lanes.len() as u8, |before| self.lane_of[usize::from(before)]);
        match self.lanes.get_mut(usize::from(self.lane_of[self.spots])) {
            Some(Lane { ends: [near, far], seconds }) => {
                *seconds = [if near == far { spot } else { seconds[0] }, *far];
                *far = spot;
            }
            None => self.lanes.push(Lane { ends: [spot; 2], seconds: [spot; 2] }),
        }
        self.spots += 1;
    }
}

#[derive(Default)]
pub struct Lanes {
    /// The cell of each spot.
    pub cells: Vec<usize>,
    /// The rows, then the columns.
    pub axes: [Axis; 2],
}

impl Lanes {
    pub fn find(&mut self, size: Size, floor: u64) {
        self.cells.clear();
        for axis in &mut self.axes {
            axis.lanes.clear();
            (axis.spots, axis.lane_of) = (0, [u8::MAX; MAX_SPOTS]);
        }
        let first_column: u64 = (0..size.rows).map(|row| 1 << (row * size.cols)).sum();
        let (has_left, has_above) =
            (floor << 1 & !first_column, floor.unbounded_shl(size.cols as u32));
        let mut spot_at = [0; MAX_SPOTS];
        for (spot, cell) in (0..).zip(bits(floor)) {
            self.cells.push(cell);
            spot_at[cell] = spot;
            self.axes[0].push((has_left >> cell & 1 == 1).then(|| spot - 1));
            self.axes[1].push((has_above >> cell & 1 == 1).then(|| spot_at[cell - size.cols]));
        }
    }
}
