//! Each kernel is held to the plain rule, on seeded random boards.

use super::{General, Goals, Kernel, ManyMarbles, Slides};
use crate::dice::Dice;
use crate::graph::Explorer;
use crate::graph::tilting::{Packed, Tilting};
use crate::puzzle::{Board, Size, Tile, samples};
use crate::{Analysis, GenerateOptions, Pack};

/// All that is known of the graph of `board`, unless that has too many states.
fn described(
    board: &Board,
    kernel: Option<Kernel>,
    explorer: &mut Explorer,
) -> Option<impl PartialEq + std::fmt::Debug + use<>> {
    let graph = explorer.explore_with(kernel, board, &|states| states <= 400).ok()?;
    let state = |id| {
        let losing = Vec::from_iter(graph.losing_tilts(id));
        (graph.state(id), graph.depth(id), graph.path(id), graph.distance(id), losing)
    };
    let states = Vec::from_iter(graph.states().map(state));
    Some((states, Vec::from_iter(graph.edges()), graph.escapes().to_vec(), Analysis::of(graph)))
}

/// Compares so many boards with thin walls, and as many without.
fn compare(marbles: &str, tiles: &str, count: usize, explorer: &mut Explorer) {
    for is_maze in [false, true] {
        let mut compared = 0;
        for board in samples::boards_with(marbles, tiles, is_maze, count) {
            let plain = described(&board, None, explorer);
            for kernel in [Kernel::for_board(&board).unwrap(), Kernel::General] {
                assert_eq!(
                    described(&board, Some(kernel), explorer),
                    plain,
                    "{kernel:?}, {board:?}"
                );
            }
            compared += usize::from(plain.is_some());
        }
        assert!(compared >= 5, "only {compared} boards of {marbles} on {tiles} were compared");
    }
}

#[test]
fn any_number_of_marbles_have_the_graph_of_the_plain_rule() {
    let mut explorer = Explorer::default();
    for (reds, blues) in [(1, 0), (1, 1), (2, 1), (1, 4), (8, 0), (5, 3), (9, 0), (7, 14), (31, 1)]
    {
        let marbles = "R".repeat(reds) + &"B".repeat(blues);
        compare(&marbles, "O", if reds > 30 { 100 } else { 40 }, &mut explorer);
    }
}

#[test]
fn every_kind_of_tile_beside_every_other_has_the_graph_of_the_plain_rule() {
    let mut explorer = Explorer::default();
    for (place, &one) in Tile::ALL.iter().enumerate() {
        for &other in &Tile::ALL[..=place] {
            let kinds = [one, other];
            let has_target = kinds.iter().any(|tile| tile.is_target());
            if has_target && kinds.contains(&Tile::Hole) {
                continue;
            }
            // A marble can cover one target, but pass many other tiles.
            let laid =
                |tile: Tile| tile.symbol().to_string().repeat(if tile.is_target() { 1 } else { 2 });
            let has_goal = has_target || kinds.contains(&Tile::Coin);
            let tiles = laid(one) + &laid(other) + if has_goal { "" } else { "O" };
            for marbles in ["R", "RB", "RR", "RRB", "RRBB"] {
                compare(marbles, &tiles, 25, &mut explorer);
            }
        }
    }
}

#[test]
fn a_walk_on_a_crowded_board_keeps_to_the_plain_rule() {
    let mut dice = Dice::new(2026, 0);
    let mut slides = Slides::new();
    let mut goals = Goals::default();
    let coins = "$".repeat(32);
    for (marbles, tiles) in [(3, &*coins), (12, "OSSSS$$$"), (32, "OOXSSSSSS$$"), (20, "rb*SSS$")] {
        for board in samples::boards_with(&"RRB".repeat(11)[..marbles], tiles, true, 50) {
            slides.load(&board);
            goals.load(&board);
            let kernel = General::new(&board, &slides, &goals);
            let mut packed = ManyMarbles::pack(&board.start());
            for _ in 0..30 {
                let fast = kernel.successors(&packed);
                let plain = board.successors(&packed.unpack(&board));
                assert_eq!((fast.moves, fast.losing), (plain.moves, plain.losing), "{board:?}");
                let tilt = dice.below(4);
                if plain.moves >> tilt & 1 == 1 {
                    packed = fast.after[tilt];
                    assert_eq!(packed.unpack(&board), plain.after[tilt], "{board:?}");
                }
            }
        }
    }
}

#[test]
fn the_far_corner_of_the_largest_board_has_the_graph_of_the_plain_rule() {
    let mut explorer = Explorer::default();
    let last = (Board::MAX_SIDE - 1) as u8;
    let floor = format!("{}/", ".".repeat(Board::MAX_SIDE)).repeat(Board::MAX_SIDE - 1);
    let corners = [Tile::Hole, Tile::Coin, Tile::Sticky, Tile::Pit];
    for (corner, marbles) in
        corners.into_iter().flat_map(|it| [(it, "RBR"), (it, "B.R"), (it, "R..")])
    {
        let grid = format!("{floor}{marbles}{}", ".".repeat(Board::MAX_SIDE - 3));
        let tiles = [(last, last, corner), (0, 0, Tile::Coin), (0, last, Tile::Sticky)];
        let tiles = tiles.map(|(row, col, tile)| (crate::Cell::new(row, col), tile));
        let board = Board::with_tiles(&grid, tiles).unwrap();
        let plain = described(&board, None, &mut explorer);
        assert!(
            plain.is_some() && described(&board, Kernel::for_board(&board), &mut explorer) == plain
        );
    }
}

#[test]
fn a_graph_too_large_for_the_small_search_is_built_by_the_general_one() {
    // Sticky cells let the marbles rest in many more places.
    let mut options = GenerateOptions::new(Size { rows: 16, cols: 16 }, 1);
    let mut entries = vec![];
    options.count = 30;
    options.sticky = 16;
    options.walls = Some(0.15);
    crate::generate(&options, Pack::Memory(&mut entries), &crate::Context::default()).unwrap();
    let mut explorer = Explorer::default();
    let mut counts = Vec::new();
    for board in entries.iter().map(|entry| &entry.board) {
        let [plain, fast] = [None, Kernel::for_board(board)].map(|kernel| {
            let graph = explorer.explore_with(kernel, board, &|_| true).unwrap();
            let states = graph.states().map(|id| (graph.state(id), graph.distance(id)));
            (Vec::from_iter(states), Vec::from_iter(graph.edges()))
        });
        assert!(plain == fast, "{board:?}");
        counts.push(plain.0.len());
    }
    counts.sort_unstable();
    assert!(counts[0] < 2000 && counts[29] > 2100, "{counts:?}");
}
