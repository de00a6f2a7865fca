//! Why a board cannot be solved.

use rustc_hash::FxHashSet;

use crate::graph::{StateGraph, StateId};
use crate::puzzle::{Board, Cell, State, Tilt};

/// How many states are searched behind the tilts that lose. One red and one blue have far fewer.
const MAX_STATES_AFTER_LOSS: usize = 200_000;

/// The reason as a phrase, if the board is unsolvable.
pub(crate) fn obstacle(board: &Board, graph: &StateGraph) -> Option<&'static str> {
    if graph.distance(StateId::START).is_some() {
        return None;
    }
    let [of_one, of_several] = if is_walled_off(board) {
        ["red is walled off from the hole", "a red marble is walled off from the hole"]
    } else if cannot_steer(board, graph) {
        [
            "red can never be steered into the hole",
            "the reds can never all be steered into the hole",
        ]
    } else {
        ["every way into the hole drops blue too"; 2]
    };
    Some(if board.start().reds().len() == 1 { of_one } else { of_several })
}

fn is_walled_off(board: &Board) -> bool {
    let (mut reached, mut open) = (FxHashSet::from_iter([board.hole()]), vec![board.hole()]);
    while let Some(cell) = open.pop() {
        let beside = Tilt::ALL.into_iter().filter_map(|tilt| cell.towards(tilt));
        open.extend(beside.filter(|&cell| !board.is_wall(cell) && reached.insert(cell)));
    }
    !board.start().reds().iter().all(|red| reached.contains(red))
}

/// Whether the reds are sure to stay on the board even if the blue marbles were free to drop.
fn cannot_steer(board: &Board, graph: &StateGraph) -> bool {
    let tilts = graph.states().flat_map(|id| Tilt::ALL.map(|tilt| (id, tilt)));
    let losing = tilts.filter(|&(id, tilt)| graph.loses(id, tilt));
    let (mut seen, mut open) = (FxHashSet::default(), Vec::new());
    for (id, tilt) in losing {
        open.push(tilt_freely(board, &graph.state(id), tilt));
        while let Some(state) = open.pop() {
            if state.is_escape() || seen.len() > MAX_STATES_AFTER_LOSS {
                return false;
            }
            if seen.insert(state) {
                open.extend(Tilt::ALL.map(|tilt| tilt_freely(board, &state, tilt)));
            }
        }
    }
    true
}

/// The state after a tilt in a game where a blue marble that drops is just gone.
fn tilt_freely(board: &Board, state: &State, tilt: Tilt) -> State {
    let staying = |ends: &[Cell]| {
        let mut cells: Vec<_> = ends.iter().copied().filter(|&end| end != board.hole()).collect();
        cells.sort_unstable();
        cells
    };
    let ends = board.roll(state, tilt);
    let (reds, blues) = ends.split_at(state.reds().len());
    State::new(&staying(reds), &staying(blues))
}
