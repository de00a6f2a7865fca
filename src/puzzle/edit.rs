//! The changes to a board that concern one cell, or one of its sides.

use std::fmt;

use super::{BLUE, Board, Cell, FLOOR, Fault, HOLE, RED, ThinWall, Tile, WALL};

/// A floor cell becomes wall, a wall becomes floor, a thin wall goes up or comes down, or a tile or
/// a marble moves to a floor cell. It displays as `wall at r3c4`, `thin wall below r3c4` or
/// `red r1c1 to r3c4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Edit {
    /// What `cell` becomes.
    pub kind: EditKind,
    /// The cell that changes.
    pub cell: Cell,
    /// Where the piece was, if one moves.
    pub from: Option<Cell>,
}

/// What an [`Edit`] puts on its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditKind {
    /// A wall, where there was floor.
    Wall,
    /// Floor, where there was a wall.
    Floor,
    /// A hole.
    Hole,
    /// A red marble.
    Red,
    /// A blue marble.
    Blue,
    /// A pit.
    Pit,
    /// A sticky cell.
    Sticky,
    /// A target for red.
    RedTarget,
    /// A target for blue.
    BlueTarget,
    /// A target for either.
    Target,
    /// A coin.
    Coin,
    /// A thin wall on its right.
    WallRight,
    /// A thin wall below it.
    WallBelow,
    /// An opening on its right, where there was a thin wall.
    OpenRight,
    /// An opening below it, where there was a thin wall.
    OpenBelow,
}

impl EditKind {
    /// Its word in the `edit` column, such as `wall`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::Red => "red",
            Self::Blue => "blue",
            Self::WallRight => "wall-right",
            Self::WallBelow => "wall-below",
            Self::OpenRight => "open-right",
            Self::OpenBelow => "open-below",
            _ => self.tile().map_or("", Tile::name),
        }
    }

    fn of_tile(tile: Tile) -> Self {
        match tile {
            Tile::Hole => Self::Hole,
            Tile::Pit => Self::Pit,
            Tile::Sticky => Self::Sticky,
            Tile::RedTarget => Self::RedTarget,
            Tile::BlueTarget => Self::BlueTarget,
            Tile::Target => Self::Target,
            Tile::Coin => Self::Coin,
        }
    }

    /// The tile that it moves, if it moves one.
    pub fn tile(self) -> Option<Tile> {
        Tile::ALL.iter().copied().find(|&tile| Self::of_tile(tile) == self)
    }
}

impl Edit {
    /// The thin wall that it puts up or takes down, if it is such an edit.
    pub fn thin_wall(&self) -> Option<ThinWall> {
        match self.kind {
            EditKind::WallRight | EditKind::OpenRight => Some(ThinWall::right_of(self.cell)),
            EditKind::WallBelow | EditKind::OpenBelow => Some(ThinWall::below(self.cell)),
            _ => None,
        }
    }

    fn opens(&self) -> bool {
        matches!(self.kind, EditKind::OpenRight | EditKind::OpenBelow)
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.from, self.thin_wall()) {
            (Some(from), _) => write!(f, "{} {from} to {}", self.kind.name(), self.cell),
            (None, Some(wall)) if self.opens() => write!(f, "no thin wall {wall}"),
            (None, Some(wall)) => write!(f, "thin wall {wall}"),
            (None, None) => write!(f, "{} at {}", self.kind.name(), self.cell),
        }
    }
}

impl Board {
    /// Every edit: wall to floor and back, then on a board that has thin walls each side between
    /// floor cells, then the moves of each tile, of each red and of each blue. A border that is all
    /// wall is left alone, and no edit wins the game.
    pub fn edits(&self) -> Vec<Edit> {
        let start = self.start();
        let reds = start.reds().iter().map(|&cell| (EditKind::Red, cell));
        let blues = start.blues().iter().map(|&cell| (EditKind::Blue, cell));
        let tiles = self.tiles().map(|(cell, tile)| (EditKind::of_tile(tile), cell));
        let moves =
            tiles.chain(reds).chain(blues).flat_map(|(kind, cell)| self.moves_of(kind, cell));
        self.toggles().chain(self.thin_toggles()).chain(moves).collect()
    }

