//! Where a lone marble stops, as a table. Every fast form of the tilt starts from it.

use std::hint::select_unpredictable;

use crate::puzzle::{Board, Cell, Size, Tile, Tilt};

/// No cell has this number.
pub const NOWHERE: u32 = u32::MAX;

/// Where a marble alone on the board stops, for each cell and tilt.
#[derive(Clone)]
pub struct Slides {
    /// Each cell is widened to 32 bits, so that two marbles' stops interleave with one shift.
    stops: Vec<[u32; 4]>,
    /// For each cell, its [`Board::write_exits`].
    exits: Vec<u8>,
    /// For each cell, where a marble ends that rolls onto it, or [`NOWHERE`] if it rolls on.
    halts: Vec<u32>,
    /// During a sweep, the nearest stop in each column.
    column_stops: Vec<u32>,
    pub size: Size,
    /// The first hole, which stands for all. On a board without holes, some other cell.
    pub hole: Cell,
    /// Likewise the first pit.
    pub pit: Option<Cell>,
}

impl Slides {
    pub fn new() -> Self {
        Self {
            stops: Vec::new(),
            exits: Vec::new(),
            halts: Vec::new(),
            column_stops: Vec::new(),
            size: Size::default(),
            hole: Cell::new(0, 0),
            pit: None,
        }
    }

    pub fn stop(&self, from: Cell, tilt: Tilt) -> Cell {
        Cell(self.from(from)[tilt as usize] as u16)
    }

    pub fn load(&mut self, board: &Board) {
        self.size = board.size();
        self.hole = board.goal();
        board.write_exits(&mut self.exits);
        self.find_halts(board);
        self.stops.resize(self.size.area(), [0; 4]);
        self.column_stops.resize(self.size.cols, 0);
        self.sweep::<false>();
        self.sweep::<true>();
        // A marble that is gone stays so.
        for (cell, _) in board.tiles().filter(|(_, tile)| tile.swallows()) {
            self.stops[self.size.index(cell)] = [self.halts[self.size.index(cell)]; 4];
        }
    }

    /// A marble that is gone is nowhere in particular, so the first hole stands for all holes, and
    /// the first pit for all pits.
    fn find_halts(&mut self, board: &Board) {
        self.halts.clear();
        self.halts.resize(self.size.area(), NOWHERE);
        self.pit = None;
        for (cell, tile) in board.tiles() {
            let halt = match tile {
                Tile::Hole => self.hole,
                Tile::Pit => *self.pit.get_or_insert(cell),
                Tile::Sticky => cell,
                Tile::RedTarget | Tile::BlueTarget | Tile::Target | Tile::Coin => continue,
            };
            self.halts[self.size.index(cell)] = halt.0.into();
        }
    }

    /// Passes over the cells in reading order or its reverse, carrying along the nearest stops of
    /// the two tilts that go the other way. Going right along `..#.S.`, the stops of a tilt to the
    /// left are columns 0, 0, (a wall), 3, 3 and 4.
    fn sweep<const BACKWARD: bool>(&mut self) {
        let Size { rows, cols } = self.size;
        let (along, across) =
            if BACKWARD { (Tilt::Right, Tilt::Down) } else { (Tilt::Left, Tilt::Up) };
        let nth = |n: usize, of: usize| if BACKWARD { of - 1 - n } else { n };
        let column_stops = &mut self.column_stops[..cols];
        for row in (0..rows).map(|n| nth(n, rows)) {
            let exits = &self.exits[row * cols..][..cols];
            let halts = &self.halts[row * cols..][..cols];
            let stops = &mut self.stops[row * cols..][..cols];
            let first = u32::from(Cell::new(row as u8, 0).0);
            let mut row_stop = NOWHERE;
            for col in (0..cols).map(|n| nth(n, cols)) {
                for (tilt, carried) in [(along, &mut row_stop), (across, &mut column_stops[col])] {
                    let rolls = exits[col] >> tilt as u8 & 1 == 1;
                    let stop = select_unpredictable(rolls, *carried, first + col as u32);
                    stops[col][tilt as usize] = stop;
                    *carried = select_unpredictable(halts[col] == NOWHERE, stop, halts[col]);
                }
            }
        }
    }

    /// For each cell of `row`, whether it is floor with a way in and something to rest against.
    pub fn stops_in(&self, row: usize) -> impl Iterator<Item = bool> {
        const ALL_EXITS: u8 = 0b1111;
        let exits = &self.exits[row * self.size.cols..][..self.size.cols];
        exits.iter().map(|exits| (1..ALL_EXITS).contains(exits))
    }

    /// The stops of a marble on `cell`, in the order of [`Tilt::ALL`].
    pub fn from(&self, cell: Cell) -> [u32; 4] {
        self.stops[self.size.index(cell)]
    }
}
