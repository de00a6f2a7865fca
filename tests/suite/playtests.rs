//! Play-testers' results in `analyze` and `select`. All results here are made up.

use serde_json::{Value, json};

use crate::helpers::Sandbox;

const HEADER: &str = "board,name,solved,tilts,resets,seconds,fingerprint";
const SHEET: &str = "id,name,grid\n007,\"a, the first\",R.O/..B\n8,é b,R.#B/..O#\n9,c,R#O/.#B\n";

/// With `SHEET`, whose fingerprints are returned.
fn with_sheet() -> (Sandbox, Vec<String>) {
    let sandbox = Sandbox::new();
    sandbox.write("mine.csv", SHEET);
    let prints = sandbox.analyzed(SHEET).iter().map(|row| row["fingerprint"].clone()).collect();
    (sandbox, prints)
}

/// A player's file, of a fingerprint, `solved` and `seconds` a row.
fn play(sandbox: &Sandbox, player: &str, rows: &[(&String, bool, f64)]) {
    let row =
        |(print, solved, seconds): &(_, _, _)| format!("1,old,{solved},3,1,{seconds},{print}\n");
    let rows: String = rows.iter().map(row).collect();
    sandbox.write(&format!("results/{player}.csv"), format!("{HEADER}\n{rows}"));
}

/// The rows of `playtests.csv`, up to `is_estimate`.
fn played(sandbox: &Sandbox) -> Vec<String> {
    let table = sandbox.read("out/playtests.csv");
    table.lines().skip(1).map(|row| row.rsplitn(5, ',').last().unwrap().into()).collect()
}

fn ids(sandbox: &Sandbox, options: &str) -> String {
    sandbox.run(&format!("select mine.csv --results results -o ids.csv --force {options}")).ok();
    sandbox.column("ids.csv", "id").join(" ")
}

#[test]
fn rows_find_their_boards_by_fingerprint_and_giving_up_is_never_quick() {
    let (sandbox, prints) = with_sheet();
    let (a, b, c, gone) = (&prints[0], &prints[1], &prints[2], &"t0123456789abcdef".to_owned());
    play(&sandbox, "1", &[(a, true, 50.0), (b, true, 4.0), (gone, true, 1.0)]);
    play(&sandbox, "2", &[(b, false, 2.0), (a, true, 30.0)]);
    play(&sandbox, "3", &[(a, true, 10.5), (b, false, 99.0), (a, true, 1.0)]);
    sandbox.write("results/4.csv", format!("{HEADER}\n1,,false,0,0,0.0,{a}\n2,,false,0,0,1.5,{c}"));
    sandbox.write("results/copy.csv", sandbox.read("results/1.csv").replace(',', ";"));
    let ran = sandbox.run("analyze mine.csv -o out --results results --results results/2.csv");
    for note in ["1 row of results found no board", "copy.csv has the same", "1 row of results rep"]
    {
        assert!(ran.err.contains(note), "{}", ran.err);
    }
    assert!(ran.ok().contains("Play-tests: 3 players on 2 boards"));
    assert_eq!(
        played(&sandbox),
        [
            "1,\"a, the first\",3,3,3.0,1.0,30.00,0,30.00,false",
            "2,é b,3,1,3.0,1.0,4.00,2,30.00,true"
        ]
    );
    assert_eq!(ids(&sandbox, "--sort median_seconds"), "8 007 9");
    assert_eq!(ids(&sandbox, "--sort ranking_seconds"), "007 8 9");
    assert_eq!(ids(&sandbox, "--where players=0"), "9");
    assert_eq!(ids(&sandbox, "--where gave_up=1.. --where id=8"), "8");
    assert!(!sandbox.read("ids.csv").contains("gave_up"));
    let ran = sandbox.run("select mine.csv --results results");
    assert!(ran.err.contains("1 row of results found no board"), "{}", ran.err);

    sandbox.run("analyze mine.csv -o out").ok();
    assert!(!sandbox.path("out/playtests.csv").exists());
}

#[test]
fn a_player_who_played_on_and_sent_the_results_again_is_pointed_out() {
    let (sandbox, prints) = with_sheet();
    let later = "t0123456789abcdef".to_owned();
    let rows = Vec::from_iter(prints.iter().chain([&later]).map(|print| (print, true, 7.5)));
    play(&sandbox, "friday", &rows[..3]);
    play(&sandbox, "sunday", &rows);
    play(&sandbox, "other", &rows[..2]);
    let notes = sandbox.run("select mine.csv --results results").err;
    assert!(notes.contains("sunday.csv repeats solved") && !notes.contains("other"), "{notes}");
}

