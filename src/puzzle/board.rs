//! A board that is always legal.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::layers::Further;
use super::{
    BLUE, BoardError, Cell, FLOOR, Fault, Fingerprint, HOLE, LAYER_MARK, Layers, MAX_MARBLES,
    MAX_SIDE, RED, Size, State, Tile, WALL, bits, stray, symbol,
};

/// A grid with holes, targets or coins, at least one red marble and at most 32 marbles. Outside it is wall.
///
/// It parses from rows joined by line breaks or `/`, and displays as one row a line. Any
/// [`Tile`]s but a lone hole stand in a second layer, after a row `+`, and any
/// [`ThinWall`](super::ThinWall)s in a third.
///
/// ```
/// use tiltgraph::{Board, Cell, Outcome, Tilt};
///
/// let board: Board = "R.B./..#O".parse()?;
/// let Outcome::Moved(state) = board.tilt(&board.start(), Tilt::Right) else { panic!() };
/// assert_eq!(state.reds(), [Cell::new(0, 2)]);
/// assert_eq!(board.tilt(&state, Tilt::Down), Outcome::Lost);
/// # Ok::<(), tiltgraph::BoardError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) size: Size,
    /// The first layer.
    pub(super) symbols: Vec<u8>,
    /// The first hole, or else target, or else coin.
    pub(super) goal: Cell,
    pub(super) start: State,
    pub(super) further: Option<Arc<Further>>,
}

impl Board {
    /// The most rows or columns that a board has.
    pub const MAX_SIDE: usize = MAX_SIDE;

    /// The board with these rows, of up to three layers with [`LAYER_MARK`] between them.
    pub(crate) fn from_rows<'a>(
        rows: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<Self, Fault> {
        Self::position_of(rows)?.into_start()
    }

    /// The board in `text`, of a game that may be under way, as after [`Board::with_marbles`].
    pub(crate) fn parse_position(text: &str) -> Result<Self, Fault> {
        Self::position_of(rows_of(text))
    }

    fn position_of<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Result<Self, Fault> {
        let (size, first) = cells_of(rows.clone().take_while(|row| *row != LAYER_MARK))?;
        let mut rest = rows.skip(size.rows);
        if rest.next().is_none() {
            return Self::from_symbols(size, first);
        }
        let tiles = further_layer(&mut rest, size, 1)?;
        let thin_walls = match rest.next() {
            Some(_) => further_layer(&mut rest, size, 2)?,
            None => Vec::new(),
        };
        if rest.next().is_some() {
            return Err(Fault::FourthLayer);
        }
        Layers { size, first, tiles, thin_walls }.into_position()
    }

    /// Itself, if a game may start so.
    pub(super) fn into_start(self) -> Result<Self, Fault> {
        let on_coin = self.coins().find(|coin| self.start.marbles().contains(coin));
        on_coin.map_or(Ok(self), |coin| Err(Fault::MarbleOnTile(coin, Tile::Coin)))
    }

    /// The plain board with these cells, row by row. No side of `size` may exceed [`MAX_SIDE`].
    pub(crate) fn from_symbols(size: Size, mut symbols: Vec<u8>) -> Result<Self, Fault> {
        let mut hole = None;
        let start = marbles_among(size, &mut symbols, |cell| {
            hole.replace(cell).map_or(Ok(()), |_| Err(Fault::SecondHole(cell)))
        })?;
        let goal = hole.ok_or(Fault::NoHole)?;
        if start.reds().is_empty() {
            return Err(Fault::NoRed);
        }
        Ok(Self { size, symbols, goal, start, further: None })
    }

    /// The number of rows, with the border if the grid has one.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// The number of columns, with the border if the grid has one.
    pub fn cols(&self) -> usize {
        self.size.cols
    }

    /// Where the hole is, or the first of several. A board that is won by targets or coins has none.
    pub fn hole(&self) -> Option<Cell> {
        self.has_holes().then_some(self.goal)
    }

