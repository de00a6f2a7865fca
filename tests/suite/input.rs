//! Formats, options and pipes on the way in.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::helpers::{SIMPLE, Sandbox, project};
use crate::reader::read;

#[test]
fn every_wild_file_is_read_right_or_refused_with_a_remedy() {
    let refusals = [
        ("blank-cells.txt", "write . for floor"),
        ("blank-cells.csv", "write . for floor"),
        ("emoji-after-plain.txt", "--symbols"),
        ("tests.zip", "unzip it"),
        ("zero-padded.txt.gz", "gzip -dc"),
        ("double-spaced.txt", "under an `N M` header"),
        ("rows-in-attributes.xml", "under an `N M` header"),
        ("remark-before-plus.txt", "put just a line + between the layers"),
        ("three-plusses.txt", "put just a line + between the layers"),
        ("fenced-json.md", "put just a line + between the layers"),
        ("too-many-cells.csv", "more cells than the header"),
        ("unmapped-zero.txt", "`S..0.`: '0' is not a cell in your symbols: add it to --symbols"),
        ("unmapped-letter.txt", "`#P.O#`: 'O' is not a cell in your symbols"),
        ("level-in-other-letters.txt", "`#p.#..#`: 'p' is not a cell"),
        ("last-row-in-other-symbols.txt", "`___`: '_' is not a cell"),
        ("name-in-shift-jis.txt", "--encoding"),
        ("unquoted-commas.csv", "unquoted-commas.csv:2"),
        ("first-line-broken.jsonl", ":1: the JSON is broken"),
        ("after-a-version-line.jsonl", ":3: the JSON is broken"),
    ];
    let list = |folder: &str| fs::read_to_string(project(folder).join("expected.tsv")).unwrap();
    let lists =
        ["tests/wild", "tests/pasted", "tests/misread"].map(|folder| (folder, list(folder)));
    assert!(lists.iter().all(|(_, list)| list.lines().count() > 15));
    let lines = lists
        .iter()
        .flat_map(|(folder, list)| list.lines().skip(1).map(move |line| (folder, line)));
    for (folder, line) in lines {
        let [file, _, grids, names, options] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let sandbox = Sandbox::new();
        sandbox.write(file, fs::read(project(folder).join(file)).unwrap());
        let options = options.replace(", =", ",~=").replace('\'', "");
        let ran = sandbox.run(&format!("analyze {file} {options}"));
        if let Some((_, remedy)) = refusals.iter().find(|(refused, _)| *refused == file) {
            assert!(ran.code > 0 && ran.err.contains(remedy), "{ran:?}");
            continue;
        }
        ran.ok();
        assert_eq!(sandbox.column("reports/boards.csv", "grid").join(" "), grids, "{file}");
        assert!(
            names.is_empty() || sandbox.column("reports/boards.csv", "name").join("|") == names
        );
    }
}

#[test]
fn json_gives_every_object_with_a_grid_and_its_line() {
    let sandbox = Sandbox::new();
    let pack = "{\"name\": \"pack\", \"worlds\": [{\"levels\": [\n{\"grid\": \"2./.9\", \"name\": 7},\n\
                {\"Name\": \"b\", \"Grid\": [[2, 0], [0, 9]]},\n{\"grid\": [[\"R\", \"\"], [\".\", \"O\"]]}]}]}";
    sandbox.write("pack.json", pack);
    sandbox.run("analyze pack.json --symbols 0=.,2=R,9=O").fails(1, "pack.json:4: column 1 of");
    let column = |name: &str| sandbox.column("reports/boards.csv", name).join(" ");
    assert_eq!([column("name"), column("line"), column("grid")], ["7 b", "2 3", "R./.O R./.O"]);

    let found =
        read("{\"grid\": \"R./.O\"}\n{\"grid\": [\"R.O\", \"..B\"\n{\"grid\": \"O./.R\"}\n");
    assert!(found[1].starts_with("!in:2: the JSON is broken") && found[2] == "O./.R", "{found:?}");
    let found = read("[{\"grid\": \"R./.O\"},\n{\"grid\": [\"R.O\", \"..B\"");
    assert!(
        found[0] == "R./.O" && found[1].contains("the rest of the file is not read"),
        "{found:?}"
    );
    sandbox.write("loose.json", "[{\"grid\": [\"R.\", \".O\"],},]");
    assert_eq!(sandbox.run("solve loose.json").ok(), "2 DR\n");
}

#[test]
fn json_on_one_line_may_be_longer_than_the_limit_on_barren_text() {
    let level = format!("{{\"grid\": \"R.O\", \"note\": \"{}\"}}", "x".repeat(1 << 20));
    assert_eq!(read(format!("[{}]", [&level[..]; 18].join(","))), ["R.O"; 18]);
}

#[test]
fn a_lone_number_is_a_square_only_where_that_is_certain() {
    assert_eq!(read("2\n* G\n* O\n\n2\nG .\n. O\n"), ["#R/#O", "R./.O"]);
    assert_eq!(read("4\n# # # #\n# R O #\n# # # #\n"), ["####/#RO#/####"]);
    for cut in ["3\n* G .\n* . O\n", "3\nG . .\n. . O\n", "3\n* G .\n* O\n* . .\n"] {
        assert!(read(cut).iter().all(|found| found.starts_with('!')), "{:?}", read(cut));
    }
}

