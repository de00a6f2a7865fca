//! `--format same` and `--in-place`.

use std::io::{Read, Write};

use tiltgraph::{Collection, Context, Observer, Order, Pack, Rejection, SelectOptions};

use crate::helpers::{Sandbox, project};

const LONG: &str = ".#R./B.../O#..";
const SHORT: &str = "R.O/..B";

/// The file of that `name` after a `command` in place, which must end with `code`.
fn after(name: &str, text: &str, command: &str, code: i32) -> String {
    let sandbox = Sandbox::new();
    sandbox.write(name, text);
    sandbox.write("more.csv", "name,grid,par,by\nnew,R#/O.,1,Ann\n");
    let (command, options) = command.split_once(' ').unwrap();
    sandbox.run(&format!("{command} {name} {options} --in-place")).fails(code, "");
    sandbox.read(name)
}

#[test]
fn each_kept_file_comes_back_whole_and_a_tweak_changes_two_bytes_at_most() {
    let files = crate::helpers::files(&project("tests/kept"));
    let table = String::from_utf8(files["options.tsv"].clone()).unwrap();
    for (name, options) in table.lines().skip(1).map(|line| line.split_once('\t').unwrap()) {
        let (sandbox, old) = (Sandbox::new(), &files[name]);
        sandbox.write(name, old);
        let given = format!("{name} {}", options.replace(" =", "~=").replace('\'', ""));
        assert_eq!(sandbox.run(&format!("select {given} --format same")).out.as_bytes(), old);
        let tweak = format!("tweak {given} --board 1 --sort moves --descending --take 1");
        let edited = sandbox.run(&tweak).ok();
        sandbox.run(&format!("{tweak} --in-place")).fails(0, &format!("Changed {name}: "));
        let rows = |text: &str| String::from_iter(text.lines().filter(|it| !it.starts_with(';')));
        assert_eq!(rows(&sandbox.run(&format!("select {given} --board 1")).out), rows(&edited));
        let new = sandbox.read(name).into_bytes();
        assert!(new.len() == old.len() && new.iter().zip(old).filter(|(a, b)| a != b).count() <= 2);
    }
}

#[test]
fn comments_go_with_their_level_and_those_of_the_file_stay() {
    let pack = "; Free to copy\n\n; ledge\n; hint: right\n.#R.\nB...\nO#..\n\n// Part two\n\n; slide\n2 3\nr.o\n..b\n; more to come\n";
    assert_eq!(
        after("a.txt", pack, "select --sort moves", 0),
        "; Free to copy\n\n; slide\n2 3\nr.o\n..b\n\n// Part two\n\n; ledge\n; hint: right\n.#R.\nB...\nO#..\n; more to come\n"
    );
    assert_eq!(
        after("a.txt", pack, "select --moves 1", 0),
        "; Free to copy\n\n// Part two\n\n; slide\n2 3\nr.o\n..b\n; more to come\n"
    );
    let unnamed = "; Free to copy\n\n.#R.\nB...\nO#..\n\nR.O\n..B\n";
    assert_eq!(after("a.txt", unnamed, "select --moves 1", 0), "; Free to copy\n\nR.O\n..B\n");
    let list = format!("[{{\"grid\": \"{LONG}\"}}, // long\n {{\"grid\": \"{SHORT}\"}}]");
    assert_eq!(
        after("a.json", &list, "select --sort moves", 0),
        format!("[{{\"grid\": \"{SHORT}\"}},\n {{\"grid\": \"{LONG}\"}} // long\n]")
    );
}

#[test]
fn a_caption_or_a_remark_is_its_own_levels_and_no_new_one_gets_it() {
    let captions = format!("{LONG}\n; Level 1\n\n{SHORT}\n; Level 2\n");
    assert_eq!(after("a.txt", &captions, "select --board 1", 0), format!("{LONG}\n; Level 1\n"));
    let sorted = format!("{SHORT}\n; Level 2\n\n{LONG}\n; Level 1\n");
    assert_eq!(after("a.txt", &captions, "select --sort moves", 0), sorted);
    let long_pack = Sandbox::new().feed("select", &"R.\n.O\n; caption\n\n".repeat(30_000)).ok();
    assert!(!long_pack.contains("caption"));

    let remark = after("a.txt", "R.O/..B ; par 1\n", "select more.csv", 0);
    assert_eq!(remark, "R.O/..B ; par 1\n\n; new\nR#/O.\n");
    let rows = "[{\"grid\": [ /* top */\n\"R.\", // red\n\".O\" // end\n]}]";
    assert!(
        after("a.json", rows, "select more.csv", 0).contains("{\"grid\": [\n\"R#\",\n\"O.\"\n],")
    );
    let before_item = format!("[{{\"grid\": \"{LONG}\"}}, /* two */ {{\"grid\": \"{SHORT}\"}}]");
    assert!(!after("a.json", &before_item, "select --board 1", 0).contains("two"));
}