    /// Its first hole, or else target, or else coin.
    pub(crate) fn goal(&self) -> Cell {
        self.goal
    }

    /// Becomes a copy of `other` in the memory that it has, which a derived `clone_from` would not.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        let mut symbols = std::mem::take(&mut self.symbols);
        symbols.clone_from(&other.symbols);
        *self = Self { symbols, further: other.further.clone(), ..*other };
    }

    /// Where the marbles start.
    pub fn start(&self) -> State {
        self.start
    }

    /// The board with the marbles and coins of `state`, or `None` if the game is over.
    ///
    /// A blue marble may rest on a coin there. Such a board is played and analyzed like any other,
    /// but is refused if it is written and read again, since no marble may start on a coin.
    pub fn with_marbles(&self, state: &State) -> Option<Board> {
        let is_foreign = state.marbles().iter().any(|&it| self.is_wall(it) || self.drops_at(it));
        if state.is_escape() || is_foreign {
            return None;
        }
        self.layers_in(state).into_position().ok()
    }

    /// Whether `cell` is a wall or lies outside the grid.
    pub(crate) fn is_wall(&self, cell: Cell) -> bool {
        cell.row() >= self.rows()
            || cell.col() >= self.cols()
            || self.symbols[self.size.index(cell)] == WALL
    }

    /// An identity that ignores rotation, mirroring and outer rows and columns of wall.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(self)
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn symbols(&self) -> &[u8] {
        &self.symbols
    }

    /// Each cell with its symbol, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.symbols.iter().enumerate().map(|(index, &symbol)| (self.size.cell(index), symbol))
    }

    pub(crate) fn lines(&self) -> std::slice::ChunksExact<'_, u8> {
        self.symbols.chunks_exact(self.size.cols)
    }

    /// Whether it has one red and one blue marble.
    pub(crate) fn is_pair(&self) -> bool {
        self.start.reds().len() == 1 && self.start.blues().len() == 1
    }

    /// How many of its four sides are all wall.
    pub(crate) fn walled_sides(&self) -> usize {
        let row = |row: Option<&[u8]>| row.is_some_and(|row| row.iter().all(|&cell| cell == WALL));
        let col = |col: usize| self.lines().all(|row| row[col] == WALL);
        let (top, bottom) = (self.lines().next(), self.lines().next_back());
        let sides = [row(top), row(bottom), col(0), col(self.cols() - 1)];
        sides.into_iter().filter(|&walled| walled).count()
    }

    /// Its wall cells, less a border that is all wall.
    pub(crate) fn inner_walls(&self) -> usize {
        let border = self.size.area() - self.inner_area();
        memchr::memchr_iter(WALL, &self.symbols).count() - border
    }

    /// The cells that [`Self::inner_walls`] counts among.
    pub(crate) fn inner_area(&self) -> usize {
        if self.walled_sides() == 4 { self.size.inner().area() } else { self.size.area() }
    }

    /// The rows of the first layer, with its marbles in `state`.
    pub(crate) fn draw(&self, state: &State) -> Vec<String> {
        let mut symbols = self.symbols.clone();
        for (cells, piece) in
            [(self.start.marbles(), FLOOR), (state.reds(), RED), (state.blues(), BLUE)]
        {
            cells.iter().for_each(|&cell| symbols[self.size.index(cell)] = piece);
        }
        let rows = symbols.chunks_exact(self.cols());
        rows.map(|row| String::from_utf8_lossy(row).into_owned()).collect()
    }

    /// The rows of all layers joined by `/`.
    pub(crate) fn one_line(&self) -> String {
        self.joined_by("/")
    }

    fn joined_by(&self, joint: &str) -> String {
        Vec::from_iter(self.written_rows().map(String::from_utf8_lossy)).join(joint)
    }
}

pub(super) fn rows_of(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.trim().split(['\n', '/']).map(str::trim)
}