#[test]
fn the_columns_need_results_unless_they_are_the_boards_own() {
    let (sandbox, prints) = with_sheet();
    sandbox.run("select mine.csv --sort median_seconds").fails(2, "--results");
    sandbox.run("analyze mine.csv --only playtests").fails(2, "--results");
    play(&sandbox, "1", &[(&prints[0], true, 5.0)]);
    sandbox.run("select mine.csv --results results --sort median").fails(2, "median_seconds");
    sandbox.run("select mine.csv --results results -o results/1.csv --force").fails(2, "an input");
    sandbox.run("select mine.csv --results nowhere").fails(2, "nowhere");
    sandbox.write("mine.csv", "id,grid,Players\n1,R.O/..B,4\n2,RO,1\n");
    assert!(sandbox.run("select mine.csv --where players=1").ok().contains("RO"));
    assert_eq!(ids(&sandbox, "--where players=1"), "1");
    assert_eq!(sandbox.column("ids.csv", "Players"), ["4"]);
}

#[test]
fn a_board_is_found_if_it_is_tidied_after_or_before_the_play_test() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.csv", "id,grid\n1,R.O#.\n");
    for grid in ["R.O#.", "R.O##"] {
        let print = &sandbox.analyzed(&format!("1 5\n{grid}\n"))[0]["fingerprint"];
        play(&sandbox, "1", &[(print, true, 5.0)]);
        assert_eq!(ids(&sandbox, "--tidy --where solvers=1"), "1");
    }
}

#[test]
fn results_of_release_0_2_are_joined_by_a_name_of_just_one_level() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.csv", "id,name,grid\n1,twin,RO\n2,'=x,R.O\n3,twin,R..O\n4,twice,R...O\n");
    let rows =
        ["twin", "'=x", "", "gone", "twice", "twice"].map(|it| format!("1,{it},true,2,0,7.5"));
    let header = "board,name,solved,tilts,resets,seconds";
    sandbox.write("results/old.csv", format!("{header}\r\n{}\r\n", rows.join("\r\n")));
    let ran = sandbox.run("analyze mine.csv -o out --results results");
    assert!(ran.err.contains("4 rows of results found no board, with no finger"), "{}", ran.err);
    assert!(ran.ok().contains("5 rows  found no board"));
    assert_eq!(played(&sandbox), ["2,'=x,1,1,2.0,0.0,7.50,0,7.50,false"]);
    assert_eq!(ids(&sandbox, "--where players=1 --take 1"), "2");
}

#[test]
fn a_file_is_read_after_a_spreadsheet_or_a_message() {
    let (sandbox, prints) = with_sheet();
    let (a, b) = (&prints[0], &prints[1]);
    let clean =
        format!("{HEADER}\n1,\"a, the first\",true,3,1,12.5,{a}\n2,é b,false,9,2,40.0,{b}\n");
    let old = clean
        .replace(",fingerprint", "")
        .replace(&format!(",{a}"), "")
        .replace(&format!(",{b}"), "");
    let german = format!(
        "Test;;\r\n;;\r\nSeconds;Fingerprint;solved;resets;tilts;note\r\n12,5;{a};WAHR;1;3;\r\n\
         40;{b};FALSCH;2;9;zäh\r\n;;;;;\r\n52,5;;;3;12;\r\n"
    );
    let mut forms = vec![format!("\u{feff}{german}").into_bytes()];
    let tabs = format!("\u{feff}{}", german.replace(';', "\t"));
    forms.push(tabs.encode_utf16().flat_map(u16::to_le_bytes).collect());
    for text in [&clean, &old] {
        let one_line = text.replace('\n', " ");
        forms.extend(
            [
                text.replace('\n', "\r"),
                text.replace("a, the", "a,\nthe"),
                format!("Hi, I solved one, in seconds:\n```csv\n{text}```\nThanks, bye, me"),
                format!("[9:15, Monday] Me: ```{}```", text.trim()),
                format!("Here: {one_line} Fun, thanks"),
                one_line.replace("a, the", "a,\nthe"),
                text.lines().map(|line| format!("> {line}\n\n")).collect(),
                text.lines().map(|line| format!("\"{}\"\n", line.replace('"', "\"\""))).collect(),
            ]
            .map(String::into_bytes),
        );
    }
    for form in forms {
        sandbox.write("one.txt", &form);
        let ran = sandbox.run("analyze mine.csv -o out --only playtests --results one.txt");
        let shown = format!("{}\n{}", String::from_utf8_lossy(&form), ran.err);
        assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{shown}");
        let rows =
            ["1,\"a, the first\",1,1,3.0,1.0,12.50,0,12.50,false", "2,é b,1,0,,,,1,40.00,true"];
        assert_eq!(played(&sandbox), rows, "{shown}");
    }
}

