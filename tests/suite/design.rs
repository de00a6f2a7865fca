//! `generate` and `select`, checked through `analyze`.

use std::collections::{BTreeMap, BTreeSet};

use crate::helpers::{SIMPLE, Sandbox, Table};

type Row = BTreeMap<String, String>;

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or(f64::NAN)
}

fn numbers(table: &Table, column: &str) -> Vec<f64> {
    table.iter().map(|row| number(row, column)).collect()
}

#[test]
fn every_generated_board_meets_its_request() {
    type Check = fn(&Row) -> bool;
    let requests: [(&str, Check); 10] = [
        (
            "--size 8x8 --where moves=18..20 --where moves_without_blue=..6 --where states=80..",
            |row| {
                (18.0..=20.0).contains(&number(row, "moves"))
                    && number(row, "moves_without_blue") <= 6.0
                    && number(row, "states") >= 80.0
            },
        ),
        ("--size 5x9", |row| (&*row["rows"], &*row["cols"]) == ("5", "9")),
        ("--size 10x10 --moves 30..35", |row| (30.0..=35.0).contains(&number(row, "moves"))),
        ("--size 8x8 --moves ..2 --can-strand", |row| {
            number(row, "moves") <= 2.0 && row["unsolvable_states"] != "0"
        }),
        ("--size 8x8 --moves 20 --one-solution --never-strands", |row| {
            row["moves"] == "20"
                && row["optimal_solutions"] == "1"
                && row["unsolvable_states"] == "0"
        }),
        ("--size 7x7 --tier expert", |row| row["tier"] == "expert"),
        ("--size 7x7 --tier medium..hard", |row| ["medium", "hard"].contains(&&*row["tier"])),
        ("--size 7x7 --unsolvable", |row| row["solvable"] == "false"),
        ("--size 7x7 --reds 2 --blues 3 --moves 20..", |row| {
            (&*row["reds"], &*row["blues"]) == ("2", "3") && number(row, "moves") >= 20.0
        }),
        ("--size 10x10 --walls 0.25 --moves 25..", |row| {
            row["grid"].matches('#').count() == 36 + 16 && number(row, "moves") >= 25.0
        }),
    ];
    let sandbox = Sandbox::new();
    for (request, is_met) in requests {
        let generate = |threads: usize| {
            sandbox.run(&format!("generate {request} --count 12 --seed 3 --threads {threads}")).ok()
        };
        let text = generate(1);
        let boards = sandbox.analyzed(&text);
        assert!(boards.iter().all(is_met) && text == generate(4), "{request}");
        assert_eq!(
            boards.iter().map(|row| &row["fingerprint"]).collect::<BTreeSet<_>>().len(),
            12,
            "{request}"
        );
    }
}

/// How often each of `OXSrb` stands in the second layer; a lone hole counts too.
fn tile_counts(row: &Row) -> [usize; 5] {
    ['O', 'X', 'S', 'r', 'b'].map(|tile| row["grid"].matches(tile).count())
}

#[test]
fn generated_tiles_are_as_many_as_asked_under_every_constraint() {
    type Check = fn(&Row) -> bool;
    let requests: [(&str, [usize; 5], Check); 9] = [
        ("--size 6x7 --holes 3 --pits 2 --sticky 4", [3, 2, 4, 0, 0], |_| true),
        ("--size 7x7 --holes 2 --moves 12..13", [2, 0, 0, 0, 0], |row| {
            (12.0..=13.0).contains(&number(row, "moves"))
        }),
        ("--size 7x7 --pits 2 --unsolvable", [1, 2, 0, 0, 0], |row| row["solvable"] == "false"),
        ("--size 7x7 --sticky 3 --tier hard --walls 0.2", [1, 0, 3, 0, 0], |row| {
            row["tier"] == "hard" && row["grid"].matches('#').count() == 2 * (24 + 5)
        }),
        (
            "--size 6x6 --red-targets 1 --blue-targets 1 --moves 8.. --one-solution --never-strands",
            [0, 0, 0, 1, 1],
            |row| {
                number(row, "moves") >= 8.0
                    && (&*row["optimal_solutions"], &*row["unsolvable_states"]) == ("1", "0")
            },
        ),
        ("--size 6x6 --blue-targets 1 --pits 1 --can-strand", [0, 1, 0, 0, 1], |row| {
            row["solvable"] == "true" && row["unsolvable_states"] != "0"
        }),
        ("--size 6x6 --sticky 2 --longest --effort 4000", [1, 0, 2, 0, 0], |row| {
            number(row, "moves") >= 5.0
        }),
        // Three of four drafts are won before any tilt.
        ("--size 4x5 --reds 3 --blues 0 --red-targets 1 --pits 2", [0, 2, 0, 1, 0], |_| true),
        // Both marbles have to start on sticky cells.
        ("--size 4x5 --sticky 5", [1, 0, 5, 0, 0], |_| true),
    ];
    let sandbox = Sandbox::new();
    for (request, tiles, is_met) in requests {
        let generate = |threads: usize| {
            sandbox.run(&format!("generate {request} --count 4 --seed 3 --threads {threads}")).ok()
        };
        let text = generate(1);
        let boards = sandbox.analyzed(&text);
        assert!(boards.len() == 4 && text == generate(3), "{request}");
        assert!(boards.iter().all(|row| tile_counts(row) == tiles && is_met(row)), "{request}");
    }
}

