//! The library's side of the talk with the page. `web/engine.js` is the other.

mod edits;
mod file;
mod graph;

use serde::Deserialize;
use serde_json::{Value, json};

use super::file::Source;
use crate::collection::{FileLevel, OldForm};
use crate::graph::{DEFAULT_MAX_STATES, TooManyStates};
use crate::options::rename_options;
use crate::puzzle::{Board, LAYER_MARK, Layers, Outcome, Tilt};
use crate::wording::counted;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Tilt { grid: String, letter: char },
    Graph { grid: String, max_states: Option<usize> },
    Fault { grid: String },
    Overlay(edits::Overlay),
    Advice { grid: String, max_states: usize },
    Read { text: String },
    Open { name: String, source: Source },
    Upgrade { name: String, form: OldForm, levels: Vec<FileLevel> },
    Outline { grid: String, max_states: usize },
    Save { name: String, source: Source, levels: Vec<FileLevel>, max_states: usize },
    SaveAsNew { levels: Vec<FileLevel> },
}

/// The reply in JSON to a request in JSON, and the tables of numbers that go with it.
pub fn answer_page(request: &[u8]) -> (String, Vec<i32>) {
    let failed =
        |error: Failure| (json!({ "error": reworded(&error.to_string()) }).to_string(), Vec::new());
    answer(request).unwrap_or_else(failed)
}

/// The page has none of the options that a remedy may mention.
pub(super) fn reworded(message: &str) -> String {
    rename_options(message, |option| format!("the command's {option} option"))
}

type Failure = Box<dyn std::error::Error>;
type Answer = Result<(String, Vec<i32>), Failure>;

fn answer(request: &[u8]) -> Answer {
    match serde_json::from_slice(request)? {
        Request::Tilt { grid, letter } => {
            let tilt =
                Tilt::ALL.into_iter().find(|tilt| tilt.letter() == letter).ok_or("no such tilt")?;
            plain(tilted(&Board::parse_position(&grid)?, tilt))
        }
        Request::Graph { grid, max_states } => {
            graph::answer(grid.parse()?, max_states.unwrap_or(DEFAULT_MAX_STATES))
        }
        Request::Fault { grid } => {
            plain(json!({ "fault": grid.parse::<Board>().err().map(|fault| fault.as_drawn()) }))
        }
        Request::Overlay(overlay) => plain(overlay.answer()?),
        Request::Advice { grid, max_states } => plain(edits::advice(&grid.parse()?, max_states)?),
        Request::Read { text } => plain(file::read(&text)?),
        Request::Open { name, source } => plain(file::opened(&source.open(&name)?)?),
        Request::Upgrade { name, form, levels } => {
            plain(file::opened(&form.sample(&name, &levels)?)?)
        }
        Request::Outline { grid, max_states } => plain(file::outline(&grid, max_states)),
        Request::Save { name, source, levels, max_states } => {
            plain(file::save(&source.open(&name)?, &levels, max_states)?)
        }
        Request::SaveAsNew { levels } => plain(file::save_as_new(&levels)?),
    }
}

fn plain(reply: Value) -> Answer {
    Ok((reply.to_string(), Vec::new()))
}

fn too_large(cause: TooManyStates, max_states: usize) -> String {
    match cause.is_out_of_memory() {
        true => cause.to_string(),
        false => format!("the page builds graphs of up to {}", counted(max_states as u64, "state")),
    }
}

fn tilted(board: &Board, tilt: Tilt) -> Value {
    let (start, size) = (board.start(), board.size());
    let outcome = board.tilt(&start, tilt);
    let after = if let Outcome::Moved(after) = outcome { after } else { start };
    let rolls = start.marbles().iter().zip(board.roll(&start, tilt)).map(|(&from, to)| {
        let colour = if start.reds().contains(&from) { "R" } else { "B" };
        json!({ "colour": colour, "from": size.index(from), "to": size.index(to), "drops": board.drops_at(to) })
    });
    // A won game is no `Board`, so the grid is put together here.
    let Layers { first, tiles, thin_walls, .. } = board.layers_in(&after);
    let rows = |layer: &Vec<u8>| {
        Vec::from_iter(layer.chunks(size.cols).map(String::from_utf8_lossy)).join("/")
    };
    let layers =
        Vec::from_iter([first, tiles, thin_walls].iter().filter(|it| !it.is_empty()).map(rows));
    json!({
        "outcome": outcome.name(),
        "loss": board.loss(&start, tilt),
        "grid": layers.join(&format!("/{LAYER_MARK}/")),
        "rolls": rolls.collect::<Value>(),
    })
}
