//! What DOT and SVG agree on: colours, words and the legend. The colours are Okabe and Ito's, and
//! each kind of node has its own outline too, so that none depends on colour.

use super::GraphOptions;
use super::view::{Node, View};
use crate::graph::StateId;
use crate::puzzle::{Board, Tile, spell_cells};
use crate::wording::{counted, plain, shortened};

pub const INK: &str = "#1c2029";
pub const MUTED: &str = "#5d6573";
pub const EDGE: &str = "#7d8593";
pub const BACK_EDGE: &str = "#b4bac4";
pub const SOLUTION: &str = "#0072b2";
pub const LOSING: &str = "#b0337d";
/// The face of a coin.
pub const GOLD: &str = "#f5c431";

/// The colour of a cell of a board.
pub fn cell_colour(symbol: char) -> &'static str {
    match symbol {
        '#' => "#4a5160",
        'R' => "#d55e00",
        'B' => "#0072b2",
        'O' => "#11141a",
        _ => "#f1efe9",
    }
}

/// The colour of a tile's shape. A target has that of its marble.
pub fn tile_colour(tile: Tile) -> &'static str {
    match tile {
        Tile::Hole | Tile::Pit => cell_colour('O'),
        Tile::Sticky => "#8a6d1f",
        Tile::RedTarget => cell_colour('R'),
        Tile::BlueTarget => cell_colour('B'),
        Tile::Target => INK,
        Tile::Coin => "#8a5a00",
    }
}

/// The tiles that a legend lists: those in use, and none for a plain board.
pub fn legend_tiles(board: &Board) -> Vec<Tile> {
    board.kinds_of_tile().filter(|_| board.has_tiles()).collect()
}

/// How a tilt can lose on this board.
pub fn loss(board: &Board) -> String {
    let has_pits = board.tiles().any(|(_, tile)| tile == Tile::Pit);
    let ways = [
        (board.has_holes() && !board.start().blues().is_empty(), "blue drops"),
        (board.has_holes() && board.has_coins(), "red drops with a coin left"),
        (has_pits, "a marble falls into a pit"),
    ];
    Vec::from_iter(ways.into_iter().filter(|(can, _)| *can).map(|(_, way)| way)).join(", or ")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Start,
    Solvable,
    Escape,
    Unsolvable,
}

impl Standing {
    pub const ALL: [Self; 4] = [Self::Start, Self::Solvable, Self::Escape, Self::Unsolvable];

    pub fn of(node: &Node) -> Self {
        match node.distance {
            _ if node.id == StateId::START => Self::Start,
            Some(0) => Self::Escape,
            Some(_) => Self::Solvable,
            None => Self::Unsolvable,
        }
    }

    /// Nothing escapes from a board without holes.
    pub fn name(self, board: &Board) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Solvable if !board.has_holes() => "can win",
            Self::Solvable => "can escape",
            Self::Escape if !board.has_holes() => "won",
            Self::Escape => "escape",
            Self::Unsolvable => "unsolvable",
        }
    }

    pub fn fill(self) -> &'static str {
        ["#f0e442", "#ffffff", "#7fd8be", "#f6c9a8"][self as usize]
    }

    pub fn outline(self) -> &'static str {
        [INK, MUTED, "#00775a", "#a34700"][self as usize]
    }
}

/// How a node is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Dot,
    Words,
    Board,
}

/// The lines above a node's caption where it has no picture: its size, or else its marbles and coins.
pub fn contents(view: &View, node: &Node) -> Vec<String> {
    if let Some(size) = size(node) {
        return vec![size];
    }
    let state = view.graph.state(node.id);
    let rows = |(colour, cells): (char, &[_])| {
        cells
            .chunks(4)
            .map(move |cells| format!("{colour} {}", spell_cells(cells)))
            .collect::<Vec<_>>()
    };
    let coins = Vec::from_iter(view.entry.board.coins_left(&state));
    [('R', state.reds()), ('B', state.blues()), ('$', &coins)].into_iter().flat_map(rows).collect()
}

/// How many states a component has, if that is more than one.
pub fn size(node: &Node) -> Option<String> {
    node.states.filter(|&states| states > 1).map(|states| counted(states as u64, "state"))
}

pub fn caption(view: &View, node: &Node) -> String {
    match node.distance {
        Some(0) => Standing::Escape.name(&view.entry.board).into(),
        Some(distance) => format!("{distance} to go"),
        None => "unsolvable".into(),
    }
}

/// The one that is asked for, or else the board's name. A file's path is no title.
pub fn title(view: &View, options: &GraphOptions) -> String {
    let title = options.title.as_deref().or(view.entry.name.as_deref()).unwrap_or("State graph");
    shortened(&plain(title), 200)
}

pub fn subtitle(view: &View) -> String {
    let states = counted(view.graph.state_count() as u64, "state");
    let nodes = view.nodes().count();
    let shown = match nodes {
        _ if view.is_of_components() => {
            format!("{states} in {}", counted(nodes as u64, "component"))
        }
        _ if nodes < view.graph.state_count() => format!("{nodes} of {states}"),
        _ => states,
    };
    match view.graph.distance(StateId::START) {
        Some(moves) => format!("{shown}; solved in {}", counted(moves as u64, "tilt")),
        None => format!("{shown}; no solution"),
    }
}

/// The kinds of node that the view has.
pub fn standings(view: &View) -> Vec<Standing> {
    Standing::ALL
        .into_iter()
        .filter(|&standing| view.nodes().any(|node| Standing::of(&node) == standing))
        .collect()
}
