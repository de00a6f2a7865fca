//! A few small tests that catch what a set has missed.

use std::ops::ControlFlow;

use crate::batch::{Context, in_order};
use crate::check::boards::{Case, random};
use crate::check::mistakes::Suspect;
use crate::check::shrink::shrink;
use crate::collection::Entry;
use crate::error::Result;
use crate::graph::Explorer;
use crate::judge::Judge;
use crate::puzzle::Board;
use crate::wording::counted;

/// Each test is the best of this many random boards, each in its eight orientations.
const POOL: usize = 100;
/// The search ends after this many pools without a catch.
const PATIENCE: usize = 2000;

/// Each test is named after a mistake that it catches.
pub fn close(mut uncaught: Vec<Suspect>, judge: Judge, context: &Context) -> Result<Vec<Entry>> {
    let mut boards = random(0, usize::MAX);
    let mut explorer = Explorer::default();
    let mut tests = Vec::new();
    let mut barren_pools = 0;
    while !uncaught.is_empty() && barren_pools < PATIENCE {
        context
            .observer
            .advance(0, &format!("closing gaps: {}", counted(tests.len() as u64, "test")));
        let Some(board) = best_of(boards.by_ref().take(POOL), &uncaught, judge, context)? else {
            barren_pools += 1;
            continue;
        };
        let case = case(board, judge, &mut explorer);
        let caught: Vec<_> =
            uncaught.iter().filter(|suspect| suspect.fails(&case)).cloned().collect();
        let mut catches_all = |board: &Board| {
            let case = self::case(board.clone(), judge, &mut explorer);
            caught.iter().all(|suspect| suspect.fails(&case))
        };
        let board = shrink(case.board, &mut |boards: &[Board]| {
            Ok(boards.iter().position(&mut catches_all))
        })?;
        let case = self::case(board, judge, &mut explorer);
        uncaught.retain(|suspect| !suspect.fails(&case));
        let name = Some(format!("catches {}", caught[0].mistakes[0]));
        tests.push(Entry { name, ..Entry::new(tests.len() as u64 + 1, case.board) });
        barren_pools = 0;
    }
    if let Some(suspect) = uncaught.first() {
        context
            .observer
            .note(&format!("No test was found for some forms of {}.", suspect.mistakes[0]));
    }
    Ok(tests)
}

/// The first of the boards that catch the most, if any catches one.
fn best_of(
    boards: impl Iterator<Item = Board>,
    uncaught: &[Suspect],
    judge: Judge,
    context: &Context,
) -> Result<Option<Board>> {
    let mut most = 0;
    let mut best = None;
    in_order(
        context,
        boards,
        |explorer, board: Board, job| {
            for case in board.orientations().map(|board| case(board, judge, explorer)) {
                let caught = uncaught.iter().filter(|suspect| suspect.fails(&case)).count();
                job.send((caught, case.board), 0);
            }
        },
        |(caught, board)| {
            if caught > most {
                most = caught;
                best = Some(board);
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(best)
}

fn case(board: Board, judge: Judge, explorer: &mut Explorer) -> Case {
    Case::new(board, judge, usize::MAX, explorer).expect("a 10x10 has few states")
}
