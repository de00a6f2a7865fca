//! The solution length of every start of one red and one blue, for every place of the hole at once.
//!
//! Where a tilt takes two marbles does not depend on the hole, unless that lies in their way. So a
//! state gets a vector of distances, a byte for each place of the hole. With the *ray* of a marble
//! the cells that it would pass alone, and `next` the state after the tilt where there is no hole:
//!
//! ```text
//! distance = 1 + the least, over the tilts, of:  none             if the hole is in blue's ray
//!                                                0                else if it is in red's ray
//!                                                distance(next)   otherwise
//! ```
//!
//! That is an or, an and and a min. An optimal solution never tilts twice along one axis, so the
//! states that rest after a tilt along the rows and those along the columns are swept in turn,
//! until nothing changes. Then each start is evaluated once. A vector holds a *group* of 32 holes,
//! in the instructions that the processor turns out to have.

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u8x64};

use super::PlainLayout;
use super::lanes::{Axis, Lanes};
use super::lengths::{GROUP, Lengths, NONE};
use crate::puzzle::bits;

/// So that a set of lanes fits a `u64`, and a byte for each spot fits one vector.
const MAX_SPOTS: usize = 64;
/// The columns of a row of distances past those for blue's lanes: blue shares red's lane, and comes
/// after red or before it.
const SHARED_LANE_COLUMNS: usize = 2;

/// A byte for each hole of a group, for each of the two tilts along an axis.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PerTilt([[u8; GROUP]; 2]);

/// The tables of one axis.
struct Tables {
    /// For each spot, all ones where the hole is in its ray.
    rays: [PerTilt; MAX_SPOTS],
    /// The distances of the states after the two tilts: a row for each lane of red, and the
    /// columns that [`columns_of_blue`] gives.
    distances: Vec<PerTilt>,
    /// For each spot of red, the column of each spot of blue.
    columns: [[u8; MAX_SPOTS]; MAX_SPOTS],
    /// For each spot of red, where its row begins.
    rows: [usize; MAX_SPOTS],
    /// For each row across, and each of the two tilts, the set of rows here that read it.
    readers: [[u64; 2]; MAX_SPOTS],
}

/// The tilts along one axis, with red on one spot.
struct FromRed<'a, S: Simd> {
    tables: &'a Tables,
    row: &'a [PerTilt],
    columns: &'a [u8; MAX_SPOTS],
    rays: [u8x32<S>; 2],
}

#[derive(Default)]
pub(crate) struct EveryHole {
    lanes: Lanes,
    /// The rows, then the columns.
    tables: [Tables; 2],
    pub lengths: Lengths,
    /// The same with no blue, if the search was asked for them.
    pub lone_lengths: Lengths,
}

impl EveryHole {
    pub const MAX_CELLS: usize = MAX_SPOTS;

    /// Searches a `layout` of up to [`Self::MAX_CELLS`].
    pub fn search(&mut self, layout: PlainLayout<impl Fn(usize) -> bool>, wants_lone: bool) {
        self.lanes.find(layout);
        self.search_lanes(wants_lone);
    }

    /// An estimate of the time of the last search, in states of a forward search: for each pair of
    /// spots, a sweep for each tilt of the `longest` solution, and a few more to set up and to write.
    /// It decides when `generate` gives up, so other numbers would change a seed's boards.
    pub fn work(&self, longest: usize) -> usize {
        const OVERHEAD_IN_SWEEPS: usize = 8;
        const PAIRS_SWEPT_PER_STATE: usize = 150;
        self.lanes.cells.len().pow(2) * (longest + OVERHEAD_IN_SWEEPS) / PAIRS_SWEPT_PER_STATE
    }

    fn search_lanes(&mut self, wants_lone: bool) {
        self.lengths.clear(&self.lanes.cells, true);
        self.lone_lengths.clear(&self.lanes.cells, false);
        for first_hole in (0..self.lanes.cells.len()).step_by(GROUP) {
            dispatch!(Level::new(), simd => {
                self.search_group(simd, first_hole);
                if wants_lone {
                    self.search_lone(simd, first_hole);
                }
            });
        }
    }

    #[inline(always)]
    fn search_group<S: Simd>(&mut self, simd: S, first_hole: usize) {
        let [by_rows, by_columns] = &mut self.tables;
        let [rows, columns] = &self.lanes.axes;
        by_rows.prepare(simd, rows, columns, first_hole);
        by_columns.prepare(simd, columns, rows, first_hole);
        // The first sweep may find nothing though the second does.
        by_rows.sweep(simd, rows, by_columns, all_lanes(columns));
        let mut changed = by_columns.sweep(simd, columns, by_rows, all_lanes(rows));
        while changed != 0 {
            changed = by_rows.sweep(simd, rows, by_columns, changed);
            changed = by_columns.sweep(simd, columns, by_rows, changed);
        }

        let spots = self.lanes.cells.len();
        let mut writer = self.lengths.group(first_hole);
        for red in 0..spots {
            let (along_rows, along_columns) = (by_rows.from(simd, red), by_columns.from(simd, red));
            let on_red = by_rows.rays[red].own_cell(simd);
            for blue in 0..spots.min(MAX_SPOTS) {
                let least = along_rows.least(simd, blue).min(along_columns.least(simd, blue));
                writer.push(least.saturating_add(1) | on_red);
            }
        }
    }

