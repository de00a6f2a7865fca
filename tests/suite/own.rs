//! A designer's own columns, through `select`, `tweak` and `analyze`.

use serde_json::{Value, json};

use crate::helpers::Sandbox;

const SHEET: &str = "id,World,name,grid,rank,moves,done\n\
    007,\"ice, thin\",a,R.O/..B,10,99,TRUE\n\
    7,lava,b,R.#B/..O#,-9,99,FALSE\n\
    '=1+1,lava,c,R#O/.#B,,99,FALSE\n";

fn with_sheet() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.csv", SHEET);
    sandbox
}

fn names(sandbox: &Sandbox, options: &str) -> String {
    sandbox.run(&format!("select mine.csv -o out.csv --force {options}")).ok();
    sandbox.column("out.csv", "name").concat()
}

#[test]
fn own_columns_stay_with_their_boards_unchanged() {
    let sandbox = with_sheet();
    sandbox.run("select mine.csv -o once.csv").ok();
    sandbox.run("select once.csv -o twice.csv").ok();
    assert_eq!(sandbox.read("once.csv"), sandbox.read("twice.csv"));
    assert!(
        sandbox
            .read("once.csv")
            .lines()
            .next()
            .unwrap()
            .ends_with(",id,World,rank,moves_given,done")
    );
    assert_eq!(sandbox.column("once.csv", "id"), ["007", "7", "'=1+1"]);
    assert_eq!(sandbox.column("once.csv", "rank"), ["10", "-9", ""]);
    assert_eq!(sandbox.column("once.csv", "moves"), ["1", "2", ""]);

    let json: Value =
        serde_json::from_str(&sandbox.run("select mine.csv --format json").ok()).unwrap();
    assert_eq!([&json[0]["id"], &json[2]["id"]], ["007", "=1+1"]);
    sandbox.run("tweak mine.csv --name a -o edits.tsv").ok();
    assert!(
        sandbox
            .read("edits.tsv")
            .lines()
            .skip(1)
            .all(|row| row.ends_with("\t\"007\"\t\"ice, thin\"\t\"10\"\t\"99\"\t\"TRUE\""))
    );
}

#[test]
fn json_values_are_kept_and_a_late_key_gets_its_column() {
    let sandbox = Sandbox::new();
    let last = json!({"grid": "R.O", "tags": ["x", 1], "par": 2.5, "by": {"a": null}, "new": true, "no": null});
    let lines =
        format!("{}{last}\n", "{\"grid\": \"RO\", \"note\": \"two\\nlines\"}\n".repeat(3000));
    let written = sandbox.feed("select --format jsonl", &lines).ok();
    let kept: Value = serde_json::from_str(written.lines().last().unwrap()).unwrap();
    assert!(
        ["tags", "par", "by", "new", "no"].iter().all(|key| kept.get(key) == last.get(key)),
        "{kept}"
    );

    sandbox.feed("select -o all.csv", &lines).ok();
    let table = sandbox.table("all.csv");
    assert_eq!(
        [&table[0]["note"], &table[0]["tags"], &table[3000]["tags"]],
        ["two\nlines", "", "[\"x\",1]"]
    );

    sandbox.write("plain.txt", "1 2\nRO\n");
    sandbox.write("mine.csv", SHEET);
    sandbox.run("select plain.txt mine.csv -o both.csv").ok();
    assert_eq!(sandbox.column("both.csv", "World"), ["", "ice, thin", "lava", "lava"]);
}

#[test]
fn any_column_filters_and_sorts() {
    let sandbox = with_sheet();
    for (options, wanted) in [
        ("--where world=lava", "bc"),
        ("--where id=007", "a"),
        ("--where id=7.0", "b"),
        ("--where rank=..0", "b"),
        ("--where rank=", "c"),
        ("--where done=true", "a"),
        ("--where solvable=false", "c"),
        ("--where moves=", "c"),
        ("--where tier=easy --where name=b", "b"),
        ("--sort rank", "bac"),
        ("--sort rank --descending", "abc"),
        ("--sort world --descending", "bca"),
    ] {
        assert_eq!(names(&sandbox, options), wanted, "{options}");
    }
    sandbox
        .run("select mine.csv --where solvable=maybe")
        .fails(2, "solvable= and one of true, false");
}

#[test]
fn a_misspelt_column_is_an_error_that_lists_the_real_ones() {
    let sandbox = with_sheet();
    sandbox
        .write("mine.jsonl", "{\"grid\": \"R.O\", \"id\": 1}\n{\"grid\": \"R.O\", \"World\": 1}\n");
    for command in [
        "select --where wrold=",
        "select --sort wrold",
        "tweak --board 2 --sort wrold",
        "analyze --carry id,wrold",
        "analyze --group-by wrold",
    ] {
        for file in ["mine.csv", "mine.jsonl"] {
            let ran = sandbox
                .run(&format!("{command} {file} -o out"))
                .fails(2, "there is no column `wrold`");
            assert!(ran.err.contains("World") && !sandbox.path("out").exists(), "{ran:?}");
        }
    }
    sandbox.run("generate --size 5x5 --where wrold=1").fails(2, "no column `wrold`: take one of");
}

#[test]
fn analyze_carries_own_columns_and_groups_by_one() {
    let sandbox = with_sheet();
    sandbox.write("more.csv", "grid,World\nR.,\"ice, thin\"\nRO,\n");
    sandbox
        .run("analyze mine.csv more.csv --carry id,moves,id --group-by world")
        .fails(1, "no hole");
    assert!(sandbox.read("reports/boards.csv").lines().next().unwrap().ends_with("_share,id"));
    assert_eq!(sandbox.column("reports/boards.csv", "id"), ["007", "7", "'=1+1", ""]);
    let column = |name: &str| sandbox.column("reports/collections.csv", name).join("|");
    assert_eq!(
        [column("collection"), column("boards"), column("rejected")],
        ["ice, thin|lava|", "1|2|1", "1|0|0"]
    );
}

#[test]
fn carried_titles_that_differ_only_in_a_tab_stay_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("levels.json", r#"[{"grid": "R.O", "a\tb": 1, "a b": 2}]"#);
    let mut command = sandbox.command("analyze levels.json --carry");
    command.arg("a\tb,a b");
    crate::helpers::Ran::of(command, "").ok();
    let board = &sandbox.table("reports/boards.csv")[0];
    assert_eq!([&board["a\tb"], &board["a b"]], ["1", "2"]);
}
