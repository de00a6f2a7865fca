//! Thin walls and coins: their rules, and what the commands make of them.

use std::collections::BTreeSet;

use tiltgraph::{
    Analysis, Analyzer, Board, BoardErrorKind, Cell, Obstacle, Outcome, StateGraph, ThinWall, Tilt,
};

use crate::helpers::Sandbox;
use crate::reader::read;

pub const MAZE: &str = "R../.../+/..$/.../+/.J./...";

fn board(grid: &str) -> Board {
    grid.parse().unwrap()
}

fn analysis(grid: &str) -> Analysis {
    Analysis::of(&StateGraph::new(&board(grid)).unwrap())
}

#[test]
fn thin_walls_and_coins_play_by_their_rules() {
    for (grid, wanted) in [
        (MAZE, Some("DRU")),
        // A thin wall stops a marble from either side.
        ("R.O/+/.../+/.|.", None),
        ("O.R/+/.../+/|..", None),
        ("R../.O./+/.../.../+/_|./...", Some("RD")),
        // Red takes a coin in passing, and blue leaves it.
        ("R../+/.$.", Some("R")),
        ("RB./+/..$", None),
        ("R..O/+/.$..", Some("R")),
        // The last red must not drop while a coin is left, but another may.
        (".R.O/+/$...", Some("LR")),
        ("RO./+/..$", None),
        ("RO/../R./+/../../.$", Some("RU")),
        // A target counts only once the coins are gone.
        (".R./+/$.r", Some("LR")),
    ] {
        let tilts = Analyzer::new().solve(&board(grid)).unwrap();
        let solution = tilts.map(|tilts| String::from_iter(tilts.iter().map(|it| it.letter())));
        assert_eq!(solution.as_deref(), wanted, "{grid}");
    }
}

#[test]
fn the_coins_that_are_left_are_part_of_the_state() {
    let board = board("B.R./+/.$.$");
    let Outcome::Moved(state) = board.tilt(&board.start(), Tilt::Right) else { panic!() };
    assert_eq!(Vec::from_iter(board.coins_left(&state)), [Cell::new(0, 1)]);
    assert_eq!(board.with_marbles(&state).unwrap().to_string(), "..BR\n+\n.$..");

    let sandbox = Sandbox::new();
    sandbox.feed("analyze --with states,traps,escape_distances", ".R./+/$.$").ok();
    let coins = ["r0c0 r0c2", "r0c2", "r0c0", "", ""];
    assert_eq!(sandbox.column("reports/states.csv", "coins"), coins);
    for table in ["escapes", "unsolvable", "traps", "escape_distances"] {
        let header = sandbox.read(&format!("reports/{table}.csv"));
        assert!(header.lines().next().unwrap().ends_with(",coins"), "{table}");
    }
    let graph: serde_json::Value =
        serde_json::from_str(&sandbox.feed("graph --format json", ".R./+/$.$").ok()).unwrap();
    assert_eq!(
        Vec::from_iter(graph["nodes"].as_array().unwrap().iter().map(|it| &it["coins"])),
        coins
    );
}

#[test]
fn a_game_goes_on_with_blue_on_a_coin() {
    let start = board("RB./.../+/..$/...");
    let Outcome::Moved(state) = start.tilt(&start.start(), Tilt::Right) else { panic!() };
    let under_way = start.with_marbles(&state).unwrap();
    assert_eq!(under_way.start().blues(), Vec::from_iter(under_way.coins()));
    assert!(Analyzer::new().advise(&under_way).is_ok());
    assert_eq!(StateGraph::new(&under_way).unwrap().tidied_board().coins().count(), 1);
}

#[test]
fn the_measures_know_thin_walls_and_coins() {
    let stoppers = |grid| analysis(grid).challenge.unwrap().stoppers;
    assert_eq!((stoppers("R.B/+/.r."), stoppers("R.B/+/.r./+/.|.")), (1, 0));
    assert_eq!(analysis("R.O/+/.../+/.|.").obstacle, Some(Obstacle::WalledOff));
    assert_eq!(analysis("R#O/+/.#.").obstacle, Some(Obstacle::WalledOff));
    assert_eq!(analysis("R#.O/+/.#$.").obstacle, None);
    assert_eq!(analysis(MAZE).challenge.unwrap().detours, 1);
    // Alone, red would go straight for the hole, but the coin comes first.
    assert_eq!(analysis(".R.O/#B##/+/$.../#.##").moves_without_blue, Some(2));
}