    /// The same with no blue, where a state is just red's spot.
    #[inline(always)]
    fn search_lone<S: Simd>(&mut self, simd: S, first_hole: usize) {
        let spots = self.lanes.cells.len();
        let unsolved = u8x32::splat(simd, NONE);
        let mut distances = [unsolved; MAX_SPOTS];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for red in 0..spots {
                let mut least = unsolved;
                for (axis, tables) in self.lanes.axes.iter().zip(&self.tables) {
                    let lane = axis.lanes[usize::from(axis.lane_of[red])];
                    for (end, ray) in lane.ends.into_iter().zip(&tables.rays[red].0) {
                        least = least.min(distances[usize::from(end)] & !load(simd, ray));
                    }
                }
                let new = least.saturating_add(1);
                has_changed |= !new.simd_eq(distances[red]).all_true();
                distances[red] = new;
            }
        }
        let mut writer = self.lone_lengths.group(first_hole);
        for (red, &distance) in distances[..spots].iter().enumerate() {
            writer.push(distance | self.tables[0].rays[red].own_cell(simd));
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8; GROUP]) -> u8x32<S> {
    u8x32::load_array_ref(simd, bytes)
}

/// For each spot of blue, what decides where a tilt takes it: its lane, or one of the
/// [`SHARED_LANE_COLUMNS`]. Red's own spot keeps its lane, where the states have both marbles on one
/// spot and so never get a length.
#[inline(always)]
fn columns_of_blue<S: Simd>(
    simd: S,
    lane_of: &[u8; MAX_SPOTS],
    lanes: u8,
    red: usize,
) -> [u8; MAX_SPOTS] {
    let spots = u8x64::from_fn(simd, |blue| blue as u8);
    let apart = u8x64::load_array_ref(simd, lane_of);
    let after_red = u8x64::splat(simd, lanes);
    let before_red = u8x64::splat(simd, lanes + 1);
    let together = spots.simd_lt(red as u8).select(before_red, after_red);
    let is_together = apart.simd_eq(lane_of[red]) & !spots.simd_eq(red as u8);
    is_together.select(together, apart).to_array()
}

#[inline(always)]
fn row_length(axis: &Axis) -> usize {
    axis.lanes.len() + SHARED_LANE_COLUMNS
}

/// As a set, with a bit for each.
#[inline(always)]
fn all_lanes(axis: &Axis) -> u64 {
    !u64::MAX.unbounded_shl(axis.lanes.len() as u32)
}

impl PerTilt {
    /// Of a spot's rays: all ones where the hole is on that spot.
    #[inline(always)]
    fn own_cell<S: Simd>(&self, simd: S) -> u8x32<S> {
        load(simd, &self.0[0]) & load(simd, &self.0[1])
    }
}

impl<S: Simd> FromRed<'_, S> {
    /// What is left to go after the better of the two tilts.
    #[inline(always)]
    fn least(&self, simd: S, blue: usize) -> u8x32<S> {
        let after = &self.row[usize::from(self.columns[blue % MAX_SPOTS])].0;
        let blue = &self.tables.rays[blue % MAX_SPOTS].0;
        let near = load(simd, &after[0]) & !self.rays[0] | load(simd, &blue[0]);
        let far = load(simd, &after[1]) & !self.rays[1] | load(simd, &blue[1]);
        near.min(far)
    }

    /// Renews the `distance` of the state with blue there, and gives the bits that change.
    #[inline(always)]
    fn renew(&self, simd: S, blue: u16, distance: &mut [u8; GROUP]) -> u8x32<S> {
        let old = load(simd, distance);
        let new = self.least(simd, blue.into()).saturating_add(1);
        new.store_array(distance);
        old ^ new
    }
}

impl Default for Tables {
    fn default() -> Self {
        Self {
            rays: [PerTilt([[0; GROUP]; 2]); MAX_SPOTS],
            distances: Vec::new(),
            columns: [[0; MAX_SPOTS]; MAX_SPOTS],
            rows: [0; MAX_SPOTS],
            readers: [[0; 2]; MAX_SPOTS],
        }
    }
}

