//! How bytes arrive must not change what is read.

use std::collections::VecDeque;
use std::fs;
use std::io::{self, Read};
use std::sync::Mutex;

use proptest::prelude::*;
use proptest::sample::Index;
use tiltgraph::{Collection, Context, Observer, Rejection, SolveOptions};

use crate::helpers::{files, project, seeded};
use crate::hosts::{any_boards, hosts};

/// Gives each part, and then pauses as a pipe with nothing in it does.
struct Pausing(VecDeque<VecDeque<u8>>);

impl Pausing {
    fn new(bytes: &[u8], mut cuts: Vec<usize>) -> Self {
        cuts.extend([0, bytes.len()]);
        cuts.sort_unstable();
        cuts.dedup();
        Self(cuts.windows(2).map(|ends| bytes[ends[0]..ends[1]].to_vec().into()).collect())
    }
}

impl Read for Pausing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.front_mut() {
            None => Ok(0),
            Some(part) if !part.is_empty() => part.read(buffer),
            Some(_) => {
                self.0.pop_front();
                Err(io::ErrorKind::WouldBlock.into())
            }
        }
    }
}

fn read(bytes: &[u8], cuts: Vec<usize>) -> Vec<String> {
    let boards = Collection::from_reader("in", Pausing::new(bytes, cuts));
    boards.map(|read| format!("{read:?}")).collect()
}

#[derive(Default)]
struct Transcript(Mutex<(String, Vec<String>)>);

impl Observer for Transcript {
    fn print(&self, results: &[u8]) -> io::Result<()> {
        self.0.lock().unwrap().0 += str::from_utf8(results).unwrap();
        Ok(())
    }

    fn reject(&self, rejection: &Rejection) {
        self.0.lock().unwrap().1.push(rejection.cause.clone());
    }
}

/// What `solve`, which answers in a pause, prints; `None` if it took back an answer.
fn solved(bytes: &[u8], cuts: Vec<usize>) -> Option<String> {
    let (transcript, mut context) = (Transcript::default(), Context::default());
    (context.observer, context.threads) = (&transcript, Some(1));
    let boards = Collection::from_reader("in", Pausing::new(bytes, cuts));
    let failure =
        tiltgraph::solve(boards, &SolveOptions::default(), &Default::default(), &context).err();
    let (printed, causes) = transcript.0.into_inner().unwrap();
    let is_taken_back = causes.iter().any(|cause| cause.contains("that answer is wrong"));
    (!is_taken_back).then(|| format!("{printed}{failure:?}"))
}

fn every_form() -> impl Iterator<Item = (String, Vec<u8>)> {
    ["forms", "wild", "pasted", "misread"]
        .into_iter()
        .flat_map(|folder| files(&project("tests").join(folder)))
}

#[test]
fn a_pause_after_any_or_every_byte_changes_no_form() {
    let mut taken_back = Vec::new();
    for (name, bytes) in every_form().filter(|(name, _)| name != "expected.tsv") {
        let (whole, every_byte) = (read(&bytes, vec![]), Vec::from_iter(0..bytes.len()));
        for cuts in every_byte.iter().step_by(3).map(|&cut| vec![cut]).chain([every_byte.clone()]) {
            assert_eq!(read(&bytes, cuts.clone()), whole, "{name} at {cuts:?}");
        }
        match solved(&bytes, every_byte) {
            Some(printed) => assert_eq!(Some(printed), solved(&bytes, vec![]), "{name}"),
            None => taken_back.push(name),
        }
    }
    // Here a whole board has come, and has its answer, before a further row or layer.
    assert_eq!(
        taken_back,
        [
            "bad-too-many-rows.txt",
            "double-spaced.txt",
            "fenced-json.md",
            "gap-before-plus.txt",
            "remark-before-plus.txt",
            "three-plusses.txt"
        ]
    );
}

#[test]
fn a_pause_in_a_quoted_cell_changes_nothing() {
    let table = b"name,grid\nLevel 2.5,\"R.O\n.#B\"\nb,\"R#O\n.#B\"\n";
    assert_eq!(solved(table, vec![18, 37, 38]).unwrap(), "1 R\n-1\nNone");
}

#[test]
fn a_pause_before_an_escape_code_changes_nothing() {
    let text = b"2 3\nR\x08O.\n..B\n\n\x1b[0m\n";
    assert_eq!(read(text, vec![14]), read(text, vec![]));
    assert_eq!(solved(text, vec![14]).unwrap(), solved(text, vec![]).unwrap());
}

#[test]
fn a_row_that_comes_after_its_board_was_answered_is_an_error() {
    let too_long = fs::read(project("tests/forms/bad-too-many-rows.txt")).unwrap();
    assert!(solved(&too_long, vec![]).is_some());
    assert_eq!(solved(b"1 3\nR.O\n..B\n", vec![8]), None);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(400) })]

    #[test]
    fn pauses_change_no_board_in_any_host(pasted in prop::collection::vec((any_boards(), hosts()), 1..3), cuts in prop::collection::vec(any::<Index>(), 1..12)) {
        let text: String = pasted.iter().map(|(rows, host)| host.spell(rows)).collect();
        let (bytes, cuts) = (text.as_bytes(), Vec::from_iter(cuts.iter().map(|cut| cut.index(text.len()))));
        prop_assert_eq!(read(bytes, cuts.clone()), read(bytes, vec![]), "{}", text);
        let paused = solved(bytes, cuts);
        prop_assert!(paused.is_none() || paused == solved(bytes, vec![]), "{:?} from\n{}", paused, text);
    }
}
