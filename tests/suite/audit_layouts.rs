//! `audit` finds the answers however a judge lays them out, and accounts for every file.

use crate::helpers::{SIMPLE, Sandbox};

fn with(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

#[track_caller]
fn assert_reports(sandbox: &Sandbox, paths: &str, findings: &[&str]) -> String {
    let ran = sandbox.run(&format!("audit {paths} --judge 13460"));
    let report = ran.out.replace('\\', "/");
    for finding in findings {
        assert!(report.contains(finding), "{paths} lacks {finding}: {report}{}", ran.err);
    }
    report
}

#[test]
fn a_wrong_answer_is_found_in_every_layout() {
    for (test, answer) in [
        ("my_inputs/input/1.txt", "my_inputs/output/1.txt"),
        ("input/easy/1.txt", "output/easy/1.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("in/1.txt", "out/1.txt"),
        ("In/1.in", "OUT/1.ans"),
        ("t.in.1", "t.out.1"),
        ("I.1", "O.1"),
        ("input1.txt", "Output1.TXT"),
        ("input1.in", "output1.out"),
        ("hole-in-one.in", "hole-in-one.sol"),
        ("1.DAT", "1.Ans"),
        ("a.in", "a.out"),
        ("01", "01.a"),
    ] {
        let (test, answer) = (format!("set/{test}"), format!("set/{answer}"));
        let sandbox = with(&[(&test, SIMPLE), (&answer, "7\n")]);
        let (folder, _) = test.rsplit_once('/').unwrap();
        let fault = format!("{answer}: has `7`");
        for paths in ["set", folder, &test, &format!("{answer} {test}")] {
            let findings = ["1 valid, 0 invalid", "0 right, 1 wrong, 0 missing", &fault];
            let report = assert_reports(&sandbox, paths, &findings);
            assert!(!report.contains("Other files"), "{report}");
        }
    }
}

#[test]
fn every_answer_is_read_and_none_is_taken_for_a_test() {
    let sandbox = with(&[
        ("in/1.txt", SIMPLE),
        ("out/1.txt", SIMPLE),
        ("2.in", SIMPLE),
        ("2.out", "1\n"),
        ("2.ans", "3\nRRR\n"),
        ("3.ans", SIMPLE),
    ]);
    assert_reports(&sandbox, ".", &["2 valid, 0 invalid", "1 right, 3 wrong, 0 missing"]);
}

#[test]
fn answers_that_cannot_be_paired_are_noticed_beside_the_named_folder() {
    let sandbox = with(&[("in/1.txt", SIMPLE), ("out/first.txt", "7\n")]);
    for paths in ["in", "."] {
        assert_reports(&sandbox, paths, &["none read", "1 not understood", "first.txt: may be an"]);
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_broken_ones_reported() {
    let sandbox = with(&[("1.in", SIMPLE), ("2.out", "7\n"), ("store/x", "1\n"), ("4.out", "1\n")]);
    for (link, target) in [
        ("1.out", "store/x"),
        ("2.in", "1.in"),
        ("3.in", "1.in"),
        ("3.out", "gone"),
        ("4.in", "gone"),
        ("5.in", "1.in"),
        ("5.out", "2.out"),
        ("lost", "gone"),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    let findings = [
        "4 valid, 1 invalid",
        "1 right, 3 wrong, 0 missing",
        "3.out: cannot be read: it is a broken link",
        "4.in: cannot be read: it is a broken link",
        "5.out: has `7`",
        "1 not understood, of which 1 may",
    ];
    assert_reports(&sandbox, ".", &findings);
}

#[cfg(unix)]
#[test]
fn answers_are_found_from_within_the_folder_of_tests() {
    let sandbox = with(&[("in/1.txt", SIMPLE), ("out/1.txt", "7\n")]);
    let report = sandbox.shell("cd in; tiltgraph audit 1.txt --judge 13460").out;
    assert!(report.contains("0 right, 1 wrong"), "{report}");
}

#[test]
fn papers_are_only_listed() {
    let sandbox = with(&[("1.in", SIMPLE), ("1.out", "1\n"), ("a.out", "\x7fELF")]);
    for paper in ["README", "statement.txt", "gen.py"] {
        sandbox.write(paper, format!("An example:\n\n{SIMPLE}"));
    }
    let findings = ["1 valid, 0 invalid", "0 missing", "4 not understood, of which 0", "gen.py\n"];
    assert_reports(&sandbox, ".", &findings);
}

#[test]
fn a_sound_set_stops_being_so_with_an_unread_or_a_missing_answer() {
    let sandbox = Sandbox::with_data();
    sandbox.run("select data/judge-set.txt --split tests --judge 13460").ok();
    sandbox.write("tests/README.md", SIMPLE);
    for (file, text, finding) in [
        ("tests/result7.txt", "\u{feff}-1\r\n", "result7.txt: may be an answer"),
        ("tests/key", &"10\n".repeat(50), "key: may be an answer"),
        ("tests/extra.txt", SIMPLE, "extra.txt:1: has no answer"),
    ] {
        sandbox.write(file, text);
        assert_reports(&sandbox, "tests", &[": not sound", finding]);
        std::fs::remove_file(sandbox.path(file)).unwrap();
    }
    assert_reports(&sandbox, "tests", &[": sound", "0 wrong, 0 missing", "1 not understood"]);
}
