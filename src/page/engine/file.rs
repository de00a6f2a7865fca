//! The editor's whole file: opening it, listing its levels and writing it again.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Failure;
use crate::analysis::{Analyzer, Column, Record};
use crate::collection::{Entry, FileLevel, Form, LevelFile};
use crate::puzzle::Board;

/// The first level in a text that is pasted, be it finished or not.
pub fn read(text: &str) -> Result<Value, Failure> {
    let LevelFile { levels, unread, .. } = LevelFile::open("", text, None)?;
    let Some(FileLevel { name, grid, .. }) = levels.first() else {
        let fault = unread.first().map(|it| format!("line {}: {}", it.line, it.cause));
        return Err(fault
            .unwrap_or("the text holds no board: a board is rows of # . O R B".into())
            .into());
    };
    let (name, has_more) =
        (Some(name).filter(|name| !name.is_empty()), levels.len() + unread.len() > 1);
    Ok(json!({ "name": name, "grid": grid, "hasMore": has_more }))
}

/// What the list of levels shows of one.
pub fn outline(grid: &str, max_states: usize) -> Value {
    let board = match grid.parse::<Board>() {
        Ok(board) => board,
        Err(fault) => return json!({ "fault": fault.to_string() }),
    };
    let (fingerprint, mut analyzer) =
        (board.fingerprint().to_string(), Analyzer::with_max_states(max_states));
    let Ok(found) = analyzer.analyze(&board) else {
        return json!({ "fingerprint": fingerprint, "isTooLarge": true });
    };
    let challenge = found.analysis.challenge;
    json!({
        "fingerprint": fingerprint,
        "moves": found.analysis.moves,
        "difficulty": challenge.map(|challenge| challenge.difficulty()),
        "tier": challenge.map(|challenge| challenge.tier().name()),
        "canStrand": challenge.is_some() && found.analysis.unsolvable_states > 0,
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Save {
    form: Form,
    levels: Vec<FileLevel>,
    max_states: usize,
}

impl Save {
    pub fn answer(mut self) -> Result<Value, Failure> {
        let mut analyzer = Analyzer::with_max_states(self.max_states);
        let is_in_file =
            |column: &Column| self.levels.iter().any(|level| place_in(level, column).is_some());
        let measures = Vec::from_iter(Column::measures().filter(is_in_file));
        for level in self.levels.iter_mut().filter(|_| !measures.is_empty()) {
            renew(level, &measures, &mut analyzer);
        }
        let (text, note) = self.form.write(&self.levels)?;
        Ok(json!({ "text": text, "note": note }))
    }
}

fn place_in(level: &FileLevel, column: &Column) -> Option<usize> {
    level.own.iter().position(|(name, _)| name.eq_ignore_ascii_case(column.name()))
}

/// Computes afresh the `measures` that the file has, such as `moves`. An unfinished level has none.
fn renew(level: &mut FileLevel, measures: &[Column], analyzer: &mut Analyzer) {
    let entry = level.grid.parse().ok().map(|board| Entry::new(1, board));
    let record = entry.as_ref().and_then(|entry| {
        Some(Record::new(
            entry,
            analyzer.analyze(&entry.board).ok()?.analysis,
            Record::DEFAULT_MOVE_LIMIT,
        ))
    });
    for column in measures {
        let json = record.as_ref().map_or(Value::Null, |record| column.json(record)).to_string();
        match place_in(level, column) {
            Some(place) => level.own[place].1 = json,
            None => level.own.push((column.name().into(), json)),
        }
    }
}
