//! `solve`, end to end.

use crate::helpers::{SIMPLE, Sandbox};

const TEN: &str = "5 6\n######\n##..B#\n#O.#R#\n#...##\n######\n";
const ELEVEN: &str = "6 7\n#######\n#B..#O#\n#..#..#\n##.#.##\n#.R...#\n#######\n";

#[test]
fn each_judge_gets_its_own_form() {
    let sandbox = Sandbox::new();
    let boards = [TEN, ELEVEN, "1 4\nBR.O\n"].concat();
    for (judge, answers) in [
        (13459, "1\n0\n0\n"),
        (13460, "10\n-1\n-1\n"),
        (15644, "10\nLDRULDRULU\n-1\n-1\n"),
        (15653, "10\n11\n-1\n"),
    ] {
        assert_eq!(sandbox.feed(&format!("solve --judge {judge}"), &boards).ok(), answers);
    }
    assert_eq!(
        sandbox.feed("solve --judge 13460", "1 3\nRRO\n").fails(1, "one of each").out,
        "error\n"
    );
    sandbox.feed("solve --judge 13460 --steps", TEN).fails(2, "cannot be used with");
}

#[test]
fn lines_follow_the_boards_and_the_limit() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .feed("solve --move-limit 10", &[TEN, "1 2\nR.\n", ELEVEN].concat())
        .fails(1, "no hole");
    assert_eq!(ran.out, "10 LDRULDRULU\nerror\n-1\n");
    sandbox.write("a.txt", SIMPLE);
    sandbox.write("b.txt", [SIMPLE, "; named\n", SIMPLE].concat());
    assert_eq!(sandbox.run("solve a.txt b.txt").ok(), "a: 1 R\nb.txt:1: 1 R\nnamed: 1 R\n");
    sandbox.run("solve a.txt missing.txt").fails(2, "missing.txt");
}

#[test]
fn all_solutions_are_as_many_as_analyze_counts() {
    let sandbox = Sandbox::with_data();
    assert_eq!(sandbox.feed("solve --all-solutions", "2 2\nR.\n.O\n").ok(), "2 DR\n2 RD\n");
    sandbox.run("analyze data").ok();
    let counts = sandbox.column("reports/boards.csv", "optimal_solutions");
    let lines: usize =
        counts.iter().map(|count| count.parse::<usize>().unwrap().clamp(1, 1000)).sum();
    assert_eq!(sandbox.run("solve data --all-solutions").ok().lines().count(), lines);
}

#[test]
fn play_says_how_the_tilts_end() {
    let sandbox = Sandbox::new();
    for (board, tilts, verdict) in [
        (SIMPLE, "r", "escaped in 1 tilt, optimal\n"),
        (SIMPLE, "RD", "escaped in 1 tilt; 1 tilt left over\n"),
        (SIMPLE, "URD", "escaped in 2 tilts, not optimal: the best is 1; 1 tilt left over\n"),
        (SIMPLE, "DL", "lost at tilt 2 (L): a blue marble drops\n"),
        (TEN, "LD", "not finished after 2 tilts\n"),
    ] {
        assert_eq!(sandbox.feed(&format!("solve --play {tilts}"), board).ok(), verdict);
    }
    sandbox.feed("solve --play LX", SIMPLE).fails(2, "tilt 2 is 'X'");
}

#[test]
fn steps_draw_each_tilt() {
    let drawn = Sandbox::new().feed("solve --steps", "2 2\nR.\n.O\n").ok();
    assert_eq!(
        drawn,
        "2 DR\n\nstart\nR.\n.O\n\ntilt 1: D\n..\nRO\n\ntilt 2: R, escaped\n..\n.O\n\n"
    );
}
