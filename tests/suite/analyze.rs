//! `analyze`, end to end.

use crate::helpers::{SIMPLE, Sandbox, files, project, scattered, table};

#[test]
fn the_lessons_have_their_known_answers() {
    let sandbox = Sandbox::with_data();
    let (boards, answers) =
        (sandbox.analyzed(&sandbox.read("data/lessons.txt")), table(&project("tests/lessons.csv")));
    assert_eq!(boards.len(), answers.len());
    for (board, answer) in boards.iter().zip(&answers) {
        answer.iter().for_each(|(column, value)| {
            assert_eq!(board[column], *value, "{column} of {}", answer["name"])
        });
    }
}

#[test]
fn the_committed_example_is_fresh() {
    let sandbox = Sandbox::with_data();
    sandbox.run("analyze data -o example").ok();
    sandbox.run("graph data/lessons.txt --board 1 --draw-boards -o example/first-steps.dot").ok();
    // Paths in the reports are spelled as the platform spells them.
    let portable = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes).replace("data\\\\", "data/").replace("data\\", "data/")
    };
    let (fresh, committed) = (sandbox.files("example"), files(&project("reports/example")));
    assert!(fresh.keys().eq(committed.keys()));
    for (name, bytes) in fresh {
        assert!(
            portable(&bytes) == portable(&committed[&name]),
            "{name} is stale: docs/architecture.md says how to renew it"
        );
    }
}

#[test]
fn one_thread_and_four_write_the_same_bytes() {
    let sandbox = Sandbox::with_data();
    sandbox.write(
        "data/mixed.txt",
        [scattered(20), SIMPLE.repeat(700), "1 2\nRR\n".into(), scattered(50)].concat(),
    );
    let run = |threads: usize| {
        let ran = sandbox
            .run(&format!("analyze data --with states --threads {threads}"))
            .fails(1, "no hole");
        (ran.out, ran.err, sandbox.files("reports"))
    };
    assert!(run(1) == run(4));
}

#[test]
fn the_tables_of_a_small_board_are_exact() {
    let sandbox = Sandbox::new();
    let summary = sandbox
        .feed("analyze --with states,escape_distances --move-limit 1", "; tiny\n2 4\nR.#B\n..O#\n")
        .ok();
    assert!(
        summary.contains("Analyzed 1 board: 5 states, 9 edges")
            && summary.contains("2 tilts  tiny (board 1)"),
        "{summary}"
    );
    let rows = |file: &str| {
        sandbox.read(&format!("reports/{file}.csv")).lines().skip(1).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(rows("escapes"), "1,r0c3,2,1,DR,,");
    assert_eq!(rows("lengths"), "2,1");
    assert!(rows("boards").starts_with("1,\"tiny\",\"<stdin>\",2,2,4,1,1,true,2,false,DR,1,"));
    assert!(rows("states").starts_with(
        "1,r0c0,r0c3,0,2,D,,0 1,r1c0,r0c3,1,1,R,,1 1,r0c1,r0c3,1,2,D,,2 1,,r0c3,2,0,,,3 "
    ));
    assert!(rows("escape_distances").starts_with("1,r0c0,r0c3,r0c3,2,, 1,r1c0,r0c3,r0c3,1,"));
}

#[test]
fn the_rating_ignores_the_move_limit_and_the_collection() {
    let sandbox = Sandbox::with_data();
    sandbox.run("analyze data/lessons.txt -o alone --move-limit 2").ok();
    sandbox.feed("analyze data/lessons.txt - -o together", &scattered(12)).ok();
    let alone = sandbox.column("alone/boards.csv", "difficulty");
    assert_eq!(alone[..], sandbox.column("together/boards.csv", "difficulty")[..alone.len()]);
    for row in sandbox.table("alone/boards.csv").iter().filter(|row| row["solvable"] == "true") {
        let number = |column: &str| row[column].parse::<f64>().unwrap();
        let documented =
            1.25 * ((1.0 + number("luck_bits")) * number("search_states").powf(0.25)).log2();
        assert_eq!(row["difficulty"], format!("{documented:.2}"));
    }
}

#[test]
fn only_replaces_the_previous_set_and_says_what_went() {
    let sandbox = Sandbox::new();
    sandbox.feed("analyze", SIMPLE).ok();
    assert!(
        sandbox
            .feed("analyze --only boards", SIMPLE)
            .ok()
            .contains("Removed from the previous run: depths.csv")
    );
    assert!(sandbox.files("reports").keys().eq(["boards.csv", "errors.csv", "manifest.json"]));
    assert_eq!(sandbox.feed("analyze --quiet", SIMPLE).ok(), "");
}

#[test]
fn boards_csv_reads_back_and_runs_no_formula() {
    let sandbox = Sandbox::new();
    let names = ["=1+1", "+a", "-b", "@c", "'d", "''=e", "a,\"b\";c", "구슬"];
    sandbox
        .write("=in.txt", names.map(|name| format!("; {name}\n{SIMPLE}")).concat() + "1 2\nRO\n");
    sandbox.run("analyze =in.txt -o first").ok();
    sandbox.run("analyze first/boards.csv -o second").ok();
    assert_eq!(
        sandbox.column("first/boards.csv", "name"),
        ["'=1+1", "'+a", "'-b", "'@c", "''d", "'''=e", names[6], names[7], ""]
    );
    assert_eq!(sandbox.column("first/boards.csv", "source")[0], "'=in.txt");
    for column in ["name", "grid"] {
        assert_eq!(
            sandbox.column("first/boards.csv", column),
            sandbox.column("second/boards.csv", column)
        );
    }
}

#[test]
fn a_judge_folder_gives_each_board_once_in_natural_order() {
    let sandbox = Sandbox::new();
    for name in ["10.in", "2.in", "1.in", ".hidden.in", ".git/3.in"] {
        sandbox.write(&format!("tests/{name}"), SIMPLE);
    }
    sandbox.write("tests/1.out", "1\nR\n");
    sandbox.write("tests/picture.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\n##\n##\n");
    sandbox.run("graph tests/1.in -o tests/1.json").ok();
    #[cfg(unix)]
    sandbox.shell("ln -s . tests/loop; ln -s 2.in tests/twin.in; ln -s nowhere tests/broken; ln -s self tests/self; mkfifo tests/pipe").ok();
    for _ in 0..2 {
        sandbox.run("analyze tests -o tests/reports").fails(0, "Passed over");
        assert_eq!(sandbox.column("tests/reports/boards.csv", "name"), ["1", "2", "10"]);
    }
    sandbox.run("analyze tests/1.in tests/1.out").fails(1, "1.out: holds no board");
    sandbox.run("analyze tests/1.out -o nothing").fails(2, "nothing like a board");
    assert!(!sandbox.path("nothing").exists());
}

#[test]
fn the_terminal_shows_a_few_rejections_and_the_table_all() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .feed("analyze", &"; \x1b[31mred\n1 3\nR\x07.\n".repeat(30))
        .fails(1, "25 more, 30 rejected in all");
    assert!(ran.err.lines().count() == 6 && !ran.err.contains(['\x1b', '\x07']));
    assert_eq!(sandbox.table("reports/errors.csv").len(), 30);
}

