//! `tiltgraph solve`.

use anyhow::Result;

use super::input::{self, Input};
use super::judge::Judge;
use super::{Context, Status};
use crate::batch::{Batch, Flow, Job, PIECE_BYTES, Searcher, batches, in_order};
use crate::collection::{Entry, Rejection};
use crate::graph::{Explorer, Reach};
use crate::puzzle::Tilt;
use crate::report::answers;

const MAX_SOLUTIONS: usize = 1000;

const EXAMPLES: &str = "\
A line is `5 LDRDL`, `-1` if there is no solution, or `error` for a rejected board.

Examples:
  tiltgraph solve levels.txt
  tiltgraph solve level.txt --play LDRU --steps
  tiltgraph solve --judge 13460 < 1.in";

/// Print each board's shortest solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Count only solutions of at most N tilts [default: no limit]
    #[arg(long, value_name = "N")]
    move_limit: Option<usize>,

    /// Print every optimal solution, up to 1,000 a board
    #[arg(long)]
    all_solutions: bool,

    /// Draw the board after each tilt
    #[arg(long)]
    steps: bool,

    /// Try your own tilts, such as LDRU, and say how they end
    #[arg(long, value_name = "TILTS", value_parser = parse_tilts, conflicts_with_all = ["move_limit", "all_solutions"])]
    play: Option<Box<[Tilt]>>,

    /// Print exactly what this Baekjoon problem expects
    #[arg(long, value_name = "ID", conflicts_with_all = ["move_limit", "all_solutions", "steps", "play"])]
    judge: Option<Judge>,

    #[command(flatten)]
    input: Input,
}

fn parse_tilts(text: &str) -> Result<Box<[Tilt]>, String> {
    let letters = text.chars().filter(|&c| !c.is_whitespace() && c != ',');
    let tilt = |(place, letter): (usize, char)| {
        let tilt = Tilt::ALL.into_iter().find(|tilt| tilt.letter() == letter.to_ascii_uppercase());
        tilt.ok_or_else(|| format!("tilt {} is {letter:?}: use D, L, R and U", place + 1))
    };
    letters.enumerate().map(tilt).collect()
}

#[derive(Default)]
struct Piece {
    text: Vec<u8>,
    notes: Vec<String>,
    /// Sent back so that the thread that allocated them frees them, which is much cheaper.
    boards: Batch,
}

pub fn run(args: &Args, Context { threads, console }: &Context) -> Result<Status> {
    let mut collection = args.input.open()?;
    let mut advance = input::track(&collection, console);
    let is_labelled = args.judge.is_none() && args.input.has_several_files();
    let reach = args
        .judge
        .map_or(Reach::FirstEscape { within: args.move_limit.unwrap_or(usize::MAX) }, Judge::reach);

    let work = |searcher: &mut Searcher, mut boards: Batch, job: &Job<Piece>| {
        let mut piece = Piece::default();
        for read in &mut boards {
            if let Ok(entry) = read {
                let label = if is_labelled { entry.label() + ": " } else { String::new() };
                let answer = |explorer: &mut Explorer| {
                    answer(args, entry, &label, explorer, &mut piece, job)
                };
                let admitted = args.judge.map_or(Ok(()), |_| Judge::admit(entry));
                if let Err(rejection) = admitted.and_then(|()| {
                    searcher.search(job, entry, reach, args.input.max_states, answer)
                }) {
                    *read = Err(rejection);
                }
            }
            if let Err(rejection @ Rejection { number: Some(_), .. }) = read {
                if is_labelled {
                    piece.text.extend(
                        (rejection.name.clone().unwrap_or_else(|| rejection.place()) + ": ")
                            .bytes(),
                    );
                }
                piece.text.extend(b"error\n");
            }
        }
        let bytes = piece.text.len() + 256 * boards.len();
        job.send(Piece { boards, ..piece }, bytes);
    };
    in_order(*threads, batches(&mut collection), work, |piece: Piece| -> Result<Flow> {
        console.print(|out| out.write_all(&piece.text))?;
        piece
            .boards
            .iter()
            .filter_map(|read| read.as_ref().err())
            .for_each(|rejection| console.reject(rejection));
        piece.notes.iter().for_each(|note| console.note(note));
        advance(piece.boards.len());
        Ok(Flow::Continue(()))
    })?;
    input::finish(&collection, console, input::SEE_ANALYZE)
}

/// Adds one board's lines to `piece`, after a search up to its first escape.
fn answer(
    args: &Args,
    entry: &Entry,
    label: &str,
    explorer: &mut Explorer,
    piece: &mut Piece,
    job: &Job<Piece>,
) {
    if let Some(judge) = args.judge {
        return judge.answer(&mut piece.text, explorer);
    }
    let Piece { text, notes, .. } = piece;
    let mut show = |tilts: &[Tilt], line: &dyn Fn(&mut Vec<u8>)| {
        text.extend_from_slice(label.as_bytes());
        line(text);
        let mut frames =
            args.steps.then(|| answers::frames(&entry.board, tilts)).into_iter().flatten();
        while !job.is_cancelled() {
            if text.len() > PIECE_BYTES {
                job.send(Piece { text: std::mem::take(text), ..Piece::default() }, PIECE_BYTES);
            }
            let Some(frame) = frames.next() else { break };
            text.extend_from_slice(frame.as_bytes());
        }
    };
    let solution = explorer.graph().escapes().first().map(|&escape| explorer.graph().path(escape));
    match (&args.play, solution) {
        (Some(tilts), solution) => {
            let verdict =
                answers::verdict(&entry.board, tilts, solution.map(|solution| solution.len()));
            show(tilts, &|text| text.extend_from_slice(verdict.as_bytes()));
        }
        (None, None) => show(&[], &|text| text.extend_from_slice(b"-1\n")),
        (None, Some(_)) if args.all_solutions => {
            explorer.find_distances();
            let mut solutions = explorer.graph().optimal_solutions();
            for solution in solutions.by_ref().take(MAX_SOLUTIONS) {
                show(&solution, &|text| answers::solution(text, &solution));
            }
            if solutions.next().is_some() {
                notes.push(format!("{}: printed only the first {MAX_SOLUTIONS} optimal solutions; analyze counts them all", entry.label()));
            }
        }
        (None, Some(solution)) => show(&solution, &|text| answers::solution(text, &solution)),
    }
}