impl Tables {
    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, along: &Axis, across: &Axis, first_hole: usize) {
        let holes = u8x32::from_fn(simd, |hole| (first_hole + hole) as u8);
        // Past the last spot, it holds no lane's number.
        let mut lane_of = [u8::MAX; MAX_SPOTS];
        lane_of.iter_mut().zip(&along.lane_of).for_each(|(byte, &lane)| *byte = lane as u8);
        let lanes = u8x32::from_slice(simd, &lane_of[first_hole..][..GROUP]);
        let (ones, zeros) = (u8x32::splat(simd, NONE), u8x32::splat(simd, 0));
        for spot in 0..along.lane_of.len().min(MAX_SPOTS) {
            // A marble's own cell counts as in its ray, which gives a blue on the hole no length.
            let in_lane = lanes.simd_eq(lane_of[spot]);
            let near = (in_lane & holes.simd_le(spot as u8)).select(ones, zeros);
            let far = (in_lane & holes.simd_ge(spot as u8)).select(ones, zeros);
            self.rays[spot] = PerTilt([near.to_array(), far.to_array()]);
            self.columns[spot] = columns_of_blue(simd, &lane_of, along.lanes.len() as u8, spot);
            self.rows[spot] = usize::from(lane_of[spot]) * row_length(along);
        }
        self.readers[..across.lanes.len()].fill([0; 2]);
        for (row, lane) in along.lanes.iter().enumerate() {
            for tilt in 0..2 {
                for red in [lane.ends[tilt], lane.seconds[tilt]] {
                    self.readers[usize::from(across.lane_of[usize::from(red)])][tilt] |= 1 << row;
                }
            }
        }
        self.distances.clear();
        self.distances.resize(along.lanes.len() * row_length(along), PerTilt([[NONE; GROUP]; 2]));
    }

    #[inline(always)]
    fn from<S: Simd>(&self, simd: S, red: usize) -> FromRed<'_, S> {
        let [near, far] = &self.rays[red].0;
        let row = &self.distances[self.rows[red]..];
        let columns = &self.columns[red];
        FromRed { tables: self, row, columns, rays: [load(simd, near), load(simd, far)] }
    }

    /// Renews the distances that read the `changed` rows across, and tells which rows here change.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, along: &Axis, across: &Self, changed: u64) -> u64 {
        let mut stale = [0; 2];
        for [near, far] in bits(changed).map(|row| self.readers[row]) {
            stale = [stale[0] | near, stale[1] | far];
        }
        let near = self.renew::<S, 0>(simd, along, across, stale[0]);
        near | self.renew::<S, 1>(simd, along, across, stale[1])
    }

    #[inline(always)]
    fn renew<S: Simd, const TILT: usize>(
        &mut self,
        simd: S,
        along: &Axis,
        across: &Self,
        rows: u64,
    ) -> u64 {
        let mut changed = 0;
        for row in bits(rows) {
            let (end, second) = (along.lanes[row].ends[TILT], along.lanes[row].seconds[TILT]);
            let distances = &mut self.distances[row * row_length(along)..][..row_length(along)];
            let (apart, together) = distances.split_at_mut(along.lanes.len());
            let at_end = across.from(simd, end.into());
            // In one lane, the marble that is nearer to the end gets it.
            let mut difference = at_end.renew(simd, second, &mut together[TILT].0[TILT])
                | across.from(simd, second.into()).renew(
                    simd,
                    end,
                    &mut together[1 - TILT].0[TILT],
                );
            for (distance, lane) in apart.iter_mut().zip(&along.lanes) {
                difference |= at_end.renew(simd, lane.ends[TILT], &mut distance.0[TILT]);
            }
            changed |= u64::from(!difference.simd_eq(0).all_true()) << row;
        }
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::{Explorer, StateId};
    use crate::layouts::Placement;
    use crate::puzzle::{WALL, samples};

    #[test]
    fn every_hole_gives_a_start_the_length_of_its_own_graph() {
        let mut search = EveryHole::default();
        let mut explorer = Explorer::default();
        let boards = [samples::boards("RB", 600), samples::boards("R", 200)].concat();
        for board in boards.iter().filter(|board| board.size().area() <= EveryHole::MAX_CELLS) {
            let (size, start) = (board.size(), board.start());
            let is_floor = |cell: usize| board.symbols()[cell] != WALL;
            search.search(PlainLayout { size, is_floor }, true);
            let blue = start.blues().first().map(|&blue| size.index(blue));
            let placement = Placement {
                hole: size.index(board.goal()),
                red: size.index(start.reds()[0]),
                blue,
            };
            let lengths = if blue.is_some() { &search.lengths } else { &search.lone_lengths };
            let mut found = None;
            for length in 1..=lengths.longest() {
                let starts: Vec<_> = lengths.starts(length).collect();
                assert_eq!(starts.len() as u64, lengths.counts(length).last().unwrap());
                found = found.or(starts.contains(&placement).then_some(length));
            }
            assert_eq!(
                found,
                explorer.explore(board, &|_| true).unwrap().distance(StateId::START),
                "{board:?}"
            );
        }
    }
}
