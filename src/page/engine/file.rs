//! The editor's whole file: opening it, listing its levels and writing it again.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::Failure;
use crate::analysis::Analyzer;
use crate::collection::{Dialect, FileLevel, LevelFile};
use crate::page::{MAX_LEVELS, PageFile};
use crate::puzzle::Board;
use crate::tables::measures_of;

/// The first level in a text that is pasted, be it finished or not.
pub fn read(text: &str) -> Result<Value, Failure> {
    let file = LevelFile::open("", text.into(), &Dialect::default());
    let file = file.map_err(|cause| format!("the text {cause}"))?;
    let unread = Vec::from_iter(file.unread());
    let is_whole = |level: &FileLevel| unread.iter().all(|it| it.origin != level.origin);
    let Some(FileLevel { name, grid, .. }) = file.levels().take(MAX_LEVELS).find(is_whole) else {
        let fault = unread.first().map(|it| format!("line {}: {}", it.line, it.cause));
        return Err(fault
            .unwrap_or("the text holds no board: a board is rows of # . O R B".into())
            .into());
    };
    let has_more = file.levels().nth(1).is_some() || !unread.is_empty();
    Ok(
        json!({ "name": Some(name).filter(|name| !name.is_empty()), "grid": grid, "hasMore": has_more }),
    )
}

pub fn opened(file: &LevelFile) -> Result<Value, Failure> {
    Ok(serde_json::to_value(PageFile::of(file).map_err(|cause| format!("the file {cause}"))?)?)
}

/// The `file` with these `levels` in place of its own.
pub fn save(file: &LevelFile, levels: &[FileLevel], max_states: usize) -> Result<Value, Failure> {
    let mut analyzer = Analyzer::with_max_states(max_states);
    let written =
        file.rewritten(levels, &|_| false, &mut |grid| measures_of(grid, &mut analyzer))?;
    Ok(download(file.name(), &written.bytes))
}

/// For `levels` that their own file cannot take.
pub fn save_as_new(levels: &[FileLevel]) -> Result<Value, Failure> {
    let file = LevelFile::of(levels)?;
    Ok(download(file.name(), file.bytes()))
}

fn download(name: &str, bytes: &[u8]) -> Value {
    json!({ "name": name, "base64": BASE64_STANDARD.encode(bytes) })
}

/// What the list of levels shows of one.
pub fn outline(grid: &str, max_states: usize) -> Value {
    let board = match grid.parse::<Board>() {
        Ok(board) => board,
        Err(fault) => return json!({ "fault": fault.to_string() }),
    };
    let fingerprint = board.fingerprint().to_string();
    let mut analyzer = Analyzer::with_max_states(max_states);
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
