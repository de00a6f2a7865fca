//! How `check` starts solvers, one or a folder of them, and what it says when they do not end well.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::check::SOLVER;
use crate::helpers::{Ran, Sandbox};

fn check(sandbox: &Sandbox, options: &str, solver: &[&str]) -> Ran {
    let mut command = sandbox.command(&format!("check --judge 13460 --seed 1 {options} --"));
    command.args(solver);
    Ran::of(command, "")
}

fn script(options: &str, script: &str) -> Ran {
    check(&Sandbox::new(), options, &["sh", "-c", script, &SOLVER])
}

fn solver_script(fault: &str) -> String {
    format!("#!/bin/sh\nexec '{}' 13460 {fault}\n", *SOLVER)
}

fn make_executable(sandbox: &Sandbox, file: &str) {
    fs::set_permissions(sandbox.path(file), fs::Permissions::from_mode(0o755)).unwrap();
}

/// The first `columns` of each row, parted by `|`.
fn rows(table: &str, columns: usize) -> Vec<String> {
    let rows = csv::Reader::from_reader(table.as_bytes()).into_records();
    rows.map(|row| Vec::from_iter(row.unwrap().iter().take(columns)).join("|")).collect()
}

/// Copies its input to its output by `fstat` and `mmap`.
const MAPPER: &str = r#"
use std::{fs::File, io::Write, os::fd::FromRawFd};
unsafe extern "C" {
    fn mmap(at: usize, bytes: usize, access: i32, flags: i32, file: i32, from: i64) -> *const u8;
}
fn main() {
    let input = unsafe { File::from_raw_fd(0) };
    let found = input.metadata().unwrap();
    assert!(found.is_file());
    let bytes = found.len() as usize;
    let text = unsafe { std::slice::from_raw_parts(mmap(0, bytes, 1, 2, 0, 0), bytes) };
    std::io::stdout().write_all(text).unwrap();
}"#;

#[test]
fn a_solver_that_moves_no_offset_is_judged_by_its_answers() {
    let sandbox = Sandbox::new();
    sandbox.write("mapper.rs", MAPPER);
    let mut rustc = Command::new("rustc");
    assert!(rustc.arg("mapper.rs").current_dir(sandbox.path("")).status().unwrap().success());
    for reader in ["./mapper", "cat /dev/stdin"] {
        let run = |options, rest| {
            check(&sandbox, options, &["sh", "-c", &format!("{reader} | {rest}"), &SOLVER])
        };
        assert!(run("--count 20", "\"$0\" 13460").ok().starts_with("No failure on 20 boards"));
        if cfg!(target_os = "linux") {
            let report = run("--seconds 1", "sed -n '1s/.*/77/p'").fails(1, "").out;
            assert!(report.starts_with("Wrong answer"), "{report}");
        }
    }
}

#[test]
fn a_constant_is_told_that_it_never_read_but_not_where_it_is_right() {
    let sandbox = Sandbox::new();
    let report = check(&sandbox, "--seconds 2", &["echo", "1"]).fails(1, "").out;
    assert!(report.starts_with("The solver never read its input"), "{report}");
    sandbox.write("one.txt", "3 5\n#####\n#ROB#\n#####\n");
    check(&sandbox, "one.txt", &["echo", "1"]).ok();
}

#[test]
fn a_file_that_is_no_program_is_told_how_to_become_one() {
    let sandbox = Sandbox::new();
    for (file, remedy) in [
        ("a.cpp", "`g++ -O2 -o solver a.cpp`, and then end the command with `-- ./solver`"),
        ("./a.c", "`gcc -O2 -o solver ./a.c`"),
        ("a.PY", "`-- python3 a.PY`"),
        ("a;b c.js", "`-- node 'a;b c.js'`"),
        ("Main.java", "`javac -d . Main.java`"),
        ("a.rs", "`rustc -O -o solver a.rs`"),
        ("a.go", "`go build -o solver a.go`"),
        ("a.kt", "`-- java -jar solver.jar`"),
        ("./plain", "`chmod +x ./plain`"),
    ] {
        sandbox.write(file, "text");
        check(&sandbox, "", &[file]).fails(2, "cannot run").fails(2, remedy);
    }
    sandbox.write("a.out", "#!/bin/sh\r\n");
    make_executable(&sandbox, "a.out");
    check(&sandbox, "", &["a.out"]).fails(2, "end the command with `-- ./a.out`");
    check(&sandbox, "", &["./a.out"]).fails(2, "Windows line end");
    check(&sandbox, "", &["python3 b.py"]).fails(2, "leave out the quotes");
}

#[test]
fn a_time_out_does_not_say_what_the_solver_was_doing() {
    let report =
        script("--count 1 --timeout 0.2 --seconds 0.01", "while :; do :; done").fails(1, "").out;
    assert!(report.starts_with("Time-out (over 0.2 s) on board 1."), "{report}");
}

