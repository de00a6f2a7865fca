//! `playtests.csv`.

use super::row::{Decimal, Row, Values, row};
use crate::playtests::{Figures, Played, Playtests, Surprise};

row! {
    #[derive(Default)]
    struct PlaytestRow<'a> {
        board: u64,
        name: &'a str,
        players: u64,
        solvers: u64,
        median_tilts: Decimal<1>,
        median_resets: Decimal<1>,
        median_seconds: Decimal<2>,
        gave_up: u64,
        ranking_seconds: Decimal<2>,
        is_estimate: bool,
        difficulty: Decimal<2>,
        fingerprint: &'a str,
        verdict: &'a str,
        collection: &'a str,
    }
}

impl PlaytestRow<'_> {
    /// With nothing yet in the columns that are the board's.
    pub fn of(figures: &Figures) -> Self {
        Self {
            players: figures.players,
            solvers: figures.solvers,
            median_tilts: Decimal(figures.median_tilts),
            median_resets: Decimal(figures.median_resets),
            median_seconds: Decimal(figures.median_seconds),
            gave_up: figures.players - figures.solvers,
            ranking_seconds: Decimal(figures.ranking_seconds),
            is_estimate: figures.is_estimate(),
            ..Self::default()
        }
    }
}

pub fn rows(playtests: &Playtests) -> Vec<Values> {
    let row = |Played { level, figures, surprise, .. }: &Played| {
        let row = PlaytestRow {
            board: level.board,
            name: level.name.as_deref().unwrap_or_default(),
            difficulty: Decimal(level.difficulty),
            fingerprint: &level.fingerprint.to_string(),
            verdict: match surprise {
                Some(Surprise::Harder) => "far_harder",
                Some(Surprise::Easier) => "far_easier",
                None => "",
            },
            collection: &level.collection.name,
            ..PlaytestRow::of(figures)
        };
        row.values()
    };
    playtests.levels.iter().map(row).collect()
}
