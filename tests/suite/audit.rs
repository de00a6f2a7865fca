//! `audit`, held against real wrong solvers where there can be any.

use crate::helpers::Sandbox;

#[test]
fn the_judge_set_is_sound_for_every_problem() {
    let sandbox = Sandbox::with_data();
    for judge in ["13459", "13460", "15644", "15653"] {
        let report = sandbox.run(&format!("audit data/judge-set.txt --judge {judge}")).ok();
        assert!(report.contains(" caught, 0 missed"), "{report}");
    }
}

#[test]
fn each_fault_of_a_test_is_reported_with_its_file() {
    let sandbox = Sandbox::with_data();
    sandbox.run("select data/judge-set.txt --split tests --judge 13460").ok();
    sandbox.write("tests/1.out", sandbox.read("tests/1.out").trim_end());
    let mut report = sandbox.run("audit tests --judge 13460").ok();
    assert!(report.contains("53 right, 0 wrong"));
    for (file, text, finding) in [
        ("wrong.in", "3 5\n#####\n#ORB#\n#####\n", "wrong.in: has no answer"),
        ("wrong.out", "1\n", "wrong.out: has `1`, but `-1` is right"),
        ("copy.in", &sandbox.read("tests/2.in"), "copy.in:1: the same as an earlier test"),
        ("open.in", "3 5\n#####\n#ORB.\n#####\n", "the border is not all wall"),
        ("two.in", "3 6\n######\n#ORBB#\n######\n", "2 blue"),
        ("wide.in", "3 11\n###########\n#ORB......#\n###########\n", "is 3x11"),
        ("bare.in", "#####\n#OBR#\n#####\n", "bare.in:1 (bare): line 1 has"),
        ("01", "3 5\n#####\n#OBR#\n#####\n", "56 valid"),
        ("01.a", "7\n", "01.a: has `7`"),
        ("input/9.txt", "3 5\n#####\n#ROB#\n#####\n", "57 valid"),
        ("output/9.txt", "7\n", "output/9.txt: has `7`"),
        ("stray.ans", "7\n", "stray.ans: no test was found"),
        ("empty.in", "", "empty.in: holds no board"),
    ] {
        assert!(!report.contains(finding), "{finding} is there before its fault: {report}");
        sandbox.write(&format!("tests/{file}"), text);
        report = sandbox.run("audit tests --judge 13460").fails(1, "").out.replace('\\', "/");
        assert!(report.contains(finding), "{finding}: {report}");
    }
}

#[cfg(unix)]
#[test]
fn the_tests_that_close_the_gaps_stop_every_wrong_solver() {
    use crate::check::{DIRECTED, SOLVER, UNDIRECTED, check};
    use crate::helpers::Ran;

    let sandbox = Sandbox::new();
    sandbox.write("tests/sample.txt", "3 7\n#######\n#R.O.B#\n#######\n");
    assert!(check(&sandbox, "tests", "13460", "early-win").ok().contains("No failure"));
    let report = sandbox.run("audit tests --judge 13460 --split tests/more").fails(1, "").out;
    assert!(report.contains("missed win-before-blue\n"), "{report}");
    sandbox.write("tests/sample.out", "1\n");
    sandbox.run("audit tests --judge 13460").ok();

    let tests = sandbox.files("tests/more");
    let inputs: Vec<_> = tests.keys().filter(|name| name.ends_with(".in")).collect();
    assert!(inputs.len() <= 25, "{inputs:?}");
    let one_way =
        DIRECTED.iter().flat_map(|(fault, _)| ["D", "L", "R", "U"].map(|tilt| vec![*fault, tilt]));
    let faults = DIRECTED.iter().chain(&UNDIRECTED).map(|(fault, _)| vec![*fault]).chain(one_way);
    // The solver tries L last, so nothing is left to skip.
    for fault in faults.filter(|fault| fault != &["break-on-blue", "L"]) {
        let fails_on = |input: &&String| {
            let mut solver = std::process::Command::new(&*SOLVER);
            solver.arg("13460").args(&fault);
            let printed = Ran::of(solver, str::from_utf8(&tests[*input]).unwrap()).out;
            printed.as_bytes() != tests[&input.replace(".in", ".out")]
        };
        assert!(inputs.iter().any(fails_on), "{fault:?}");
    }
}
