//! Mazes in files: in layers and as they are drawn, read and written back.

use proptest::prelude::*;
use serde_json::json;
use tiltgraph::Board;

use crate::helpers::{Sandbox, headed, seeded};
use crate::level_files::{open, save};
use crate::mazes::MAZE;
use crate::reader::read;

const NARROW: &str = "+-+-+-+\n|R  |$|\n+ +-+ +\n|     |\n+-+-+-+\n";

fn one_line(board: &Board) -> String {
    board.to_string().replace('\n', "/")
}

/// Legal boards of 2x3 to 4x5, most of which have thin walls and coins.
fn mazes() -> impl Strategy<Value = Board> {
    let squares = ["..", "..", "..", "..", "..", "..", ".$", ".$", "##", ".S", "BS", ".X"];
    let cell = (prop::sample::select(squares.to_vec()), prop::sample::select(b"...|_J".to_vec()));
    let cells = (2..5usize, 3..6usize).prop_flat_map(move |(rows, cols)| {
        (Just(cols), prop::collection::vec(cell.clone(), rows * cols))
    });
    (cells, prop::sample::select(vec![".O", ".r", ".$"])).prop_map(|((cols, mut cells), goal)| {
        cells[0] = ("R.", b'.');
        cells[1].0 = goal;
        let layer = |symbol: &dyn Fn(&(&str, u8)) -> u8| {
            let rows =
                cells.chunks(cols).map(|row| row.iter().map(|it| char::from(symbol(it))).collect());
            Vec::<String>::from_iter(rows).join("/")
        };
        let layers =
            [layer(&|it| it.0.as_bytes()[0]), layer(&|it| it.0.as_bytes()[1]), layer(&|it| it.1)];
        layers.join("/+/").parse().unwrap()
    })
}

/// A file of each kind with that one level, and whether it is a file of records.
fn files_with(board: &Board) -> Vec<(&'static str, String, bool)> {
    let grid = one_line(board);
    let rows = Vec::from_iter(grid.split('/').map(String::from));
    let layers = Vec::from_iter(rows.split(|row| row == "+"));
    let layer = |number: usize| layers.get(number).map_or(String::new(), |rows| rows.join("/"));
    let cells =
        |rows: &[String]| Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.chars())));
    let keyed = |spelled: &dyn Fn(&[String]) -> serde_json::Value| {
        let members = ["grid", "tiles", "thin_walls"].iter().zip(&layers);
        json!([serde_json::Map::from_iter(
            members.map(|(key, rows)| (key.to_string(), spelled(rows)))
        )])
    };
    let mut files = vec![
        ("a.txt", format!("; a\n{}", headed(&rows)), true),
        ("a.txt", headed(&rows).replace('\n', "\r\n"), true),
        ("a.md", format!("Try this one:\n\n```\n{}\n```\n3 tilts\n", rows.join("\n")), false),
        ("a.js", format!("// {}\nplay();\n", headed(&rows).trim().replace('\n', "\n// ")), false),
        ("a.py", format!("solve(\"{grid}\", 3)\n"), false),
        ("a.py", format!("level = {}\n", json!(rows)), false),
        ("a.py", format!("level = {:#}\nprint(level)\n", json!(rows)), false),
        ("a.csv", format!("name,grid\na,{grid}\n"), true),
        ("a.csv", format!("grid;Tiles;thin_walls\n{};{};{}\n", layer(0), layer(1), layer(2)), true),
        ("a.jsonl", format!("{}\n", json!({"grid": grid})), true),
        ("a.json", format!("{:#}", keyed(&|rows| json!(rows))), true),
        ("a.json", keyed(&|rows| json!(cells(rows))).to_string(), true),
    ];
    if board.has_thin_walls() {
        let lines = board.picture(&board.start());
        let drawn = lines.join("\n");
        files.extend([
            ("a.txt", format!("; a\n{drawn}\n"), true),
            ("a.txt", format!("{} {}\n{drawn}\n", board.rows(), board.cols()), true),
            ("a.c", format!("int x;\n/*\n * {}\n */\n", lines.join("\n * ")), false),
            ("a.py", format!("level = {:#}\n", json!(lines)), false),
            ("a.csv", format!("name,grid\na,\"{drawn}\"\n"), true),
            ("a.json", format!("{:#}", json!([{"grid": lines}])), true),
            ("a.jsonl", format!("{}\n", json!({"grid": drawn})), true),
        ]);
    }
    files
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_form_gives_the_same_maze(board in mazes()) {
        for (_, text, _) in files_with(&board) {
            prop_assert_eq!(read(text.clone()), [one_line(&board)], "{}", text);
        }
    }

    #[test]
    fn an_edit_is_written_back_in_any_form(board in mazes(), pick in any::<prop::sample::Index>()) {
        let edits = board.edits();
        prop_assume!(!edits.is_empty());
        let edited = board.with_edit(*pick.get(&edits)).unwrap();
        for (name, text, _) in files_with(&board) {
            let mut file = open(name, &text);
            file["levels"][0]["grid"] = one_line(&edited).into();
            let written = save(&file).map_err(|cause| TestCaseError::fail(format!("{cause}: {text}")))?;
            prop_assert_eq!(read(written.clone()), [one_line(&edited)]);
            // Two cells of three characters, or a cell and its four sides.
            let changed = written.bytes().zip(text.bytes()).filter(|(new, old)| new != old).count();
            prop_assert!(written.len() == text.len() && changed <= 11, "{}\n{}", text, written);
        }
    }

    #[test]
    fn a_file_of_records_takes_any_other_maze(board in mazes(), other in mazes(), new in mazes()) {
        for (name, text, _) in files_with(&board).into_iter().filter(|(.., has_records)| *has_records) {
            let mut file = open(name, &text);
            file["levels"][0]["grid"] = one_line(&other).into();
            file["levels"].as_array_mut().unwrap().push(json!({"grid": one_line(&new)}));
            let written = save(&file).map_err(|cause| TestCaseError::fail(format!("{cause}: {text}")))?;
            prop_assert_eq!(read(written), [one_line(&other), one_line(&new)]);
        }
    }
}

