//! What every command promises of the files that it writes. These need a Unix shell.
#![cfg(unix)]

use std::io::Write;
use std::process::{Child, Stdio};

use crate::helpers::{SIMPLE, Sandbox, end_of, project, scattered};

const SPLIT: &str = "select --split tests --judge 15653 --force";

/// A run that has taken many boards and waits for more.
fn stalled(sandbox: &Sandbox, arguments: &str) -> Child {
    let mut child = sandbox.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so this returns only once the run is reading.
    let boards = format!("; {}\n{SIMPLE}", "long name ".repeat(100)).repeat(300);
    child.stdin.as_mut().unwrap().write_all(boards.as_bytes()).unwrap();
    child
}

fn kill(sandbox: &Sandbox, mut child: Child, signal: &str) {
    let _open_until_the_end = child.stdin.take();
    sandbox.shell(&format!("kill -{signal} {}", child.id())).ok();
    assert!(!end_of(child).success());
}

fn listing(sandbox: &Sandbox, folder: &str) -> String {
    sandbox.shell(&format!("echo $(ls -A {folder})")).ok().trim().to_owned()
}

#[test]
fn judge_tests_are_whole_pairs_of_one_run() {
    let sandbox = Sandbox::new();
    sandbox.feed(SPLIT, "RO/B#").ok();
    let before = sandbox.files("tests");
    sandbox.write("big.txt", scattered(40));
    sandbox
        .shell(&format!("ulimit -f 1; tiltgraph {SPLIT} big.txt"))
        .fails(2, "cannot write tests/1.in");
    assert!(sandbox.files("tests") == before);

    let first = stalled(&sandbox, SPLIT);
    sandbox.feed(SPLIT, SIMPLE).fails(2, "another run is writing");
    kill(&sandbox, first, "TERM");
    assert!(sandbox.files("tests") == before && listing(&sandbox, "tests") == "1.in 1.out");
}

#[test]
fn judge_tests_heed_the_limits() {
    let sandbox = Sandbox::new();
    let boards = [scattered(12), SIMPLE.into()].concat();
    sandbox.feed(&format!("{SPLIT} --max-states 3"), &boards).fails(1, "--max-states");
    assert_eq!(
        (listing(&sandbox, "tests"), sandbox.read("tests/1.in")),
        ("1.in 1.out".into(), SIMPLE.into())
    );
    sandbox
        .feed(SPLIT, &boards)
        .fails(0, "at most 10x10 with the border. Larger than that: 1 test, such as 1.in");
    sandbox.feed(SPLIT, &scattered(256)).fails(1, "could not be read back");
}

#[test]
#[cfg(target_os = "linux")]
fn a_link_to_an_open_file_is_written_through() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("generate --size 5x5 --seed 1").ok();
    for (number, force) in [(1, ""), (1, "--force"), (3, "")] {
        let run = format!("tiltgraph generate --size 5x5 --seed 1 -o link {force} {number}>> log");
        sandbox.shell(&format!("ln -sfn /proc/self/fd/{number} link; echo kept > log; {run}")).ok();
        assert_eq!(sandbox.read("log"), format!("kept\n{board}"));
    }
}

#[test]
fn a_bad_destination_fails_before_the_search() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    for place in ["nowhere/", "nowhere/.", "file/below", &"n".repeat(300)] {
        let ran = sandbox.run(&format!("generate --size 10x10 --longest --seconds 5 -o {place}"));
        assert!(!ran.fails(2, "cannot write").err.contains("so far"));
    }
    assert_eq!(listing(&sandbox, "."), "file");
}

#[test]
fn a_run_never_reads_what_it_prints() {
    let sandbox = Sandbox::new();
    sandbox.write("in/f", SIMPLE);
    for command in ["select in/f", "select in", "select < in/f", "solve in/f --steps", "graph in/f"]
    {
        sandbox.shell(&format!("tiltgraph {command} >> in/f")).fails(2, "is an input");
    }
    sandbox.shell("tiltgraph select in > in/new").ok();
    assert_eq!([sandbox.read("in/f"), sandbox.read("in/new")], [SIMPLE, &format!("; f\n{SIMPLE}")]);
}

