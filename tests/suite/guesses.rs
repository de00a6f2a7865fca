//! Which boards are certain, what is said of guesses, and text that is no board at all.

use std::io::Cursor;

use tiltgraph::Collection;

use crate::helpers::{SIMPLE, Sandbox};
use crate::reader::read;

fn guesses(text: &str) -> Vec<bool> {
    let boards = Collection::from_reader("in", Cursor::new(text.to_owned()));
    boards.flatten().map(|entry| entry.is_guess).collect()
}

#[test]
fn a_board_is_certain_if_the_file_says_where_it_ends() {
    for (text, wanted) in [
        ("R.#B\n..O#\n", &[false][..]),
        ("; one\nR,.,#\n.,.,O\n,,\n\n; two\nR.#B/..O#\n", &[false, false]),
        ("Try this:\n2 4\nR.#B\n..O#\n", &[false]),
        ("Try this:\n####\n#RO#\n####\n", &[false]),
        ("Levels\nname,grid\na,R.#B/..O#\n", &[false]),
        ("Try this:\nR.#B\n..O#\n", &[true]),
        ("R.#B\n..O#\n3\n", &[true]),
        ("// R.#B\n// ..O#\n", &[true]),
        ("solve([\"R.#B\", \"..O#\"])\n", &[true]),
        // The other text may come long after the board.
        ("R.#B\n..O#\n\n1 3\nR.O\n\nRO/..\n\nThat is all\n", &[true, false, true]),
        // This may be one board of four rows.
        ("R.#B\n..O#\n\n.R..\n..#.\n", &[true]),
    ] {
        assert_eq!(guesses(text), wanted, "{text:?}");
    }
}

#[test]
fn a_run_says_how_many_boards_it_guessed_and_strict_rejects_them() {
    let (sandbox, text) = (Sandbox::new(), format!("{SIMPLE}Try these:\nRO\n..\n\nO.R/...\n"));
    let ran = sandbox.feed("solve", &text).fails(0, "2 boards are guesses, the first at <stdin>:6");
    assert_eq!(ran.out, "1 R\n1 R\n1 L\n");
    let ran = sandbox.feed("solve --strict", &text).fails(1, "<stdin>:6: the board is a guess");
    assert_eq!(ran.out, "1 R\nerror\nerror\n");
    assert_eq!(sandbox.feed("solve --strict", "RO\n..\n").err, "");
}

#[test]
fn code_and_prose_with_no_board_give_no_rejection() {
    for text in [
        "Each cell is one of '.', '#', 'O', 'R', 'B'.",
        "if (tag.equals(\"RB\"))\n    tag = \"OR\";",
        "G = nx.Graph()\nG.add_edge(1, 2)",
        "map.insert(7, 8);\nmap.insert(9, 10);\n[0, 0]",
        ">>> f(**x)\n1 2\n\n>>> g()",
        "##########\n##########",
    ] {
        assert_eq!(read(format!("Notes\n{text}\n\n{SIMPLE}")), read(SIMPLE), "{text}");
    }
}

#[test]
fn an_empty_line_in_a_board_is_one_error() {
    for (text, line) in [
        ("#####\n#R.B#\n\n#O..#\n#####\n", 3),
        ("#####\n\n#R.B#\n#O..#\n#####\n", 2),
        ("#####\n#R.B#\n#O..#\n\n\n#####\n", 4),
        ("R.B\n...\n\n.O.\n..#\n", 3),
    ] {
        let found = read(format!("{text}\n{SIMPLE}"));
        assert!(
            found[0].starts_with(&format!("!in:{line}: the board has an empty line")),
            "{found:?}"
        );
        assert_eq!(found[1..], read(SIMPLE));
    }
    assert_eq!(read("####\n#R.#\n####\n\n####\n#.O#\n####\n").len(), 2);
}

#[test]
fn a_mark_that_may_be_a_wall_is_refused_with_both_readings() {
    for text in ["# R . .\n# . . O\n", "# # # # #\n# # R O #\n# # # # #\n"] {
        assert!(read(text)[0].contains("may be a wall or a comment mark"), "{:?}", read(text));
    }
    assert_eq!(read("# # # #\n# R O #\n# # # #\n"), ["####/#RO#/####"]);
    assert_eq!(read("# R,.,.\n# .,.,O\n"), ["R../..O"]);
    assert_eq!(read("2 4\n# R . .\n# . . O\n"), ["#R../#..O"]);
}
