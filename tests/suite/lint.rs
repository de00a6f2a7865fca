//! `lint`, and the comparisons that it shares with `select`.

use crate::helpers::Sandbox;

const PACK: &str = "name,par,grid\nfine,2,R../..O\nshut,1,R#O/.#.\nshort,3,R..O/....\ntwin,2,..R/O..\ntypo,1,R?O/...\n";

fn failures(out: &str) -> Vec<&str> {
    let lines = out.lines().filter(|line| !line.starts_with(' '));
    lines.map(|line| line.split_inclusive(']').next().unwrap()).collect()
}

#[test]
fn each_failing_level_has_one_line_with_its_first_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", PACK);
    let ran = sandbox.run("lint a.csv --require moves>=par --one-solution").fails(1, "5 failures");
    let expected = [
        "a.csv:2: [one-solution]",
        "a.csv:3: [solvable]",
        "a.csv:4: [moves>=par]",
        "a.csv:5: [no-duplicates]",
        "a.csv:6: [readable]",
    ];
    assert_eq!(failures(&ran.out), expected);
    assert!(
        ran.out.contains("short: moves is 1, par is 3") && !ran.err.contains("error"),
        "{ran:?}"
    );
    let good = sandbox.feed("lint -q", "R../..O\n");
    assert_eq!((good.code, &*good.out, &*good.err), (0, "", ""));
}

#[test]
#[cfg(unix)]
fn the_printed_commands_mend_the_levels_and_make_no_duplicate() {
    let sandbox = Sandbox::new();
    // The obvious repair of the second level is the first.
    sandbox.write("it's/a.txt", "2 3\nP.O\n.#.\n\n2 3\nP#O\n.#.\n");
    sandbox.write("it's/b $x.txt", "2 4\nP..O\n#...\n\n3 4\n.#P.\nB...\nO#..\n");
    let lint = "tiltgraph lint \"it's\" --symbols P=R,O=O,B=B --never-strands";
    assert_eq!(failures(&sandbox.shell(lint).out).len(), 2);
    sandbox.shell(&format!("{lint} | grep '^  tiltgraph' | sh -e; {lint}")).ok();
    assert!(sandbox.read("it's/a.txt").starts_with("2 3\nP.O\n.#.\n\n2 3\nP"));
}

#[test]
fn nothing_passes_by_being_misspelt_or_absent() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", PACK);
    sandbox.write("empty.json", "[]");
    sandbox.run("lint a.csv --require moves>=parr").fails(2, "the boards' own are par");
    sandbox.run("lint a.csv --grid-field dta").fails(2, "`name`, `par`, `grid`");
    sandbox.run("lint empty.json").fails(2, "nothing like a board");
    let lacking = "{\"par\":1,\"grid\":\"R.O/...\"}\n{\"pra\":1,\"grid\":\"R..O/....\"}\n";
    let ran = sandbox.feed("lint --require moves>=par", lacking);
    assert_eq!(ran.out, "<stdin>:2: [moves>=par] moves is 1, par is empty\n");
    let slip = r#"[{"grid": "R.O/..."}, {"gird": ["R#O", ".#."]}, {"gid": 7, "grip": "0"}]"#;
    let ran = sandbox.feed("lint", slip).fails(1, "2 levels: 1 failure");
    assert!(ran.out.contains("under `gird`"), "{ran:?}");
    sandbox.write("levels/1.json", "{\"data\": \"R.O/...\"}");
    sandbox.write("levels/2.json", "{\"dta\": \"R..O/....\"}");
    sandbox.write("levels/notes.md", "Two levels.");
    let ran = sandbox.run("lint levels --grid-field data").fails(1, "1 failure");
    assert!(ran.out.contains("2.json:1: [readable]"), "{ran:?}");
}

#[test]
fn the_search_for_a_repair_is_bounded() {
    let sandbox = Sandbox::new();
    let ran = sandbox.feed("lint --moves 5000..", &crate::helpers::scattered(60));
    assert!(ran.out.contains("edits do not pass"), "{ran:?}");
}

#[test]
fn columns_compare_with_numbers_columns_and_quoted_text() {
    let table =
        "name,par,world,a>b,grid\none,1,ice,x,R.O/...\ntwo,2.0,lava,y,R../..O\nnone,,,,R#O/.#.\n";
    let cases = [
        ("moves<2", "one"),
        ("moves<1.5", "one"),
        ("moves<=2", "one two"),
        ("moves>1", "two"),
        ("moves>=1.5", "two"),
        ("moves>-1", "one two"),
        ("moves!=1", "two"),
        ("moves==par", "one two"),
        ("par<rows", "one"),
        ("par!=2", "one none"),
        ("world!='ICE'", "two none"),
        ("world=='ice'", "one"),
        ("world!=", "one two"),
        ("solvable!=true", "none"),
        ("a>b=y", "two"),
    ];
    let sandbox = Sandbox::new();
    for (condition, expected) in cases {
        let out = sandbox.feed(&format!("select --where {condition}"), table).ok();
        let names = Vec::from_iter(out.lines().filter_map(|line| line.strip_prefix("; ")));
        assert_eq!(names.join(" "), expected, "{condition}");
    }
    sandbox.feed("select --where world!=ice", table).fails(2, "write 'ice' in quotes");
    sandbox.feed("select --where tier>=hard", table).fails(2, "a comparison of numbers");
    sandbox.feed("select --where par<1,500", table).fails(2, "a clear number");
}
