//! Running the binary in a folder of its own, and random boards.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_tiltgraph");
/// Solved by `R`.
pub const SIMPLE: &str = "3 7\n#######\n#R.O.B#\n#######\n";
/// Only keeps a failure from hanging the suite, so it is far longer than any run needs.
const DEADLINE: Duration = Duration::from_secs(600);

pub type Table = Vec<BTreeMap<String, String>>;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: Command, input: &str) -> Self {
        let mut command = assert_cmd::Command::from_std(command);
        let output = command.timeout(DEADLINE).write_stdin(input).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    /// Standard output, after a run that exited with 0.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn fails(self, code: i32, message: &str) -> Self {
        assert!(self.code == code && self.err.contains(message), "{self:?}");
        self
    }
}

/// Closes the child's input, unless that was taken, and waits for its end.
#[track_caller]
pub fn end_of(mut child: Child) -> ExitStatus {
    drop(child.stdin.take());
    let started = Instant::now();
    while started.elapsed() < DEADLINE {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    panic!("the run did not end");
}

/// In a shell's background job, children would inherit an ignored Ctrl-C. A handler is not
/// inherited, so this installs one that does the usual.
#[cfg(unix)]
pub fn let_children_hear_ctrl_c() {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A sandbox with a copy of the project's `data` folder.
    pub fn with_data() -> Self {
        let sandbox = Self::new();
        for (name, bytes) in files(&project("data")) {
            sandbox.write(&format!("data/{name}"), bytes);
        }
        sandbox
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files(&self.path(folder))
    }

    /// The binary with `arguments` split at spaces; `~` stands for a space within one.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace().map(|word| word.replace('~', " ")));
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: &str) -> Ran {
        Ran::of(self.command(arguments), input)
    }

    /// Runs a script with `tiltgraph` on the path.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let folder = Path::new(BINARY).parent().unwrap().display();
        let mut command = Command::new("sh");
        command.current_dir(self.0.path()).args(["-ec", script]);
        command.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        Ran::of(command, "")
    }

    pub fn table(&self, path: &str) -> Table {
        table(&self.path(path))
    }

    pub fn column(&self, path: &str, column: &str) -> Vec<String> {
        self.table(path).iter().map(|row| row[column].clone()).collect()
    }

    /// The `boards.csv` of a collection.
    pub fn analyzed(&self, collection: &str) -> Table {
        self.feed("analyze -o analyzed --only boards", collection).ok();
        self.table("analyzed/boards.csv")
    }
}

pub fn table(path: &Path) -> Table {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

/// The files directly in a folder.
pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    paths
        .map(|path| (path.file_name().unwrap().to_string_lossy().into(), fs::read(&path).unwrap()))
        .collect()
}

/// Rows as a board with a header.
pub fn headed(rows: &[String]) -> String {
    let height = rows.iter().take_while(|row| *row != "+").count();
    format!("{height} {}\n{}\n", rows[0].len(), rows.join("\n"))
}

pub fn bordered(rows: &[String]) -> Vec<String> {
    let wall = "#".repeat(rows[0].len() + 2);
    [wall.clone()]
        .into_iter()
        .chain(rows.iter().map(|row| format!("#{row}#")))
        .chain([wall])
        .collect()
}

/// An empty floor with the marbles and the hole scattered among walls that come from a formula.
pub fn scattered(side: usize) -> String {
    let mut random = 1u64;
    let mut cell = |_| {
        random =
            random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        if (random >> 33).is_multiple_of(5) { '#' } else { '.' }
    };
    let mut rows: Vec<String> = (0..side).map(|_| (0..side).map(&mut cell).collect()).collect();
    rows[side / 2].replace_range(..5, "R...B");
    rows[1].replace_range(..2, "O.");
    headed(&rows)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// The rows of a board without a border: half with one red and one blue, half with 1 to 8 marbles.
pub fn boards() -> impl Strategy<Value = Vec<String>> {
    let marbles = prop_oneof![Just("ORB".to_owned()), "OR[RB]{0,7}"];
    marbles.prop_flat_map(|pieces| {
        let side = 3..if pieces.len() <= 3 { 9usize } else { 5 };
        (side.clone(), side).prop_flat_map(move |(rows, cols)| {
            let pieces = pieces.clone();
            let terrain =
                prop::collection::vec(prop::bool::weighted(0.2), rows * cols - pieces.len());
            terrain
                .prop_map(move |walls| {
                    walls
                        .iter()
                        .map(|&wall| if wall { '#' } else { '.' })
                        .chain(pieces.chars())
                        .collect::<Vec<_>>()
                })
                .prop_shuffle()
                .prop_map(move |cells| cells.chunks(cols).map(String::from_iter).collect())
        })
    })
}