#[test]
fn drafts_outlive_neither_a_failure_nor_the_next_run() {
    let sandbox = Sandbox::new();
    sandbox.write("out/mine", "");
    let generate = "tiltgraph generate --size 9x9 --count 999 -o out/new/boards";
    sandbox.shell(&format!("ulimit -f 1; {generate}")).fails(2, "cannot write out/new/boards");
    kill(&sandbox, stalled(&sandbox, "select -o out/a"), "TERM");
    assert_eq!(listing(&sandbox, "out"), "mine");

    kill(&sandbox, stalled(&sandbox, "select -o out/a"), "KILL");
    let live = stalled(&sandbox, "select -o out/b");
    sandbox.feed("select -o out/c", SIMPLE).ok();
    assert!(end_of(live).success());
    assert_eq!(listing(&sandbox, "out"), "b c mine");
}

#[test]
#[cfg(target_os = "linux")]
fn a_board_that_finds_no_memory_is_rejected_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("huge.txt", format!("; vast\n{}{SIMPLE}", scattered(256)));
    for command in ["analyze huge.txt --threads 1", "graph huge.txt --board 1"] {
        let ran = sandbox.shell(&format!("ulimit -v 400000; tiltgraph {command}"));
        ran.fails(1, "(vast): the memory ran out").fails(1, "--max-states");
    }
    assert_eq!(sandbox.column("reports/boards.csv", "board"), ["2"]);
}

#[test]
fn what_a_run_leaves_behind_or_out_is_said() {
    let sandbox = Sandbox::new();
    sandbox.feed("graph --all-boards -o graphs", &SIMPLE.repeat(3)).ok();
    sandbox
        .feed("graph --all-boards -o graphs", SIMPLE)
        .fails(0, "2 older files, such as graphs/2.dot");
    let boards = ["1 2\nR.\n".repeat(7), SIMPLE.into(), "1 2\nR.\n".into()].concat();
    sandbox.feed("select --take 1", &boards).fails(1, "2 more, 7 rejected in all");
}

#[test]
fn the_merge_job_goes_to_the_cluster_of_the_array() {
    let sandbox = Sandbox::new();
    sandbox.write("bin/sbatch", "#!/bin/sh\necho \"$*\" >> calls\necho '41;far'\n");
    let script = project("slurm/census.sh");
    let submit = format!("'{}' 6x6 5 census --clusters=near,far", script.display());
    assert_eq!(
        sandbox.shell(&format!("chmod +x bin/sbatch; PATH=$PWD/bin:$PATH {submit}")).ok(),
        "41 41\n"
    );
    assert!(sandbox.read("census/calls").ends_with("afterany:41 --clusters=far\n"));
}

#[test]
fn a_rerun_keeps_modes_and_writes_through_links() {
    for (command, file) in [
        ("analyze in -o out", "boards.csv"),
        ("analyze in -o out", "report.html"),
        ("graph in --all-boards -o out", "1-in.dot"),
        ("select in --split out --force", "1.in"),
        ("census --size 4x4 -o out --force", "longest.txt"),
        ("select in -o out/pack --force", "pack"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("in", SIMPLE);
        let rerun = |change: &str| {
            let mode = format!("ls -lL out/{file} | cut -c1-10");
            sandbox.shell(&format!("umask 022; {change}; tiltgraph {command} >&2; {mode}")).ok()
        };
        assert_eq!(rerun(":"), "-rw-r--r--\n");
        let written = sandbox.read(&format!("out/{file}"));
        assert_eq!(rerun(&format!("chmod 600 out/{file}")), "-rw-------\n", "{command}");
        assert_eq!(rerun(&format!("chmod 440 out/{file}")), "-r--r-----\n", "{command}");

        let link = format!("mkdir site; mv out/{file} site/it; ln -s ../site/it out/{file}");
        // A change that keeps the size does not pass for an edit of the user's.
        let change = "chmod 640 site/it; tr 3 4 < site/it > changed; cat changed > site/it";
        assert_eq!(rerun(&format!("{link}; {change}")), "-rw-r-----\n");
        assert!(sandbox.read("site/it") == written, "{command}");
        rerun("rm -r site");
        assert!(sandbox.read("site/it") == written, "{command}");
        rerun(":");
        assert_eq!(listing(&sandbox, "site"), "it");
    }
}

#[test]
fn a_link_that_cannot_be_written_through_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.feed(SPLIT, &SIMPLE.repeat(2)).ok();
    for (target, cause) in [("1.out", "another file of this run"), ("2.out", ""), ("..", "folder")]
    {
        sandbox.shell(&format!("rm tests/2.out; ln -s {target} tests/2.out")).ok();
        sandbox.feed(SPLIT, &"1 4\nBR.O\n".repeat(2)).fails(2, "2.out").fails(2, cause);
        assert_eq!(sandbox.read("tests/1.in"), SIMPLE);
        assert_eq!(listing(&sandbox, "tests"), "1.in 1.out 2.in 2.out");
    }
}
