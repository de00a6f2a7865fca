//! `tweak` and `edit`.

use proptest::prelude::*;

use crate::helpers::{SIMPLE, Sandbox, boards, bordered, headed, seeded};
use crate::naive::Naive;

const DULL: &str = "; draft\n7 7\n#######\n#R#...#\n#....B#\n#.....#\n#.O.#.#\n#.....#\n#######\n";

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_edit_is_listed_once_with_its_true_length(rows in boards(), has_border: bool) {
        let (sandbox, inside) = (Sandbox::new(), rows.concat());
        let shown = if has_border { bordered(&rows) } else { rows };
        sandbox.feed("tweak -o edits.csv", &headed(&shown)).ok();
        let (before, edits) = (shown.join("/"), sandbox.table("edits.csv"));
        let count = |symbols: &str| inside.matches(|cell| symbols.contains(cell)).count();
        prop_assert_eq!(edits.len(), count("#.") + count(".") * count("ORB"));
        let grids: std::collections::BTreeSet<_> = edits.iter().map(|edit| &edit["grid"]).collect();
        prop_assert_eq!(grids.len(), edits.len());
        for edit in &edits {
            let width = shown[0].len() + 1;
            let changes = before.chars().zip(edit["grid"].chars()).enumerate();
            let mut changed: Vec<_> = changes
                .filter(|(_, (old, new))| old != new)
                .map(|(at, (_, new))| (format!("r{}c{}", at / width, at % width), new))
                .collect();
            changed.retain(|(cell, new)| (cell, *new) != (&edit["from"], '.'));
            let kinds = [("wall", '#'), ("floor", '.'), ("hole", 'O'), ("red", 'R'), ("blue", 'B')];
            let symbol = kinds.iter().find(|(kind, _)| *kind == edit["edit"]).unwrap().1;
            prop_assert_eq!(changed, [(edit["cell"].clone(), symbol)]);
            let rows: Vec<_> = edit["grid"].split('/').map(String::from).collect();
            prop_assert_eq!(edit["moves"].parse().ok(), Naive::new(&rows).distances[0]);
        }
    }
}

#[test]
fn the_map_and_the_suggestions_agree_with_the_table() {
    let sandbox = Sandbox::new();
    sandbox.feed("tweak -o edits.csv", DULL).ok();
    let (edits, printed) = (sandbox.table("edits.csv"), sandbox.feed("tweak", DULL).ok());
    assert_eq!(printed, sandbox.feed("tweak --threads 1", DULL).ok());
    for toggle in edits.iter().filter(|edit| edit["from"].is_empty()) {
        let (row, col) = toggle["cell"].split_once('c').unwrap();
        let line =
            printed.lines().find(|line| line.trim().starts_with(&format!("{row} "))).unwrap();
        let wall = if toggle["edit"] == "floor" { "#" } else { "" };
        let moves = if toggle["moves"].is_empty() { "-" } else { &toggle["moves"] };
        let mark = line.split_whitespace().nth(1 + col.parse::<usize>().unwrap());
        assert_eq!(mark.unwrap(), format!("{wall}{moves}"));
    }
    for (title, options) in [
        ("Longer", "--moves 4.."),
        ("Shorter", "--moves ..2"),
        ("No longer strands", "--never-strands"),
    ] {
        let found =
            sandbox.feed(&format!("tweak {options}"), DULL).ok().matches("; draft, ").count();
        assert!(printed.contains(&format!("{title}: {found} edits\n")), "{printed}");
    }
}

#[test]
fn a_goal_is_offered_only_while_it_is_open() {
    let sandbox = Sandbox::new();
    let (plain, dull) =
        (sandbox.feed("tweak", "R..#/.#.B/..../.O..").ok(), sandbox.feed("tweak", DULL).ok());
    assert!(plain.contains("Blue now matters: ") && !dull.contains("Blue now matters"), "{plain}");
    let two_ways = sandbox.feed("tweak", "R../.../..O").ok();
    assert!(two_ways.contains("A single solution: ") && !two_ways.contains("Blue"), "{two_ways}");
    assert!(!dull.contains("A single solution") && !two_ways.contains("No longer strands"));
}