#[test]
fn a_drawn_maze_has_cells_of_any_width_and_its_pieces_anywhere_in_them() {
    for text in [
        NARROW.into(),
        "+--+--+--+\n| R   |$ |\n+  +--+  +\n|.  .   .|\n+--+--+--+".into(),
        NARROW.replace('\n', "  \r\n\t"),
        NARROW.replace("|R  |$|", "top |R  |$| <- the start") + "$ cat maze | tiltgraph solve\n",
        format!("b = {}\n", json!(Vec::from_iter(NARROW.lines()))),
        format!("check({}, 3)\n", json!(NARROW)),
        NARROW.lines().map(|line| format!("  + \"{line}\\n\"\n")).collect(),
        format!("Level 1\n2 3\n{NARROW}That takes 3 tilts.\n"),
        format!("grid\n{}\n", NARROW.trim().replace('\n', "/")),
    ] {
        assert_eq!(read(text.clone()), [MAZE], "{text}");
    }
    assert_eq!(read(format!("{NARROW}{NARROW}\nR.O/..B\n{NARROW}")), [MAZE, MAZE, "R.O/..B", MAZE]);
    assert_eq!(read("+-+-+\n|R O|\n+-+-+\n"), ["RO"]);
    let sandbox = Sandbox::new();
    let own = sandbox.feed(
        "select --symbols S=R,o=coin",
        &format!("; mine\n{}", NARROW.replace('R', "S").replace('$', "o")),
    );
    assert_eq!(own.ok(), format!("; mine\n2 3\n{}\n", MAZE.replace('/', "\n")));
}

#[test]
fn a_ruled_table_is_no_maze() {
    let table = "+---+---+\n| R | . |\n+---+---+\n| . | O |\n+---+---+\n";
    let with_a_span =
        "+------+------+\n| Red  | Blue |\n+      +------+\n|      | none |\n+------+------+\n";
    let banner = "+-+-+-+-+-+\n| LEVEL 1 |\n+-+-+-+-+-+\n";
    let diagram = "+---+   +---+\n| A |-->| B |\n+---+   +---+\n";
    for other in [with_a_span, banner, diagram] {
        assert_eq!(read(format!("{other}\n{table}")), ["R./.O"], "{other}");
    }
    assert_eq!(read(format!("+---+---+\n| Level |\n{table}")), ["R./.O"]);
}

