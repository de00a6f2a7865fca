//! What says where a board ends, what is an error because nothing does, and what is just text.

use crate::helpers::{SIMPLE, Sandbox};
use crate::reader::read;

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let found = read(text);
    let are_errors =
        found.iter().all(|found| found.starts_with("!in:") && !found.starts_with("!in: "));
    assert!(are_errors && found[0].contains(cause), "{text:?} gave {found:?}");
}

#[test]
fn a_board_is_read_without_a_word_where_the_file_says_where_it_ends() {
    for text in [
        "R.#B\n..O#\n",
        "Try this:\nR.#B\n..O#\n3\n",
        "Try this: 2 4 R.#B ..O# and tell me\n",
        "Levels\nname,grid\na,R.#B/..O#\n",
        "// R.#B\n// ..O#\n",
        "```\nR,.,#,B\n.,.,O,#\n,,,\n```\n",
        "solve([\"R.#B\", \"..O#\"])\n",
        "check(\"R.#B/..O#\", \"DR\")\n",
        "x = [\n  \"R.#B\",  # top\n  # the middle\n  \"..O#\",\n]\n",
        "[[\n'R',\n'.',\n'#',\n'B'\n],\n[\n'.',\n'.',\n'O',\n'#'\n]]",
        "A = [\n b\"R.#B\",\n b\"..O#\",\n];\nprint(\"....\")\n",
        "g = [\"R.#B\", \"..O#\"]\nsum = one + two\n",
        "b = \"\"\"R.#B\n..O#\"\"\"\n",
        "########\nR.#B\n..O#\n########\n",
        "R.#B\n..O#\nBoard OK.\n\n****\n",
        "R.#B\n..O#\n\n3 1700000000000\n\nSolved: yes\n",
        "### Level 1\n\nR.#B\n..O#\n\n#### Notes\n",
    ] {
        let ran = Sandbox::new().feed("solve", text);
        assert_eq!((&*ran.out, &*ran.err), ("2 DR\n", ""), "{text:?}");
    }
    for text in ["R..O\n", "a = [\"R..O\"]\n", "f(\"R..O\")\n", "[['R', '.', '.', 'O']]\n"] {
        assert_eq!(read(text), ["R..O"], "{text:?}");
    }
    let log = "12:00 DEBUG map=#####\n12:00 DEBUG map=#R.O# <- here\n12:01 INFO map=#####\n";
    assert_eq!(read(log), ["#####/#R.O#/#####"]);
}

#[test]
fn what_looks_like_part_of_a_board_is_an_error() {
    for (text, cause) in [
        ("DEBUG R.#B\nDEBUG ..O#\n", "nothing says where that ends"),
        ("a.add(\"R..\");\nb.add(\"..O\");\n", "nothing says where that ends"),
        ("cells = ['R', '.', '.', '.', '#', '.', '.', '.', 'O']\n", "nothing says where"),
        ("#####  #####\n#R.O#  #O.R#\n#####  #####\n", "nothing says where that ends"),
        ("R.#B  # top\nR..O <- here\n", "nothing says where that ends"),
        ("...\n\nR#O\nB#.\n", "`...` may be a row of the board below"),
        ("R.O\n...\nand then\n..B\n", "`..B` may be a row of the board above"),
        ("[\"R.O\", \"xyz\"]\n", "'x' is not a cell"),
        ("r..b\n.zo.\n", "'z' is not a cell"),
        ("R#O\n.#.\n___\n", "'_' is not a cell"),
        ("#####\n#p.q#\n#####\n", "'p' is not a cell"),
        ("R,#,\n,#,O\n", "write . for floor"),
        ("R,.,O\n.,#,B\n,,\n,,#\n", "`#` may be a row"),
        ("#,#,#,#\n#,R,O,#\n#,#,#,#\n,,,\nTiles,,,\n,,,\n,,S,\n", "`S` may be in a layer"),
        ("a = [\n \"R.#B\",\n \"..O#\",\n \".\" * 4,\n]\n", "nothing says where that ends"),
        ("a = [\n EMPTY,\n \"R.#B\",\n \"..O#\",\n]\n", "nothing says where that ends"),
        ("const level = {width: 3, grid: \"R.#..O\"};\n", "may be a flat grid"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn tiles_are_read_or_reject_their_board() {
    let firsts = ["2 3\nR.O\n...", "R.O\n...", "[\"R.O\", \"...\"]", "R.O/..."];
    for first in firsts {
        for between in ["\n+\n", "\n\n+\n", "\n+\n\n", "\n\n\n  +\n\n"] {
            assert_eq!(
                read(format!("{first}{between}.X.\n...\n")),
                ["R.O/.../+/.X./..."],
                "{first}"
            );
        }
        for between in ["\n\n", "\n; tiles\n+\n", "\n+++\n", "\n\ntiles:\n", "\n+ tiles\n"] {
            let found = read(format!("{first}{between}.X.\n...\n\n{SIMPLE}"));
            assert!(
                found[0].starts_with('!') && found[1..] == read(SIMPLE),
                "{between:?}: {found:?}"
            );
        }
        assert_refused(&format!("{first}\n+\n.X.\n...\n+\n|..\n...\n+\n...\n...\n"), "");
    }
    for literal in
        ["{'grid': ['R.O'], 'tiles': ['.X.']}", "f(tiles=['.X.', '...'],\ngrid=['R.O', '...'])"]
    {
        assert_refused(literal, "may be in a layer");
    }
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
        "Fast I/O. See https://example.org/Bob/R.md or ../lib, Bob.",
        "WALL = '#'\nRED = 'R'\nHOLE = 'O'\nif cell in \".RB\": pass",
        "# R is red,\n# O is the hole.",
        "0.0\n0.0",
        "fd = os.open(name, os.O_RDWR |\n os.O_EXCL)\nassertEqual(y.foo, x.foo)",
        "7. Disclaimer. EXPRESS OR IMPLIED, ... joined by a logical OR.",
    ] {
        assert_eq!(read(format!("Notes\n{text}\n\n{SIMPLE}")), read(SIMPLE), "{text}");
    }
}

#[test]
fn an_empty_line_in_a_board_is_one_error() {
    for text in [
        "#####\n#R.B#\n\n#O..#\n#####\n",
        "#####\n\n#R.B#\n#O..#\n#####\n",
        "#####\n#R.B#\n#O..#\n\n\n#####\n",
        "R.B\n...\n\n.O.\n..#\n",
    ] {
        let found = read(format!("{text}\n{SIMPLE}"));
        assert!(found[0].ends_with("under an `N M` header"), "{found:?}");
        assert_eq!(found[1..], read(SIMPLE));
    }
    assert_eq!(read("####\n#R.#\n####\n\n####\n#.O#\n####\n").len(), 2);
}

#[test]
fn an_indent_is_never_taken_for_floor() {
    let sandbox = Sandbox::new();
    let solve = |text: &str| {
        sandbox.write("in.txt", text);
        sandbox.shell("tiltgraph solve in.txt --symbols ' =.'")
    };
    solve("grid: |\n  R #B\n  # O#\n").fails(1, "may be cells or an indent");
    assert_eq!(solve("2 3\n R#\n  O\n").ok(), "2 DR\n");
    assert_eq!(solve("rows = [\n  \" R#\",\n  \"  O\",\n]\n").ok(), "2 DR\n");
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
