use super::{Crowd, EveryHole, Marbles, Pair, Placement, Slides};
use crate::graph::{Explorer, StateId};
use crate::puzzle::{Outcome, State, Tilt, WALL, samples};

/// Compares all four tilts at each state of a walk over random boards.
fn follows_the_rule<M: Marbles>(marbles: &str) {
    let mut slides = Slides::new();
    for board in samples::boards(marbles, 300) {
        slides.load(&board);
        let mut packed = M::pack(&board.start());
        for step in 0..24 {
            let (state, next) = (packed.unpack(board.hole()), packed.successors(&slides));
            assert_eq!(packed.has_escaped(board.hole()), state.is_escape());
            for (bit, tilt) in Tilt::ALL.into_iter().enumerate() {
                let outcome = match (next.moves >> bit & 1, next.losing >> bit & 1) {
                    (0, 0) => Outcome::Unchanged,
                    (0, _) => Outcome::Lost,
                    _ => Outcome::Moved(next.after[bit].unpack(board.hole())),
                };
                assert_eq!(outcome, board.tilt(&state, tilt), "{tilt} of {state:?} on {board:?}");
            }
            let bit = [0, 1, 3, 2, 0, 2, 3][step % 7];
            if next.moves >> bit & 1 == 1 {
                packed = next.after[bit];
            }
        }
    }
}

#[test]
fn the_pair_kernel_follows_the_rule() {
    follows_the_rule::<Pair>("RB");
}

#[test]
fn the_crowd_kernel_follows_the_rule() {
    for marbles in ["R", "RB", "RRB", "RBBBB", "RRRRRRRR", "RRRRRBBB"] {
        follows_the_rule::<Crowd>(marbles);
    }
}

#[test]
fn the_throng_kernel_follows_the_rule() {
    for (reds, blues) in [(1, 1), (9, 0), (7, 14), (31, 1)] {
        follows_the_rule::<State>(&("R".repeat(reds) + &"B".repeat(blues)));
    }
}

#[test]
fn every_hole_gives_a_start_the_length_of_its_own_graph() {
    let (mut search, mut explorer) = (EveryHole::default(), Explorer::default());
    let boards = [samples::boards("RB", 600), samples::boards("R", 200)].concat();
    for board in boards.iter().filter(|board| board.size().area() <= EveryHole::MAX_CELLS) {
        let (size, start) = (board.size(), board.start());
        let floor =
            (0..size.area()).map(|cell| u64::from(board.symbols()[cell] != WALL) << cell).sum();
        search.search(size, floor, true);
        let blue = start.blues().first().map(|&blue| size.index(blue));
        let placement =
            Placement { hole: size.index(board.hole()), red: size.index(start.reds()[0]), blue };
        let lengths = if blue.is_some() { &search.lengths } else { &search.lone_lengths };
        let mut found = None;
        for length in 1..=lengths.longest() {
            let starts: Vec<_> = lengths.starts(length).collect();
            assert_eq!(starts.len() as u64, lengths.counts(length).last().unwrap());
            found = found.or(starts.contains(&placement).then_some(length));
        }
        assert_eq!(
            found,
            explorer
                .explore(board, crate::graph::Extras::NONE, &|_| true)
                .unwrap()
                .distance(StateId::START),
            "{board:?}"
        );
    }
}
