//! Puts the page together from its parts.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::{Map, json};

use crate::collection::EXPORT_MARK;

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("web/", $name)))),*] };
}

const TEMPLATE: &str = include_str!("web/page.html");
const FILES: &[(&str, &str)] = files![
    "address.js",
    "advice.js",
    "base.css",
    "board-zoom.js",
    "board.js",
    "charts.js",
    "checklist.js",
    "coins.js",
    "columns.js",
    "comparison.js",
    "controls.js",
    "data.js",
    "depth-comparison.js",
    "dom.js",
    "draft-name.js",
    "draft-text.js",
    "draft.js",
    "edit-pane.js",
    "editor.css",
    "editor.js",
    "engine.js",
    "explorer.css",
    "explorer.html",
    "explorer.js",
    "facts.js",
    "figure.js",
    "file-download.js",
    "file-editor.js",
    "file-input.js",
    "filters.js",
    "game.js",
    "gestures.js",
    "graph.css",
    "graph.js",
    "grid-input.js",
    "landing.js",
    "layers.js",
    "legend.js",
    "level-list.css",
    "level-list.html",
    "level-list.js",
    "line-chart.js",
    "lists.js",
    "main.js",
    "obstacles.js",
    "omissions.js",
    "outlines.js",
    "overlay.js",
    "overview.css",
    "overview.html",
    "overview.js",
    "own-columns.js",
    "pack.css",
    "pack.html",
    "pack.js",
    "painter.js",
    "palette.js",
    "play.js",
    "playtests.js",
    "plot-figure.js",
    "plot.css",
    "plot.js",
    "positions.js",
    "progress.js",
    "results.js",
    "routes.js",
    "scatter.js",
    "shapes.js",
    "sheet.css",
    "sheet.js",
    "shelf.js",
    "spoilers.js",
    "stopwatch.js",
    "storage.js",
    "study.js",
    "table.js",
    "thin-walls.js",
    "tiles.js",
    "viewport.js",
    "wording.js",
    "work.js",
];
/// `bindings/wasm/build.sh` renews it.
#[cfg(not(target_family = "wasm"))]
const ENGINE: &[u8] = include_bytes!("engine.wasm");
#[cfg(target_family = "wasm")]
const ENGINE: &[u8] = &[];

/// One HTML file that needs no other: styles, markup, scripts, `data` and the engine.
pub fn document(data: &impl Serialize) -> Vec<u8> {
    let all =
        |extension: &'static str| FILES.iter().filter(move |(name, _)| name.ends_with(extension));
    let joined = |extension| all(extension).map(|(_, text)| *text).collect::<String>();
    // Each script stays a module of its own. One that is a data URL has no folder, so it imports by name.
    let module = |(name, text): &(&str, &str)| {
        let code = BASE64_STANDARD.encode(text.replace("from \"./", "from \"page/"));
        (format!("page/{name}"), format!("data:text/javascript;base64,{code}").into())
    };
    let page = TEMPLATE
        .replace("{{mark}}", EXPORT_MARK)
        .replace("{{licences}}", include_str!("licences.txt"))
        .replace("{{style}}", &joined(".css"))
        .replace("{{screens}}", &joined(".html"))
        .replace(
            "{{modules}}",
            &json!({ "imports": all(".js").map(module).collect::<Map<_, _>>() }).to_string(),
        );
    let (start, end) = page.split_once("{{data}}").expect("the template has a place for the data");
    let (middle, end) = end.split_once("{{engine}}").expect("the engine follows the data");
    let mut bytes = start.as_bytes().to_vec();
    let mut writer = serde_json::Serializer::with_formatter(&mut bytes, InScript);
    data.serialize(&mut writer).expect("the data is plain values, written to memory");
    for part in [middle, &BASE64_STANDARD.encode(ENGINE), end] {
        bytes.extend(part.as_bytes());
    }
    bytes
}

/// JSON with no `<` in it, so that nothing in the data can close its script element.
struct InScript;

impl serde_json::ser::Formatter for InScript {
    fn write_string_fragment<W: ?Sized + std::io::Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> std::io::Result<()> {
        if text.contains('<') {
            out.write_all(text.replace('<', "\\u003c").as_bytes())
        } else {
            out.write_all(text.as_bytes())
        }
    }
}

#[test]
fn every_file_of_the_page_is_listed() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/page/web");
    let mut names: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name()).collect();
    names.retain(|name| name != "page.html" && name != "types.d.ts");
    names.sort();
    assert_eq!(names, FILES.iter().map(|(name, _)| *name).collect::<Vec<_>>());
}