#[test]
fn symbols_leave_names_and_headers_alone() {
    let sandbox = Sandbox::new();
    let boards = "; X-1\n2 2\n2 1\n_ 0\n2 3\n2_X\n__0\n";
    let mapped = sandbox.feed("select --symbols X=#,_=.,1=#,2=R,0=O", boards).ok();
    assert_eq!(mapped, "; X-1\n2 2\nR#\n.O\n2 3\nR.#\n..O\n");
    sandbox.feed("select --symbols X=W", boards).fails(2, "`X=W` is not your symbol");
    sandbox.feed("select --encoding klingon", boards).fails(2, "is no encoding");
}

#[test]
fn files_passed_over_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.txt", b"Caf\xe9 cr\xe8me\n1 3\nR.O\n");
    sandbox.write("in/notes.txt", "to do");
    sandbox.write("in/more.xz", b"\xfd7zXZ\0\0");
    sandbox.run("analyze in").fails(0, "notes.txt holds no board");
    assert!(
        sandbox.column("reports/skipped.csv", "reason")[0].starts_with("is compressed with xz")
    );
    assert_eq!(sandbox.table("reports/skipped.csv").len(), 2);
}

#[test]
fn a_board_is_picked_by_the_number_that_its_table_gives() {
    let sandbox = Sandbox::new();
    sandbox.feed("analyze", "1 2\nR.\n; a\n1 2\nRO\n; b\n1 2\nOR\n").fails(1, "no hole");
    assert_eq!(sandbox.run("solve reports/boards.csv --board 2").ok(), "1 R\n");
    assert_eq!(sandbox.run("select reports/boards.csv --name b").ok(), "; b\n1 2\nOR\n");
    assert!(sandbox.run("graph reports/boards.csv --board 3").ok().contains("tilt=\"L\""));
    sandbox.run("graph reports/boards.csv --board 1").fails(2, "no row of the table has 1");
}

#[test]
fn solve_answers_each_board_while_its_pipe_stays_open() {
    let dialogues: [&[&str]; 3] = [
        &[
            SIMPLE,
            "1 3\nR.O",
            "\nRO/..\n",
            "####\n#RO#\n####\n",
            "\n\n\n\n\nRO\n..\n\n",
            "2\nG O\n* .\n",
        ],
        &["name,grid\na,RO/..\n", "b,RO/.B\n"],
        &["{\"grid\": \"RO/..\"}\n", "{\"grid\": [\"RO\"]}\n"],
    ];
    for boards in dialogues {
        let sandbox = Sandbox::new();
        let mut child =
            sandbox.command("solve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, answers) = std::sync::mpsc::channel();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        std::thread::spawn(move || {
            lines.map(Result::unwrap).try_for_each(|line| sender.send(line))
        });
        for board in boards {
            child.stdin.as_mut().unwrap().write_all(board.as_bytes()).unwrap();
            // The time only keeps a failure from hanging the suite.
            assert_eq!(
                answers.recv_timeout(std::time::Duration::from_secs(20)).as_deref(),
                Ok("1 R"),
                "{board}"
            );
        }
        assert!(crate::helpers::end_of(child).success());
    }
}

#[test]
fn thirty_two_marbles_fit_every_table() {
    let sandbox = Sandbox::new();
    let row = format!("{:#>256}", format!("{}#RO", "B".repeat(31)));
    let wall = format!("{}\n", "#".repeat(256)).repeat(255);
    sandbox.feed("analyze --with states,escape_distances", &format!("256 256\n{wall}{row}\n")).ok();
    let blues = &sandbox.column("reports/escape_distances.csv", "escape_blue")[0];
    assert!(blues.starts_with("r255c222 ") && blues.split(' ').count() == 31, "{blues}");
}

#[test]
fn workers_read_a_large_file_as_the_reader_alone_does() {
    let sandbox = Sandbox::new();
    let plain = sandbox.run("generate --size 7x8 --count 1500 --seed 9").ok();
    let mut text = String::new();
    for (place, board) in plain.split_terminator("7 8\n").skip(1).enumerate() {
        let board = match place % 211 {
            50 => board.replace('O', "."),
            100 => board.replacen('.', "?", 1),
            150 => board.replace('\n', " \n"),
            _ => board.into(),
        };
        let name = if place % 7 == 0 { format!("; ROB no. {place}\n") } else { String::new() };
        text += &format!("{name}7 8\n{board}");
    }
    sandbox.write("many.txt", &text);
    sandbox.run("analyze many.txt -o out --threads 4").fails(1, "");

    let (mut boards, mut rejected) = (Vec::new(), Vec::new());
    for found in tiltgraph::Collection::from_reader("many.txt", std::io::Cursor::new(text)) {
        match found {
            Ok(entry) => boards.push([
                entry.number.to_string(),
                entry.line.to_string(),
                entry.name.unwrap_or_default().to_string(),
            ]),
            Err(rejection) => rejected.push(rejection.line.unwrap().to_string()),
        }
    }
    let rows = sandbox.table("out/boards.csv");
    assert!(
        rows.iter()
            .map(|row| ["board", "line", "name"].map(|column| row[column].clone()))
            .eq(boards)
    );
    assert_eq!((rejected.len(), sandbox.column("out/errors.csv", "line")), (14, rejected));
}
