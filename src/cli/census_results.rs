//! The two files of a finished census.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use indicatif::HumanCount;

use super::Status;
use super::console::{Console, counted};
use crate::collection::{Manifest, plain_path, write_board};
use crate::design::census::{self, Frame, MAX_LISTED, Tally};
use crate::report::{Report, total_tables, write_whole};

const LONGEST: &str = "longest.txt";

/// The first line of `longest.txt`, which also tells whose results a folder holds.
fn title(frame: &Frame) -> String {
    format!("The longest boards of the {} census", frame.outer)
}

/// A census replaces only a census of its own size.
pub fn check_folder(frame: &Frame, folder: &Path) -> Result<()> {
    let is_ours =
        fs::read_to_string(folder.join(LONGEST)).is_ok_and(|text| text.starts_with(&title(frame)));
    let is_analyzed =
        Manifest::of(folder).is_some_and(|manifest| manifest.covers(Report::Lengths.file()));
    let taken = [Report::Lengths.file(), LONGEST]
        .map(|name| folder.join(name))
        .into_iter()
        .find(|path| path.exists());
    match taken.filter(|_| !is_ours || is_analyzed) {
        Some(path) => bail!(
            "{} is not from a census of {}: choose another folder with -o",
            plain_path(&path),
            frame.outer
        ),
        None => Ok(()),
    }
}

pub fn publish(frame: &Frame, tally: &Tally, folder: &Path, console: &Console) -> Result<Status> {
    ensure!(
        tally.total() == frame.boards(),
        "the counts add up to {}, but there are {} boards",
        tally.total(),
        frame.boards()
    );
    let (boards, moves) =
        (census::longest_boards(frame, tally)?, counted(tally.max_length() as u64, "tilt"));
    let mut list =
        format!("{}: {moves}. One for each fingerprint, up to {MAX_LISTED}.\n", title(frame))
            .into_bytes();
    for (board, number) in boards.iter().zip(1..) {
        write_board(&mut list, Some(&format!("longest {} #{number}", frame.outer)), board);
    }
    // The list goes first: its title marks the folder, should the run end between the two.
    write_whole(&folder.join(LONGEST), |out| out.write_all(&list))?;
    let rows = total_tables::lengths(tally.solvable(), tally.unsolvable());
    write_whole(&folder.join(rows.report.file()), |out| {
        writeln!(out, "{}", rows.report.header().unwrap_or_default())?;
        out.write_all(&rows.bytes)
    })?;
    if !console.is_quiet {
        let solvable = HumanCount(tally.total() - tally.unsolvable());
        console.print(|out| {
            writeln!(
                out,
                "{} has {} boards, {solvable} of them solvable.",
                frame.outer,
                HumanCount(tally.total())
            )?;
            writeln!(
                out,
                "The longest solution takes {moves}; {LONGEST} lists {}.",
                counted(boards.len() as u64, "such board")
            )?;
            writeln!(out, "Written to {}", plain_path(folder))
        })?;
    }
    Ok(Status::Complete)
}