#[test]
fn an_unsolvable_board_gets_its_reason_and_its_repairs() {
    let sandbox = Sandbox::new();
    for (grid, reason) in [
        ("R#O./B#..", "red is walled off from the hole"),
        ("R.O/###/R..", "a red marble is walled off from the hole"),
        ("R..../...../..O../...../....B", "red can never be steered into the hole"),
        // Blue can drop here, but that is not what keeps red out.
        ("R...#/....#/..O.B/....#/....#", "red can never be steered into the hole"),
        ("BR.O/####", "every way into the hole drops blue too"),
        // Blue drops a tilt before red could.
        ("RB./##./##O", "every way into the hole drops blue too"),
    ] {
        let printed = sandbox
            .feed("tweak", &headed(&grid.split('/').map(String::from).collect::<Vec<_>>()))
            .ok();
        assert!(printed.starts_with(&format!("<stdin>:1: unsolvable, as {reason}\n")), "{printed}");
        assert!(printed.contains("Solvable: ") && !printed.contains("Longer"), "{printed}");
    }
}

#[test]
fn an_edit_past_the_limit_is_reported_and_the_rest_are_done() {
    let sandbox = Sandbox::new();
    let states = &sandbox.analyzed(DULL)[0]["states"];
    let map = sandbox
        .feed(&format!("tweak --max-states {states}"), DULL)
        .fails(1, "<stdin>:2 (wall at r");
    assert!(map.out.contains("? too many states") && map.out.contains("Longer: "), "{map:?}");
    sandbox
        .feed(&format!("tweak --max-states {states} -o some.csv"), DULL)
        .fails(1, "--max-states");
    assert!(sandbox.table("some.csv").len() > 5);
    assert_eq!(sandbox.feed("tweak --max-states 2", DULL).fails(1, "(draft)").out, "");
}

#[test]
fn it_takes_one_board_and_spares_its_input() {
    let sandbox = Sandbox::new();
    sandbox.write("two.txt", [SIMPLE, DULL].concat());
    sandbox.run("tweak two.txt").fails(2, "--board NUMBER");
    sandbox.run("tweak two.txt --board 2 -o two.txt --force").fails(2, "is an input");
    let best = sandbox.run("tweak two.txt --name draft --sort moves --descending --take 1").ok();
    assert_eq!(best, DULL.replace("draft", "draft, wall at r2c2").replace("#....B#", "#.#..B#"));
    sandbox.run("tweak two.txt --board 1 --moves 50..").fails(1, "no board matched");
}

#[test]
fn the_editor_opens_on_the_given_board_or_a_blank_one() {
    let sandbox = Sandbox::new();
    sandbox.run("edit -o page.html").ok();
    assert!(sandbox.read("page.html").contains(r#""file":{"name":"levels.txt""#));
    sandbox.feed("edit -o page.html", DULL).ok();
    let page = sandbox.read("page.html");
    assert!(page.contains(r#""draft""#));
    sandbox.feed("edit -o page.html", "grid,id\nRO/..,1,2\n").fails(1, "more cells");
    sandbox.feed("edit -o page.html", "no board here\n").fails(2, "nothing like a board");
    assert_eq!(sandbox.read("page.html"), page);
    sandbox.write("mine.html", "mine");
    sandbox.run("edit -o mine.html").fails(2, "--force");
}

#[test]
fn a_search_without_blue_that_gives_up_is_not_shown_as_unsolvable() {
    let grid = "#######/#.#...#/#....##/#...###/##R.R.#/#BO#.##/#######";
    let advice = Sandbox::new().feed("tweak --max-states 30", grid).out;
    assert!(advice.contains("? → 2") && !advice.contains("- → 2 "), "{advice}");
}
