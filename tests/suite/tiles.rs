//! Boards with targets, several holes, pits and sticky cells.

use tiltgraph::{Analyzer, Board, BoardErrorKind, Cell, Outcome, StateGraph, Tile, Tilt};

use crate::helpers::Sandbox;
use crate::reader::read;

const TARGETS: &str = "R.B./..../#.../+/...b/Sr../#...";

fn board(grid: &str) -> Board {
    grid.parse().unwrap()
}

fn solution(grid: &str) -> Option<String> {
    let tilts = Analyzer::new().solve(&board(grid)).unwrap()?;
    Some(tilts.iter().map(|tilt| tilt.letter()).collect())
}

#[test]
fn each_tile_plays_by_its_rule() {
    for (grid, wanted) in [
        ("R...O/+/.SS..", Some("RRR")),
        ("R..O/+/.X..", None),
        ("B.R../+/....O", None),
        ("R.B../+/.O..O", None),
        (".R#B./+/O.#.O", Some("L")),
        ("R.../+/..r.", None),
        ("R..B/+/..r.", Some("R")),
        ("R..B/+/.*..", Some("L")),
        ("RB../+/..Sb", Some("RR")),
    ] {
        assert_eq!(solution(grid).as_deref(), wanted, "{grid}");
    }
}

#[test]
fn a_won_state_keeps_its_marbles_and_has_no_edge() {
    let board = board("R..B/+/..r.");
    let Outcome::Moved(won) = board.tilt(&board.start(), Tilt::Right) else { panic!() };
    assert!(won.is_escape() && won.reds() == [Cell::new(0, 2)]);
    assert_eq!(
        (board.tilt(&won, Tilt::Left), board.with_marbles(&won)),
        (Outcome::Unchanged, None)
    );
    assert_eq!((board.hole(), board.holes().count()), (None, 0));
    let graph = StateGraph::new(&board).unwrap();
    assert_eq!(graph.state(graph.escapes()[0]), won);
}

#[test]
fn a_lone_hole_is_written_in_the_first_layer_and_several_in_the_second() {
    assert_eq!(board("R.#/.../+/.../..O"), board("R.#/..O"));
    assert_eq!(board("R.#/.../+/.../..O").fingerprint(), board("R.#/..O").fingerprint());
    assert_eq!(board("R.#/.../+/s../..o").to_string(), "R.#\n..O\n+\nS.#\n...");
    assert_eq!(board("RO#/.../+/.../..O").to_string(), "R.#\n...\n+\n.O#\n..O");
}

#[test]
fn each_illegal_board_has_its_own_message_with_the_cell() {
    use BoardErrorKind::*;
    for (grid, kind, message) in [
        ("R./../+/r./..", WonAlready, "won before any tilt, as every target from r0c0"),
        ("RO/../+/../.r", HolesAndTargets, "tile at r1c1, the board has both holes and targets"),
        ("R./#./+/../r.", MisplacedTile, "the target for red at r1c0 is on a wall"),
        ("RO/../+/.S/..", MisplacedTile, "the sticky cell at r0c1 is on another tile"),
        ("RO/../+/X./..", MisplacedMarble, "a marble starts on the pit at r0c0"),
        ("R./../+/../..", NoHole, "no hole, target or coin"),
        ("RO/../+/../#.", LayersDiffer, "has a wall at r1c0"),
        ("RO/../+/..", LayersDiffer, "must be 2x2"),
        ("RO/../+/../.R", UnknownSymbol, "'R' is not a tile"),
    ] {
        assert_eq!(grid.parse::<Board>().unwrap_err().kind(), kind, "{grid}");
        let in_text = format!("2 2\n{}\n", grid.replace('/', "\n"));
        for text in [in_text, format!("grid\n{grid}\n"), format!("{grid}\n")] {
            assert!(
                matches!(&read(text.clone())[..], [one] if one.contains(message)),
                "{:?}",
                read(text)
            );
        }
    }
    assert!(read("2 2\nRO\n..\n+\n..\n.?\n")[0].starts_with("!in:6: column 2 of `.?`"));
    let outside = Board::with_tiles("R.", [(Cell::new(0, 2), Tile::Hole)]);
    assert_eq!(outside.unwrap_err().kind(), MisplacedTile);
}