#[test]
fn generated_tiles_come_in_each_length() {
    let sandbox = Sandbox::new();
    let request = "generate --size 6x6 --red-targets 1 --sticky 1 --moves 1..9 --each --count 2";
    let boards = sandbox.analyzed(&sandbox.run(&format!("{request} --seed 1")).ok());
    let lengths = (1..=9).flat_map(|moves| [f64::from(moves); 2]);
    assert_eq!(numbers(&boards, "moves"), Vec::from_iter(lengths));
    assert!(boards.iter().all(|row| tile_counts(row) == [0, 0, 1, 1, 0]));
}

#[test]
fn generated_tiles_that_cannot_be_are_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    let most = usize::MAX;
    for (request, cause) in [
        ("--holes 1 --red-targets 1", "holes or targets, never both"),
        ("--holes 0 --sticky 1", "needs a hole, a target or a coin"),
        ("--red-targets 2", "1 red marble cannot cover 2 red targets"),
        ("--blues 0 --blue-targets 1", "0 blue marbles cannot cover 1 blue target"),
        ("--holes 4 --pits 4", "too few for 4 holes, 4 pits, 2 marbles and 0 walls"),
        ("--sticky 9", "too few for the hole, 9 sticky cells,"),
        ("--sticky 5 --walls 0.5", "and 5 walls"),
        ("--reds 9 --blues 0 --red-targets 1", "9 marbles, a cell to roll to"),
        (&format!("--holes {most} --pits {most} --sticky {most} --walls 1"), "too few for"),
        (&format!("--red-targets {most} --blue-targets {most}"), "cannot cover"),
        ("--red-targets 1 --where moves_without_blue=1..", "empty on a board with targets"),
        ("--pits 1 --split tests --judge 13460", "no pit, sticky cell or target"),
    ] {
        sandbox.run(&format!("generate --size 5x5 --seed 1 {request}")).fails(2, cause);
    }
}

#[test]
fn generated_walls_leave_room_on_a_crowded_board() {
    let sandbox = Sandbox::new();
    for (request, wanted) in [
        ("--size 7x9 --reds 16 --blues 16", [('R', 16), ('B', 16)]),
        ("--size 7x7 --holes 12 --pits 11", [('O', 12), ('X', 11)]),
    ] {
        let boards = sandbox.run(&format!("generate {request} --count 5 --seed 1")).ok();
        for (symbol, count) in wanted {
            assert_eq!(boards.matches(symbol).count(), 5 * count, "{boards}");
        }
    }
}

#[test]
fn a_seed_means_these_boards() {
    let sandbox = Sandbox::new();
    for (request, board) in [
        ("--size 5x6", "5 6 ###### #..O.# #..#.# #.RB.# ######"),
        ("--size 5x6 --holes 1 --pits 0", "5 6 ###### #..O.# #..#.# #.RB.# ######"),
        ("--size 6x6 --moves 8..9", "6 6 ###### #.R..# #....# #B#.## #.#.O# ######"),
        (
            "--size 8x8 --moves 25..",
            "8 8 ######## #..#...# ##.##O.# #....#R# #.####B# #...#..# ##....## ########",
        ),
        (
            "--size 6x6 --reds 2 --longest --effort 3000",
            "6 6 ###### ###..# #B...# #R#.## #R#.O# ######",
        ),
    ] {
        assert_eq!(
            sandbox.run(&format!("generate {request} --seed 7")).ok().trim().replace('\n', " "),
            board
        );
    }
}

