//! The play-tests in the data of `report.html`.

use serde_json::{Value, json};

use super::collections::MAX_NAME_CHARS as MAX_COLLECTION_CHARS;
use super::omissions::{stored_notes, stored_rejections};
use crate::playtests::{Played, Playtests};
use crate::wording::shortened;

pub const MAX_LEVELS: usize = 1000;
/// Shared evenly among the levels. Their figures still cover every player.
const MAX_ATTEMPTS: usize = 5000;
const MAX_NAME_CHARS: usize = 60;

/// A level is shown only if it can be opened, for which its board `has_row` in the table.
/// `collection_at` gives the name of the collection at a place.
pub fn stored(
    playtests: &Playtests,
    has_row: impl Fn(u64) -> bool,
    collection_at: impl Fn(usize) -> String,
) -> Value {
    let shown = playtests.levels.iter().take(MAX_LEVELS).take_while(|it| has_row(it.level.board));
    let levels = &playtests.levels[..shown.count()];
    let rejections = &playtests.rejections;
    let level = |Played { level, attempts, figures, surprise }: &Played| {
        let attempts = attempts.iter().take(MAX_ATTEMPTS / levels.len()).map(|attempt| {
            json!({
                "player": shortened(&playtests.player_names[attempt.player], MAX_NAME_CHARS),
                "solved": attempt.effort.solved,
                "seconds": attempt.effort.seconds,
                "tilts": attempt.effort.tilts,
                "resets": attempt.effort.resets,
            })
        });
        json!({
            "board": level.board,
            "name": level.name.as_ref().map(|name| shortened(name, MAX_NAME_CHARS)),
            "collection": shortened(&collection_at(level.collection.place), MAX_COLLECTION_CHARS),
            "difficulty": level.difficulty,
            "players": figures.players,
            "solvers": figures.solvers,
            "medianSeconds": figures.median_seconds,
            "seconds": figures.ranking_seconds,
            "isEstimate": figures.is_estimate(),
            "surprise": surprise,
            "attempts": Value::from_iter(attempts),
        })
    };
    json!({
        "players": playtests.players,
        "notes": stored_notes(&playtests.page_notes),
        "rejections": stored_rejections(rejections.iter().cloned(), rejections.len() as u64),
        "correlation": playtests.correlation,
        "levelCount": playtests.levels.len(),
        "levels": Value::from_iter(levels.iter().map(level)),
    })
}