    /// The board after `edit`, or `None` if that is not one of its [`edits`](Self::edits).
    pub fn with_edit(&self, edit: Edit) -> Option<Self> {
        self.edits().contains(&edit).then(|| self.edited(edit))
    }

    /// Wall to floor and floor to wall, in reading order.
    pub(crate) fn toggles(&self) -> impl Iterator<Item = Edit> {
        let has_border = self.walled_sides() == 4;
        let open =
            self.cells().filter(move |&(cell, _)| !(has_border && self.size().on_edge(cell)));
        open.filter_map(|(cell, symbol)| match symbol {
            WALL => Some(Edit { kind: EditKind::Floor, cell, from: None }),
            FLOOR if self.tile(cell).is_none() => {
                Some(Edit { kind: EditKind::Wall, cell, from: None })
            }
            _ => None,
        })
    }

    /// The thin walls that can go up or come down, in reading order. Only a maze has such edits.
    pub(crate) fn thin_toggles(&self) -> impl Iterator<Item = Edit> {
        let sides = self.has_thin_walls().then(|| self.sides_between_floor());
        sides.into_iter().flatten().map(|wall| {
            let kind = match (self.has_thin_wall(wall), wall.is_below()) {
                (false, false) => EditKind::WallRight,
                (false, true) => EditKind::WallBelow,
                (true, false) => EditKind::OpenRight,
                (true, true) => EditKind::OpenBelow,
            };
            Edit { kind, cell: wall.cell(), from: None }
        })
    }

    /// The moves of the tile or marble on `piece` to each floor cell that can take it, in reading order.
    fn moves_of(&self, kind: EditKind, piece: Cell) -> impl Iterator<Item = Edit> {
        let is_marble = kind.tile().is_none();
        let can_take = move |&(cell, symbol): &(Cell, u8)| {
            symbol == FLOOR && self.tile(cell).is_none_or(|tile| is_marble && tile.bears_a_marble())
        };
        let moves = self.cells().filter(can_take).map(move |(cell, _)| Edit {
            kind,
            cell,
            from: Some(piece),
        });
        // Only a marble that goes onto a target can win the game.
        let may_win = |edit: &Edit| self.tile(edit.cell).is_some_and(Tile::is_target);
        moves.filter(move |edit| !may_win(edit) || self.try_edit(*edit).is_ok())
    }

    /// The board after one of its own edits.
    pub(crate) fn edited(&self, edit: Edit) -> Self {
        self.try_edit(edit).expect("an edit keeps the tiles and the marbles")
    }

    fn try_edit(&self, edit: Edit) -> Result<Self, Fault> {
        if let Some(wall) = edit.thin_wall() {
            let others = self.thin_walls().filter(|&other| other != wall);
            let walls = others.chain((!edit.opens()).then_some(wall));
            return self.with_thin_walls(walls).map_err(|error| error.0);
        }
        let size = self.size();
        let mut first = self.symbols().to_vec();
        let put = |layer: &mut [u8], symbol: u8| {
            layer[size.index(edit.cell)] = symbol;
            edit.from.into_iter().for_each(|from| layer[size.index(from)] = FLOOR);
        };
        // A lone hole is the one tile that stands in the first layer.
        let is_in_second = edit.from.is_some_and(|from| first[size.index(from)] != HOLE);
        if let Some(tile) = edit.kind.tile().filter(|_| is_in_second) {
            let mut layers = self.to_layers();
            put(&mut layers.tiles, tile.byte());
            return layers.into_position();
        }
        put(&mut first, [WALL, FLOOR, HOLE, RED, BLUE][edit.kind as usize]);
        self.with_first_layer(first)
    }
}