#[test]
fn the_chosen_seed_is_printed_and_repeats_the_run() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("generate --size 9x9 --count 3");
    assert_eq!(
        sandbox
            .run(&format!(
                "generate --size 9x9 --count 3 {}",
                first.err.trim_start_matches("Using")
            ))
            .ok(),
        first.out
    );
}

#[test]
fn longest_reaches_the_proven_maximum_of_a_small_size() {
    let sandbox = Sandbox::new();
    let boards = sandbox
        .analyzed(&sandbox.run("generate --size 5x5 --longest --effort 20000 --seed 1").ok());
    assert_eq!(numbers(&boards, "moves"), [7.0]);
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_longest_so_far() {
    crate::helpers::let_children_hear_ctrl_c();
    let sandbox = Sandbox::new();
    let search =
        "tiltgraph generate --size 20x20 --longest --seconds 600 --seed 1 -o best.txt 2> log";
    // The search is in the foreground, because a shell has its background jobs ignore Ctrl-C.
    sandbox
        .shell(&format!(
            "(until grep -qs 'so far' log; do sleep 0.1; done; kill -INT $$) & exec {search}"
        ))
        .ok();
    assert!(numbers(&sandbox.analyzed(&sandbox.read("best.txt")), "moves")[0] > 5.0);
}

#[test]
fn an_impossible_request_ends_and_keeps_what_it_found() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --size 4x4 --moves 50").fails(1, "found 0 of 1 board");
    assert_eq!(
        sandbox
            .analyzed(
                &sandbox.run("generate --size 4x4 --count 100").fails(1, "found 6 of 100").out
            )
            .len(),
        6
    );
    for (request, cause) in [
        ("3x4", "too few"),
        ("9x9 --walls 1", "too few"),
        ("9x9 --reds 17 --blues 16", "too many"),
        ("9x9 --moves 5..3", "lower end first"),
        ("9x9 --moves 0", "at least 1"),
    ] {
        sandbox.run(&format!("generate --size {request}")).fails(2, cause);
    }
}

#[test]
fn select_filters_sorts_and_takes() {
    let sandbox = Sandbox::with_data();
    let names = |options: &str| -> Vec<String> {
        let text = sandbox.run(&format!("select data/lessons.txt {options}")).ok();
        text.lines().filter_map(|line| line.strip_prefix("; ")).map(String::from).collect()
    };
    assert_eq!(names("--moves 10..11"), ["exactly ten tilts", "eleven tilts"]);
    assert_eq!(names("--unsolvable --take 1"), ["blue follows red in"]);
    assert_eq!(names("--sort moves --descending --take 2"), ["four marbles", "eleven tilts"]);
    assert_eq!(names("--sort moves")[13..], ["blue follows red in", "walled off"]);
    assert_eq!(names("data/lessons.txt --dedupe"), names(""));
    assert_eq!(
        sandbox.feed("select --dedupe", &format!("{SIMPLE}5 1\nB\n.\nO\n.\nR\n")).ok(),
        SIMPLE
    );
    sandbox.run("select data/lessons.txt --moves 99").fails(1, "no board matched");
    sandbox.run("select data/lessons.txt --ramp 99").fails(1, "only 13 of 99");
}

#[test]
fn a_ramp_rises_in_even_steps() {
    let sandbox = Sandbox::with_data();
    let all = numbers(&sandbox.analyzed(&sandbox.read("data/pack.txt")), "difficulty");
    let ramp = numbers(
        &sandbox.analyzed(&sandbox.run("select data/pack.txt --ramp 9").ok()),
        "difficulty",
    );
    let step = (all[all.len() - 1] - all[0]) / 8.0;
    assert!(all.is_sorted() && ramp.len() == 9);
    assert!(ramp.windows(2).all(|pair| (pair[1] - pair[0] - step).abs() < step / 3.0), "{ramp:?}");
}

#[test]
#[cfg(unix)]
fn take_stops_reading_an_endless_stream() {
    let ran = Sandbox::new().shell("tiltgraph generate --size 9x9 --count 9999999999 --seed 1 | tiltgraph select --moves 9 --take 3 | tiltgraph solve");
    assert_eq!(ran.ok().lines().filter(|line| line.starts_with("9 ")).count(), 3);
}

