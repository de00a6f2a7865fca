//! Why a board cannot be solved.

use rustc_hash::FxHashSet;

use crate::graph::{LoneSearch, StateGraph, StateId};
use crate::puzzle::{Board, PlainBoard, RED, Tile, Tilt};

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
    /// targets or coins, and with pits unless red is walled off, since none of these would be the whole truth;
    /// and if 200,000 states behind the losing tilts do not settle it.
    pub fn of(graph: &StateGraph) -> Option<Self> {
        Self::find(graph, &mut LoneSearch::default())
    }

    pub(super) fn find(graph: &StateGraph, lone: &mut LoneSearch) -> Option<Self> {
        let board = graph.board();
        if graph.distance(StateId::START).is_some() || board.has_targets() || board.has_coins() {
            return None;
        }
        // For the usual board this is quicker than the flood, and most often spares it.
        let pair_escapes = pair_escapes_after_a_loss(graph, lone);
        if pair_escapes != Some(true) && is_walled_off(board) {
            return Some(Self::WalledOff);
        } else if board.tiles().any(|(_, tile)| tile == Tile::Pit) {
            return None;
        }
        let escapes = pair_escapes.or_else(|| escapes_after_a_loss(graph))?;
        Some(if escapes { Self::DropsBlue } else { Self::NeverSteered })
    }

    /// Its word in the `obstacle` column: `walled_off`, `never_steered` or `drops_blue`.
    pub fn name(self) -> &'static str {
        ["walled_off", "never_steered", "drops_blue"][self as usize]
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

/// Floods the floor from the holes, until it has come to every red marble.
fn is_walled_off(board: &Board) -> bool {
    let size = board.size();
    let mut is_wet = vec![false; size.area()];
    let mut reds_left = board.start().reds().len();
    let mut open = Vec::with_capacity(size.area().min(256));
    open.extend(board.holes());
    while let Some(cell) = open.pop().filter(|_| reds_left > 0) {
        for beside in Tilt::ALL.into_iter().filter_map(|tilt| board.step(cell, tilt)) {
            if !std::mem::replace(&mut is_wet[size.index(beside)], true) {
                reds_left -= usize::from(board.symbols()[size.index(beside)] == RED);
                open.push(beside);
            }
        }
    }
    reds_left > 0
}

/// Whether the reds would escape if a blue marble that drops were just gone. It plays on behind each
/// losing tilt, and gives `None` if that takes too many states.
fn escapes_after_a_loss(graph: &StateGraph) -> Option<bool> {
    let board = graph.board();
    let mut seen = FxHashSet::default();
    let mut open = Vec::new();
    for id in graph.states_with_a_loss() {
        let after = |tilt| board.tilt_letting_blue_drop(&graph.state(id), tilt);
        open.extend(graph.losing_tilts(id).map(after));
        while let Some(state) = open.pop() {
            if state.is_escape() {
                return Some(true);
            } else if seen.len() > MAX_STATES_AFTER_LOSS {
                return None;
            } else if seen.insert(state) {
                open.extend(Tilt::ALL.map(|tilt| board.tilt_letting_blue_drop(&state, tilt)));
            }
        }
    }
    Some(false)
}

/// The same for a plain board of one red and one blue, and `None` for any other. A marble that drops
/// blocks nothing, so after a losing tilt red is where it would be alone, and stays alone.
fn pair_escapes_after_a_loss(graph: &StateGraph, lone: &mut LoneSearch) -> Option<bool> {
    let slides = graph.slides().filter(|_| PlainBoard::new(graph.board()).is_some())?;
    let reds = graph.states_with_a_loss().flat_map(|id| {
        let red = graph.state(id).reds()[0];
        graph.losing_tilts(id).map(move |tilt| slides.stop(red, tilt))
    });
    Some(lone.solve(slides, reds).is_some())
}
