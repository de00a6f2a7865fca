//! `tiltgraph select`.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::console::counted;
use super::criteria::Criteria;
use super::input::{self, Input};
use super::judge::Judge;
use super::sink::Destination;
use super::{Context, Status, signals, values};
use crate::analysis::Analyst;
use crate::batch::{Batch, Flow, Job, Searcher, batches, in_order};
use crate::collection::{Entry, Rejection};
use crate::design::select::{Measure, Ramp, Ranking};
use crate::graph::{Explorer, Reach};
use crate::puzzle::{Board, Fingerprint};

const EXAMPLES: &str = "\
Examples:
  tiltgraph select levels.txt --dedupe --never-strands --ramp 30 -o pack.txt
  tiltgraph select levels.txt --sort difficulty --descending --take 10
  tiltgraph select levels.txt --moves 9..11 --split tests --judge 13460";

/// Filter, sort and pick boards from a collection
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Drop boards that repeat an earlier one, rotated, mirrored or not
    #[arg(long)]
    dedupe: bool,

    /// Order by this column of boards.csv, lowest first; boards without a value go last
    #[arg(long, value_name = "KEY")]
    sort: Option<Measure>,

    /// Sort highest first
    #[arg(long, requires = "sort")]
    descending: bool,

    /// Keep the first N boards
    #[arg(long, value_name = "N", value_parser = values::count)]
    take: Option<u64>,

    /// Pick N solvable boards that rise evenly in difficulty
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with_all = ["sort", "take", "unsolvable"])]
    ramp: Option<u64>,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    criteria: Criteria,

    #[command(flatten)]
    destination: Destination,
}

/// A board that meets the constraints.
struct Match {
    entry: Entry,
    fingerprint: Option<Fingerprint>,
    value: Option<u64>,
}

pub fn run(args: &Args, Context { threads, console }: &Context) -> Result<Status> {
    let mut collection = args.input.open()?;
    let mut sink = args.destination.open(Some(&collection), console)?;
    if let Some(draft) = sink.draft() {
        signals::before_dying(move || drop(std::fs::remove_file(draft)))?;
    }
    let constraints = args.criteria.constraints();
    let measure = args.sort.or(args.ramp.map(|_| Measure::Difficulty));
    let needs_graph = measure.is_some() || !constraints.is_empty();

    let work = |(searcher, analyst): &mut (Searcher, Analyst), boards: Batch, job: &Job<_>| {
        let bytes = boards.iter().flatten().map(|entry| 200 + entry.board.size().area()).sum();
        let mut examine = |entry: Entry| -> Result<Option<Match>, Rejection> {
            let judge = |explorer: &mut Explorer| {
                let analysis = analyst.analyze(explorer.graph());
                (constraints.gap(analysis) == 0)
                    .then(|| measure.and_then(|measure| measure.of(analysis)))
            };
            let verdict = if needs_graph {
                searcher.search(job, &entry, Reach::Everything, args.input.max_states, judge)?
            } else {
                Some(None)
            };
            let Some(value) = verdict else { return Ok(None) };
            args.destination.judge.map_or(Ok(()), |_| Judge::admit(&entry))?;
            Ok(Some(Match {
                fingerprint: args.dedupe.then(|| entry.board.fingerprint()),
                value,
                entry,
            }))
        };
        job.send(
            boards.into_iter().map(|read| read.and_then(&mut examine)).collect::<Vec<_>>(),
            bytes,
        );
    };

    let most =
        args.take.or(args.ramp).map_or(usize::MAX, |most| most.try_into().unwrap_or(usize::MAX));
    let (mut ranking, mut ramp, mut seen) =
        (Ranking::new(args.descending, most), Ramp::new(most), FxHashSet::default());
    let mut advance = input::track(&collection, console);
    in_order(*threads, batches(&mut collection), work, |results| -> Result<Flow> {
        advance(results.len());
        let (mut ready, room) = (Vec::new(), most - sink.boards() as usize);
        for result in results {
            let Ok(Some(found)) = result.inspect_err(|rejection| console.reject(rejection)) else {
                continue;
            };
            match found {
                Match { fingerprint: Some(fingerprint), .. } if !seen.insert(fingerprint) => {}
                Match { entry, value, .. } if args.ramp.is_some() => ramp.offer(entry, value),
                Match { entry, value, .. } if args.sort.is_some() => ranking.offer(entry, value),
                Match { entry, .. } => ready.push(entry),
            }
            if ready.len() == room {
                break;
            }
        }
        sink.put(named(&ready))?;
        Ok(if ready.len() == room { Flow::Break(()) } else { Flow::Continue(()) })
    })?;
    // Reading runs ahead, so what it has passed over by the time `--take` is full means nothing.
    let is_cut_short = sink.boards() == most as u64;
    let status = if is_cut_short {
        Status::complete_if(console.rejected() == 0)
    } else {
        input::finish(&collection, console, input::SEE_ANALYZE)?
    };
    for held in [ranking.finish(), ramp.finish()] {
        held.chunks(1024).try_for_each(|boards| sink.put(named(boards)))?;
    }
    let found = sink.boards();
    sink.finish()?;
    match args.take.or(args.ramp) {
        _ if found == 0 => console.error("no board matched"),
        Some(asked) if found < asked => {
            console.error(format_args!("found only {found} of {}", counted(asked, "board")))
        }
        _ => return Ok(status),
    }
    Ok(Status::Partial)
}

fn named(boards: &[Entry]) -> impl Iterator<Item = (Option<&str>, &Board)> {
    boards.iter().map(|entry| (entry.name.as_deref(), &entry.board))
}
