//! Times whole commands against `baseline.cpp`, and checks that the two agree.
//!
//! `cargo bench --bench race [-- NAME…]` needs a C++ compiler as `c++`. `census` runs only if named,
//! and so do `serial` and `states`, which need Linux. `packs`, `groups` and `states` have no baseline, and are
//! timed against our own `analyze` of plain text.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TILTGRAPH: &str = env!("CARGO_BIN_EXE_tiltgraph");
const ROUNDS: usize = 5;

struct Race {
    name: &'static str,
    /// The arguments of `generate`; empty where there is no input.
    boards: &'static str,
    ours: &'static str,
    theirs: &'static str,
}

const SMALL: &str = "--size 10x10 --count 100000";
const RACES: [Race; 6] = [
    Race { name: "small", boards: SMALL, ours: "analyze -o out", theirs: "full" },
    Race { name: "one-thread", boards: SMALL, ours: "analyze -o out --threads 1", theirs: "full" },
    Race { name: "solve", boards: SMALL, ours: "solve", theirs: "early" },
    Race {
        name: "medium",
        boards: "--size 30x30 --count 500",
        ours: "analyze -o out",
        theirs: "full",
    },
    Race {
        name: "large",
        boards: "--size 100x100 --count 4",
        ours: "analyze -o out",
        theirs: "full",
    },
    Race { name: "census", boards: "", ours: "census --size 6x7 -o out", theirs: "census 6 7" },
];

fn main() -> Result<()> {
    // In memory where possible, so that the disk is not what is timed.
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir())?;
    let baseline = Path::new(env!("CARGO_TARGET_TMPDIR")).join("baseline");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline.cpp");
    let mut compile = Command::new("c++");
    if !compile
        .args(["-O3", "-march=native", "-std=c++17", source, "-o"])
        .arg(&baseline)
        .status()?
        .success()
    {
        return Err("the baseline did not compile".into());
    }
    let named: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_named = |name: &str| named.iter().any(|word| word == name);
    let is_wanted = |name: &str| is_named(name) || named.is_empty() && name != "census";
    std::env::set_current_dir(folder.path())?;
    for race in RACES.iter().filter(|race| is_wanted(race.name)) {
        run(race, &baseline)?;
    }
    if is_wanted("packs") {
        for format in ["--format csv", "--format jsonl"] {
            println!("packs       {:.2} of plain text with {format}", cost_of_a_pack(format)?);
        }
    }
    if is_wanted("groups") {
        println!("groups      {:.2} of the same boards in one collection", cost_of_groups()?);
    }
    if is_named("states") {
        print_costs_of_states()?;
    }
    if is_named("serial") {
        print_busiest_shares()?;
    }
    Ok(())
}

/// What `analyze` takes for a pack in that `format`, as a share of its time for the same boards as text.
fn cost_of_a_pack(format: &str) -> Result<f64> {
    let seconds = |file: &str| {
        fs::remove_dir_all("out").ok();
        timed(TILTGRAPH.as_ref(), &format!("analyze {file} -o out"))
    };
    generate(SMALL)?;
    fs::rename("boards.txt", "plain.txt")?;
    generate(&format!("{SMALL} {format}"))?;
    median(|| Ok(seconds("boards.txt")? / seconds("plain.txt")?))
}

/// What `analyze` takes for a study of 16 groups, as a share of its time without them.
fn cost_of_groups() -> Result<f64> {
    let seconds = |options: &str| {
        fs::remove_dir_all("out").ok();
        timed(TILTGRAPH.as_ref(), &format!("analyze -o out{options}"))
    };
    generate("--size 6x6,8x8,10x10,12x12 --walls 0.1,0.3,0.4 --count 20000")?;
    median(|| Ok(seconds(" --group-by rows,density")? / seconds("")?))
}

fn median(measure: impl Fn() -> Result<f64>) -> Result<f64> {
    let mut ratios = (0..ROUNDS).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    ratios.sort_by(f64::total_cmp);
    Ok(ratios[ROUNDS / 2])
}

/// Each is to cost no more than twice a plain state.
fn print_costs_of_states() -> Result<()> {
    const ONE: &str = "--count 300000 --blues 0";
    const TWO: &str = "--count 100000";
    const FOUR: &str = "--count 2000 --reds 2 --blues 2";
    const COINS: &str = "--count 30000 --blues 0 --holes 0 --coins 12 --thin-walls 0.2";
    let tiles =
        ["--red-targets 1", "--sticky 1", "--holes 2 --pits 1", "--coins 1", "--thin-walls 0.2"];
    let cases =
        [ONE, TWO, FOUR].map(|plain| tiles.map(|tiles| (plain, format!("{plain} {tiles}"))));
    for (plain, other) in cases.into_iter().flatten().chain([(FOUR, COINS.into())]) {
        generate(&format!("--size 10x10 {plain}"))?;
        fs::rename("boards.txt", "plain.txt")?;
        generate(&format!("--size 10x10 {other}"))?;
        let cost = median(|| Ok(ticks_a_state("boards.txt")? / ticks_a_state("plain.txt")?))?;
        println!("states      {cost:.2} of a plain state with {other}");
    }
    Ok(())
}