/// The size of one layer, and its cells row by row.
pub(super) fn cells_of<'a>(
    rows: impl Iterator<Item = &'a str> + Clone,
) -> Result<(Size, Vec<u8>), Fault> {
    let size = Size { rows: rows.clone().count(), cols: rows.clone().next().map_or(0, str::len) };
    if size.rows > MAX_SIDE || rows.clone().any(|row| row.len() > MAX_SIDE) {
        return Err(Fault::TooLarge);
    }
    if rows.clone().any(|row| row.len() != size.cols) {
        return Err(Fault::of_ragged(rows));
    }
    let mut symbols = Vec::with_capacity(size.area());
    rows.for_each(|row| symbols.extend_from_slice(row.as_bytes()));
    Ok((size, symbols))
}

/// The cells of the `layer` with that number from 0, which takes the `rows` up to the next mark.
fn further_layer<'a>(
    rows: &mut (impl Iterator<Item = &'a str> + Clone),
    size: Size,
    layer: usize,
) -> Result<Vec<u8>, Fault> {
    let own = rows.clone().take_while(|row| *row != LAYER_MARK);
    let is_off = |(row, cells): &(usize, &str)| *row >= size.rows || cells.len() != size.cols;
    let row = own.clone().enumerate().find(is_off).map(|(row, _)| row);
    if row.is_some() || own.count() < size.rows {
        return Err(Fault::LayerSize { layer, row, size });
    }
    Ok(rows.take(size.rows).flat_map(str::bytes).collect())
}

/// The marbles in a first layer, whose symbols it makes the standard ones. It tells of each hole.
#[inline]
pub(super) fn marbles_among(
    size: Size,
    symbols: &mut [u8],
    mut on_hole: impl FnMut(Cell) -> Result<(), Fault>,
) -> Result<State, Fault> {
    let mut marbles = [[Cell::new(0, 0); MAX_MARBLES]; 2];
    let mut counts = [0; 2];
    let mut green = None;
    for first in (0..symbols.len()).step_by(64) {
        let pieces = pieces_among(&symbols[first..symbols.len().min(first + 64)]);
        for index in bits(pieces).map(|bit| first + bit) {
            let byte = symbols[index];
            let cell = size.cell(index);
            let Some(piece) = symbol(byte) else {
                return Err(Fault::Stray(cell, stray(symbols, index)));
            };
            if piece == RED && *green.get_or_insert(byte == b'G') != (byte == b'G') {
                return Err(Fault::GreenAndRed(cell));
            }
            if piece == HOLE {
                on_hole(cell)?;
            } else if counts[0] + counts[1] == MAX_MARBLES {
                return Err(Fault::TooManyMarbles(cell));
            } else {
                let colour = usize::from(piece == BLUE);
                marbles[colour][counts[colour]] = cell;
                counts[colour] += 1;
            }
            symbols[index] = piece;
        }
    }
    Ok(State::new(&marbles[0][..counts[0]], &marbles[1][..counts[1]]))
}

/// The places in a `layer` that have neither wall nor floor.
pub(super) fn pieces_in(layer: &[u8]) -> impl Iterator<Item = usize> {
    let blocks = (0..).step_by(64).zip(layer.chunks(64));
    blocks.flat_map(|(first, cells)| bits(pieces_among(cells)).map(move |bit| first + bit))
}

/// A bit for each of up to 64 cells that is neither wall nor floor. Few are, so it compares all at once.
fn pieces_among(cells: &[u8]) -> u64 {
    let mut padded = [FLOOR; 64];
    padded[..cells.len()].copy_from_slice(cells);
    dispatch!(Level::baseline(), simd => {
        let cells = u8x64::load_array(simd, padded);
        !(cells.simd_eq(WALL) | cells.simd_eq(FLOOR)).to_bitmask()
    })
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::from_rows(rows_of(text)).map_err(BoardError)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.joined_by("\n"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.one_line()).finish()
    }
}
