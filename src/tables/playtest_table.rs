//! `playtests.csv`.

use super::row::{Heading, Values};
use crate::analysis::{Kind, Value};
use crate::playtests::{Figures, Played, Playtests};

pub fn headings() -> Vec<Heading> {
    let before = [("board", Kind::Count), ("name", Kind::Text)];
    let after = [("difficulty", Kind::Decimal), ("fingerprint", Kind::Text)];
    let columns = before.into_iter().chain(Figures::COLUMNS).chain(after);
    columns.map(|(name, kind)| Heading::new(name, kind)).collect()
}

pub fn rows(playtests: &Playtests) -> Vec<Values> {
    let row = |Played { level, figures, .. }: &Played| {
        let before = [Some(Value::Count(level.board)), level.name.as_deref().and_then(Value::text)];
        let difficulty = level.difficulty.map(|value| Value::Decimal { value, places: 2 });
        let after = [difficulty, Value::text(&level.fingerprint.to_string())];
        before.into_iter().chain(figures.values()).chain(after).collect()
    };
    playtests.levels.iter().map(row).collect()
}
