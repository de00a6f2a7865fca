//! Limits, full disks, signals and other ways for a run to go wrong. They need a Unix shell.
#![cfg(unix)]

use std::ffi::OsStr;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::process::{Child, Stdio};

use crate::helpers::{Ran, SIMPLE, Sandbox, end_of, let_children_hear_ctrl_c, scattered};

const CAP_MEMORY: &str = "ulimit -v 2097152 2>/dev/null || true";

/// A sandbox with the reports of an earlier run.
fn after_a_run() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", SIMPLE);
    sandbox.run("analyze one.txt").ok();
    sandbox
}

/// An `analyze` that has staged its files and waits for more input.
fn stalled_run(sandbox: &Sandbox) -> Child {
    let mut child =
        sandbox.command("analyze -").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    // More than a pipe holds, so this returns only once the run is reading.
    child.stdin.as_mut().unwrap().write_all(SIMPLE.repeat(20_000).as_bytes()).unwrap();
    child
}

#[test]
fn endless_input_is_refused_in_bounded_memory() {
    let sandbox = Sandbox::new();
    sandbox.shell("head -c 20000000 /dev/zero | tr '\\0' . | gzip > part.gz").ok();
    for source in [
        "tr '\\0' . < /dev/zero",
        "yes '#..#'",
        "yes ''",
        "yes '5 7'",
        "while cat part.gz; do :; done",
        "(echo 'name,grid'; echo 'a,R./.O'; echo '\"'; yes)",
    ] {
        let ran = sandbox
            .shell(&format!("{CAP_MEMORY}; {source} | tiltgraph solve --threads 2 | tail -n 1"));
        assert!(
            ran.err.contains("16 MiB") || ran.err.contains("rejected in all"),
            "{source}: {ran:?}"
        );
    }
    sandbox.feed("solve", "99999999999999999999999 5\nR.O..\n").fails(1, "more than 256 rows");
    sandbox.feed("solve", &format!("R.O\n{}", "...\n".repeat(300))).fails(1, "more than 256 rows");
}

#[test]
fn a_board_past_max_states_is_rejected_alone() {
    let sandbox = Sandbox::new();
    sandbox
        .feed("analyze --max-states 2", &[scattered(12), SIMPLE.into()].concat())
        .fails(1, "--max-states");
    assert_eq!(sandbox.column("reports/boards.csv", "board"), ["2"]);
}

#[test]
fn huge_boards_take_turns_under_a_memory_cap() {
    let sandbox = Sandbox::new();
    sandbox.write("huge.txt", scattered(256).repeat(3) + SIMPLE);
    sandbox
        .shell(&format!("{CAP_MEMORY}; tiltgraph analyze huge.txt --threads 3"))
        .fails(1, "more than 10,000,000 states");
    assert_eq!(sandbox.column("reports/errors.csv", "board"), ["1", "2", "3"]);
    assert_eq!(sandbox.column("reports/boards.csv", "board"), ["4"]);
}

#[test]
fn a_signal_leaves_the_previous_reports_whole() {
    let_children_hear_ctrl_c();
    for signal in ["INT", "TERM", "KILL"] {
        let sandbox = after_a_run();
        let before = sandbox.files("reports");
        let mut child = stalled_run(&sandbox);
        let _open_until_the_end = child.stdin.take();
        sandbox.shell(&format!("kill -{signal} {}", child.id())).ok();
        assert!(!end_of(child).success());
        assert_eq!(sandbox.path("reports/.tiltgraph-staging").exists(), signal == "KILL");
        assert!(before.iter().all(|(name, bytes)| sandbox.files("reports")[name] == *bytes));
        sandbox.run("analyze one.txt").ok();
        assert!(
            sandbox.files("reports") == before
                && !sandbox.path("reports/.tiltgraph-staging").exists()
        );
    }
}

