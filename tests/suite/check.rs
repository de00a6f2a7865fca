//! `check` on real processes. The solver shares no code with the catalogue.
#![cfg(unix)]

use std::process::Command;
use std::sync::LazyLock;

use crate::helpers::{Ran, Sandbox, project};

pub static SOLVER: LazyLock<String> = LazyLock::new(|| {
    let solver = format!("{}/solver", env!("CARGO_TARGET_TMPDIR"));
    let draft = format!("{solver}-{}", std::process::id());
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "--edition=2024", "-o", &draft]).arg(project("tests/solvers/solver.rs"));
    assert!(rustc.status().unwrap().success());
    std::fs::rename(draft, &solver).unwrap();
    solver
});

/// Faults of the solver that can be confined to one direction, and their names in the catalogue.
pub const DIRECTED: [(&str, &str); 10] = [
    ("early-win", "win-before-blue"),
    ("give-up", "gives-up-on-blue"),
    ("break-on-blue", "blue-ends-the-loop"),
    ("plugged-hole", "dropped-red-blocks"),
    ("red-first", "red-moves-first"),
    ("blue-first", "blue-moves-first"),
    ("wrong-step-back", "front-steps-back"),
    ("skip-red-stuck", "skips-if-red-stays"),
    ("skip-blue-stuck", "skips-if-blue-stays"),
    ("short-slide", "slide-cut-short"),
];
pub const UNDIRECTED: [(&str, &str); 11] = [
    ("red-alone", "visited-red-alone"),
    ("each-apart", "visited-apart"),
    ("confused", "visited-colours-confused"),
    ("colliding-keys", "visited-keys-collide"),
    ("dfs", "depth-first-visited"),
    ("limit-9", "limit-9"),
    ("limit-11", "limit-11"),
    ("eleventh-first", "limit-checked-late"),
    ("swapped-loop", "sides-mixed-in-a-loop"),
    ("swapped-bound", "sides-mixed-in-a-bound"),
    ("swapped-index", "sides-mixed-in-an-index"),
];

/// So much time that what is found does not depend on how busy the machine is.
const UNHURRIED: &str = "--seconds 3600 --timeout 300";

pub fn check(sandbox: &Sandbox, options: &str, judge: &str, fault: &str) -> Ran {
    let mut command = sandbox.command(&format!("check {options} --judge {judge} --seed 1 --"));
    command.arg(&*SOLVER).arg(judge).args(fault.split_whitespace());
    Ran::of(command, "")
}

/// Checks that the counterexample is a true one, and returns its area and the report.
fn counterexample(judge: &str, fault: &str) -> (usize, String) {
    let sandbox = Sandbox::new();
    let report =
        check(&sandbox, &format!("-o failing.in {UNHURRIED}"), judge, fault).fails(1, "").out;
    let board = sandbox.read("failing.in");
    let answer = |fault: &str| {
        let mut solver = Command::new(&*SOLVER);
        solver.arg(judge).args(fault.split_whitespace());
        Ran::of(solver, &board).out
    };
    assert_ne!(answer(fault), answer(""), "{report}");
    assert!(report.contains(&board));
    let audit = sandbox.run(&format!("audit failing.in --judge {judge}")).out;
    assert!(audit.contains("1 valid, 0 invalid"), "{audit}");
    (board.lines().skip(1).map(str::len).sum(), report)
}

#[test]
fn each_wrong_solver_gets_a_small_true_board_and_its_name() {
    let everywhere = DIRECTED
        .iter()
        .chain(&UNDIRECTED)
        .map(|(fault, name)| (fault.to_string(), name.to_string()));
    let one_way = DIRECTED
        .iter()
        .zip("DRU".chars().cycle())
        .map(|((fault, name), tilt)| (format!("{fault} {tilt}"), format!("{name} ({tilt} only)")));
    let mut areas = Vec::new();
    for (fault, name) in everywhere.chain(one_way) {
        let (area, report) = counterexample("13460", &fault);
        assert!(report.contains(&format!("Mistake: {name}, ")), "{fault}: {report}");
        areas.push(area);
    }
    areas.sort();
    assert!(areas[areas.len() / 2] <= 30, "{areas:?}");
}

