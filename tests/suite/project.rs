//! `tiltgraph.toml`, hints, and a newcomer's first commands.

use serde_json::{Value, json};

use crate::helpers::{Ran, Sandbox};

const SETTINGS: &str = "levels = [\"levels\"]\ngrid-field = \"data\"\nsymbols = \"P=R,X=O\"\n[lint]\nrequire = \"moves>=par\"\n";

fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tiltgraph.toml", SETTINGS);
    sandbox.write("levels/a.jsonl", "{\"par\": 2, \"data\": \"P.X/...\"}\n");
    sandbox.write("levels2/b.txt", "R../..O\n");
    sandbox
}

#[test]
fn settings_hold_for_the_levels_and_for_nothing_else() {
    let sandbox = game();
    assert_eq!(sandbox.run("solve levels levels/../levels2").ok().matches(" R\n").count(), 1);
    assert_eq!(sandbox.run("solve levels/../levels2/b.txt").ok(), "2 DR\n");
    assert_eq!(sandbox.feed("solve", "R.O/...").ok(), "1 R\n");
    sandbox.run("lint levels2").ok();
    let mixed = sandbox.run("lint .").fails(1, "2 levels: 1 failure");
    assert!(mixed.out.contains("a.jsonl:1: [moves>=par]"), "{mixed:?}");
    sandbox.run("lint --require moves>=1").ok();
    sandbox.run("lint --where moves>=1").fails(1, "1 failure");
    sandbox.run("solve levels/a.jsonl --grid-field grid").fails(2, "no key `grid`");
    sandbox.run("generate --size 4x5 --exclude levels --seed 1").ok();
    sandbox.run("solve levels --show-settings").fails(0, "Settings: tiltgraph.toml");
}

#[test]
fn paths_are_given_from_the_working_directory() {
    let sandbox = game();
    for (folder, file) in [("levels2", "../levels/a.jsonl:1:"), ("levels", "./a.jsonl:1:")] {
        let mut command = sandbox.command("lint");
        command.current_dir(sandbox.path(folder));
        let out = Ran::of(command, "").out.replace('\\', "/");
        assert!(out.starts_with(file), "{out}");
    }
}

#[test]
fn a_fault_in_the_settings_has_its_line_and_leaves_pipes_alone() {
    let sandbox = game();
    let faults = [
        (
            "grid-field",
            "grid_field",
            "toml:2: unknown field `grid_field`, expected one of `levels`",
        ),
        ("require", "requires", "toml:5: unknown field `requires`"),
        ("P=R", "P=Q", "toml:3: "),
        ("moves>=par", "moves", "toml:5: `moves` is not"),
        ("[\"levels\"]", "[\"levels/*.json\"]", "toml:1: a path takes no `*`"),
        ("[\"levels\"]", "[]", "is empty"),
        ("[\"levels\"]", "[\"gone\"]", "gone: "),
    ];
    for (right, wrong, message) in faults {
        sandbox.write("tiltgraph.toml", SETTINGS.replace(right, wrong));
        sandbox.run("lint").fails(2, message);
        sandbox.feed("solve", "R.O/...").ok();
    }
}

#[test]
fn hints_cover_the_states_that_can_be_won() {
    let out = Sandbox::new().feed("select --with hints --format jsonl", "R.O/.../+/.../..$\n").ok();
    let hints = &serde_json::from_str::<Value>(&out).unwrap()["hints"];
    let start = json!({"red": [[0, 0]], "blue": [], "coins": [[1, 2]], "distance": 3, "best": "D"});
    assert_eq!(hints[0], start);
    assert!(hints.as_array().unwrap().iter().any(|hint| hint["coins"] == json!([])));
    Sandbox::new().feed("select --with hints", "R.O/...").fails(2, "hints need JSON");
}

#[test]
fn hints_are_renewed_in_place_and_take_nothing_of_the_user() {
    let sandbox = Sandbox::new();
    let own = "{\"grid\": \"R..O\", \"hints\": \"go right\"}\n";
    sandbox.write("a.jsonl", format!("{{\"grid\": \"R.O\", \"hints\": []}}\n{own}"));
    sandbox.run("select a.jsonl --with hints --in-place").fails(1, "`hints` of its own");
    let hints = r#"[{"red":[[0,0]],"blue":[],"distance":1,"best":"R"}]"#;
    assert_eq!(
        sandbox.read("a.jsonl"),
        format!("{{\"grid\": \"R.O\", \"hints\": {hints}}}\n{own}")
    );
    let pack = sandbox.run("select a.jsonl --with hints --format jsonl").ok();
    assert!(
        pack.matches("hints_given").count() == 1 && pack.contains("\"hints_given\":\"go right\"")
    );
}

#[test]
fn a_game_of_one_marble_hears_nothing_of_blue_or_the_judges() {
    let sandbox = Sandbox::new();
    let summary = sandbox.feed("analyze", "R../..O").ok();
    assert!(!summary.contains("blue") && !summary.contains("within"), "{summary}");
    assert!(summary.find("report.html").unwrap() < summary.find("boards.csv").unwrap());
    assert!(
        sandbox
            .feed("analyze --move-limit 1", "R../..O")
            .ok()
            .contains("0  solvable within 1 tilt")
    );
    assert!(!sandbox.feed("tweak", "R../..O").ok().contains("blue"));
}

#[test]
fn help_shows_a_board_and_every_command() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help").ok();
    assert!(help.contains("#R.B#"));
    let man = sandbox.run("man").ok();
    for section in man.lines().filter_map(|line| line.strip_prefix(".SH ")).skip(3) {
        assert!(help.contains(&format!("\n  {} ", section.to_lowercase())), "{section}");
    }
    sandbox.run("solve R.#B/..O#").fails(2, "echo 'R.#B/..O#' | tiltgraph");
}

#[test]
#[cfg(target_os = "linux")]
fn open_hands_the_page_to_the_desktop() {
    let sandbox = Sandbox::new();
    sandbox.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    let script = "chmod +x bin/xdg-open; mkfifo opened; echo R.O/... | PATH=$PWD/bin:$PATH tiltgraph analyze -q --open; cat opened";
    assert!(sandbox.shell(script).ok().ends_with("/reports/report.html\n"));
    sandbox.feed("analyze --open --only boards", "R.O/...").fails(2, "add html");
}
