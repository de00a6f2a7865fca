//! The library's main steps. Each benchmark asserts its answer, so that none can gain by being wrong.

use criterion::{Criterion, criterion_group, criterion_main};
use tiltgraph::{Analysis, Board, Collection, StateGraph, analyze_all};

const PACK: &[u8] = include_bytes!("../data/pack.txt");
const PACK_BOARDS: usize = 240;

fn analysis(criterion: &mut Criterion) {
    let two_marbles =
        Collection::from_reader("longest", &include_bytes!("../data/longest-10x10.txt")[..]);
    let two_marbles = two_marbles.last().unwrap().unwrap().board;
    let six_marbles: Board =
        "R..#..B./.#....../..B..#.R/#...O.../..#....#/B....#../...#...R/.#......".parse().unwrap();
    for (name, board, answer) in [
        ("two marbles", two_marbles, (Some(109), 423)),
        ("six marbles", six_marbles, (Some(6), 1_517)),
    ] {
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| {
                let analysis = Analysis::of(&StateGraph::new(&board).unwrap());
                assert_eq!((analysis.moves, analysis.states), answer);
            });
        });
    }
}

fn collection(criterion: &mut Criterion) {
    let pack = || Collection::from_reader("pack", PACK);
    criterion.bench_function("read the pack", |bencher| {
        bencher.iter(|| assert_eq!(pack().flatten().count(), PACK_BOARDS));
    });
    criterion.bench_function("analyze the pack", |bencher| {
        bencher.iter(|| {
            let mut solvable = 0;
            analyze_all(pack(), |result| {
                solvable += usize::from(result.unwrap().1.moves.is_some());
                Ok(())
            })
            .unwrap();
            assert_eq!(solvable, PACK_BOARDS);
        });
    });
}

criterion_group!(benches, analysis, collection);
criterion_main!(benches);