#[test]
fn the_other_problems_are_judged_by_their_own_answers() {
    assert!(counterexample("13459", "early-win L").1.contains("win-before-blue (L only)"));
    assert!(counterexample("15653", "limit-11").1.contains("Expected  12\nGot       -1"));
    let report = counterexample("15644", "wrong-letters").1;
    assert!(report.contains("Played    ") && report.contains("Mistake: unknown"), "{report}");
}

#[test]
fn a_mistake_that_is_not_in_the_catalogue_gets_no_name() {
    let report = counterexample("13460", "odd").1;
    assert!(report.contains("It fails on ") && report.contains("Mistake: unknown"), "{report}");
}

#[test]
fn a_guess_is_one_mistake_that_the_solver_has() {
    let report = counterexample("13460", "odd+early-win").1;
    assert!(report.contains("not certain. A guess: win-before-blue. It would cause"), "{report}");
    // It fails on most boards of every shape, which a mistake that misreads them would excuse.
    let report = counterexample("13460", "red-column+wrong-step-back+blue-stays").1;
    assert!(!report.contains("sides-") && !report.contains("going by"), "{report}");
}

#[test]
fn answers_that_ignore_the_puzzle_get_no_name() {
    for (solver, how) in [
        ("cat > /dev/null; echo 7", "it always answers 7"),
        ("tail -n +2 | sed 's/[^#]/0 /g; s/#/1 /g'", "it always answers 1"),
        ("read rows rest; echo $rows", "they go by its size alone"),
    ] {
        let sandbox = Sandbox::new();
        let mut command =
            sandbox.command(&format!("check --judge 13460 --seed 1 {UNHURRIED} -- sh -c"));
        command.arg(solver);
        let report = Ran::of(command, "").fails(1, "").out;
        assert!(
            report.contains(&format!("do not depend on the board as a solver's would: {how}")),
            "{report}"
        );
        assert!(!report.contains("Mistake"), "{report}");
    }
}

#[test]
fn mistakes_that_come_together_are_all_named() {
    for (faults, names) in [
        ("early-win+limit-11", &["win-before-blue", "limit-11"][..]),
        (
            "red-first+one-more+zero-for-none",
            &["red-moves-first", "counts-one-too-many", "wrong-impossible"],
        ),
        ("wrong-step-back LR", &["front-steps-back (L and R only)"]),
        ("wrong-step-back LU", &["front-steps-back (L and U only)"]),
        ("each-apart+limit-11", &["visited-apart", "limit-11"]),
        ("stack+early-win", &["queue-is-a-stack", "win-before-blue"]),
        ("no-turning-back+red-first+limit-9", &["red-moves-first", "limit-9"]),
    ] {
        let report = counterexample("13460", faults).1;
        let line = report.lines().find(|line| line.contains("going by")).expect(&report);
        assert!(names.iter().all(|name| line.contains(name)), "{report}");
        assert_eq!(line.matches(", ").count(), names.len(), "{report}");
    }
}

#[test]
fn extra_output_is_shown_and_the_logic_behind_it_is_checked() {
    for (faults, parts) in [
        ("prompt", ["Remove    Enter 2 numbers:", "That is right on"]),
        ("timing+limit-9", ["Remove    took 12 ms", "Mistake: limit-9, going by"]),
    ] {
        let report = check(&Sandbox::new(), UNHURRIED, "13460", faults).fails(1, "").out;
        assert!(
            report.starts_with("Extra output") && parts.iter().all(|part| report.contains(part)),
            "{report}"
        );
    }
}

#[test]
fn a_slow_solver_gets_no_certain_name_and_is_told_that_time_ran_out() {
    let solver = format!("sh -c 'sleep 0.1; exec \"$0\" 13460 limit-11' '{}'", *SOLVER);
    let script = format!("tiltgraph check --judge 13460 --seconds 8 --threads 2 -- {solver}");
    let report = Sandbox::new().shell(&script).fails(1, "").out;
    let (_, rest) = report.split_once("The time ran out after ").expect(&report);
    let words = Vec::from_iter(rest.split(' '));
    assert!(words[0].parse::<u32>().unwrap() < words[2].parse().unwrap(), "{report}");
    assert!(!report.contains("going by"), "{report}");
}

