//! The page: one offline file with its data as JSON, and this library compiled into it as the engine.
//! `web` has its markup, styles and scripts, which know no rule of the game.

mod collections;
mod data;
mod document;
mod duplicates;
mod engine;
mod file;
mod level;
mod omissions;
mod overview;
mod own;
mod pack;
mod playtests;
mod sample;

pub use data::{editor, explorer};
pub use duplicates::Duplicates;
pub use engine::answer_page;
pub use file::{MAX_LEVELS, PageFile};
pub use omissions::notes_on;
pub use overview::{Run, report};
pub use pack::PackPage;
pub use sample::{Hardest, OutlierRows, PlayedRows, Sample};