#[test]
fn solvers_that_share_a_file_are_judged_as_if_each_ran_alone() {
    let through_a_file =
        |fault| format!("cat > tmp.in; sleep 0.02; exec '{}' 13460 {fault} < tmp.in", *SOLVER);
    let report = script("--threads 4 --count 30", &through_a_file("")).ok();
    assert!(report.starts_with("No failure on 30 boards"), "{report}");
    let sandbox = Sandbox::new();
    for name in ["a", "b", "c", "d"] {
        sandbox.write(&format!("class/{name}"), through_a_file(""));
    }
    sandbox.write("class/e", "exit 1");
    let ran = check(&sandbox, "--each class --threads 4 --count 30", &["sh", "{}"]).fails(1, "");
    assert_eq!(rows(&ran.out, 2), ["a|passed", "b|passed", "c|passed", "d|passed", "e|crash"]);
}

#[test]
fn a_traceback_is_shown_as_lines_and_a_space_before_an_answer_is_not_lost() {
    let traceback = r#"printf 'Traceback:\n  File "a.py"\n\nIndexError\n' >&2; exit 1"#;
    let report = script("--seconds 1", traceback).fails(1, "").out;
    let lines = "Errors    Traceback:\n            File \"a.py\"\n\n          IndexError\n";
    assert!(report.contains(lines), "{report}");
    let report = script("--seconds 1", "read size; echo ' 77'").fails(1, "").out;
    assert!(report.contains("Got       \" 77\""), "{report}");
}

#[test]
fn a_class_gets_a_row_each_in_natural_order_and_a_count() {
    let sandbox = Sandbox::new();
    sandbox.write("class/s1", "sleep 20");
    sandbox.write("class/s2", "yes");
    sandbox.write("class/s3", "exit 3");
    sandbox.write("class/s10", solver_script(""));
    sandbox.write("class/s11", "echo 77");
    sandbox.write("class/.hidden", "exit 1");
    sandbox.write("class/old/s4", "exit 1");
    let ran = check(&sandbox, "--each class --count 3 --seconds 2 --timeout 2", &["sh", "{}"]);
    let ran = ran.fails(1, "Checked 5 solvers.\nVerdicts    1  crash\n");
    assert!(ran.out.starts_with("solver,verdict,mistakes,grid,guess,boards,alike\n"));
    let verdicts =
        ["s1|time_out", "s2|too_much_output", "s3|crash", "s10|passed", "s11|never_read"];
    assert_eq!(rows(&ran.out, 2), verdicts);
    assert_eq!(rows(&ran.out, 6)[3], "s10|passed||||3");
}

#[test]
fn a_row_has_the_mistake_and_a_board_that_shows_it() {
    let sandbox = Sandbox::new();
    sandbox.write("class/ann", solver_script("limit-9"));
    let ran = check(&sandbox, "--each class", &["sh", "{}"]).fails(1, "Mistakes    1  limit-9");
    let row = &rows(&ran.out, 4)[0];
    let grid = row.strip_prefix("ann|wrong_answer|limit-9|").expect(row);
    assert_eq!(sandbox.analyzed(grid)[0]["moves"], "10");
}

#[test]
fn a_name_stays_an_argument_and_text() {
    let sandbox = Sandbox::new();
    for name in ["$(touch made); {}", "-c", "=1,\"2\""] {
        sandbox.write(&format!("-class/{name}"), solver_script(""));
    }
    let part_of_a_word = ["sh", "-c", "exec sh \"${0#file=}\"", "file={}"];
    for command in [&["sh", "{}"][..], &part_of_a_word] {
        let table = check(&sandbox, "--each=-class --count 2", command).ok();
        assert_eq!(rows(&table, 2), ["$(touch made); {}|passed", "'-c|passed", "'=1,\"2\"|passed"]);
    }
    check(&sandbox, "--each=-class", &["sh", "-ec", "sh {}"]).fails(2, "pass it as an argument");
    assert!(!sandbox.path("made").exists());
}

#[test]
fn a_file_that_cannot_start_costs_its_row_and_a_missing_interpreter_the_run() {
    let sandbox = Sandbox::new();
    sandbox.write("class/a", "text");
    sandbox.write("class/b", solver_script(""));
    make_executable(&sandbox, "class/b");
    let ran = check(&sandbox, "--each class --count 2", &["{}"]).fails(1, "chmod +x ./class/a");
    assert_eq!(rows(&ran.out, 2), ["a|crash", "b|passed"]);
    let ran = check(&sandbox, "--each class", &["no-such-python", "{}"]).fails(2, "cannot run");
    assert_eq!(ran.out, "");
    check(&sandbox, "--each class", &["sh"]).fails(2, "with --each, the command needs {}");
    check(&sandbox, "--each class/a", &["{}"]).fails(2, "cannot read the folder class/a");
    sandbox.write("empty/.hidden", "");
    check(&sandbox, "--each empty", &["{}"]).fails(2, "no files to check");
}

#[test]
fn solvers_run_side_by_side() {
    let sandbox = Sandbox::new();
    for (name, other) in [("a", "b"), ("b", "a")] {
        let meet = format!(": > {name}; until [ -e {other} ]; do sleep 0.05; done\n");
        sandbox.write(&format!("class/{name}"), meet + &solver_script(""));
    }
    check(&sandbox, "--each class --threads 2 --count 1 --timeout 20", &["sh", "{}"]).ok();
}