#[test]
fn right_solvers_pass_however_they_end_their_lines_or_choose_their_tilts() {
    for (judge, habit) in
        [("13459", "no-newline"), ("13460", "chatty"), ("15644", "padded"), ("15653", "")]
    {
        let report = check(&Sandbox::new(), "--count 450", judge, habit).ok();
        assert!(report.starts_with("No failure on 450 boards. That is no proof"), "{report}");
    }
}

#[test]
fn failures_other_than_a_wrong_answer_have_verdicts_of_their_own() {
    for (fault, timeout, verdict) in [
        ("crash", 60.0, "Crash"),
        ("hang", 0.5, "Time-out"),
        ("flood", 60.0, "Too much output"),
        ("deaf", 60.0, "The solver never read its input"),
    ] {
        let options = format!("--timeout {timeout} --seconds 2");
        let report = check(&Sandbox::new(), &options, "13460", fault).fails(1, "").out;
        assert!(report.starts_with(verdict), "{report}");
    }
}

#[test]
fn given_boards_are_tried_and_the_failing_one_is_named() {
    let sandbox = Sandbox::with_data();
    sandbox.run("select data/lessons.txt --take 13 -o pairs.txt").ok();
    assert!(check(&sandbox, "pairs.txt", "13460", "").ok().contains("on 13 boards"));
    let report = check(&sandbox, "pairs.txt", "13460", "limit-9").fails(1, "").out;
    assert!(report.contains("(exactly ten tilts)"), "{report}");
    check(&sandbox, "data/lessons.txt", "13460", "").fails(1, "takes one of each");
}

#[test]
fn the_command_meets_no_shell_and_its_output_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.shell("tiltgraph check --judge 13460 -- 'touch made'").fails(2, "cannot run");
    assert!(!sandbox.path("made").exists());
    let script = r#"tiltgraph check --judge 13460 -- sh -c 'cat >/dev/null; printf "\033[2J"'"#;
    let report = sandbox.shell(script).fails(1, "").out;
    assert!(report.contains("[2J") && !report.contains('\x1b'), "{report}");
}

/// Goes on once a solver has made the file `started`, and fails if none does.
const AWAIT_SOLVER: &str =
    "for _ in $(seq 600); do [ -e started ] && break; sleep 0.1; done; test -e started";

#[test]
fn no_process_of_a_solver_outlives_the_run() {
    let solver = "sh -c '(echo began >&3; : > started; sleep 20; echo survived >&3) & wait'";
    let check = "tiltgraph check --judge 13460";
    let timed_out = format!("{check} --timeout 1 --seconds 1 -- {solver}");
    let ended = |signal| format!("{check} -- {solver} & {AWAIT_SOLVER}; kill -{signal} $!; wait");
    for script in [timed_out, ended("TERM"), ended("HUP")] {
        // `cat` ends only when every holder of the pipe on descriptor 3 has.
        let printed = Sandbox::new().shell(&format!("({script}) 3>&1 | cat")).out;
        assert!(printed.contains("began") && !printed.contains("survived"), "{script}: {printed}");
    }
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    // The solver holds back its answer until well after the signals.
    let wait = ": > started; until [ -e sent ]; do sleep 0.1; done; sleep 0.1";
    let solver = format!("sh -c '{wait}; exec \"$0\" 13460' '{}'", *SOLVER);
    let script = format!(
        "trap '' HUP INT QUIT TERM
        tiltgraph check --judge 13460 --count 12 --timeout 60 -- {solver} & {AWAIT_SOLVER}
        for signal in HUP INT QUIT TERM; do kill -$signal $!; done; : > sent; wait $!"
    );
    let printed = Sandbox::new().shell(&script).ok();
    assert!(printed.contains("No failure") && printed.contains("12 boards"), "{printed}");
}