#[test]
fn a_bad_row_or_file_has_its_place_and_cause() {
    let (sandbox, prints) = with_sheet();
    let a = &prints[0];
    let faults = [
        (format!("1,,maybe,3,0,5,{a}"), "solved is `maybe`"),
        (format!("1,,true,1.000,0,5,{a}"), "tilts is `1.000`"),
        (format!("1,,true,3,0,12. Mai,{a}"), "seconds is `12. Mai`"),
        (format!("1,,true,3,0,-5,{a}"), "seconds is `-5`"),
        (format!("1,,true,3,0,12,5,{a}"), "more cells"),
        ("1,,true,3,0,5,t12".into(), "is no fingerprint"),
        ("1,a,tr".into(), "cut short"),
        (format!("1,shut\",true,3,0,x,{a}"), "seconds is `x`"),
        (HEADER.into(), "a second table"),
    ];
    let rows: String = faults.iter().map(|(row, _)| format!("{row}\n")).collect();
    sandbox.write("results/1.csv", format!("{HEADER}\n1,,true,3,0,5,{a}\n{rows}"));
    sandbox.write("results/2.csv", "Sorry, no time");
    sandbox.write("results/3.csv", "name,solved,tilts,resets\n");
    sandbox.run("analyze mine.csv -o out --results results").fails(1, "1.csv:3: solved is");
    let errors = sandbox.table("out/errors.csv");
    assert_eq!(errors.len(), faults.len() + 2);
    for ((line, error), (_, cause)) in (3..).zip(&errors).zip(&faults) {
        assert!(error["line"] == line.to_string() && error["error"].contains(cause), "{error:?}");
    }
    assert!(errors[faults.len() + 1]["error"].contains("no column `seconds`"));
    assert_eq!(played(&sandbox).len(), 1);
    sandbox.write("open.csv", format!("{HEADER}\n1,\"open,true,3,0,5,{a}\n1,,true,3,0,5,{a}\n"));
    sandbox
        .run("analyze mine.csv -o out --results open.csv")
        .fails(2, "open.csv:2: a quote is left");
    assert!(errors[faults.len()]["error"].contains("has no play-test results"));
    sandbox.run("select mine.csv --results results").fails(1, "1.csv:3: solved is");
    sandbox.run("select mine.csv --results results/2.csv").fails(2, "no level that was played");
}

#[test]
fn an_empty_outcome_and_a_point_between_tabs_are_faults() {
    let (sandbox, _) = with_sheet();
    let rows = "c,true,3,0,5\né b,,3,0,40\né b,true,3,0,1.340\nTotal,,9,0,50\n";
    sandbox
        .write("one.tsv", format!("name,solved,tilts,resets,seconds\n{rows}").replace(',', "\t"));
    sandbox.run("analyze mine.csv -o out --results one.tsv").fails(1, "one.tsv:3: solved is ``");
    let errors = sandbox.column("out/errors.csv", "error");
    assert!(errors.len() == 2 && errors[1].contains("seconds is `1.340`"), "{errors:?}");
}

#[test]
fn the_page_has_the_correlation_and_the_surprises() {
    let sandbox = Sandbox::with_data();
    sandbox.run("select data/pack.txt --ramp 6 -o six.csv").ok();
    let prints = sandbox.column("six.csv", "fingerprint");
    let report = |seconds: [f64; 6]| {
        let rows = prints.iter().zip(seconds).map(|(print, seconds)| (print, true, seconds));
        play(&sandbox, "made-up", &Vec::from_iter(rows));
        sandbox.run("analyze six.csv -o out --results results").ok();
        let page = sandbox.read("out/report.html");
        let (_, data) = page.split_once("\"playtests\":").unwrap();
        serde_json::Deserializer::from_str(data).into_iter::<Value>().next().unwrap().unwrap()
    };
    let surprises =
        |data: &Value| Value::from_iter((0..6).map(|it| data["levels"][it]["surprise"].clone()));

    // The first and the last have changed places: 1 - 6 * (25 + 25) / (6 * 35).
    let data = report([600.0, 20.0, 30.0, 40.0, 50.0, 10.0]);
    assert!((data["correlation"].as_f64().unwrap() + 3.0 / 7.0).abs() < 1e-9, "{data}");
    assert_eq!(surprises(&data), json!(["harder", null, null, null, null, "easier"]));
    assert_eq!(
        data["levels"][0]["attempts"],
        json!([{"player": "made-up", "solved": true, "seconds": 600.0, "tilts": 3, "resets": 1}])
    );
    assert_eq!(surprises(&report([16.0, 12.0, 13.0, 14.0, 15.0, 11.0])), json!(vec![(); 6]));
    assert_eq!(report([9.0; 6])["correlation"], Value::Null);
}
