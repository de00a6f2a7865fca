//! What a board's edits would do, for the editor.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Failure, too_large};
use crate::analysis::{Analyzed, Analyzer, Effect, Suggestion};
use crate::collection::Entry;
use crate::puzzle::{Board, Edit, ThinWall};
use crate::tables::{Column, Record};

/// Asks for one column of some edits, so that the page can take a large board in parts.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Overlay {
    grid: String,
    /// The number of the cell whose piece is held. Without one, the edits are the toggles.
    piece: Option<usize>,
    /// Whether that piece is the tile there, and not a marble on it.
    is_tile: bool,
    /// Whether the toggles are those of the thin walls, and not of the cells.
    is_of_sides: bool,
    column: String,
    skip: usize,
    take: usize,
    max_states: usize,
}

impl Overlay {
    pub fn answer(&self) -> Result<Value, Failure> {
        let entry = Entry::new(0, self.grid.parse()?);
        let column = self.column.parse::<Column>()?;
        let board = &entry.board;
        let size = board.size();
        let is_held = |edit: &Edit| {
            edit.from.map(|piece| size.index(piece)) == self.piece
                && edit.kind.tile().is_some() == self.is_tile
                && edit.thin_wall().is_some() == self.is_of_sides
        };
        let edits: Vec<_> = board.edits().into_iter().filter(is_held).collect();
        let mut analyzer = Analyzer::with_max_states(self.max_states);
        let effect = |&edit: &Edit| {
            let edited = entry.edited(edit);
            let cell = size.index(edit.cell);
            let is_below = edit.thin_wall().is_some_and(ThinWall::is_below);
            let found = analyzer.analyze(&edited.board).ok();
            let is_unsettled = |found: &Analyzed| {
                column.name() == "moves_without_blue" && found.analysis.gave_up_without_blue
            };
            let Some(found) = found.filter(|found| !is_unsettled(found)) else {
                return json!({ "cell": cell, "isBelow": is_below, "isTooLarge": true });
            };
            let value =
                column.json(&Record::new(&edited, found.analysis, Record::DEFAULT_MOVE_LIMIT));
            json!({ "cell": cell, "isBelow": is_below, "value": value, "isSolvable": found.analysis.moves.is_some() })
        };
        let effects: Value = edits.iter().skip(self.skip).take(self.take).map(effect).collect();
        Ok(json!({ "edits": edits.len(), "effects": effects }))
    }
}

pub fn advice(board: &Board, max_states: usize) -> Result<Value, Failure> {
    let advice = Analyzer::with_max_states(max_states).advise(board);
    let advice = advice.map_err(|cause| too_large(cause, max_states))?;
    let shown = |&(edit, after): &(Edit, Effect)| json!({ "words": edit.to_string(), "grid": board.edited(edit).one_line(), "after": after });
    let goal = |suggestion: &Suggestion| {
        let best: Value = suggestion.best().map(shown).collect();
        json!({ "title": suggestion.title(), "count": suggestion.count, "best": best })
    };
    let goals: Value = advice.suggestions.iter().map(goal).collect();
    Ok(json!({ "before": advice.before, "goals": goals, "tooLarge": advice.too_large }))
}
