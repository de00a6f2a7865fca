//! Picks and tests `first-boards.txt`, the boards that a solver meets first.

use super::boards::{Case, built_in, input, random};
use super::mistakes::Suspect;
use crate::graph::Explorer;
use crate::judge::Judge;
use crate::puzzle::Board;

const COUNT: usize = 20;

fn case(board: &Board, judge: Judge) -> Case {
    Case::new(board.clone(), judge, usize::MAX, &mut Explorer::default()).unwrap()
}

/// The usual form of each mistake.
fn usual(judge: Judge) -> Vec<Suspect> {
    let mut suspects = Suspect::all(judge);
    suspects.dedup_by(|later, first| later.mistakes == first.mistakes);
    suspects
}

fn is_in_all_directions(suspect: &Suspect) -> bool {
    suspect.mistakes[0].directions().count() == 4
}

#[test]
fn the_first_boards_catch_each_common_mistake() {
    for judge in [Judge::YesOrNo, Judge::Length, Judge::Tilts, Judge::Unlimited] {
        let cases = Vec::from_iter(built_in().iter().take(COUNT).map(|board| case(board, judge)));
        for suspect in usual(judge).into_iter().filter(is_in_all_directions) {
            assert!(
                cases.iter().any(|case| suspect.fails(case)),
                "{} in {judge:?}",
                suspect.mistakes[0]
            );
        }
    }
}

/// Takes, twenty times, the board that catches the most of what is left.
#[test]
#[ignore = "writes first-boards.txt; run it after a change to the catalogue"]
fn renew_the_first_boards() {
    let pool = Vec::from_iter(built_in().into_iter().chain(random(1, usize::MAX).take(6000)));
    // Each suspect with its weight, and whether each board of the pool catches it.
    let mut left = Vec::new();
    for judge in [Judge::YesOrNo, Judge::Length, Judge::Unlimited] {
        let cases = Vec::from_iter(pool.iter().map(|board| case(board, judge)));
        let usual = usual(judge)
            .into_iter()
            .map(|it| (if is_in_all_directions(&it) { 2000 } else { 40 }, it));
        let others = Suspect::all(judge)
            .into_iter()
            .filter(|it| judge == Judge::Length && is_in_all_directions(it));
        for (weight, suspect) in usual.chain(others.step_by(5).map(|it| (5, it))) {
            left.push((weight, Vec::from_iter(cases.iter().map(|case| suspect.fails(case)))));
        }
    }
    let mut text = String::new();
    for _ in 0..COUNT {
        let caught = |place: usize| -> u64 {
            left.iter().filter(|(_, fails)| fails[place]).map(|(weight, _)| weight).sum()
        };
        let best = (0..pool.len()).rev().max_by_key(|&place| caught(place)).unwrap();
        left.retain(|(_, fails)| !fails[best]);
        text += &input(&pool[best]);
    }
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/check/first-boards.txt"), text)
        .unwrap();
}