#[test]
fn the_next_run_undoes_a_switch_that_was_cut_short() {
    let sandbox = after_a_run();
    let before = sandbox.files("reports");
    let aside = "reports/.tiltgraph-staging/old";
    let moved = "reports/depths.csv reports/manifest.json";
    sandbox.shell(&format!("mkdir -p {aside}; mv {moved} {aside}")).ok();
    // This run fails, so the files can only have come back by recovery.
    sandbox.write("many.txt", SIMPLE.repeat(20_000));
    sandbox.shell("ulimit -f 100; tiltgraph analyze many.txt").fails(2, "cannot write");
    assert!(sandbox.files("reports") == before);
}

#[test]
fn a_failed_write_leaves_the_previous_reports_whole() {
    let sandbox = after_a_run();
    let before = sandbox.files("reports");
    sandbox.write("many.txt", SIMPLE.repeat(20_000));
    sandbox
        .shell("ulimit -f 100; tiltgraph analyze many.txt")
        .fails(2, "cannot write reports/boards.csv");
    assert!(sandbox.files("reports") == before);
}

#[test]
fn a_second_run_on_the_folder_is_turned_away() {
    let sandbox = after_a_run();
    let first = stalled_run(&sandbox);
    sandbox.run("analyze one.txt").fails(2, "another run is writing");
    assert!(end_of(first).success());
    assert_eq!(sandbox.table("reports/boards.csv").len(), 20_000);
}

#[test]
fn the_destination_is_checked_before_any_input_is_read() {
    let sandbox = after_a_run();
    let mut child = sandbox
        .command("analyze - -o one.txt/reports")
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let _never_written = child.stdin.take();
    assert_eq!(end_of(child).code(), Some(2));
}

#[test]
fn files_of_others_and_inputs_are_never_lost() {
    let sandbox = after_a_run();
    sandbox.run("analyze reports/boards.csv --force").fails(2, "is an input of this run");
    sandbox
        .shell("tiltgraph analyze --only depths < reports/boards.csv")
        .fails(2, "is an input of this run");
    for (folder, file) in [("census", "lengths.csv"), ("app", "manifest.json")] {
        sandbox.write(&format!("{folder}/{file}"), "mine");
        sandbox.run(&format!("analyze one.txt -o {folder}")).fails(2, "--force");
        assert_eq!(sandbox.read(&format!("{folder}/{file}")), "mine");
        sandbox.run(&format!("analyze one.txt -o {folder} --force")).ok();
    }
    sandbox.write("reports/states.csv", "mine");
    sandbox.write(
        "reports/manifest.json",
        sandbox
            .read("reports/manifest.json")
            .replace("\"boards.csv\",", "\"boards.csv\", \"../one.txt\","),
    );
    sandbox.run("analyze one.txt").ok();
    assert!(sandbox.read("reports/states.csv") == "mine" && sandbox.read("one.txt") == SIMPLE);
}

#[test]
fn inputs_are_guarded_among_more_files_than_can_be_open() {
    let sandbox = Sandbox::new();
    (1..200).for_each(|number| sandbox.write(&format!("tests/{number}.in"), SIMPLE));
    sandbox
        .shell("ulimit -n 32; tiltgraph select tests/1.in --split tests --force")
        .fails(2, "is an input");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("many.txt", SIMPLE.repeat(100_000));
    sandbox.write("large.txt", scattered(30));
    for command in ["solve many.txt", "graph large.txt"] {
        let ran = sandbox.shell(&format!("(tiltgraph {command}; echo $? > status) | head -n 1"));
        assert_eq!((ran.err.as_str(), sandbox.read("status").as_str()), ("", "0\n"), "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn paths_need_not_be_utf8() {
    let sandbox = Sandbox::new();
    let (input, output) = (OsStr::from_bytes(b"\xff\x1b.txt"), OsStr::from_bytes(b"\xfe"));
    std::fs::write(sandbox.path("").join(input), SIMPLE).unwrap();
    let mut command = sandbox.command("analyze");
    command.arg(input).arg("-o").arg(output);
    assert!(!Ran::of(command, "").ok().contains('\x1b'));
    assert!(sandbox.path("").join(output).join("boards.csv").exists());
}
