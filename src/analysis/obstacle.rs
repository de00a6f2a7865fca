//! Why a board cannot be solved.

use rustc_hash::FxHashSet;

use crate::graph::{StateGraph, StateId};
use crate::puzzle::{Board, Tile, Tilt};

/// How many states are searched behind the tilts that lose. One red and one blue have far fewer.
const MAX_STATES_AFTER_LOSS: usize = 200_000;

/// Why a board cannot be solved: the first of these that is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// No floor leads from some red marble to the hole.
    WalledOff,
    /// No tilts bring every red marble into the hole, even if blue ones may drop.
    NeverSteered,
    /// Every way into the hole drops a blue marble too.
    DropsBlue,
}

impl Obstacle {
    /// The obstacle on the board of `graph`, or `None` if that is solvable. It is also `None` with
    /// targets, and with pits unless red is walled off, since none of these would be the whole truth.
    pub fn of(graph: &StateGraph) -> Option<Self> {
        let board = graph.board();
        if graph.distance(StateId::START).is_some() || board.has_targets() {
            None
        } else if is_walled_off(board) {
            Some(Self::WalledOff)
        } else if board.tiles().any(|(_, tile)| tile == Tile::Pit) {
            None
        } else if may_escape_after_a_loss(graph) {
            Some(Self::DropsBlue)
        } else {
            Some(Self::NeverSteered)
        }
    }

    /// It in words that fit `board`, such as "red is walled off from the hole".
    pub fn describe(self, board: &Board) -> &'static str {
        let has_one_red = board.start().reds().len() == 1;
        let has_one_hole = board.holes().nth(1).is_none();
        match self {
            Self::WalledOff if !has_one_hole => "a red marble is walled off from every hole",
            Self::NeverSteered if !has_one_hole => "not every red can be steered into a hole",
            Self::DropsBlue if !has_one_hole => "every way into the holes drops blue too",
            Self::WalledOff if has_one_red => "red is walled off from the hole",
            Self::WalledOff => "a red marble is walled off from the hole",
            Self::NeverSteered if has_one_red => "red can never be steered into the hole",
            Self::NeverSteered => "the reds can never all be steered into the hole",
            Self::DropsBlue => "every way into the hole drops blue too",
        }
    }
}

fn is_walled_off(board: &Board) -> bool {
    let (mut reached, mut open) =
        (FxHashSet::from_iter(board.holes()), Vec::from_iter(board.holes()));
    while let Some(cell) = open.pop() {
        let beside = Tilt::ALL.into_iter().filter_map(|tilt| cell.towards(tilt));
        open.extend(beside.filter(|&cell| !board.is_wall(cell) && reached.insert(cell)));
    }
    !board.start().reds().iter().all(|red| reached.contains(red))
}

/// Plays on behind each losing tilt, as if a blue marble that drops were just gone.
fn may_escape_after_a_loss(graph: &StateGraph) -> bool {
    let board = graph.board();
    let (mut seen, mut open) = (FxHashSet::default(), Vec::new());
    for id in graph.states() {
        let after = |tilt| board.tilt_letting_blue_drop(&graph.state(id), tilt);
        open.extend(graph.losing_tilts(id).map(after));
        while let Some(state) = open.pop() {
            if state.is_escape() || seen.len() > MAX_STATES_AFTER_LOSS {
                return true;
            }
            if seen.insert(state) {
                open.extend(Tilt::ALL.map(|tilt| board.tilt_letting_blue_drop(&state, tilt)));
            }
        }
    }
    false
}