#[test]
fn a_thin_wall_on_the_edge_or_beside_a_wall_is_dropped() {
    assert_eq!(board("R.#/..O/+/.../.../+/.|J/__J"), board("R.#/..O"));
    assert_eq!(
        board("R.#/..O/+/.../.../+/j|./..|").to_string(),
        "R.#\n..O\n+\n..#\n...\n+\nJ.#\n..."
    );
    assert_eq!(board("R/./O/+/./././+/J/|/J").to_string(), "R\n.\nO\n+\n.\n.\n.\n+\n_\n.\n.");
    let walls = [ThinWall::right_of(Cell::new(0, 1)), ThinWall::below(Cell::new(0, 1))];
    assert_eq!(Vec::from_iter(board(MAZE).thin_walls()), walls);
    let open = board(MAZE).with_thin_walls([]).unwrap();
    assert_eq!(open.with_thin_walls(walls).unwrap(), board(MAZE));
    assert!(!open.has_thin_walls() && !board("R.O/+/.../+/|..").has_tiles());
    assert!(open.with_thin_walls([ThinWall::below(Cell::new(2, 0))]).is_err());
}

#[test]
fn each_illegal_maze_has_its_own_message() {
    use BoardErrorKind::*;
    let too_many = format!("R{0}/+/.{1}", ".".repeat(33), "$".repeat(33));
    for (grid, kind, message) in [
        ("R./../+/$./..", MisplacedMarble, "a marble starts on the coin at r0c0"),
        ("RB/../+/.$/..", MisplacedMarble, "a marble starts on the coin at r0c1"),
        ("R./#./+/../$.", MisplacedTile, "the coin at r1c0 is on a wall"),
        (&too_many, TooManyCoins, "with the coin at r0c33, the board has more than 32 coins"),
        ("R./.O/+/J./..", UnknownSymbol, "in a third layer, after a second +"),
        ("R./.O/+/../../+/.?/..", UnknownSymbol, "is not a thin wall: use | _ J or ."),
        ("R./.O/+/../../+/|./#.", LayersDiffer, "the third layer has a wall at r1c0"),
        ("R./.O/+/../../+/|.", LayersDiffer, "the third layer must be 2x2"),
        ("R./.O/+/../../+/|./../..", LayersDiffer, "the third layer must be 2x2"),
        ("R./../+/../../+/|./..", NoHole, "no hole, target or coin"),
    ] {
        assert_eq!(grid.parse::<Board>().unwrap_err().kind(), kind, "{grid}");
        let rows = Vec::from_iter(grid.split('/').map(String::from));
        for text in [crate::helpers::headed(&rows), format!("grid\n{grid}\n"), format!("{grid}\n")]
        {
            let found = read(text.clone());
            assert!(matches!(&found[..], [one] if one.contains(message)), "{text}: {found:?}");
        }
    }
    let four = "RO/+/../+/../+/..";
    assert_eq!(four.parse::<Board>().unwrap_err().kind(), LayersDiffer);
    assert!(read(format!("grid\n{four}\n"))[0].contains("three layers at most"));
    assert!(read(four.replace('/', "\n"))[0].starts_with('!'));
}

#[test]
fn fingerprints_turn_with_the_thin_walls_and_tell_them_apart() {
    let print = |grid: &str| board(grid).fingerprint();
    for twin in [
        "..R/.../+/$../.../+/|_./...",
        "R./../../+/../../$./+/../J./..",
        "####/R..#/...#/+/..../..$./..../+/..../.J../....",
    ] {
        assert_eq!(print(twin), print(MAZE), "{twin}");
    }
    let others =
        ["R.O", "R#O", "RO", "RO/+/../+/|.", "R.O/+/.../+/|..", "R.O/+/.../+/.|.", "R.O/+/.$."];
    assert_eq!(BTreeSet::from(others.map(print)).len(), others.len());
}

