//! Files that a release wrote. They are never edited: every later version must still open them.

use crate::helpers::{Sandbox, project};

const RELEASES: [&str; 4] = ["0.1", "0.2", "0.3", "0.4"];

fn release(version: &str) -> Sandbox {
    let (sandbox, folder) = (Sandbox::new(), project("tests/stored").join(version));
    for file in walkdir::WalkDir::new(&folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|it| it.file_type().is_file())
    {
        let name = file.path().strip_prefix(&folder).unwrap().display();
        sandbox.write(&format!("stored/{name}"), std::fs::read(file.path()).unwrap());
    }
    sandbox
}

#[test]
fn stored_boards_give_the_stored_results() {
    let tables = RELEASES
        .into_iter()
        .flat_map(|version| [(version, "collection.txt"), (version, "boards.csv")]);
    let packs = RELEASES[1..]
        .iter()
        .flat_map(|&version| ["pack.csv", "pack.json", "pack.jsonl"].map(|pack| (version, pack)));
    for (version, input) in tables.chain(packs) {
        let sandbox = release(version);
        let stored = sandbox.table("stored/boards.csv");
        sandbox.run(&format!("analyze stored/{input}")).ok();
        let header = sandbox.read("stored/boards.csv").lines().next().unwrap().to_owned();
        assert!(sandbox.read("reports/boards.csv").starts_with(&header));
        let fresh = sandbox.table("reports/boards.csv");
        assert_eq!(fresh.len(), stored.len());
        for (fresh, stored) in fresh.iter().zip(&stored) {
            let fixed = stored.iter().filter(|(column, _)| {
                !["source", "line", "collection", "difficulty", "tier"].contains(&column.as_str())
            });
            fixed.for_each(|(column, value)| {
                assert_eq!(fresh[column], *value, "{column} from {version}/{input}")
            });
        }
    }
}

#[test]
fn a_stored_manifest_still_marks_its_reports() {
    for version in RELEASES {
        release(version).run("analyze stored/collection.txt -o stored").ok();
    }
}

#[test]
fn a_stored_shard_merges_with_new_ones() {
    for sandbox in RELEASES.map(release) {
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
}

#[test]
fn a_stored_checkpoint_is_taken_up() {
    let sandbox = release("0.2");
    sandbox.run("census --size 6x7 -o stored/interrupted").fails(0, "Skipping");
    sandbox.run("census --size 6x7 -o whole").ok();
    assert!(sandbox.files("stored/interrupted") == sandbox.files("whole"));
}

#[test]
fn stored_results_find_their_levels() {
    for sandbox in ["0.3", "0.4"].map(release) {
        sandbox.run("analyze stored/collection.txt --results stored/results.csv").ok();
        assert_eq!(sandbox.column("reports/playtests.csv", "name")[..2], ["first steps", "thaw"]);
        assert_eq!(sandbox.column("reports/playtests.csv", "median_tilts")[..2], ["4.0", "2.0"]);
    }
}

#[test]
fn a_stored_download_of_the_editor_keeps_its_columns() {
    let sandbox = release("0.3");
    sandbox.run("analyze stored/editor-download.csv --carry id").ok();
    assert_eq!(sandbox.column("reports/boards.csv", "id"), ["007", "8", "9"]);
    assert_eq!(sandbox.column("reports/boards.csv", "name")[0], "renamed");
}

#[test]
fn a_stored_maze_is_the_same_board_as_drawn_and_in_layers() {
    let sandbox = release("0.4");
    let drawn = sandbox.analyzed(&sandbox.read("stored/maze.txt"));
    assert_eq!(drawn[0]["fingerprint"], sandbox.table("stored/boards.csv")[3]["fingerprint"]);
}

#[test]
#[cfg(unix)]
fn stored_settings_still_read_their_game_and_give_the_stored_hints() {
    let sandbox = release("0.4");
    sandbox.shell("cd stored/game && tiltgraph lint").fails(0, "Checked 1 level: all is well");
    let fresh = sandbox
        .shell("cd stored/game && tiltgraph select levels.json --with hints --format json")
        .ok();
    let hints =
        |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap()[0]["hints"].take();
    let stored = hints(&sandbox.read("stored/game/hints.json"));
    assert!(stored.is_array() && hints(&fresh) == stored);
}
