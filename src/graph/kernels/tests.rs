use super::{Crowd, Marbles, Pair, Slides};
use crate::puzzle::{Outcome, State, Tilt, samples};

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