#[test]
fn split_writes_judge_tests_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    let split = "select --split tests --judge 15644";
    sandbox.feed(split, "; name\n1 5\nR.O.B\n1 3\nRRO\n1 3\nRBO\n").fails(1, "one of each");
    assert_eq!(
        ["1.in", "1.out", "2.out"].map(|file| sandbox.read(&format!("tests/{file}"))),
        [SIMPLE, "1\nR\n", "-1\n"]
    );
    sandbox.feed(split, SIMPLE).fails(2, "--force");
    sandbox.run("select tests --split tests --force").fails(2, "is an input");
    let before = sandbox.files("tests");
    sandbox.feed("select --split tests --force -q", SIMPLE).fails(2, "(2.in, 2.out): remove them");
    assert!(sandbox.files("tests") == before);
    for file in ["tests/2.in", "tests/2.out"] {
        std::fs::remove_file(sandbox.path(file)).unwrap();
    }
    sandbox.feed("select --split tests --force", SIMPLE).ok();
    assert!(!sandbox.path("tests/1.out").exists());
}

#[test]
fn every_numeric_column_sorts_both_ways() {
    let sandbox = Sandbox::with_data();
    sandbox.run("analyze data/lessons.txt").ok();
    let boards = sandbox.table("reports/boards.csv");
    for column in tiltgraph::Column::ALL.iter().filter(|column| column.is_numeric()) {
        for (option, sign) in [("", 1.0), ("--descending", -1.0)] {
            let key =
                |row: &&Row| row[column.name()].parse().map_or(f64::MAX, |value: f64| sign * value);
            let mut sorted: Vec<&Row> = boards.iter().collect();
            sorted.sort_by(|one, other| key(one).total_cmp(&key(other)));
            let text =
                sandbox.run(&format!("select data/lessons.txt --sort {column} {option}")).ok();
            let names = text.lines().filter_map(|line| line.strip_prefix("; "));
            assert!(names.eq(sorted.iter().map(|row| &row["name"])), "{column} {option}");
        }
    }
}

#[test]
fn where_takes_any_numeric_column_with_its_ends_included() {
    let sandbox = Sandbox::with_data();
    let boards = sandbox.analyzed(&sandbox.read("data/lessons.txt"));
    for column in tiltgraph::Column::ALL
        .iter()
        .filter(|column| column.is_numeric())
        .map(|column| column.name())
    {
        let value = boards.iter().map(|row| &row[column]).rfind(|value| !value.is_empty()).unwrap();
        let wanted =
            boards.iter().filter(|row| number(row, column) >= value.parse().unwrap()).count();
        let found =
            sandbox.run(&format!("select data/lessons.txt --where {column}={value}..")).ok();
        assert_eq!(found.matches(';').count(), wanted, "{column}");
    }
    for (condition, cause) in [
        ("tier=1", "tier= and one of easy, medium"),
        ("moves=2.5", "no value"),
        ("moves=x", "COLUMN=A..B"),
    ] {
        sandbox.run(&format!("select data --where {condition}")).fails(2, cause);
    }
}

#[test]
fn a_ramp_keeps_own_levels_and_varies_the_openings() {
    let sandbox = Sandbox::with_data();
    sandbox.run("select data/lessons.txt --moves 10.. -o own.txt").ok();
    sandbox.run("generate --size 8x8 --moves 3.. --count 3000 --seed 1 -o made.txt").ok();
    let ramp =
        sandbox.analyzed(&sandbox.run("select made.txt own.txt --ramp 16 --keep own.txt").ok());
    assert!(ramp.len() == 16 && numbers(&ramp, "difficulty").is_sorted());
    assert_eq!(ramp.iter().filter(|row| !row["name"].is_empty()).count(), 3);
    // At the hard end there are too few boards to choose from.
    assert!(ramp[..10].windows(2).all(|pair| pair[0]["solution"][..1] != pair[1]["solution"][..1]));
    sandbox.run("select made.txt --ramp 2 --keep own.txt").fails(2, "cannot keep 3 boards");
    sandbox
        .run("select made.txt --ramp 9 --keep own.txt -o own.txt --force")
        .fails(2, "is an input");
}

#[test]
fn tidying_walls_up_what_no_marble_touches_and_keeps_the_graph() {
    let sandbox = Sandbox::new();
    // The middle is never crossed, and the cell on the right is walled off.
    let tidy = sandbox.feed("select --tidy", "5 7\n#######\n#R..#.#\n#...###\n#..O###\n#######\n");
    assert!(tidy.ok().contains("#R..###\n#.#.###\n#..O###"));

    let boards = sandbox.run("generate --size 9x9 --count 300 --seed 4").ok();
    let tidy = sandbox.feed("select --tidy", &boards).ok();
    assert!(tidy.matches('#').count() > boards.matches('#').count());
    let (before, after) = (sandbox.analyzed(&boards), sandbox.analyzed(&tidy));
    for column in ["rows", "states", "edges", "moves", "unsolvable_states", "optimal_solutions"] {
        assert!(
            before.iter().map(|row| &row[column]).eq(after.iter().map(|row| &row[column])),
            "{column}"
        );
    }
    assert_eq!(sandbox.feed("select --tidy", &tidy).ok(), tidy);
}

