//! What a game needs to give a hint: the best tilts from each state that can still be won.

use serde::Serialize;

use crate::collection::{Entry, OwnValue, given};
use crate::graph::StateGraph;
use crate::puzzle::Cell;

pub const KEY: &str = "hints";

/// Each cell is a row and a column.
#[derive(Serialize)]
struct Hint {
    red: Vec<[usize; 2]>,
    blue: Vec<[usize; 2]>,
    /// Those that are left, on a board that has coins.
    #[serde(skip_serializing_if = "Option::is_none")]
    coins: Option<Vec<[usize; 2]>>,
    distance: usize,
    best: String,
}

/// Whether the entry has something else than our hints under their key.
pub fn is_key_taken(entry: &Entry) -> bool {
    let is_ours = |text: &str| {
        let text = String::from_iter(text.split_whitespace());
        ["", "[]"].contains(&&*text) || text.starts_with("[{") && text.contains("\"distance\":")
    };
    entry.own(KEY).is_some_and(|value| !is_ours(value.text()))
}

/// The `entry` with the hints of its `graph`. What else it has under their key gains `_given`.
pub fn with_hints(mut entry: Entry, graph: &StateGraph) -> Entry {
    if let Some(own) = entry.own(KEY).filter(|_| is_key_taken(&entry)).cloned() {
        let title = given(KEY, |title| entry.own(title).is_some());
        entry = entry.with_own(&title, own);
    }
    let board = graph.board();
    let spelled = |cell: Cell| [cell.row(), cell.col()];
    let hints = graph.states().filter_map(|id| {
        let distance = graph.distance(id).filter(|&distance| distance > 0)?;
        let state = graph.state(id);
        Some(Hint {
            red: state.reds().iter().copied().map(spelled).collect(),
            blue: state.blues().iter().copied().map(spelled).collect(),
            coins: board.has_coins().then(|| board.coins_left(&state).map(spelled).collect()),
            distance,
            best: graph.best_tilts(id).map(|tilt| tilt.to_string()).collect(),
        })
    });
    let mut json = Vec::new();
    serde::Serializer::collect_seq(&mut serde_json::Serializer::new(&mut json), hints)
        .expect("numbers and letters can be written to memory");
    entry.with_own(KEY, OwnValue::spelled(&String::from_utf8_lossy(&json)))
}
