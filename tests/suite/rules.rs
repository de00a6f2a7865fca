//! The library against the naive reference, and against itself under symmetry.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tiltgraph::{Analysis, Board, Cell, Outcome, State, StateGraph, Tilt};

use crate::helpers::{boards, bordered, seeded};
use crate::naive::{Marbles, Naive};

fn parse(rows: &[String]) -> Board {
    rows.join("/").parse().unwrap()
}

fn analyze(rows: &[String]) -> Analysis {
    Analysis::of(&StateGraph::new(&parse(rows)).unwrap())
}

fn marbles(state: State) -> Marbles {
    let places =
        |cells: &[Cell]| cells.iter().map(|cell| (cell.row() as i32, cell.col() as i32)).collect();
    (places(state.reds()), places(state.blues()))
}

fn transposed(rows: &[String]) -> Vec<String> {
    (0..rows[0].len()).map(|col| rows.iter().map(|row| &row[col..=col]).collect()).collect()
}

fn assert_graph_matches(rows: &[String]) {
    let (board, naive) = (parse(rows), Naive::new(rows));
    let graph = StateGraph::new(&board).unwrap();
    let path = |id| graph.path(id).iter().map(|tilt| tilt.letter()).collect::<String>();
    assert_eq!(
        graph.states().map(|id| (marbles(graph.state(id)), path(id))).collect::<Vec<_>>(),
        naive.states
    );
    assert_eq!(graph.states().map(|id| graph.distance(id)).collect::<Vec<_>>(), naive.distances);
    let edges = graph.edges().map(|edge| (edge.from.index(), edge.tilt.letter(), edge.to.index()));
    assert_eq!(edges.collect::<Vec<_>>(), naive.edges);
    for id in graph.states() {
        let replayed = graph.path(id).into_iter().fold(board.start(), |state, tilt| {
            match board.tilt(&state, tilt) {
                Outcome::Moved(after) => after,
                outcome => panic!("a path has a tilt that is {outcome:?}"),
            }
        });
        assert_eq!((replayed, graph.depth(id)), (graph.state(id), graph.path(id).len()));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn graphs_match_the_reference(rows in boards()) {
        assert_graph_matches(&rows);
    }

    #[test]
    fn large_grids_take_the_hashed_index_to_the_same_graph(rows in boards()) {
        let mut wide: Vec<String> = rows.iter().map(|row| format!("{row:#>256}")).collect();
        wide.resize(12, "#".repeat(256));
        assert_graph_matches(&wide);
    }

    #[test]
    fn measures_match_the_reference(rows in boards()) {
        let (analysis, naive) = (analyze(&rows), Naive::new(&rows));
        let solutions = naive.solutions(0);
        prop_assert_eq!(analysis.optimal_solutions, solutions.len() as u64);
        prop_assert_eq!(analysis.losing_tilts, naive.losing.len() as u64);
        let stranded = naive.states.iter().zip(&naive.distances).filter(|(_, distance)| distance.is_none());
        prop_assert_eq!(analysis.moves_to_strand, stranded.map(|((_, path), _)| path.len()).min());
        let without_blue: Vec<String> = rows.iter().map(|row| row.replace('B', ".")).collect();
        prop_assert_eq!(analysis.moves_without_blue, Naive::new(&without_blue).distances[0]);
        prop_assert_eq!(analysis.challenge.is_some(), !solutions.is_empty());
        let Some(challenge) = analysis.challenge else { return Ok(()) };

        let choices = |state: usize| naive.edges.iter().filter(|edge| edge.0 == state).count().max(1) as f64;
        let chance: f64 = solutions.iter().map(|states| states.iter().map(|&state| 1.0 / choices(state)).product::<f64>()).sum();
        prop_assert!((challenge.luck_bits + chance.log2()).abs() < 1e-9);
        let gap = |state: usize| naive.states[state].0.0.iter().map(|red| (red.0 - naive.hole.0).abs() + (red.1 - naive.hole.1).abs()).sum::<i32>();
        let detours = |states: &Vec<usize>| states.windows(2).filter(|step| gap(step[1]) > gap(step[0])).count() as u64;
        prop_assert_eq!(Some(challenge.detours), solutions.iter().map(detours).min());
        let leans = |step: &&[usize]| {
            let tilt = naive.edges.iter().find(|edge| [edge.0, edge.2] == **step).unwrap().1;
            let ((down, right), (reds, blues)) = ([(1, 0), (0, -1), (0, 1), (-1, 0)]["DLRU".find(tilt).unwrap()], &naive.states[step[1]].0);
            (reds | blues).iter().any(|(row, col)| (reds | blues).contains(&(row + down, col + right)))
        };
        prop_assert_eq!(Some(challenge.stoppers), solutions.iter().map(|states| states.windows(2).filter(leans).count() as u64).min());
        let optimal: BTreeSet<usize> = solutions.concat().into_iter().collect();
        let strands = naive.edges.iter().filter(|edge| naive.distances[edge.2].is_none()).map(|edge| &edge.0);
        prop_assert_eq!(challenge.solution_traps, strands.chain(&naive.losing).filter(|state| optimal.contains(state)).count() as u64);
    }

    #[test]
    fn orientation_and_border_change_no_measure(rows in boards()) {
        let essence = |rows: &[String]| {
            let mut analysis = analyze(rows);
            analysis.solution.clear();
            if let Some(challenge) = &mut analysis.challenge {
                challenge.luck_bits = (challenge.luck_bits * 1e6).round();
            }
            (analysis, parse(rows).fingerprint())
        };
        let mut turned = bordered(&rows);
        for _ in 0..4 {
            turned = transposed(&turned);
            prop_assert_eq!(essence(&turned), essence(&rows));
            turned.reverse();
            prop_assert_eq!(essence(&turned), essence(&rows));
        }
    }
}

#[test]
fn fingerprints_tell_shapes_and_colours_apart() {
    let grids = ["RO../....", "RO/../../.#", "RO......", "RO.B", "BO.R", "RO.R"];
    let prints: BTreeSet<_> =
        grids.iter().map(|grid| grid.parse::<Board>().unwrap().fingerprint()).collect();
    assert_eq!(prints.len(), grids.len());
}

#[test]
fn a_marble_stops_at_the_edge_of_the_largest_grid() {
    let mut rows = vec![".".repeat(256); 256];
    rows[0].replace_range(..1, "R");
    rows[9].replace_range(9..10, "O");
    assert_graph_matches(&rows);
}

/// A corridor that zigzags down the grid, two tilts for every two rows of every three columns.
fn serpent() -> Vec<String> {
    let mut grid = vec![vec!['#'; 256]; 256];
    let (mut row, mut col, mut down) = (0usize, 0, true);
    grid[0][0] = 'R';
    for band in (0..252).step_by(4) {
        while if down { row < 252 } else { row > 0 } {
            col = if col == band { band + 2 } else { band };
            let next = if down { row + 2 } else { row - 2 };
            grid[row][band..band + 3]
                .iter_mut()
                .filter(|cell| **cell == '#')
                .for_each(|cell| *cell = '.');
            (row.min(next)..=row.max(next)).for_each(|between| grid[between][col] = '.');
            row = next;
        }
        grid[row][col..=band + 4].fill('.');
        (col, down) = (band + 4, !down);
    }
    grid[row][col] = 'O';
    grid.iter().map(String::from_iter).collect()
}

#[test]
fn a_solution_of_over_ten_thousand_tilts_is_measured() {
    let rows = serpent();
    let (analysis, naive) = (analyze(&rows), Naive::new(&rows));
    assert!(analysis.solution.len() > 10_000);
    assert_eq!(analysis.moves, naive.distances[0]);
    let end = analysis.solution.iter().try_fold(naive.states[0].0.clone(), |state, tilt: &Tilt| {
        naive.tilt(&state, tilt.letter())
    });
    assert!(end.unwrap().0.is_empty());
    let luck_bits = analysis.challenge.unwrap().luck_bits;
    assert!(luck_bits > 10_000.0 && luck_bits.is_finite());
}

#[test]
fn path_counts_stop_at_the_largest_signed_number() {
    // The marble enters on the left of the middle row, and leaves on the right by URDR or by DRUR.
    const FORK: [&str; 5] = ["...##", ".#.##", ".#...", ".##.#", "....#"];
    let solutions = |forks_a_leg: usize| {
        let (mut grid, end) = (vec![vec!['#'; 200]; 200], 5 * forks_a_leg);
        for (along, across) in (0..end).flat_map(|along| (0..5).map(move |across| (along, across)))
        {
            let cell = FORK[across].as_bytes()[along % 5].into();
            (grid[across][along], grid[10 + along][end - 2 + across]) = (cell, cell);
        }
        (2..10).for_each(|row| grid[row][end] = '.');
        (grid[2][0], grid[10 + end][end]) = ('R', 'O');
        analyze(&grid.iter().map(String::from_iter).collect::<Vec<_>>()).optimal_solutions
    };
    assert_eq!(
        [solutions(31), solutions(32), solutions(35)],
        [1 << 62, i64::MAX as u64, i64::MAX as u64]
    );
}

#[test]
fn parse_errors_name_the_place() {
    let error = |text: &str| text.parse::<Board>().unwrap_err().to_string();
    assert!(error("R.O/.x.").starts_with("row 2, column 2: 'x' is not a cell"));
    assert!(error("R.O/../...").starts_with("row 2: this row has 2 cells where the others have 3"));
    assert!(error("RG.O").contains("both G and R"));
    assert!(error("").contains("no hole"));
}

#[test]
fn crowded_boards_match_the_reference() {
    for grid in ["RRB#/BRR#/.RRO/BRR#", "RRRRRR/RRRRRR/RRRRRR/RRRRRR/RRRRRB/O#####"] {
        assert_graph_matches(&grid.split('/').map(String::from).collect::<Vec<_>>());
    }
}