#[test]
fn the_page_stays_small_and_holds_names_as_text() {
    let sandbox = Sandbox::new();
    let wide = format!(
        "; </script><img onerror=x>{{{{data}}}}\n256 256\nRO{}\n{}",
        "#".repeat(254),
        format!("{}\n", "#".repeat(256)).repeat(255)
    );
    sandbox.feed("analyze --only html", &wide.repeat(1000)).ok();
    let page = sandbox.read("reports/report.html");
    assert!(
        (4_000_000..10_000_000).contains(&page.len())
            && !page.contains("<img")
            && page.contains("onerror=x>{{data}}")
    );
}

#[test]
fn each_collection_has_the_totals_of_a_run_of_its_own() {
    let sandbox = Sandbox::with_data();
    sandbox.write("=bad.txt", format!("{SIMPLE}1 2\nR.\n"));
    let paths = ["data/pack.txt", "=bad.txt", "data/lessons.txt"];
    sandbox.run(&format!("analyze {} -o all", paths.join(" "))).fails(1, "no hole");
    assert_eq!(
        sandbox.column("all/collections.csv", "collection"),
        [paths[0], "'=bad.txt", paths[2]]
    );
    for (path, mut row) in paths.into_iter().zip(sandbox.table("all/collections.csv")) {
        sandbox.run(&format!("analyze {path} -o one"));
        let name = row.remove("collection").unwrap();
        assert!(
            sandbox
                .table("one/summary.csv")
                .iter()
                .all(|total| row[&total["metric"]] == total["value"])
        );
        for (part, whole) in
            [("collection_lengths", "lengths"), ("collection_depths", "depth_totals")]
        {
            let mut rows = sandbox.table(&format!("all/{part}.csv"));
            rows.retain_mut(|row| row.remove("collection").unwrap() == name);
            assert_eq!(rows, sandbox.table(&format!("one/{whole}.csv")));
        }
    }
    sandbox.run("analyze data --group-by file").ok();
    assert_eq!(sandbox.table("reports/collections.csv").len(), sandbox.files("data").len());
    assert_eq!(
        sandbox.column("reports/boards.csv", "collection"),
        sandbox.column("reports/boards.csv", "source")
    );
}

