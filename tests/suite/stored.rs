//! Files that a release wrote. They are never edited: every later version must still open them.

use crate::helpers::{Sandbox, files, project};

fn release(version: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, bytes) in files(&project("tests/stored").join(version)) {
        sandbox.write(&format!("stored/{name}"), bytes);
    }
    sandbox
}

#[test]
fn a_stored_collection_and_table_give_the_stored_results() {
    let sandbox = release("0.1");
    let stored = sandbox.table("stored/boards.csv");
    for input in ["collection.txt", "boards.csv"] {
        sandbox.run(&format!("analyze stored/{input}")).ok();
        let header = sandbox.read("stored/boards.csv").lines().next().unwrap().to_owned();
        assert!(sandbox.read("reports/boards.csv").starts_with(&header));
        let fresh = sandbox.table("reports/boards.csv");
        assert_eq!(fresh.len(), stored.len());
        for (fresh, stored) in fresh.iter().zip(&stored) {
            let fixed = stored.iter().filter(|(column, _)| {
                !["source", "line", "difficulty", "tier"].contains(&column.as_str())
            });
            fixed.for_each(|(column, value)| {
                assert_eq!(fresh[column], *value, "{column} from {input}")
            });
        }
    }
}

#[test]
fn a_stored_manifest_still_marks_its_reports() {
    release("0.1").run("analyze stored/collection.txt -o stored").ok();
}

#[test]
fn a_stored_shard_merges_with_new_ones() {
    let sandbox = release("0.1");
    for arguments in [
        "--size 5x6 --shard 1/3 -o stored",
        "--size 5x6 --shard 3/3 -o stored",
        "--merge stored -o merged",
        "--size 5x6 -o whole",
    ] {
        sandbox.run(&format!("census {arguments}")).ok();
    }
    assert!(sandbox.files("merged") == sandbox.files("whole"));
}
