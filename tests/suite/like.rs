//! `generate --like`, and how lengths are spread.

use crate::helpers::Sandbox;

#[test]
fn each_board_has_what_one_of_the_levels_has() {
    let sandbox = Sandbox::new();
    let levels = [
        "R.#../...../.#..O/.....",
        "#######/#R...B#/#..#..#/#..O..#/#######",
        "R.../..../..../..../+/.$../...*/S.../..../+/.|../_.../..J./....",
    ];
    let census = |grid: &str| {
        let board: tiltgraph::Board = grid.parse().unwrap();
        let mut tiles = Vec::from_iter(board.tiles().map(|(_, tile)| tile.name()));
        tiles.sort_unstable();
        let first = grid.split('+').next().unwrap();
        let counts = ['#', 'R', 'B'].map(|symbol| first.matches(symbol).count());
        (board.rows(), board.cols(), counts, tiles, board.thin_walls().count())
    };
    sandbox.write("levels.txt", levels.join("\n\n"));
    let made =
        sandbox.analyzed(&sandbox.run("generate --like levels.txt --count 30 --seed 1").ok());
    for level in levels {
        assert_eq!(
            made.iter().filter(|it| census(&it["grid"]) == census(level)).count(),
            10,
            "{level}"
        );
    }
    assert!(made.iter().all(|board| board["solvable"] == "true"));
    let other = sandbox.feed("generate --like - --size 3x9 --blues 2 --seed 1", levels[0]).ok();
    assert!(
        other.starts_with("3 9\n")
            && other.matches('B').count() == 2
            && other.matches('#').count() == 3
    );
}

#[test]
fn no_level_is_repeated() {
    let ran = Sandbox::new().feed("generate --like - --count 5 --seed 1", "2 2\nRO\n..\n");
    assert_eq!(ran.out.matches("2 2").count(), 1, "only the diagonal is left: {ran:?}");
}

#[test]
fn new_levels_come_in_the_form_of_the_file() {
    let sandbox = Sandbox::new();
    let sheet = "id;par;map\r\n7;2;P___/_@__/___X\r\n8;1;P?X/___\r\n";
    sandbox.write("a.csv", sheet);
    let command = "generate --like a.csv --grid-field map --symbols P=R,X=O,_=.,@=# --moves 3 --count 2 --fill par=moves --seed 1";
    let alone = sandbox.run(&format!("{command} --format same")).fails(1, "a.csv:3").out;
    let rows = alone.strip_prefix("id;par;map\r\n").unwrap();
    assert_eq!(
        rows.lines().filter(|row| row.starts_with(";3;") && row.contains('P')).count(),
        2,
        "{alone}"
    );
    assert_eq!(rows.lines().count(), 2);
    sandbox.run(&format!("{command} --in-place")).fails(1, "2 new boards");
    assert_eq!(sandbox.read("a.csv"), format!("{sheet}{rows}"));
    sandbox.run(&format!("{command} --fill parr=moves --in-place")).fails(2, "own are id, par");
    sandbox.run(command).fails(2, "no columns to fill");
}

#[test]
fn lengths_are_spread_over_a_range_as_far_as_they_exist() {
    let sandbox = Sandbox::new();
    let lengths = |arguments: &str| {
        let made = sandbox.run(&format!("generate --seed 1 {arguments}")).ok();
        assert_eq!(made, sandbox.run(&format!("generate --seed 1 --threads 1 {arguments}")).ok());
        Vec::from_iter(sandbox.analyzed(&made).iter().map(|board| board["moves"].clone())).join(" ")
    };
    assert_eq!(lengths("--size 8x8 --moves 15..17 --count 7"), "15 15 15 16 16 17 17");
    assert_eq!(lengths("--size 8x8 --moves 2..10 --count 3"), "2 6 10");
    assert_eq!(lengths("--size 5x5 --moves 1..90 --count 4 --effort 9000").split(' ').count(), 4);
}
