//! The HTML report and the single-board explorer: one page, filled with data as JSON.
//!
//! The page only walks the graphs that it is given, so the rules exist nowhere but in Rust.

mod data;
mod duplicates;
mod showcase;

pub use data::{MAX_EXPLORER_STATES, Overview, explorer, report};
pub use duplicates::Duplicates;
pub use showcase::{Exhibit, Showcase};

use serde::Serialize;

use crate::collection::EXPORT_MARK;

const TEMPLATE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/style.css");
/// The modules, each after those it imports. In the page they are one, without their imports.
const SCRIPT: &str = concat!(
    include_str!("page/dom.js"),
    include_str!("page/charts.js"),
    include_str!("page/board.js"),
    include_str!("page/game.js"),
    include_str!("page/graph.js"),
    include_str!("page/facts.js"),
    include_str!("page/explorer.js"),
    include_str!("page/table.js"),
    include_str!("page/overview.js"),
    include_str!("page/main.js"),
);

fn page(data: &impl Serialize) -> std::io::Result<String> {
    // With no `<` in it, nothing in the data can close its script element.
    let data = serde_json::to_string(data)?.replace('<', "\\u003c");
    let script: String =
        SCRIPT.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect();
    // The data goes in last, so that it is never searched for placeholders.
    let page = TEMPLATE
        .replace("{{mark}}", EXPORT_MARK)
        .replace("{{style}}", STYLE)
        .replace("{{script}}", &script);
    Ok(page.replacen("{{data}}", &data, 1))
}
