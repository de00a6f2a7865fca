//! Sweeps, groups by columns, and what a dataset needs.

use std::collections::{BTreeMap, BTreeSet};

use crate::helpers::{Sandbox, Table};

const SWEEP: &str = "generate --size 6x6,10x7 --walls 0.1,0.25 --count 150 --seed 1";

fn sandbox_with_sweep() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SWEEP} -o study.txt")).ok();
    sandbox
}

fn numbers(rows: &[&BTreeMap<String, String>], column: &str) -> Vec<f64> {
    rows.iter().filter_map(|row| row[column].parse().ok()).collect()
}

fn pairs(table: &Table, [one, other]: [&str; 2]) -> Vec<String> {
    table.iter().map(|row| format!("{} {}", row[one], row[other])).collect()
}

#[test]
fn a_sweep_has_count_boards_for_each_combination_and_starts_as_a_single_run_does() {
    let sandbox = sandbox_with_sweep();
    let made = sandbox.read("study.txt");
    let expected = ["6 0.13", "6 0.25", "10 0.10", "10 0.25"].map(|it| vec![it; 150]).concat();
    assert_eq!(pairs(&sandbox.analyzed(&made), ["rows", "density"]), expected);
    assert!(
        made.starts_with(&sandbox.run("generate --size 6x6 --walls 0.1 --count 150 --seed 1").ok())
    );
    assert_eq!(sandbox.run(&format!("{SWEEP} --threads 1")).ok(), made);
}

#[test]
fn a_sweep_checks_each_combination_first_and_names_one_that_falls_short() {
    let sandbox = Sandbox::new();
    let refused =
        sandbox.run("generate --size 8x8,4x4 --walls 0.5 --seed 1").fails(2, "4x4 has 4 cells");
    assert_eq!(refused.out, "");
    let short = sandbox.run("generate --size 4x4,6x6 --walls 0 --count 5 --seed 1");
    let short = short.fails(1, "4x4 with walls 0: found 3 of 5 boards");
    assert_eq!(sandbox.analyzed(&short.out).len(), 3 + 5);
}

#[test]
fn a_sweep_goes_with_each_and_with_like() {
    let sandbox = Sandbox::new();
    let each = sandbox.run("generate --size 6x6,7x7 --moves 2..3 --each --seed 1").ok();
    assert_eq!(pairs(&sandbox.analyzed(&each), ["rows", "moves"]), ["6 2", "6 3", "7 2", "7 3"]);
    sandbox.write("mine.txt", "R.R./..#./...O");
    let like = sandbox.run("generate --like mine.txt --size 4x4,5x5 --seed 1").ok();
    assert_eq!(pairs(&sandbox.analyzed(&like), ["rows", "reds"]), ["4 2", "5 2"]);
}

#[test]
fn every_figure_of_a_group_follows_from_its_boards() {
    let sandbox = sandbox_with_sweep();
    sandbox.run("analyze study.txt --group-by Rows,density").ok();
    let boards = sandbox.table("reports/boards.csv");
    let groups = sandbox.table("reports/collections.csv");
    assert_eq!(
        pairs(&groups, ["by_rows", "by_density"]),
        ["6 0.13", "6 0.25", "10 0.10", "10 0.25"]
    );
    assert_eq!(groups[0]["collection"], "rows=6, density=0.13");
    for group in &groups {
        let all =
            Vec::from_iter(boards.iter().filter(|it| it["collection"] == group["collection"]));
        let solvable = Vec::from_iter(all.iter().copied().filter(|it| it["solvable"] == "true"));
        let sum = |column| numbers(&all, column).iter().sum::<f64>();
        let figure = |column: &str| group[column].parse::<f64>().unwrap();
        for (column, expected) in [
            ("solvable_share", solvable.len() as f64 / 150.0),
            ("unsolvable_state_share", sum("unsolvable_states") / sum("states")),
            ("mean_states", sum("states") / 150.0),
            ("mean_difficulty", sum("difficulty") / solvable.len() as f64),
        ] {
            assert!((figure(column) - expected).abs() < 0.00051, "{column}");
        }
        for share in ["solvable", "unsolvable_state"] {
            let ends = ["low", "share", "high"].map(|end| figure(&format!("{share}_{end}")));
            assert!(ends.is_sorted() && (0.01..0.2).contains(&(ends[2] - ends[0])), "{ends:?}");
        }
        for (among, column, value, board) in [
            (&solvable, "moves", "max_moves", "longest_board"),
            (&solvable, "difficulty", "max_difficulty", "hardest_board"),
            (&all, "states", "max_states", "largest_board"),
            (&solvable, "unsolvable_states", "max_stranded_states", "most_stranding_board"),
        ] {
            let most = numbers(among, column).into_iter().fold(0.0, f64::max);
            let first = among.iter().find(|it| it[column].parse() == Ok(most)).unwrap();
            assert_eq!((figure(value), &group[board]), (most, &first["board"]));
        }
    }
}