/// The CPU time that each state of the boards in `file` takes.
fn ticks_a_state(file: &str) -> Result<f64> {
    fs::remove_dir_all("out").ok();
    let before = ticks_of_children()?;
    timed(TILTGRAPH.as_ref(), &format!("analyze {file} -o out --only summary --threads 1"))?;
    let summary = fs::read_to_string("out/summary.csv")?;
    let states = summary.lines().find_map(|line| line.strip_prefix("states,"));
    Ok((ticks_of_children()? - before)
        / states.ok_or("the summary has no states")?.parse::<f64>()?)
}

/// The CPU time of the programs that have been run: fields 16 and 17 of `stat`, whose second is a name in brackets.
fn ticks_of_children() -> Result<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let fields = stat.rsplit_once(") ").ok_or("the account has no name")?.1.split(' ');
    fields.skip(13).take(2).map(|ticks| Ok(ticks.parse::<f64>()?)).sum()
}

fn print_busiest_shares() -> Result<()> {
    const ANALYZE: &str = "analyze boards.txt -o out";
    for (boards, commands) in [
        ("--count 1000000", &[ANALYZE, "solve boards.txt"][..]),
        ("--count 400000 --format csv", &[ANALYZE]),
        ("--count 400000 --format jsonl", &[ANALYZE]),
    ] {
        generate(&format!("--size 10x10 {boards}"))?;
        for command in commands {
            println!("serial      {:.1}% of {command} ({boards})", 100.0 * busiest_share(command)?);
            fs::remove_dir_all("out").ok();
        }
    }
    Ok(())
}

/// Writes `boards.txt`: with 20% walls, and with any other shares that `boards` asks for.
fn generate(boards: &str) -> Result<()> {
    fs::write("boards.txt", "")?;
    if !boards.is_empty() {
        timed(TILTGRAPH.as_ref(), &format!("generate {boards} --walls 0.2 --seed 1"))?;
        fs::rename("printed.txt", "boards.txt")?;
    }
    Ok(())
}

/// The busiest thread's share of the CPU time under `--threads 64`, by the kernel's account.
fn busiest_share(arguments: &str) -> Result<f64> {
    let mut command = Command::new(TILTGRAPH);
    command.args(arguments.split(' ')).args(["--threads", "64"]);
    let mut child = command.stdout(File::create("printed.txt")?).stderr(Stdio::null()).spawn()?;
    let mut nanoseconds = BTreeMap::new();
    while child.try_wait()?.is_none() {
        for thread in fs::read_dir(format!("/proc/{}/task", child.id()))?.flatten() {
            // A thread may end between the listing and the reading.
            let account = fs::read_to_string(thread.path().join("schedstat")).unwrap_or_default();
            if let Some((running, _)) = account.split_once(' ') {
                nanoseconds.insert(thread.file_name(), running.parse::<f64>()?);
            }
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    if !child.wait()?.success() {
        return Err(format!("{arguments} failed").into());
    }
    Ok(nanoseconds.values().copied().fold(0.0, f64::max) / nanoseconds.values().sum::<f64>())
}

fn run(race: &Race, baseline: &Path) -> Result<()> {
    generate(race.boards)?;
    let mut rounds = Vec::new();
    for _ in 0..if race.boards.is_empty() { 1 } else { ROUNDS } {
        let ours = timed(TILTGRAPH.as_ref(), race.ours)?;
        let answers = answers(race)?;
        fs::remove_dir_all("out").ok();
        let theirs = timed(baseline, race.theirs)?;
        if !fs::read_to_string("printed.txt")?.lines().eq(answers) {
            return Err(format!("{}: the answers differ from the baseline's", race.name).into());
        }
        rounds.push((ours / theirs, ours, theirs));
    }
    rounds.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (ratio, ours, theirs) = rounds[rounds.len() / 2];
    println!(
        "{:<10}  {ratio:.3} of baseline {} ({ours:.2} s against {theirs:.2} s)",
        race.name, race.theirs
    );
    Ok(())
}

/// The seconds that a program takes from `boards.txt` to `printed.txt`.
fn timed(program: &Path, arguments: &str) -> Result<f64> {
    let mut command = Command::new(program);
    command
        .args(arguments.split(' '))
        .stdin(File::open("boards.txt")?)
        .stdout(File::create("printed.txt")?);
    let began = Instant::now();
    if !command.stderr(Stdio::null()).status()?.success() {
        return Err(format!("{} {arguments} failed", program.display()).into());
    }
    Ok(began.elapsed().as_secs_f64())
}

/// Our results, as the baseline prints them.
fn answers(race: &Race) -> Result<Vec<String>> {
    if race.theirs == "early" {
        return Ok(fs::read_to_string("printed.txt")?
            .lines()
            .filter_map(|line| Some(line.split(' ').next()?.into()))
            .collect());
    }
    if race.theirs != "full" {
        return Ok(fs::read_to_string("out/lengths.csv")?
            .lines()
            .skip(1)
            .map(String::from)
            .collect());
    }
    #[derive(serde::Deserialize)]
    struct Row {
        moves: Option<i64>,
        states: u64,
        escape_states: u64,
        unsolvable_states: u64,
    }
    let spell = |row: Row| {
        format!(
            "{},{},{},{}",
            row.moves.unwrap_or(-1),
            row.states,
            row.escape_states,
            row.unsolvable_states
        )
    };
    csv::Reader::from_path("out/boards.csv")?.deserialize().map(|row| Ok(spell(row?))).collect()
}
