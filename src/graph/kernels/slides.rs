//! Where a lone marble stops, as a table. Every fast form of the tilt starts from it.

use fearless_simd::{Level, dispatch, prelude::*, u32x4};

use crate::puzzle::{Board, Cell, Size, Tile, Tilt, WALL};

/// Where a marble alone on the board stops, for each cell and tilt.
#[derive(Clone)]
pub struct Slides {
    /// Each cell is widened to 32 bits, so that two marbles' stops interleave with one shift.
    stops: Vec<[u32; 4]>,
    /// During a sweep, the nearest stop in each column.
    column_stops: Vec<Cell>,
    pub size: Size,
    /// The first hole, which stands for all.
    pub hole: Cell,
}

impl Slides {
    pub fn new() -> Self {
        Self {
            stops: Vec::new(),
            column_stops: Vec::new(),
            size: Size::default(),
            hole: Cell::new(0, 0),
        }
    }

    pub fn stop(&self, from: Cell, tilt: Tilt) -> Cell {
        Cell(self.from(from)[tilt as usize] as u16)
    }

    pub fn load(&mut self, board: &Board) {
        self.size = board.size();
        self.hole = board.goal();
        self.stops.resize(self.size.area(), [0; 4]);
        self.sweep::<false>(board);
        self.sweep::<true>(board);
        if board.has_tiles() {
            self.stop_at_tiles(board);
        }
    }

    /// Makes each hole, pit and sticky cell the stop of the cells before it. A marble that is gone
    /// is nowhere in particular, so the first hole stands for all holes, and the first pit for all pits.
    fn stop_at_tiles(&mut self, board: &Board) {
        let mut first_pit = None;
        for (cell, tile) in board.tiles() {
            let stop = match tile {
                Tile::Hole => self.hole,
                Tile::Pit => *first_pit.get_or_insert(cell),
                Tile::Sticky => cell,
                _ => continue,
            };
            // Tilts come in opposite pairs: D and U, L and R.
            for (tilt, back) in Tilt::ALL.into_iter().zip(Tilt::ALL.into_iter().rev()) {
                let before = board.path_alone(cell, back).filter(|&from| !board.drops_at(from));
                for from in before.chain(tile.swallows().then_some(cell)) {
                    self.stops[self.size.index(from)][tilt as usize] = stop.0.into();
                }
            }
        }
    }

    /// Passes over the cells in reading order or its reverse, carrying along the nearest stops of
    /// the two tilts that go the other way. Going right along `..#.O.`, the stops of a tilt to the
    /// left are columns 0, 0, (a wall), 3, 4 and 4.
    fn sweep<const BACKWARD: bool>(&mut self, board: &Board) {
        let Size { rows, cols } = self.size;
        let (along, across) =
            if BACKWARD { (Tilt::Right, Tilt::Down) } else { (Tilt::Left, Tilt::Up) };
        let nth = |n: usize, of: usize| if BACKWARD { of - 1 - n } else { n };
        self.column_stops.clear();
        self.column_stops.extend((0..cols).map(|col| Cell::new(nth(0, rows) as u8, col as u8)));
        // With tiles, it goes by the walls alone, and no cell has this number.
        let hole = if board.has_tiles() { u32::MAX } else { self.hole.0.into() };
        let column_stops = &mut self.column_stops[..cols];
        for row in (0..rows).map(|n| nth(n, rows)) {
            let symbols = &board.symbols()[row * cols..][..cols];
            let stops = &mut self.stops[row * cols..][..cols];
            let mut row_stop = Cell::new(row as u8, nth(0, cols) as u8);
            for col in (0..cols).map(|n| nth(n, cols)) {
                let cell = Cell::new(row as u8, col as u8);
                for (tilt, stop) in [(along, &mut row_stop), (across, &mut column_stops[col])] {
                    let here = if u32::from(cell.0) == hole { cell } else { *stop };
                    stops[col][tilt as usize] = here.0.into();
                    let behind = Cell(cell.0.wrapping_sub(tilt.step()));
                    *stop = std::hint::select_unpredictable(symbols[col] == WALL, behind, here);
                }
            }
        }
    }

    /// For each cell of `row`, whether a wall or the hole stops a marble there, in any direction.
    pub fn stops_in(&self, row: usize) -> impl Iterator<Item = bool> {
        let stops = &self.stops[row * self.size.cols..][..self.size.cols];
        let first = u32::from(Cell::new(row as u8, 0).0);
        let is_stop = move |(col, stops)| {
            let cell = first + col as u32;
            dispatch!(Level::baseline(), simd => u32x4::load_array_ref(simd, stops).simd_eq(cell).any_true())
        };
        stops.iter().enumerate().map(is_stop)
    }

    /// The stops of a marble on `cell`, in the order of [`Tilt::ALL`].
    pub fn from(&self, cell: Cell) -> [u32; 4] {
        self.stops[self.size.index(cell)]
    }
}