#[test]
fn changes_pair_boards_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "old.txt",
        "; same\nR.O/..B\n; twin\nRO/..\n; twin\nR./.O\n; spoilt\nRO/..\nRO/.B\n",
    );
    sandbox.write("new.txt", "; twin\nRO/..\n; spoilt\nR./..\n; same\nR.O/..B\n");
    sandbox.run("analyze old.txt new.txt --with changes").fails(1, "leaves out 1 board");
    let column = |name: &str| sandbox.column("reports/changes.csv", name).join(",");
    assert_eq!(
        ["name", "change", "moves_before", "moves_after"].map(column),
        ["twin,spoilt", "removed,changed", "2,1", ","]
    );
    sandbox.run("analyze old.txt --with changes").fails(2, "cannot compare 1 collection");
}

#[test]
fn a_board_that_is_rejected_on_both_sides_counts_as_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", "; good\nRO/..\n; bad\nR./..\n");
    sandbox.write("new.txt", "; good\nRO/..\n; bad\n.R/..\n");
    sandbox.run("analyze old.txt new.txt --with changes").fails(1, "new.txt");
    let changes = sandbox.read("reports/changes.csv");
    assert_eq!(Vec::from_iter(changes.lines().skip(1)), ["bad,changed,2,4,,,,,,,,,,,,,,,,"]);
}

#[test]
fn a_figure_is_spelled_alike_in_every_table() {
    let sandbox = Sandbox::with_data();
    sandbox.write("new.txt", "; another\nRO/..\n");
    sandbox.run("analyze data/lessons.txt new.txt --only boards,changes").ok();
    let mut in_boards = sandbox.column("reports/boards.csv", "difficulty");
    let mut in_changes = sandbox.column("reports/changes.csv", "difficulty_before");
    // The last row of each is the board that was added.
    in_boards.pop();
    in_changes.pop();
    assert!(in_boards.iter().any(|figure| figure.ends_with('0')));
    assert_eq!(in_changes, in_boards);
}

#[test]
fn a_sampled_page_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --size 6x6 --count 21000 --seed 1 -o a.txt").ok();
    let page = |threads: usize| {
        sandbox.run(&format!("analyze a.txt a.txt --only html --threads {threads}")).ok();
        sandbox.read("reports/report.html")
    };
    let one = page(1);
    assert!(one == page(5) && one.contains("\"stride\":4,\"hardest\":200"));
}

#[test]
fn the_reasons_and_the_traps_are_in_the_tables() {
    let sandbox = Sandbox::new();
    let boards = "R#O/.#B R../.O./... BR.O/#### ####/#RO#/#### R..B/##O# .R.B/#O## RO.";
    sandbox.feed("analyze", &format!("grid\n{}\n", boards.replace(' ', "\n"))).ok();
    let column = |name: &str| sandbox.column("reports/boards.csv", name).join(",");
    assert_eq!(column("obstacle"), "walled_off,never_steered,drops_blue,,,,");
    assert_eq!(column("walls"), "2,0,4,0,3,3,0");
    assert_eq!(column("blue_matters"), ",,,false,true,false,false");

    let lessons = Sandbox::with_data();
    lessons.run("analyze data/lessons.txt --with traps,states").ok();
    let (traps, states) = (lessons.table("reports/traps.csv"), lessons.table("reports/states.csv"));
    let entered =
        lessons.table("reports/unsolvable.csv").into_iter().filter(|row| row["entry"] == "true");
    let boards = |rows: &[_]| {
        std::collections::BTreeSet::from_iter(
            rows.iter()
                .map(|row: &std::collections::BTreeMap<String, String>| row["board"].clone()),
        )
    };
    assert!(!traps.is_empty() && boards(&traps) == boards(&Vec::from_iter(entered)));
    for trap in &traps {
        let is_it = |state: &&std::collections::BTreeMap<String, String>| {
            ["board", "red", "blue", "depth", "distance"]
                .iter()
                .all(|&column| state[column] == trap[column])
        };
        assert!(!states.iter().find(is_it).unwrap()["best_tilts"].contains(&trap["tilt"]));
    }
}

#[test]
fn what_a_search_does_not_settle_is_empty() {
    let sandbox = Sandbox::new();
    // Red can never reach the hole, but there are too many states behind the losing tilts to tell.
    let board = &sandbox.analyzed(include_str!("../unsettled-obstacle.txt"))[0];
    assert_eq!((&board["solvable"][..], &board["obstacle"][..]), ("false", ""));

    // It has 7 states, and far more without blue.
    let grid = "#######/##....#/#.#.RR#/#.#..B#/##.O..#/#...#.#/#######";
    sandbox.feed("analyze --max-states 7", grid).ok();
    let limited = &sandbox.table("reports/boards.csv")[0];
    assert_eq!((&limited["moves_without_blue"][..], &limited["blue_matters"][..]), ("", ""));
    assert_eq!(sandbox.analyzed(grid)[0]["blue_matters"], "true");
}
