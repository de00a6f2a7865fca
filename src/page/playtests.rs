//! The play-tests in the data of `report.html`.

use serde_json::{Value, json};

use crate::playtests::{Played, Playtests};
use crate::wording::shortened;

const MAX_LEVELS: usize = 1000;
/// Shared evenly among the levels. Their figures still cover every player.
const MAX_ATTEMPTS: usize = 5000;
const MAX_NAME_CHARS: usize = 60;

pub fn stored(playtests: &Playtests) -> Value {
    let levels = &playtests.levels[..playtests.levels.len().min(MAX_LEVELS)];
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
        "unmatchedRows": playtests.unmatched_rows,
        "correlation": playtests.correlation,
        "levelCount": playtests.levels.len(),
        "levels": Value::from_iter(levels.iter().map(level)),
    })
}