#[test]
fn a_json_list_of_bare_grids_is_a_file_of_records() {
    let (long, short) = (r#"[".#R.", "B...", "O#.."]"#, r#"["R.O", "..B"]"#);
    let sorted =
        after("a.json", &format!("[\n  {long},\n  {short}\n]"), "select more.csv --sort moves", 0);
    assert_eq!(sorted, format!("[\n  {short},\n  [\"R#\", \"O.\"],\n  {long}\n]"));
    let strings = format!("{{\"all\": [\"{LONG}\", \"{SHORT}\"]}}");
    assert_eq!(
        after("a.json", &strings, "select --moves 1", 0),
        format!("{{\"all\": [\"{SHORT}\"]}}")
    );
}

#[test]
fn a_row_stays_in_its_table_and_a_table_with_other_columns_is_not_read_as_the_first() {
    let table = |title: &str, grids: [&str; 2]| {
        format!("| grid | {title} |\n|---|---|\n| {} | 1 |\n| {} | 1 |\n\n", grids[0], grids[1])
    };
    let sorted = after("a.md", &table("par", [LONG, SHORT]).repeat(2), "select --sort moves", 0);
    assert_eq!(sorted, table("par", [SHORT, LONG]).repeat(2));
    let unlike = table("par", [LONG, SHORT]) + &table("author", [LONG, SHORT]);
    Sandbox::new().feed("select", &unlike).fails(1, ":6: the rest of the file is not read");
    assert_eq!(after("a.md", &unlike, "select --sort moves", 2), unlike);

    let sandbox = Sandbox::new();
    sandbox.write("a.md", "| grid | moves |\n|---|---|\n| RO/.. | 1 |\n");
    sandbox.write("a.csv", "grid\nRO/..\n");
    let more = r#"{"grid": "OR/..", "moves": "\"a|b\""}"#;
    assert!(
        sandbox
            .feed("select a.md - --format same", more)
            .ok()
            .ends_with("| OR/.. | \"a&#124;b\" |\n")
    );
    assert!(sandbox.feed("select a.csv - --format same", more).ok().starts_with("grid,moves\n"));
}

#[test]
fn a_level_stays_in_its_list_with_whatever_wraps_it() {
    let item = |id: u8, grid: &str| format!(r#"{{"id": {id}, "level": {{"grid": "{grid}"}}}}"#);
    let worlds =
        |[a, b, c, d]: [&String; 4]| format!("{{\"ice\": [{a}, {b}],\n\"lava\": [{c}, {d}]}}");
    let [a, b, c, d] = &[item(1, LONG), item(2, SHORT), item(3, LONG), item(4, SHORT)];
    assert_eq!(
        after("a.json", &worlds([a, b, c, d]), "select --sort moves", 0),
        worlds([b, a, d, c])
    );
    let rest = format!("{{\"ice\": [{a}],\n\"lava\": []}}");
    assert_eq!(after("a.json", &worlds([a, b, c, d]), "select --take 1", 0), rest);
}

#[test]
fn a_level_of_another_file_is_added_in_the_style_of_its_neighbours() {
    for (name, old, new) in [
        ("a.txt", "r.o\n..b\n", "r.o\n..b\n\n; new\nr#\no.\n"),
        ("a.csv", "Par;grid\r\n2;R.O/..B", "Par;grid;name;by\r\n2;R.O/..B;;\r\n1;R#/O.;new;Ann"),
        (
            "a.json",
            "[\n  { \"par\": 2, /* easy */ \"secret\": true,\n    \"grid\": [\"R.O\", \"..B\"] }\n]",
            "[\n  { \"par\": 2, /* easy */ \"secret\": true,\n    \"grid\": [\"R.O\", \"..B\"] },\n  \
             { \"par\": 1,\n    \"grid\": [\"R#\", \"O.\"],\n    \"name\": \"new\",\n    \"by\": \"Ann\" }\n]",
        ),
    ] {
        assert_eq!(after(name, old, "select more.csv", 0), new);
    }
}

#[test]
fn a_rejected_level_always_stays_and_no_match_writes_nothing() {
    let sheet = format!("grid,score\nR?O/...,1\n{LONG},2\nRO/..,\"1,500\"\nOR/..,3\n{SHORT},4\n");
    let rest = sheet.replace("OR/..,3\n", "");
    assert_eq!(after("a.csv", &sheet, "select --where score=4.. --max-states 9", 1), rest);
    assert_eq!(after("a.csv", &sheet, "select --moves 99", 1), sheet);
}

#[test]
fn what_cannot_be_done_is_refused_and_the_file_stays() {
    let sandbox = Sandbox::new();
    let code = "A = [[2, 0, 0], [0, 0, 9]]\nB = [[2, 0, 9], [0, 0, 0]]\n";
    sandbox.write("levels/a.py", code);
    sandbox.write("b.txt", "2 0 9\n0 0 0\n");
    for (command, cause) in [
        ("select levels/a.py --sort moves", "to drop or reorder levels takes a file of records"),
        ("select levels/a.py b.txt", "to add a level takes a file of records"),
        ("tweak levels/a.py --board 1", "edits match, and --in-place takes one"),
        ("tweak levels/a.py --board 1 --take 1", "it needs a symbol for `#`: add one to --symbols"),
        ("tweak levels/a.py b.txt --board 3 --take 1", "the board is not in levels/a.py"),
        ("select levels", "only a file"),
        ("select - levels/a.py", "<stdin> is no file"),
        ("select levels/a.py --format csv", "drop --format"),
    ] {
        sandbox.run(&format!("{command} --symbols 0=.,2=R,9=O --in-place")).fails(2, cause);
        assert_eq!(sandbox.files("levels").into_values().collect::<Vec<_>>(), [code.as_bytes()]);
    }
    sandbox.run("generate --size 5x5 --format same").fails(2, "only a file");
    let mut permissions = sandbox.path("b.txt").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("b.txt"), permissions).unwrap();
    sandbox.run("select b.txt --in-place").fails(2, "read-only");
}

#[test]
fn several_edits_take_their_levels_place_in_a_copy() {
    let written = Sandbox::new()
        .feed("tweak --board 1 --take 2 --format same", "name,grid,id\na,R../..O,7\nb,RO/..,8\n");
    let edits = "\"a, wall at r0c1\",R#./..O,7\n\"a, wall at r0c2\",R.#/..O,7\n";
    assert_eq!(written.ok(), format!("name,grid,id\n{edits}b,RO/..,8\n"));
}

#[test]
fn the_encoding_and_the_compression_stay() {
    let (old, new) = ("; é 表\r\n2 3\r\nR..\r\n..O\r\n", "; é 表\r\n2 3\r\nR#.\r\n..O\r\n");
    type Encode = fn(&str) -> Vec<u8>;
    let ways: [(&str, Encode); 4] = [
        ("", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("--encoding gbk", |text| encoding_rs::GBK.encode(text).0.into()),
        ("--encoding utf-16le", |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("", |text| [b"// caf\xe9\n\n", text.as_bytes()].concat()),
    ];
    for (options, encode) in ways {
        let sandbox = Sandbox::new();
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        gzip.write_all(&encode(old)).unwrap();
        sandbox.write("a.txt.gz", gzip.finish().unwrap());
        sandbox.run(&format!("tweak a.txt.gz {options} --take 1 --in-place")).ok();
        let mut found = Vec::new();
        flate2::read::GzDecoder::new(&sandbox.files(".")["a.txt.gz"][..])
            .read_to_end(&mut found)
            .unwrap();
        assert_eq!(found, encode(new), "{options}");
    }
}

#[test]
fn a_file_that_changes_during_the_run_is_not_replaced() {
    /// Saves the file when the job meets its bad row.
    struct Designer(std::path::PathBuf);
    impl Observer for Designer {
        fn reject(&self, _: &Rejection) {
            let text = std::fs::read_to_string(&self.0).unwrap();
            std::fs::write(&self.0, text.replace('?', ".")).unwrap();
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", format!("grid\nR?O/...\n{LONG}\n{SHORT}\n"));
    let designer = Designer(sandbox.path("a.csv"));
    let mut context = Context::default();
    context.observer = &designer;
    let mut options = SelectOptions::default();
    options.order = Order::By { column: "moves".into(), is_descending: false };
    let boards = Collection::open([&designer.0]).unwrap();
    let error = tiltgraph::select(boards, &options, Pack::InPlace, &context).unwrap_err();
    assert!(error.to_string().contains("has changed since it was read"), "{error}");
    assert_eq!(sandbox.files(".").len(), 1);
    assert_eq!(sandbox.read("a.csv"), format!("grid\nR.O/...\n{LONG}\n{SHORT}\n"));
}