#[test]
fn excluded_boards_stay_out_even_in_a_tidier_form() {
    let sandbox = Sandbox::new();
    let request = "generate --size 6x6 --moves 4.. --count 60 --seed 2";
    let seen = sandbox.run(request).ok();
    sandbox.write("seen.txt", sandbox.feed("select --tidy", &seen).ok());
    assert_eq!(sandbox.feed("select --exclude seen.txt", &seen).out, "");

    let prints = |boards: &str| -> BTreeSet<String> {
        let tidy = sandbox.feed("select --tidy", boards).ok();
        sandbox.analyzed(&tidy).iter().map(|row| row["fingerprint"].clone()).collect()
    };
    let fresh = sandbox.run(&format!("{request} --exclude seen.txt")).ok();
    assert_eq!(sandbox.analyzed(&fresh).len(), 60);
    assert!(prints(&fresh).is_disjoint(&prints(&seen)));
}

#[test]
fn each_length_gets_its_count_at_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let request = "generate --size 8x8 --moves 2..13 --each --count 25 --seed 3";
    let boards = sandbox.run(&format!("{request} --threads 1")).ok();
    let mut counts = BTreeMap::new();
    for moves in numbers(&sandbox.analyzed(&boards), "moves") {
        *counts.entry(moves as usize).or_insert(0) += 1;
    }
    assert_eq!(counts, (2..=13).map(|moves| (moves, 25)).collect());
    assert_eq!(sandbox.run(&format!("{request} --threads 5")).ok(), boards);
    sandbox.run("generate --size 8x8 --moves 2.. --each").fails(2, "--each");
}

#[test]
fn generate_keeps_to_the_limit_on_states() {
    use tiltgraph::{Context, Entry, GenerateOptions, Pack, Size};

    let states_of_boards = |options: &GenerateOptions, max_states: usize| {
        let (mut context, mut boards) = (Context::default(), Vec::<Entry>::new());
        context.max_states = max_states;
        tiltgraph::generate(options, Pack::Memory(&mut boards), &context).unwrap();
        let mut states = Vec::new();
        tiltgraph::analyze_all(boards.into_iter().map(Ok), |result| {
            states.push(result.unwrap().1.states);
            Ok(())
        })
        .unwrap();
        states
    };
    for moves in [None, Some(3..=6)] {
        let mut options = GenerateOptions::new(Size { rows: 8, cols: 8 }, 1);
        (options.count, options.constraints.moves) = (20, moves);
        let unlimited = states_of_boards(&options, Context::default().max_states);
        assert!(unlimited.iter().any(|&states| states > 25), "{unlimited:?}");
        assert_eq!(states_of_boards(&options, 100_000), unlimited);
        let limited = states_of_boards(&options, 25);
        assert!(limited.len() == 20 && limited.iter().all(|&states| states <= 25), "{limited:?}");
    }
}

#[test]
fn a_ramp_prefers_solutions_that_it_does_not_have() {
    let sandbox = Sandbox::new();
    for seed in 1..=3 {
        let made = sandbox
            .run(&format!("generate --size 7x7 --moves 3..6 --count 500 --seed {seed}"))
            .ok();
        let ramp = sandbox.analyzed(&sandbox.feed("select --tidy --dedupe --ramp 15", &made).ok());
        let turns =
            ["DLRU", "DRLU", "ULRD", "URLD", "LDUR", "LUDR", "RDUL", "RUDL"].map(str::as_bytes);
        let turned = |tilts: &str, turn: &[u8]| -> Vec<u8> {
            tilts.chars().map(|tilt| turn["DLRU".find(tilt).unwrap()]).collect()
        };
        let routes = ramp
            .iter()
            .map(|row| turns.map(|turn| turned(&row["solution"], turn)).into_iter().min());
        let routes = std::collections::BTreeSet::from_iter(routes).len();
        assert!(
            routes >= 12 && numbers(&ramp, "difficulty").is_sorted(),
            "{routes} with seed {seed}"
        );
    }
}
