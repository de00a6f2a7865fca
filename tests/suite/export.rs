//! `graph`, end to end. `tests/external` has Graphviz and NetworkX read the same files.

use std::collections::BTreeSet;

use serde_json::Value;
use tiltgraph::Board;

use crate::helpers::{SIMPLE, Sandbox, scattered};

#[test]
fn views_show_what_they_promise() {
    let sandbox = Sandbox::with_data();
    let view = |view: &str| -> (Vec<Value>, Vec<Value>) {
        let text = sandbox
            .run(&format!(
                "graph data/lessons.txt --name a~point~of~no~return --format json --view {view}"
            ))
            .ok();
        let graph: Value = serde_json::from_str(&text).unwrap();
        (graph["nodes"].as_array().unwrap().clone(), graph["edges"].as_array().unwrap().clone())
    };
    let (states, edges) = view("full");
    let is_optimal = |id: &Value| {
        let state = &states[id.as_u64().unwrap() as usize];
        state["distance"].as_u64().is_some_and(|left| left + state["depth"].as_u64().unwrap() == 3)
    };
    assert_eq!(
        view("solution").1,
        edges.into_iter().filter(|edge| is_optimal(&edge["source"])).collect::<Vec<_>>()
    );
    let (components, _) = view("components");
    assert!(components.len() < states.len());
    assert_eq!(
        components.iter().map(|node| node["states"].as_u64().unwrap()).sum::<u64>(),
        states.len() as u64
    );
}

#[test]
fn a_collection_needs_a_choice() {
    let sandbox = Sandbox::new();
    let boards = format!("; a\n{SIMPLE}; a\n{SIMPLE}1 2\nR.\n");
    sandbox.feed("graph", &boards).fails(2, "--board NUMBER");
    sandbox.feed("graph --name a", &boards).fails(2, "boards 1 and 2");
    sandbox.feed("graph --name b", &boards).fails(2, "no board is named");
    sandbox.feed("graph --board 4", &boards).fails(2, "only 3 boards");
    sandbox.feed("graph --board 3", &boards).fails(1, "no hole");
    assert!(sandbox.feed("graph --board 2", &boards).ok().contains("0 -> 1 [tilt=\"R\""));
}

#[test]
fn names_stay_text_in_every_format_and_file_name() {
    let sandbox = Sandbox::new();
    let board = format!("; ../../\"]; <b>&\\N\n{SIMPLE}");
    assert!(sandbox.feed("graph", &board).ok().contains(r#"../../"&#93;; &lt;b&gt;&amp;\\N "#));
    assert!(
        sandbox
            .feed("graph --format svg --title <i>", &board)
            .ok()
            .contains("<title>&lt;i&gt;</title>")
    );
    assert!(sandbox.feed("graph --format graphml", &board).ok().contains("&lt;b&gt;&amp;"));
    sandbox.feed("graph --all-boards --format html -o pages", &(board + SIMPLE)).ok();
    assert!(sandbox.files("pages").keys().eq(["1-b-N.html", "2.html"]));
}

#[test]
fn an_export_replaces_only_an_export() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", SIMPLE);
    sandbox.write("mine.json", "{}");
    sandbox.run("graph level.txt -o mine.json").fails(2, "--force");
    sandbox.run("graph level.txt -o level.txt --force").fails(2, "is an input");
    sandbox.run("graph level.txt -o mine.json --force").ok();
    sandbox.run("graph level.txt -o mine.json").ok();
    assert!(sandbox.read("mine.json").starts_with("{\"directed\":true"));
}

#[test]
fn all_boards_checks_the_folder_before_it_writes() {
    let sandbox = Sandbox::new();
    sandbox.write("graphs/2.dot", "mine");
    sandbox.feed("graph --all-boards -o graphs", &SIMPLE.repeat(3)).fails(2, "--force");
    assert_eq!(sandbox.files("graphs").len(), 1);
}

#[test]
fn a_large_graph_gets_a_hint() {
    Sandbox::new().feed("graph", &scattered(25)).fails(0, "--view solution");
}

#[test]
fn a_door_marks_only_the_tilt_that_the_solution_takes() {
    let sandbox = Sandbox::with_data();
    let picture = |format: &str| {
        sandbox
            .run(&format!("graph data/lessons.txt --board 15 --view components --format {format}"))
            .ok()
    };
    assert!(picture("svg").contains("font-weight=\"bold\">L</tspan>R</text>"));
    assert!(picture("dot").contains("<b>L</b></font> R>"));
}

#[test]
fn the_readmes_picture_is_fresh() {
    let made = Sandbox::with_data()
        .run("graph data/lessons.txt --board 1 --draw-boards --format svg")
        .ok();
    assert!(
        made == std::fs::read_to_string(crate::helpers::project("docs/state-graph.svg")).unwrap()
    );
}

#[test]
fn a_graph_too_large_for_an_svg_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("big.txt", scattered(80) + SIMPLE);
    for place in ["--board 1 -o g.svg", "--all-boards --format svg -o graphs"] {
        let ran = sandbox.run(&format!("graph big.txt {place}"));
        ran.fails(1, "100,000 at most: try --view solution or --view components");
    }
    assert!(!sandbox.path("g.svg").exists() && sandbox.files("graphs").len() == 1);
    sandbox.run("graph big.txt --board 1 --view solution -o g.svg").ok();
}

