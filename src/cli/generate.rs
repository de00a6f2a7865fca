//! `tiltgraph generate`.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::HumanCount;

use super::console::{Console, counted};
use super::criteria::Criteria;
use super::sink::Destination;
use super::{Context, Status, signals, values};
use crate::design::generate::{MAX_STATES, Request, Watcher, generate};
use crate::puzzle::{MAX_MARBLES, Size};

const EXAMPLES: &str = "\
Ctrl-C ends the search and keeps what it has found.

Examples:
  tiltgraph generate --size 10x10 --moves 40..45 --count 20 -o long.txt
  tiltgraph generate --size 8x8 --longest --seconds 10
  tiltgraph generate --size 7x7 --moves 9..11 --count 30 --split tests --judge 13460";

/// Make new boards to order, no two alike
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rows by columns, with the border
    #[arg(long, value_name = "NxM", value_parser = values::size)]
    size: Size,

    /// Make N boards
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::count)]
    count: u64,

    /// The same seed and options give the same boards [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Make this share of the inside wall, from 0 to 1 [default: it varies]
    #[arg(long, value_name = "SHARE", value_parser = parse_share)]
    walls: Option<f64>,

    /// Place N red marbles
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::within(1..=MAX_MARBLES))]
    reds: usize,

    /// Place N blue marbles
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::within(0..=MAX_MARBLES - 1))]
    blues: usize,

    /// Look for the longest solutions
    #[arg(long, conflicts_with = "unsolvable")]
    longest: bool,

    /// Stop after about N layouts tried, repeatably [default: when nothing new turns up]
    #[arg(long, value_name = "N", value_parser = values::count)]
    effort: Option<u64>,

    /// Stop after N seconds
    #[arg(long, value_name = "N", conflicts_with = "effort", value_parser = values::count)]
    seconds: Option<u64>,

    #[command(flatten)]
    criteria: Criteria,

    #[command(flatten)]
    destination: Destination,
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("give a share from 0 to 1, such as 0.25")
}

impl Args {
    fn request(&self) -> Result<Request> {
        let (inner, blues) = (self.size.inner().area(), self.blues);
        let marbles = self.reds + blues;
        let walls = self.walls.map(|share| (share * inner as f64).round() as usize);
        ensure!(
            marbles <= MAX_MARBLES,
            "{marbles} marbles are too many: the limit is {MAX_MARBLES}"
        );
        ensure!(
            1 + marbles + walls.unwrap_or(0) <= inner,
            "{} has {} inside its border, too few for the hole, {} and {}",
            self.size,
            counted(inner as u64, "cell"),
            counted(marbles as u64, "marble"),
            counted(walls.unwrap_or(0) as u64, "wall")
        );
        ensure!(
            self.destination.judge.is_none() || (self.reds, blues) == (1, 1),
            "--judge needs one red and one blue marble"
        );
        Ok(Request {
            size: self.size,
            reds: self.reds,
            blues,
            walls,
            constraints: self.criteria.constraints(),
            longest: self.longest,
            count: self.count,
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32),
            effort: self.effort,
            gives_up: self.effort.is_none() && self.seconds.is_none(),
        })
    }
}

struct Watch<'a> {
    console: &'a Console,
    signal: Arc<AtomicUsize>,
    deadline: Option<Instant>,
    best: AtomicUsize,
    began: Instant,
}

impl Watcher for Watch<'_> {
    fn must_stop(&self) -> bool {
        self.signal.load(Relaxed) != 0
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn found_length(&self, moves: usize) {
        // Records fall by the dozen at first.
        if self.best.fetch_max(moves, Relaxed) < moves
            && self.began.elapsed() > Duration::from_millis(500)
        {
            self.console.note(format_args!("Longest so far: {}", counted(moves as u64, "tilt")));
        }
    }
}

pub fn run(args: &Args, Context { threads, console }: &Context) -> Result<Status> {
    let request = args.request()?;
    let mut sink = args.destination.open(None, console)?;
    if args.seed.is_none() {
        console.say(format_args!("Using --seed {}", request.seed));
    }
    let began = Instant::now();
    let deadline = args.seconds.and_then(|seconds| began.checked_add(Duration::from_secs(seconds)));
    let watch =
        Watch { console, signal: signals::catch()?, deadline, best: AtomicUsize::new(0), began };
    console.start_progress(if args.longest { args.effort } else { Some(args.count) });
    let outcome = generate(&request, *threads, &watch, |boards, so_far| {
        let (found, tried) = (counted(so_far.boards, "board"), counted(so_far.layouts, "layout"));
        match watch.best.load(Relaxed) {
            0 => console.progress(so_far.boards, format_args!("{found} from {tried}")),
            best => console.progress(so_far.layouts, format_args!("longest {best} from {tried}")),
        }
        sink.put(boards.iter().map(|board| (None, board)))
    })?;
    sink.finish()?;

    let tried = counted(outcome.layouts, "layout");
    if args.longest && outcome.longest_kept > 0 {
        console.note(format_args!(
            "The longest takes {}, from {tried}.",
            counted(outcome.longest_kept as u64, "tilt")
        ));
    }
    if outcome.boards < args.count {
        let seen = match outcome.longest_seen {
            0 => String::new(),
            moves => format!(", whose longest solution took {}", counted(moves as u64, "tilt")),
        };
        if outcome.met_huge {
            console.note(format_args!(
                "Boards with more than {} were passed over.",
                counted(MAX_STATES as u64, "state")
            ));
        }
        let found = HumanCount(outcome.boards);
        console.error(format_args!(
            "found {found} of {} in {tried}{seen}: ask for less, or search longer with --seconds",
            counted(args.count, "board")
        ));
    }
    Ok(Status::complete_if(outcome.boards == args.count))
}
