//! On the way to another format, no value of the user's is lost or changed, and none leaks into a page.

use serde_json::Value;

use crate::helpers::{Sandbox, project};

/// What follows our columns in the first line that `command` writes as JSON Lines.
fn own_part(command: &str, input: &str) -> String {
    let written = Sandbox::new().feed(&format!("{command} --format jsonl"), input).ok();
    let (_, rest) = written.lines().next().unwrap().split_once("\"unsolvable_share\":").unwrap();
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    rest.trim_start_matches(',').strip_suffix('}').unwrap().into()
}

#[test]
fn a_column_named_like_ours_gains_given() {
    let sheet = "name,grid,Difficulty,MOVES,Source,moves_given\na,R.O/..B,Boss,par 6,Ann,x\n";
    let own =
        r#""Difficulty_given":"Boss","MOVES_given":"par 6","Source_given":"Ann","moves_given":"x""#;
    assert_eq!(own_part("select", sheet), own);
    assert_eq!(own_part("select --where difficulty_given=boss", sheet), own);
    let sandbox = Sandbox::new();
    sandbox.feed("select --where Difficulty=Boss", sheet).fails(2, "Difficulty_given");
    sandbox.feed("analyze --carry Difficulty", sheet).fails(0, "Difficulty_given");
    let once = sandbox.feed("select --format csv", sheet).ok();
    assert_eq!(sandbox.feed("select --format csv", &once).ok(), once);

    let object = r#"{"name": {"en": "a"}, "data": "RO", "grid": 16, "line": 2, "line_given": 3}"#;
    let own = r#""name_given":{"en":"a"},"grid_given":16,"line_given_given":2,"line_given":3"#;
    assert_eq!(own_part("select --grid-field data", object), own);
}

