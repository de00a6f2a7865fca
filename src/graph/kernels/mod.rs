//! Faster ways to tilt the boards that each accepts. All look a marble's stop up in [`Slides`],
//! where the plain rule rolls it there cell by cell.

mod any_number;
mod lone;
mod pair;
mod slides;
mod small_graph;
mod two_on_tiles;
mod up_to_eight;

pub use lone::LoneSearch;
pub use pair::Pair;
pub use slides::Slides;
pub use small_graph::SmallGraphSearch;
pub use two_on_tiles::TwoOnTiles;
pub use up_to_eight::UpToEightMarbles;

use crate::puzzle::Board;

#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Pair,
    TwoOnTiles,
    UpToEight,
    AnyNumber,
}

impl Kernel {
    const FASTEST_FIRST: [Self; 4] =
        [Self::Pair, Self::TwoOnTiles, Self::UpToEight, Self::AnyNumber];

    /// The fastest that accepts `board`. A board that none accepts is searched by the plain rule.
    pub fn for_board(board: &Board) -> Option<Self> {
        Self::FASTEST_FIRST.into_iter().find(|kernel| kernel.accepts(board))
    }

    fn accepts(self, board: &Board) -> bool {
        let marbles = board.start().marbles().len();
        match self {
            _ if board.has_thin_walls() || board.has_coins() => false,
            Self::TwoOnTiles => board.has_tiles() && marbles == 2,
            _ if board.has_tiles() => false,
            Self::Pair => board.is_pair(),
            Self::UpToEight => marbles <= UpToEightMarbles::MAX,
            Self::AnyNumber => marbles > UpToEightMarbles::MAX,
        }
    }
}

#[test]
fn every_kernel_builds_the_graph_of_the_plain_rule() {
    use super::Explorer;
    use crate::puzzle::samples;

    let describe = |board: &Board, kernel: Option<Kernel>, explorer: &mut Explorer| {
        let may_hold = |states: usize| states <= 400;
        let graph = explorer.explore_with(kernel, board, &may_hold).ok()?;
        let states = graph.states().map(|id| {
            (graph.state(id), graph.distance(id), Vec::from_iter(graph.losing_tilts(id)))
        });
        Some((
            Vec::from_iter(states),
            Vec::from_iter(graph.edges()),
            Vec::from_iter(graph.states().map(|id| (graph.depth(id), graph.path(id)))),
            graph.escapes().to_vec(),
            crate::Analysis::of(graph),
        ))
    };
    let mut explorer = Explorer::default();
    let plain = [(1, 0), (1, 1), (2, 1), (1, 4), (8, 0), (5, 3), (9, 0), (7, 14), (31, 1)]
        .map(|(reds, blues)| ("R".repeat(reds) + &"B".repeat(blues), "O"));
    let tiles = ["OSSSS", "OOO", "OOXXSS", "r", "*S", "rbSSS", "**XS", "rr", "b*", "*r", "rb*"];
    let with_tiles =
        tiles.into_iter().flat_map(|tiles| [("RB".into(), tiles), ("RR".into(), tiles)]);
    for (marbles, tiles) in plain.into_iter().chain(with_tiles) {
        let mut compared = 0;
        for board in
            samples::boards_with(&marbles, tiles, false, if marbles.len() > 30 { 500 } else { 100 })
        {
            let plain = describe(&board, None, &mut explorer);
            for kernel in Kernel::FASTEST_FIRST.into_iter().filter(|it| it.accepts(&board)) {
                let fast = describe(&board, Some(kernel), &mut explorer);
                assert_eq!(fast, plain, "{kernel:?} on {board:?}");
                compared += usize::from(plain.is_some());
            }
        }
        assert!(compared >= 5, "only {compared} boards of {marbles} on {tiles} were compared");
    }
}

#[test]
fn a_graph_too_large_for_the_small_search_is_built_by_the_general_one() {
    use super::Explorer;
    use crate::puzzle::Size;
    use crate::{GenerateOptions, Pack};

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