fn export(grid: &str, options: &str) -> String {
    Sandbox::new().feed(&format!("graph {options}"), grid).ok()
}

#[test]
fn a_legend_says_what_is_true_of_the_board() {
    let tiles =
        ["hole", "pit", "sticky cell", "target for red", "target for blue", "target for either"];
    let others = [
        "escape",
        "won",
        "blue drops",
        "a marble falls into a pit",
        "blue drops, or a marble falls into a pit",
    ];
    let cases: [(&str, &[&str]); 5] = [
        (".#R./B.../O#..", &["escape", "blue drops"]),
        ("R.O/.../+/.../X..", &["hole", "pit", "escape", "a marble falls into a pit"]),
        (
            "R.O/B../.../+/.../.../X..",
            &["hole", "pit", "escape", "blue drops, or a marble falls into a pit"],
        ),
        ("R../B../+/..*/..b", &["target for blue", "target for either", "won"]),
        (
            "R../.../+/.Sr/X..",
            &["pit", "sticky cell", "target for red", "won", "a marble falls into a pit"],
        ),
    ];
    for (grid, expected) in cases {
        for format in ["svg", "dot"] {
            let picture =
                export(grid, &format!("--losing-tilts --format {format}")).replace("× ", "");
            let is_shown = |words: &&str| picture.contains(&format!(">{words}<"));
            let shown = Vec::from_iter(tiles.into_iter().chain(others).filter(is_shown));
            assert_eq!(shown, expected, "{grid} as {format}");
        }
    }
}

#[test]
fn a_marble_on_a_tile_shows_both() {
    let dot = export("R../B../+/..r/S..", "--draw-boards");
    assert!(dot.contains("<b>B::</b>") && dot.contains("<b>R○</b>"));
    let svg = |grid: &str| grid.parse::<Board>().unwrap().to_svg();
    assert!(svg("R../+/S.r").contains("scale(0.62)") && !svg("R../+/.Sr").contains("scale(0.62)"));
}

#[test]
fn boards_that_differ_in_a_tile_have_their_own_terrain() {
    let (mut ids, mut shapes) = (BTreeSet::new(), BTreeSet::new());
    for layer in ["..r", ".Sr", ".Xr", ".rr", ".br", ".*r"] {
        let svg = format!("R../+/{layer}").parse::<Board>().unwrap().to_svg();
        let (terrain, _) = svg.split_once("<g id=\"").unwrap().1.split_once("</defs>").unwrap();
        let (id, shape) = terrain.split_once('"').unwrap();
        let without_colours = shape.split('"').filter(|value| !value.starts_with('#'));
        assert!(ids.insert(id.to_owned()) && shapes.insert(without_colours.collect::<String>()));
    }
}

#[test]
fn won_states_keep_their_reds_and_files_both_layers() {
    let grid = "RR./.../+/..r/...";
    let graph: Value = serde_json::from_str(&export(grid, "--format json")).unwrap();
    assert_eq!(graph["graph"]["grid"], grid);
    let graphml = export(grid, "--format graphml");
    assert!(graphml.contains(&format!(">{grid}<")) && graphml.contains(">R r0c1 r0c2<"));
    assert!(export(grid, "").contains("label=\"R r0c1 r0c2\\nwon\""));
}
