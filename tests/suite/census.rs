//! `census`, against boards counted one at a time.

use std::collections::BTreeMap;

use tiltgraph::{StateGraph, StateId};

use crate::helpers::{Sandbox, files, project, table};

/// The rows of `lengths.csv` from the ordinary analysis of every board with this inside.
fn one_at_a_time(rows: usize, cols: usize) -> String {
    let (cells, mut lengths) = (rows * cols, BTreeMap::<usize, u64>::new());
    for walls in 0..1 << cells {
        let floor: Vec<usize> = (0..cells).filter(|cell| walls >> cell & 1 == 0).collect();
        for place in 0..floor.len().pow(3) {
            let mut grid: Vec<char> =
                (0..cells).map(|cell| if floor.contains(&cell) { '.' } else { '#' }).collect();
            (0..).zip("ORB".chars()).for_each(|(digit, piece)| {
                grid[floor[place / floor.len().pow(digit) % floor.len()]] = piece
            });
            if "ORB".chars().all(|piece| grid.contains(&piece)) {
                let board = grid
                    .chunks(cols)
                    .map(String::from_iter)
                    .collect::<Vec<_>>()
                    .join("/")
                    .parse()
                    .unwrap();
                *lengths
                    .entry(
                        StateGraph::new(&board)
                            .unwrap()
                            .distance(StateId::START)
                            .unwrap_or(usize::MAX),
                    )
                    .or_default() += 1;
            }
        }
    }
    lengths
        .iter()
        .map(|(moves, boards)| format!("{moves},{boards}\n"))
        .collect::<String>()
        .replace(&usize::MAX.to_string(), "")
}

#[test]
fn counts_match_the_ordinary_analysis() {
    let sandbox = Sandbox::new();
    for (rows, cols) in [(1, 3), (7, 1), (2, 2), (3, 3), (2, 5)] {
        let size = format!("{}x{}", rows + 2, cols + 2);
        sandbox.run(&format!("census --size {size}")).ok();
        assert_eq!(
            sandbox.read(&format!("reports/census/{size}/lengths.csv")),
            format!("moves,boards\n{}", one_at_a_time(rows, cols))
        );
    }
}

#[test]
fn the_committed_results_are_fresh_and_their_boards_as_long_as_stated() {
    let sandbox = Sandbox::with_data();
    for (size, cells, moves) in [("5x5", 9u64, "7"), ("6x6", 16, "17"), ("7x7", 25, "34")] {
        let committed = project("reports/census").join(size);
        if size != "7x7" {
            sandbox.run(&format!("census --size {size} -o {size}")).ok();
            assert!(sandbox.files(size) == files(&committed), "{size} is stale");
        }
        let counts = table(&committed.join("lengths.csv"));
        assert_eq!(
            counts.iter().map(|row| row["boards"].parse::<u64>().unwrap()).sum::<u64>(),
            (cells * (cells - 1) * (cells - 2)) << (cells - 3)
        );
        let longest = sandbox.read(&format!("data/longest-{size}.txt"));
        assert_eq!(longest.as_bytes(), files(&committed)["longest.txt"]);
        assert!(sandbox.analyzed(&longest).iter().all(|row| row["moves"] == moves));
    }
}

fn shards(sandbox: &Sandbox, size: &str, of: usize, folder: &str) {
    (1..=of).for_each(|number| {
        drop(sandbox.run(&format!("census --size {size} --shard {number}/{of} -o {folder}")).ok())
    });
}

#[test]
fn shards_merge_to_the_same_bytes() {
    for (size, of) in [("6x6", 7), ("3x14", 3), ("3x5", 11)] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("census --size {size} -o whole --threads 1")).ok();
        shards(&sandbox, size, of, "parts");
        sandbox.run("census --merge parts -o merged").ok();
        assert!(sandbox.files("whole") == sandbox.files("merged"), "{size}");
    }
}

#[test]
fn a_merge_names_every_unsound_part() {
    let sandbox = Sandbox::new();
    shards(&sandbox, "5x5", 6, "parts");
    let part = |number: usize| format!("parts/5x5-shard-{number}-of-6.census");
    [2, 5].iter().for_each(|&number| std::fs::remove_file(sandbox.path(&part(number))).unwrap());
    sandbox.write(&part(4), sandbox.read(&part(4)).replace("\"boards\":[", "\"boards\":[1"));
    sandbox.write("parts/copy.census", sandbox.read(&part(1)));
    shards(&sandbox, "4x5", 1, "parts");
    let ran = sandbox.run("census --merge parts -o merged").fails(2, "--array=2,4-5");
    for fault in [
        "2-of-6.census: missing",
        "4-of-6.census: damaged",
        "copy.census: repeated",
        "4x5-shard-1-of-1.census: mismatched",
    ] {
        assert!(ran.err.contains(fault), "{}", ran.err);
    }
    assert!(!sandbox.path("merged").exists());
}

#[test]
fn a_run_takes_up_where_a_killed_one_stopped() {
    let sandbox = Sandbox::new();
    sandbox.run("census --size 5x8 -o whole").ok();
    // What a killed run leaves: finished parts, and a draft of the next.
    sandbox.run("census --size 5x8 --shard 1/2 -o resumed/unfinished").ok();
    sandbox.write("resumed/unfinished/.tiltgraph-draft-x", "{");
    sandbox.run("census --size 5x8 -o resumed").fails(0, "Skipping 1 of 2 parts");
    assert!(
        sandbox.files("whole") == sandbox.files("resumed")
            && !sandbox.path("resumed/unfinished").exists()
    );
}

#[test]
fn a_shard_takes_up_its_checkpoints() {
    let sandbox = Sandbox::new();
    sandbox.run("census --size 6x7 --shard 2/2 -o whole").ok();
    sandbox.run("census --size 6x7 --shard 8/8 -o resumed/unfinished").ok();
    sandbox.run("census --size 6x7 --shard 2/2 -o resumed").fails(0, "Skipping 1 of 4 parts");
    assert!(sandbox.files("whole") == sandbox.files("resumed"));
}

#[test]
fn what_cannot_finish_or_would_overwrite_is_refused() {
    let sandbox = Sandbox::with_data();
    sandbox.run("census --size 9x9").fails(2, "core-hours").fails(2, "--shard");
    sandbox.run("census --size 256x256").fails(2, "core-hours");
    sandbox.run("census --size 3x4").fails(2, "no room");
    sandbox.run("analyze data/lessons.txt -o analyzed").ok();
    sandbox.run("census --size 4x4 -o analyzed").fails(2, "not from a census of 4x4");
    sandbox.run("census --size 4x4 -o census").ok();
    sandbox.run("census --size 4x5 -o census").fails(2, "not from a census of 4x5");
    sandbox.run("analyze data/lessons.txt -o census").fails(2, "--force");
}

#[test]
fn a_shard_leaves_the_draft_of_another_node_alone() {
    let sandbox = Sandbox::new();
    // Neither is locked, which is how a live one looks where locks hold on one node only.
    let [live, dead] = ["1", "2"].map(|end| format!("parts/.tiltgraph-draft-elsewhere@{end}"));
    sandbox.write(&live, "{");
    let file = std::fs::File::create(sandbox.path(&dead)).unwrap();
    file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30)).unwrap();
    drop(file);
    sandbox.run("census --size 4x4 --shard 1/2 -o parts").ok();
    assert!(sandbox.path(&live).exists() && !sandbox.path(&dead).exists());
}