#[test]
fn columns_that_only_some_packs_have_give_way_there() {
    let sheet = "grid,edit,From\nR.O/...,yes,Ann\n";
    assert_eq!(own_part("select", sheet), r#""edit":"yes","From":"Ann""#);
    let own = r#""edit_given":"yes","From_given":"Ann""#;
    let edits = Sandbox::new().feed("tweak --moves 1 --format csv --take 1", sheet).ok();
    assert_eq!(own_part("select", &edits), own);
    assert_eq!(own_part("tweak --moves 1", &edits), own);
    assert_eq!(own_part("select", r#"{"grid": "R.O/+/.S.", "tiles": 1}"#), r#""tiles_given":1"#);
}

#[test]
fn titles_that_repeat_or_are_missing_lose_no_value() {
    let own = r#""note":"a","note 3":"b","note 2":"c","column 5":"d","name_given":"f""#;
    assert_eq!(own_part("select", "grid,note,note,note 2,,,name,name\nRO/..,a,b,c,d,,e,f\n"), own);
    assert_eq!(own_part("select", r#"{"grid": "RO", "a": 1, "a": 2}"#), r#""a":1,"a 2":2"#);
    let late =
        Sandbox::new().feed("select --format csv", "grid,id,\nRO/..,1,\nOR/..,2,late\n").ok();
    assert!(late.contains(",id,column 3\n") && late.ends_with("\"late\"\n"), "{late}");
}

#[test]
fn only_a_whole_run_of_a_releases_columns_is_ours() {
    for file in ["0.1/boards.csv", "0.2/boards.csv", "0.2/pack.jsonl", "0.3/boards.csv"] {
        let stored = std::fs::read_to_string(project("tests/stored").join(file)).unwrap();
        assert_eq!(own_part("select", &stored), "", "{file}");
    }
    // A later release computes `walls`, and the user's stands just where that would.
    let stored = std::fs::read_to_string(project("tests/stored/0.2/pack.jsonl")).unwrap();
    let with_walls = stored.replace('}', ",\"walls\":\"brick\"}");
    assert_eq!(own_part("select", &with_walls), r#""walls_given":"brick""#);
    let broken = stored.replace("\"reds\":1,", "");
    assert!(own_part("select", &broken).contains("\"moves_given\":4"));
}

#[test]
fn numbers_keep_their_spelling_and_compare_exactly() {
    let own = r#""a":0.9373540287465513,"b":123456789012345678901234567890,"c":[1.10,1e999]"#;
    let line = format!("{{\"grid\": \"RO\", {own}}}");
    assert_eq!(own_part("select --where a=0.9373540287465513", &line), own);
    let value = tiltgraph::OwnValue::from_json("{\"z\": 1.10, \"a\": [9007199254740993, \" \"]}");
    assert_eq!(value.unwrap().text(), r#"{"z":1.10,"a":[9007199254740993," "]}"#);

    let sheet = "name;grid;id\na;RO/..;9007199254740993\nb;RO/..;9007199254740992\n\
        c;RO/..;1.1\nd;RO/..;1.10\ne;RO/..;1,500,000\n";
    let sandbox = Sandbox::new();
    for (options, wanted) in [
        ("--where id=9007199254740992..9007199254740992", "b"),
        ("--where id=1.1", "c"),
        ("--where id=1.10", "d"),
        ("--where id=1.1..1.1", "cd"),
        ("--where id=1500000", "e"),
        ("--sort id", "cdeba"),
    ] {
        let found = sandbox.feed(&format!("select {options}"), sheet).ok();
        let names = found.lines().filter_map(|line| line.strip_prefix("; "));
        assert_eq!(String::from_iter(names), wanted, "{options}");
    }
}

#[test]
fn a_number_with_two_readings_is_not_compared() {
    let (sandbox, sheet) = (Sandbox::new(), "grid;score\nRO/..;1,500\nOR/..;1200\n");
    for options in ["--where score=1000..", "--where score=1500", "--sort score"] {
        let cause = ":2: `score` is 1,500, which has two readings: write 1500 or 1.500";
        sandbox.feed(&format!("select {options}"), sheet).fails(1, cause);
    }
    assert_eq!(sandbox.feed("select --where score=1,500", sheet).ok(), "2 2\nRO\n..\n");
    sandbox.feed("select --where score=1,000..", sheet).fails(2, "a clear range");
}

#[test]
fn several_lines_above_a_board_keep_its_name() {
    for (above, name) in [
        ("; ledge\n; hint: go right\n; by: Ann\n", "ledge"),
        ("; My pack\n\n; ledge\n", "ledge"),
        ("; My pack\n;\n; ledge\n", "ledge"),
        ("; My pack\n; ledge\n", "My pack; ledge"),
        ("; Boss: ledge\n", "Boss: ledge"),
    ] {
        for header in ["", "2 2\n"] {
            let table = Sandbox::new().analyzed(&format!("{above}{header}R.\n.O\n"));
            assert_eq!(table[0]["name"], name, "{above}{header}");
        }
    }
}

#[test]
fn a_leading_tab_or_line_break_is_guarded_and_read_back() {
    let own = r#""a":"\t=1+1","b":"\n=1+1""#;
    let line = format!("{{\"grid\": \"RO\", {own}, \"c\": \"\\r=1\"}}");
    let table = Sandbox::new().feed("select --format csv", &line).ok();
    assert!(table.ends_with(",\"'\t=1+1\",\"'\n=1+1\",\"'\r=1\"\n"), "{table}");
    assert!(own_part("select", &table).starts_with(own));
}

#[test]
fn a_page_has_neither_private_columns_nor_the_folders_above_its_inputs() {
    let sandbox = Sandbox::new();
    sandbox.write("private/ice/a.csv", "grid,id,email\nRO/..,kept-id,ann@example.org\nR?/..,,\n");
    sandbox.write("private/lava/a.csv", "grid,name\nOR/..,\n");
    let with_paths = |command: &str, paths: &[&str]| {
        let mut command = sandbox.command(command);
        command.args(paths.iter().map(|path| sandbox.path(path))).output().unwrap();
    };
    with_paths("analyze --carry id", &["private/ice", "private/lava/a.csv"]);
    let page = sandbox.read("reports/report.html");
    let data = page.split("id=\"data\"").nth(1).unwrap().split_once('>').unwrap().1;
    let data = data.split("</script>").next().unwrap();
    assert!(data.contains("kept-id") && !data.contains("ann@") && !data.contains("private"));
    let texts = &serde_json::from_str::<Value>(data).unwrap()["texts"];
    assert_eq!(texts.to_string(), r#"["ice/a.csv","ice","lava/a.csv"]"#);
    assert!(data.contains("\"ice/a.csv:3\""), "{data}");
    for file in ["graph.html", "graph.json", "graph.graphml", "graph.dot"] {
        with_paths(&format!("graph -o {file}"), &["private/lava/a.csv"]);
        assert!(!sandbox.read(file).contains("private/"), "{file}");
    }
}

#[test]
fn a_report_that_was_edited_needs_force() {
    let sandbox = Sandbox::new();
    sandbox.feed("analyze", "RO/..").ok();
    sandbox.feed("analyze", "R.O/...").ok();
    let noted = sandbox.read("reports/boards.csv").replace('\n', ",note\n");
    sandbox.write("reports/boards.csv", &noted);
    for command in ["analyze", "analyze --only summary"] {
        sandbox.feed(command, "RO/..").fails(2, "has been edited since");
        assert_eq!(sandbox.read("reports/boards.csv"), noted);
    }
    sandbox.feed("analyze --force", "RO/..").ok();
}

#[cfg(unix)]
#[test]
fn a_missing_folder_for_temporary_files_is_named() {
    let lines = format!("{{\"grid\": \"RO\", \"a\": \"{}\"}}\n", "x".repeat(1000)).repeat(5000);
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("select --format csv");
    command.env("TMPDIR", "no-such-folder");
    crate::helpers::Ran::of(command, &lines).fails(2, "no-such-folder");
}