#[test]
fn tidying_and_edits_respect_thin_walls_and_coins() {
    let tidied = StateGraph::new(&board("R../.../+/.$./.../+/_J./...")).unwrap().tidied_board();
    assert_eq!(tidied, board("R.#/###/+/.$./..."));

    let maze = board("R../+/..$/+/|..");
    let edits = Vec::from_iter(
        maze.edits().iter().map(|it| (it.to_string(), maze.with_edit(*it).unwrap())),
    );
    let wanted = [
        ("wall at r0c1", "R#./+/..$"),
        ("no thin wall right of r0c0", "R../+/..$"),
        ("thin wall right of r0c1", "R../+/..$/+/||."),
        ("coin r0c2 to r0c1", "R../+/.$./+/|.."),
        ("red r0c0 to r0c1", ".R./+/..$/+/|.."),
    ];
    assert_eq!(edits, wanted.map(|(words, grid)| (words.to_owned(), board(grid))));
    assert!(board("R../+/..$").edits().iter().all(|edit| edit.thin_wall().is_none()));
}

#[test]
fn solve_draws_the_maze_and_its_coins_vanish() {
    let sandbox = Sandbox::new();
    let steps = sandbox.feed("solve --steps", ".R./+/$../+/.|.").ok();
    let frame = |cells: &str| format!("+---+---+---+\n{cells}\n+---+---+---+\n");
    let (start, won) = (frame("| $   R |   |"), frame("| R     |   |"));
    assert_eq!(steps, format!("1 L\n\nstart ($ coin)\n{start}\ntilt 1: L, won\n{won}\n"));
    let lost = sandbox.feed("solve --play R", ".RO/+/$..").ok();
    assert_eq!(lost, "lost at tilt 1 (R): the last red marble drops while a coin is left\n");
}

#[test]
fn generated_mazes_have_what_was_asked_for() {
    let sandbox = Sandbox::new();
    for (options, walls) in [("", 0), ("--walls 0.2 --sticky 2", 5)] {
        let asked = "--thin-walls 0.25 --coins 3 --holes 0 --moves 14..15 --never-strands";
        let pack =
            sandbox.run(&format!("generate --size 7x7 {asked} {options} --count 3 --seed 1")).ok();
        let rows = sandbox.analyzed(&pack);
        assert_eq!(rows.len(), 3);
        for row in rows {
            let maze = board(&row["grid"]);
            let cells = row["grid"].split("/+/").next().unwrap().replace('/', "").into_bytes();
            let is_open = |at: usize, apart: usize| cells[at] != b'#' && cells[at + apart] != b'#';
            let sides: usize =
                (7..42).map(|at| usize::from(is_open(at, 1)) + usize::from(is_open(at, 7))).sum();
            assert_eq!(maze.thin_walls().count(), (sides as f64 / 4.0).round() as usize);
            assert_eq!((maze.coins().count(), maze.hole()), (3, None));
            assert_eq!((&*row["walls"], &*row["unsolvable_states"]), (&*walls.to_string(), "0"));
            assert!(["14", "15"].contains(&&*row["moves"]));
        }
    }
    for (options, message) in [
        ("--coins 33", "the limit is 32"),
        ("--thin-walls 1.5", "a share from 0 to 1"),
        ("--holes 0", "a hole, a target or a coin"),
        ("--coins 1 --where obstacle=walled_off", "empty on a board with coins"),
        ("--thin-walls 0.1 --split tests --judge 13460", "no maze with thin walls"),
    ] {
        sandbox.run(&format!("generate --size 9x9 {options}")).fails(2, message);
    }
}

#[test]
fn the_judges_tools_refuse_mazes_by_name() {
    let sandbox = Sandbox::new();
    for (layers, cause) in [
        ("......\n...$..\n......\n", "the board is a maze with coins"),
        (
            "......\n......\n......\n+\n......\n...|..\n......\n",
            "the board is a maze with thin walls",
        ),
    ] {
        sandbox.write("tests/1.in", format!("3 6\n######\n#RB.O#\n######\n+\n{layers}"));
        for command in [
            "solve tests --judge 13460",
            "audit tests --judge 13460",
            "select tests --split out --judge 13460",
            "check --judge 13460 tests -- true",
        ] {
            let ran = sandbox.run(command);
            assert!(ran.code > 0 && (ran.out + &ran.err).contains(cause), "{command}");
        }
    }
}