#[test]
fn groups_are_the_same_on_any_number_of_threads_and_with_any_reports() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --size 7x7 --count 4000 --seed 1 -o study.txt").ok();
    let analyze = "analyze study.txt --group-by obstacle,blue_matters,tier";
    sandbox.run(&format!("{analyze} --threads 1 -o one")).ok();
    sandbox.run(&format!("{analyze} --threads 5 -o five")).ok();
    sandbox.run(&format!("{analyze} --only collections -o few")).ok();
    assert!(sandbox.files("one") == sandbox.files("five"));
    assert_eq!(sandbox.read("one/collections.csv"), sandbox.read("few/collections.csv"));
    sandbox.run("analyze study.txt --group-by tier").ok();
    let tiers = sandbox.column("reports/collections.csv", "by_tier");
    assert!(tiers.starts_with(&["easy".into(), "medium".into()]) && tiers.ends_with(&["".into()]));
}

#[test]
fn our_columns_mix_with_own_ones_and_files_and_a_rejected_board_keeps_what_it_has() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.csv", "World,grid\nlava,R..O\nice,R.O\nlava,R.O\nice,R..\n");
    let folder = sandbox.path("in");
    let analyze = format!("analyze {} --group-by world,file,cols", folder.display());
    sandbox.run(&analyze).fails(1, "a.csv:5");
    let groups = sandbox.table("reports/collections.csv");
    assert_eq!(pairs(&groups, ["by_world", "by_cols"]), ["lava 3", "lava 4", "ice 3", "ice "]);
    assert!(groups[3]["by_file"].ends_with("a.csv") && groups[3]["rejected"] == "1");
    let page = sandbox.read("reports/report.html");
    assert!(page.contains("world=lava, file=a.csv, cols=3"));
    assert!(!page.contains(folder.to_str().unwrap()));
}

#[test]
fn bad_groupings_are_refused_and_leave_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("many.txt", "1 3\nR.O\n".repeat(10_001));
    sandbox.run("analyze many.txt --group-by board").fails(2, "more than 10,000 collections");
    sandbox.run("analyze many.txt --group-by rows,Rows").fails(2, "twice");
    sandbox.run("analyze many.txt --group-by rows,densty").fails(2, "obstacle, density");
    assert!(!sandbox.path("reports").exists());
    sandbox.write("enough.txt", "1 3\nR.O\n".repeat(10_000));
    sandbox.run("analyze enough.txt --group-by board").ok();
    assert_eq!(sandbox.table("reports/collections.csv").len(), 10_000);
    assert!(sandbox.read("reports/report.html").len() < 10_000_000);
}