#[test]
fn every_form_of_two_layers_gives_the_same_board() {
    let lines = TARGETS.replace('/', "\n");
    let spaced = lines.chars().flat_map(|c| [c, ',']).collect::<String>().replace("\n,", "\n");
    for text in [
        format!("; a\n3 4\n{lines}\n3\n"),
        format!("Level 1\r\n{}\r\n", lines.replace('\n', " \r\n")),
        format!("// 3 4\n// {}\n", lines.replace('\n', "\n// ")),
        spaced,
        format!("solve(\"{TARGETS}\")"),
        format!("name;grid\na;{TARGETS}\n"),
        format!("grid\n\"{lines}\"\n"),
        format!("{{\"grid\": \"{TARGETS}\"}}"),
        r##"{"tiles": ["...b", "Sr..", "...."], "grid": ["R.B.", "....", "#..."]}"##.into(),
    ] {
        assert_eq!(read(text.clone()), [TARGETS], "{text}");
    }
    assert_eq!(read(r#"{"grid": "R.O", "tiles": 3}"#), ["R.O"]);
    assert!(read("1 3\nR\x03O\n")[0].starts_with('!'));
}

#[test]
fn packs_of_every_format_read_back() {
    let (sandbox, boards) = (Sandbox::new(), format!("{TARGETS}\nR.O/..B\nR.O/+/.S.\n"));
    let text = sandbox.feed("select", &boards).ok();
    for format in ["csv", "tsv", "json", "jsonl"] {
        let pack = sandbox.feed(&format!("select --format {format}"), &boards).ok();
        assert_eq!(sandbox.feed("select", &pack).ok(), text, "{pack}");
    }
    // So many go to the workers unparsed.
    let many = format!("{text}1 2\nR.\n+\nr.\n").repeat(300);
    sandbox.feed("analyze --only boards", &many).fails(1, "won before any tilt");
    assert_eq!(sandbox.column("reports/boards.csv", "board")[897..], ["1197", "1198", "1199"]);
}

#[test]
fn a_games_own_symbols_map_to_tiles() {
    let (sandbox, symbols) = (Sandbox::new(), "--symbols _=.,o=R,O=red-target,@=B+sticky,v=pit");
    for text in
        ["o_O\n@_v\n", "2 3\no _ O\n@ _ v\n", "grid\no_O/@_v\n", r#"{"grid": ["o_O", "@_v"]}"#]
    {
        assert_eq!(
            sandbox.feed(&format!("select {symbols}"), text).ok(),
            "2 3\nR..\nB..\n+\n..r\nS.X\n"
        );
    }
    sandbox.feed("select --symbols @=R+pit", "").fails(2, "where none may start");
}

#[test]
fn fingerprints_tidying_and_edits_respect_tiles() {
    let print = |grid: &str| board(grid).fingerprint();
    assert_eq!(print("R.O/+/.S."), print("#O.R/+/#.S."));
    let others = ["R.O", "R.O/+/.S.", "R.O/+/S..", "R.O/+/.X.", "R../+/..r", "R../+/..*"];
    assert_eq!(std::collections::BTreeSet::from(others.map(print)).len(), others.len());

    let tidied = StateGraph::new(&board("R.../+/.XO.")).unwrap().tidied_board();
    assert_eq!(tidied, board("R.O#/+/.X.#"));

    let edits = Vec::from_iter(board("R.../+/.Sr.").edits().iter().map(ToString::to_string));
    let moves =
        ["sticky r0c1 to r0c3", "red-target r0c2 to r0c3", "red r0c0 to r0c1", "red r0c0 to r0c3"];
    assert_eq!(edits, [&["wall at r0c3"][..], &moves].concat());
}

#[test]
fn solve_says_what_is_true_of_the_board() {
    let sandbox = Sandbox::new();
    let steps = sandbox.feed("solve --steps", "R../+/.Sr").ok();
    let start = "2 RR\n\nstart (S sticky cell, r target for red)\nR  S  r\n";
    assert_eq!(steps, format!("{start}\ntilt 1: R\n.  RS r\n\ntilt 2: R, won\n.  S  Rr\n\n"));
    assert_eq!(sandbox.feed("solve --play RR", "R../+/.Sr").ok(), "won in 2 tilts, optimal\n");
    let lost = sandbox.feed("solve --play L", ".RO/+/X..").ok();
    assert_eq!(lost, "lost at tilt 1 (L): a marble falls into a pit\n");
    sandbox
        .feed("solve --judge 13460", "RB.O/+/..S.")
        .fails(1, "the board has tiles (O hole, S sticky cell)");
}

#[test]
fn the_judges_tools_refuse_tiles_by_name() {
    let (sandbox, cause) = (Sandbox::new(), "the board has tiles (O hole, X pit)");
    sandbox.write("tests/1.in", "3 6\n######\n#RB.O#\n######\n+\n......\n...X..\n......\n");
    for command in [
        "audit tests --judge 13460",
        "select tests --split out --judge 13460",
        "check --judge 13460 tests -- true",
    ] {
        let ran = sandbox.run(command);
        assert!(
            ran.code > 0 && (ran.out.contains(cause) || ran.err.contains(cause)),
            "{command}: {ran:?}"
        );
    }
}