#[test]
fn a_damaged_drawing_is_refused_with_its_line_and_cause() {
    for (old, new, message) in [
        ("|R  |$|", "|R |$|", "in:2: `|R |$|`: this line has 6 characters"),
        ("|R  |$|", " R  |$|", "in:2: `|$|`: this line has 3 characters"),
        ("|R  |$|", " R   $|", "in:2: `|`: this line has 1 character "),
        (
            "+-+-+-+\n|R",
            "3 3\n+-+-+-+\n|R",
            "the header says 3 rows of 3, but the grid has 2 rows of 3",
        ),
        ("|\n+-+-+-+\n", "|\n+-+-+-+\n|R\n+-+-+-+\n", "in:6: `|`: this line has 1 character "),
        ("|\n+-+-+-+\n", "|\n+-+-+-+\n+\n.X.\n...\n", "may be in a layer of the board above"),
        ("|R  |$|", "|R  |E|", "in:2: `|R  |E|`: 'E' is not a marble or tile"),
        ("|R  |$|", "| R |$|", "in:2: `| R |$|`: 'R' stands between two cells"),
        ("|R  |$|", "|   |$|", "the board has no red marble"),
        ("+ +-+ +\n", "", "in:3: `|     |`: a maze has lines of walls and of cells in turn"),
        (
            "+ +-+ +",
            "+ +=+ +",
            "in:3: `+ +=+ +`: between two + there must be only - or only spaces",
        ),
        ("|\n+-+-+-+\n", "|\n+-+ +-+\n", "in:5: `+-+ +-+`: the maze has a gap in its outer wall"),
        ("|\n+-+-+-+\n", "|\n", "in:4: `|     |`: the maze has no wall below this line"),
        ("+-+-+-+\n|R", "+---+-+\n|R", "in:1: `+---+-+`: a maze needs a + at each corner"),
    ] {
        let found = read(NARROW.replace(old, new));
        assert!(matches!(&found[..], [one] if one.contains(message)), "{new}: {found:?}");
    }
    assert!(read("+--+--+\n|RB  O|\n+--+--+\n")[0].contains("too much for a cell"));
}

#[test]
fn a_board_is_never_read_without_thin_walls_that_stand_near_it() {
    for text in [
        "level = {grid: ['R..', '..O'], thin_walls: ['.|.', '...']}\n",
        "level = {walls: ['|..', '...'], grid: ['R..', '..O']}\n",
        "grid:\n  - 'R..'\n  - '..O'\nwalls:\n  - '._.'\n  - '...'\n",
        "grid = ['R..', '..O']\nwalls = ['|_J', '_||']\n",
        "grid = ['R..', '..O']\nwalls = ['|  ', '   ']\n",
        "grid = [['R', '.'], ['.', 'O']]\nwalls = [['|', '.'], ['.', '.']]\n",
        r#"{"grid": ["R..", "..O"], "thin_walls": {"right": [[0, 0]]}}"#,
        "2 3\nR..\n..O\n\n.J.\n...\n",
        "2 3\nR..\n...\n+\n..$\n...\n\n..|\n|..\n",
        "2 3\nR..\n..O\n+\n.|.\n...\n",
    ] {
        let found = read(text);
        assert!(found.iter().all(|it| it.starts_with('!')), "{text}: {found:?}");
    }
}

#[test]
fn a_record_needs_no_tiles_for_its_thin_walls_and_takes_them_once() {
    let wanted = ["R../..O/+/.../.../+/.|./..."];
    for title in ["thin_walls", "Thin Walls", "thinWalls", "thin-walls"] {
        assert_eq!(read(format!("grid,{title}\nR../..O,.|./...\n")), wanted);
    }
    assert_eq!(read(r#"{"grid": "R....O", "thin_walls": ".|....", "width": 3}"#), wanted);
    assert_eq!(read(r#"{"grid": "R.O", "thin_walls": 12}"#), ["R.O"]);
    assert!(read(format!("grid,thin_walls\n{MAZE},.|./...\n"))[0].contains("keep one"));
}

#[test]
fn packs_of_every_format_read_back() {
    let sandbox = Sandbox::new();
    let text =
        sandbox.feed("select", &format!("{MAZE}\nR.O/..B\nR.O/+/.../+/|..\n").repeat(400)).ok();
    for format in ["csv", "tsv", "json", "jsonl"] {
        let pack = sandbox.feed(&format!("select --format {format}"), &text).ok();
        assert_eq!(sandbox.feed("select", &pack).ok(), text);
        assert_eq!(sandbox.feed(&format!("select --format {format}"), &pack).ok(), pack);
    }
    let drawn = sandbox.feed("solve", &NARROW.repeat(20_000)).ok();
    assert_eq!(drawn, "3 DRU\n".repeat(20_000));
}

#[test]
fn tweak_moves_one_wall_of_a_drawn_maze_in_place() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", format!("My first:\n\n{NARROW}"));
    sandbox.run("tweak maze.txt --moves 1 --take 1 --in-place").ok();
    assert_eq!(
        sandbox.read("maze.txt"),
        format!("My first:\n\n{}", NARROW.replace("R  |$", "R   $"))
    );
}