#[test]
fn a_density_that_was_carried_into_an_older_table_stays_the_users() {
    let sandbox = Sandbox::new();
    sandbox.feed("analyze", "R.#/..O").ok();
    let ours = sandbox.read("reports/boards.csv");
    assert!(ours.ends_with(",0.17,0.000\n"), "{ours}");
    sandbox
        .write("older.csv", ours.replace(",unsolvable_share", "").replace(",0.17,0.000", ",high"));
    sandbox.run("select older.csv -o kept.csv").ok();
    assert_eq!(sandbox.column("kept.csv", "density_given"), ["high"]);
    assert!(!sandbox.run("select reports/boards.csv --format csv").ok().contains("_given"));
}

#[test]
fn edges_join_the_numbered_states_as_their_best_tilts_say() {
    let sandbox = Sandbox::new();
    sandbox.feed("analyze --with states,edges", ".#R./B.../O#..").ok();
    let states = sandbox.table("reports/states.csv");
    let edges = sandbox.table("reports/edges.csv");
    assert_eq!(edges.len().to_string(), sandbox.column("reports/boards.csv", "edges")[0]);
    let distance =
        |state: &str| states[state.parse::<usize>().unwrap()]["distance"].parse::<i32>().ok();
    for (number, state) in states.iter().enumerate() {
        assert_eq!(state["state"], number.to_string());
        let leaving = edges.iter().filter(|edge| edge["from"] == state["state"]);
        let nearer = distance(&state["state"]).map(|tilts| tilts - 1);
        let best = leaving.filter(|edge| nearer.is_some() && distance(&edge["to"]) == nearer);
        assert_eq!(String::from_iter(best.map(|edge| &*edge["tilt"])), state["best_tilts"]);
    }
}

#[test]
fn a_shuffle_follows_its_seed_and_a_sample_is_its_start() {
    let sandbox = sandbox_with_sweep();
    let grids = |options: &str| {
        let boards = sandbox.analyzed(&sandbox.run(&format!("select study.txt {options}")).ok());
        Vec::from_iter(boards.iter().map(|board| board["grid"].clone()))
    };
    let shuffled = grids("--shuffle --seed 1");
    assert_eq!(BTreeSet::from_iter(&shuffled), BTreeSet::from_iter(&grids("")));
    assert_ne!(shuffled, grids("--shuffle --seed 2"));
    assert_eq!(grids("--shuffle --seed 1 --take 100 --threads 1"), shuffled[..100]);
    let small = shuffled[..100].iter().filter(|grid| grid.starts_with("######/")).count();
    assert!((35..=65).contains(&small), "{small}");
    assert!(sandbox.run("select study.txt --shuffle").err.contains("Using --seed"));
}

#[test]
fn a_ground_is_excluded_wherever_its_marbles_are_and_however_it_is_turned() {
    let sandbox = Sandbox::new();
    sandbox.write("train.txt", "; plain\nR.#/.BO\n\n; maze\nR../.../+/.S$/.../+/|../...\n");
    for (grid, is_kept) in [
        ("..#/R.O", false),
        ("BR/.R/#O", false),
        ("#####/##R.#/#O..#/#####", false),
        ("R.#/.O.", true),
        (".R./.../+/$S./.../+/.|./...", false),
        (".R./.../+/$S./.../+/|../...", true),
        ("R../.../+/..$/.../+/|../...", true),
    ] {
        let kept = sandbox.feed("select --exclude train.txt", grid).out;
        assert_eq!(!kept.is_empty(), is_kept, "{grid}");
    }
    // Its ground needs no search.
    sandbox.write("large.txt", "R.#./.B../...O");
    assert_eq!(sandbox.feed("select --exclude large.txt --max-states 3", "..#./..../..RO").out, "");
}

#[test]
#[cfg(not(feature = "parquet"))]
fn without_its_feature_parquet_says_how_to_get_it() {
    let sandbox = Sandbox::new();
    sandbox.feed("analyze --format parquet", "R.O").fails(2, "--features parquet");
    assert!(!sandbox.path("reports").exists());
}
