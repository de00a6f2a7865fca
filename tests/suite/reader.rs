//! The reader: nothing misread, nothing dropped in silence, nothing that panics.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use tiltgraph::Collection;

use crate::helpers::{SIMPLE, boards, bordered, headed, seeded};

/// Each board as its rows joined by `/`, and each rejection as `!` and its message.
pub fn read(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let spell = |read: Result<tiltgraph::Entry, _>| match read {
        Ok(entry) => entry.board.to_string().replace('\n', "/"),
        Err(rejection) => format!("!{rejection}"),
    };
    Collection::from_reader("in", Cursor::new(bytes.into())).map(spell).collect()
}

fn names(text: impl Into<Vec<u8>>) -> Vec<Option<String>> {
    Collection::from_reader("in", Cursor::new(text.into())).map(|read| read.unwrap().name).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn spellings(rows: &[String]) -> Vec<Vec<u8>> {
    let (text, walled) = (headed(rows), rows[0].chars().all(|cell| cell == '#') && rows.len() > 4);
    let each_line = |spell: &dyn Fn(&str) -> String| {
        text.lines().map(|line| spell(line) + "\n").collect::<String>()
    };
    let spaced = |gap: &str| {
        each_line(&|line| {
            if line.contains(' ') {
                line.replace(' ', gap)
            } else {
                line.chars().map(String::from).collect::<Vec<_>>().join(gap)
            }
        })
    };
    let mut texts = vec![
        text.trim_end().to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\n\n"),
        text.replace('\n', " "),
        text.to_lowercase(),
        text.replace('R', "\x1b[1;31mR\x1b[0m"),
        format!("```csv\nname,grid\nx,{}\n```\n", rows.join("/")),
        text.replace('R', "G").replace('O', "0"),
        format!("\u{feff}Level one\n{text}3\nRDL\n#1 8\n"),
        format!("name\tGRID\nx\t{}\n", rows.join("/")),
        format!("Title;\n\nGrid;Note\n\"{}\";\n;\n", rows.join("\r\n")),
        format!("{} {}\n{rows:#?}", rows.len(), rows[0].len()),
    ];
    texts.extend([" ", "\t", ",", ";", ", ", "|"].map(spaced));
    texts.extend(
        ["// ", "# ", " * ", "> ", "-- ", "\t", "\u{a0} "]
            .map(|mark| each_line(&|line| format!("{mark}{line} "))),
    );
    if walled {
        texts.extend([
            rows.join("\n"),
            rows.join("/"),
            rows.join("\n\n"),
            format!("board = {rows:?}"),
            format!("level 1: {}", rows.join("/")),
        ]);
    }
    let mut all: Vec<Vec<u8>> = texts.into_iter().map(String::into_bytes).collect();
    all.push(gzip(text.as_bytes()));
    all.push(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect());
    all
}

/// A row with one character replaced, inserted or removed.
fn with_typo(row: &str, place: prop::sample::Index, typo: char, kind: usize) -> String {
    let mut cells: Vec<char> = row.chars().collect();
    let place = place.index(cells.len());
    match kind {
        0 => cells[place] = typo,
        1 => cells.insert(place, typo),
        _ => drop(cells.remove(place)),
    }
    cells.into_iter().collect()
}

fn typos() -> impl Strategy<Value = char> {
    prop::sample::select("xX18 ,;/*-_'\"é…\0".chars().collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn junk_gives_numbered_boards_that_read_back_or_printable_rejections(bytes in prop::collection::vec(any::<u8>(), 0..200), text in "([#.RBO0 ;/,\"\n\ré*]|grid|R.O|\n[1-3] [1-3]\n){0,60}") {
        for junk in [bytes, text.into_bytes()] {
            let (lines, mut boards) = (1 + junk.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64, 0);
            for result in Collection::from_reader("in", Cursor::new(junk)) {
                let (number, line) = match result {
                    Ok(entry) => {
                        let rows: Vec<String> = entry.board.to_string().lines().map(String::from).collect();
                        prop_assert_eq!(read(headed(&rows)), [rows.join("/")]);
                        (Some(entry.number), Some(entry.line))
                    }
                    Err(rejection) => {
                        prop_assert!(!rejection.cause.is_empty() && !rejection.to_string().contains(char::is_control));
                        (rejection.number, rejection.line)
                    }
                };
                boards += u64::from(number.is_some());
                prop_assert!(number.is_none_or(|number| number == boards && line.is_some_and(|line| (1..=lines).contains(&line))));
            }
        }
    }

    #[test]
    fn damage_under_a_header_spares_the_neighbours(rows in boards(), row: prop::sample::Index, place: prop::sample::Index, typo in typos(), kind in 0..4usize, junk in "[ -~]{0,9}") {
        let (mut damaged, row) = (headed(&rows).lines().map(String::from).collect::<Vec<_>>(), 1 + row.index(rows.len()));
        damaged[row] = if kind == 3 { junk } else { with_typo(&damaged[row], place, typo, kind) };
        let found = read(format!("{SIMPLE}{}\n{SIMPLE}", damaged.join("\n")));
        let simple = &read(SIMPLE)[0];
        prop_assert!(found.len() >= 3 && found[0] == *simple && found[found.len() - 1] == *simple, "{damaged:?} gave {found:?}");
        prop_assert!(kind == 3 || found.len() == 3 && (found[1].starts_with('!') || found[1] == rows.join("/")), "{damaged:?} gave {found:?}");
    }

    #[test]
    fn a_typo_without_a_header_never_leaves_another_board(rows in boards(), has_border: bool, row: prop::sample::Index, place: prop::sample::Index, typo in typos(), kind in 0..3usize) {
        let rows = if has_border { bordered(&rows) } else { rows };
        let (mut damaged, row) = (rows.clone(), row.index(rows.len()));
        damaged[row] = with_typo(&rows[row], place, typo, kind);
        let found = read(damaged.join("\n"));
        prop_assert!(found.len() == 1 && (found[0].starts_with('!') || found[0] == rows.join("/")), "{damaged:?} gave {found:?}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_board_survives_every_spelling(rows in boards(), has_border: bool) {
        prop_assume!(has_border || rows[0].contains(|cell| cell != '#'));
        let rows = if has_border { bordered(&rows) } else { rows };
        for bytes in spellings(&rows) {
            prop_assert_eq!(read(bytes.clone()), [rows.join("/")], "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn messages_give_the_line_the_cause_and_the_remedy() {
    for (text, message) in [
        (
            "\n4 2\nR.O.\n....\n",
            "!in:2: the header says 4 rows of 2, but the grid has 2 rows of 4: swapped?",
        ),
        ("2 4\n// R.O.\n// ..x.\n", "!in:3: column 3 of `..x.`: 'x' is not a cell"),
        ("R.O.\n...\n....\n", "!in:2: `...`: this row has 3 cells where the others have 4"),
        ("5 7\n", "!in:1: the header says 5 rows of 7, but no grid follows"),
        ("####\n#RO#\n#..#\n", "!in:1: the board has a wall on just three sides"),
        ("####\n#R.#\n####\n", "!in:1: the board has no hole"),
        ("3\0 \x003\0\n\0", "!in: is not UTF-8: if it is UTF-16, give"),
        (
            "1 34\nRRRRRRRRRRRRRRRRRBBBBBBBBBBBBBBBBO\n",
            "!in:2: column 33 of `RRRRRRRRRRRRRRRRRBBBBBBBBBBBBBBBBO`: the board has more than 32",
        ),
        ("name,grid\n\na,\nb,R./.O\n", "!in:3: the grid is empty"),
        ("Bob.\n\nor\n\n0\n0\n#1 8\n#2 0\n1 R\n1 R\n", "!in: holds no board"),
    ] {
        assert!(read(text)[0].starts_with(message), "{text:?} gave {:?}", read(text));
    }
}

#[test]
fn text_that_touches_a_board_is_passed_over() {
    for text in [
        "## Board 1\n..R..\n.O...\nRDRDL\n",
        "#10\n..R..\n.O...\n0\n",
        "#\n# ..R..\n# .O...\n#\n",
        "Room 10\n..R.. // red\n.O...\n# ANS:7\n",
        "(3, 4)\n2 5\n..R..\n.O...\n##########\n0 0\n",
        "; grid\n2 5\n..R..\n.O...\n",
        "; Name;Grid;Note\n2 5\n..R..\n.O...\n",
        "grid, name\n..R..\n.O...\n",
        "rows = [\"..R..\",\n        \".O...\"];\n",
        "################\n#### Tests #####\n################\n\n; ..R..\n; .O...\n",
    ] {
        assert_eq!(read(text), ["..R../.O..."], "{text:?}");
    }
}

#[test]
fn labels_do_not_spoil_a_board_that_is_certainly_whole() {
    let (walled, grid) = ("#######\n#R.O.B#\n#######\n", "#######/#R.O.B#/#######");
    for label in ["### 2", "Good.", "# Robot", "100.0", "Oops...", "#answer"] {
        assert_eq!(read(format!("{SIMPLE}{label}\n{SIMPLE}")), [grid, grid], "{label}");
        assert_eq!(read(format!("{label}\n{walled}{label}\n")), [grid], "{label}");
    }
    let commented: String = SIMPLE.lines().map(|line| format!("; {line}\n")).collect();
    assert_eq!(read(commented + SIMPLE), [grid, grid]);
}

#[test]
fn boards_inside_other_text_are_read() {
    for text in [
        r#"assert solve("2 5\n..R..\n.O...\n") == 3"#,
        r#"{"grid": ["..R..", ".O..."]}"#,
        "Input: 2 5 ..R.. .O... Output: 3",
        "..R.. /.O...",
        "<pre>2 5\n..R..<br>\n<b>.O...</b></pre>\n",
        "board = [['.','.','R','.','.'],\n ['.','O','.','.','.']]\n",
        "# 2 5\n# . . R . .\n# . O . . .\n",
        "．．Ｒ．．\n．Ｏ…\n# 0\n",
    ] {
        assert_eq!(read(text), ["..R../.O..."], "{text:?}");
    }
}

#[test]
fn doubtful_text_is_one_rejection_rather_than_a_board_or_nothing() {
    for text in [
        "R.B\n.O.\n#xx\n",
        "..R.\nBO.B\n# ..\n",
        "#####\n#R.O#\n#####\n##'###\n",
        "R,.,.,B\n.,O,.,.\n#,,,\n",
        "R..B.\n..O..\n#NAME?\n",
        "\"..R#.\",\n# \"#####\",\n\"B..O#\",\n",
        "..R#.  #..BO\nB..O#  .#..#\n.....  R..#.\n",
        "Input: 4 5\n..R#.\nB..O#\n.....\n",
    ] {
        let found = read(format!("{text}\n{SIMPLE}"));
        assert!(
            found.len() == 2 && found[0].starts_with('!') && !found[1].starts_with('!'),
            "{text:?} gave {found:?}"
        );
    }
}

#[test]
fn a_quote_that_is_left_open_is_an_error_and_loses_no_row_in_silence() {
    let rejection = "!in:2: a quote is left open in this row, and takes in any below: close it";
    for open in ["a,R./.O,\"open", "a,\"R./.O,x", "a,\"R.\n.O"] {
        let text = format!("name,grid,note\n{open}\nb,O./.R,x\n");
        assert_eq!(read(text.clone()), [rejection], "{open:?}");
        let found = read(text + "\"c, d\",O./.R,x\ne,R../..O,x\n");
        assert_eq!(found, [rejection, "R../..O"], "{open:?}");
    }
}

#[test]
fn a_damaged_one_line_board_spares_its_neighbours() {
    for gap in [" ", "\n"] {
        let found = read(["R..B/..O.", "R..B/..O", "R..B/..O."].join(gap));
        assert_eq!(
            found.iter().map(|board| board.starts_with('!')).collect::<Vec<_>>(),
            [false, true, false]
        );
    }
}

#[test]
fn names_stay_with_their_boards() {
    let name = |name: &str| Some(name.to_owned());
    let text = format!(
        "; one\n\n{SIMPLE}{SIMPLE}; ###\n{SIMPLE}; ()\n{SIMPLE}; 5 7\n{SIMPLE};two \x1b[2J\nR.\n.O\n"
    );
    assert_eq!(names(text), [name("one"), None, name("###"), name("()"), name("5 7"), name("two")]);
    assert_eq!(
        names("name,grid\nCafé crème,R./.O\n'=1+1,R./.O\n"),
        [name("Café crème"), name("=1+1")]
    );
}

#[test]
fn a_cut_off_gzip_file_keeps_its_whole_boards_and_says_so() {
    let packed = gzip(SIMPLE.repeat(20_000).as_bytes());
    let found = read(&packed[..packed.len() / 2]);
    let (last, boards) = found.split_last().unwrap();
    assert!(boards.len() > 1000 && boards.iter().all(|board| *board == read(SIMPLE)[0]));
    assert!(last.contains("the rest of the file is not read"), "{last}");
}

#[test]
fn line_breaks_split_between_chunks_count_once() {
    for padding in 65_530..65_540 {
        let found = read(format!("{}\r\n5 7\r\n", " ".repeat(padding)));
        assert!(found[0].starts_with("!in:2:"), "{padding}: {found:?}");
    }
}
